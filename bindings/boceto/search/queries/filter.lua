-- Tests on the rows of a query: a function, a table of wanted values, or a condition as text.
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"

local M = {}

---@alias boceto.Filter string|table<string, any>|fun(row: table): any
---@alias boceto.Getter fun(row: table): any

---A list is taken to equal each of its members.
---@param cell any
---@param wanted any
---@return boolean
local function holds(cell, wanted)
  if type(cell) == "table" then
    return tables.position(cell, wanted) ~= nil
  end
  return cell == wanted or cell == nil and wanted == false
end

---@param value any
---@return boolean
local function truth(value)
  return value ~= nil and value ~= false and not (type(value) == "table" and next(value) == nil)
end

---@param a any
---@param b any
---@return boolean
local function equal(a, b)
  if type(b) == "table" then
    a, b = b, a
  end
  return type(a) == "table" and #a == b or holds(a, b)
end

---The operators that take cells as they are. The others take their amounts.
-- stylua: ignore
local LOGIC = {
  ["not"] = function(a) return not truth(a) end,
  ["and"] = function(a, b) return truth(a) and truth(b) end,
  ["or"] = function(a, b) return truth(a) or truth(b) end,
  ["=="] = equal,
  ["~="] = function(a, b) return not equal(a, b) end,
}

---A cell as a number: a list counts as its length, and text as none.
---@param cell any
---@return number?
function M.amount(cell)
  return type(cell) == "table" and #cell or type(cell) == "number" and cell or nil
end

---@param expr boceto.Expr
---@param column fun(name: string): boceto.Getter
---@return boceto.Getter
local function compile(expr, column)
  if expr.op == "name" then
    return column(expr.name)
  elseif expr.op == "constant" then
    local value = expressions.value(expr, error)
    return function()
      return value
    end
  elseif not expr[1] then
    failure.misuse(("%s() means nothing in a query (use columns, and functions such as abs)"):format(expr.op))
  end
  local logic, apply = LOGIC[expr.op], expressions.APPLY[expr.op]
  local first, second, third = table.unpack(tables.map(expr, function(operand)
    return compile(operand, column)
  end))
  return function(row)
    if logic then
      return logic(first(row), second and second(row))
    end
    local a, b, c =
      M.amount(first(row)), not second or M.amount(second(row)), not third or M.amount(third(row))
    return a and b and c and apply(a, b, c)
  end
end

---@param filter boceto.Filter
---@param column fun(name: string): boceto.Getter raises for an unknown name
---@return fun(row: table): any
function M.test(filter, column)
  if type(filter) == "function" then
    return filter
  elseif type(filter) == "string" then
    local expr, message = core.parse(filter)
    local evaluate = compile(expr or failure.misuse(assert(message)), column)
    return function(row)
      return truth(evaluate(row))
    end
  elseif type(filter) ~= "table" or filter[1] ~= nil then
    failure.misuse('a filter is a condition, a function, or a table such as { kind = "tree" }')
  end
  local names = tables.keys(filter)
  local getters = tables.map(names, column)
  return function(row)
    for i, name in ipairs(names) do
      local wanted = filter[name]
      if not holds(getters[i](row), type(wanted) == "string" and core.normalise(wanted) or wanted) then
        return false
      end
    end
    return true
  end
end

return M
