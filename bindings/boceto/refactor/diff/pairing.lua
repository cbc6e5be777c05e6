-- Decides which items of an old list and a new one are the same item.
local core = require "boceto.core"
local parts = require "boceto.behaviour.parts"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

---What says nothing of what a part does: how the file numbers it, and where it is drawn.
M.INCIDENTAL = { id = true, x = true, y = true, layout = true, sources = true }

---The fields whose keys are the user's.
M.MAPS = schema.maps("behaviour", "game model")
M.MAPS.layout, M.MAPS.sources = nil, nil -- which are incidental

local MOST_KEPT = 4096
local essences, kept = {}, 0 -- of expressions by their text, since each is asked for several times

---@param expr table
---@return string
local function spell(expr)
  local text = ("%s %q %q("):format(expr.op, expr.name, expr.value)
  for i = 1, #expr do
    text = text .. spell(expr[i])
  end
  return text .. ")"
end

---@param text string
---@return string
local function essence_of_expression(text)
  if not essences[text] then
    if kept == MOST_KEPT then
      essences, kept = {}, 0
    end
    local expr = core.parse(text)
    essences[text], kept = expr and spell(expr) or ("%q"):format(text), kept + 1
  end
  return essences[text]
end

---Text that is the same for values that mean the same, however their expressions are spaced.
---@param value any
---@param is_expression? boolean
---@param without? string a field to leave out
---@param known? table<table, string> remembers the text of each table, while none is changed
---@return string
function M.essence(value, is_expression, without, known)
  if known and known[value] and not without then
    return known[value]
  elseif is_expression and type(value) ~= "table" and value ~= nil then
    return essence_of_expression(type(value) == "number" and core.number(value) or tostring(value))
  elseif type(value) ~= "table" then
    return type(value) == "number" and core.number(value) or ("%q"):format(value)
  end
  if next(value) == nil then
    return "{}"
  end
  local items = tables.map(value, function(item)
    return M.essence(item, false, nil, known)
  end)
  for _, field in ipairs(tables.keys(value)) do
    local is_map = type(value[field]) == "table" and M.MAPS[field]
    if is_map then
      for _, key in ipairs(tables.keys(value[field])) do
        local text = M.essence(value[field][key], parts.is_expression(value, field))
        items[#items + 1] = ("%s.%q=%s"):format(field, key, text)
      end
    elseif field ~= without and not M.INCIDENTAL[field] then
      items[#items + 1] = field
        .. "="
        .. M.essence(value[field], parts.is_expression(value, field), nil, known)
    end
  end
  local text = "{" .. table.concat(items, ",") .. "}"
  if known and not without then
    known[value] = text
  end
  return text
end

---A key for `pair`.
---@param item table
---@return string?
function M.name(item)
  return item.name
end

---A key for `pair`, which an item keeps when it is renamed.
---@param item table
---@param known? table<table, string>
---@return string
function M.content(item, known)
  return M.essence(item, false, "name", known)
end

---A key for `pair` that leaves out what two items of one list share. Where every surer key includes this
---one, putting it first changes no pair, and spares most items those keys.
---@generic T
---@param key_of fun(item: T): any
---@param old T[]
---@param new T[]
---@return fun(item: T): any
function M.unshared(key_of, old, new)
  local keys, is_shared = {}, {}
  for _, list in ipairs { old, new } do
    local seen = {}
    for _, item in ipairs(list) do
      local key = key_of(item) or false
      keys[item], is_shared[key], seen[key] = key, is_shared[key] or seen[key], true
    end
  end
  return function(item)
    return not is_shared[keys[item]] and keys[item]
  end
end

---Pairs items by each key in turn, the surest first. Items with one key pair in their order.
---@generic T
---@param old T[]
---@param new T[]
---@param keys (fun(item: T, known: any): any)[] nil and false match nothing
---@param known? table passed on to the keys
---@return table<integer, integer> partners the old position of each new one that has a partner
---@return T[] gone the old items with none
function M.pair(old, new, keys, known)
  local partners, taken, gone = {}, {}, {}
  for _, key_of in ipairs(new[1] and keys or {}) do
    local waiting = {}
    for i = #old, 1, -1 do
      local key = not taken[i] and key_of(old[i], known)
      if key then
        waiting[key] = waiting[key] or {}
        table.insert(waiting[key], i)
      end
    end
    for j, item in ipairs(next(waiting) and new or {}) do
      local i = not partners[j] and table.remove(waiting[key_of(item, known)] or {})
      if i then
        partners[j], taken[i] = i, true
      end
    end
  end
  for i, item in ipairs(old) do
    gone[#gone + 1] = not taken[i] and item or nil
  end
  return partners, gone
end

return M
