local machines = require "boceto.solver.machines"

---Whether entering `target` is sure to make `state` active.
---@param target boceto.Part
---@param state boceto.Part
---@return boolean
local function leads(target, state)
  local part = machines.landing(target) ---@type boceto.Part?
  while part and part ~= state and part.kind == "state" do
    part = part.parent
  end
  return part == state
end

---Whether a transition may end a machine that is a node of a tree.
---@param plan boceto.Plan
---@param edge boceto.Edge
---@return boolean
local function ends(plan, edge)
  local top = machines.stack(edge.to)[1]
  return top.final ~= nil and (top.parent ~= plan.root or plan.kind == "tree")
end

---@param check boceto.Check
---@param state boceto.Part
---@param there boceto.Edge out of `state`
---@param other boceto.Part
---@param back boceto.Edge out of `other`
---@return boolean reported
local function examine(check, state, there, other, back)
  local analysis = machines.of(check.plan)
  local goals = machines.goals(there, machines.before(state, there))
  local values = analysis:sensors(machines.goals(back, machines.before(other, back), goals))
  for _, event in ipairs(check.plan.events) do
    if values and values[event.name] then -- an event does not last, so look for values without it
      for index, each in ipairs(check.plan.events) do
        local leaf = { op = "event", type = "boolean", index = index, name = each.name }
        goals[#goals + 1] = values[each.name] ~= nil and { leaf, false } or nil
      end
      values = analysis:sensors(goals)
    end
  end
  if values then
    check.report(there, {
      code = "flip",
      message = ("'%s' and '%s' flip on every tick"):format(state.path, other.path),
      advice = ("make %s and %s exclusive"):format(there.label, back.label),
      values = values,
      inputs = analysis:inputs(state, values, values, values, values),
    })
  end
  return values ~= nil
end

---@type boceto.Rule
return {
  description = "Pairs of states that flip on every tick under constant sensors",
  behaviour = function(check)
    local analysis, told = machines.of(check.plan), {}
    local function moves(state, edge)
      return edge.own
        and edge.to
        and analysis.budget.work > 0
        and not edge.on[1]
        and not leads(edge.to, state)
        and not ends(check.plan, edge)
        and analysis:can_fire(state, edge)
        and analysis:is_sure(state, edge)
        and not machines.machine(state).settle
    end
    for _, state in ipairs(analysis.states) do
      for _, there in ipairs(analysis:can_reach(state) and state.edges or {}) do
        for _, other in ipairs(moves(state, there) and machines.stack(machines.landing(there.to)) or {}) do
          local pair = math.min(state.index, other.index) << 32 | math.max(state.index, other.index)
          for _, back in ipairs(other.edges) do
            if not told[pair] and back.to and leads(back.to, state) and moves(other, back) then
              told[pair] = examine(check, state, there, other, back)
            end
          end
        end
      end
    end
  end,
}
