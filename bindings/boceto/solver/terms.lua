-- Reads a plan's expressions as sums of terms.
local expressions = require "boceto.behaviour.expressions"

local M = {}

M.TRUE = { op = "constant", type = "boolean", value = true }

---The comparison that is true whenever each is false.
M.OPPOSITE = { ["=="] = "~=", ["~="] = "==", ["<"] = ">=", ["<="] = ">", [">"] = "<=", [">="] = "<" }

---A text that equal expressions share.
---@param expr boceto.Expr
---@return string
function M.key(expr)
  if expr.op == "constant" then
    return ("%q"):format(expr.value)
  elseif not expr[1] then
    return expr.op .. expr.index
  end
  local key = expr.op .. (expr.index or "") .. "(" .. M.key(expr[1])
  for i = 2, #expr do
    key = key .. "," .. M.key(expr[i])
  end
  return key .. ")"
end

---The value of an expression that reads nothing.
---@param expr boceto.Expr
---@return any
function M.constant(expr)
  return not expressions.find(expr, expressions.is_leaf) and expressions.value(expr, error, true) or nil
end

---A constant, plus each term times its factor. A term is a leaf, or whatever is not linear.
---@class boceto.Sum
---@field constant number
---@field factors table<string, number> by the key of the term

---Adds an expression, times a factor, to a sum.
---@param sum boceto.Sum
---@param expr boceto.Expr
---@param factor number
function M.add(sum, expr, factor)
  local op, a, b = expr.op, table.unpack(expr)
  if op == "constant" then
    sum.constant = sum.constant + factor * expr.value
  elseif op == "+" or op == "-" then
    M.add(sum, a, factor)
    M.add(sum, b, op == "+" and factor or -factor)
  elseif op == "negate" then
    M.add(sum, a, -factor)
  elseif M.constant(expr) then
    sum.constant = sum.constant + factor * M.constant(expr)
  elseif op == "*" and M.constant(a) then
    M.add(sum, b, factor * M.constant(a))
  elseif (op == "*" or op == "/") and (M.constant(b) or 0) ~= 0 then
    M.add(sum, a, expressions.APPLY[op](factor, M.constant(b)))
  else
    local key = M.key(expr)
    local total = (sum.factors[key] or 0) + factor
    sum.factors[key] = total ~= 0 and total or nil
  end
end

return M
