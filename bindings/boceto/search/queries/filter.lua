-- Tests on the rows of a query: a function, a table of wanted values, or a condition as text.
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"

local M = {}

---@alias boceto.Filter string|table<string, any>|fun(row: table): any
---@alias boceto.Getter fun(row: table): any

-- A filter becomes closures, each of which does as little as it can: they run for every row.
local type, next = type, next

---Whether a cell is a value. A list is taken to equal each of its members.
---@param cell any
---@param wanted any
---@param or_length? boolean a list also equals its length
---@return boolean
local function holds(cell, wanted, or_length)
  if type(cell) ~= "table" then
    return cell == wanted or cell == nil and wanted == false
  end
  for i = 1, #cell do
    if cell[i] == wanted then
      return true
    end
  end
  return or_length and #cell == wanted or false
end

---A cell as a number: a list counts as its length, and text as none.
---@param cell any
---@return number?
function M.amount(cell)
  return type(cell) == "table" and #cell or type(cell) == "number" and cell or nil
end

local amount = M.amount

---A getter that gives true or false in place of the values of another. An empty list is false.
---@param expr boceto.Expr
---@param get boceto.Getter of that expression
---@return boceto.Getter
local function truth(expr, get)
  if expr.op == "not" or expr.op == "and" or expr.op == "or" or expr.op == "==" or expr.op == "~=" then
    return get
  end
  return function(row)
    local cell = get(row)
    return cell == true or cell and (type(cell) ~= "table" or next(cell) ~= nil) or false
  end
end

---@param first boceto.Getter
---@param second boceto.Getter
---@param constant? any what `second` always gives
---@return boceto.Getter
local function equality(first, second, constant)
  return constant and function(row)
    return holds(first(row), constant, true)
  end or function(row)
    local a, b = first(row), second(row)
    if type(b) == "table" then
      return holds(b, a, true)
    end
    return holds(a, b, true)
  end
end

---@param apply fun(...: number): any
---@param operands boceto.Getter[]
---@param constant? any what the second always gives
---@return boceto.Getter
local function arithmetic(apply, operands, constant)
  local first, second, third = table.unpack(operands)
  return type(constant) == "number"
      and not third
      and function(row)
        local a = amount(first(row))
        return a and apply(a, constant)
      end
    or function(row)
      local a, b, c = amount(first(row)), not second or amount(second(row)), not third or amount(third(row))
      return a and b and c and apply(a, b, c)
    end
end

---@param expr boceto.Expr
---@param column fun(name: string): boceto.Getter
---@return boceto.Getter get
---@return any constant what it always gives, if that is known
local function compile(expr, column)
  local op = expr.op
  if op == "name" then
    return column(expr.name)
  elseif op == "constant" then
    local value = expressions.value(expr, error)
    return function()
      return value
    end, value
  elseif not expressions.APPLY[op] then
    local term = expressions.text(expr)
    failure.misuse(("%s means nothing in a query (use columns, and functions such as abs)"):format(term))
  end
  local operands, constants = {}, {}
  for i, operand in ipairs(expr) do
    operands[i], constants[i] = compile(operand, column)
  end
  local a, b = operands[1], operands[2]
  if op == "==" then
    return equality(a, b, constants[2])
  elseif op == "~=" then
    op, a = "not", equality(a, b, constants[2])
  elseif op == "not" or op == "and" or op == "or" then
    a, b = truth(expr[1], a), b and truth(expr[2], b)
  else
    return arithmetic(expressions.APPLY[op], operands, constants[2])
  end
  -- stylua: ignore
  return op == "not" and function(row) return not a(row) end
    or op == "and" and function(row) return a(row) and b(row) end
    or function(row) return a(row) or b(row) end
end

---@param filter boceto.Filter
---@param column fun(name: string): boceto.Getter raises for an unknown name
---@return fun(row: table): any
function M.test(filter, column)
  if type(filter) == "function" then
    return filter
  elseif type(filter) == "string" then
    local expr, message = core.parse(filter)
    expr = expr or failure.misuse(assert(message))
    return truth(expr, (compile(expr, column)))
  elseif type(filter) ~= "table" or filter[1] ~= nil then
    failure.misuse('a filter is a condition, a function, or a table such as { kind = "tree" }')
  end
  local names = tables.keys(filter)
  local getters, wanted = tables.map(names, column), {}
  for i, name in ipairs(names) do
    wanted[i] = type(filter[name]) == "string" and core.normalise(filter[name]) or filter[name]
  end
  return function(row)
    for i = 1, #getters do
      if not holds(getters[i](row), wanted[i]) then
        return false
      end
    end
    return true
  end
end

return M
