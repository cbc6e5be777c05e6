-- JSON. dkjson alone would round numbers, print keys in any order, and read much that is not JSON.
local core = require "boceto.core"
local dkjson = require "dkjson"
local tables = require "boceto.host.tables"

local M = {}

local OBJECT, ARRAY = { __jsontype = "object" }, { __jsontype = "array" }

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
  if valid then
    return dkjson.quotestring(text)
  end
  local pieces, from = {}, 1
  while not valid do
    pieces[#pieces + 1], from = text:sub(from, at - 1), at + 1
    valid, at = utf8.len(text, from)
  end
  pieces[#pieces + 1] = text:sub(from)
  return dkjson.quotestring(table.concat(pieces, "\u{FFFD}"))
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
    return first < second or first == second and core.precedes(a, b)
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

---Puts TRUE and False in lower case, outside strings.
---@param text string
---@return string
local function lower_truths(text)
  local bare = text:gsub("\\.", "__"):gsub('"[^"]*"?', function(quoted)
    return ("_"):rep(#quoted)
  end)
  return (
    text:gsub("()(%a+)", function(at, word)
      word = word:lower()
      return (word == "true" or word == "false") and bare:sub(at, at) ~= "_" and word
    end)
  )
end

---The value at the start of a text, with the keys of its objects in NFC and `dkjson.null` for null.
---@param text string
---@return any value nil if there is a fault
---@return integer|string after where the value ends, or the fault
function M.decode(text)
  -- Entries are held aside until the end, so that each passes through here.
  local held, object, fault = {}, { __jsontype = "object" }, nil
  function object.__newindex(target, key, value)
    local entries = held[target] or {}
    key = type(key) == "string" and core.normalise(key) or key
    if type(key) ~= "string" then
      fault = fault or "a value has no name: does a number have a comma for its decimal point?"
    elseif entries[key] ~= nil then
      fault = fault or ("'%s' is given twice"):format(key)
    end
    held[target], entries[key] = entries, value
  end
  text = text:find "[:,[]%s*[TF]" and lower_truths(text) or text
  local ok, value, after, cause = pcall(dkjson.decode, text, 1, dkjson.null, object, ARRAY)
  if not ok or cause then
    fault = "not JSON: " .. (ok and tostring(cause):gsub(" at line %d+,", " at") or "it is nested too deeply")
  end
  if fault then
    return nil, fault
  end
  object.__newindex = nil
  for target, entries in pairs(held) do
    for key, item in pairs(entries) do
      target[key] = item
    end
  end
  return value, after
end

return M
