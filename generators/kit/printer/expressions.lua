-- Prints expressions, with the brackets that any language needs and few others.
local changes = require "kit.printer.changes"
local code = require "kit.code"
local identifiers = require "kit.identifiers"
local literals = require "kit.literals"
local fill = require("kit.syntax").fill

local M = {}

local byte, concat, format = string.byte, table.concat, string.format
local MINUS = byte "-"

-- For each operator, the operands that need no brackets in any language and draw no warning.
local set_of, TESTS = identifiers.set, "== ~= < <= > >= not"
local PRODUCT, SUM = set_of "* / negate", set_of "+ - * / negate"
---@type table<string, table<string, true>[]>
local BARE = {
  ["or"] = { set_of("or " .. TESTS), set_of(TESTS) },
  ["and"] = { set_of("and " .. TESTS), set_of(TESTS) },
  ["+"] = { SUM, PRODUCT },
  ["-"] = { SUM, PRODUCT },
  ["*"] = { PRODUCT, set_of "negate" },
  ["/"] = { PRODUCT, set_of "negate" },
}
for op in ("== ~= < <= > >="):gmatch "%S+" do
  BARE[op] = { SUM, SUM }
end
-- What differs with `tight_logic`.
local TIGHT = { ["or"] = { set_of "or not", set_of "not" }, ["and"] = { set_of "and not", set_of "not" } }

---What stands for the outermost operator of a pattern's text. A cast binds as a sign does.
---@param text string
---@return string? op none for a name or a call
local function outermost(text)
  local is_cast = text:find "^%b() ?[%w_(]"
  local outside = text:gsub("\\.", ""):gsub('%b""', "_"):gsub("^%b() ", "_"):gsub("%b()", "_")
  if not outside:gsub("%b[]", "_"):gsub("%b{}", "_"):gsub("%b<>", "_"):find "^[%w_$#@][%w_$#@.:!?>-]*$" then
    return "other"
  end
  return is_cast and "negate" or nil
end

---Whether brackets, commas or an assignment mark off a part wherever it stands in a text.
---@param text string
---@param part string
---@return boolean
local function is_marked_off(text, part)
  local from, to = text:find(part, 1, true)
  while from and to do
    local before, after = text:sub(1, from - 1), text:sub(to + 1)
    local opened = before == "" or before:find "[(%[{,;]%s*$" or before:find " = $"
    local is_test = before:find "%f[%w_]if $" and after:find "^ {"
    if not (is_test or opened and (after == "" or after:find "^[)%],;]" or after:find "^%s*}")) then
      return false
    end
    from, to = text:find(part, to + 1, true)
  end
  return true
end

---Fills a pattern whose shape is not known, with brackets around the operands that need them there.
---@param form string|function
---@param arguments table the operands' texts, and then whatever else the pattern gets
---@param ops table<integer, string?> the outermost operator of each operand
---@return string text, boolean? is_first it is only the first operand
local function bracketed(form, arguments, ops)
  local text, is_stale = fill(form, table.unpack(arguments)), false
  if not text or text == arguments[1] then
    return text, true
  end
  for i = 1, #arguments do
    if ops[i] and not is_marked_off(text, arguments[i]) then
      arguments[i], is_stale = "(" .. arguments[i] .. ")", true
    end
  end
  return is_stale and fill(form, table.unpack(arguments)) or text
end

---The same, with the outermost operator of the whole.
---@param form string|function
---@param arguments table
---@param ops table<integer, string?>
---@return string text, string? op
function M.fitted(form, arguments, ops)
  local text, is_first = bracketed(form, arguments, ops)
  if is_first then
    return text, ops[1]
  end
  return text, outermost(text)
end

---The language's pattern for something that cannot be printed without it.
---@param out kit.Printer
---@param name string
---@return string|function
local function required(out, name)
  local form = out.syntax[name]
  if not form and out.language.lacks then
    out.language.lacks(name)
  end
  return form or error(("the syntax has no pattern '%s' (give it one)"):format(name), 0)
end

local print_expression

---@param out kit.Printer
---@param expr kit.Expr
---@param first integer
---@return string[]
local function texts_of(out, expr, first)
  local texts = {}
  for i = first, #expr do
    texts[#texts + 1] = print_expression(out, expr[i])
  end
  return texts
end

---Brackets an operand whose `>` could be read as the end of a list of types that began before it.
---@param out kit.Printer
---@param before string what the same list or chain has so far
---@param text string
---@return string
local function apart(out, before, text)
  local may_close = out.syntax.angles and text:find(" > ", 1, true) and text:gsub("%b()", "()"):find " > [-(]"
  return may_close and before:gsub("%b()", ""):find(" < ", 1, true) and "(" .. text .. ")" or text
end

---@param out kit.Printer
---@param expr kit.Expr
---@return string operands between commas
function M.arguments(out, expr)
  local all = ""
  for i = 1, #expr do
    local operand = expr[i]
    local text = print_expression(out, operand)
    if operand.type == "record" then
      text = operand.op == "parameter" and text or fill(out.syntax.pass, text)
    elseif out.syntax.lend and changes.is_lent(operand) then
      text = fill(out.syntax.lend, text, changes.by_callee(expr, i), operand.op, operand.type)
    end
    all = i == 1 and text or all .. ", " .. apart(out, all, text)
  end
  return all
end

---@param expr kit.Expr
---@return boolean
local function is_offset(expr)
  return expr.op == "named" and expr.sort == "offset"
end

---An index with the origin added. A named offset has that in its value already, if `named` is true.
---@param index kit.Expr
---@param by integer
---@param named boolean
---@return kit.Expr
local function shift(index, by, named)
  if by == 0 then
    return index
  elseif index.op == "constant" then
    return code.value(index.value + by)
  elseif named and is_offset(index) then
    return { op = "offset", index }
  elseif index.op == "+" and (index[2].op == "constant" or named and is_offset(index[2])) then
    return code.op(index[1], "+", shift(index[2], by, named))
  elseif index.op == "+" and named and is_offset(index[1]) then
    return code.op(shift(index[1], by, named), "+", index[2])
  end
  return code.op(index, "+", by)
end

local ARITHMETIC = set_of "+ - * % negate abs"
ARITHMETIC["round down"] = true

---Whether a number may have come from the game, or is an integer for another reason.
---@param out kit.Printer
---@param expr kit.Expr
---@return boolean?
function M.may_be_integer(out, expr)
  local op = expr.op
  local is_sensor = op == "sensor" or expr.fn and expr.fn.sensor ~= nil
  return is_sensor or op == "min" or op == "max" or expr.variable or out.from_game[expr]
end

---Makes the first operand a double, unless one of them is.
---@param out kit.Printer
---@param expr kit.Expr
---@return kit.Expr
function M.in_doubles(out, expr)
  local op, a, b = expr.op, expr[1], expr[2]
  if
    ARITHMETIC[op]
    and out.syntax.integers
    and M.may_be_integer(out, a)
    and M.may_be_integer(out, b or a)
  then
    return { op = op, code.op(a, "*", 1.0), b }
  end
  return expr
end

---@type table<string, fun(out: kit.Printer, expr: any): string, string?>
local OPS = {}

---Spells a name, only once if it is the same wherever it stands.
---@param out kit.Printer
---@param expr kit.Expr
---@return string
local function name(out, expr)
  local text = out.said[expr]
  if not text then
    text = out.language[expr.op](expr)
    out.said[expr] = text
  end
  return text
end

OPS.table = name

function OPS.slot(out, slot)
  return out.held == slot and "value" or name(out, slot)
end

function OPS.named(out, constant)
  local origin = out.syntax.origin
  if constant.sort == "offset" and origin ~= 0 and out.language.sorts then
    return print_expression(out, code.op({ op = "offset", constant }, "-", origin))
  end
  return name(out, constant == code.nowhere and not out.language.sorts and code.none or constant)
end

function OPS.offset(out, expr)
  return name(out, expr[1])
end

function OPS.variable(out, variable)
  out.situated, out.read[variable] = out.situated + 1, true
  return out.locals and out.locals:name(variable) or out.language.parameter(variable)
end

OPS.parameter = OPS.variable

function OPS.referent(out, expr)
  return fill(out.syntax.referent, (print_expression(out, expr[1])))
end

function OPS.sensor(out, expr)
  if expr[1] then
    return out.language.sensor(expr.sensor, M.arguments(out, expr))
  elseif out.held == expr.sensor then
    return "value"
  end
  local text = out.said[expr] or out.language.sensor(expr.sensor, "")
  out.said[expr] = text
  return text
end

function OPS.call(out, expr)
  out.situated, out.called[expr.fn] = out.situated + 1, true
  return out.language.call(expr.fn, expr[1] and M.arguments(out, expr) or "")
end

function OPS.act(out, expr)
  local call = out.language.act(expr.action, M.arguments(out, expr))
  return out.syntax.status and fill(out.syntax.status, call) or call
end

function OPS.halt(out, expr)
  return out.language.halt(expr.action, M.arguments(out, expr))
end

function OPS.log(out, expr)
  return out.language.log(M.arguments(out, expr))
end

function OPS.field(out, expr)
  return fill(out.syntax.field, (print_expression(out, expr[1])), out.language.field(expr.field))
end

function OPS.element(out, expr)
  local syntax, array, index = out.syntax, expr[1], expr[2]
  index = index.sort and index.sort ~= "offset" and code.convert(index, "integer") or index
  local text, op = print_expression(out, shift(index, syntax.origin, out.language.sorts ~= nil))
  if not syntax["local"] then
    return fill(syntax.element, print_expression(out, array), text)
  end
  return (bracketed(syntax.element, { print_expression(out, array), text, array.type }, { nil, op }))
end

function OPS.constant(out, expr)
  local value = expr.value
  if value == true or value == false then
    return tostring(out.syntax[tostring(value)])
  end
  local text = expr.type == "integer" and format("%d", value)
    or (out.language.number or literals.number)(value)
  return text, byte(text) == MINUS and "negate" or nil
end

function OPS.text(out, expr)
  return (out.language.text or literals.string)(expr.text)
end

function OPS.type(out, expr)
  return out:type(expr)
end

OPS.list = M.arguments

function OPS.given(_, expr)
  return expr.given
end

function OPS.callee(out, expr)
  return out.language.callee(expr.given) --[[@as any]]
end

function OPS.convert(out, expr)
  local sorts, syntax, inner = out.language.sorts, out.syntax, expr[1]
  local from, sort = code.type_of(inner)
  local to = sorts and sorts:distinct(expr.sort) or expr.type
  from = sorts and sorts:distinct(sort) or from
  if from == to then
    return print_expression(out, inner)
  elseif from == "number" and to == "integer" and syntax.convert == "%s" then
    return print_expression(out, { op = "whole", inner })
  end
  local text, op = print_expression(out, inner)
  op = inner.op == "referent" and outermost(text) or op
  text, op = M.fitted(syntax.convert, { text, out:type(expr), from, to }, { op })
  if text then
    if sorts then
      sorts.whole[to] = true
    end
    return text, op
  elseif
    from == "number" and code.SORTS[to] == "integer" or to == "number" and code.SORTS[from] == "integer"
  then
    return print_expression(out, code.convert(code.convert(inner, "integer"), to))
  end
  local converter = sorts and sorts:converter(assert(from), assert(to))
    or error(("the pattern 'convert' gives nothing from %s to %s (give that its text)"):format(from, to), 0)
  return print_expression(out, code.invoke(converter, inner))
end

---@param out kit.Printer
---@param expr kit.Expr
---@param form string|function|false
---@param test "=="|"~="
---@return string, string?
local function membership(out, expr, form, test)
  if form then
    local members, text, op = texts_of(out, expr, 2), print_expression(out, expr[1])
    text, op = M.fitted(form, { text, concat(members, ", "), members }, { op })
    return text, op and "=="
  end
  local tests = {}
  for i = 2, #expr do
    tests[i - 1] = code.op(expr[1], test, expr[i])
  end
  return print_expression(out, (test == "==" and code.any or code.all)(table.unpack(tests)))
end

function OPS.among(out, expr)
  return membership(out, expr, out.syntax.among, "==")
end

local OPPOSITES = { ["<"] = ">=", ["<="] = ">", [">"] = "<=", [">="] = "<" } -- but for NaN
local LOWER, UPPER = { [">="] = true }, { ["<"] = true, ["<="] = true }

---The same conjunction with the pattern `within`, if it ends by testing one value against two constants.
---@param expr kit.Expr
---@return kit.Expr?
local function ranged(expr)
  local before = expr[1].op == "and" and expr[1][1]
  local low, high = before and expr[1][2] or expr[1], expr[2]
  if LOWER[high.op] then
    low, high = high, low
  end
  local value = LOWER[low.op] and UPPER[high.op] and low[1] == high[1] and not low[1][1] and low[1]
  if value and not (value.sensor or value.fn) and low[2].value and high[2].value then
    local test = code.primitive("within", "boolean", value, low[2], high[2], code.given(high.op))
    return before and { op = "and", before, test } or test
  end
end

---The value of arithmetic on numbers that are all literals.
---@param expr kit.Expr
---@return number?
local function folded(expr)
  local op = expr.op
  if not SUM[op] then
    local value = op == "constant" and expr.value
    return type(value) == "number" and math.type(value) == "float" and value or nil
  end
  local a, b = folded(expr[1]), folded(expr[#expr])
  return a
    and b
    and (op == "+" and a + b or op == "-" and a - b or op == "*" and a * b or op == "/" and a / b or -a)
end

function OPS.primitive(out, expr)
  local arguments, ops, list = {}, {}, nil
  for i, operand in ipairs(expr) do
    if operand.kind then
      arguments[i] = out:simple(operand)
    else
      arguments[i], ops[i] = print_expression(out, operand)
      list = operand.op == "list" and texts_of(out, operand, 1) or list
    end
  end
  arguments[#arguments + 1] = list
  local call = expr[1] and expr[1].kind and expr[1].value --[[@as kit.Expr]]
  if call and (call.fn or call.sensor or call.action) and out.language.callee then
    local target = expr[1].target
    arguments[#arguments + 1] = target and print_expression(out, target) or false
    arguments[#arguments + 1] = out.language.callee(call)
    arguments[#arguments + 1] = M.arguments(out, call)
  end
  return M.fitted(required(out, expr.pattern), arguments, ops)
end

---@param out kit.Printer
---@param expr kit.Expr
---@param position integer
---@param is_call boolean
---@return string
local function operand(out, expr, position, is_call)
  local text, inner = print_expression(out, expr[position])
  if is_call or not inner then
    return text
  end
  local bare = out.syntax.tight_logic and TIGHT[expr.op] or BARE[expr.op]
  return bare and bare[position][inner] and text or "(" .. text .. ")"
end

---@param out kit.Printer
---@param expr kit.Expr
---@return string text
---@return string? op its outermost operator, unless it is a name or a call
function print_expression(out, expr)
  local said = out.said[expr]
  if said and not out.held and expr.sort ~= "offset" then
    return said
  end
  local op, syntax = expr.op, out.syntax
  local special = OPS[op]
  if special then
    return special(out, expr)
  elseif op == "not" and expr[1].op == "among" and (syntax.not_among or not syntax.among) then
    return membership(out, expr[1], syntax.not_among, "~=")
  end
  local value = syntax.exact_constants and folded(expr)
  if value then
    return print_expression(out, code.value(value))
  elseif op == "*" and syntax.product and code.type_of(expr) == "number" then
    return fill(syntax.product, operand(out, expr, 1, false), operand(out, expr, 2, false))
  elseif
    op == "/"
    and syntax.safe_quotient
    and math.type(expr[2].value) == "float"
    and expr[2].value ~= 0
  then
    return fill(syntax.safe_quotient, operand(out, expr, 1, false), operand(out, expr, 2, false)), op
  end
  local opposite = op == "not" and syntax["local"] and OPPOSITES[expr[1].op]
  if opposite and code.type_of(expr[1][1]) == "integer" then
    return print_expression(out, { op = opposite, expr[1][1], expr[1][2] })
  end
  local range = op == "and" and syntax.within and ranged(expr)
  if range then
    return print_expression(out, range)
  end
  local form, is_call = syntax[op] or required(out, op), out.calls[op]
  expr = ARITHMETIC[op] and M.in_doubles(out, expr) or expr
  if #expr == 2 then
    local first = operand(out, expr, 1, is_call)
    local second = operand(out, expr, 2, is_call)
    return fill(form, first, syntax.angles and apart(out, first, second) or second), not is_call and op or nil
  end
  local operands = {}
  for i = 1, #expr do
    operands[i] = operand(out, expr, i, is_call)
  end
  return fill(form, table.unpack(operands)), not is_call and op or nil
end

M.print = print_expression

return M
