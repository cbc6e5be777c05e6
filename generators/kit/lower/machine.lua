-- Lowers a machine. Its stack is one slot a depth, and each level becomes three switches on its
-- slot: to run the active leaf, to test transitions from the outside in, and to leave.
local actions = require "kit.lower.actions"
local code = require "kit.code"

---The blocks of a state or a level. `enter` and `leave` are small enough to repeat.
---@class kit.Blocks
---@field enter kit.Statement[]
---@field run kit.Statement[]
---@field test kit.Statement[]
---@field leave kit.Statement[]

---@class kit.Machine
---@field lowering kit.Lowering
---@field stack kit.Slot[]
---@field flags kit.Slot[]
local Machine = {}
Machine.__index = Machine

---@param part boceto.Part
function Machine:check(part)
  local feature = part.history and "history"
    or part.final and "a final state"
    or part.tree and "a tree"
    or #part.entry + #part.exit > 0 and "entry or exit actions"
  if feature then
    self.lowering:refuse(feature, part)
  end
  for _, edge in ipairs(part.edges) do
    feature = #edge.actions > 0 and "a transition with actions"
      or not edge.to and "a transition with no target"
      or edge.to.parent ~= part.parent and "a transition across levels"
    if feature then
      self.lowering:refuse(feature, edge)
    end
  end
end

---@param depth integer
---@return kit.Slot
function Machine:slot_at(depth)
  self.stack[depth] = self.stack[depth]
    or {
      name = "state " .. depth,
      type = "integer",
      initial = code.named(self.lowering.none),
      description = ("The active state at depth %d."):format(depth),
    }
  return self.stack[depth]
end

---@param state boceto.Part
---@param depth integer
---@return kit.Blocks
function Machine:inside(state, depth)
  if state.initial then
    return self:level(state, depth + 1)
  end
  self:check(state)
  local run, halt = actions(self.lowering, state.actions, self.flags)
  return { enter = {}, run = run, test = {}, leave = code.routine("leave " .. state.name, halt) }
end

---A state's own transitions come before those inside it.
---@param state boceto.Part
---@param blocks table<boceto.Part, kit.Blocks>
---@return kit.Statement[]
function Machine:transitions(state, blocks)
  local arms = {}
  for i, edge in ipairs(state.edges) do
    arms[i] = {
      when = edge.when and self.lowering:expression(edge.when, edge),
      body = code.join { blocks[state].leave, blocks[edge.to].enter },
      description = edge.description,
    }
  end
  return code.choose(arms, blocks[state].test)
end

---@param owner boceto.Part
---@param depth integer
---@return kit.Blocks
function Machine:level(owner, depth)
  self:check(owner)
  local slot = self:slot_at(depth)
  local constants, blocks = {}, {}
  for _, state in ipairs(owner.children) do
    constants[state] = self.lowering:add_state(state)
    blocks[state] = self:inside(state, depth)
    local enter = code.join { { code.assign(slot, code.named(constants[state])) }, blocks[state].enter }
    blocks[state].enter = code.routine("enter " .. state.name, enter)
  end

  local runs, tests, leaves = {}, {}, {}
  for i, state in ipairs(owner.children) do
    runs[i] = { constant = constants[state], body = blocks[state].run }
    tests[i] = { constant = constants[state], body = self:transitions(state, blocks) }
    leaves[i] = { constant = constants[state], body = blocks[state].leave }
  end
  local leave = code.join { code.switch(slot, leaves), { code.assign(slot, slot.initial) } }
  local name = owner.name or "machine"
  return {
    enter = blocks[owner.initial].enter,
    run = code.routine("run " .. name, code.switch(slot, runs)),
    test = code.routine("update " .. name, code.switch(slot, tests)),
    leave = code.routine("leave " .. name, leave),
  }
end

---@class kit.LoweredMachine
---@field start kit.Statement[] enters the initial states, unless some are active
---@field tick kit.Statement[]
---@field stop kit.Statement[]
---@field stack kit.Slot[]

---@param lowering kit.Lowering
---@param root boceto.Part
---@return kit.LoweredMachine
return function(lowering, root)
  local machine = setmetatable({ lowering = lowering, stack = {}, flags = {} }, Machine)
  local level = machine:level(root, 1)
  local idle = { op = "==", code.slot(machine.stack[1]), code.named(lowering.none) }
  return {
    start = code.choose { { when = idle, body = level.enter } },
    tick = code.join { level.run, level.test },
    stop = level.leave,
    stack = machine.stack,
  }
end
