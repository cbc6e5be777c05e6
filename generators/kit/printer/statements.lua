-- Prints statements. Where a language lacks the pattern for one, plainer statements say the same.
local changes = require "kit.printer.changes"
local code = require "kit.code"
local expressions = require "kit.printer.expressions"
local patterns = require "kit.patterns"
local fill = require("kit.syntax").fill

local M = {}

local expression = expressions.print

---Whether two expressions surely stand for the same place or value.
---@param a kit.Expr
---@param b kit.Expr
---@return boolean
local function is_same(a, b)
  if a == b or a.op ~= b.op then
    return a == b
  elseif a.op == "constant" then
    return a.value == b.value
  elseif a.op == "field" then
    return a.field == b.field and is_same(a[1], b[1])
  end
  return (a.op == "element" or a.op == "+") and is_same(a[1], b[1]) and is_same(a[2], b[2])
end

---Whether an expression runs no code that could change a slot.
---@param expr kit.Expr
---@param is_exclusive? boolean the game cannot reach the agent
---@return boolean
local function is_inert(expr, is_exclusive)
  for i = 1, #expr do
    if not is_inert(expr[i], is_exclusive) then
      return false
    end
  end
  local fn = expr.fn
  local is_query = not fn or fn.writes == false and (is_exclusive or fn.needs_game == false)
  return is_query and not (expr.sensor and not is_exclusive or expr.action or expr.writes)
end

-- The operators of a compound assignment, and whether their operands may change places.
local COMMUTES = { ["+"] = true, ["*"] = true, ["-"] = false, ["/"] = false }

---The `y` of `x = x op y`, if a compound assignment means the same.
---@param out kit.Printer
---@param target kit.Expr
---@param value kit.Expr
---@return kit.Expr?
local function amount_of(out, target, value)
  local op = value.op
  if
    COMMUTES[op] == nil
    or out.syntax[op] ~= patterns.defaults[op]
    or op == "*" and out.syntax.product
    or expressions.in_doubles(out, value) ~= value
  then
    return nil
  end
  local amount = is_same(target, value[1]) and value[2]
    or COMMUTES[op] and is_same(target, value[2]) and value[1]
  return amount and is_inert(amount, out.syntax.exclusive) and amount or nil
end

---Each gives the line of a statement that holds no others, and the expression in it.
---@type table<string, fun(out: kit.Printer, statement: any): string, string?>
M.simple = {}

function M.simple.assign(out, statement)
  local syntax, target, value = out.syntax, statement.target, statement.value
  if target.op == "variable" then
    out.from_game[target] = out.from_game[target] or expressions.may_be_integer(out, value)
  end
  local amount = syntax.compound and amount_of(out, target, value)
  local left, right = expression(out, target), expression(out, amount or value)
  return amount and fill(syntax.compound, left, value.op, right) or fill(syntax.assign, left, right), right
end

M.simple["do"] = function(out, statement)
  local effect = statement.value
  local text = effect.op == "act" and out.language.act(effect.action, expressions.arguments(out, effect))
  return fill(out.syntax["do"], text or (expression(out, effect)))
end

function M.simple.result(out, statement)
  if out.kept then
    return M.simple.assign(out, code.assign(out.kept, statement.value))
  end
  return out:giving(out.syntax.tail or out.syntax["return"], statement.value)
end

function M.simple.let(out, statement)
  local syntax, variable, value = out.syntax, statement.target, statement.value
  local is_unset = not value and syntax.declare and true
  local text = not is_unset and expression(out, value or code.zero(variable))
  local name = assert(out.locals):declare(variable)
  out.situated, out.from_game[variable] = out.situated + 1, value and expressions.may_be_integer(out, value)
  local block = out.innermost
  local changed = changes.of(table.move(block, out.position + 1, #block, 1, {}), variable, is_unset)
  if not text then
    return fill(syntax.declare, out:type(variable), name, changed, variable.type)
  elseif not syntax["local"] then
    return fill(syntax.hold, name, text), text
  end
  return fill(syntax["local"], out:type(variable), name, text, changed, variable.type), text
end

function M.simple.mention()
  return ""
end

---Whether every path through a block ends by giving the function's value.
---@param block kit.Statement[]
---@return boolean
local function gives(block)
  local last = block[#block]
  if not (last and last.otherwise) then
    return last ~= nil and last.kind == "result"
  end
  for _, arm in ipairs(last.arms) do
    if not gives(arm.body) then
      return false
    end
  end
  return gives(last.otherwise)
end

---Whether a block that gives the value also leaves the function there.
---@param out kit.Printer
---@param block kit.Statement[]
---@return boolean
local function leaves(out, block)
  return out.syntax.tail == out.syntax["return"] and gives(block)
end

---@param expr kit.Expr
---@param sensor boceto.Sensor
---@return integer
local function readings(expr, sensor)
  local count = expr.sensor == sensor and 1 or 0
  for i = 1, #expr do
    count = count + readings(expr[i], sensor)
  end
  return count
end

---What a chain of tests reads again and again: the slot of a switch, or the sensor that it begins with.
---@param statement kit.Statement
---@return kit.Expr?
local function repeated(statement)
  local arms = assert(statement.arms)
  local first, count = arms[1].when, 0
  while first and first[1] do
    first = first[1]
  end
  if statement.kind == "if" and first and first.sensor then
    for i = 1, #arms do
      count = count + readings(arms[i].when, first.sensor)
    end
  end
  return arms[3] and statement.target and statement.target.op == "slot" and statement.target
    or count > 1 and first
    or nil
end

---@param out kit.Printer
---@param pattern string
---@param expr kit.Expr
local function open(out, pattern, expr)
  local text = expression(out, expr)
  out:code(fill(out.syntax[pattern], text), text, true)
end

---Each prints a statement that holds others.
---@type table<string, fun(out: kit.Printer, statement: any)>
M.compound = {}

---Makes one chain of an `if` and a switch on a local in its `else`, for a language that has no switch.
---@param statement kit.Statement
---@return kit.Statement
local function chained(statement)
  local last = statement.otherwise and not statement.otherwise[2] and statement.otherwise[1]
  if not (last and last.kind == "switch" and last.target.op == "variable") then
    return statement
  end
  local arms = table.move(statement.arms, 1, #statement.arms, 1, {})
  for _, arm in ipairs(last.arms) do
    arms[#arms + 1] = { when = code.matches(last.target, arm), body = arm.body }
  end
  return { kind = statement.kind, target = statement.target, arms = arms, otherwise = last.otherwise }
end

M.compound["if"] = function(out, statement)
  statement = out.syntax.switch and statement or chained(statement)
  local syntax, arms, target = out.syntax, statement.arms, statement.target
  local held = syntax.hold and (target or not syntax["local"]) and repeated(statement)
  if held and syntax["local"] then
    if held == target then
      target = code.variable(held.name, held.type, held.sort)
      out:code(M.simple.let(out, code.let(target, held)))
    end
    held = false
  elseif held then
    out:line(syntax.hold, "value", (expression(out, held)))
  end
  local is_open = false -- an arm that leaves the function needs no `else` after it
  for i = 1, #arms do
    local arm = arms[i]
    out.held = held and (held.sensor or held)
    open(out, is_open and "elseif" or "if", arm.when or code.matches(target, arm))
    out.held = false
    out:block(arm.body, arm.description)
    is_open = is_open or not leaves(out, arm.body)
    if not is_open then
      out:put(syntax["end"])
    end
  end
  local otherwise = statement.otherwise and statement.otherwise[1] and statement.otherwise
  if not is_open then
    if otherwise then
      out:statements(otherwise, true)
    end
    return
  elseif otherwise then
    out:put(syntax["else"])
    out:block(otherwise)
  end
  out:put(syntax["end"])
end

M.compound["while"] = function(out, statement)
  local arm = statement.arms[1]
  open(out, "while", arm.when)
  out:block(arm.body, arm.description)
  out:put(out.syntax["end"])
end

---Where a run of elements starts, if the counter is added to that.
---@param expr? kit.Expr
---@param counter kit.Expr
---@return kit.Expr?
local function start_of(expr, counter)
  local index = expr and expr.op == "element" and expr[2]
  if index == counter then
    return code.value(0)
  end
  return index and index.op == "+" and (index[1] == counter and index[2] or index[2] == counter and index[1])
    or nil
end

---The pattern `copy` in place of a loop that only copies from one array to another.
---@param statement kit.Statement
---@return kit.Statement?
local function copying(statement)
  local arm, counter = assert(statement.arms)[1], assert(statement.target)
  local only = not arm.body[2] and statement.value.value == 0 and arm.body[1] or {}
  local to, from, size = start_of(only.target, counter), start_of(only.value, counter), arm.when[2]
  local function slice(element, start)
    local stop = start.op == "constant" and size.op == "constant" and code.value(start.value + size.value)
    return code.primitive(
      "slice",
      "array",
      element[1],
      start,
      stop or start.value == 0 and size or code.op(start, "+", size)
    )
  end
  if to and from and only.target[1] ~= only.value[1] then
    return code.perform(code.primitive("copy", nil, slice(only.target, to), slice(only.value, from)))
  end
end

function M.compound.count(out, statement)
  local variable, arm, locals = statement.target, statement.arms[1], assert(out.locals)
  local copy = out.syntax.copy and copying(statement)
  if copy then
    return out:code((out:simple(copy)))
  elseif not out.syntax.count then
    return out:statements {
      code.let(variable, statement.value),
      code.loop(arm.when, arm.body, code.add(variable, 1)),
    }
  end
  local from, from_op = expression(out, statement.value)
  local below, below_op = expression(out, arm.when[2])
  locals:open()
  local ops = { nil, from_op ~= "negate" and from_op or nil, below_op == "other" and below_op or nil }
  out:code(expressions.fitted(out.syntax.count, { locals:declare(variable), from, below }, ops), nil, true)
  out:block(arm.body)
  locals:close()
  out:put(out.syntax["end"])
end

function M.compound.around(out, statement)
  out:code((expression(out, statement.value)))
  out:block(statement.arms[1].body)
  out:put(out.syntax["end"])
end

---@param out kit.Printer
---@param statement kit.Statement
---@return boolean
local function can_switch(out, statement)
  local syntax, arms = out.syntax, assert(statement.arms)
  if not syntax.switch or statement.otherwise and not syntax.default then
    return false
  end
  for i = 1, syntax.cases and 0 or #arms do
    if arms[i].constants then
      return false
    end
  end
  return code.type_of(statement.target) == "integer"
end

---The lines that open an arm of a switch.
---@param out kit.Printer
---@param arm kit.Arm
---@return string
local function heading(out, arm)
  local syntax, sorts = out.syntax, out.language.sorts
  if arm.constant then
    local label = expression(out, arm.constant)
    return fill(syntax.case, label, sorts and sorts:member(arm.constant) or label)
  end
  local labels, names, lines = {}, {}, {}
  for i, constant in ipairs(arm.constants) do
    labels[i] = expression(out, constant)
    names[i] = sorts and sorts:member(constant) or labels[i]
    lines[i] = fill(syntax.case, labels[i], names[i])
  end
  if labels[2] and syntax.cases ~= true then
    return fill(syntax.cases, table.concat(labels, ", "), labels, names)
  end
  return table.concat(lines, "\n")
end

---@param block kit.Statement[]
---@return boolean
local function declares(block)
  for _, statement in ipairs(block) do
    if
      statement.kind == "let"
      or statement.kind == "count"
      or statement.otherwise and gives(block) and declares(statement.otherwise)
    then
      return true
    end
  end
  return false
end

---@param out kit.Printer
---@param head string
---@param body kit.Statement[]
local function case(out, head, body)
  local syntax, only = out.syntax, not body[2] and body[1]
  if syntax.short_case and only and not only.arms and only.kind ~= "let" and only.kind ~= "mention" then
    local call = only.kind == "do" and only.value
    local discards = call and (call.op == "act" or call.fn ~= nil and code.gives(call.fn) ~= nil)
    local line = fill(syntax.short_case, head, (out:simple(only)), discards)
    if line and out:fits(line) then
      return out:put(line)
    end
  end
  local is_block = syntax["break"] and syntax.case_block and declares(body)
  out:code(is_block and fill(syntax.case_block, head) or head, nil, true)
  out:block(body, nil, not leaves(out, body) and syntax["break"])
  out:put(is_block and syntax["end"] or syntax.case_end)
end

---The one test of an arm, if what happens when that fails is what the last arm does.
---@param body kit.Statement[]
---@param otherwise? kit.Statement[]
---@return kit.Arm?
local function guarded(body, otherwise)
  local only = not body[2] and body[1] and body[1].kind == "if" and body[1]
  if not only or only.arms[2] or not is_inert(only.arms[1].when, true) then
    return nil
  end
  local own, last = only.otherwise or {}, otherwise or {}
  local is_alike = #own == #last
    and not own[2]
    and (
      own[1] == last[1]
      or own[1].kind == "result" and last[1].kind == "result" and is_same(own[1].value, last[1].value)
    )
  return is_alike and only.arms[1] or nil
end

function M.compound.switch(out, statement)
  local syntax, margin = out.syntax, out.margin
  if not can_switch(out, statement) then
    return M.compound["if"](out, statement)
  end
  open(out, "switch", statement.target)
  out.margin = syntax.flush and margin or out.deeper(margin)
  for _, arm in ipairs(statement.arms) do
    local head, test = heading(out, arm), syntax.case_if and guarded(arm.body, statement.otherwise)
    case(out, test and fill(syntax.case_if, head, (expression(out, test.when))) or head, (test or arm).body)
  end
  if statement.otherwise then
    case(out, syntax.default, statement.otherwise)
  else
    out:code(syntax.no_default or "")
  end
  out.margin = margin
  out:put(syntax.switch_end or syntax["end"])
end

return M
