-- Notes what a scenario does to its agents, and what they do, as a tape that a harness can play.
local protocol = require "boceto.generate.conformance.protocol"
local tables = require "boceto.host.tables"
local tapes = require "boceto.generate.conformance.tape"

local M = {}

local C, numbers_of = protocol.COMMANDS, protocol.numbers_of
local RESULTS = { running = 1, success = 2, failure = 3, [true] = 2, [false] = 3 }

---@class boceto.Recorder
---@field tape boceto.Tape
---@field obstacle? string why the harness cannot play it
---@field room integer the most numbers that the answers of a tick have taken
---@field package cells boceto.Cells
---@field package is_team boolean
---@field package members integer
---@field package sent table<integer, number> what the harness has in each cell
---@field package needed table<integer, number> what the tick in hand has found in each
---@field package answers number[] that tick's rows: a callback's cell, a count of arguments, those, a cell and its value
---@field package asked table<string, number> the same values, by their arguments and cell
---@field package answered number[] those that the harness has
local Recorder = {}
Recorder.__index = Recorder

---@param cells boceto.Cells
---@param plays boceto.Plays
---@param members integer
---@param is_team boolean
---@return boceto.Recorder
function M.new(cells, plays, members, is_team)
  local self = { tape = tapes.new(plays), cells = cells, members = members, is_team = is_team }
  self.sent, self.answered, self.room = {}, {}, 0
  if members > protocol.TEAM and not plays.answers then
    self.obstacle = ("its harness plays at most %d agents"):format(protocol.TEAM)
  end
  return setmetatable(self, Recorder)
end

---@param a number
---@param b? number
---@return boolean same to the bit
local function is_same(a, b)
  return b ~= nil and string.pack("d", a) == string.pack("d", b)
end

---@param self boceto.Recorder
---@param slot integer among the numbers that the harness holds
---@param number number
local function hold(self, slot, number)
  if not self.tape:hold(slot, number) then
    self.obstacle = "it gives a number that is not finite"
  end
end

---Has the cells from one on give a value in the tick in hand.
---@param self boceto.Recorder
---@param cell integer
---@param value? boceto.Value
---@param name string
local function need(self, cell, value, name)
  for i, number in ipairs(numbers_of(value)) do
    if not is_same(number, self.needed[cell + i - 1] or number) then
      self.obstacle = ("'%s' gives different values within one tick"):format(name)
    end
    self.needed[cell + i - 1] = number
  end
end

---The same for a value that may depend on arguments. It must depend on nothing else within a tick.
---@param self boceto.Recorder
---@param call { name: string, cell: integer?, arguments: number[] } with no cell, each lane is a call of its own
---@param cell integer
---@param value? boceto.Value
local function answer(self, call, cell, value)
  if not (self.tape.plays.answers and call.arguments[1]) then
    return need(self, cell, value, call.name)
  end
  for i, number in ipairs(numbers_of(value)) do
    local asked = table.concat(call.arguments, ",") .. ":" .. cell + i - 1
    if not is_same(number, self.asked[asked] or number) then
      self.obstacle = ("'%s' gives different values within one tick"):format(call.name)
    end
    self.asked[asked] = number
    tables.append(self.answers, { call.cell or cell + i - 1, #call.arguments })
    tables.append(tables.append(self.answers, call.arguments), { cell + i - 1, number })
  end
end

---@param args table<string, boceto.Value>
---@param ... boceto.Variable[] parameters, with lanes
---@return number[]
local function arguments_of(args, ...)
  local numbers = {}
  for _, parameters in ipairs { ... } do
    for _, whole in ipairs(protocol.wholes_of(parameters)) do
      tables.append(numbers, numbers_of(args[whole.name]))
    end
  end
  return numbers
end

---A host that does as another does, and notes it.
---@param self boceto.Recorder
---@param plan boceto.Plan
---@param host boceto.Host
---@return boceto.Host
local function watched(self, plan, host)
  local sensors, actions = {}, {}
  for _, whole in ipairs(protocol.wholes_of(plan.sensors)) do
    local cell, sense = self.cells.sensors[plan.sensors[whole.first].name], assert(host.sensors)[whole.name]
    local parameters = plan.sensors[whole.first].parameters or {}
    for _, parameter in ipairs(parameters) do
      if parameter.type == "boolean" and not self.tape.plays.answers then
        self.obstacle = ("its harness cannot answer '%s', which takes a boolean"):format(whole.name)
      end
    end
    sensors[whole.name] = function(agent, args)
      local value = sense(agent, args)
      answer(self, { name = whole.name, arguments = arguments_of(args, parameters) }, cell, value)
      return value
    end
  end
  for _, action in ipairs(plan.actions) do
    local cell, own = self.cells.actions[action.name], assert(host.actions)[action.name]
    local log, outputs = self.tape:logger(action)
    actions[action.name] = {
      run = function(agent, args, first)
        local call = { name = action.name, cell = cell }
        call.arguments = arguments_of(args, protocol.parameters_of(action))
        log({ "act", cell, first }, args)
        local result = own.run(agent, args, first)
        need(self, cell, RESULTS[result], action.name)
        for _, output in ipairs(outputs) do
          answer(self, call, cell + output.first, args[output.name])
        end
        return result
      end,
      halt = function(agent, args)
        log({ "halt", cell }, args)
        own.halt(agent, args)
      end,
    }
  end
  return { sensors = sensors, actions = actions }
end

---Gives the harness the numbers of the tick's answers that differ, and the 0 that ends them.
---@param self boceto.Recorder
local function set_answers(self)
  table.insert(self.answers, 0)
  self.room = math.max(self.room, #self.answers)
  for i, number in ipairs(self.answers) do
    if not is_same(number, self.answered[i]) then
      self.answered[i] = number
      hold(self, 1, number)
      self.tape:command(C.ANSWER, i, 1)
    end
  end
end

---Sets the cells that differ. Code may read a sensor that the runtime did not, so each has its value.
---@param self boceto.Recorder
---@param plan boceto.Plan
---@param host boceto.Host that notes what it is asked
---@param agent boceto.Agent
local function set_cells(self, plan, host, agent)
  for _, whole in ipairs(protocol.wholes_of(plan.sensors)) do
    if not plan.sensors[whole.first].parameters then
      assert(host.sensors)[whole.name](agent, {})
    end
  end
  for _, sensor in ipairs(plan.sensors) do
    local cell = self.cells.sensors[sensor.name]
    self.needed[cell] = self.needed[cell] or self.sent[cell] or 0
  end
  for cell = 1, self.cells.count do
    if self.needed[cell] and not is_same(self.needed[cell], self.sent[cell]) then
      self.sent[cell] = self.needed[cell]
      hold(self, 1, self.needed[cell])
      self.tape:command(C.FILL, cell, 1)
    end
  end
  if self.tape.plays.answers then
    set_answers(self)
  end
end

---@param self boceto.Recorder
---@param member integer
---@param slots { name: string }[] variables or constants, with lanes
---@param before integer how many of the harness's slots come before them
---@param name string
---@param value boceto.Value
local function assign(self, member, slots, before, name, value)
  for _, whole in ipairs(protocol.wholes_of(slots)) do
    if whole.name == name then
      for i, number in ipairs(numbers_of(value)) do
        hold(self, 1, number)
        self.tape:command(C.ASSIGN, member, before + whole.first + i - 1)
      end
      return
    end
  end
  self.obstacle = ("generated code does not let the game set '%s'"):format(name)
end

---@param self boceto.Recorder
---@param member integer
---@param plan boceto.Plan
---@param name string
---@param fields table<string, boceto.Value>
---@return boolean has_entry
local function send(self, member, plan, name, fields)
  for index, event in ipairs(plan.events) do
    if event.name == name then
      local lanes = plan.queue and (plan.messages[event.message] or event).fields or {}
      if event.message and (fields.from or 0) ~= 0 and #lanes < #event.fields then
        self.obstacle = ("generated code does not let the game say who '%s' is from"):format(name)
      end
      for _, whole in ipairs(protocol.wholes_of(lanes)) do
        for lane = whole.first, whole.first + (whole.width or 1) - 1 do
          local given = fields[whole.name] ~= nil and numbers_of(fields[whole.name])[lane - whole.first + 1]
          hold(self, lane, given or numbers_of(lanes[lane].default)[1])
        end
      end
      self.tape:command(C.SEND, member, index)
      return true
    end
  end
  return false
end

---Gives a command its number: as it stands if it can, and otherwise held.
---@param self boceto.Recorder
---@param commands integer[] the plain one, and the one for a held number
---@param member integer
---@param number number
---@param obstacle string for a harness that has only the first
local function give(self, commands, member, number, obstacle)
  if number % 1 == 0 and number < 1 << 31 then
    self.tape:command(commands[1], member, number)
  elseif self.tape.plays.answers then
    hold(self, 1, number)
    self.tape:command(commands[2], member)
  else
    self.obstacle = obstacle
  end
end

---Gives an agent methods of its own, which note each call.
---@param self boceto.Recorder
---@param member integer
---@param plan boceto.Plan
---@param host boceto.Host
---@param agent boceto.Agent
local function watch(self, member, plan, host, agent)
  local tape, plain, set_constant, variables = self.tape, getmetatable(agent).__index, agent.crowd.set, {}
  for _, variable in ipairs(plan.variables) do
    variables[#variables + 1] = not (variable.owner or variable.role) and variable or nil
  end
  function agent.seed(_, seed)
    give(self, { C.SEED, C.HELD_SEED }, member, seed, "its seed is too large for its harness")
    plain.seed(agent, seed)
  end
  function agent.set(_, name, value)
    assign(self, member, variables, 0, name, value)
    plain.set(agent, name, value)
  end
  function agent.crowd.set(crowd, name, value)
    assign(self, member, plan.constants, #variables, name, value)
    return set_constant(crowd, name, value)
  end
  function agent.send(_, name, fields)
    local queued, message, code = plain.send(agent, name, fields)
    local is_heard = queued or code == "limit"
    if not send(self, member, plan, name, fields or {}) and is_heard then
      self.obstacle = ("generated code takes '%s' only from a team-mate"):format(name)
    elseif plan.queue and is_heard then
      tape:expect { "sent", queued }
    end
    return queued, message, code
  end
  function agent.tick(_, elapsed)
    tape.tick, tape.agent = tape.tick + (member == 1 and 1 or 0), member
    self.needed, self.answers, self.asked = {}, {}, {}
    local status = plain.tick(agent, elapsed)
    set_cells(self, plan, host, agent)
    give(self, { C.TICK, C.HELD_TICK }, member, elapsed, "its harness takes only a whole '$dt', under 2^31")
    tape:expect { "status", status }
    tape:show(agent, plan)
    if self.is_team and member == self.members then
      tape:command(C.DELIVER, 0)
    end
    return status
  end
end

---A stand-in for a member's program, whose one agent is recorded.
---@param member integer
---@param program boceto.Program
---@param plan boceto.Plan
---@return boceto.Program
function Recorder:program(member, program, plan)
  local stand_in = tables.copy(program)
  function stand_in.agent(_, given)
    local host = watched(self, plan, given)
    local agent = assert(program:agent(host))
    table.insert(self.tape.input, { C.NEW, member, member })
    watch(self, member, plan, host, agent)
    return agent
  end
  return stand_in
end

return M
