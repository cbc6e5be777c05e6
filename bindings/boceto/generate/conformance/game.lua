-- The game that the runtime plays a case in. It answers from cells, as a harness does, and notes each call on a tape.
local protocol = require "boceto.generate.conformance.protocol"
local tables = require "boceto.host.tables"

local M = {}

local STATUSES, add_lanes, parameters_of, value_of, wholes_of =
  protocol.STATUSES, protocol.add_lanes, protocol.parameters_of, protocol.value_of, protocol.wholes_of

---What a cell or a field of each type is drawn from.
M.RANGES = { boolean = { 0, 1 }, number = { -2, -1, 0, 1, 2 }, handle = { 0, 1, 2 } }

---@class boceto.SuiteGame
---@field tape boceto.Tape
---@field host boceto.Host
---@field values (number|string)[] of the cells
---@field choices table<integer, (number|string)[]> what each cell in use may hold
---@field callbacks integer[] the cells of sensors and actions
---@field raising table<integer, boolean?> by cell
local Game = {}
Game.__index = Game

---@param cell integer
function Game:heed_trouble(cell)
  if self.raising[cell] then
    error(cell)
  end
end

---@param cell integer
---@param action boceto.Action
---@return { run: boceto.Run, halt: boceto.Halt }
function Game:action(cell, action)
  local log, outputs = self.tape:logger(action)
  return {
    run = function(_, args, first)
      log({ "act", cell, first }, args)
      for _, output in ipairs(outputs) do
        args[output.name] = value_of(output, self.values, cell + output.first)
      end
      self:heed_trouble(cell)
      return STATUSES[self.values[cell]]
    end,
    halt = function(_, args)
      log({ "halt", cell }, args)
      self:heed_trouble(cell)
    end,
  }
end

---A sensor with parameters adds its arguments to its cell.
---@param cell integer
---@param whole { type: string, width: integer? }
---@param parameters boceto.Variable[]
---@return fun(agent: boceto.Agent, args: table?): boceto.Value
function Game:sensor(cell, whole, parameters)
  local wholes = wholes_of(parameters)
  return function(_, args)
    self:heed_trouble(cell)
    self.tape.compared.queries = (parameters[1] or whole.width) and true or self.tape.compared.queries
    local numbers = table.move(self.values, cell, cell + (whole.width or 1) - 1, 1, {})
    for _, argument in ipairs(add_lanes(wholes, args or {}, {})) do
      for i, number in ipairs(numbers) do
        numbers[i] = number + argument
      end
    end
    return value_of(whole, numbers, 1)
  end
end

---@param plans boceto.Plan[]
---@param cells boceto.Cells
---@param case boceto.Trial
---@param tape boceto.Tape
---@return boceto.SuiteGame
function M.new(plans, cells, case, tape)
  local host, choices, callbacks = { sensors = {}, actions = {} }, {}, {}
  local self = setmetatable({ tape = tape, host = host, choices = choices, callbacks = callbacks }, Game)
  local ranges = tables.copy({ number = case.values, symbol = case.symbols }, tables.copy(M.RANGES))
  self.values, self.raising = {}, {}
  for _, plan in ipairs(plans) do
    for _, sensor in ipairs(plan.sensors) do
      choices[cells.sensors[sensor.name]] = ranges[sensor.type]
    end
    for _, whole in ipairs(wholes_of(plan.sensors)) do
      local sensor = plan.sensors[whole.first]
      local cell = cells.sensors[sensor.name]
      callbacks[#callbacks + 1] = not whole.width and cell or nil -- the lanes of a vector could not fail alone
      host.sensors[whole.name] = self:sensor(cell, whole, sensor.parameters or {})
    end
    for _, action in ipairs(plan.actions) do
      local cell = cells.actions[action.name]
      choices[cell] = action.condition and { 2, 3 } or { 1, 1, 1, 2, 2, 3 }
      callbacks[#callbacks + 1] = cell
      for i, output in ipairs((select(2, parameters_of(action)))) do
        choices[cell + i] = ranges[output.type]
      end
      host.actions[action.name] = self:action(cell, action)
    end
  end
  if case.bodies then
    case.bodies(host)
  end
  return self
end

return M
