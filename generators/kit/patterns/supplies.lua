-- The patterns that the kit's supplies need.

---@type kit.Pattern[]
return {}
