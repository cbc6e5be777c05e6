-- The line that stands for a node in an outline. Tables and differences show it with nothing quoted.
local schema = require "boceto.behaviour.schema"
local source = require "boceto.behaviour.lua_source"
local tables = require "boceto.host.tables"

local M = {}

---How the pieces of a line are written.
---@class boceto.Speller
---@field value fun(field: boceto.Field, value: any, part: table): string for a map, of one of its items
---@field key fun(key: string): string
---@field no_args string stands before the options of a node that could have had arguments

---@param items string[]
---@return string
function M.bracketed(items)
  return items[1] and " (" .. table.concat(items, ", ") .. ")" or ""
end

---"a = 1" for each item of a map.
---@param spell boceto.Speller
---@param field boceto.Field
---@param part table
---@return string[]
function M.assignments(spell, field, part)
  local map = part[field.name] or {}
  return tables.map(tables.keys(map), function(key)
    return spell.key(key) .. " = " .. spell.value(field, map[key], part)
  end)
end

local SCALARS = { text = true, value = true, flag = true, count = true, optional = true, word = true }
SCALARS.texts = true

-- Every line has a place of its own for these, or leaves them out.
local UNLISTED = { kind = true, name = true, description = true, id = true, x = true, y = true }

---Whether a field is an option, on a line that has no other place for it.
---@param field boceto.Field
---@return boolean
function M.is_option(field)
  return SCALARS[field.type] and not UNLISTED[field.name] and not field.required or false
end

---"a = 1" for each option that a part has, by name.
---@param spell boceto.Speller
---@param fields boceto.Field[]
---@param part table
---@param said? table<string, any> the fields that the line gives in another way
---@return string[]
function M.options(spell, fields, part, said)
  local options = {}
  for _, field in ipairs(fields) do
    local value = part[field.name]
    local is_given = value ~= nil and (field.type ~= "texts" or value[1])
    if is_given and M.is_option(field) and not (said and said[field.name]) then
      options[field.name] = spell.value(field, value, part)
    end
  end
  return tables.map(tables.keys(options), function(name)
    return name .. " = " .. options[name]
  end)
end

---`name: kind SUBJECTS (args) (options)`
---@param spell boceto.Speller
---@param node boceto.Node
---@return string
function M.spelt(spell, node)
  local words, args, fields = { node.kind ~= "action" and node.kind or nil }, nil, schema.fields[node.kind]
  local name = ""
  for _, field in ipairs(fields) do
    local value = node[field.name]
    if field.name == "args" then
      args = M.bracketed(M.assignments(spell, field, node))
    elseif field.name == "name" and value then
      name = spell.value(field, value, node) .. ": "
    elseif field.kinds and field.required and value ~= nil then
      words[#words + 1] = (field.name == "value" and "= " or "") .. spell.value(field, value, node)
    end
  end
  local options = M.bracketed(M.options(spell, fields, node))
  args = args == "" and options ~= "" and spell.no_args or args
  return name .. table.concat(words, " ") .. (args or "") .. options
end

---@type boceto.Speller
local PLAIN = {
  no_args = "",
  key = tostring,
  value = function(_, value)
    return type(value) == "table" and table.concat(value, " ")
      or type(value) == "string" and value
      or source.literal(value)
  end,
}

---A node without what it holds.
---@param node boceto.Node
---@return string
function M.heading(node)
  return M.spelt(PLAIN, node)
end

---A step, after its guard if it has one.
---@param step boceto.Node
---@return string
function M.step(step)
  return (step.guard and ("[%s] "):format(step.guard.when or M.heading(step.guard)) or "") .. M.heading(step)
end

return M
