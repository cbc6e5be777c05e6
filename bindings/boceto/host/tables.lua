-- Helpers for plain data.
local core = require "boceto.core"

local M = {}

---The keys of a table that are strings, sorted.
---@param map table
---@return string[]
function M.keys(map)
  local keys = {}
  for key in pairs(map) do
    if type(key) == "string" then
      keys[#keys + 1] = key
    end
  end
  return keys[2] and core.sorted(keys) or keys
end

---A new list of what a function makes of each item.
---@generic T, U
---@param list T[]
---@param convert fun(item: T): U
---@return U[]
function M.map(list, convert)
  local converted = {}
  for i, item in ipairs(list) do
    converted[i] = convert(item)
  end
  return converted
end

---Adds the items of one list to the end of another.
---@generic T
---@param list T[]
---@param more T[]
---@return T[] list
function M.append(list, more)
  return table.move(more, 1, #more, #list + 1, list)
end

---Copies a table's fields, but not the tables that they hold.
---@param source table
---@param target? table by default a new one
---@return table target
function M.copy(source, target)
  target = target or {}
  for key, value in pairs(source) do
    target[key] = value
  end
  return target
end

---Copies a value without cycles, and all that it holds. Each table keeps its metatable.
---@param value any
---@return any
function M.deep_copy(value)
  if type(value) ~= "table" then
    return value
  end
  local copied = {}
  for key, inner in pairs(value) do
    copied[key] = M.deep_copy(inner)
  end
  return setmetatable(copied, getmetatable(value))
end

---Empties a table and fills it from another, so that whatever holds it holds the new content.
---@param target table
---@param content table
function M.become(target, content)
  for key in pairs(target) do
    target[key] = nil
  end
  M.copy(content, target)
end

---The position of the first item that is `wanted` itself.
---@param list any[]
---@param wanted any
---@return integer?
function M.position(list, wanted)
  for i, item in ipairs(list) do
    if rawequal(item, wanted) then
      return i
    end
  end
end

---Whether two values without cycles hold the same.
---@param a any
---@param b any
---@return boolean
function M.equal(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key, value in pairs(a) do
    local other = rawget(b, key)
    if (value ~= other or type(value) == "table") and not M.equal(value, other) then
      return false
    end
  end
  for key in pairs(b) do
    if rawget(a, key) == nil then
      return false
    end
  end
  return true
end

---The items of a list by their names.
---@param list { name: string }[]
---@return table<string, table>
function M.by_name(list)
  local found = {}
  for _, item in ipairs(list) do
    found[item.name] = item
  end
  return found
end

return M
