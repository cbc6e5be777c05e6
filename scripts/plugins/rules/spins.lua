-- A machine that settles takes transitions with no event until none is true. So it never ends a tick in which
-- some of them lead round in a ring.
local machines = require "boceto.solver.machines"

local MOST_STEPS = 8 -- of one ring

---@alias boceto.Ring { state: boceto.Part, edge: boceto.Edge }[]

---Extends a ring from the leaf that it has come to, by transitions that sensors alone can fire.
---@param analysis boceto.Machines
---@param ring boceto.Ring
---@param leaf boceto.Part
---@param goals boceto.Goal[] under which it has come there
---@return boceto.Readings? values under which it closes
local function close(analysis, ring, leaf, goals)
  local first = ring[1] and ring[1].state or leaf
  if leaf.children[1] or leaf.index < first.index or #ring == MOST_STEPS or machines.stack(leaf)[1].final then
    return nil
  end
  for _, step in ipairs(ring) do
    if step.state == leaf then
      return nil
    end
  end
  local earlier = {}
  for _, edge in ipairs(machines.before(leaf)) do
    if not edge.on[1] then
      local more = machines.goals(edge, earlier, table.move(goals, 1, #goals, 1, {}))
      local values = analysis.budget.work > 0 and analysis:is_sure(leaf, edge) and analysis:sensors(more)
      if values then
        local target = edge.to and machines.landing(edge.to) or leaf
        ring[#ring + 1] = { state = leaf, edge = edge }
        values = target == first and values or close(analysis, ring, target, more)
        if values then
          return values
        end
        ring[#ring] = nil
      end
      earlier[#earlier + 1] = edge
    end
  end
end

---@param check boceto.Check
---@param ring boceto.Ring
---@param values boceto.Readings
---@param told table<string, true> by the source of an edge
local function report(check, ring, values, told)
  local labels, own = {}, nil
  for i, step in ipairs(ring) do
    labels[i], own = step.edge.label, own or step.edge.own and step.edge
  end
  if own and not told[own.source] then
    told[own.source] = true
    check.report(own, {
      code = "never-settles",
      message = ("the machine never settles: it takes %s again and again"):format(
        table.concat(labels, " and then ")
      ),
      advice = "put a transition on an event, or let it change what its condition reads",
      values = values,
    })
  end
end

---@type boceto.Rule
return {
  description = "Rings of transitions that keep a machine from settling",
  behaviour = function(check)
    local analysis, told = machines.of(check.plan), {}
    for _, state in ipairs(check.plan.features.settle and analysis.states or {}) do
      local ring = {}
      local values = machines.machine(state).settle
        and analysis:can_reach(state)
        and close(analysis, ring, state, {})
      if values then
        report(check, ring, values, told)
      end
    end
  end,
}
