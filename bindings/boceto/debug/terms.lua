-- Spells a plan's expressions, and shows what they come to. Unlike the solver, it knows symbols by name.
local APPLY = require("boceto.solver.terms").APPLY
local core = require "boceto.core"
local quoting = require "boceto.behaviour.quoting"

local M = {}

---Gives the value of a leaf that is not a constant.
---@alias boceto.Reader fun(leaf: boceto.Expr): boceto.Value

---@param expr boceto.Expr
---@param read boceto.Reader
---@return any
function M.value(expr, read)
  if expr.op == "constant" then
    return expr.type == "symbol" and expr.name or expr.value
  elseif not expr[1] then
    local value = read(expr)
    return math.type(value) == "integer" and value + 0.0 or value
  end
  return APPLY[expr.op](M.value(expr[1], read), expr[2] and M.value(expr[2], read))
end

---A value as a condition would write it.
---@param value any
---@return string
function M.spell(value)
  if type(value) == "number" and value - value == 0 then
    return core.number(value)
  end
  return type(value) == "string" and quoting.symbol(value) or tostring(value)
end

local BINDING = { ["or"] = 1, ["and"] = 2, ["+"] = 4, ["-"] = 4, ["*"] = 5, ["/"] = 5, ["%"] = 5 }
local COMPARISON, UNARY = 3, 6

---@param expr boceto.Expr
---@param around? integer how tightly the operator around it binds
---@return string
function M.text(expr, around)
  local op = expr.op
  if op == "constant" then
    return M.spell(M.value(expr, error))
  elseif op == "sensor" or op == "event" or op == "variable" or op == "name" then
    return core.quote(expr.name)
  elseif not expr[1] then
    return ("%s(%s)"):format(op, op == "waiting" and core.quote(expr.name) or "")
  elseif op == "abs" or op == "min" or op == "max" then
    return ("%s(%s%s)"):format(op, M.text(expr[1]), expr[2] and ", " .. M.text(expr[2]) or "")
  elseif not expr[2] then
    return (op == "not" and "not " or "-") .. M.text(expr[1], UNARY)
  end
  local binding = BINDING[op] or COMPARISON
  local text = ("%s %s %s"):format(M.text(expr[1], binding), op, M.text(expr[2], binding + 1))
  return binding < (around or 0) and "(" .. text .. ")" or text
end

---The leaves that are not constants, from left to right.
---@param expr boceto.Expr
---@param found? boceto.Expr[]
---@return boceto.Expr[]
function M.leaves(expr, found)
  found = found or {}
  found[#found + 1] = not expr[1] and expr.op ~= "constant" and expr or nil
  for _, operand in ipairs(expr) do
    M.leaves(operand, found)
  end
  return found
end

---A piece of a condition between its `and`s and `or`s.
---@class boceto.Term
---@field text string
---@field holds boolean
---@field values { name: string, value: boceto.Value }[] what it read

---@param expr boceto.Expr
---@param read boceto.Reader
---@param found? boceto.Term[]
---@return boceto.Term[]
function M.explain(expr, read, found)
  found = found or {}
  if expr.op == "and" or expr.op == "or" then
    return M.explain(expr[2], read, M.explain(expr[1], read, found))
  end
  local values, seen = {}, {}
  for _, leaf in ipairs(M.leaves(expr)) do
    local name = M.text(leaf)
    values[#values + 1] = not seen[name] and { name = name, value = read(leaf) } or nil
    seen[name] = true
  end
  found[#found + 1] = { text = M.text(expr), holds = M.value(expr, read), values = values }
  return found
end

return M
