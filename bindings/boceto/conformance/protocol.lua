-- Plays a case on the C runtime, which gives the input of a harness and the lines that it must
-- print. docs/generators.md describes both.
local Dice = require "boceto.dice"
local agents = require "boceto.agents"
local tables = require "boceto.tables"

local M = {}

local SET, NEW, SEED, SEND, TICK, SHOW, STOP, START, RELOAD, DELIVER = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
local STATUSES = { "running", "success", "failure", "skipped" }
local TICKS = 24

M.STATUSES = STATUSES

---The number of each input's cell, by name.
---@class boceto.Cells
---@field sensors table<string, integer>
---@field actions table<string, integer> its result; the next cells hold its outputs, in order
---@field count integer

---@param action boceto.Action
---@return boceto.Variable[] inputs, boceto.Variable[] outputs
local function parameters_of(action)
  local inputs, outputs = {}, {}
  for _, parameter in ipairs(action.parameters) do
    table.insert((parameter.direction or "in") == "in" and inputs or outputs, parameter)
  end
  return inputs, outputs
end

---@param model boceto.Model
---@return boceto.Cells
function M.cells(model)
  local cells = { sensors = {}, actions = {}, count = #model.sensors }
  for i, sensor in ipairs(model.sensors) do
    cells.sensors[sensor.name] = i
  end
  for _, action in ipairs(model.actions) do
    cells.actions[action.name] = cells.count + 1
    cells.count = cells.count + 1 + #select(2, parameters_of(action))
  end
  return cells
end

---A line that a harness must print: its tag, then values.
---@class boceto.Expected
---@field [integer] any
---@field tick integer
---@field agent integer

---@class boceto.Tape
---@field input (string|integer)[] lines; a number stands for NEW of that member of the team
---@field expected boceto.Expected[]
---@field package values number[] of the cells
---@field package tick integer
---@field package agent integer
local Tape = {}
Tape.__index = Tape

function Tape:command(command, subject, value)
  self.input[#self.input + 1] = ("%d %d %d"):format(command, subject, value or 0)
end

function Tape:expect(line)
  line.tick, line.agent = self.tick, self.agent
  self.expected[#self.expected + 1] = line
end

---@param cell integer
---@param action boceto.Action
---@return { run: boceto.Run, halt: boceto.Halt }
function Tape:action(cell, action)
  local inputs, outputs = parameters_of(action)
  local function log(line, args)
    for _, list in ipairs { inputs, outputs } do
      for _, parameter in ipairs(list) do
        line[#line + 1] = args[parameter.name]
      end
    end
    self:expect(line)
  end
  return {
    run = function(_, args, first)
      log({ "act", cell, first }, args)
      for i, output in ipairs(outputs) do
        local value = self.values[cell + i]
        args[output.name] = output.type ~= "boolean" and value or value ~= 0
      end
      return STATUSES[self.values[cell]]
    end,
    halt = function(_, args)
      log({ "halt", cell }, args)
    end,
  }
end

local RANGES = { boolean = { 0, 1 }, number = { -2, -1, 0, 1, 2 }, handle = { 0, 1, 2 } }

---@param plans boceto.Plan[]
---@param cells boceto.Cells
---@return boceto.Host host
---@return table<integer, integer[]> choices what each cell in use may hold
function Tape:host(plans, cells)
  local host, choices = { sensors = {}, actions = {} }, {}
  for _, plan in ipairs(plans) do
    for _, sensor in ipairs(plan.sensors) do
      local cell = cells.sensors[sensor.name]
      choices[cell] = RANGES[sensor.type]
      host.sensors[sensor.name] = function()
        return sensor.type == "number" and self.values[cell] or self.values[cell] ~= 0
      end
    end
    for _, action in ipairs(plan.actions) do
      local cell = cells.actions[action.name]
      choices[cell] = action.condition and { 2, 3 } or { 1, 1, 1, 2, 2, 3 }
      for i, output in ipairs((select(2, parameters_of(action)))) do
        choices[cell + i] = RANGES[output.type]
      end
      host.actions[action.name] = self:action(cell, action)
    end
  end
  return host, choices
end

---@param agent boceto.Agent
---@param plan boceto.Plan
function Tape:show(agent, plan)
  self:command(SHOW, self.agent)
  local line = { "variables" } ---@type any[]
  for _, variable in ipairs(plan.variables) do
    if not variable.owner then
      line[#line + 1] = agent:get(variable.name)
    end
  end
  self:expect(line)
  self:expect { "path", table.concat(agent:active(), "/") }
end

---One agent's part in a tick.
---@param agent boceto.Agent
---@param plan boceto.Plan
---@param dice boceto.Dice
function Tape:turn(agent, plan, dice)
  local number, chance = self.agent, dice:integer(1, 100)
  if self.tick == 1 and number == 3 then
    self:command(START, number)
    agent:start()
    self:show(agent, plan)
  elseif self.tick == 2 * number then
    local seed = dice:pick { 0, dice:integer(1, 2147483646) }
    self:command(SEED, number, seed)
    agent:seed(seed)
  elseif chance <= 4 then
    self:command(STOP, number)
    agent:stop()
    self:show(agent, plan)
    self:command(START, number)
    agent:start()
  end
  local sent = dice:integer(1, math.max(6, 2 * #plan.events))
  if plan.events[sent] then
    self:command(SEND, number, sent)
    agent:send(plan.events[sent].name)
  end
  if chance > 88 then -- the runtime's agent carries on, as the restored one must
    self:command(RELOAD, number)
  end
  local elapsed = dice:pick { 0, 10, 10, 20, 50 }
  self:command(TICK, number, elapsed)
  self:expect { "status", agent:tick(elapsed) }
  self:show(agent, plan)
end

---Plays a team. A cell's values depend only on the seed, so a smaller behaviour meets the same ones.
---@param members { plan: boceto.Plan, program: boceto.Program }[] three
---@param cells boceto.Cells
---@param seed integer
---@return boceto.Tape
function M.record(members, cells, seed)
  local tape = setmetatable({ input = {}, expected = {}, values = {}, tick = 0, agent = 0 }, Tape)
  local host, choices = tape:host({ members[1].plan, members[2].plan }, cells)
  local team, sources, dice = {}, {}, Dice.new(seed)
  for i, member in ipairs(members) do
    team[i], tape.input[i] = assert(member.program:agent(host)), i
  end
  for cell = 1, cells.count do
    sources[#sources + 1] = choices[cell] and { cell = cell, dice = Dice.new(seed << 16 | cell) }
  end
  for tick = 1, TICKS do
    for _, source in ipairs(sources) do
      local value = source.dice:pick(choices[source.cell])
      if tick == 1 or source.dice:chance(70) and value ~= tape.values[source.cell] then
        tape.values[source.cell] = value
        tape:command(SET, source.cell, value)
      end
    end
    for i, agent in ipairs(team) do
      tape.tick, tape.agent = tick, i
      tape:turn(agent, members[i].plan, dice)
    end
    tape:command(DELIVER, 0)
    agents.deliver(team)
  end
  for _, agent in ipairs(team) do
    agent.crowd:close()
  end
  return tape
end

---@param tape boceto.Tape
---@param positions integer[] of each member's behaviour in the job
---@return string
function M.input(tape, positions)
  local lines = tables.map(tape.input, function(line)
    return positions[line] and ("%d %d %d"):format(NEW, line, positions[line]) or line
  end)
  return table.concat(lines, "\n") .. "\n"
end

return M
