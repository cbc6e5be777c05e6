-- What the passes ask of statements and expressions, and how they make changed copies of them.
local code = require "kit.code"

local M = {}

---A copy with one field changed, or the node itself if that changes nothing.
---@generic T: table
---@param node T
---@param key string|integer
---@param value any
---@return T
function M.with(node, key, value)
  if node[key] == value then
    return node
  end
  local copy = {}
  for name, held in pairs(node) do
    copy[name] = held
  end
  copy[key], copy.weight = value, nil
  return copy
end
local with = M.with

---Puts `change` of each thing that a node directly holds in its place.
---@generic T: table
---@param node T a block, a list of arms, a statement, an arm or an expression
---@param change fun(inner: any): table
---@return T
function M.map(node, change)
  ---@cast node table
  local result = node
  for i = 1, #node do
    local inner = change(node[i])
    if inner ~= node[i] then
      result = result == node and with(node, i, inner) or result
      result[i] = inner
    end
  end
  if node.body then
    result = with(with(node, "when", node.when and change(node.when)), "body", change(node.body))
  elseif node.kind then
    result = node.target and with(result, "target", change(node.target)) or result
    result = node.value and with(result, "value", change(node.value)) or result
    result = node.arms and with(result, "arms", change(node.arms)) or result
    result = node.otherwise and with(result, "otherwise", change(node.otherwise)) or result
  end
  return result
end

---Puts `change` of each block of a statement in its place.
---@param statement kit.Statement
---@param change fun(block: kit.Statement[]): kit.Statement[]
---@return kit.Statement
function M.map_blocks(statement, change)
  local arms = M.map(statement.arms, function(arm)
    return with(arm, "body", change(arm.body))
  end)
  return with(with(statement, "arms", arms), "otherwise", statement.otherwise and change(statement.otherwise))
end

---@param list table[]
---@param former table[]
---@return table[] list or `former`, if that has the same items
function M.or_former(list, former)
  if #list ~= #former then
    return list
  end
  for i = 1, #list do
    if list[i] ~= former[i] then
      return list
    end
  end
  return former
end

---@param statement? kit.Statement
---@return boolean
function M.is_choice(statement)
  return statement ~= nil and (statement.kind == "if" or statement.kind == "switch")
end

---The operand that is read first.
---@param expr kit.Expr
---@return kit.Expr
function M.first(expr)
  return expr[1] and M.first(expr[1]) or expr
end

local EFFECTS = { act = true, halt = true, log = true, primitive = true }

---Reading a sensor is no effect.
---@param expr kit.Expr
---@return boolean
function M.has_effect(expr)
  if EFFECTS[expr.op] or expr.fn and not expr.fn.sensor then
    return true
  end
  for i = 1, #expr do
    if M.has_effect(expr[i]) then
      return true
    end
  end
  return false
end

---How often a node holds an expression.
---@param node table
---@param expr kit.Expr
---@return integer
function M.count(node, expr)
  local count = 0
  local function visit(inner)
    count = count + (inner == expr and 1 or 0)
    code.each(inner, visit)
  end
  visit(node)
  return count
end

local UNIQUE = { slot = true, named = true, variable = true, parameter = true, table = true }
local HELD = { "when", "arms", "body", "otherwise", "constant", "constants" }
local OWN =
  { "op", "kind", "type", "sort", "sensor", "action", "field", "pattern", "text", "given", "description" }

---Whether two nodes are printed alike.
---@param a? table
---@param b? table
---@return boolean
function M.same(a, b)
  if a == b or not (a and b) or #a ~= #b or UNIQUE[a.op] or a.fn ~= b.fn then
    return a == b
  end
  for i = 1, #a do
    if not M.same(a[i], b[i]) then
      return false
    end
  end
  if a.kind and not (M.same(a.value, b.value) and M.same(a.target, b.target)) then
    return false -- most that differ do so here
  end
  for _, key in ipairs(OWN) do
    if a[key] ~= b[key] then
      return false
    end
  end
  if a.op then
    return a.value == b.value and (a.value ~= 0 or 1 / a.value == 1 / b.value)
  end
  for _, key in ipairs(HELD) do
    if not M.same(a[key], b[key]) then
      return false
    end
  end
  return true
end

return M
