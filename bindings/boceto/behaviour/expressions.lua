-- Prints, evaluates and walks expressions, parsed or linked, over the core's table of operators.
-- It runs in the sandbox too.
local spelling = require "boceto.host.spelling"

local operators = spelling.operators

local M = { operators = operators }

---What each operator computes, exactly as the runtime does.
---@type table<string, fun(...: any): any>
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
  sqrt = function(a) return math.sqrt(a > 0 and a or 0) end,
  floor = function(a) return a // 1 end,
  clamp = function(x, low, high) x = low > x and low or x return high < x and high or x end,
}
M.APPLY = APPLY

---What each comparison becomes when its sides change places.
M.MIRRORS = { ["=="] = "==", ["~="] = "~=", ["<"] = ">", ["<="] = ">=", [">"] = "<", [">="] = "<=" }

---Whether an expression reads something. Only a sensor with parameters does that and has an operand.
---@param expr boceto.Expr
---@return boolean
function M.is_leaf(expr)
  return expr.op == "query" or not expr[1] and expr.op ~= "constant"
end

---Whether an expression's outermost operator compares two values.
---@param expr boceto.Expr
---@return boolean
function M.is_comparison(expr)
  return operators[expr.op].rank == operators["=="].rank
end

---The first part of an expression, outermost first, that passes a test.
---@param expr? boceto.Expr
---@param test fun(part: boceto.Expr): any
---@return boceto.Expr?
local function find(expr, test)
  if not expr or test(expr) then
    return expr
  end
  for i = 1, #expr do
    local found = find(expr[i], test)
    if found then
      return found
    end
  end
  return nil
end
M.find = find

---The leaves, from left to right.
---@param expr? boceto.Expr
---@return boceto.Expr[]
function M.leaves(expr)
  local found = {}
  find(expr, function(part)
    found[#found + 1] = M.is_leaf(part) and part or nil
  end)
  return found
end

---The arguments of a linked sensor that has parameters, with one for each lane of a vector.
---@param query boceto.Expr
---@return boceto.Expr[]
function M.arguments(query)
  local list, chain = {}, assert(query[1])
  while chain.op == "," do
    table.insert(list, 1, chain[2])
    chain = assert(chain[1])
  end
  table.insert(list, 1, chain)
  return list
end

---The names in a parsed expression, each once, from left to right. A message's is not one.
---@param expr? boceto.Expr
---@return string[]
function M.names(expr)
  local names, seen = {}, {}
  for _, leaf in ipairs(M.leaves(expr)) do
    if (leaf.op == "name" or leaf.op == "query") and not seen[leaf.name] then
      names[#names + 1], seen[leaf.name] = leaf.name, true
    end
  end
  return names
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
  local copy = { op = expr.op, type = expr.type, name = expr.name, index = expr.index }
  for i = 1, #expr do
    copy[i] = M.replace(expr[i], change)
  end
  return copy
end

---Gives the value of a leaf.
---@alias boceto.Reader fun(leaf: boceto.Expr): boceto.Value

---@param expr boceto.Expr
---@param read boceto.Reader
---@param numbered? boolean a symbol is the number that stands for it, and not its text
---@return any
local function value(expr, read, numbered)
  local a, b, c = expr[1], expr[2], expr[3]
  if a and expr.op ~= "query" then
    return APPLY[expr.op](
      value(a, read, numbered),
      b and value(b, read, numbered),
      c and value(c, read, numbered)
    )
  elseif expr.op == "constant" then
    return not numbered and expr.name or expr.value
  end
  local found = read(expr)
  return math.type(found) == "integer" and found + 0.0 or found
end
M.value = value

---A value as an expression would write it.
---@param literal any
---@return string
function M.spell(literal)
  if type(literal) == "number" and literal - literal == 0 then
    return spelling.number(literal)
  elseif type(literal) == "table" and literal[2] then
    local lanes = {}
    for i, lane in ipairs(literal) do
      lanes[i] = M.spell(lane)
    end
    return ("vec%d(%s)"):format(#lanes, table.concat(lanes, ", "))
  end
  return type(literal) == "string" and "'" .. literal:gsub("'", "''") .. "'" or tostring(literal)
end

---Text that parses as the same expression.
---@param expr boceto.Expr
---@param around? integer the rank of the operator around it
---@return string
function M.text(expr, around)
  expr = expr.written or expr
  local operator = operators[expr.op]
  local rank, sign = operator.rank, operator.spelling
  if expr.op == "constant" then
    return M.spell(value(expr, error))
  elseif operator.notation == "word" then
    return spelling.quote(expr.name)
  elseif expr.op == "active" then
    return ("active(%s)"):format(M.spell(expr.name))
  elseif expr.op == "query" then
    return ("%s(%s)"):format(spelling.quote(expr.name), M.text(expr[1]))
  elseif expr.op == "," then
    return M.text(expr[1]) .. ", " .. M.text(expr[2])
  elseif expr.op == "member" then
    return M.text(expr[1], rank) .. "." .. spelling.quote(expr.name)
  elseif operator.notation == "call" then
    local arguments = { expr.name and spelling.quote(expr.name) }
    for i, operand in ipairs(expr) do
      arguments[i] = M.text(operand)
    end
    return ("%s(%s)"):format(sign, table.concat(arguments, ", "))
  elseif operator.notation == "prefix" then
    return assert(sign):gsub("%a$", "%0 ") .. M.text(expr[1], rank)
  end
  local text = ("%s %s %s"):format(M.text(expr[1], rank), sign, M.text(expr[2], rank + 1))
  return rank < (around or 0) and "(" .. text .. ")" or text
end

return M
