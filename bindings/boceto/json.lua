-- JSON for other programs to read. dkjson alone would round numbers and print keys in any order.
local core = require "boceto.core"
local dkjson = require "dkjson"
local tables = require "boceto.tables"

local M = {}

local OBJECT = { __jsontype = "object" }

---Marks a table as an object, so that it prints as {} and not [] when it is empty.
---@param map table
---@return table map
function M.object(map)
  return setmetatable(map, OBJECT)
end

---JSON is Unicode, and a file name need not be.
---@param text string
---@return string
local function quote(text)
  local valid, at = utf8.len(text)
  while not valid do
    text = text:sub(1, at - 1) .. "\u{FFFD}" .. text:sub(at + 1)
    valid, at = utf8.len(text, at)
  end
  return dkjson.quotestring(text)
end

---@param value any
---@param rank table<string, integer>
---@return string
local function encode(value, rank)
  if type(value) == "string" then
    return quote(value)
  elseif math.type(value) == "float" then
    return value - value == 0 and core.number(value) or "null"
  elseif value == nil or value == dkjson.null then
    return "null"
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local keys, items = tables.keys(value), {}
  if #keys == 0 and getmetatable(value) ~= OBJECT then
    for i, item in ipairs(value) do
      items[i] = encode(item, rank)
    end
    return "[" .. table.concat(items, ", ") .. "]"
  end
  table.sort(keys, function(a, b)
    local first, second = rank[a] or math.huge, rank[b] or math.huge
    return first < second or first == second and a < b
  end)
  for i, key in ipairs(keys) do
    items[i] = quote(key) .. ": " .. encode(value[key], rank)
  end
  return "{" .. table.concat(items, ", ") .. "}"
end

---One line of JSON. Numbers read back exactly, and those that are not finite are null.
---@param value any
---@param order? string[] the keys that come first; the others follow sorted
---@return string
function M.encode(value, order)
  local rank = {}
  for i, key in ipairs(order or {}) do
    rank[key] = i
  end
  return encode(value, rank)
end

return M
