-- Lowers a machine. One slot holds its innermost state, and a tick is one switch on that slot. The
-- states inside another are numbered in a row, so a range tells whether that one is active.
local chart = require "kit.lower.chart"
local code = require "kit.code"
local log = require "kit.lower.log"
local queue = require "kit.lower.queue"
local states = require "kit.lower.states"
local steps = require "kit.lower.steps"

local block, assign, when, op = code.block, code.assign, code.when, code.op

-- Each leaf repeats the transitions of the states around it, if there are no more than this.
local REPEATED = 6

---Its blocks by state are small enough to repeat.
---@class kit.Machine
---@field lowering kit.Lowering
---@field root boceto.Part
---@field state kit.Slot
---@field flags kit.Slot[] by an action's position; the leaves share them, since one is active
---@field memory table<boceto.Part, kit.Slot> the child to go back to
---@field visited table<boceto.Part, kit.Slot> whether that is a memory, which only the log asks
---@field stacks table<boceto.Part, boceto.Part[]> the states from the outermost down to this one
---@field arrive table<boceto.Part, kit.Statement[]> enters a state, but none inside it
---@field entries table<boolean, table<boceto.Part, kit.Statement[]>> by whether history is deep
---@field close table<boceto.Part, kit.Statement[]?> leaves a state, once none inside it is active
---@field leave table<boceto.Part, kit.Statement[]>
---@field run table<boceto.Part, kit.Statement[]> of a leaf; these are used once
---@field runs kit.Arm[] those, if a tick has several steps
---@field locates kit.Arm[]
local Machine = {}
Machine.__index = Machine

---@param state boceto.Part
---@return kit.Expr
function Machine:is_in(state)
  local first, last = self.lowering.place[state], self.lowering.last[state]
  local order = self.lowering.order
  return state.initial and code.all(order(self.state, ">", first), order(self.state, "<=", last))
    or op(self.state, "==", first)
end

---Lowers all but the transitions of the states inside `holder`.
---@param holder boceto.Part
---@param deep boolean whether something around it has deep history
---@return kit.Statement[] leave those states
function Machine:level(holder, deep)
  local lowering, leaves, composites = self.lowering, {}, {}
  deep = deep or holder.history == "deep"
  local memory = (deep or holder.history)
    and lowering:own(holder, "history", code.nowhere, "The state to go back to.")
  local visited = memory and lowering.log and lowering:own(holder, "visited", false)
  self.memory[holder], self.visited[holder] = memory or nil, visited or nil
  for _, state in ipairs(holder.children) do
    local place = lowering.place[state]
    local around = self.stacks[holder]
    self.stacks[state] = around[1] and { table.unpack(around) } or { state }
    self.stacks[state][#around + 1] = state
    local inside
    if state.initial then
      inside = self:level(state, deep)
    else
      self.run[state], inside = states.work(lowering, state, self.flags, self.locates)
    end
    local arrive = block(
      not state.initial and assign(self.state, place),
      memory and { assign(memory, place), visited and assign(visited, true) },
      states.afresh(lowering, holder, state),
      states.passing(lowering, state, "enter")
    )
    self.arrive[state] = code.routine((state.initial and "open " or "enter ") .. state.name, arrive)
    local close = states.passing(lowering, state, "exit")
    self.close[state] = close and state.initial and code.routine("close " .. state.name, close) or close
    self.leave[state] =
      code.routine("leave " .. state.name, close and block(inside, self.close[state]) or inside)
    if not state.initial then
      self.runs[#self.runs + 1] = { constant = place, body = self.run[state] }
      leaves[#leaves + 1] = { constant = place, body = self.leave[state] }
    elseif self.leave[state][1] then
      composites[#composites + 1] = { when = self:is_in(state), body = self.leave[state] }
    end
  end
  return code.choose(composites, code.switch(self.state, leaves))
end

---Goes from an active state, or the machine, through initial or remembered states to a leaf.
---@param holder boceto.Part
---@param deep boolean
---@param why string the reason for entering an initial state
---@return kit.Statement[]
function Machine:descend(holder, deep, why)
  local lowering, memory, arms = self.lowering, self.memory[holder], {}
  deep = deep or holder.history == "deep"
  if not (deep or holder.history) then
    return block(log.reason(lowering, why), self:enter(holder.initial, false))
  end
  for i, state in ipairs(holder.children) do
    arms[i] = { constant = lowering.place[state], body = self:enter(state, deep) }
  end
  return block(
    when(self.visited[holder] or false, log.reason(lowering, "history"), log.reason(lowering, why)),
    when(op(memory, "==", code.nowhere), assign(memory, lowering.place[holder.initial])),
    code.switch(memory, arms)
  )
end

---Enters a state, or the machine, and descends from it.
---@param holder boceto.Part
---@param deep boolean
---@return kit.Statement[]
function Machine:enter(holder, deep)
  if not holder.initial then
    return self.arrive[holder]
  end
  deep = deep or holder.history == "deep"
  if not self.entries[deep][holder] then
    local name = ((deep or holder.history) and "resume " or "enter ") .. holder.name
    local descend = self:descend(holder, deep, holder == self.root and "start" or "initial")
    self.entries[deep][holder] = code.routine(name, block(self.arrive[holder], descend))
  end
  return self.entries[deep][holder]
end

---A transition, but for leaving the states, which depends on where it is tested.
---@class kit.Jump
---@field when? kit.Expr
---@field description? string
---@field before? kit.Statement[]
---@field leaves? boceto.Part the outermost state that it leaves
---@field after kit.Statement[]

---A transition leaves and enters both its ends, even if one holds the other.
---@param state boceto.Part
---@param position integer among its transitions
---@return kit.Jump
function Machine:jump(state, position)
  local lowering, edge = self.lowering, state.edges[position]
  local before = (lowering.log or lowering.tallies) and log.fired(lowering, state, position)
  local after, leaves = (edge.actions[1] or not edge.to) and steps.once(lowering, edge.actions), nil
  if edge.to then
    local from, to, depth = self.stacks[state], self.stacks[edge.to], 1
    while depth < #from and depth < #to and from[depth] == to[depth] do
      depth = depth + 1
    end
    for level = depth, #to - 1 do
      after = block(after, self.arrive[to[level]])
    end
    before, leaves = before and block(before, log.reason(lowering, "transition")), from[depth]
    after = after and block(after, self:enter(edge.to, false)) or self:enter(edge.to, false)
  end
  return {
    when = queue.test(lowering, edge),
    description = edge.description,
    before = self.root.settle and block(assign(lowering.fired, true), before) or before,
    leaves = leaves,
    after = state.initial and #after > 1 and code.routine("from " .. state.name, after) or after,
  }
end

---@param jumps kit.Jump[]
---@param state boceto.Part one that is active, inside or at the start of each
---@return kit.Arm[]
function Machine:arms(jumps, state)
  local arms, stack = { nil, nil }, self.stacks[state]
  for i = 1, #jumps do
    local jump = jumps[i]
    local leave = jump.leaves and self.leave[state]
    for depth = #stack - 1, jump.leaves and #self.stacks[jump.leaves] or #stack, -1 do
      leave = block(leave, self.close[stack[depth]])
    end
    arms[i] =
      { when = jump.when, description = jump.description, body = block(jump.before, leave, jump.after) }
  end
  return arms
end

---@class kit.Stepping
---@field on? boolean it takes the transitions with an event, or those with none; by default all, after the actions
---@field arms kit.Arm[] by leaf

---Gives each leaf inside `holder` its step.
---@param step kit.Stepping
---@param holder boceto.Part
---@param outer kit.Jump[] the transitions around it that each leaf repeats
---@param further? kit.Statement[] tests those further out and, if they come first, notes whether one fired
function Machine:transitions(step, holder, outer, further)
  local lowering, inner = self.lowering, self.root.precedence == "inner"
  local before, after, fired = not inner and further, inner and further or nil, lowering.fired
  local open = not before or code.no(fired)
  for _, state in ipairs(holder.children) do
    local jumps, own = outer[1] and { table.unpack(outer) } or { nil, nil }, inner and 0 or #outer
    for position, edge in ipairs(state.edges) do
      if step.on == nil or step.on == queue.awaits(lowering, edge) then
        own = own + 1
        table.insert(jumps, own, self:jump(state, position))
      end
    end
    if not state.initial then
      local fire = code.choose(self:arms(jumps, state), after)
      local body = block(step.on == nil and self.run[state], before, before and when(open, fire) or fire)
      step.arms[#step.arms + 1] = { constant = lowering.place[state], body = body }
    elseif #jumps <= REPEATED then
      self:transitions(step, state, jumps, further)
    else
      local fire = code.choose(self:arms(jumps, state), not inner and assign(fired, false) or after)
      local update = inner and fire or block(before, when(open, { assign(fired, true), fire }))
      self:transitions(step, state, {}, code.routine("update " .. state.name, update))
    end
  end
end

---@param on? boolean as in kit.Stepping
---@return kit.Statement[]
function Machine:step(on)
  local step = { on = on, arms = {} }
  self:transitions(step, self.root, {})
  return code.switch(self.state, step.arms)
end

---@class kit.LoweredMachine
---@field state kit.Slot
---@field chart? kit.Chart if it is one
---@field descend? fun(holder: boceto.Part): kit.Statement[] from where an edit has left it, if it is not
---@field running kit.Expr
---@field start kit.Statement[] enters the initial states, unless some are active
---@field tick kit.Statement[] starts it if need be
---@field judge kit.Statement[] sets the status to that of the final state it is in, if any
---@field can table<string, boolean?> the statuses that this can give
---@field leave kit.Statement[]
---@field locate kit.Statement[]

---@param lowering kit.Lowering
---@param root boceto.Part
---@return kit.LoweredMachine
return function(lowering, root)
  if chart.is_chart(lowering, root) then
    return chart.lower(lowering, root)
  end
  local state =
    lowering.slot(root.parent and root.name .. " state" or "current", code.nowhere, "The innermost state.")
  local self = setmetatable({ lowering = lowering, root = root, state = state }, Machine)
  self.flags, self.memory, self.arrive, self.leave, self.run, self.runs, self.locates =
    {}, {}, {}, {}, {}, {}, {}
  self.close, self.visited = {}, {}
  self.stacks, self.entries = { [root] = {} }, { [false] = {}, [true] = {} }
  local leave = self:level(root, false)
  local is_driven = lowering.boxes.queue or root.settle
  local whole = not is_driven and self:step()

  local finals, ended, can = {}, code.value(false), { running = true }
  for _, child in ipairs(root.children) do
    if child.final then
      finals[#finals + 1], can[child.final] =
        { when = self:is_in(child), body = { lowering:give(child.final) } }, true
      ended = code.any(ended, finals[#finals].when)
    end
  end
  local running, enter = op(state, "~=", code.nowhere), self:enter(root, false)
  local start = when(code.no(running), enter)
  local tick = block(start, whole)
  if is_driven then
    tick, start = queue.drive(lowering, root, {
      running = running,
      ended = ended,
      start = enter,
      run = code.switch(state, self.runs),
      step_none = self:step(false),
      step_event = self:step(true),
    })
  end
  lowering.machines[root] = {
    state = state,
    descend = function(holder)
      return self:descend(holder, false, "swap")
    end,
    running = running,
    start = start,
    tick = tick,
    judge = code.choose(finals, lowering:give "running"),
    can = can,
    leave = code.routine("leave " .. root.name, block(leave, assign(state, code.nowhere))),
    locate = block(assign(lowering.found, state), code.switch(state, self.locates)),
  }
  return lowering.machines[root]
end
