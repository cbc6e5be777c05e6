-- The core's description of the language, indexed for those who follow it. bindings/meta/schema.lua has its types.
local core = require "boceto.core"
local tables = require "boceto.host.tables"

local described = core.schema()

local M = { shapes = described.shapes, spellings = described.spellings }

---The row of each kind of node, and of "state".
---@type table<string, boceto.KindRow>
M.kinds = {}

---The kinds of node, in the core's order.
---@type string[]
M.node_kinds = {}

---The fields that each kind of node has.
---@type table<string, boceto.Field[]>
M.fields = {}

for _, row in ipairs(described.kinds) do
  M.kinds[row.name] = row
  if row.class ~= "state" then
    table.insert(M.node_kinds, row.name)
    M.fields[row.name] = {}
  end
end
for _, field in ipairs(M.shapes.node) do
  for _, kind in ipairs(field.kinds or M.node_kinds) do
    table.insert(M.fields[kind], field)
  end
end

---The fields whose keys are the user's names, in these shapes and in all that they hold, as a set.
---@param ... "behaviour"|"game model"
---@return table<string, true>
function M.maps(...)
  local found, shapes = {}, { ... }
  for _, shape in ipairs(shapes) do
    for _, field in ipairs(M.shapes[shape]) do
      if field.type == "values" or field.type == "code" or field.type == "reasons" then
        found[field.name] = true
      elseif field.shape and not tables.position(shapes, field.shape) then
        table.insert(shapes, field.shape)
      end
    end
  end
  return found
end

---The kinds of these classes, as a set.
---@param ... "step"|"leaf"|"branch"|"decorator"|"foreign"
---@return table<string, true>
function M.of_class(...)
  local found = {}
  for kind, row in pairs(M.kinds) do
    found[kind] = tables.position({ ... }, row.class) and true or nil
  end
  return found
end

---The field of a kind of node that has this name, if there is one.
---@param kind string
---@param name string
---@return boceto.Field?
function M.field(kind, name)
  for _, field in ipairs(M.fields[kind] or {}) do
    if field.name == name then
      return field
    end
  end
end

---Whether a kind cannot go without one of its fields.
---@param kind string
---@param field boceto.Field
---@return boolean
function M.needs(kind, field)
  return field.required or M.kinds[kind].needs_value and field.kinds ~= nil and field.expression ~= nil
end

---Whether a node weighs its children by a field.
---@param parent table
---@param field boceto.Field
---@return boolean
function M.weighs(parent, field)
  return tables.position(field.under or {}, parent.kind) ~= nil and (parent.mode or nil) == field.under_mode
end

---The field by which a node, or a part of a plan, weighs its children, if it does.
---@param parent? table
---@return boceto.Field?
function M.weight_field(parent)
  for _, field in ipairs(M.shapes.node) do
    if parent and field.under and M.weighs(parent, field) then
      return field
    end
  end
end

---The same, if the child that weighs most is the one that runs.
---@param parent? table
---@return boceto.Field?
function M.score_field(parent)
  local field = M.weight_field(parent)
  return parent and field and M.kinds[parent.kind].chooses and field or nil
end

---Gives a node what another's parent weighs that one by, as when it takes its place.
---@param from table
---@param to table
function M.copy_weights(from, to)
  for _, field in ipairs(M.shapes.node) do
    if field.under then
      to[field.name] = from[field.name]
    end
  end
end

---Takes from a node the weights that its parent, if it has one, has no use for.
---@param node table
---@param parent? table
function M.drop_weights(node, parent)
  for _, field in ipairs(M.shapes.node) do
    if field.under and not (parent and M.weighs(parent, field)) then
      node[field.name] = nil
    end
  end
end

return M
