-- Notes what a scenario does to its agents, and what they do, as a tape that a harness can play.
local protocol = require "boceto.generate.conformance.protocol"
local tables = require "boceto.host.tables"

local M = {}

local C, DIGIT, AGENTS = protocol.COMMANDS, 65536, 3
local RESULTS = { running = 1, success = 2, failure = 3, [true] = 2, [false] = 3 }

---@class boceto.Recorder
---@field tape boceto.Tape
---@field obstacle? string why no harness can play it
---@field package cells boceto.Cells
---@field package is_team boolean
---@field package members integer
---@field package sent table<integer, number> what the harness has in each cell
---@field package needed table<integer, number> what the tick in hand has found in each
local Recorder = {}
Recorder.__index = Recorder

---@param cells boceto.Cells
---@param plays boceto.Plays
---@param members integer
---@param is_team boolean
---@return boceto.Recorder
function M.new(cells, plays, members, is_team)
  local self = { tape = protocol.tape(plays), cells = cells, members = members, is_team = is_team, sent = {} }
  self.obstacle = members > AGENTS and ("a harness plays at most %d agents"):format(AGENTS) or nil
  for spare = members + 1, AGENTS do -- a harness delivers to them all, and these never tick
    table.insert(self.tape.input, { C.NEW, spare, 1 })
  end
  return setmetatable(self, Recorder)
end

---The numbers that stand for a value, one for each lane.
---@param value? boceto.Value
---@return number[]
local function numbers_of(value)
  return type(value) == "table" and value
    or { type(value) == "string" and protocol.symbol(value) or value == true and 1 or value or 0 }
end

---Gives the harness a number exactly, in whole digits and a count of places after the point.
---@param self boceto.Recorder
---@param slot integer among the numbers that it holds
---@param number number
local function hold(self, slot, number)
  local rest, places, digits = math.abs(number + 0.0), 0, {}
  if rest == math.huge or rest ~= rest then
    self.obstacle, rest = "it gives a number that is not finite", 0
  end
  while rest % 1 ~= 0 do
    rest, places = rest * DIGIT, places + 1
  end
  repeat
    table.insert(digits, 1, number < 0 and -(rest % DIGIT) or rest % DIGIT)
    rest = rest // DIGIT
  until rest == 0
  for i, digit in ipairs(digits) do
    self.tape:command(i == 1 and C.HOLD or C.APPEND, slot, digit)
  end
  for _ = 1, places do
    self.tape:command(C.DIVIDE, slot, DIGIT)
  end
end

---Has the cells from one on give a value in the tick in hand.
---@param self boceto.Recorder
---@param cell integer
---@param value? boceto.Value
---@param name string
local function need(self, cell, value, name)
  for i, number in ipairs(numbers_of(value)) do
    if (self.needed[cell + i - 1] or number) ~= number then
      self.obstacle = ("'%s' gives different values within one tick"):format(name)
    end
    self.needed[cell + i - 1] = number
  end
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
    for _, parameter in ipairs(plan.sensors[whole.first].parameters or {}) do
      if parameter.type == "boolean" then
        self.obstacle = ("a harness cannot answer '%s', which takes a boolean"):format(whole.name)
      end
    end
    sensors[whole.name] = function(agent, args)
      local value = sense(agent, args)
      need(self, cell, value, whole.name)
      return value
    end
  end
  for _, action in ipairs(plan.actions) do
    local cell, own = self.cells.actions[action.name], assert(host.actions)[action.name]
    local log, outputs = self.tape:logger(action)
    actions[action.name] = {
      run = function(agent, args, first)
        log({ "act", cell, first }, args)
        local result = own.run(agent, args, first)
        need(self, cell, RESULTS[result], action.name)
        for _, output in ipairs(outputs) do
          need(self, cell + output.first, args[output.name], action.name)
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
    if self.needed[cell] and self.needed[cell] ~= self.sent[cell] then
      self.sent[cell] = self.needed[cell]
      hold(self, 1, self.needed[cell])
      self.tape:command(C.FILL, cell, 1)
    end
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
    if seed >= 1 << 31 then
      self.obstacle = "its seed is too large for a harness"
    end
    tape:command(C.SEED, member, seed)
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
    tape.tick, tape.agent, self.needed = tape.tick + (member == 1 and 1 or 0), member, {}
    local status = plain.tick(agent, elapsed)
    if elapsed % 1 ~= 0 or elapsed >= 1 << 31 then
      self.obstacle, elapsed = "a harness takes only a whole '$dt', under 2^31", 0
    end
    set_cells(self, plan, host, agent)
    tape:command(C.TICK, member, elapsed)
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
