-- Properties that measure a behaviour's shape, with the behaviours that it uses expanded.
local expressions = require "boceto.behaviour.expressions"

---@class structure.Survey
---@field states integer
---@field transitions integer
---@field nodes integer
---@field depth integer
---@field sensors table<string, true>
---@field actions table<string, true>

local STEPS = { "actions", "entry", "exit", "on_success", "on_failure", "on_halt" }

---@param survey structure.Survey
---@param expr? boceto.Expr
local function note_sensors(survey, expr)
  for _, leaf in ipairs(expressions.leaves(expr)) do
    if leaf.op == "sensor" or leaf.op == "event" then
      survey.sensors[leaf.name] = true
    end
  end
end

---Notes the sensors and the actions of a part and of its steps.
---@param survey structure.Survey
---@param plan boceto.Plan
---@param part boceto.Part
local function note_uses(survey, plan, part)
  if part.action then
    survey.actions[plan.actions[part.action].name] = true
  end
  note_sensors(survey, part.value)
  note_sensors(survey, part.weight)
  for _, argument in ipairs(part.args or {}) do
    note_sensors(survey, argument)
  end
  for _, field in ipairs(STEPS) do
    for _, step in ipairs(part[field] or {}) do
      note_uses(survey, plan, step)
    end
  end
end

---@param context table
---@return structure.Survey
local function survey_of(context)
  local top, plan = context.plan()
  local survey = { states = 0, transitions = 0, nodes = 0, depth = 0, sensors = {}, actions = {} }

  local function visit(part, depth)
    -- The top of a machine only holds the states, and a reference only holds what it uses.
    local holder = part.kind == "scope" and part.use
      or part == top and (part.kind == "state" or part.kind == "machine")
    if not holder then
      local counter = part.kind == "state" and "states" or "nodes"
      survey[counter], depth = survey[counter] + 1, depth + 1
      survey.depth = math.max(survey.depth, depth)
    end
    note_uses(survey, plan, part)
    for _, edge in ipairs(part ~= top and part.edges or {}) do
      survey.transitions = survey.transitions + 1
      note_sensors(survey, edge.when)
      for _, step in ipairs(edge.actions) do
        note_uses(survey, plan, step)
      end
    end
    for _, child in ipairs(part.children) do
      visit(child, depth)
    end
    if part.tree then
      visit(part.tree, depth)
    end
    if part.guard then
      visit(part.guard, depth)
    end
  end
  visit(top, 0)
  return survey
end

---@param name string
---@param description string
---@return table
local function count(name, description)
  local function compute(_, context)
    return survey_of(context)[name]
  end
  return { name, min = 0, description = description, compute = compute }
end

---@param name string
---@param declared { name: string }[]
---@param description string
---@return table
local function used(name, declared, description)
  local values = {}
  for i, declaration in ipairs(declared) do
    values[i] = declaration.name
  end
  local function compute(_, context)
    local found, members = survey_of(context)[name], {}
    for _, value in ipairs(values) do
      members[#members + 1] = found[value] and value or nil
    end
    return members
  end
  return { name, "set", values = values[1] and values, description = description, compute = compute }
end

return {
  description = "The size and shape of a behaviour, and what it senses and does",
  properties = function(model)
    return {
      count("states", "States at every level."),
      count("transitions", "Transitions at every level."),
      count("nodes", "Nodes of trees."),
      count("depth", "Levels of states and nodes."),
      used("sensors", model.sensors, "The sensors that it reads."),
      used("actions", model.actions, "The basic behaviours that it runs."),
    }
  end,
}
