-- Lowers sequences and selectors, which differ only in the result that lets them go on.
local code = require "kit.code"
local family = require "kit.lower.children"
local log = require "kit.lower.log"
local random = require "kit.lower.random"

local block, assign, when, op, no = code.block, code.assign, code.when, code.op, code.no

---@class kit.Sequence
---@field lowering kit.Lowering
---@field part boceto.Part
---@field children kit.Node[]
---@field flag kit.Slot
---@field pass boceto.Status
---@field can table<string, boolean?> what it or any child can give
---@field current kit.Slot
---@field passed? kit.Slot whether a child has passed, if all that run might be skipped
local Sequence = {}
Sequence.__index = Sequence

---@param can? table<string, boolean?>
---@return kit.Expr
function Sequence:goes_on(can)
  return self.lowering:is(can or self.can, self.pass, "skipped")
end

---@param child kit.Node
---@return kit.Statement[]
function Sequence:tick(child)
  local passed = self.passed
  return block(child.tick, passed and when(self.lowering:is(child.can, self.pass), assign(passed, true)))
end

---Sets the status once every child has let it go on.
---@return kit.Statement[]
function Sequence:complete()
  local lowering = self.lowering
  return when(
    self.can.skipped or false,
    when(self.passed or true, lowering:give(self.pass), lowering:give "skipped")
  )
end

---Starts from the first child on every tick. A pipeline lets earlier children run on.
---@return kit.Body
function Sequence:restarting()
  local lowering, current, pipeline = self.lowering, self.current, self.part.mode == "pipeline"
  local halt = family.halt(self.lowering, self.part, self.children, not pipeline and current or nil)
  local preempt = log.because(lowering, "preemption", halt)
  local run = family.each(self.children, function(child, i)
    local behind, take =
      i < #self.children and lowering.order(current, ">", child.place), assign(current, child.place)
    local overtake = block(lowering:give(self.pass), self.passed and assign(self.passed, true))
    local runs = pipeline and when(behind, overtake, take) or block(when(behind, preempt), take)
    return when(i == 1 or self:goes_on(), { self:tick(child), when(lowering:is(child.can, "running"), runs) })
  end)
  local finish = block(halt, self.can.running and assign(current, code.nowhere))
  return {
    run = block(
      self.passed and assign(self.passed, false),
      run,
      when(self:goes_on(), self:complete()),
      when(no(lowering:is(self.can, "running")), log.because(lowering, "finish", finish))
    ),
    can = self.can,
    running = op(current, "~=", code.nowhere),
    halt = finish,
  }
end

---Goes through the children in order, resuming at the one that was running or, with memory, failed.
---@return kit.Body
function Sequence:resuming()
  local children, current, memory = self.children, self.current, self.part.mode == "memory"
  local running = memory and self.flag or op(current, "~=", code.nowhere)
  local clear = assign(current, code.nowhere)
  local run = family.each(children, function(child, i)
    local after = children[i + 1]
    local advance = after and when(self:goes_on(child.can), assign(current, after.place))
    return when(op(current, "==", child.place), block(self:tick(child), advance))
  end)
  return {
    run = block(
      self.passed and when(not self.can.running or no(running), assign(self.passed, false)),
      when(op(current, "==", code.nowhere), assign(current, children[1].place)),
      run,
      when(self:goes_on(), block(self:complete(), memory and clear)),
      not memory and when(no(self.lowering:is(self.can, "running")), clear)
    ),
    can = self.can,
    running = not memory and running or nil,
    flag = self.flag,
    halt = block(family.halt(self.lowering, self.part, children, current), not memory and clear),
  }
end

---How a sequence that goes round a loop finds its next child.
---@class kit.Order
---@field begin kit.Statement[]
---@field resume? kit.Statement[] follows that, and comes first in later ticks
---@field after fun(child: kit.Node, position: integer): any follows a child's tick
---@field advance? kit.Statement[] follows one that lets it go on
---@field ended kit.Expr

---@return kit.Order
function Sequence:order()
  local lowering, part, children, current = self.lowering, self.part, self.children, self.current
  local none_left = op(current, "==", code.nowhere)
  if part.mode == "random" then
    local draw, tried = random.draw(lowering, part, children, current)
    local clear = family.each(children, function(_, i)
      return assign(tried[i], false)
    end)
    local function after(_, i)
      return assign(tried[i], true)
    end
    return { begin = block(clear, draw), after = after, advance = draw, ended = none_left }
  elseif part.mode == "rotate" then
    local tried = lowering:keep(
      part,
      "turns",
      lowering:call_after(part, "turns", lowering.slot(part.name .. " tried", 0))
    )
    local function after(child, i)
      return when(no(lowering:is(child.can, "running")), assign(current, children[i % #children + 1].place))
    end
    return {
      begin = { assign(tried, 0) },
      resume = when(none_left, assign(current, children[1].place)),
      after = after,
      advance = { code.add(tried, 1) },
      ended = op(tried, "==", #children),
    }
  end
  local function after(child, i)
    return when(
      self:goes_on(child.can),
      assign(current, children[i + 1] and children[i + 1].place or code.nowhere)
    )
  end
  local begin = when(part.mode ~= "memory" or none_left, assign(current, children[1].place))
  return { begin = begin, after = after, ended = none_left }
end

---Takes the children in any order, and can yield between them.
---@return kit.Body
function Sequence:looping()
  local lowering, order, can = self.lowering, self:order(), self.can
  local going = lowering:temporary("going", "boolean", "Whether to try another child.")
  local stop, draws = assign(going, false), self.part.mode == "random"
  local yields = self.part.yield and lowering:is(can, self.pass) or false
  local round = block(
    family.switch(self.current, self.children, function(child, i)
      return self:tick(child), order.after(child, i)
    end),
    assign(going, self:goes_on()),
    when(
      going,
      block(
        order.advance,
        when(order.ended, { stop, self:complete() }, when(yields, { stop, lowering:give "running" }))
      )
    )
  )
  return {
    run = block(
      when(not can.running or no(self.flag), block(self.passed and assign(self.passed, false), order.begin)),
      draws and lowering:give(self.pass), -- in case no child has any weight
      assign(going, not draws or no(order.ended)),
      order.resume,
      code.loop(going, round)
    ),
    can = can,
    flag = self.flag,
    halt = family.halt(self.lowering, self.part, self.children, self.current),
  }
end

---@type kit.Kind
return function(lowering, part, children, flag)
  local mode, can = part.mode, family.can(children)
  local self =
    setmetatable({ lowering = lowering, part = part, children = children, flag = flag, can = can }, Sequence)
  self.pass = part.kind == "sequence" and "success" or "failure"
  self.current = lowering:own(part, "child", code.nowhere)
  can[self.pass], can.running = true, can.running or part.yield

  local all_skip = true
  for _, child in ipairs(children) do
    all_skip = all_skip and child.can.skipped or false
  end
  if all_skip or can.skipped and (mode == "random" or mode == "memory") then
    self.passed = lowering:own(part, "passed", false)
  end

  if mode == "reactive" or mode == "pipeline" or not mode and not can.running then
    return self:restarting()
  elseif mode == "random" or mode == "rotate" or part.yield then
    return self:looping()
  end
  return self:resuming()
end
