-- Plays a case on the C runtime, which gives the input of a harness and the lines that it must
-- print. docs/generators.md describes both.
local Dice = require "boceto.host.random_numbers"
local agents = require "boceto.run.agents"
local tables = require "boceto.host.tables"

local M = {}

local SET, NEW, SEED, SEND, TICK, SHOW, STOP, START, RELOAD, DELIVER = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
local STEP, TROUBLE, SPECIAL, GIVE, LOAD, HOLD = 11, 12, 13, 14, 15, 16
local STATUSES = { "running", "success", "failure", "skipped" }
local TICKS = 24

local STEPS = { nil, 0 / 0, -10, math.huge }
local SPECIALS = { inf = 1, ["-inf"] = 2, nan = 3, ["-nan"] = 3, ["-0"] = 4 }
local RAISE, LAST_CALL = 1, 5
local EDITED = 4 -- among the members
local LOADS = { 6, 0, 13 } -- the tick in which each agent is loaded into that

M.STATUSES = STATUSES
---Those that scenarios are played with.
M.COMMANDS = {
  NEW = NEW,
  SEED = SEED,
  SEND = SEND,
  TICK = TICK,
  DELIVER = DELIVER,
  HOLD = HOLD,
  APPEND = 17,
  DIVIDE = 18,
  FILL = 19,
  ASSIGN = 20,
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
local function parameters_of(action)
  local inputs, outputs = {}, {}
  for _, parameter in ipairs(action.parameters) do
    table.insert((parameter.direction or "in") == "in" and inputs or outputs, parameter)
  end
  return inputs, outputs
end

local RANGES = { boolean = { 0, 1 }, number = { -2, -1, 0, 1, 2 }, handle = { 0, 1, 2 } }

---Joins the lanes of each vector.
---@param lanes { name: string, type: string, width: integer? }[]
---@return { name: string, type: string, first: integer, width: integer? }[] wholes
local function wholes_of(lanes)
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
M.wholes_of = wholes_of

---A value as the runtime takes it.
---@param whole { type: string, width: integer? }
---@param numbers number[]
---@param first integer where it is among those
---@return boceto.Value
local function value_of(whole, numbers, first)
  if whole.width then
    return table.move(numbers, first, first + whole.width - 1, 1, {})
  end
  return whole.type ~= "boolean" and numbers[first] or numbers[first] ~= 0
end

---@param wholes { name: string, width: integer? }[]
---@param args table<string, any>
---@param lanes any[] takes those of each argument
---@return any[] lanes
local function add_lanes(wholes, args, lanes)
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
    cells.count = cells.count + 1 + #select(2, parameters_of(action))
  end
  return cells
end

---A line that a harness must print: its tag, then values.
---@class boceto.Expected
---@field [integer] any
---@field tick integer
---@field agent integer
---@field names? table<integer, string> of the values that are variables
---@field ignored? table<string, true> the tags of lines that may come before it

---@class boceto.Tape
---@field input (string|integer[])[] lines; in a list, the last number is that of a member
---@field expected boceto.Expected[]
---@field package values number[] of the cells
---@field package numbers? number[] those of a case of extremes
---@field plays boceto.Plays
---@field package edges boceto.Dice for those, so that the rest is the same without them
---@field package bursts boceto.Dice likewise, for more events and their fields
---@field package raising table<integer, boolean?> by cell
---@field package stopped table<integer, integer> by agent, the tick in which to start it again
---@field package ignored? table<string, true>
---@field package unsure integer the cells up to this one are sensors that code may read more or less often
---@field tick integer
---@field agent integer
local Tape = {}
Tape.__index = Tape

function Tape:command(command, subject, value)
  self.input[#self.input + 1] = ("%d %d %d"):format(command, subject, value or 0)
end

function Tape:expect(line)
  line.tick, line.agent, line.ignored = self.tick, self.agent, self.ignored
  self.expected[#self.expected + 1] = not (self.ignored and self.ignored[line[1]]) and line or nil
end

---@param cell integer
function Tape:heed_trouble(cell)
  if self.raising[cell] then
    error(cell)
  end
end

---Calls an agent, and expects the error of a cell if one was raised.
---@param method function
---@param ... any
---@return boolean ok, any result
function Tape:call(method, ...)
  local ok, result = pcall(method, ...)
  if not ok then
    self:expect { "raised", math.type(result) and result or error(result, 0) }
  end
  return ok, result
end

---@param action boceto.Action
---@return fun(line: any[], args: table<string, any>) log expects a line with the action's arguments after it
---@return { name: string, type: string, first: integer, width: integer? }[] outputs
function Tape:logger(action)
  local inputs, outputs = parameters_of(action)
  inputs, outputs = wholes_of(inputs), wholes_of(outputs)
  return function(line, args)
    self:expect(add_lanes(outputs, args, add_lanes(inputs, args, line)))
  end,
    outputs
end

---@param cell integer
---@param action boceto.Action
---@return { run: boceto.Run, halt: boceto.Halt }
function Tape:action(cell, action)
  local log, outputs = self:logger(action)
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
function Tape:sensor(cell, whole, parameters)
  local wholes = wholes_of(parameters)
  return function(_, args)
    self:heed_trouble(cell)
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
---@param numbers? number[]
---@return boceto.Host host
---@return table<integer, integer[]> choices what each cell in use may hold
---@return integer[] callbacks the cells of sensors and actions
function Tape:host(plans, cells, numbers)
  local host, choices, callbacks = { sensors = {}, actions = {} }, {}, {}
  local ranges = tables.copy({ number = numbers }, tables.copy(RANGES))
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
  return host, choices, callbacks
end

---@param agent boceto.Agent
---@param plan boceto.Plan
function Tape:show(agent, plan)
  self:command(SHOW, self.agent)
  local line = { "variables", names = {} } ---@type table
  for _, variable in ipairs(plan.variables) do
    if not (variable.owner or variable.role) then
      line[#line + 1] = agent:get(variable.name)
      line.names[#line] = variable.name
    end
  end
  self:expect(line)
  if self.plays.events and plan.queue then
    self:expect { "lost", agent:lost() }
  end
  self:expect { "path", table.concat(agent:active(), "/") }
  for _, leaf in ipairs(self.plays.leaves and agent:leaves() or {}) do
    self:expect { "leaf", table.concat(leaf, "/") }
  end
end

---Sends an event, unless it has a field that no integer can give.
---@param agent boceto.Agent
---@param plan boceto.Plan
---@param index integer in the plan's events, or past them
function Tape:send(agent, plan, index)
  local event, held, fields = plan.events[index], {}, {}
  local lanes = event and plan.queue and (plan.messages[event.message] or event).fields or {}
  for i, lane in ipairs(lanes) do
    if not RANGES[lane.type] then
      return
    end
    held[i] = self.bursts:pick(RANGES[lane.type])
    self:command(HOLD, i, held[i])
  end
  for _, whole in ipairs(wholes_of(lanes)) do
    fields[whole.name] = value_of(whole, held, whole.first)
  end
  if event then
    self:command(SEND, self.agent, index)
    local queued = agent:send(event.name, lanes[1] and fields)
    if self.plays.events and plan.queue then
      self:expect { "sent", queued }
    end
  end
end

---Has a few sensors and actions raise, or call their agent, which the runtime refuses.
---@param callbacks integer[]
---@return integer[] cells
function Tape:make_trouble(callbacks)
  local cells = {}
  for _ = 1, callbacks[1] and self.edges:chance(20) and 3 or 0 do
    local cell, raises = self.edges:pick(callbacks), self.edges:chance(60)
    if self.plays[raises and "errors" or "calls"] then
      cells[#cells + 1], self.raising[cell] = cell, raises
      self.ignored = raises and cell <= self.unsure and { raised = true, status = true } or self.ignored
      self:command(TROUBLE, cell, raises and RAISE or self.edges:integer(RAISE + 1, LAST_CALL))
    end
  end
  return cells
end

---Replaces an agent by one of another member, which goes on from its saved state.
---@param agent boceto.Agent
---@param edited boceto.Member
---@param host boceto.Host
---@return boceto.Agent
function Tape:load(agent, edited, host)
  local loaded = assert(edited.program:agent(host))
  self.input[#self.input + 1], self.ignored = { LOAD, self.agent, EDITED }, { halt = true }
  assert(loaded:restore(agent:save()))
  self:show(loaded, edited.plan)
  self.ignored = nil
  agent.crowd:close()
  return loaded
end

---@param agent boceto.Agent
---@param elapsed? number
function Tape:step(agent, elapsed)
  local ok, status = self:call(agent.tick, agent, elapsed)
  if ok then
    self:expect { "status", status or "none" }
  end
end

---What may come before a tick, if the harness plays it.
---@param agent boceto.Agent
---@param plan boceto.Plan
function Tape:draw_edge(agent, plan)
  local edge = self.edges:pick { "stop", "steps", false, false, false, false }
  if not (self.plays[edge] and self.edges:chance(25)) then
    return
  elseif edge == "stop" then
    self:command(STOP, self.agent)
    self:call(agent.stop, agent)
    self.stopped[self.agent] = self.tick + self.edges:integer(1, 2)
    return
  end
  local step = self.edges:integer(1, 4)
  self:command(STEP, self.agent, step)
  if step == 1 then
    self:step(agent)
  else
    assert(not pcall(agent.tick, agent, STEPS[step]), "the runtime took a bad time step")
    self:expect { self.ignored and "status" or "refused" }
  end
  self:show(agent, plan)
end

---One agent's part in a tick.
---@param agent boceto.Agent
---@param plan boceto.Plan
---@param dice boceto.Dice
function Tape:turn(agent, plan, dice)
  local number, chance = self.agent, dice:integer(1, 100)
  if self.stopped[number] == self.tick then
    self:command(START, number)
    self:call(agent.start, agent)
  end
  if self.tick == 1 and number == 3 then
    self:command(START, number)
    self:call(agent.start, agent)
    self:show(agent, plan)
  elseif self.tick == 2 * number then
    local seed = dice:pick { 0, dice:integer(1, 2147483646) }
    self:command(SEED, number, seed)
    agent:seed(seed)
  elseif chance <= 4 then
    self:command(STOP, number)
    self:call(agent.stop, agent)
    self:show(agent, plan)
    self:command(START, number)
    self:call(agent.start, agent)
  end
  self:send(agent, plan, dice:integer(1, math.max(6, 2 * #plan.events)))
  for _ = 1, self.plays.events and plan.events[1] and self.bursts:pick { 0, 0, 0, 1, 1, 3 } or 0 do
    self:send(agent, plan, self.bursts:integer(1, #plan.events))
  end
  if chance > 88 or self.numbers and chance > 50 then -- the runtime's agent carries on, as the restored one must
    self:command(RELOAD, number)
  end
  if self.numbers and self.plays.integers and chance % 4 == 0 then
    self:command(GIVE, number, 60000 + chance)
    agent:set(plan.variables[1].name, 60000 + chance)
  end
  self:draw_edge(agent, plan)
  local elapsed = dice:pick { 0, 10, 10, 20, 50 }
  self:command(TICK, number, elapsed)
  self:step(agent, elapsed)
  self:show(agent, plan)
end

---A tape with nothing on it.
---@param plays boceto.Plays
---@return boceto.Tape
function M.tape(plays)
  return setmetatable({ input = {}, expected = {}, values = {}, tick = 0, agent = 0, plays = plays }, Tape)
end

---Plays a team. A cell's values depend only on the seed, so a smaller behaviour meets the same ones.
---@param members boceto.Member[] three, and then any that agents 1 and 3 are loaded into
---@param cells boceto.Cells
---@param case boceto.Trial
---@param plays boceto.Plays
---@return boceto.Tape
function M.record(members, cells, case, plays)
  local seed, plans = case.seed, tables.map(members, function(member)
    return member.plan
  end)
  local tape = M.tape(plays)
  tape.numbers, tape.edges, tape.raising, tape.stopped = case.values, Dice.new(~seed), {}, {}
  tape.bursts = Dice.new(seed + (1 << 40))
  tape.unsure = case.library and #tables.keys(cells.sensors) or 0
  local host, choices, callbacks = tape:host(plans, cells, case.values)
  local team, sources, dice = {}, {}, Dice.new(seed)
  for i = 1, 3 do
    team[i], tape.input[i] = assert(members[i].program:agent(host)), { NEW, i, i }
  end
  for cell = 1, cells.count do
    sources[#sources + 1] = choices[cell] and { cell = cell, dice = Dice.new(seed << 16 | cell) }
  end
  for tick = 1, TICKS do
    for _, source in ipairs(sources) do
      local value = source.dice:pick(choices[source.cell])
      if tick == 1 or source.dice:chance(70) and value ~= tape.values[source.cell] then
        tape.values[source.cell] = value
        local special = SPECIALS[("%g"):format(value)]
        tape:command(special and SPECIAL or SET, source.cell, special or value)
      end
    end
    for i = 1, 3 do
      tape.tick, tape.agent = tick, i
      if members[EDITED] and LOADS[i] == tick then
        team[i], plans[i] = tape:load(team[i], members[EDITED], host), plans[EDITED]
      end
      local troubled = tape:make_trouble(callbacks)
      tape:turn(team[i], plans[i], dice)
      for _, cell in ipairs(troubled) do
        tape.raising[cell], tape.ignored = nil, nil
        tape:command(TROUBLE, cell, 0)
      end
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
    return type(line) == "table" and ("%d %d %d"):format(line[1], line[2], positions[line[3]]) or line
  end)
  return table.concat(lines, "\n") .. "\n"
end

return M
