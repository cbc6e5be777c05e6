-- What stands for the game in a trace: its sensors and actions do as the inputs say.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local numbers = require "boceto.host.numbers"
local tables = require "boceto.host.tables"

local M = {}

---What changes before one tick: sensors, events and conditions by name, and the keys "$dt",
---"$results", "$outputs" and "$variables". All but events and variables hold until set again.
---@alias boceto.Input table<string, any>

---@class boceto.ScriptedGame
---@field agent boceto.Agent
---@field dt number
---@field package sensors table<string, boceto.Sensor>
---@field package actions table<string, boceto.Action>
---@field package readings table<string, number|boolean>
---@field package results table<string, boceto.Status|boolean>
---@field package outputs table<string, table<string, boceto.Value>> each is replaced, never changed
---@field package changes any[] what the input in hand asks for: a function and its three arguments, and so on
local Game = {}
Game.__index = Game

local DEFAULT_DT, NONE = 100, {}
local RESULTS = { running = true, success = true, failure = true }
local TRUTHS = { ["true"] = true, ["false"] = false, [1] = true, [0] = false }

---@param value any
---@return string
local function show(value)
  return type(value) == "table" and "a list or an object" or ("'%s'"):format(numbers.show(value))
end

---@param name string
---@param wanted string
---@param value any
---@return boceto.Value
local function typed(name, wanted, value)
  local result
  if type(value) == wanted then
    result = value
  elseif wanted == "boolean" then
    result = TRUTHS[type(value) == "number" and value or tostring(value):lower()]
  elseif wanted == "symbol" then
    result = type(value) == "string" and core.normalise(value) or nil
  else
    result = type(value) == "number" and value or nil
  end
  if result == nil then
    local advice = { boolean = "write true or false", symbol = "write it in quotes" }
    failure.stopf(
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
    or failure.stopf(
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
      failure.stopf(
        "syntax",
        '%s must be an object (write {"name": value}, with a decimal point in numbers)',
        key
      )
    end
    if value == json.null then
      failure.stopf("type", "'%s' is null (leave it out to keep its value)", name)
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
---@param self boceto.ScriptedGame
---@param change function
---@param target table
---@param key string
---@param value? any
local function later(self, change, target, key, value)
  local changes, last = self.changes, #self.changes
  changes[last + 1], changes[last + 2], changes[last + 3], changes[last + 4] =
    change, target, key, value or false
end

---@type table<string, fun(self: boceto.ScriptedGame, value: any)>
local RESERVED = {
  ["$dt"] = function(self, value)
    local dt = typed("$dt", "number", value)
    if not (dt >= 0 and dt < 1e300) then
      failure.stopf("invalid", "'$dt' is %s (give the milliseconds since the last tick)", show(value))
    end
    later(self, rawset, self, "dt", dt)
  end,
  ["$results"] = function(self, object)
    for name, result in entries("'$results'", object) do
      find(self.actions, name, "basic behaviour")
      result = type(result) == "string" and result:lower() or result
      if type(result) ~= "boolean" and not RESULTS[result] then
        failure.stopf("type", "'%s' cannot return %s (write running, success or failure)", name, show(result))
      end
      later(self, rawset, self.results, name, result)
    end
  end,
  ["$outputs"] = function(self, object)
    for name, outputs in entries("'$outputs'", object) do
      local parameters = by_name(find(self.actions, name, "basic behaviour").parameters)
      local values = tables.copy(self.outputs[name] or {})
      for key, value in entries(("the outputs of '%s'"):format(name), outputs) do
        local parameter = find(parameters, key, "parameter")
        if (parameter.direction or "in") == "in" then
          failure.stopf("invalid", "'%s' of '%s' is an input (declare it as an output)", key, name)
        end
        values[key] = typed(key, parameter.type, value)
      end
      later(self, rawset, self.outputs, name, values)
    end
  end,
  ["$variables"] = function(self, object)
    for name, value in entries("'$variables'", object) do
      local known, old = pcall(self.agent.get, self.agent, name)
      if not known then
        failure.stopf("unknown", "no variable '%s' (see the behaviour's variables)", name)
      end
      local wanted = type(old) == "string" and "symbol" or type(old)
      later(self, self.agent.set, self.agent, name, typed(name, wanted, value))
    end
  end,
}

---Checks an input, and changes nothing yet. It refuses through `failure.stop`.
---@param input boceto.Input
---@return true ok
function Game:prepare(input)
  self.changes = {}
  for name, value in entries("an input", input) do
    if not self.sensors[name] and RESERVED[name] then
      RESERVED[name](self, value)
    elseif not self.sensors[name] and name:sub(1, 1) == "$" then
      local keys = table.concat(tables.keys(RESERVED), ", ")
      failure.stopf("unknown", "no key '%s' (those with a $ are %s)", name, keys)
    elseif not self.sensors[name] and (self.actions[name] or {}).condition then
      later(self, rawset, self.results, name, typed(name, "boolean", value))
    else
      local sensor = find(self.sensors, name, "sensor")
      if sensor.type ~= "boolean" and sensor.type ~= "number" then
        failure.stopf(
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
  return true
end

---Has the input that was last prepared take effect.
function Game:apply()
  local changes = self.changes
  for i = 1, #changes, 4 do
    changes[i](changes[i + 1], changes[i + 2], changes[i + 3])
  end
end

---All that earlier inputs have left.
---@return table
function Game:save()
  return {
    readings = tables.copy(self.readings),
    results = tables.copy(self.results),
    outputs = tables.copy(self.outputs),
    dt = self.dt,
  }
end

---@param state boceto.TracerState
function Game:restore(state)
  tables.copy(state.readings, self.readings)
  self.results, self.outputs, self.dt = tables.copy(state.results), tables.copy(state.outputs), state.dt
end

---@alias boceto.ActionListener fun(list: "actions"|"halted", name: string)

---@param self boceto.ScriptedGame
---@param name string
---@param hear boceto.ActionListener
---@return { run: boceto.Run, halt: boceto.Halt }
local function scripted(self, name, hear)
  local condition = self.actions[name].condition
  if condition then
    self.results[name] = false -- as a sensor starts
  end
  return {
    run = function(_, args)
      if not condition then
        hear("actions", name)
      end
      for key, value in pairs(self.outputs[name] or NONE) do
        args[key] = value
      end
      return self.results[name]
    end,
    halt = function()
      hear("halted", name)
    end,
  }
end

---A game model's sensors and actions, by name. Any number of games may share it.
---@class boceto.ScriptedModel
---@field sensors table<string, boceto.Sensor>
---@field actions table<string, boceto.Action>

---@param model boceto.Model
---@return boceto.ScriptedModel
function M.declared(model)
  return { sensors = by_name(model.sensors), actions = by_name(model.actions) }
end

---A game with one agent in it.
---@param declared boceto.ScriptedModel what inputs may name
---@param program boceto.Program
---@param offered { sensors: string[], actions: string[] } those that the agent gets, as a program lists its own
---@param hear boceto.ActionListener is told of each action that runs, and of each halt
---@return boceto.ScriptedGame
function M.new(declared, program, offered, hear)
  local game = setmetatable({
    sensors = declared.sensors,
    actions = declared.actions,
    readings = {},
    results = {},
    outputs = {},
    dt = DEFAULT_DT,
  }, Game)
  for _, name in ipairs(offered.sensors) do
    game.readings[name] = game.sensors[name].type == "number" and 0
  end
  local actions = {}
  for _, name in ipairs(offered.actions) do
    actions[name] = scripted(game, name, hear)
  end
  game.agent = assert(program:agent { sensors = game.readings, actions = actions })
  return game
end

return M
