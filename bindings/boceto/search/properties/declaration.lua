-- Checks what a property set or the game model says of a property.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local property_text = require "boceto.behaviour.property_text"
local similarities = require "boceto.search.properties.similarities"
local tables = require "boceto.host.tables"
local types = require "boceto.search.properties.types"

local M = {}

local MAX_LEVELS = 50

---@class boceto.DeclaredProperty
---@field name string under which behaviours store it
---@field set? boceto.PropertySet nil for the game model
---@field type boceto.PropertyType
---@field description? string
---@field min? number
---@field max? number
---@field values? string[] those allowed
---@field ranks table<string, integer> positions in `values`
---@field lineages table<string, string[]> in a taxonomy, the terms from the top down to each
---@field default? boceto.PropertyValue
---@field weight number
---@field similarity string|table|function
---@field compute? function

local COMMON = { "name", "type", "description", "default", "weight", "similarity", "compute" }
local OWN = {
  number = { "min", "max" },
  interval = { "min", "max" },
  symbol = { "values" },
  ordered = { "values" },
  set = { "values" },
  taxonomy = { "taxonomy" },
}
local KINDS = {
  description = "string",
  weight = "number",
  compute = "function",
  min = "number",
  max = "number",
  values = "table",
  taxonomy = "table",
}

---Refuses a field that is not known, or that holds the wrong kind of value.
---@param given table
---@param known string[]
---@param kinds table<string, string>
function M.check_fields(given, known, kinds)
  for _, field in ipairs(tables.keys(given)) do
    if not tables.position(known, field) then
      local hint = failure.hint(field, known, "use " .. table.concat(known, ", "))
      failure.stop(("no field '%s'%s"):format(field, hint))
    elseif kinds[field] and type(given[field]) ~= kinds[field] then
      failure.stop(("`%s` is a %s (it must be a %s)"):format(field, type(given[field]), kinds[field]))
    elseif kinds[field] == "number" and not property_text.word(given[field]) then
      failure.stop(("`%s` is not finite (give a plain number, or leave it out)"):format(field))
    end
  end
end

---@param property boceto.DeclaredProperty
---@param given any
---@return string
local function allow(property, given)
  local word = core.normalise(property_text.trim(property_text.word(given) or "")) or ""
  if word == "" then
    failure.stop "one of its values is not a word (list them as strings)"
  elseif property.ranks[word] then
    failure.stop(("the value '%s' is there twice (remove one)"):format(word))
  end
  property.values = property.values or {}
  table.insert(property.values, word)
  property.ranks[word] = #property.values
  return word
end

---@param property boceto.DeclaredProperty
---@param branch any `{ "leaf", term = { … } }`
---@param above string[]
local function classify(property, branch, above)
  if type(branch) ~= "table" or #above >= MAX_LEVELS then
    local text = 'the taxonomy is malformed (write { term = { "leaf" } }, up to %d deep)'
    failure.stop(text:format(MAX_LEVELS))
  end
  local function add(term)
    local lineage = { table.unpack(above) }
    lineage[#above + 1] = allow(property, term)
    property.lineages[lineage[#lineage]] = lineage
    return lineage
  end
  for _, leaf in ipairs(branch) do
    add(leaf)
  end
  for _, term in ipairs(tables.keys(branch)) do
    classify(property, branch[term], add(term))
  end
end

---@param given table
---@param name string
---@return boceto.DeclaredProperty
local function declare(given, name)
  local plain = given.default ~= nil and not (given.min or given.max or tonumber(given.default))
  local kind = given.type or given[2] or given.taxonomy and "taxonomy" or (given.values or plain) and "symbol"
  kind = kind or "number"
  if not OWN[kind] then
    local hint =
      failure.hint(tostring(kind), tables.keys(OWN), "use " .. property_text.write(tables.keys(OWN)))
    failure.stop(("no type '%s'%s"):format(kind, hint))
  end
  M.check_fields(given, table.move(OWN[kind], 1, #OWN[kind], #COMMON + 1, { table.unpack(COMMON) }), KINDS)
  local property = { name = name, type = kind, ranks = {}, lineages = {}, weight = given.weight or 1 }
  for _, field in ipairs { "description", "min", "max", "compute" } do
    property[field] = given[field]
  end
  for _, value in ipairs(given.values or {}) do
    allow(property, value)
  end
  classify(property, given.taxonomy or {}, {})
  if not property.values and (given.values or kind == "ordered" or kind == "taxonomy") then
    failure.stop(("it has no values (list them in `%s`)"):format(OWN[kind][1]))
  elseif given.min and given.max and given.min > given.max then
    failure.stop "its min is above its max (swap them)"
  elseif property.weight < 0 then
    failure.stop "its weight is negative (use 0 or more)"
  end
  property.similarity = given.similarity or similarities.default(property)
  failure.check(similarities.find(property, property.similarity))
  if given.default ~= nil and given.default ~= "" then
    local value, fault = types.read(property, given.default)
    property.default = failure.check(value, fault and "in its default, " .. fault)
  end
  return property
end

---@param given any `{ "Name", "type", … }`
---@return boceto.DeclaredProperty? property, string? fault
function M.read(given)
  given = type(given) == "table" and given or { given }
  local name = given.name or given[1]
  name = type(name) == "string" and core.normalise(property_text.trim(name)) or ""
  if name == "" then
    return nil, 'a property has no name (write { "Speed", min = 0, max = 5 })'
  end
  local property, fault = failure.catch(declare, given, name)
  return property, fault and ("the property '%s': %s"):format(name, fault)
end

return M
