-- What the machines of a plan can do: which transitions can fire, which states can be active, and
-- by what inputs. What it cannot decide it takes to be possible.
local expressions = require "boceto.behaviour.expressions"
local ranges = require "boceto.solver.ranges"
local solver = require "boceto.solver"

local M = {}

local WORK = 2000000 -- of the solver, for one plan

---A way from the start to a state, as a linked list of ticks from the last.
---@class boceto.Route
---@field state boceto.Part
---@field sensors? table<string, number|boolean>
---@field before? boceto.Route

---@class boceto.Machines
---@field plan boceto.Plan
---@field states boceto.Part[]
---@field budget { work: number }
---@field sent table<integer, true> the events that the plan itself sends
---@field skips_inputs? boolean nobody will read them, so `inputs` gives none
---@field package given fun(leaf: boceto.Expr): boolean whether the game alone decides it
---@field package ranges boceto.Ranges
---@field package live table<boceto.Edge, boolean>
---@field package active? table<boceto.Part, true>
---@field package routes? table<boceto.Part, boceto.Route>
local Machines = {}
Machines.__index = Machines

local known = setmetatable({}, { __mode = "k" })

---The analysis of a plan. Those who ask for the same plan share it, and its budget.
---@param plan boceto.Plan
---@return boceto.Machines
function M.of(plan)
  if not known[plan] then
    local self = { plan = plan, states = {}, sent = {}, live = {}, budget = { work = WORK } }
    for _, part in ipairs(plan.parts) do
      self.states[#self.states + 1] = part.kind == "state" and part or nil
      if part.event then
        self.sent[part.event] = true
      end
    end
    function self.given(leaf)
      return leaf.op == "sensor" or leaf.op == "event" and not self.sent[leaf.index]
    end
    self.ranges = ranges.new(self.given)
    known[plan] = setmetatable(self, Machines)
  end
  return known[plan]
end

---The states of one machine that are active when a state is, outermost first.
---@param state boceto.Part?
---@return boceto.Part[]
function M.stack(state)
  if state and state.kind == "state" and state.parent.kind ~= "state" then
    return { state }
  end
  local stack = {}
  while state and state.kind == "state" do
    table.insert(stack, 1, state)
    state = state.parent
  end
  return stack
end

---The innermost state that entering one is sure to enter. History may choose below it.
---@param state boceto.Part
---@return boceto.Part
function M.landing(state)
  return state.initial and not state.history and M.landing(state.initial) or state
end

---Lists the transitions of a state and of those around it, in the order of testing, as far as one.
---@param edges boceto.Edge[]
---@param state? boceto.Part
---@param last? boceto.Edge
---@return boolean met
local function gather(edges, state, last)
  if not state or state.kind ~= "state" then
    return false
  elseif gather(edges, state.parent, last) then
    return true
  end
  local own = state.edges
  for i = 1, #own do
    if own[i] == last then
      return true
    end
    edges[#edges + 1] = own[i]
  end
  return false
end

---The transitions that are tested before one of a state's, or all of them if `edge` is nil.
---@param state boceto.Part
---@param edge? boceto.Edge
---@return boceto.Edge[]
function M.before(state, edge)
  local edges = {}
  gather(edges, state, edge)
  return edges
end

---The goals under which a transition is true and others are not.
---@param edge boceto.Edge
---@param rivals boceto.Edge[]
---@param goals? boceto.Goal[] to add to
---@return boceto.Goal[]
function M.goals(edge, rivals, goals)
  goals = goals or {}
  goals[#goals + 1] = { edge.when, true }
  for i = 1, #rivals do
    goals[#goals + 1] = { rivals[i].when, false }
  end
  return goals
end

---Whether it is proved that the goals cannot all be met.
---@param goals boceto.Goal[]
---@return boolean
function Machines:impossible(goals)
  local possible = self.budget.work <= 0 or self.ranges:decide(goals, self.budget)
  if possible ~= nil then
    return not possible
  end
  return select(2, solver.solve(goals, { budget = self.budget, refute = true })) == "impossible"
end

---Values that meet the goals by what the game reports alone, whatever the variables and timers are.
---@param goals boceto.Goal[]
---@return table<string, number|boolean>? sensors
function Machines:sensors(goals)
  local values = {}
  local possible = self.budget.work > 0 and self.ranges:decide(goals, self.budget, values)
  if possible ~= nil then
    return possible and values or nil
  end
  local found = solver.solve(goals, { budget = self.budget, given = self.given })
  return found and found.sensors
end

---@param expr boceto.Expr
---@return boolean
local function is_timer(expr)
  return expr.op == "elapsed"
end

---Whether an edge may ask about its state. Most do not, which their text shows sooner than their tree.
---@param edge boceto.Edge
---@return boolean
function M.may_ask(edge)
  return edge.text ~= nil and edge.text:find("(", 1, true) ~= nil
end

---@param edge boceto.Edge
---@return boceto.Expr?
local function timer_of(edge)
  return M.may_ask(edge) and expressions.find(edge.when, is_timer) or nil
end

---Whether it is proved that a transition is never true without one of those that are tested before it.
---@param rivals boceto.Edge[]
---@param edge boceto.Edge
---@return boolean
function Machines:hide(rivals, edge)
  local goals = M.goals(edge, rivals)
  local inner = rivals[1] and timer_of(edge)
  if inner then
    for _, rival in ipairs(rivals) do
      local outer = timer_of(rival)
      if outer and outer.index ~= inner.index then -- no state is older than one that holds it
        goals[#goals + 1] = { { op = "<=", type = "boolean", inner, outer }, true }
      end
    end
  end
  return self:impossible(goals)
end

---False only if a transition cannot fire, even with its state active.
---@param state boceto.Part
---@param edge boceto.Edge
---@return boolean
function Machines:can_fire(state, edge)
  if self.live[edge] == nil then
    self.live[edge] = self.budget.work <= 0 or not self:hide(M.before(state, edge), edge)
  end
  return self.live[edge]
end

---False only if a state is never active, even when its machine runs.
---@param wanted boceto.Part
---@return boolean
function Machines:can_reach(wanted)
  if not self.active then
    local active, queue = {}, {}
    local function enter(state, descends)
      if state and state.kind == "state" then
        if not active[state] then
          active[state], queue[#queue + 1] = true, state
          enter(state.parent)
        end
        if descends or state.parent.history then -- history enters it again, from its initial state
          enter(state.initial, true)
        end
      end
    end
    for _, part in ipairs(self.plan.parts) do
      enter(part.kind == "machine" and part.initial, true)
    end
    for _, state in ipairs(queue) do
      for _, edge in ipairs(state.edges) do
        enter(self:can_fire(state, edge) and edge.to, true)
      end
    end
    self.active = active
  end
  return self.active[wanted] or false
end

---Searches breadth first from the start, by transitions that sensors alone can fire.
---@param self boceto.Machines
---@return table<boceto.Part, boceto.Route>
local function find_routes(self)
  local routes, queue, tried = {}, {}, {}
  local function arrive(route)
    queue[#queue + 1] = not routes[route.state] and route or nil
    for _, state in ipairs(M.stack(route.state)) do
      routes[state] = routes[state] or route
    end
  end
  local first = self.plan.kind == "machine" and self.plan.root.initial
  while first and first.initial do -- nothing is remembered yet
    first = first.initial
  end
  if first then
    arrive { state = first }
  end
  for _, route in ipairs(queue) do
    for _, state in ipairs(M.stack(route.state)) do
      for _, edge in ipairs(tried[state] and {} or state.edges) do
        local target = edge.to and M.landing(edge.to)
        local sensors = target
          and not routes[target]
          and self.budget.work > 0
          and self:sensors(M.goals(edge, M.before(state, edge)))
        if sensors then
          arrive { state = target, sensors = sensors, before = route }
        end
      end
      tried[state] = true
    end
  end
  return routes
end

---Inputs for a trace that lead from the start to a state, and then go on with those given.
---@param state boceto.Part
---@param ... table<string, number|boolean>
---@return boceto.Input[]? inputs nil if it knows of no way there
function Machines:inputs(state, ...)
  if self.skips_inputs then
    return nil
  end
  self.routes = self.routes or find_routes(self)
  local route, inputs = self.routes[state], { ... }
  while route and route.before do
    table.insert(inputs, 1, route.sensors)
    route = route.before
  end
  return route and inputs
end

return M
