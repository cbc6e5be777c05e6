-- Lowers the observer's log. A line is the agent's number, the time, and three texts that are known
-- beforehand: what happened and why, the path, and the rest. With the log off, all this gives nothing.
local code = require "kit.code"

local M = {}

local HAPPENINGS = { "enter", "exit", "halt" } -- those with more than one reason
local REASONS =
  { "start", "transition", "initial", "history", "finish", "guard", "preemption", "timeout", "stop", "swap" }

---@class kit.Log
---@field texts string[]
---@field numbers table<string, integer> of each text, from 0
---@field agent kit.Slot
---@field why kit.Slot the reason for entering or leaving, for code that several reasons share
---@field reasons table<string, kit.Constant>
---@field routine? kit.Function takes the numbers of the three texts, if the kit supplies it
---@field table? kit.Table that routine's texts

---@param text string
---@return string
local function quote(text)
  local escaped = text:gsub('[\0-\31"\\]', function(character)
    return ("\\u%04x"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

---@param log kit.Log
---@param text string
---@return integer
local function number(log, text)
  if not log.numbers[text] then
    log.numbers[text] = #log.texts
    table.insert(log.texts, text)
  end
  return log.numbers[text]
end

---@param what string
---@param why string
---@return string
local function heading(what, why)
  return (',"what":"%s","why":"%s"'):format(what, why)
end

---A status is the number of the text that ends a line with it, and a reason adds to a heading's.
---@param lowering kit.Lowering
---@return kit.Log
function M.new(lowering)
  local log = { texts = {}, numbers = {}, reasons = {} }
  log.agent = lowering.slot("log agent", 1.0, "The agent's number in the log.")
  log.agent.public = true
  log.why = lowering.scratch("why", "integer", "The reason that the log gives.")
  number(log, "}")
  for _, status in ipairs { "running", "success", "failure", "skipped" } do
    number(log, (',"result":"%s"}'):format(status))
  end
  for i, why in ipairs(REASONS) do
    log.reasons[why] = code.named("by " .. why, i - 1)
  end
  for _, what in ipairs(HAPPENINGS) do
    for _, why in ipairs(REASONS) do
      number(log, heading(what, why))
    end
  end
  return log
end

---The names that lead to a part.
---@param lowering kit.Lowering
---@param part? boceto.Part
---@return string[]
function M.path(lowering, part)
  local path = {}
  while part do
    if not lowering.is_hidden(part) then
      table.insert(path, 1, part.name)
    end
    part = part.parent
  end
  return path
end

---A supply's statement for a happening, if it has one. A transition comes with its position.
---@alias kit.Hearer fun(part: boceto.Part, what: "enter"|"exit"|"halt"|"transition"|"test", position?: integer): any

---@param lowering kit.Lowering
---@param part boceto.Part
---@param what string
---@param position? integer
---@return kit.Statement[]
local function heard(lowering, part, what, position)
  local statements = {}
  for _, hear in ipairs(lowering.hearers) do
    statements[#statements + 1] = hear(part, what, position) or nil
  end
  return statements
end

---Whether the log or a supply wants to know what happens.
---@param lowering kit.Lowering
---@return boolean
function M.is_heard(lowering)
  return lowering.log ~= nil or lowering.hearers[1] ~= nil
end

---A condition node's test. The log has no line for it, but a supply may want to know.
---@param lowering kit.Lowering
---@param part boceto.Part
---@param test kit.Expr
---@return kit.Expr
function M.tested(lowering, part, test)
  local body = heard(lowering, part, "test")
  return body[1] and code.invoke { name = "test " .. lowering:title(part), body = body, returns = test }
    or test
end

---Writes a line.
---@param lowering kit.Lowering
---@param part boceto.Part
---@param what string
---@param why? string by default the reason last given
---@param rest? kit.Operand the number of the last text
---@param position? integer of a transition
---@return kit.Statement[]
function M.note(lowering, part, what, why, rest, position)
  local log, statements = lowering.log, heard(lowering, part, what, position)
  local path = log and M.path(lowering, part) or {}
  if not (log and path[1]) then
    return statements
  end
  for i, name in ipairs(path) do
    path[i] = quote(name)
  end
  local first = code.value(number(log, heading(what, why or REASONS[1])))
  local texts = {
    why and first or code.op(first, "+", log.why),
    code.value(number(log, (',"path":[%s],"part":%d'):format(table.concat(path, ","), part.number))),
    code.convert(rest or 0, "integer"),
  }
  local line = log.routine and code.invoke(log.routine, table.unpack(texts))
    or { op = "log", log.agent, lowering:clock(), table.unpack(texts) }
  return code.block(code.perform(line), statements)
end

---@param lowering kit.Lowering
---@param state boceto.Part
---@param position integer among its transitions
---@return kit.Statement[]
function M.fired(lowering, state, position)
  if not lowering.log then
    local tally = lowering.tallies and lowering.tallies[state.edges[position]]
    return code.block(tally and code.add(tally, 1.0), heard(lowering, state, "transition", position))
  end
  local to = state.edges[position].to
  local rest = (',"transition":%d%s}'):format(position, to and ',"target":' .. quote(to.name) or "")
  return M.note(lowering, state, "transition", "transition", number(lowering.log, rest), position)
end

---Gives the reason for what follows.
---@param lowering kit.Lowering
---@param why string
---@return kit.Statement[]
function M.reason(lowering, why)
  local log = lowering.log
  return { log and code.assign(log.why, log.reasons[why]) }
end

---Halts for a reason.
---@param lowering kit.Lowering
---@param why string
---@param halt kit.Statement[]
---@return kit.Statement[]
function M.because(lowering, why, halt)
  return code.block(halt[1] and M.reason(lowering, why), halt)
end

return M
