-- The patterns that saving and loading need.

---@type kit.Pattern[]
return {}
