-- Finds whether statements change a local or a parameter, for languages that declare it.
local M = {}

---@param expr kit.Expr
---@return kit.Expr what it is an element or a field of, or itself
local function root(expr)
  return (expr.op == "element" or expr.op == "field") and root(expr[1]) or expr
end

---The most times that any path assigns it, where a loop goes round twice.
---@param block kit.Statement[]
---@param variable kit.Expr
---@return integer
local function assignments(block, variable)
  local count = 0
  for i = 1, #block do
    local statement = block[i]
    local kind, arms, value = statement.kind, statement.arms, statement.value
    local most = kind == "assign" and statement.target == variable and 1
      or statement.otherwise and assignments(statement.otherwise, variable)
      or 0
    if arms then
      for j = 1, #arms do
        most = math.max(most, assignments(arms[j].body, variable))
      end
    end
    for j = 1, value and value.pattern and #value or 0 do
      local operand = assert(value)[j] --[[@as kit.Statement]]
      most = most + (operand.kind and assignments({ operand }, variable) or 0)
    end
    count = count + ((kind == "while" or kind == "count") and 2 * most or most)
  end
  return count
end

---Whether the callee changes what is in the array or the record that it is passed.
---@param call kit.Expr
---@param position integer
---@return boolean
function M.by_callee(call, position)
  local parameter = call.fn and (call.fn.parameters or {})[position]
  return call.op == "act"
    or call.lends == call[position]
    or parameter and M.fills(call.fn.body, parameter)
    or false
end

---@param node table a block, a statement, an arm or an expression
---@param variable kit.Expr
---@return boolean
local function fills(node, variable)
  if node.op then
    if node.lends == variable or node.writes and node[1] and root(node[1]) == variable then
      return true
    end
  elseif node.kind then
    local target = node.target
    return node.kind == "assign" and target ~= variable and root(target) == variable
      or target and fills(target, variable)
      or node.value and fills(node.value, variable)
      or node.arms and fills(node.arms, variable)
      or node.otherwise and fills(node.otherwise, variable)
      or false
  elseif node.body then
    return node.when and fills(node.when, variable) or fills(node.body, variable)
  end
  for i = 1, #node do
    local inner = node[i]
    if inner == variable then
      if (node.fn or node.action) and M.is_lent(inner) and M.by_callee(node, i) then
        return true
      end
    elseif (inner[1] or not inner.op) and fills(inner, variable) then
      return true
    end
  end
  return false
end

local SCALAR = { integer = true, number = true, boolean = true }

-- The answers so far, since a body is asked about again at each call.
---@type table<kit.Statement[], table<kit.Expr, boolean>>
local filled = setmetatable({}, { __mode = "k" })

---Whether anything changes what is in an array, a list or a record.
---@param block kit.Statement[]
---@param variable kit.Expr
---@return boolean
function M.fills(block, variable)
  if SCALAR[variable.type] then
    return false
  end
  local answers = filled[block] or {}
  if answers[variable] == nil then
    filled[block], answers[variable] = answers, fills(block, variable)
  end
  return answers[variable]
end

local LENT = { array = true, texts = true, paths = true, members = true, record = true }

---Whether a callee works on the value itself, and not on a copy.
---@param expr kit.Expr
---@return boolean
function M.is_lent(expr)
  return LENT[expr.type] == true
end

---@param block kit.Statement[]
---@param variable kit.Expr
---@param is_unset? boolean it starts with no value, so one assignment is no change
---@return "value"|"contents"|false
function M.of(block, variable, is_unset)
  return assignments(block, variable) > (is_unset and 1 or 0) and "value"
    or M.fills(block, variable) and "contents"
end

return M
