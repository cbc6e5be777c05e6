-- Works out the parts of an expression that are constant, given what some locals are known to hold.
local code = require "kit.code"
local nodes = require "kit.passes.nodes"

local M = {}

---@type table<string, fun(a: any, b: any): any>
local OPERATORS = {
  ["=="] = function(a, b)
    return a == b
  end,
  ["~="] = function(a, b)
    return a ~= b
  end,
  ["<"] = function(a, b)
    return a < b
  end,
  ["<="] = function(a, b)
    return a <= b
  end,
  [">"] = function(a, b)
    return a > b
  end,
  [">="] = function(a, b)
    return a >= b
  end,
}

---@param expr kit.Expr
---@return number|boolean|nil
function M.constant(expr)
  if expr.op == "convert" then
    return M.constant(expr[1])
  end
  return expr.value
end
local constant = M.constant

---Whether a call gives `none` a default that makes no difference to a comparison with that value.
---@param expr kit.Expr
---@param value? number|boolean
---@return boolean
local function is_needless(expr, value)
  local default = expr.fn and expr.fn.default
  return default and value and value ~= default.value and value ~= code.none.value or false
end

---@param expr kit.Expr one whose operands have changed
---@return kit.Expr
local function simplest(expr)
  local op, a, b = expr.op, constant(expr[1]), expr[2] and constant(expr[2])
  if op == "not" then
    return code.no(expr[1])
  elseif op == "and" or op == "or" then
    if a == nil and b == (op == "or") and nodes.has_effect(expr[1]) then
      return expr
    end
    return (op == "and" and code.all or code.any)(expr[1], expr[2])
  elseif (op == "==" or op == "~=") and is_needless(expr[1], b) then
    return code.op(expr[1][1], op, expr[2])
  elseif op == "convert" then
    return code.convert(expr[1], expr.sort or assert(expr.type))
  elseif op == "among" and a then
    local is_among = false
    for i = 2, #expr do
      is_among = is_among or expr[i].value == a
    end
    return code.value(is_among)
  elseif OPERATORS[op] and a ~= nil and b ~= nil then
    return code.value(OPERATORS[op](a, b))
  elseif op == "+" and code.type_of(expr) == "integer" then
    if expr[1].op == "constant" and expr[2].op == "constant" then
      return code.value(a + b)
    end
    return expr[1].op == "constant" and a == 0 and code.convert(expr[2], expr.sort or "integer") or expr
  end
  return expr
end

---@param expr kit.Expr
---@param known table<kit.Expr, kit.Expr> what to put in the place of some locals
---@return kit.Expr
function M.expression(expr, known)
  if not expr[1] then
    return known[expr] or expr
  end
  local folded = expr
  for i = 1, #expr do
    folded = nodes.with(folded, i, M.expression(expr[i], known))
  end
  return folded == expr and expr or simplest(folded)
end

return M
