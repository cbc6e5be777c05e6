-- The patterns that a lowered harness needs.

---@type kit.Pattern[]
return {}
