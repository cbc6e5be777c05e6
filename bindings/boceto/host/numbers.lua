-- Numbers as people type and read them, whatever the host's locale.
local core = require "boceto.core"

local M = {}

---As `tonumber`, but it also reads a decimal comma, or says that it could be marking thousands.
---@param value any
---@return number? number, string? fault
function M.read(value)
  if type(value) ~= "string" or not value:find "," then
    return tonumber(value)
  end
  local number, fault = core.read_number(value:match "^%s*(.*%S)")
  return number, fault
end

---As `tostring`, but a number has a decimal point. `core.number` is for one that must read back exactly.
---@param value any
---@param format? string for a number, such as "%.3g"
---@return string
function M.show(value, format)
  return type(value) == "number" and (format or "%s"):format(value):gsub(",", ".") or tostring(value)
end

return M
