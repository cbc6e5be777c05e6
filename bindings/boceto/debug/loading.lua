-- Plays the lines of a scenario, or of a file of inputs, into the moments of a debugger.
local expectations = require "boceto.run.expectations"
local failure = require "boceto.host.failure"
local performances = require "boceto.run.performance"
local players = require "boceto.debug.player"
local tables = require "boceto.host.tables"
local traces = require "boceto.run.trace"

local M = { MAX_TICKS = 100000 }

---@class boceto.Loading
---@field player boceto.Player
---@field member integer whom the player plays
---@field moments table<integer, boceto.Moment>
---@field held table<integer, boceto.Input> by member: what the lines so far give for the next tick

---@param self boceto.Loading
---@param member integer
---@return boceto.Tracer
local function tracer_of(self, member)
  local team = self.moments[0].team
  return team and team[member].tracer or self.player.tracer
end

---Adds to what a member gets in the next tick. The team has one clock, which is the player's.
---@param self boceto.Loading
---@param member integer
---@param input boceto.Input
local function hold(self, member, input)
  local earlier, tracer = self.held[member], tracer_of(self, member)
  self.held[member] = earlier
      and players.merge(traces.with_events_listed(tracer, earlier), traces.with_events_listed(tracer, input))
    or input
  if member ~= self.member and input["$dt"] then
    self.held[member] = tables.copy(self.held[member])
    self.held[member]["$dt"] = nil
    hold(self, self.member, { ["$dt"] = input["$dt"] })
  end
end

---Adds the ticks of a line. A wait that is in vain takes all the ticks that it may.
---@param self boceto.Loading
---@param line boceto.ScenarioTick
---@return true ok
local function play_line(self, line)
  local member, moments = line.agent or 1, self.moments
  local tracer = tracer_of(self, member)
  failure.check(tracer:accepts(line.input))
  if line.awaits and line.awaits.calls then
    traces.calls(tracer)
  end
  hold(self, member, line.input)
  for count = 1, line.awaits and (line.within or performances.WITHIN) or line.repeats or 1 do
    if #moments >= M.MAX_TICKS then
      failure.stopf("limit", "a run holds at most %d ticks (cut the file)", M.MAX_TICKS)
    elseif count > 1 and not line.awaits then
      hold(self, member, line.input)
    end
    local own = self.held[self.member] or {}
    moments[#moments + 1] = failure.check(self.player:play(moments[#moments], own, nil, self.held))
    self.held = {}
    if line.awaits and not expectations.mismatch(line.awaits, tracer) then
      break
    end
  end
  return true
end

---The moment before the first tick.
---@param repo boceto.Repository
---@param player boceto.Player
---@param names? string[] of a team
---@param own integer
---@param seed integer
---@return boceto.Moment
local function start(repo, player, names, own, seed)
  local function seeded(tracer, member)
    tracer.agent:seed((seed + member - 1) & 0xffffffff)
    return tracer:save()
  end
  local moment, team = tables.copy(player.start), {}
  player.tracer:restore(player.start.state)
  for i, name in ipairs(names or {}) do
    local tracer = i ~= own and failure.check(repo:tracer(name))
    team[i] = tracer and { name = name, tracer = tracer, state = seeded(tracer, i) }
      or { name = player.chart.plan.name, tracer = player.tracer }
  end
  moment.state, moment.team = seeded(player.tracer, own), names and team
  return moment
end

---Call it within `failure.catch`.
---@param repo boceto.Repository
---@param player boceto.Player
---@param scenario boceto.Scenario
---@param options { path: string, seed: integer, member: integer }
---@return table<integer, boceto.Moment> moments from 0
function M.moments(repo, player, scenario, options)
  local function at(line, ...)
    local result, fault, code = failure.catch(...)
    return failure.check(result, fault and ("%s:%d: %s"):format(options.path, line, fault), code)
  end
  local first = at(scenario.line or 1, start, repo, player, scenario.team, options.member, options.seed)
  local self = { player = player, member = options.member, moments = { [0] = first }, held = {} }
  for _, line in ipairs(scenario.ticks) do
    at(line.line, play_line, self, line)
  end
  return self.moments
end

return M
