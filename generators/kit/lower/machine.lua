-- Lowers a machine. One slot holds its innermost state, and a tick is one switch on that slot. Each
-- transition is tested in one place.
local chart = require "kit.lower.chart"
local code = require "kit.code"
local dispatch = require "kit.lower.dispatch"
local former = require "kit.lower.former"
local log = require "kit.lower.log"
local queue = require "kit.lower.queue"
local states = require "kit.lower.states"
local steps = require "kit.lower.steps"
local trail = require "kit.lower.trail"

local block, assign, when, op = code.block, code.assign, code.when, code.op

local FEW = 8 -- of a state's cases, for its holder to test them one by one

---Its blocks by state are small enough to repeat.
---@class kit.Machine
---@field lowering kit.Lowering
---@field root boceto.Part
---@field state kit.Slot
---@field at kit.Slot what a tick picks by: that slot, or a copy of it
---@field flags kit.Flags
---@field memory table<boceto.Part, kit.Slot> the child to go back to
---@field visited table<boceto.Part, kit.Slot> whether that is a memory, which only the log asks
---@field stacks table<boceto.Part, boceto.Part[]> the states from the outermost down to this one
---@field arrive table<boceto.Part, kit.Statement[]> enters a state, but none inside it
---@field entries table<boolean, table<boceto.Part, kit.Statement[]>> by whether history is deep
---@field close table<boceto.Part, kit.Statement[]?> leaves a state, once none inside it is active
---@field leave table<boceto.Part, kit.Statement[]>
---@field run table<boceto.Part, kit.Statement[]> of a leaf; these are used once
---@field leaves table<boceto.Part, kit.Constant[]> those at or inside a state
---@field held table<boceto.Part, kit.Constant[]> what the slot may hold as a state is left: an edit may halt a
---machine that is a node before it has descended to a leaf
---@field lowered table<boceto.Edge, kit.Jump>
---@field locates kit.Arm[]
local Machine = {}
Machine.__index = Machine

---Runs what `make` gives for the one of these states that is active.
---@param some boceto.Part[]
---@param make fun(state: boceto.Part): kit.Statement[]
---@param is_whole? boolean one of them is
---@return kit.Statement[]
function Machine:pick(some, make, is_whole)
  local cases = {}
  for i, state in ipairs(some) do
    cases[i] = { places = self.leaves[state], body = make(state) }
  end
  return dispatch.pick(self.at, cases, is_whole)
end

---Lowers all but the transitions of the states inside `holder`.
---@param holder boceto.Part
---@param deep boolean whether something around it has deep history
---@return kit.Statement[] leave those states
---@return kit.Case[] cases which that picks from
function Machine:level(holder, deep)
  local lowering, held, cases = self.lowering, self.held, {}
  local leaves, all_held = {}, { lowering.place[holder] }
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
    local inside, inner_cases
    if state.initial then
      inside, inner_cases = self:level(state, deep)
    else
      self.run[state], inside = states.work(lowering, state, self.flags, self.locates)
    end
    local arrive = block(
      not state.initial and assign(self.state, place),
      memory and { assign(memory, place), visited and assign(visited, true) },
      states.afresh(lowering, holder, state),
      states.passing(lowering, state, "enter")
    )
    self.arrive[state] = lowering:routine(state.initial and "open" or "enter", state, arrive)
    local close = states.passing(lowering, state, "exit")
    self.close[state] = close and state.initial and lowering:routine("close", state, close) or close
    self.leave[state] = lowering:routine("leave", state, close and block(inside, self.close[state]) or inside)
    local own = self.leaves[state] or { place }
    place.slot = state.initial and self.state
    self.leaves[state] = own
    table.move(own, 1, #own, #leaves + 1, leaves)
    held[state] = held[state] or own
    table.move(held[state], 1, #held[state], #all_held + 1, all_held)
    -- Where calls are dear, leaving passes over a state that has nothing of its own to do.
    local more = lowering.nests
        and inner_cases
        and not (close or state.use or inner_cases[FEW + 1])
        and inner_cases
      or { { places = held[state], body = self.leave[state] } }
    table.move(more, 1, #more, #cases + 1, cases)
  end
  self.leaves[holder], held[holder] = leaves, self.root.parent and all_held or leaves
  return dispatch.pick(self.state, cases), cases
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
    local verb = (deep or holder.history) and "resume" or "enter"
    local descend = self:descend(holder, deep, holder == self.root and "start" or "initial")
    self.entries[deep][holder] = self.lowering:routine(verb, holder, block(self.arrive[holder], descend))
  end
  return self.entries[deep][holder]
end

---A transition, but for leaving the states.
---@class kit.Jump
---@field edge boceto.Edge
---@field when? kit.Expr
---@field before? kit.Statement[]
---@field leaves? boceto.Part the outermost state that it leaves
---@field after kit.Statement[]

---A transition leaves and enters both its ends, even if one holds the other.
---@param state boceto.Part
---@param position integer among its transitions
---@return kit.Jump
function Machine:jump(state, position)
  local lowering, edge = self.lowering, state.edges[position]
  local before = (log.is_heard(lowering) or lowering.tallies) and log.fired(lowering, state, position)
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
  before = self.root.settle and block(trail.leave(lowering, self.root, state), before) or before
  return { edge = edge, when = queue.test(lowering, edge), before = before, leaves = leaves, after = after }
end

---@param state boceto.Part
---@param on? boolean those with an event, or those with none; by default all
---@return kit.Jump[]
function Machine:jumps(state, on)
  local jumps = { nil, nil }
  for position, edge in ipairs(state.edges) do
    if on == nil or on == queue.awaits(self.lowering, edge) then
      self.lowered[edge] = self.lowered[edge] or self:jump(state, position)
      jumps[#jumps + 1] = self.lowered[edge]
    end
  end
  return jumps
end

---@param jumps kit.Jump[]
---@param state boceto.Part one that is active, inside or at the start of each
---@param own? kit.Statement[] leaves it, in place of the usual way
---@param last? kit.Statement ends each arm
---@return kit.Arm[]
function Machine:arms(jumps, state, own, last)
  local arms, stack = { nil, nil }, self.stacks[state]
  for i = 1, #jumps do
    local jump = jumps[i]
    local leave = jump.leaves and (own or self.leave[state])
    for depth = #stack - 1, jump.leaves and #self.stacks[jump.leaves] or #stack, -1 do
      leave = block(leave, self.close[stack[depth]])
    end
    local body = block(jump.before, leave, jump.after, last)
    arms[i] = { when = jump.when, description = jump.edge.description, body = body }
  end
  return arms
end

---Runs the active leaf. A used machine's are in a routine, which knows nothing of what is outside.
---@param holder boceto.Part a state that is active, or the machine
---@return kit.Statement[]
function Machine:runs(holder)
  if not holder.initial then
    return self.run[holder]
  end
  local inside = {}
  local function add(level)
    for _, state in ipairs(level.children) do
      if state.initial and not state.use then
        add(state)
      else
        inside[#inside + 1] = state
      end
    end
  end
  add(holder)
  local runs = self:pick(inside, function(state)
    return self:runs(state)
  end, holder ~= self.root)
  return holder.use and self.lowering:routine("run", holder, runs, nil, true) or runs
end

---Tests the transitions of an active state, or none for the machine, and then those inside it.
---@param state boceto.Part
---@param on? boolean as for `jumps`
---@return kit.Statement[]
function Machine:outside_in(state, on)
  local inside = state.initial
    and self:pick(state.children, function(child)
      return self:outside_in(child, on)
    end, state ~= self.root)
  if inside and state.use then
    inside = self.lowering:routine(on and "react in" or "step", state, inside, nil, true)
  end
  return code.choose(self:arms(self:jumps(state, on), state), inside)
end

---The routine that tests the transitions of a state with children, and of those around it.
---@param state boceto.Part
---@param jumps kit.Jump[]
---@param further? kit.Statement[] that of the nearest around it
---@return kit.Statement[] update which notes whether one fired, if outer ones come first
function Machine:update(state, jumps, further)
  local lowering, fired = self.lowering, self.lowering.fired
  if self.root.precedence == "inner" then
    return lowering:routine("update", state, code.choose(self:arms(jumps, state), further))
  end
  local arms = self:arms(jumps, state, nil, assign(fired, true))
  local update = further and block(further, when(code.no(fired), code.choose(arms)))
    or code.choose(arms, assign(fired, false))
  return lowering:routine(
    "update",
    state,
    update,
    "Takes a transition of this state or one around it, if it can."
  )
end

---Whether one of some transitions always fires.
---@param jumps kit.Jump[]
---@return boolean
local function is_certain(jumps)
  for _, jump in ipairs(jumps) do
    if not jump.when or jump.when.value == true then
      return true
    end
  end
  return false
end

---Finds the leaf first, and lets it ask the states around it. A state that is tested from the outside in counts as one.
---@param on? boolean as for `jumps`; by default the leaf runs first
---@return kit.Statement[]
function Machine:leaf_first(on)
  local lowering, is_inner, cases = self.lowering, self.root.precedence == "inner", {}
  local function add(holder, further)
    for _, state in ipairs(holder.children) do
      local jumps = state.initial and self:jumps(state, on)
      if jumps and (is_inner or not (state.use or lowering.nests and jumps[1] or is_certain(jumps))) then
        add(state, jumps[1] and self:update(state, jumps, further) or further)
      else
        local step = is_inner and code.choose(self:arms(self:jumps(state, on), state), further)
          or self:outside_in(state, on)
        step = further and not is_inner and block(further, when(code.no(lowering.fired), step)) or step
        cases[#cases + 1] =
          { places = self.leaves[state], body = block(on == nil and self:runs(state), step) }
      end
    end
  end
  add(self.root)
  return dispatch.pick(self.at, cases)
end

---Where the tests of a tick are nested in one function, they share one reading of the slot.
---@return kit.Statement? reading to go before them
function Machine:hold()
  local lowering = self.lowering
  if lowering.nests and lowering.has_locals and self.leaves[self.root][2] then
    self.at = lowering.scratch("current", "place", "The innermost state as the step began.")
    self.at.added = true
    return assign(self.at, self.state)
  end
end

---A step that is apart from the running of actions.
---@param on boolean as for `jumps`
---@return kit.Statement[]
function Machine:step(on)
  return self.root.precedence == "inner" and self:leaf_first(on) or self:outside_in(self.root, on)
end

---@class kit.TickParts
---@field reading? kit.Statement goes before the others
---@field running kit.Expr
---@field enter kit.Statement[]
---@field step kit.Statement[] does nothing unless it is running
---@field ending fun(slot: kit.Slot): kit.Arm[] they give the slot the status of a final state

---@class kit.LoweredMachine
---@field state kit.Slot
---@field chart? kit.Chart if it is one
---@field descend? fun(holder: boceto.Part): kit.Statement[] from where an edit has left it, if it is not
---@field running kit.Expr
---@field start kit.Statement[] enters the initial states, unless some are active
---@field tick kit.Statement[] starts it if need be
---@field parts? kit.TickParts if its tick has one step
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
  local state = states.slot(lowering, root)
  local self = setmetatable({ lowering = lowering, root = root, state = state, at = state }, Machine)
  self.flags, self.memory, self.arrive, self.leave, self.run, self.locates =
    { root = root }, {}, {}, {}, {}, {}
  self.close, self.visited, self.leaves, self.held, self.lowered = {}, {}, {}, {}, {}
  self.stacks, self.entries = { [root] = {} }, { [false] = {}, [true] = {} }
  local leave, is_driven = self:level(root, false), lowering.boxes.queue or root.settle
  local reading, whole
  if not is_driven then
    local former_step, former_leave = former.machine(self)
    reading = self:hold()
    whole, leave = block(former_step, self:leaf_first()), block(former_leave, leave)
  end

  local finals, ended, can = {}, code.value(false), { running = true }
  for _, child in ipairs(root.children) do
    if child.final then
      local is_in = dispatch.test(state, self.leaves[child])
      finals[#finals + 1], can[child.final] = { when = is_in, status = code.status[child.final] }, true
      ended = code.any(ended, is_in)
    end
  end
  local function ending(slot)
    local arms = {}
    for i, final in ipairs(finals) do
      arms[i] = { when = final.when, body = { assign(slot, final.status) } }
    end
    return arms
  end
  local running, enter = op(state, "~=", code.nowhere), self:enter(root, false)
  local start = when(code.no(running), enter)
  local tick = block(start, reading, whole)
  if is_driven then
    tick, start = queue.drive(lowering, root, {
      running = running,
      ended = ended,
      start = enter,
      run = self:runs(root),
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
    parts = whole and {
      reading = reading,
      running = op(self.at, "~=", code.nowhere),
      enter = block(enter, reading),
      step = whole,
      ending = ending,
    },
    judge = code.choose(ending(lowering.status), lowering:give "running"),
    can = can,
    leave = lowering:routine("leave", root, block(leave, assign(state, code.nowhere))),
    locate = block(assign(lowering.found, state), code.switch(state, self.locates)),
  }
  return lowering.machines[root]
end
