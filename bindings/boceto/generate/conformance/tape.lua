-- The input of a harness, and the lines that it must print for that.
local protocol = require "boceto.generate.conformance.protocol"
local tables = require "boceto.host.tables"

local M = {}

local C, DIGIT = protocol.COMMANDS, 65536
local SPECIALS = { inf = 1, ["-inf"] = 2, nan = 3, ["-nan"] = 3, ["-0"] = 4 }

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
---@field compared table<string, true> the features that some line depends on
---@field plays boceto.Plays
---@field ignored? table<string, true> the tags of lines that are not compared just now
---@field tick integer
---@field agent integer
local Tape = {}
Tape.__index = Tape

---A tape with nothing on it.
---@param plays boceto.Plays
---@return boceto.Tape
function M.new(plays)
  return setmetatable({ input = {}, expected = {}, compared = {}, tick = 0, agent = 0, plays = plays }, Tape)
end

---@param command integer
---@param subject integer
---@param value? number a whole one
function Tape:command(command, subject, value)
  self.input[#self.input + 1] = ("%d %d %d"):format(command, subject, value or 0)
end

---@param line table
---@param feature? string that it is there for
function Tape:expect(line, feature)
  if not (self.ignored and self.ignored[line[1]]) then
    line.tick, line.agent, line.ignored = self.tick, self.agent, self.ignored
    self.expected[#self.expected + 1], self.compared[feature or "ticks"] = line, true
  end
end

---Gives the harness a number exactly, in whole digits and a count of places after the point.
---@param slot integer among the numbers that it holds
---@param number number
---@return boolean given false if it is not finite, and the harness cannot hold that
function Tape:hold(slot, number)
  local rest, places, digits = math.abs(number + 0.0), 0, {}
  local special = SPECIALS[("%g"):format(number)]
  if special and self.plays.answers then
    self:command(C.HOLD_SPECIAL, slot, special)
    return true
  elseif rest == math.huge or rest ~= rest then
    return false
  end
  while rest % 1 ~= 0 do
    rest, places = rest * DIGIT, places + 1
  end
  repeat
    table.insert(digits, 1, number < 0 and -(rest % DIGIT) or rest % DIGIT)
    rest = rest // DIGIT
  until rest == 0
  for i, digit in ipairs(digits) do
    self:command(i == 1 and C.HOLD or C.APPEND, slot, digit)
  end
  for _ = 1, places do
    self:command(C.DIVIDE, slot, DIGIT)
  end
  return true
end

---@param cell integer
---@param value number|string a whole number, one that is special, or a symbol
function Tape:set(cell, value)
  if type(value) == "string" then
    self:hold(1, protocol.symbol(value))
    return self:command(C.FILL, cell, 1)
  end
  local special = SPECIALS[("%g"):format(value)]
  self:command(special and C.SPECIAL or C.SET, cell, special or value)
end

---@param action boceto.Action
---@return fun(line: any[], args: table<string, any>) log expects a line with the action's arguments after it
---@return { name: string, type: string, first: integer, width: integer? }[] outputs
function Tape:logger(action)
  local inputs, outputs = protocol.parameters_of(action)
  inputs, outputs = protocol.wholes_of(inputs), protocol.wholes_of(outputs)
  return function(line, args)
    self:expect(protocol.add_lanes(outputs, args, protocol.add_lanes(inputs, args, line)))
  end,
    outputs
end

---@param agent boceto.Agent
---@param plan boceto.Plan
function Tape:show(agent, plan)
  self:command(C.SHOW, self.agent)
  local line = { "variables", names = {} } ---@type table<any, any>
  for _, variable in ipairs(plan.variables) do
    if not (variable.owner or variable.role) then
      line[#line + 1] = agent:get(variable.name)
      line.names[#line] = variable.name
    end
  end
  self:expect(line)
  if self.plays.events and plan.queue then
    self:expect({ "lost", agent:lost() }, "events")
  end
  self:expect { "path", table.concat(agent:active(), "/") }
  for i, leaf in ipairs(self.plays.leaves and agent:leaves() or {}) do
    self:expect({ "leaf", table.concat(leaf, "/") }, i > 1 and "leaves" or nil)
  end
end

---@param positions integer[] of each member's behaviour in the job
---@return string
function Tape:text(positions)
  local lines = tables.map(self.input, function(line)
    return type(line) == "table" and ("%d %d %d"):format(line[1], line[2], positions[line[3]]) or line
  end)
  return table.concat(lines, "\n") .. "\n"
end

return M
