-- Lowers the machine that runs a breakpoint's test: see docs/protocol.md. A test that is malformed does not hold.
local code = require "kit.code"
local numbers = require "kit.supply.link.numbers"

local block, assign, when, op, element = code.block, code.assign, code.when, code.op, code.element
local integer = numbers.integer

local DEPTH = 32
local VALUE, ADDRESS, SENSOR, FIRST_OPERATOR, SKIP_IF_ZERO, SKIP_UNLESS_ZERO = 1.0, 2.0, 3.0, 4.0, 21.0, 22.0
-- stylua: ignore
local OPERATORS = {
  "not", "negate", "abs", "round down", "sqrt", "+", "-", "*", "/", "%", "min", "max", "<", "<=", "==", "and", "or",
}
local UNARY = 5 -- those come first

---@param lowering kit.Lowering
---@return kit.Function apply takes an operator's code and two numbers; one that is unary reads the second
local function applier(lowering)
  local operator, a, b =
    code.parameter("operator", "number"), code.parameter("a", "number"), code.parameter("b", "number")
  local arms = {}
  for i, name in ipairs(OPERATORS) do
    local value = name == "not" and op(b, "==", 0.0)
      or i <= UNARY and { op = name, b }
      or (name == "and" or name == "or") and op(op(a, "~=", 0.0), name, op(b, "~=", 0.0))
      or op(a, name, b)
    arms[i] = {
      when = OPERATORS[i + 1] and op(operator, "==", FIRST_OPERATOR + i - 1),
      body = { code.result(numbers.of(lowering, value)) },
    }
  end
  return numbers.routine("apply", { operator, a, b }, code.choose(arms))
end

---@param lowering kit.Lowering
---@param points kit.Slot holds the tests
---@param now kit.Slot the agent's numbers
---@return kit.Function holds takes where a test begins and ends
return function(lowering, points, now)
  local stack = numbers.array("stack", DEPTH, "The values of the test that is running.")
  local depth = numbers.slot("depth", 0, "How many there are, or -1 if the test is malformed.")
  local value, sensor = code.parameter("value", "number"), code.parameter("sensor", "number")
  local fail, top = assign(depth, -1), element(stack, op(depth, "-", 1))
  local push = numbers.routine(
    "push",
    { value },
    when(op(depth, "<", DEPTH), { assign(element(stack, depth), value), code.add(depth, 1) }, fail)
  )

  local readings = {}
  for index, asked in ipairs(lowering.plan.sensors) do
    local reading, parameters = { op = "sensor", sensor = asked }, lowering.signatures[asked].parameters
    for i, parameter in ipairs(parameters) do
      reading[i] = numbers.as(element(stack, i == 1 and depth or op(depth, "+", i - 1)), parameter)
    end
    readings[index] = {
      when = code.all(op(sensor, "==", index + 0.0), not parameters[1] or op(depth, ">=", #parameters)),
      body = block(
        parameters[1] and assign(depth, op(depth, "-", #parameters)),
        numbers.call(push, numbers.of(lowering, lowering.ask(reading)))
      ),
    }
  end
  local sense = numbers.routine("sense", { sensor }, code.choose(readings, fail))

  local from, stop = code.parameter("from", "integer"), code.parameter("stop at", "integer")
  local at, order, apply = code.variable("at", "integer"), code.variable("order", "number"), applier(lowering)
  local operand, below = code.variable("operand", "number"), element(stack, op(depth, "-", 2))
  local function is_among(first, last)
    return numbers.is_whole(lowering, order, math.floor(first), math.floor(last))
  end
  local with_operand = code.choose({
    { when = op(order, "==", VALUE), body = { numbers.call(push, operand) } },
    {
      when = code.all(op(order, "==", ADDRESS), numbers.is_whole(lowering, operand, 0, now.size - 1)),
      body = { numbers.call(push, element(now, integer(operand))) },
    },
    { when = op(order, "==", SENSOR), body = { numbers.call(sense, operand) } },
    {
      when = code.all(
        is_among(SKIP_IF_ZERO, SKIP_UNLESS_ZERO),
        op(depth, ">", 0),
        numbers.is_whole(lowering, operand, 0, op(stop, "-", at))
      ),
      body = when(
        op(top, "==", 0.0),
        when(op(order, "==", SKIP_IF_ZERO), code.add(at, integer(operand))),
        when(op(order, "==", SKIP_UNLESS_ZERO), code.add(at, integer(operand)))
      ),
    },
  }, fail)
  local step = code.choose({
    {
      when = code.all(is_among(FIRST_OPERATOR, FIRST_OPERATOR + UNARY - 1), op(depth, ">", 0)),
      body = { assign(top, code.invoke(apply, order, 0.0, top)) },
    },
    {
      when = code.all(is_among(FIRST_OPERATOR + UNARY, SKIP_IF_ZERO - 1), op(depth, ">", 1)),
      body = { assign(below, code.invoke(apply, order, below, top)), assign(depth, op(depth, "-", 1)) },
    },
    {
      when = op(at, "<", stop),
      body = block(code.let(operand, element(points, at)), code.add(at, 1), with_operand),
    },
  }, fail)
  return numbers.routine(
    "holds",
    { from, stop },
    code.let(at, from),
    assign(depth, 0),
    code.loop(
      code.all(op(at, "<", stop), op(depth, ">=", 0)),
      code.let(order, element(points, at)),
      code.add(at, 1),
      step
    ),
    code.result(code.any(op(from, "==", stop), code.all(op(depth, ">", 0), op(top, "~=", 0.0))))
  )
end
