-- Shows a unit, which is what a generator's template gets for a behaviour.
local failure = require "boceto.tools.failure"
local json = require "boceto.tools.json"
local tables = require "boceto.tools.tables"

local M = {}

local MOST_ITEMS, MOST_LINES = 1, 4 -- of a list and of a text, in a brief outline
local MOST_LABELS = 6

---What stands for an item of a list in a path.
---@param item any
---@param position integer
---@return string
local function label(item, position)
  return type(item) == "table" and (item.name or item.sort) or tostring(position)
end

---The part of a unit at a path. An item of a list goes by its name or its position.
---@param unit table
---@param path string such as "entries.tick.body"
---@return { value: any }? found, string? message, string? code
function M.field(unit, path)
  local value = unit ---@type any
  for step in path:gmatch "[^.]+" do
    local parts = type(value) == "table" and not value[1] and value or {}
    for i, item in ipairs(type(value) == "table" and value or {}) do
      parts[label(item, i)] = item
    end
    local found = parts[step]
    if found == nil and type(value) == "table" then
      found = value[tonumber(step)]
    end
    if found == nil then
      local known = tables.keys(parts)
      local hint = failure.hint(
        step,
        known,
        known[1] and "there are: " .. table.concat(known, ", ") or "it has no parts"
      )
      return nil, ("the unit has no '%s' in '%s'%s"):format(step, path, hint), "unknown"
    end
    value = found
  end
  return { value = value }
end

---@param value table
---@return (string|integer)[] keys with the name first, and last the parts that the kit cannot supply
local function keys_of(value)
  local keys = {}
  for i in ipairs(value) do
    keys[i] = i
  end
  for _, key in ipairs(keys[1] and {} or tables.keys(value)) do
    if key ~= "lacking" then
      table.insert(keys, key == "name" and 1 or #keys + 1, key)
    end
  end
  keys[#keys + 1] = value.lacking and "lacking" or nil
  return keys
end

---@param list any[]
---@return string line that names the items which a brief outline leaves out
local function rest_of(list)
  local labels = {}
  for i = MOST_ITEMS + 1, math.min(#list, MOST_ITEMS + MOST_LABELS) do
    labels[#labels + 1] = label(list[i], i)
  end
  labels[#labels + 1] = #list > MOST_ITEMS + MOST_LABELS and "…" or nil
  return ("… %d more: %s"):format(#list - MOST_ITEMS, table.concat(labels, ", "))
end

---@param text string
---@return string
local function beginning_of(text)
  local start, rest = text:match("^(" .. ("[^\n]*\n"):rep(MOST_LINES) .. ")(.*\n.*)")
  return start and ("%s… %d more lines"):format(start, select(2, rest:gsub("\n", "")) + 1) or text
end

---An outline of a unit or of a part of one. A text alone is given as it is.
---@param value any
---@param is_brief? boolean long lists and texts are cut
---@return string
function M.text(value, is_brief)
  if type(value) ~= "table" then
    return is_brief and beginning_of(tostring(value)) or tostring(value)
  end
  local lines = {}
  for i, key in ipairs(keys_of(value)) do
    local inner = value[key]
    if is_brief and key == MOST_ITEMS + 1 then
      lines[i] = rest_of(value)
      break
    elseif type(inner) == "table" and next(inner) or type(inner) == "string" and inner:find "\n" then
      lines[i] = key .. ":" .. ("\n" .. M.text(inner, is_brief)):gsub("\n", "\n  ")
    else
      lines[i] = key .. ": " .. json.encode(inner)
    end
  end
  return table.concat(lines, "\n")
end

return M
