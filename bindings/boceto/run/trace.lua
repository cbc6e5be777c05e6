-- Plays a behaviour against scripted inputs, with no game.
local failure = require "boceto.host.failure"
local games = require "boceto.run.scripted_game"
local methods = require "boceto.host.methods"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Tick
---@field tick integer
---@field actions string[] every action run, in order
---@field active string[] after the tick
---@field halted? string[] for a tree: the actions halted
---@field status? boceto.Status for a tree

---@class boceto.Tracer
---@field agent boceto.Agent
---@field package kind string
---@field package game boceto.ScriptedGame
---@field package last boceto.Tick
local Tracer = {}

local metatable = { __name = "boceto.Tracer", __index = Tracer }

---Whether `step` would take an input. It changes nothing.
---@param input boceto.Input
---@return true? ok, string? message, string? code
function Tracer:accepts(input)
  return failure.catch(self.game.prepare, self.game, input)
end

---All that the next tick depends on, for `tracer:restore`. Its fields are internal.
---@class boceto.TracerState
---@field agent string
---@field readings table<string, number|boolean>
---@field results table<string, boceto.Status|boolean>
---@field outputs table<string, table<string, boceto.Value>> of the actions that have any
---@field dt number
---@field last boceto.Tick

---The state of the agent and of its inputs.
---@return boceto.TracerState
function Tracer:save()
  return tables.copy({ agent = self.agent:save { compact = true }, last = self.last }, self.game:save())
end

---Goes back to a saved state.
---@param state boceto.TracerState from this tracer's `save`
function Tracer:restore(state)
  failure.expect("the state", state, "table")
  failure.expect("the state's agent", state.agent, "string")
  assert(self.agent:restore(state.agent))
  self.game:restore(state)
  self.last = state.last
end

---Applies an input and runs one tick. An input that is refused changes nothing.
---@param input boceto.Input
---@return boceto.Tick? tick, string? message, string? code
function Tracer:step(input)
  local ok, message, code = failure.catch(self.game.prepare, self.game, input)
  if not ok then
    return nil, message, code
  end
  self.game:apply()
  local is_tree = self.kind == "tree"
  local tick = { tick = self.last.tick + 1, actions = {}, active = {}, halted = is_tree and {} or nil }
  self.last = tick
  local status = self.agent:tick(self.game.dt)
  tick.active, tick.status = self.agent:active(), is_tree and status or nil
  return tick
end

---@param declared boceto.ScriptedModel
---@param program boceto.Program
---@param offered { sensors: string[], actions: string[] } the program itself, unless the agent may be moved to another
---@return boceto.Tracer
function M.new(declared, program, offered)
  local tracer =
    setmetatable({ kind = program.kind, last = { tick = 0, actions = {}, active = {} } }, metatable)
  tracer.game = games.new(declared, program, offered, function(list, name)
    table.insert(tracer.last[list] or {}, name)
  end)
  tracer.agent = tracer.game.agent
  return tracer
end

---@class boceto.Repository
local Repository = {}
M.methods = Repository

---An agent to be played one input at a time.
---@param behaviour boceto.Behaviour|string
---@return boceto.Tracer? tracer, string? message, string? code
function Repository:tracer(behaviour)
  local program, message, code = self:compile(behaviour)
  if not program then
    return nil, message, code
  end
  local declared = games.declared(self.model)
  return M.new(
    declared,
    program,
    { sensors = tables.keys(declared.sensors), actions = tables.keys(declared.actions) }
  )
end

---Plays a behaviour, one tick for each input.
---
---    local ticks = assert(repo:trace("KickBall", { {}, { canKick = true }, {} }))
---@param behaviour boceto.Behaviour|string
---@param inputs boceto.Input[]
---@param options? { seed?: integer }
---@return boceto.Tick[]? ticks, string? message, string? code
function Repository:trace(behaviour, inputs, options)
  failure.expect("the inputs", inputs, "table")
  options = failure.options(options, { "seed: seed" })
  return failure.catch(function()
    local tracer, ticks = failure.check(self:tracer(behaviour)), {}
    tracer.agent:seed(options.seed or 1)
    for i, input in ipairs(inputs) do
      local tick, message, code = tracer:step(input)
      ticks[i] = failure.check(tick, message and ("input %d: %s"):format(i, message), code)
    end
    return ticks
  end)
end

methods.guard(Tracer)

return M
