-- Lowers `obey`, which carries out one line of a harness's input.
local code = require "kit.code"

local block, op, when, convert = code.block, code.op, code.when, code.convert
local COMMAND, A, N =
  code.variable("command", "integer"), code.variable("a", "integer"), code.variable("n", "integer")
local PLAYER = code.variable("player", "integer")

---@param ... integer commands
---@return kit.Expr
local function is(...)
  local tests = {}
  for i, command in ipairs { ... } do
    tests[i] = op(COMMAND, "==", command)
  end
  return code.any(table.unpack(tests))
end

---@param writer kit.HarnessWriter
---@param area? string
---@return kit.Statement[]
local function special(writer, area)
  local cases, infinity = {}, writer:infinity()
  for n, value in ipairs { infinity, op(infinity, "*", -1.0), writer:nan(), op(writer:get "zero", "*", -1.0) } do
    cases[n] = writer.on(N, n, writer:set(area, A, value))
  end
  return block(cases)
end

---Makes a player anew, and carries its agent over unless the command is NEW.
---@param writer kit.HarnessWriter
---@param units kit.Unit[]
---@return kit.Statement[]
local function replace(writer, units)
  local C = writer.commands
  local kind, creations = writer:get("kinds", A), {}
  local function carry(own, by_numbers)
    return when(
      code.all(writer.syntax.keep ~= false, is(C.RELOAD, C.LOAD)),
      writer:perform("play", PLAYER, own, 0),
      {
        when(code.no(is(C.NEW)), writer:perform("play", PLAYER, by_numbers, 0)),
      }
    )
  end
  for n, unit in ipairs(units) do
    creations[n] = when(op(kind, "==", n + 0.0), writer:perform("create", PLAYER, unit.name, unit))
  end
  return block(
    carry(C.KEEP, C.KEEP_NUMBERS),
    when(is(C.NEW, C.LOAD), writer:set("kinds", A, N)),
    creations,
    carry(C.RESTORE, C.RESTORE_NUMBERS)
  )
end

---The body of a function of the integers `command`, `a` and `n`.
---@param writer kit.HarnessWriter
---@param units kit.Unit[]
---@return string
return function(writer, units)
  local C = writer.commands
  local arms, held, number = {}, writer:get("held", A), convert(N, "number")
  local function add(test, ...)
    arms[#arms + 1] = { when = test, body = block(...) }
  end
  local function play(command, n)
    return writer:perform("play", PLAYER, command, n)
  end
  add(is(C.SET), writer:set(nil, A, writer.plays.integers and number or op(number, "*", 1.0)))
  add(is(C.SPECIAL), special(writer))
  add(is(C.FILL), writer:set(nil, A, writer:get("held", N)))
  add(is(C.TROUBLE), writer:set("troubles", A, number))
  add(is(C.HOLD), writer:set("held", A, number))
  add(is(C.HOLD_SPECIAL), special(writer, "held"))
  add(is(C.APPEND), writer:set("held", A, op(op(held, "*", 65536.0), "+", number)))
  add(is(C.DIVIDE), writer:set("held", A, op(op(held, "*", 1.0), "/", number)))
  add(is(C.ANSWER), writer:set("answers", A, writer:get("held", N)))
  add(is(C.DELIVER), writer:perform "team")
  add(is(C.NEW, C.RELOAD, C.LOAD, C.RENUMBER), replace(writer, units))
  add(is(C.DAMAGE), play(C.KEEP_NUMBERS, 0), play(C.DAMAGE, 0), play(C.RESTORE_NUMBERS, 0))
  return writer:body {
    code.let(PLAYER, writer.syntax.origin == 1 and A or op(A, "-", 1 - writer.syntax.origin)),
    writer:set("playing", 0, PLAYER),
    code.choose(arms, play(COMMAND, N)),
  }
end
