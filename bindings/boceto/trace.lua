-- Plays a behaviour against scripted inputs, with no game.
local core = require "boceto.core"
local dkjson = require "dkjson"
local failure = require "boceto.failure"
local locale = require "boceto.locale"
local repository = require "boceto.repository"
local tables = require "boceto.tables"

---What changes before one tick: sensors, events and conditions by name, and the keys "$dt",
---"$results", "$outputs" and "$variables". All but events and variables hold until set again.
---@alias boceto.Input table<string, any>

---@class boceto.Tick
---@field tick integer
---@field actions string[] every action run, in order
---@field active string[] after the tick
---@field halted? string[] for a tree: the actions halted
---@field status? boceto.Status for a tree

---@class boceto.Tracer
---@field agent boceto.Agent
---@field package kind string
---@field package sensors table<string, boceto.Sensor>
---@field package actions table<string, boceto.Action>
---@field package readings table<string, number|boolean>
---@field package results table<string, boceto.Status|boolean>
---@field package outputs table<string, table<string, boceto.Value>>
---@field package dt number
---@field package changes function[] what the input in hand asks for
---@field package last boceto.Tick
local Tracer = {}

local DEFAULT_DT = 100
local RESULTS = { running = true, success = true, failure = true }
local TRUTHS = { ["true"] = true, ["false"] = false, [1] = true, [0] = false }

---Gives up on an input. `step` turns this into a failure.
---@param code string
---@param format string
---@param ... any
local function refuse(code, format, ...)
  error({ message = format:format(...), code = code }, 0)
end

---@param value any
---@return string
local function show(value)
  return type(value) == "table" and "a list or an object" or ("'%s'"):format(tostring(value))
end

---@param name string
---@param wanted string
---@param value any
---@return boceto.Value
local function typed(name, wanted, value)
  local result
  if wanted == "boolean" then
    result = TRUTHS[type(value) == "number" and value or tostring(value):lower()]
  elseif wanted == "symbol" then
    result = type(value) == "string" and core.normalise(value) or nil
  else
    result = type(value) == "number" and value or nil
  end
  if result == nil then
    local advice = { boolean = "write true or false", symbol = "write it in quotes" }
    refuse(
      "type",
      "'%s' is a %s, not %s (%s)",
      name,
      wanted,
      show(value),
      advice[wanted] or "write it as 0.5, with a decimal point and no quotes"
    )
  end
  return result --[[@as boceto.Value]]
end

---@generic T
---@param declared table<string, T>
---@param name string
---@param noun string
---@return T
local function find(declared, name, noun)
  return declared[name]
    or refuse(
      "unknown",
      "no %s '%s'%s",
      noun,
      name,
      failure.hint(name, tables.keys(declared), "see the game model")
    )
end

---The entries of an object, by name.
---@param key string
---@param object any
---@return fun(): string?, any
local function entries(key, object)
  local named = {}
  ---@type table<any, any>
  local given = type(object) == "table" and object or { object }
  for name, value in pairs(given) do
    if type(name) ~= "string" then
      refuse("syntax", '%s must be an object (write {"name": value}, with a decimal point in numbers)', key)
    end
    if value == dkjson.null then
      refuse("type", "'%s' is null (leave it out to keep its value)", name)
    end
    named[core.normalise(name) or name] = value
  end
  local names, position = tables.keys(named), 0
  return function()
    position = position + 1
    return names[position], named[names[position]]
  end
end

---@generic T
---@param list T[]
---@return table<string, T>
local function by_name(list)
  local found = {}
  for _, item in ipairs(list) do
    found[core.normalise(item.name)] = item
  end
  return found
end

---Puts a change off until the whole input has proved sound.
---@param self boceto.Tracer
---@param change function
---@param target table
---@param key string
---@param value? any
local function later(self, change, target, key, value)
  table.insert(self.changes, function()
    change(target, key, value)
  end)
end

---@type table<string, fun(self: boceto.Tracer, value: any)>
local RESERVED = {
  ["$dt"] = function(self, value)
    local dt = typed("$dt", "number", value)
    if not (dt >= 0 and dt < 1e300) then
      refuse("invalid", "'$dt' is %s (give the milliseconds since the last tick)", show(value))
    end
    later(self, rawset, self, "dt", dt)
  end,
  ["$results"] = function(self, object)
    for name, result in entries("'$results'", object) do
      find(self.actions, name, "basic behaviour")
      result = type(result) == "string" and result:lower() or result
      if type(result) ~= "boolean" and not RESULTS[result] then
        refuse("type", "'%s' cannot return %s (write running, success or failure)", name, show(result))
      end
      later(self, rawset, self.results, name, result)
    end
  end,
  ["$outputs"] = function(self, object)
    for name, outputs in entries("'$outputs'", object) do
      local parameters = by_name(find(self.actions, name, "basic behaviour").parameters)
      for key, value in entries(("the outputs of '%s'"):format(name), outputs) do
        local parameter = find(parameters, key, "parameter")
        if (parameter.direction or "in") == "in" then
          refuse("invalid", "'%s' of '%s' is an input (declare it as an output)", key, name)
        end
        later(self, rawset, self.outputs[name], key, typed(key, parameter.type, value))
      end
    end
  end,
  ["$variables"] = function(self, object)
    for name, value in entries("'$variables'", object) do
      local known, old = pcall(self.agent.get, self.agent, name)
      if not known then
        refuse("unknown", "no variable '%s' (see the behaviour's variables)", name)
      end
      later(
        self,
        self.agent.set,
        self.agent,
        name,
        typed(name, type(old) == "string" and "symbol" or type(old), value)
      )
    end
  end,
}

---@param self boceto.Tracer
---@param input boceto.Input
local function prepare(self, input)
  self.changes = {}
  for name, value in entries("an input", input) do
    if not self.sensors[name] and name:sub(1, 1) == "$" then
      local keys = table.concat(tables.keys(RESERVED), ", ")
      local _ = RESERVED[name] or refuse("unknown", "no key '%s' (those with a $ are %s)", name, keys)
      RESERVED[name](self, value)
    elseif not self.sensors[name] and (self.actions[name] or {}).condition then
      later(self, rawset, self.results, name, typed(name, "boolean", value))
    else
      local sensor = find(self.sensors, name, "sensor")
      if sensor.type ~= "boolean" and sensor.type ~= "number" then
        refuse(
          "type",
          "the sensor '%s' is of type %s, which no condition reads (leave it out)",
          name,
          sensor.type
        )
      end
      local reading = typed(name, sensor.type, value)
      later(self, rawset, self.readings, name, reading)
      if sensor.event and reading then
        later(self, self.agent.send, self.agent, name)
      end
    end
  end
end

---Whether `step` would take an input. It changes nothing.
---@param input boceto.Input
---@return true? ok, string? message, string? code
function Tracer:accepts(input)
  local ok, fault = pcall(prepare, self, input)
  if not ok and type(fault) == "table" and fault.code then
    return nil, fault.message, fault.code
  elseif not ok then
    error(fault, 0)
  end
  return true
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
  local outputs = {}
  for name, values in pairs(self.outputs) do
    outputs[name] = next(values) and tables.copy(values)
  end
  return {
    agent = self.agent:save { compact = true },
    readings = tables.copy(self.readings),
    results = tables.copy(self.results),
    outputs = outputs,
    dt = self.dt,
    last = self.last,
  }
end

---Goes back to a saved state.
---@param state boceto.TracerState from this tracer's `save`
function Tracer:restore(state)
  failure.expect("the state", state, "table")
  failure.expect("the state's agent", state.agent, "string")
  assert(self.agent:restore(state.agent))
  tables.copy(state.readings, self.readings)
  for name, values in pairs(self.outputs) do
    self.outputs[name] = (next(values) or state.outputs[name]) and tables.copy(state.outputs[name] or {})
      or values
  end
  self.results, self.dt, self.last = tables.copy(state.results), state.dt, state.last
end

---Applies an input and runs one tick. An input that is refused changes nothing.
---@param input boceto.Input
---@return boceto.Tick? tick, string? message, string? code
function Tracer:step(input)
  local ok, message, code = self:accepts(input)
  if not ok then
    return nil, message, code
  end
  for _, change in ipairs(self.changes) do
    change()
  end
  local is_tree = self.kind == "tree"
  local tick = { tick = self.last.tick + 1, actions = {}, active = {}, halted = is_tree and {} or nil }
  self.last = tick
  local status = self.agent:tick(self.dt)
  tick.active, tick.status = self.agent:active(), is_tree and status or nil
  return tick
end

---@param self boceto.Tracer
---@param name string
---@return { run: boceto.Run, halt: boceto.Halt }
local function scripted(self, name)
  local condition = self.actions[name].condition
  self.outputs[name] = {}
  if condition then
    self.results[name] = false -- as a sensor starts
  end
  return {
    run = function(_, args)
      if not condition then
        table.insert(self.last.actions, name)
      end
      for key, value in pairs(self.outputs[name]) do
        args[key] = value
      end
      return self.results[name]
    end,
    halt = function()
      table.insert(self.last.halted or {}, name)
    end,
  }
end

---@class boceto.Repository
local Repository = repository.Repository

---An agent to be played one input at a time.
---@param behaviour boceto.Behaviour|string
---@return boceto.Tracer? tracer, string? message, string? code
function Repository:tracer(behaviour)
  local program, message, code = self:compile(behaviour)
  if not program then
    return nil, message, code
  end
  local tracer = setmetatable({
    kind = program.kind,
    sensors = by_name(self.model.sensors),
    actions = by_name(self.model.actions),
    readings = {},
    results = {},
    outputs = {},
    dt = DEFAULT_DT,
    last = { tick = 0, actions = {}, active = {} },
  }, { __name = "boceto.Tracer", __index = Tracer })
  for name, sensor in pairs(tracer.sensors) do
    tracer.readings[name] = sensor.type == "number" and 0
  end
  local actions = {}
  for name in pairs(tracer.actions) do
    actions[name] = scripted(tracer, name)
  end
  tracer.agent = assert(program:agent { sensors = tracer.readings, actions = actions })
  return tracer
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
  options = failure.options(options, { "seed: integer" })
  local tracer, message, code = self:tracer(behaviour)
  if not tracer then
    return nil, message, code
  end
  tracer.agent:seed(options.seed or 1)
  local ticks = {}
  for i, input in ipairs(inputs) do
    ticks[i], message, code = tracer:step(input)
    if not ticks[i] then
      return nil, ("input %d: %s"):format(i, message), code
    end
  end
  return ticks
end

locale.shield(Tracer)
