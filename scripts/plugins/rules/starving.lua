-- A transition with no target is its step's one transition, and changes no state. So for as long as it
-- stays true, none that is tested after it can fire.
local expressions = require "boceto.behaviour.expressions"
local machines = require "boceto.solver.machines"
local steady = require "boceto.solver.steady"
local terms = require "boceto.solver.terms"

---@param part boceto.Part?
---@param outer boceto.Part
---@return boolean
local function is_within(part, outer)
  while part and part ~= outer do
    part = part.parent
  end
  return part ~= nil
end

---Whether a step can run while a state stays active and one transition takes every tick.
---@param state boceto.Part
---@param hog boceto.Edge
---@return fun(step: boceto.Part): boolean
local function running(state, hog)
  local machine, runs = machines.machine(state), machines.beside(state)
  local function add(parts)
    for _, part in ipairs(parts) do
      runs[part] = true
    end
  end
  local function descend(inner)
    add(inner.actions)
    add { inner.tree }
    for _, child in ipairs(inner.children) do
      descend(child)
    end
  end
  add(hog.actions)
  descend(state)
  return function(step)
    local part = step ---@type boceto.Part?
    while part and part ~= machine and not runs[part] do
      part = part.parent
    end
    return part ~= machine -- a tree may run other things beside this machine
  end
end

---Whether missing a transition matters. Of two with no target, the order is a priority like any other,
---unless the second waits for what comes only once.
---@param edge boceto.Edge
---@return boolean
local function matters(edge)
  return not edge.on[1] -- which has a step of its own
    and (edge.to or expressions.find(edge.when, function(part)
        return part.op == "event"
      end))
      ~= nil
end

---False if a state's timers are sure to end it at some moment.
---@param analysis boceto.Machines
---@param state boceto.Part
---@return boolean
local function can_last(analysis, state)
  local edges, stays, moments = machines.before(state), steady.constant(true), {}
  for i = #edges, 1, -1 do
    local when = edges[i].when or steady.constant(true)
    stays = edges[i].to and { op = "and", type = "boolean", { op = "not", type = "boolean", when }, stays }
      or edges[i].on[1] and stays
      or { op = "or", type = "boolean", when, stays }
    expressions.find(when, function(part)
      local _, bound = steady.timing(part)
      local moment = bound and terms.constant(bound)
      moments[#moments + 1] = moment
      moments[#moments + 1] = moment and moment + 1
    end)
  end
  for _, moment in ipairs(moments) do
    local then_ = expressions.replace(stays, function(part)
      return part.op == "elapsed" and steady.constant(math.max(moment, 0.0))
    end)
    if analysis:impossible { { then_, true } } then
      return false
    end
  end
  return true
end

---Whether the transitions inside `outer` can lead from a state back to it.
---@param state boceto.Part
---@param outer boceto.Part
---@return boolean
local function recurs(state, outer)
  local queue, seen = { state }, {}
  for _, from in ipairs(queue) do
    for _, holder in ipairs(machines.stack(from)) do
      for _, edge in ipairs(is_within(holder.parent, outer) and holder.edges or {}) do
        local target = is_within(edge.to, outer) and machines.landing(edge.to)
        if target and is_within(target, state) then
          return true
        elseif target and not seen[target] then
          seen[target], queue[#queue + 1] = true, target
        end
      end
    end
  end
  return false
end

---Values under which `hog` fires on every tick, and `victim` would fire but for that.
---@param plan boceto.Plan
---@param state boceto.Part of the victim
---@param hog boceto.Edge
---@param victim boceto.Edge
---@return boceto.Solution? found
---@return boolean timed whether time has to pass first
local function starvation(plan, state, hog, victim)
  local world = steady.new(plan, running(state, hog))
  local goals, passed = { { world:once(victim.when, state), true } }, false
  local timed = expressions.find(victim.when, steady.timing)
  for _, edge in ipairs(machines.before(state, victim)) do
    if not passed then
      goals[#goals + 1] = { world:lasting(edge.when, state), edge == hog }
    end
    if not passed or edge.to then
      goals[#goals + 1] = { world:once(edge.when, state), edge == hog }
    end
    passed, timed = passed or edge == hog, timed or expressions.find(edge.when, steady.timing)
  end
  return world:solve(goals), timed ~= nil
end

---@param check boceto.Check
---@param holder boceto.Part the state of `hog`
---@param hog boceto.Edge
---@param state boceto.Part that one, or one inside it
---@return boolean reported
local function examine(check, holder, hog, state)
  local analysis, after = machines.of(check.plan), state ~= holder
  local victims, owners = {}, {}
  local tested = machines.machine(state).precedence and machines.stack(state) or { state }
  for i = #tested, 1, -1 do
    for _, edge in ipairs(tested[i].edges) do
      victims[#victims + 1], owners[edge] = edge, tested[i]
    end
  end
  for _, victim in ipairs(victims) do
    local owner = owners[victim]
    if after and analysis.budget.work > 0 and matters(victim) and analysis:can_fire(owner, victim) then
      local found, timed = starvation(check.plan, state, hog, victim)
      if found and (can_last(analysis, state) or recurs(state, holder) and can_last(analysis, holder)) then
        check.report(hog, {
          code = "starving-transition",
          message = ("%s has no target, and fires on every tick while it holds, which starves %s%s"):format(
            hog.label,
            victim.label,
            victim.own and "" or " in a behaviour used here"
          ),
          advice = (
            owner == holder and "test it last"
            or owner == state and "move it to the inner states, after their own"
            or "move it to the outer state, after its own"
          ) .. ", or let it fire once: on an event, or by setting a variable",
          values = found.sensors,
          others = found.others,
          inputs = not (timed or found.others[1]) and analysis:inputs(state, found.sensors) or nil,
        })
        return true
      end
    end
    after = after or victim == hog
  end
  return false
end

---@type boceto.Rule
return {
  description = "Transitions with no target that keep later or inner ones from firing",
  behaviour = function(check)
    local analysis, told = machines.of(check.plan), {}
    local function visit(holder, hog, state)
      if not (told[hog.source] or state.marker) and analysis:can_reach(state) then
        told[hog.source] = examine(check, holder, hog, state)
        for _, inner in ipairs(state.children) do
          visit(holder, hog, inner)
        end
      end
    end
    for _, state in ipairs(analysis.states) do
      for _, edge in ipairs(state.edges) do
        local stays = edge.own and not edge.to and not edge.on[1]
        -- In a machine that settles it would spin, which is another rule's finding.
        if stays and not machines.machine(state).settle and analysis:is_sure(state, edge) then
          visit(state, edge, state)
        end
      end
    end
  end,
}
