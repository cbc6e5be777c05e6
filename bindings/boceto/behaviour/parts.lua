-- The parts that a behaviour is made of: states, transitions, nodes and steps, with no shorthand.
local schema = require "boceto.behaviour.schema"

local M = {}

local NONE = {}

---The steps that a node runs as it ends.
M.HOOKS = { "on_success", "on_failure", "on_halt" }

---The fields that hold a list of steps.
M.STEPS = { "entry", "actions", "exit", table.unpack(M.HOOKS) }

---The fields that hold one node.
M.NODES = { "guard", "root", "tree" }

---The fields that may hold an expression.
M.EXPRESSIONS = {}
for _, field in ipairs(schema.shapes.node) do
  M.EXPRESSIONS[#M.EXPRESSIONS + 1] = field.expression and field.type ~= "values" and field.name or nil
end

local LISTS = table.move(
  { "children", "states", "transitions" },
  1,
  3,
  #M.STEPS + 1,
  { table.unpack(M.STEPS) }
)

local IS_EXPRESSION = {}
for _, field in ipairs(M.EXPRESSIONS) do
  IS_EXPRESSION[field] = true
end

---Whether a field of a part holds an expression, or for `args` a map of them.
---@param part table
---@param field string
---@return boolean
function M.is_expression(part, field)
  if field == "args" then
    return part.kind ~= "foreign" -- whose arguments are another tool's
  end
  return field == "when" or part.kind ~= nil and IS_EXPRESSION[field] == true -- a transition's `to` is a state
end

---Visits a part and all that is in it, each before those that it holds.
---@param part table
---@param visit fun(part: table, holder?: table)
---@param holder? table
function M.walk(part, visit, holder)
  visit(part, holder)
  for _, field in ipairs(M.NODES) do
    if rawget(part, field) then
      M.walk(part[field], visit, part)
    end
  end
  for _, field in ipairs(LISTS) do
    for _, inner in ipairs(rawget(part, field) or NONE) do
      M.walk(inner, visit, part)
    end
  end
end

---The names of the behaviours that a behaviour uses directly, in order and perhaps repeated.
---@param behaviour boceto.Behaviour
---@return string[]
function M.used(behaviour)
  local names = {}
  M.walk(behaviour, function(part)
    names[#names + 1] = part.use
  end)
  return names
end

---The states and nodes within a part that share their variables with a behaviour that they use.
---@param part table
---@return table[]
function M.sharers(part)
  local found = {}
  M.walk(part, function(inner)
    found[#found + 1] = inner.use and inner.share and inner or nil
  end)
  return found
end

return M
