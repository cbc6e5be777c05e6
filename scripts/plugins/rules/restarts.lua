-- A machine in a tree ends in a final state, and the tree may start it again on the next tick. This climbs
-- from each machine to the root, and gathers the goals under which that is sure to happen on every tick.
local expressions = require "boceto.behaviour.expressions"
local machines = require "boceto.solver.machines"
local steady = require "boceto.solver.steady"

local MAX_DEPTH = 6 -- of the nodes whose results are worked out, since each level may double the work
local YES, NO = steady.constant(true), steady.constant(false)
local OTHER = { success = "failure", failure = "success" }
local PASS = { sequence = "success", selector = "failure" }

---@class boceto.Climb
---@field analysis boceto.Machines
---@field world boceto.Steady
---@field arguments table<integer, boceto.Expr> the constants that references give their variables
---@field goals boceto.Goal[]
---@field statuses table<boceto.Status, true> what the node that has been reached may return
---@field bare boolean the machine does nothing as it ends, so a tree may well be using it as a test
---@field indirect? boolean it takes more than these sensors to get there from the start
local Climb = {}
Climb.__index = Climb

---@param op string
---@param a boceto.Expr
---@param b? boceto.Expr
---@return boceto.Expr
local function test(op, a, b)
  return { op = op, type = "boolean", a, b }
end

---What makes a node, with its guard, sure to end at once with a status.
---@param node boceto.Part
---@param status "success"|"failure"
---@param depth? integer
---@param guarded? boolean its guard is known to hold
---@return boceto.Expr
local function sure(node, status, depth, guarded)
  local kind, pass, fact, deeper = node.kind, PASS[node.kind], NO, (depth or 0) + 1
  if deeper > MAX_DEPTH then
    return NO
  elseif node.guard and not guarded then
    fact = test("and", sure(node.guard, "success", deeper), sure(node, status, depth, true))
    return status == "failure" and test("or", sure(node.guard, "failure", deeper), fact) or fact
  elseif kind == "condition" then
    return status == "success" and node.value or test("not", node.value)
  elseif kind == "result" or kind == "set" then
    return (node.status or "success") == status and YES or NO
  elseif kind == "scope" then
    return sure(node.children[1], status, deeper)
  elseif kind == "map" then
    for _, given in ipairs { "success", "failure" } do
      fact = (node[given] or given) == status and test("or", fact, sure(node.children[1], given, deeper))
        or fact
    end
  elseif pass and not node.yield and (node.mode or "reactive") == "reactive" then
    fact = status == pass and node.children[1] and YES or NO
    for i = #node.children, 1, -1 do
      fact = test("and", sure(node.children[i], pass, deeper), fact)
      fact = status == pass and fact or test("or", sure(node.children[i], status, deeper), fact)
    end
  end
  return fact
end

---Asks that an expression have a truth on every tick.
---@param expr? boceto.Expr
---@param truth boolean
---@param start? boceto.Part the state that the machine has just started in, if the expression is its own
function Climb:need(expr, truth, start)
  local settled = expr
    and expressions.replace(expr, function(part)
      return part.op == "variable" and self.arguments[part.index]
        or start and (part.op == "elapsed" and steady.constant(0.0) or self.world:outcome(part, start))
        or self.world:silence(part)
        or steady.is_outcome(part) and steady.unknown(part)
    end)
  table.insert(self.goals, { settled, truth })
end

---Whether the node that has been reached starts the machine again by itself, and never ends.
---@return boolean
function Climb:is_endless()
  return not self.statuses.success and not self.statuses.failure
end

---What each kind of parent makes of a child's statuses. False if the child may not be ticked next time.
---@type table<string, fun(climb: boceto.Climb, node: boceto.Part, child: boceto.Part, place: integer): boolean>
local KINDS = {}

function KINDS.scope()
  return true
end

function KINDS.map(climb, node)
  local statuses = { running = climb.statuses.running }
  for status in pairs(OTHER) do
    statuses[node[status] or status] = statuses[node[status] or status] or climb.statuses[status]
  end
  climb.statuses = statuses
  return not statuses.skipped
end

function KINDS.loop(climb, node)
  for status in pairs(OTHER) do
    climb.statuses.running = climb.statuses.running or climb.statuses[status] and node.stop ~= status or nil
    climb.statuses[status] = (node.value or node.stop == status) and climb.statuses[status] or nil
  end
  if node.value then
    climb:need(test(">", node.value, steady.constant(0.0)), true)
  end
  return not node.children[2]
end

function KINDS.timeout(climb)
  climb.indirect = climb.indirect or climb.statuses.running
  return climb:is_endless() or not climb.statuses.running
end

function KINDS.cooldown(climb)
  climb.indirect = true
  return climb:is_endless()
end
KINDS.limit = KINDS.cooldown

function KINDS.priority(climb, node, _, place)
  for i = 1, place - 1 do
    climb:need(node.children[i].guard and sure(node.children[i].guard, "failure") or NO, true)
  end
  return true
end

function KINDS.utility(climb, node, child)
  local nought = steady.constant(0.0)
  for _, other in ipairs(node.children) do
    local better =
      test(other.index < child.index and ">" or ">=", child.weight or nought, other.weight or nought)
    climb:need(
      other.guard and other ~= child and test("or", better, sure(other.guard, "failure")) or better,
      true
    )
  end
  return true
end

function KINDS.sequence(climb, node, _, place)
  local pass, statuses = PASS[node.kind], climb.statuses
  local restarts = node.mode == "reactive" or node.mode == "pipeline"
  if climb:is_endless() and not restarts then
    climb.indirect = climb.indirect or place > 1 or node.mode == "random"
    return true
  elseif node.yield and (place > 1 or statuses[pass]) or node.mode == "random" or node.mode == "rotate" then
    return false
  end
  for i = 1, place - 1 do
    climb:need(sure(node.children[i], pass), true)
  end
  for i = place + 1, statuses[pass] and #node.children or 0 do
    local later = node.children[i]
    local at_once = not later.guard
      and (later.kind == "set" or later.kind == "condition" or later.kind == "send")
    local succeeds = at_once and later.kind == "set"
    if not at_once and (climb.bare or not restarts) then
      return false
    elseif node.mode == "memory" and not (succeeds and pass == "success") then -- it would resume there
      return false
    end
    statuses.success = true
    statuses.failure = statuses.failure or not succeeds or nil
    statuses.running = statuses.running or not at_once or nil
  end
  return true
end
KINDS.selector = KINDS.sequence

function KINDS.parallel(climb, node, _, place)
  for i = 1, place - 1 do -- only these are known to leave the machine its turn
    local other = node.children[i]
    local forever = other.kind == "loop" and not (other.value or other.stop or other.children[2])
    if
      other.guard or not (forever or (other.kind == "action" or other.kind == "wait") and not node.successes)
    then
      return false
    end
  end
  local statuses, patient = climb.statuses, node.mode == "patient"
  local fails = not statuses.failure or not patient and (not node.successes or (node.failures or 1) == 1)
  local succeeds = not statuses.success or not patient and node.successes == 1
  if climb:is_endless() then
    climb.indirect = true
  elseif node.children[2] and not (fails and succeeds and not statuses.running) then
    climb.statuses = { success = true, failure = true, running = true }
    return node.mode == "reactive" and not climb.bare
  end
  return (node.successes or 1) <= #node.children
end

---A state's tree stays ended, so only one that never ends is ticked again.
function KINDS.state(climb, state)
  for _, edge in ipairs(machines.before(state)) do
    local when = edge.when
      and expressions.replace(edge.when, function(part)
        return steady.is_outcome(part) and part.index == state.index and NO
      end)
    climb:need(climb.world:lasting(when, state), false)
  end
  climb.indirect = true
  return climb:is_endless()
    and climb.analysis:can_reach(state)
    and climb.analysis:is_sure(state)
    and not machines.stack(state)[1].final
end

---@param node boceto.Part
---@param child boceto.Part
---@return integer?
local function place_of(node, child)
  for place, other in ipairs(node.children) do
    if other == child then
      return place
    end
  end
  return node.tree == child and 1 or nil
end

---Climbs to the root.
---@param machine boceto.Part
---@return boceto.Part? own the nearest part that the behaviour itself has, if the tree is sure to restart it
function Climb:from(machine)
  local part, own = machine, nil
  while true do
    own = own or part.own and part
    if not own and self:is_endless() then -- the behaviour that has the loop answers for it
      return nil
    elseif part.guard then
      self:need(sure(part.guard, "success"), true)
    end
    local node = part.parent
    if not node then
      return own
    end
    local place = place_of(node, part)
    if not (place and KINDS[node.kind] and KINDS[node.kind](self, node, part, place)) then
      return nil
    end
    part = node.kind == "state" and machines.stack(node)[1].parent or node
  end
end

---The ways in which a machine may end in the tick in which it starts.
---@param analysis boceto.Machines
---@param machine boceto.Part
---@return { start: boceto.Part, final: boceto.Part, edge?: boceto.Edge, remembered?: boolean }[]
local function endings(analysis, machine)
  local start, found = machines.landing(machine.initial), {}
  if machine.initial.final then
    found[1] = { start = start, final = machine.initial }
  end
  for _, edge in ipairs(machine.history and {} or machines.before(start)) do
    local top = machines.stack(edge.to)[1]
    found[#found + 1] = top
        and top.final
        and analysis:is_sure(start, edge)
        and { start = start, final = top, edge = edge }
      or nil
  end
  for _, state in ipairs(machine.history and machine.children or {}) do
    if state.final and analysis:can_reach(state) then
      found[#found + 1] = { start = state, final = state, remembered = true }
    end
  end
  return found
end

---The constant arguments of references, which are assigned as each starts and by nothing else.
---@param plan boceto.Plan
---@return table<integer, boceto.Expr> arguments
---@return boceto.Steady world in which every step may run
local function surroundings(plan)
  local arguments, fills = {}, {}
  for _, part in ipairs(plan.parts) do
    for _, step in ipairs(part.kind == "scope" and part.use and part.entry or {}) do
      fills[step] = step.value and step.value.op == "constant"
    end
  end
  local world = steady.new(plan, function(step)
    return not fills[step]
  end)
  for step, is_constant in pairs(fills) do
    local kept = is_constant
      and world:keeps { op = "variable", type = step.value.type, index = step.variable }
    arguments[step.variable] = kept and step.value or nil
  end
  return arguments, world
end

---@param check boceto.Check
---@param machine boceto.Part
---@param ending { start: boceto.Part, final: boceto.Part, edge?: boceto.Edge, remembered?: boolean }
---@param arguments table<integer, boceto.Expr>
---@param world boceto.Steady
---@return boolean reported
local function examine(check, machine, ending, arguments, world)
  local final, edge = ending.final, ending.edge
  local climb = setmetatable({
    analysis = machines.of(check.plan),
    world = world,
    arguments = arguments,
    goals = {},
    statuses = { [final.final] = true },
    bare = not (
        final.entry[1]
        or final.actions[1]
        or final.exit[1]
        or edge and edge.actions[1]
        or ending.remembered
      ),
    indirect = ending.remembered,
  }, Climb)
  for _, goal in ipairs(machines.goals(edge or {}, machines.before(ending.start, edge))) do
    climb:need(goal[1], goal[2], ending.start)
  end
  local own = climb:from(machine)
  local found = own and world:solve(climb.goals)
  -- Where the root of a tree that others use is ticked next is for them to say.
  if not own or not found or not climb:is_endless() and check.is_used() then
    return false
  end
  local values = found.sensors
  check.report(final.own and final or own, {
    code = "restarted-final",
    message = ("'%s' ends in the final state '%s', and the tree starts it again on every tick%s"):format(
      machine.name,
      final.name,
      ending.remembered and ", where its history enters that state again" or ""
    ),
    advice = ("to stay in '%s', do not make it final; or guard the machine, or follow it with a node that keeps running"):format(
      final.name
    ),
    values = values,
    others = found.others,
    inputs = not (climb.indirect or found.others[1]) and { values, values, values } or nil,
  })
  return true
end

---@type boceto.Rule
return {
  description = "Machines that a tree starts again on every tick, once they have reached a final state",
  behaviour = function(check)
    local analysis, arguments, world = machines.of(check.plan), nil, nil
    local told = {}
    for _, part in ipairs(check.plan.parts) do
      local is_node = part.kind == "machine" and part.initial and (part.parent or check.plan.kind == "tree")
      for _, ending in ipairs(is_node and endings(analysis, part) or {}) do
        if not (arguments and world) then
          arguments, world = surroundings(check.plan)
        end
        told[ending.final] = told[ending.final] or examine(check, part, ending, arguments, world)
      end
    end
  end,
}
