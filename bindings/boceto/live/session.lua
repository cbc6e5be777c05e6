-- The commands that one connected game is given, and what it answers.
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"
local wire = require "boceto.live.wire"

local M = {}

local MAX_PENDING, MAX_REFUSAL = 16384, 1024

---@class boceto.Session
---@field line boceto.Line
---@field pending integer commands that have no answer yet
---@field fault? string why it cannot go on
---@field changed? boolean its kinds or the tunings have, since it was last told what it lacks
---@field asked table<boceto.GameKind|string, any> for a kind or a behaviour, the state of the files that was last acted on
---@field renewing table<boceto.GameKind, true> those that have yet to answer that
---@field signatures? boceto.Signatures as the game's own code has them, so far as that can be told
---@field is_prepared? boolean the folders that it reloads from have been looked at
---@field met table<string, true> the behaviours that it has been seen to run
---@field refusals table<string, string> why each of those was last not renewed
---@field tuned table<string, table<string, boceto.Tuned>> by behaviour, the constants that it has been given
---@field private serial integer
---@field private hearers table<number, fun(refusal?: string)>
local Session = {}
Session.__index = Session

---@param line boceto.Line
---@return boceto.Session
function M.new(line)
  local asked = setmetatable({}, { __mode = "k" })
  return setmetatable({
    line = line,
    pending = 0,
    serial = 0,
    hearers = {},
    asked = asked,
    renewing = {},
    met = {},
    refusals = {},
    tuned = {},
  }, Session)
end

---@param name string the command's
---@param values (number|string)[] what follows its serial
---@param hear fun(refusal?: string) is called with the answer
function Session:ask(name, values, hear)
  local record = wire.record(name, tables.append({ self.serial + 1 }, values))
  if #record > wire.MAX_RECORD then
    return hear "it is too large to send (the link takes 4 MiB)"
  end
  self.serial, self.pending = self.serial + 1, self.pending + 1
  self.hearers[self.serial] = hear
  self.fault = self.fault or self.pending > MAX_PENDING and "it does not answer" or nil
  self.line:send(record)
end

---Takes a `done`. It refuses through `failure.stop`.
---@param numbers number[]
function Session:answer(numbers)
  local hear, text = self.hearers[numbers[1] or 0], wire.text(numbers, 2)
  if not (hear and text) then
    return failure.stop("it answered a command that it was not given", "damaged")
  end
  self.hearers[numbers[1]], self.pending = nil, self.pending - 1
  text = text:sub(1, MAX_REFUSAL):gsub("[\0-\31\127]", " "):gsub("\194[\128-\159]", " ")
  hear(text ~= "" and (utf8.len(text) and text or text:gsub("[\128-\255]", "?")) or nil)
end

return M
