-- A machine that settles takes transitions with no event, and then the events that it has sent itself, until there
-- are none. So it never ends a tick in which some of them lead round in a ring.
local machines = require "boceto.solver.machines"

local MOST_STEPS = 8 -- of one ring

---Where a machine is as it settles.
---@class boceto.Turn
---@field leaf boceto.Part
---@field queue integer[] the events that it has sent itself, oldest first
---@field goals boceto.Goal[] under which it has come there
---@field edge? boceto.Edge what it takes from there

---@generic T
---@param list T[]
---@param first? integer
---@return T[]
local function copy(list, first)
  return table.move(list, first or 1, #list, 1, {})
end

---@param list any[]
---@param wanted any
---@return boolean
local function has(list, wanted)
  for _, item in ipairs(list) do
    if item == wanted then
      return true
    end
  end
  return false
end

---Queues what a transition sends on its way from one leaf to the next. The guards of those steps have to hold.
---@param turn boceto.Turn the next one
---@param leaf boceto.Part
---@param edge boceto.Edge
local function raise(turn, leaf, edge)
  local function run(steps)
    for _, step in ipairs(steps) do
      if step.raises and step.event then
        table.insert(turn.queue, step.event)
        table.insert(turn.goals, { step.guard and step.guard.value, true })
      end
    end
  end
  local left, kept = machines.stack(leaf), edge.domain and edge.domain.index or math.huge
  for i = #left, 1, -1 do
    run(left[i].index > kept and left[i].exit or {})
  end
  run(edge.actions)
  for _, state in ipairs(machines.stack(turn.leaf)) do
    run(state.index > kept and state.entry or {})
  end
end

---Whether a leaf's tree, or another region, may send an event that the leaf waits for.
---@param plan boceto.Plan
---@param leaf boceto.Part
---@return boolean
local function is_disturbed(plan, leaf)
  local others, heard = machines.beside(leaf), {}
  others[leaf.tree or false] = true
  for _, edge in ipairs(machines.before(leaf)) do
    table.move(edge.on, 1, #edge.on, #heard + 1, heard)
  end
  for _, step in ipairs(plan.parts) do
    local part = step.raises and has(heard, step.event) and step or nil
    while part and not others[part] do
      part = part.parent
    end
    if part then
      return true
    end
  end
  return false
end

---Whether a ring would go on from a turn as it did from its first. More of its one event change nothing.
---@param ring boceto.Turn[]
---@param last boceto.Turn
---@return boolean
local function is_closed(ring, last)
  local event, is_alone = ring[1].queue[1], true
  for _, turn in ipairs { last, table.unpack(ring) } do
    for _, queued in ipairs(turn.queue) do
      is_alone = is_alone and queued == event
    end
  end
  return last.leaf == ring[1].leaf and last.queue[1] == event and (is_alone or not last.queue[2])
end

---Extends a ring by transitions that sensors alone can fire. One that starts with no event takes none.
---@param analysis boceto.Machines
---@param ring boceto.Turn[]
---@param turn boceto.Turn
---@return boceto.Readings? values under which it closes
local function close(analysis, ring, turn)
  local leaf, first = turn.leaf, ring[1] or turn
  local takes_events = first.queue[1] ~= nil
  if leaf.children[1] or #ring == MOST_STEPS or machines.stack(leaf)[1].final then
    return nil
  elseif
    takes_events and is_disturbed(analysis.plan, leaf) or not takes_events and leaf.index < first.leaf.index
  then
    return nil
  end
  for _, earlier in ipairs(ring) do
    if earlier.leaf == leaf and table.concat(earlier.queue, " ") == table.concat(turn.queue, " ") then
      return nil
    end
  end

  local passed = copy(turn.goals) -- and no transition so far is true
  local function take(edge, queue)
    local after =
      { leaf = edge and edge.to and machines.landing(edge.to) or leaf, queue = queue, goals = copy(passed) }
    table.insert(after.goals, { edge and edge.rest, true })
    if edge and takes_events then
      raise(after, leaf, edge)
    end
    turn.edge = edge
    local values = analysis.budget.work > 0 and analysis:is_sure(leaf, edge) and analysis:sensors(after.goals)
    return values and (is_closed(ring, after) and values or close(analysis, ring, after)) or nil
  end
  ring[#ring + 1] = turn
  local edges, event, values = machines.before(leaf), turn.queue[1], nil
  for _, edge in ipairs(edges) do
    if not edge.on[1] then
      values = values or not (takes_events and turn == first) and take(edge, copy(turn.queue)) or nil
      passed[#passed + 1] = { edge.rest, false }
    end
  end
  for _, edge in ipairs(edges) do
    if has(edge.on, event) then
      values = values or take(edge, copy(turn.queue, 2))
      passed[#passed + 1] = { edge.rest, false }
    end
  end
  values = values or turn.queue[2] and take(nil, copy(turn.queue, 2))
  if not values then
    ring[#ring] = nil
  end
  return values
end

---@param check boceto.Check
---@param ring boceto.Turn[]
---@param values boceto.Readings
---@param told table<string, true> by the source of an edge
local function report(check, ring, values, told)
  local labels, own, is_told = {}, nil, false
  for _, turn in ipairs(ring) do
    local edge = turn.edge
    labels[#labels + 1] = edge and edge.label
    if edge and edge.own then
      own, is_told = own or edge, is_told or told[edge.source] or false
    end
  end
  if own and not is_told then
    local event = check.plan.events[ring[1].queue[1]]
    told[own.source] = true
    check.report(own, {
      code = "never-settles",
      message = ("the machine never settles: it takes %s again and again%s"):format(
        table.concat(labels, " and then "),
        event and (", since it sends itself '%s'"):format(event.name) or ""
      ),
      advice = event and "give that send a delay, or a guard that ends the ring"
        or "put a transition on an event, or let it change what its condition reads",
      values = values,
    })
  end
end

---@type boceto.Rule
return {
  description = "Rings of transitions that keep a machine from settling",
  behaviour = function(check)
    local analysis, told, queues = machines.of(check.plan), {}, { {} }
    for event in ipairs(check.plan.events) do
      queues[#queues + 1] = analysis.sent[event] and { event } or nil
    end
    for _, state in ipairs(check.plan.features.settle and analysis.states or {}) do
      for _, queue in ipairs(machines.machine(state).settle and analysis:can_reach(state) and queues or {}) do
        local ring = {}
        local values = close(analysis, ring, { leaf = state, queue = queue, goals = {} })
        if values then
          report(check, ring, values, told)
        end
      end
    end
  end,
}
