-- Makes the expressions of kit/code.lua, and works out their types.
local M = {}

local type, select, math_type = type, select, math.type

---@param name string
---@param value number
---@param sort? kit.Sort
---@return kit.Constant
function M.named(name, value, sort)
  return {
    op = "named",
    type = math.type(value) == "integer" and "integer" or "number",
    name = name,
    value = value,
    sort = sort,
  }
end

---No status.
M.none = M.named("none", 0, "status")

---No state and no node.
M.nowhere = M.named("nowhere", 0, "place")

---@type table<string, kit.Constant>
M.status = {}
for value, name in ipairs { "running", "success", "failure", "skipped" } do
  M.status[name] = M.named(name, value, "status")
end

---The type that holds each sort.
---@type table<string, string?>
M.SORTS = { status = "integer", place = "integer", event = "integer", offset = "integer", symbol = "number" }

local BOOLEANS = {
  [false] = { op = "constant", type = "boolean", value = false },
  [true] = { op = "constant", type = "boolean", value = true },
}

---@param operand kit.Operand
---@return kit.Expr
local function value_of(operand)
  local kind = type(operand)
  return kind == "table" and operand --[[@as kit.Expr]]
    or BOOLEANS[operand]
    or { op = "constant", type = math_type(operand) == "integer" and "integer" or kind, value = operand }
end
M.value = value_of

---@param a kit.Operand
---@param op string
---@param b kit.Operand
---@return kit.Expr
function M.op(a, op, b)
  return { op = op, value_of(a), value_of(b) }
end

local OPPOSITE = { ["=="] = "~=", ["~="] = "==" }

---@param operand kit.Operand
---@return kit.Expr
function M.no(operand)
  local expr = M.value(operand)
  if expr.op == "constant" then
    return M.value(not expr.value)
  elseif OPPOSITE[expr.op] then
    return M.op(expr[1], OPPOSITE[expr.op], expr[2])
  end
  return expr.op == "not" and expr[1] or { op = "not", expr }
end

---@param op "and"|"or"
---@return fun(...: kit.Operand): kit.Expr
local function connective(op)
  local neutral = op == "and"
  return function(...)
    local whole
    for _, operand in ipairs { ... } do
      local expr = M.value(operand)
      if expr.op ~= "constant" then
        whole = whole and M.op(whole, op, expr) or expr
      elseif expr.value ~= neutral then
        return expr
      end
    end
    return whole or M.value(neutral)
  end
end

-- These work out what is constant, so their operands must have no effect.
M.all, M.any = connective "and", connective "or"

local TESTS = {}
for op in ("== ~= < <= > >= not and or among"):gmatch "%S+" do
  TESTS[op] = true
end

---The first value that a block ends by giving.
---@param block kit.Statement[]
---@return kit.Expr?
local function first_result(block)
  local last = block[#block]
  if not (last and last.arms) then
    return last and last.kind == "result" and last.value or nil
  end
  for _, arm in ipairs(last.arms) do
    local value = first_result(arm.body)
    if value then
      return value
    end
  end
  return last.otherwise and first_result(last.otherwise)
end

---The type and the sort of a function's value, if it has one.
---@param fn kit.Function
---@return string? type, kit.Sort? sort
function M.gives(fn)
  local value = not fn.type and (fn.returns or first_result(fn.body))
  if value then
    return M.type_of(value)
  end
  return fn.type, fn.sort
end

---@param expr kit.Expr
---@return string? type, kit.Sort? sort
function M.type_of(expr)
  local op = expr.op
  if expr.type or op == "primitive" then
    return expr.type, expr.sort
  elseif TESTS[op] then
    return "boolean"
  elseif op == "call" then
    return M.gives(expr.fn)
  elseif op == "field" then
    return M.type_of(expr.field)
  elseif op == "act" then
    return "integer", "status"
  elseif op == "sensor" then
    local declared = expr.sensor.type
    return declared == "boolean" and "boolean" or "number",
      expr.sort or declared == "symbol" and "symbol" or nil
  end
  local is_whole = (op == "+" or op == "-" or op == "*" or op == "negate") and M.type_of(expr[1]) == "integer"
  return is_whole and M.type_of(expr[#expr]) == "integer" and "integer" or "number", expr.sort
end

---@param expr kit.Expr
---@param kind? string a type or a sort
---@return any expr
local function typed(expr, kind)
  local base = kind and M.SORTS[kind]
  expr.type, expr.sort = base or kind, base and kind --[[@as kit.Sort]] or nil
  return expr
end

---@param expr kit.Expr
---@param ... any operands, or a primitive's statements
---@return kit.Expr
local function with_operands(expr, ...)
  for i = 1, select("#", ...) do
    expr[#expr + 1] = value_of((select(i, ...)))
  end
  return expr
end

---The same value as another type or sort. A number that becomes an integer must be whole.
---@param operand kit.Operand
---@param to string "integer", "number" or a sort
---@return kit.Expr
function M.convert(operand, to)
  local expr = value_of(operand)
  local from, sort = M.type_of(expr)
  if (sort or from) == to then
    return expr
  elseif expr.op == "constant" and (to == "integer" or to == "number") then
    return value_of(to == "number" and expr.value + 0.0 or math.floor(expr.value --[[@as number]]))
  end
  return typed({ op = "convert", expr }, to)
end

local ZEROS = { status = M.none, place = M.nowhere, integer = 0, number = 0.0, boolean = false }

---What a slot or a local of this type and sort holds when it holds nothing.
---@param thing { type: string?, sort: kit.Sort? }
---@return kit.Expr
function M.zero(thing)
  if thing.type == "text" then
    return M.text ""
  end
  local zero = ZEROS[thing.sort] or ZEROS[thing.type]
  return thing.sort and M.convert(zero, thing.sort) or value_of(zero ~= false and (zero or 0))
end

---Whether a value, which must have no effect, is one of the constants.
---@param expr kit.Expr
---@param constants kit.Constant[]
---@return kit.Expr
function M.among(expr, constants)
  if #constants < 2 then
    return constants[1] and M.op(expr, "==", constants[1]) or value_of(false)
  end
  return table.move(constants, 1, #constants, 2, { op = "among", expr })
end

---A local. Two that are made with one name are different, and are given different identifiers.
---@param name string
---@param kind string a type or a sort
---@param sort? kit.Sort
---@return kit.Slot
function M.variable(name, kind, sort)
  return typed({ op = "variable", name = name }, sort or kind)
end

---@param name string
---@param kind string a type or a sort
---@return kit.Slot
function M.parameter(name, kind)
  return typed({ op = "parameter", name = name }, kind)
end

---@param text string
---@return kit.Expr
function M.text(text)
  return { op = "text", type = "text", text = text }
end

---A constant array.
---@param name string
---@param item string the type or the sort of its values
---@param values (kit.Operand|string)[]
---@return kit.Table
function M.table(name, item, values)
  local exprs = {}
  for i, value in ipairs(values) do
    exprs[i] = type(value) == "string" and M.text(value) or value_of(value --[[@as kit.Operand]])
  end
  return { op = "table", type = "table", name = name, item = item, values = exprs }
end

local ITEMS = { texts = "text", paths = "texts" }

---@param array kit.Expr|kit.Table an array, a list or a table
---@param index kit.Operand from 0
---@return kit.Expr
function M.element(array, index)
  return typed({ op = "element", array, value_of(index) }, array.item or ITEMS[array.type] or "number")
end

---An expression that the language's pattern of that name prints. Under `perform`, it is a statement.
---@param pattern string
---@param kind? string a type or a sort
---@param ... kit.Operand|kit.Statement a statement must be one line. If the first is one that makes a call,
---a pattern that is a function also gets its target or false, the method that it calls, and the arguments.
---@return kit.Expr
function M.primitive(pattern, kind, ...)
  return with_operands(typed({ op = "primitive", pattern = pattern }, kind), ...)
end

---An operand of a primitive: expressions between commas. A pattern that is a function also gets their list, last.
---@param ... kit.Operand
---@return kit.Expr
function M.list(...)
  return with_operands({ op = "list" }, ...)
end

---An operand of a primitive: the language's name for a type or a sort.
---@param kind string
---@return kit.Expr
function M.type_name(kind)
  return typed({ op = "type" }, kind)
end

---An operand of a primitive: any value, which a pattern that is a function gets as it is.
---@param value any
---@return kit.Expr
function M.given(value)
  return { op = "given", given = value }
end

---An operand of a primitive: the method that a call calls, for a pattern that is a function.
---@param call kit.Expr of a function, a sensor, an action or a halt
---@return kit.Expr
function M.callee(call)
  return { op = "callee", given = call }
end

---A call, as an expression.
---@param fn kit.Function
---@param ... kit.Operand one for each of its parameters
---@return kit.Expr
function M.invoke(fn, ...)
  return with_operands({ op = "call", fn = fn }, ...)
end

return M
