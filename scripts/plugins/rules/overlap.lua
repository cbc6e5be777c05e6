local machines = require "boceto.solver.machines"
local solver = require "boceto.solver"

---@param check boceto.Check
---@param state boceto.Part
---@param first boceto.Edge
---@param second boceto.Edge
---@return boolean reported
local function examine(check, state, first, second)
  local analysis = machines.of(check.plan)
  local goals = machines.goals(first, machines.before(state, first), { { second.when, true } })
  local competes = false
  for _, rival in ipairs(machines.rivals(state, second)) do
    competes = competes or rival == first
  end
  local found = competes and solver.solve(goals, { budget = analysis.budget })
  if not found then
    return false
  end
  local values = not found.others[1] and not next(analysis.sent) and found.sensors or analysis:sensors(goals)
  check.report(second, {
    message = ("%s can be true together with %s, which then wins"):format(second.label, first.label),
    advice = "make the conditions exclusive",
    values = values or found.sensors,
    others = not values and found.others or nil,
    inputs = values and analysis:inputs(state, values),
  })
  return true
end

---@type boceto.Rule
return {
  description = "Two transitions of a state that can be true together",
  optional = true, -- order is how priority is written
  behaviour = function(check)
    local analysis, told = machines.of(check.plan), {}
    for _, state in ipairs(analysis.states) do
      local edges = state.own and analysis:can_reach(state) and state.edges or {}
      for i, second in ipairs(edges) do
        for k = 1, analysis:can_fire(state, second) and analysis.budget.work > 0 and i - 1 or 0 do
          local pair = edges[k].source .. " " .. second.source
          told[pair] = told[pair] or examine(check, state, edges[k], second)
        end
      end
    end
  end,
}
