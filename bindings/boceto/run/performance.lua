-- Plays the lines of a scenario on an agent, or on a team.
local agents = require "boceto.run.agents"
local expectations = require "boceto.run.expectations"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local traces = require "boceto.run.trace"

---How many ticks a wait may take, unless its line says.
local M = { WITHIN = 100 }

local NONE = {}

---@class boceto.Performance
---@field tracers boceto.Tracer[] one for each member
---@field ticks integer how many have been played
---@field line? integer the one in hand
---@field lenient? boolean it goes on past a lost event, and past an expectation that does not hold
---@field package scenario boceto.Scenario
---@field package roles boceto.Role[]
---@field package declared boceto.ScriptedModel
---@field package counts table<integer, boceto.ScenarioTick> by member, the last line that expects `lost`
---@field package dt? number of a team, whose members share a clock
local Performance = {}
Performance.__index = Performance

---@param declared boceto.ScriptedModel
---@param scenario boceto.Scenario
---@param roles boceto.Role[] one for each member
---@return boceto.Performance
function M.new(declared, scenario, roles)
  local tracers, seed = {}, scenario.seed or 1
  for member, role in ipairs(roles) do
    tracers[member] = traces.new(declared, role, role.program)
    tracers[member].agent:seed((seed + member - 1) & 0xffffffff)
    if scenario.has_calls then
      traces.calls(tracers[member])
    end
  end
  local counts = {}
  for _, written in ipairs(scenario.ticks) do
    if (written.expect or NONE).lost or (written.awaits or NONE).lost then
      counts[written.agent or 1], tracers[written.agent or 1].may_lose = written, true
    end
  end
  return setmetatable({
    counts = counts,
    tracers = tracers,
    ticks = 0,
    line = scenario.line,
    scenario = scenario,
    roles = roles,
    declared = declared,
  }, Performance)
end

---@param self boceto.Performance
---@param member integer
---@param fault? string
local function object(self, member, fault)
  if fault and not self.lenient then
    local who = self.tracers[2] and (", agent %d"):format(member) or ""
    failure.stopf("invalid", "tick %d%s: %s", self.ticks, who, fault)
  end
end

---@param self boceto.Performance
---@param member integer
---@param never boceto.Expectation[]
local function forbid(self, member, never)
  for _, forbidden in ipairs(self.lenient and NONE or never) do
    if not expectations.mismatch(forbidden, self.tracers[member]) then
      object(self, member, ("expected never %s, but it holds"):format(json.encode(forbidden)))
    end
  end
end

---@param self boceto.Performance
---@param member integer
---@param list boceto.Expectation[]
local function check(self, member, list)
  for _, expect in ipairs(self.lenient and NONE or list) do
    expectations.check(expect, self.roles[member], self.declared)
  end
end

---@param self boceto.Performance
local function tick(self)
  local tracers = self.tracers
  self.ticks = self.ticks + 1
  for member = 1, #tracers do
    local _, fault = traces.advance(tracers[member], self.dt)
    if fault then
      object(self, member, fault)
    end
  end
  if self.scenario.team then
    local team = {}
    for member, tracer in ipairs(tracers) do
      team[member] = tracer.agent
    end
    agents.deliver(team)
    for member, tracer in ipairs(tracers) do
      object(self, member, traces.losses(tracer))
    end
  end
  if self.scenario.never then
    forbid(self, 1, self.scenario.never)
  end
end

---@param self boceto.Performance
---@param written boceto.ScenarioTick
local function give(self, written)
  local tracer = self.tracers[written.agent or 1]
  local fault = traces.give(tracer, written.input)
  if fault and not self.lenient then
    failure.stop(fault, "limit")
  elseif self.tracers[2] and written.input["$dt"] then
    self.dt = select(2, traces.last(tracer))
  end
end

---@param self boceto.Performance
---@param written boceto.ScenarioTick
---@param awaited boceto.Expectation
local function wait(self, written, awaited)
  local member, limit, fault = written.agent or 1, written.within or M.WITHIN, nil
  check(self, member, { awaited })
  give(self, written)
  for _ = 1, limit do
    tick(self)
    forbid(self, member, written.never or NONE)
    fault = expectations.mismatch(awaited, self.tracers[member])
    if not fault then
      return
    end
  end
  object(
    self,
    member,
    ("gave up waiting after %d %s: %s"):format(limit, limit == 1 and "tick" or "ticks", fault)
  )
end

---Plays one line. It stops, through `failure.stop`, at a fault.
---@param written boceto.ScenarioTick
function Performance:play(written)
  local member, expect, never = written.agent or 1, written.expect, written.never
  if self.scenario.never and self.line == self.scenario.line then
    check(self, 1, self.scenario.never)
  end
  self.line = written.line
  if never then
    check(self, member, never)
  end
  if written.awaits then
    wait(self, written, written.awaits)
  elseif written.repeats == 0 then
    give(self, written)
    forbid(self, member, never or NONE)
  else
    for _ = 1, written.repeats or 1 do
      give(self, written)
      tick(self)
      if never then
        forbid(self, member, never)
      end
    end
  end
  if expect and not self.lenient then
    if expect.calls or expect["in"] then -- for the others, what did happen says more
      check(self, member, { { calls = expect.calls, ["in"] = expect["in"] } })
    end
    local fault = expectations.mismatch(expect, self.tracers[member])
    if fault then
      object(self, member, fault)
    end
  end
  if self.counts[member] == written then -- no later line would notice a loss
    traces.losses(self.tracers[member])
    self.tracers[member].may_lose = nil
  end
end

function Performance:__close()
  for _, tracer in ipairs(self.tracers) do
    tracer.agent.crowd:close()
  end
end

return M
