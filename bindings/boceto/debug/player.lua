-- A tracer that tells which state or node each happening is of, and can go on from any moment.
local charts = require "boceto.debug.chart"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"

local M = {}

---An observation, or a part that is about to test conditions: a condition, a priority list, or
---the state on top of a machine.
---@class boceto.Happening
---@field part boceto.Part
---@field seen? boceto.Observation absent from a test

---The agent after a tick.
---@class boceto.Moment
---@field tick boceto.Tick
---@field time number
---@field happenings boceto.Happening[]
---@field running boceto.Part[] states and nodes, parents first
---@field input? boceto.Input absent from a log's moments, like the rest
---@field state? boceto.TracerState
---@field variables? boceto.Value[] by their index in the plan

---@class boceto.Player
---@field chart boceto.Chart
---@field tracer boceto.Tracer
---@field start boceto.Moment before the first tick
---@field package happenings boceto.Happening[]
---@field package on_test? fun(happening: boceto.Happening)
local Player = {}
Player.__index = Player

local peek = core.inspect.peek

---@param self boceto.Player
---@param input boceto.Input
---@return boceto.Moment
local function moment(self, input)
  local agent, state, running, variables = self.tracer.agent, self.tracer:save(), {}, {}
  for _, number in ipairs(peek(agent, "running")) do
    local part = self.chart.units[number]
    running[#running + 1] = self.chart.is_place[part] and part or nil
  end
  for index in ipairs(self.chart.plan.variables) do
    variables[index] = peek(agent, "variable", index)
  end
  return {
    tick = state.last,
    time = peek(agent, "clock"),
    happenings = self.happenings,
    running = running,
    input = input,
    state = state,
    variables = variables,
  }
end

---Call it within `failure.catch`.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour|string
---@param seed? integer
---@return boceto.Player
function M.new(repo, behaviour, seed)
  local chart, tracer = charts.new(repo, behaviour), failure.check(repo:tracer(behaviour))
  local self = setmetatable({ chart = chart, tracer = tracer, happenings = {} }, Player)
  tracer.agent:seed(seed or 1)
  core.inspect.probe(rawget(tracer.agent.crowd, "handle"), function(number)
    local happening = { part = chart.units[number] }
    table.insert(self.happenings, happening)
    if self.on_test then
      self.on_test(happening)
    end
  end)
  tracer.agent.crowd:observe(function(seen)
    table.insert(self.happenings, { part = chart.units[seen.part], seen = seen })
  end)
  self.start = moment(self, {})
  return self
end

---Plays one tick.
---@param from boceto.Moment
---@param input boceto.Input
---@param on_test? fun(happening: boceto.Happening) called in mid-tick, when `reader` sees what the test will
---@return boceto.Moment? moment, string? message, string? code
function Player:play(from, input, on_test)
  self.tracer:restore(from.state)
  self.happenings, self.on_test = {}, on_test
  local tick, message, code = self.tracer:step(input)
  return tick and moment(self, input), message, code
end

---Reads the agent as it now is.
---@param readings table<string, number|boolean>
---@return boceto.Reader
function Player:reader(readings)
  local agent, chart = self.tracer.agent, self.chart
  return function(leaf)
    if leaf.op == "sensor" then
      return readings[leaf.name]
    elseif leaf.op == "elapsed" then
      return peek(agent, "elapsed", chart.plan.parts[leaf.index].number)
    elseif leaf.op == "succeeded" or leaf.op == "failed" then
      local outcome = peek(agent, "outcome", chart.plan.parts[leaf.index].number)
      return outcome == (leaf.op == "failed" and "failure" or "success")
    end
    return peek(agent, leaf.op, leaf.index)
  end
end

---Whether the happening is a state being entered, or a node being started.
---@param happening boceto.Happening
---@return boolean
function M.enters(happening)
  local seen = happening.seen
  return seen and seen.what == "enter" or not seen and happening.part.kind == "condition"
end

---Whether any of the parts was entered in the tick.
---@param at boceto.Moment
---@param parts boceto.Part[]
---@return boolean
function M.entered(at, parts)
  for _, happening in ipairs(at.happenings) do
    if M.enters(happening) and tables.position(parts, happening.part) then
      return true
    end
  end
  return false
end

---One input that does what the two do in turn.
---@param first boceto.Input
---@param second boceto.Input
---@return boceto.Input
function M.merge(first, second)
  local merged = tables.copy(first)
  for key, value in pairs(second) do
    merged[key] = type(value) == "table" and M.merge(merged[key] or {}, value) or value
  end
  return merged
end

return M
