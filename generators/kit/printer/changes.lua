-- Finds whether statements change a local or a parameter, for languages that declare it.
local code = require "kit.code"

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
  for _, statement in ipairs(block) do
    local most = statement.kind == "assign" and statement.target == variable and 1
      or assignments(statement.otherwise or {}, variable)
    for _, arm in ipairs(statement.arms or {}) do
      most = math.max(most, assignments(arm.body, variable))
    end
    ---@type any[]
    local operands = statement.value and statement.value.pattern and statement.value or {}
    for _, operand in ipairs(operands) do
      most = most + (operand.kind and assignments({ operand }, variable) or 0)
    end
    count = count + ((statement.kind == "while" or statement.kind == "count") and 2 * most or most)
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

-- What each statement fills. A body is asked about once for each of its locals, and again at each call.
---@type table<kit.Statement, table<kit.Expr, true>>
local filled = setmetatable({}, { __mode = "k" })

---@param statement kit.Statement
---@return table<kit.Expr, true>
local function filled_by(statement)
  local found = {}
  local function visit(node)
    local changed = node.kind == "assign" and node.target ~= root(node.target) and node.target
      or node.writes and node[1]
    if changed then
      found[root(changed)] = true
    end
    if node.lends then
      found[node.lends] = true
    end
    for i = 1, (node.fn or node.action) and #node or 0 do
      found[node[i]] = found[node[i]] or M.is_lent(node[i]) and M.by_callee(node, i) or nil
    end
    code.each(node, visit)
  end
  visit(statement)
  return found
end

---Whether anything changes what is in an array, a list or a record.
---@param block kit.Statement[]
---@param variable kit.Expr
---@return boolean
function M.fills(block, variable)
  for _, statement in ipairs(block) do
    filled[statement] = filled[statement] or filled_by(statement)
    if filled[statement][variable] then
      return true
    end
  end
  return false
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
