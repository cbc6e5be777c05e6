-- Addresses: the JSON paths by which the page names a part of a behaviour, such as
-- { "states", 1, "transitions", 0 }. Positions count from 0, and {} is the behaviour itself.
local M = {}

---@alias boceto.editor.Address (string|integer)[]

---The part at an address.
---@param behaviour table
---@param address boceto.editor.Address
---@return table? part, string? message, string? code
function M.at(behaviour, address)
  local part = type(address) == "table" and behaviour or nil
  for _, key in ipairs(part and address or {}) do
    part = type(part) == "table" and rawget(part, type(key) == "number" and key + 1 or key) or nil
  end
  if type(part) ~= "table" then
    return nil, "the behaviour has nothing at that address", "unknown"
  end
  return part
end

---The address of every part of a behaviour, by its table.
---@param behaviour table
---@return table<table, boceto.editor.Address>
function M.all(behaviour)
  local found = {}
  local function visit(part, address)
    found[part] = address
    for key, item in pairs(part) do
      if type(item) == "table" then
        local inner = table.move(address, 1, #address, 1, {})
        inner[#inner + 1] = type(key) == "number" and key - 1 or key
        visit(item, inner)
      end
    end
  end
  visit(behaviour, {})
  return found
end

return M
