-- Draws, runs and shows programs in the kit's little language, with no behaviour behind them.
local Lowering = require "kit.lower.context"
local code = require "kit.code"
local printer = require "kit.printer"

local M = {}

local STATUSES = { code.none, code.status.running, code.status.success, code.status.failure }

---Two entries, over routines that share three scratch slots, a scratch flag and a slot that is kept.
function M.random(dice)
  local kept, flag = Lowering.slot("kept", code.none), Lowering.scratch("flag", "boolean")
  local slots, routines, tests = { kept }, {}, {}
  for i = 2, 4 do
    slots[i] = Lowering.scratch("scratch " .. i, "status")
  end
  local sensors = {
    { op = "sensor", sensor = { name = "sensor", type = "boolean" } },
    { op = "sensor", sensor = { name = "sensor", type = "boolean" } },
  }

  local function act()
    return {
      op = "act",
      action = { name = "act " .. dice:integer(1, 99) },
      dice:chance(60) and dice:pick(slots) or nil,
    }
  end
  local function condition()
    local roll = dice:integer(1, 10)
    return roll <= 2 and code.op(condition(), dice:pick { "and", "or" }, condition())
      or roll == 3 and dice:pick(sensors)
      or roll == 4 and dice:pick { flag, code.no(flag) }
      or roll == 5 and tests[1] and code.invoke(dice:pick(tests))
      or code.op(dice:chance(15) and act() or dice:pick(slots), dice:pick { "==", "~=" }, dice:pick(STATUSES))
  end

  local block
  local function statement(depth)
    local roll, slot = dice:integer(1, depth > 0 and 13 or 8), dice:pick(slots)
    if roll <= 4 then
      return code.assign(
        slot,
        dice:pick { dice:pick(STATUSES), dice:pick(STATUSES), dice:pick(slots), act() }
      )
    elseif roll == 5 then
      return code.assign(flag, dice:chance(30) and condition() or dice:chance(50))
    elseif roll == 6 then
      return {
        code.assign(slot, act()),
        code.when(code.op(slot, "==", code.none), code.assign(slot, STATUSES[3])),
      }
    elseif roll <= 8 then
      return routines[1] and dice:chance(70) and code.call(dice:pick(routines)) or code.perform(act())
    elseif roll <= 11 then
      return code.when(condition(), block(depth - 1), dice:chance(60) and block(depth - 1))
    elseif roll == 12 then
      local arms = {}
      for i = 1, 3 do
        arms[i] = { constant = STATUSES[i], body = block(depth - 1) }
      end
      return code.switch(slot, arms, dice:chance(50) and block(depth - 1))
    end
    return code.loop(code.op(act(), "==", code.status.running), block(depth - 1))
  end
  function block(depth)
    local pieces = {}
    for i = 1, dice:integer(1, depth + 1) do
      pieces[i] = statement(depth)
    end
    return code.block(pieces)
  end

  for i = 1, dice:integer(0, 5) do
    local returns = dice:chance(20) and condition() or nil
    table.insert(
      returns and tests or routines,
      { name = "routine " .. i, body = block(2), returns = returns }
    )
  end
  return { { name = "one", body = block(3), returns = dice:pick(slots) }, { name = "other", body = block(2) } }
end

---Calls each entry a few times, and gives all that a game would see. It raises if a local is used
---where it is not declared or has no value, hides another, or is a parameter that is assigned.
function M.run(program, dice)
  local state, lines = {}, {}
  local evaluate, execute

  local function holder(scope, variable)
    return scope and (scope[variable] and scope or holder(scope.outer, variable))
  end
  local function invoke(fn, arguments)
    local scope = {}
    for i, parameter in ipairs(fn.parameters or {}) do
      scope[parameter] = { arguments[i], is_parameter = true }
    end
    return execute(code.block(fn.body, fn.returns and code.result(fn.returns)), scope)
  end

  function evaluate(expr, scope)
    local op = expr.op
    if op == "and" or op == "or" then
      local first = evaluate(expr[1], scope)
      return first == (op == "or") and first or first ~= (op == "or") and evaluate(expr[2], scope)
    elseif op == "slot" or op == "variable" or op == "parameter" then
      local value = (op == "slot" and state or assert(holder(scope, expr), "undeclared"))[expr][1]
      assert(value ~= nil, "a local has no value")
      return value
    end
    local values = {}
    for i, operand in ipairs(expr) do
      values[i] = evaluate(operand, scope)
    end
    if op == "call" then
      return invoke(expr.fn, values)
    elseif op == "act" then
      lines[#lines + 1] = ("%s(%s)"):format(expr.action.name, values[1])
      return dice:integer(0, 3)
    elseif op == "sensor" then
      return #lines % 3 == 0 -- only an action changes it
    elseif op == "among" then
      return values[1] == values[2] or values[1] == values[3] or values[1] == values[4]
    elseif op == "==" or op == "~=" then
      return (values[1] == values[2]) == (op == "==")
    end
    assert(op == "not" or op == "named" or op == "constant", op)
    return op == "not" and not values[1] or expr.value or false
  end

  local function taken(statement, scope)
    for _, arm in ipairs(statement.arms) do
      if evaluate(arm.when or code.matches(statement.target, arm), scope) then
        return arm.body
      end
    end
    return statement.otherwise
  end

  function execute(block, outer)
    local scope, result = { outer = outer }, nil
    for _, statement in ipairs(block) do
      assert(result == nil, "something follows a result")
      local kind, target = statement.kind, statement.target
      local value = statement.value and evaluate(statement.value, scope)
      if kind == "let" then
        assert(not holder(scope, target), "a local hides another")
        scope[target] = { value }
      elseif kind == "assign" then
        local cell = (target.op == "slot" and state or assert(holder(scope, target), "undeclared"))[target]
        assert(not cell.is_parameter, "a parameter is assigned")
        cell[1] = value
      elseif kind == "result" then
        result = value
      elseif kind == "while" then
        while taken(statement, scope) do
          execute(statement.arms[1].body, scope)
        end
      elseif kind ~= "do" then
        result = execute(taken(statement, scope) or {}, scope)
      end
    end
    return result
  end

  for turn = 0, 7 do
    for _, slot in ipairs(program.slots) do
      state[slot] = not slot.scratch and state[slot] or { slot.initial.value }
    end
    local result = invoke(program.entries[turn % 2 + 1], {})
    lines[#lines + 1] = tostring(result)
  end
  return table.concat(lines, " ")
end

---A program on one line, in the family "curly", with its names as they are.
function M.show(program)
  local function name(thing)
    return thing.name
  end
  local function called(thing, arguments)
    return ("%s(%s)"):format(thing.name, arguments)
  end
  local spelling = { slot = name, parameter = name, named = name }
  spelling.syntax, spelling.sensor, spelling.act, spelling.call =
    {
      family = "curly",
      width = false,
      either = "%s ? %s : %s",
      declare = "%.0slet %s;",
      ["local"] = "%.0slet %s = %s;",
    }, called, called, called
  local out, texts = printer.new(spelling), {}
  for i, fn in ipairs(program.functions) do
    local parameters = {}
    for k, parameter in ipairs(fn.parameters or {}) do
      parameters[k] = parameter.name
    end
    out:body(fn)
    texts[i] = ("%s { %s }"):format(called(fn, table.concat(parameters, ", ")), out:result())
  end
  return (table.concat(texts, " "):gsub("%s+", " "))
end

return M
