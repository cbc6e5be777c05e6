-- What the suite and a harness agree on: commands, edges, cells, and how values become numbers.
-- docs/generator-tests.md describes it.
local tables = require "boceto.host.tables"

local M = {}

M.STATUSES = { "running", "success", "failure", "skipped" }

---How many agents a harness keeps, unless it plays `answers`.
M.TEAM = 3

---A comment names the edge that needs one.
M.COMMANDS = {
  SET = 1,
  NEW = 2,
  SEED = 3,
  SEND = 4,
  TICK = 5,
  SHOW = 6,
  STOP = 7,
  START = 8,
  RELOAD = 9,
  DELIVER = 10,
  STEP = 11,
  TROUBLE = 12,
  SPECIAL = 13,
  GIVE = 14,
  LOAD = 15,
  HOLD = 16,
  APPEND = 17,
  DIVIDE = 18,
  FILL = 19,
  ASSIGN = 20,
  HOLD_SPECIAL = 21, -- answers: holds special N as number A
  HELD_TICK = 22, -- answers: ticks agent A by held number 1
  HELD_SEED = 23, -- answers: seeds it with that
  ANSWER = 24, -- answers: sets number A of the answers to held number N; recorder.lua makes their rows
  TUNE = 25, -- tuning: calls its Nth setter with held number 1, and prints `tuned` and the result
  BECOME = 26, -- become: has it take the constants of its Nth variant
  TRAIL = 27, -- trail: prints `spun` and whether it did, then `trail NAME/NAME…`
  RENUMBER = 28, -- saves: as RELOAD, but by `save` and `load`
  DAMAGE = 29, -- saves: loads its own numbers with 0.5 and held number 1 for the first two; prints `misfit`
}

M.EDGES = {
  "stop",
  "steps",
  "errors",
  "calls",
  "integers",
  "infinities",
  "edits",
  "events",
  "leaves",
  "queries",
  "scenarios",
  "answers",
  "log",
  "bodies",
  "symbols",
  "tuning",
  "become",
  "trail",
  "saves",
  "sharing",
}

---@alias boceto.Plays table<string, true?> the edges that a harness can play

---@alias boceto.Member { plan: boceto.Plan, program: boceto.Program }

---@param listed any
---@return boceto.Plays? plays, string? fault
function M.plays(listed)
  local plays = {}
  for _, edge in pairs(type(listed) == "table" and listed or { listed }) do
    if type(listed) ~= "table" or not tables.position(M.EDGES, edge) then
      return nil, ("'plays' is not a list of edges (they are: %s)"):format(table.concat(M.EDGES, ", "))
    end
    plays[edge] = true
  end
  return plays
end

---The number that stands for a symbol.
---@param name string
---@return integer
function M.symbol(name)
  local hash = 0xcbf29ce484222325
  for i = 1, #name + 1 do
    hash = (hash ~ (name:byte(i) or 0)) * 0x100000001b3
  end
  return name == "" and 0 or hash >> 11
end

---The number of each input's cell, by name.
---@class boceto.Cells
---@field sensors table<string, integer>
---@field actions table<string, integer> its result; the next cells hold its outputs, in order
---@field count integer

---@param action boceto.Action
---@return boceto.Variable[] inputs, boceto.Variable[] outputs
function M.parameters_of(action)
  local inputs, outputs = {}, {}
  for _, parameter in ipairs(action.parameters) do
    table.insert((parameter.direction or "in") == "in" and inputs or outputs, parameter)
  end
  return inputs, outputs
end

---Joins the lanes of each vector.
---@param lanes { name: string, type: string, width: integer? }[]
---@return { name: string, type: string, first: integer, width: integer? }[] wholes
function M.wholes_of(lanes)
  local wholes, at = {}, 1
  while lanes[at] do
    local lane = lanes[at]
    local width = (lane.width or 0) > 1 and lane.width or nil
    wholes[#wholes + 1] =
      { name = width and lane.name:sub(1, -3) or lane.name, type = lane.type, first = at, width = width }
    at = at + (width or 1)
  end
  return wholes
end

---A value as the runtime takes it.
---@param whole { type: string, width: integer? }
---@param numbers number[]
---@param first integer where it is among those
---@return boceto.Value
function M.value_of(whole, numbers, first)
  if whole.width then
    return table.move(numbers, first, first + whole.width - 1, 1, {})
  end
  return whole.type ~= "boolean" and numbers[first] or numbers[first] ~= 0
end

---@param wholes { name: string, width: integer? }[]
---@param args table<string, any>
---@param lanes any[] takes those of each argument
---@return any[] lanes
function M.add_lanes(wholes, args, lanes)
  for _, whole in ipairs(wholes) do
    tables.append(lanes, whole.width and args[whole.name] or { args[whole.name] })
  end
  return lanes
end

---@param model boceto.Model with lanes for its vectors
---@return boceto.Cells
function M.cells(model)
  local cells = { sensors = {}, actions = {}, count = #model.sensors }
  for i, sensor in ipairs(model.sensors) do
    cells.sensors[sensor.name] = i
  end
  for _, action in ipairs(model.actions) do
    cells.actions[action.name] = cells.count + 1
    cells.count = cells.count + 1 + #select(2, M.parameters_of(action))
  end
  return cells
end

---The numbers that stand for a value, one for each lane.
---@param value? boceto.Value
---@return number[]
function M.numbers_of(value)
  return type(value) == "table" and value
    or { type(value) == "string" and M.symbol(value) or value == true and 1 or value or 0 }
end

return M
