-- One behaviour, compiled once and played against each of its scenarios.
local agents = require "boceto.run.agents"
local core = require "boceto.core"
local coverage = require "boceto.debug.coverage"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local tables = require "boceto.host.tables"
local traces = require "boceto.run.trace"

local M = {}

local COMPARED, NONE = { "active", "actions", "halted", "status" }, {}

---@class boceto.Testbed
---@field package declared boceto.ScriptedModel
---@field package program boceto.Program
---@field package plan boceto.Linked
---@field package counts boceto.Counts
local Testbed = {}
Testbed.__index = Testbed

---Call it within `failure.catch`.
---@param declared boceto.ScriptedModel
---@param plan boceto.Linked made for running; closing the testbed closes it
---@return boceto.Testbed
function M.new(declared, plan)
  local program = failure.check(agents.program(failure.check(plan:compile())))
  return setmetatable({ declared = declared, program = program, plan = plan, counts = {} }, Testbed)
end

---@param tick boceto.Tick
---@param what string
---@param wanted any
---@param actual any
---@return string? fault
local function difference(tick, what, wanted, actual)
  if not tables.equal(wanted, actual) then
    return ("tick %d: expected %s %s, but got %s"):format(
      tick.tick,
      what,
      json.encode(wanted),
      json.encode(actual)
    )
  end
end

---@param agent boceto.Agent
---@param tick boceto.Tick
---@param expect boceto.Expectation
---@return string? fault
local function mismatch(agent, tick, expect)
  local fault
  for _, key in ipairs(COMPARED) do
    if expect[key] and not tick[key] then
      return ("only a tree has '%s' (leave it out)"):format(key)
    end
    fault = fault or expect[key] and difference(tick, key, expect[key], tick[key])
  end
  for _, name in ipairs(expect.variables and tables.keys(expect.variables) or NONE) do
    local known, value = pcall(agent.get, agent, core.normalise(name))
    fault = fault
      or not known and ("no variable '%s' (see the behaviour's variables)"):format(name)
      or difference(tick, name .. " =", expect.variables[name], value)
  end
  return fault
end

---Plays a scenario with a new agent, as far as its first fault.
---@param scenario boceto.Scenario
---@return integer ticks how many were played
---@return integer? line, string? fault
function Testbed:play(scenario)
  local tracer, expects = traces.new(self.declared, self.program, self.program), false
  local agent = tracer.agent
  local _ <close> = agent.crowd
  agent:seed(scenario.seed or 1)
  coverage.follow(self.counts, agent)
  for i, written in ipairs(scenario.ticks) do
    local tick, refused = tracer:step(written.input)
    local fault = refused or tick and mismatch(agent, tick, written.expect or NONE)
    if fault then
      return tick and i or i - 1, written.line, fault
    end
    expects = expects or next(written.expect or NONE) ~= nil
  end
  if not expects then
    return #scenario.ticks,
      scenario.line,
      'it expects nothing, so it cannot fail (give a tick "$expect": {"active": [...]})'
  end
  return #scenario.ticks
end

---What the scenarios so far have been through.
---@return boceto.Coverage coverage
---@return string[] used the behaviours that they entered inside this one
function Testbed:covered()
  return core.coverage(self.plan, self.counts)
end

function Testbed:__close()
  local _ <close> = self.plan
end

return M
