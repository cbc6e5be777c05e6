-- Lowers the game's part in a harness: its sensors, actions and halts, and `heed`, which they all call.
local code = require "kit.code"
local printer = require "kit.printer"

local M = {}

local op, when, convert = code.op, code.when, code.convert
local CELL = code.variable("cell", "integer")

---Gives the parameters names of the harness's own, so that none of a designer's hides anything.
---@param writer kit.HarnessWriter
---@param method kit.Method
---@param unit kit.Unit
---@return table method with those
local function renamed(writer, method, unit)
  local inputs, texts, syntax = {}, {}, writer.syntax
  for i, input in ipairs(method.inputs) do
    local own = setmetatable({ name = writer.style("p" .. i) }, { __index = input })
    own.type = input.fields
        and syntax.qualified
        and printer.fill(syntax.qualified, unit.name, input.type, unit)
      or input.type
    inputs[i] = own
    texts[i] = writer.language.types and printer.fill(syntax.parameter, own.type, own.name, input.kind, own)
      or own.name
  end
  local parameters = table.concat(texts, syntax.separator)
  local changes =
    { inputs = inputs, parameters = parameters, more = texts[1] and syntax.separator .. parameters or "" }
  return setmetatable(changes, { __index = method })
end

---@param writer kit.HarnessWriter
---@param method kit.Method
---@return kit.Expr[] values the inputs, and then the outputs
---@return kit.Expr[] outputs
local function values_of(writer, method)
  local values, outputs = {}, {}
  for position, input in ipairs(method.inputs) do
    for i, field in ipairs(input.fields or {}) do
      outputs[i] = writer:use("field", writer.kind_of(field), input.name, field.name)
    end
    values[#values + 1] = not input.fields and code.variable("p" .. position, writer.kind_of(input)) or nil
  end
  return table.move(outputs, 1, #outputs, #values + 1, values), outputs
end

---Has `heed` fill the cells with a scenario's answer to these arguments.
---@param writer kit.HarnessWriter
---@param cell integer
---@param values kit.Expr[]
---@return kit.Statement[]
local function look_up(writer, cell, values)
  local statements = {}
  for i, value in ipairs(values) do
    statements[i] = writer:set("arguments", i, value)
  end
  return code.block(statements, writer:perform("heed", cell))
end

---@param writer kit.HarnessWriter
---@param method kit.Method
---@return string
local function sensor(writer, method)
  local cell, values = assert(method.cell), values_of(writer, method)
  local sum = writer:get(nil, cell)
  for _, value in ipairs(writer.scripted and {} or values) do
    sum = op(sum, "+", convert(value, "number"))
  end
  local kind = method.source.type == "symbol" and "symbol" or method.returns --[[@as string]]
  return writer:body(look_up(writer, cell, writer.scripted and values or {}), writer.as(sum, kind))
end

---@param writer kit.HarnessWriter
---@param method kit.Method an action or a halt
---@return string
local function action(writer, method)
  local cell, values, outputs = assert(method.cell), values_of(writer, method)
  if method.kind == "halt" then
    return writer:body { writer:say("halt " .. cell, values), writer:perform("heed", cell) }
  end
  local stores, number = {}, convert(writer:get(nil, cell), "integer")
  for i, output in ipairs(outputs) do
    stores[i] =
      code.assign(output, writer.as(writer:get(nil, cell + i), output.sort or output.type or "number"))
  end
  return writer:body({
    writer:say("act " .. cell, values),
    writer.scripted and look_up(writer, cell, table.move(values, 2, #values, 1, {})) or false,
    stores,
    not writer.scripted and writer:perform("heed", cell),
  }, writer.syntax.result and writer:use("result", "status", number) or convert(number, "status"))
end

---@param writer kit.HarnessWriter
---@param method kit.Method one that the game provides
---@param unit kit.Unit
---@return kit.Method with a body
function M.answer(writer, method, unit)
  local own = renamed(writer, method, unit)
  own.body = (method.kind == "sensor" and sensor or action)(writer, own)
  return own
end

---Each row of answers is a callback's cell, a count of arguments, those, a cell to set, and its value.
---@param writer kit.HarnessWriter
---@return kit.Statement[]
local function answers(writer)
  local at, count, i =
    code.variable("at", "integer"), code.variable("count", "integer"), code.variable("i", "integer")
  local fits = code.variable("fits", "boolean")
  local function row(offset, more)
    return writer:get("answers", op(more and op(at, "+", more) or at, "+", offset))
  end
  local given, wanted = writer:get("arguments", op(i, "+", 1)), row(3, i)
  local differ = code.all(op(given, "~=", wanted), code.any(op(given, "==", given), op(wanted, "==", wanted)))
  return code.block(
    code.let(at, 0),
    code.loop(
      op(row(1), "~=", 0.0),
      code.let(count, convert(row(2), "integer")),
      code.let(fits, op(row(1), "==", convert(CELL, "number"))),
      code.count(i, 0, count, when(differ, code.assign(fits, false))),
      when(fits, writer:set(nil, convert(row(3, count), "integer"), row(4, count))),
      code.add(at, op(count, "+", 4))
    )
  )
end

---@param writer kit.HarnessWriter
---@return kit.Statement[]
local function troubles(writer)
  local C = writer.commands
  local trouble, player = writer:get("troubles", CELL), code.variable("player", "integer")
  local raising = writer.plays.errors and when(op(trouble, "==", 1.0), writer:perform("throw", CELL))
  if not writer.plays.calls then
    return code.block(raising)
  end
  local calls = {}
  for i, command in ipairs { C.SILENT_TICK, C.STOP, C.START, C.DELIVER } do
    local call = command == C.DELIVER and writer:use("team", "boolean")
      or writer:use("play", "boolean", player, command, 10)
    calls[i] = when(op(trouble, "==", i + 1.0), writer:perform("despite", call))
  end
  return code.block(raising, code.let(player, convert(writer:get "playing", "integer")), calls)
end

---The body of a function of the integer `cell`. A scenario has answers to look up, and the suite makes trouble.
---@param writer kit.HarnessWriter
---@return string
function M.heed(writer)
  return writer:body((writer.scripted and answers or troubles)(writer))
end

---The body of the game's method for the log, whose parameter is `line`.
---@param writer kit.HarnessWriter
---@return string
function M.note(writer)
  return writer:body { writer:print "\nlog ", writer:perform("print_text", writer.style "line") }
end

return M
