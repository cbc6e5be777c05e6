-- Lowers one step of a chart. If outer transitions win and none leaves its region, no two can be rivals. The step
-- then goes from the outside in, and fires the first that is enabled, or where regions fork, the first in each.
-- kit/lower/chart_contest.lua has the step of any other chart.
local chart_entry = require "kit.lower.chart_entry"
local code = require "kit.code"
local contest = require "kit.lower.chart_contest"
local log = require "kit.lower.log"
local queue = require "kit.lower.queue"
local steps = require "kit.lower.steps"
local trail = require "kit.lower.trail"

local block, assign, when, op = code.block, code.assign, code.when, code.op

---A transition as a step sees it.
---@class kit.Choice
---@field edge boceto.Edge
---@field source boceto.Part
---@field position integer among its source's
---@field number kit.Constant

---@class kit.Stepping
---@field chart kit.Chart
---@field lowering kit.Lowering
---@field none kit.Constant the number of no choice
---@field choices kit.Choice[]
---@field of table<boceto.Part, kit.Choice[]> by source
---@field has table<boolean, table<boceto.Part, true?>> the parts with choices in or on them, by whether on an event
---@field has_rivals boolean
---@field phases kit.Phase[]
local Stepping = {}
Stepping.__index = Stepping

---All the transitions of a step go through one of these before any goes through the next.
---@class kit.Phase
---@field verb string
---@field make fun(choice: kit.Choice): any
---@field backwards? boolean

---A transition is called by its ends, and also by its event if another has the same.
---@param choice kit.Choice
---@return string
function Stepping:title(choice)
  local lowering, edge, is_alone = self.lowering, choice.edge, true
  for _, other in ipairs(choice.source.edges) do
    is_alone = is_alone and (other == edge or other.to ~= edge.to)
  end
  local event = not is_alone and lowering.plan.events[edge.on[1]]
  return lowering:title(choice.source)
    .. (edge.to and " to " .. lowering:title(edge.to) or event and "" or " stays")
    .. (event and " on " .. event.name or "")
end

---@param holder boceto.Part
function Stepping:number(holder)
  local lowering, strand = self.lowering, self.chart.strand
  self.of[holder] = {}
  for position, edge in ipairs(holder.marker and {} or holder.edges) do
    local choice = { edge = edge, source = holder, position = position }
    choice.number = code.named(self:title(choice), #self.choices + 1)
    self.of[holder][position], self.choices[#self.choices + 1] = choice, choice
    self.has[queue.awaits(lowering, edge)][holder] = true
    self.has_rivals = self.has_rivals or edge.to ~= nil and strand[edge.domain] ~= strand[holder]
  end
  for _, child in ipairs(holder.children) do
    self:number(child)
    for _, has in pairs(self.has) do
      has[holder] = has[holder] or has[child]
    end
  end
end

---The slot for the transition that a strand is to take.
---@param strand kit.Strand
---@return kit.Slot
function Stepping:chosen(strand)
  strand.chosen = strand.chosen or self.lowering:call_after(strand.root, "choice", self:slot "choice")
  return strand.chosen
end

---@param name string
---@return kit.Slot
function Stepping:slot(name)
  local slot = self.lowering.slot(name, self.none)
  slot.scratch = true
  return slot
end

---The arms for a state's own transitions.
---@param state boceto.Part
---@param on_event boolean
---@param make fun(choice: kit.Choice): any
---@return kit.Arm[]
function Stepping:arms(state, on_event, make)
  local arms = {}
  for _, choice in ipairs(self.of[state]) do
    local edge = choice.edge
    arms[#arms + 1] = queue.awaits(self.lowering, edge) == on_event
        and {
          when = queue.test(self.lowering, edge),
          description = edge.description,
          body = block(make(choice)),
        }
      or nil
  end
  return arms
end

---Runs what `make` gives for the choice in a slot. Those that come to the same statement share an arm.
---@param slot kit.Slot
---@param choices kit.Choice[]
---@param make fun(choice: kit.Choice): any
---@return kit.Statement[]
function Stepping.switch(slot, choices, make)
  local arms, by_statement = {}, {}
  for _, choice in ipairs(choices) do
    local body = block(make(choice))
    local key = not body[2] and body[1] or body
    local arm = by_statement[key]
    if arm then
      arm.constants, arm.constant = arm.constants or { arm.constant }, nil
      table.insert(arm.constants, choice.number)
    else
      by_statement[key] = { constant = choice.number, body = body }
      arms[#arms + 1] = by_statement[key]
    end
  end
  return code.switch(slot, arms)
end

---The choices that regions make side by side, by strand.
---@alias kit.Fork { [integer]: kit.Strand, [kit.Strand]: kit.Choice[] }

---@param fork kit.Fork
---@return kit.Statement[]
function Stepping:fire(fork)
  local switches = {}
  for _, phase in ipairs(self.phases) do
    local first = #switches + 1
    for _, strand in ipairs(fork) do
      local switch = self.switch(self:chosen(strand), fork[strand], phase.make)
      switch = self.lowering:routine(phase.verb, strand.root, switch)
      table.insert(switches, phase.backwards and first or #switches + 1, switch)
    end
  end
  return block(switches, self.chart.conclusion)
end

---@param holder boceto.Part an active state, or the machine
---@param on_event boolean
---@param fork? kit.Fork takes the choices, if they must wait for those of other regions
---@return kit.Statement[]
function Stepping:inside(holder, on_event, fork)
  local lowering, chart, regions = self.lowering, self.chart, {}
  if not holder.regions then
    return chart:by_child(chart.strand[holder].state, holder, "tips", function(child)
      return self:outside_in(child, on_event, fork)
    end, holder ~= chart.root)
  end
  for _, child in ipairs(holder.children) do
    regions[#regions + 1] = self.has[on_event][child] and child or nil
  end
  local own = not fork and regions[2] and {} or nil
  fork = fork or own
  local verb = fork and "choose in" or on_event and "react in" or "step"
  local any = code.value(false)
  for i, region in ipairs(regions) do
    local known, clear = own and #own or 0, {}
    local step = self:outside_in(region, on_event, fork)
    for k = known + 1, own and #own or 0 do
      local chosen = self:chosen(assert(own)[k])
      clear[#clear + 1], any = assign(chosen, self.none), code.any(any, op(chosen, "~=", self.none))
    end
    regions[i] = lowering:routine(verb, region, block(clear, step))
  end
  if not own then
    return block(regions)
  end
  table.sort(own, function(a, b)
    return lowering.place[a.root].value < lowering.place[b.root].value
  end)
  local step = block(regions, when(any, self:fire(own)))
  return holder == chart.root and step or lowering:routine(on_event and "react in" or "step", holder, step)
end

---@param state boceto.Part an active one
---@param on_event boolean
---@param fork? kit.Fork
---@return kit.Statement[]
function Stepping:outside_in(state, on_event, fork)
  local strand = self.chart.strand[state]
  local arms = self:arms(state, on_event, function(choice)
    if not fork then
      local phases = {}
      for i, phase in ipairs(self.phases) do
        phases[i] = block(phase.make(choice))
      end
      return block(phases, self.chart.conclusion)
    elseif not fork[strand] then
      fork[#fork + 1], fork[strand] = strand, {}
    end
    table.insert(fork[strand], choice)
    return assign(self:chosen(strand), choice.number)
  end)
  return code.choose(arms, state.children[1] and self:inside(state, on_event, fork))
end

---@param chart kit.Chart
---@return kit.Phase[]
local function phases_of(chart)
  local lowering = chart.lowering
  local function observe(choice)
    return log.fired(lowering, choice.source, choice.position)
  end
  local function leave(choice)
    local exits = choice.edge.to
      and log.because(lowering, "transition", chart:exits(choice.edge, choice.source))
    return exits, trail.leave(lowering, chart.root, choice.source)
  end
  local function act(choice)
    return steps.once(lowering, choice.edge.actions)
  end
  local function enter(choice)
    return choice.edge.to and chart_entry.cross(chart, choice.edge)
  end
  return {
    { verb = "observe", make = observe },
    { verb = "exits of", make = leave, backwards = true },
    { verb = "actions of", make = act },
    { verb = "entries of", make = enter },
  }
end

---@param chart kit.Chart
---@return fun(on_event: boolean): kit.Statement[] step
return function(chart)
  local lowering = chart.lowering
  local self = setmetatable({ chart = chart, lowering = lowering, choices = {}, of = {} }, Stepping)
  self.none, self.phases = lowering:one("no transition", code.named("no transition", 0)), phases_of(chart)
  self.has, self.has_rivals = { [false] = {}, [true] = {} }, chart.root.precedence == "inner"
  self:number(chart.root)
  return self.has_rivals and contest(self)
    or function(on_event)
      return self:inside(chart.root, on_event)
    end
end
