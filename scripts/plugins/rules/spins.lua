-- A machine that settles takes transitions with no event, and then the events that it has sent itself, until there
-- are none. So it never ends a tick in which some of them lead round in a ring.
local machines = require "boceto.solver.machines"

local MOST_STEPS = 8 -- of one ring and the way to it
local MOST_TRIES = 100 -- of choices, from one start

---Where a machine is as it settles.
---@class boceto.RingTurn
---@field leaves boceto.Part[] one, or that of every region
---@field queue integer[] the events that it has sent itself, oldest first
---@field edges? boceto.Edge[] what it takes from there
---@field event? integer what those are on

---@class boceto.RingSearch
---@field analysis boceto.Machines
---@field turns boceto.RingTurn[] the way so far
---@field tries integer
local Search = {}
Search.__index = Search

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

---Adds the leaves that entering a state is sure to lead to, or else the state where that is in doubt.
---@param state boceto.Part
---@param leaves boceto.Part[]
---@param aim? boceto.Part one of them
---@return boceto.Part[] leaves
local function enter(state, leaves, aim)
  local toward = aim and machines.stack(aim)[#machines.stack(state) + 1]
  local is_toward = toward and toward.parent == state
  if state.regions then
    for _, region in ipairs(state.children) do
      enter(region, region.marker and {} or leaves, aim)
    end
  elseif toward and is_toward or machines.landing(state) ~= state then
    enter(is_toward and toward or machines.landing(state), leaves, aim)
  else
    leaves[#leaves + 1] = state
  end
  return leaves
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

---Where a step leads: all its exits come first, last region first. The guards of its sends have to hold.
---@param turn boceto.RingTurn
---@param chosen table<integer, boceto.Edge> by the place of the leaf
---@param goals boceto.Goal[] gains them
---@param takes_events boolean
---@return boceto.RingTurn
local function follow(turn, chosen, goals, takes_events)
  local after = { leaves = copy(turn.leaves), queue = copy(turn.queue, turn.event and 2) }
  local function run(steps)
    for _, step in ipairs(takes_events and steps or {}) do
      if step.raises and step.event then
        table.insert(after.queue, step.event)
        table.insert(goals, { step.guard and step.guard.value, true })
      end
    end
  end
  local function crossed(leaf, edge)
    local stack = machines.stack(leaf)
    return copy(stack, edge and edge.domain and #machines.stack(edge.domain) + 1 or #stack + 1)
  end
  for i = #turn.leaves, 1, -1 do
    local left = crossed(turn.leaves[i], chosen[i])
    for k = #left, 1, -1 do
      run(left[k].exit)
    end
  end
  turn.edges = {}
  for i = 1, #turn.leaves do
    if chosen[i] and not has(turn.edges, chosen[i]) then
      table.insert(turn.edges, chosen[i])
      run(chosen[i].actions)
    end
  end
  for i, leaf in ipairs(turn.leaves) do
    after.leaves[i] = chosen[i] and chosen[i].to and machines.landing(chosen[i].to) or leaf
    for _, state in ipairs(crossed(after.leaves[i], chosen[i])) do
      run(state.entry)
    end
  end
  return after
end

---Whether the machine would go on from the last turn as it did from an earlier one. More of a lone event
---change nothing.
---@param ring boceto.RingTurn[] from that one to the last
---@return boolean
local function is_closed(ring)
  local first, last, is_alone = ring[1], ring[#ring], true
  for _, turn in ipairs(ring) do
    for _, queued in ipairs(turn.queue) do
      is_alone = is_alone and queued == first.queue[1]
    end
  end
  for i, leaf in ipairs(first.leaves) do
    if last.leaves[i] ~= leaf then
      return false
    end
  end
  return is_alone and #last.queue >= #first.queue
    or table.concat(first.queue, " ") == table.concat(last.queue, " ")
end

---Whether a transition does no more than `follow` knows of.
---@param leaves boceto.Part[]
---@param leaf boceto.Part
---@param edge? boceto.Edge
---@return boolean
function Search:is_simple(leaves, leaf, edge)
  if not leaves[2] then
    return self.analysis:is_sure(leaf, edge)
  elseif not (edge and edge.domain) then
    return true
  end
  for _, other in ipairs(leaves) do
    if other ~= leaf and (edge.domain.kind ~= "state" or has(machines.stack(other), edge.domain)) then
      return false
    end
  end
  return not (leaf.tree or edge.also[1])
end

---Has each leaf from the `place`th on choose a transition that sensors alone can fire, or none.
---@param turn boceto.RingTurn
---@param place integer
---@param chosen table<integer, boceto.Edge>
---@param goals boceto.Goal[]
---@return boceto.Readings? values, boceto.RingTurn[]? ring
function Search:choose(turn, place, chosen, goals)
  local leaf = turn.leaves[place]
  if not leaf and not next(chosen) and not turn.event then
    turn.event = turn.queue[1]
    local values, ring
    if turn.event then
      values, ring = self:choose(turn, 1, {}, goals)
    end
    turn.event = values and turn.event
    return values, ring
  elseif not leaf then
    goals = copy(goals)
    return self:visit(follow(turn, chosen, goals, self.turns[1].queue[1] ~= nil), goals)
  end
  local edges, passed = {}, copy(goals)
  for _, edge in ipairs(machines.before(leaf)) do
    edges[#edges + 1] = (turn.event and has(edge.on, turn.event) or not (turn.event or edge.on[1])) and edge
      or nil
  end
  for i = 1, #edges + 1 do
    local edge, more = edges[i], copy(passed)
    chosen[place], more[#more + 1] = edge, { edge and edge.rest, true }
    if self:is_simple(turn.leaves, leaf, edge) and (not edges[1] or self:meet(more)) then
      local values, ring = self:choose(turn, place + 1, chosen, more)
      if values then
        return values, ring
      end
    end
    passed[#passed + 1] = { edge and edge.rest, false }
  end
end

---@param goals boceto.Goal[]
---@return boceto.Readings?
function Search:meet(goals)
  self.tries = self.tries + 1
  return self.tries <= MOST_TRIES and self.analysis.budget.work > 0 and self.analysis:sensors(goals) or nil
end

---Goes on from a turn until a ring closes. A search that starts with no event takes none.
---@param turn boceto.RingTurn
---@param goals boceto.Goal[] under which it has come there
---@return boceto.Readings? values, boceto.RingTurn[]? ring
function Search:visit(turn, goals)
  local turns, count = self.turns, #self.turns
  local first = turns[1] or turn
  turns[count + 1] = turn
  local values, ring, may_go = nil, nil, count < MOST_STEPS
  for i = count, 1, -1 do
    if is_closed(copy(turns, i)) then
      values, ring, may_go = self:meet(goals), table.move(turns, i, count, 1, {}), false
    end
  end
  for _, leaf in ipairs(turn.leaves) do
    may_go = may_go and not (leaf.children[1] or leaf.marker or machines.stack(leaf)[1].final)
    if not first.queue[1] then -- a ring is found from the first of its leaves
      may_go = may_go and leaf.index >= first.leaves[1].index
    elseif not turn.leaves[2] then
      may_go = may_go and not is_disturbed(self.analysis.plan, leaf)
    end
  end
  if may_go then
    values, ring = self:choose(turn, 1, {}, goals)
  end
  turns[count + 1] = nil
  return values, ring
end

---@param check boceto.Check
---@param ring boceto.RingTurn[]
---@param values boceto.Readings
---@param told table<string, true> by the source of an edge
local function report(check, ring, values, told)
  local labels, own, is_told, event = {}, nil, false, nil
  for _, turn in ipairs(ring) do
    event = event or check.plan.events[turn.event]
    for _, edge in ipairs(turn.edges) do
      labels[#labels + 1], own = edge.label, own or edge.own and edge
      is_told = is_told or edge.own and told[edge.source] or false
    end
  end
  if own and not is_told then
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
    local analysis, told = machines.of(check.plan), {}
    local function search(leaves, event)
      local searching = setmetatable({ analysis = analysis, turns = {}, tries = 0 }, Search)
      local values, ring = searching:visit({ leaves = leaves, queue = { event } }, {})
      if values and ring then
        report(check, ring, values, told)
      end
      return values
    end
    for _, state in ipairs(check.plan.features.settle and analysis.states or {}) do
      local machine, heard = machines.machine(state), {}
      if machine.settle and not state.children[1] and analysis:can_reach(state) and not search { state } then
        for _, edge in ipairs(machines.before(state)) do
          for _, event in ipairs(edge.on) do
            local is_new = analysis.sent[event] and not heard[event]
            heard[event] = true
            if is_new and not search({ state }, event) and next(machines.beside(state)) then
              search(enter(machine, {}, state), event) -- with the other regions as they start
            end
          end
        end
      end
    end
  end,
}
