-- Evaluates a plan's expressions as the runtime does, and reads them as sums of terms.
local M = {}

---By operator. Those that are not here are leaves.
---@type table<string, fun(a: any, b: any): any>
-- stylua: ignore
local APPLY = {
  ["not"] = function(a) return not a end,
  negate = function(a) return -a end,
  abs = math.abs,
  ["and"] = function(a, b) return a and b end,
  ["or"] = function(a, b) return a or b end,
  ["=="] = function(a, b) return a == b end,
  ["~="] = function(a, b) return a ~= b end,
  ["<"] = function(a, b) return a < b end,
  ["<="] = function(a, b) return a <= b end,
  [">"] = function(a, b) return a > b end,
  [">="] = function(a, b) return a >= b end,
  ["+"] = function(a, b) return a + b end,
  ["-"] = function(a, b) return a - b end,
  ["*"] = function(a, b) return 1.0 * a * b end,
  ["/"] = function(a, b) return a / b end,
  ["%"] = function(a, b) return a - a / b // 1 * b end,
  min = function(a, b) return b < a and b or a end,
  max = function(a, b) return b > a and b or a end,
}
M.APPLY = APPLY

---A text that equal expressions share.
---@param expr boceto.Expr
---@return string
function M.key(expr)
  if expr.op == "constant" then
    return ("%q"):format(expr.value)
  elseif not expr[1] then
    return expr.op .. expr.index
  end
  return ("%s(%s,%s)"):format(expr.op, M.key(expr[1]), expr[2] and M.key(expr[2]) or "")
end

---@param expr boceto.Expr
---@param read fun(leaf: boceto.Expr): number|boolean gives each leaf that is not a constant
---@return any value
function M.evaluate(expr, read)
  if expr.op == "constant" then
    return expr.value
  elseif not expr[1] then
    return read(expr)
  end
  return APPLY[expr.op](M.evaluate(expr[1], read), expr[2] and M.evaluate(expr[2], read))
end

---The first part of an expression, outermost first, that passes a test.
---@param expr? boceto.Expr
---@param test fun(part: boceto.Expr): any
---@return boceto.Expr?
function M.find(expr, test)
  return expr and (test(expr) and expr or M.find(expr[1], test) or M.find(expr[2], test))
end

---A copy in which `change` has replaced the parts for which it returns something.
---@param expr boceto.Expr
---@param change fun(part: boceto.Expr): boceto.Expr|false|nil
---@return boceto.Expr
function M.replace(expr, change)
  local changed = change(expr)
  if changed or not expr[1] then
    return changed or expr
  end
  return { op = expr.op, type = expr.type, M.replace(expr[1], change), expr[2] and M.replace(expr[2], change) }
end

---@param expr boceto.Expr
---@return boolean
function M.is_leaf(expr)
  return not expr[1] and expr.op ~= "constant"
end

---The value of an expression that reads nothing.
---@param expr boceto.Expr
---@return any
function M.constant(expr)
  return not M.find(expr, M.is_leaf) and M.evaluate(expr, error) or nil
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
    M.add(sum, a, APPLY[op](factor, M.constant(b)))
  else
    local key = M.key(expr)
    local total = (sum.factors[key] or 0) + factor
    sum.factors[key] = total ~= 0 and total or nil
  end
end

return M
