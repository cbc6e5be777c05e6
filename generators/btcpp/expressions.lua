-- Writes a plan's expressions in the script language of BehaviorTree.CPP.
local export = require "kit.export"
local literals = require "kit.literals"

local M = {}

local cannot = export.refuser "BehaviorTree.CPP"

local MAX_CHOICES, ATOM = 6, 6
local OPERATORS = {
  ["or"] = { "||", 1 },
  ["and"] = { "&&", 2 },
  ["=="] = { "==", 3 },
  ["~="] = { "!=", 3 },
  ["<"] = { "<", 3 },
  ["<="] = { "<=", 3 },
  [">"] = { ">", 3 },
  [">="] = { ">=", 3 },
  ["+"] = { "+", 4 },
  ["-"] = { "-", 4 },
  ["*"] = { "*", 5 },
  ["/"] = { "/", 5 },
}

---@param tree btcpp.Export
---@param part boceto.Part
---@param expr boceto.Expr
---@param loosest integer
---@return string
local function write(tree, part, expr, loosest)
  local op, value = expr.op, export.constant(expr)
  if type(value) == "string" then
    return value:find "'" and cannot(part, "a quote in a script's symbol") or "'" .. value .. "'"
  elseif value ~= nil then
    -- An entry keeps the type of its first value, and one that began as an integer refuses a fraction.
    local text = expr.type == "number" and literals.number(value --[[@as number]]) or export.text(value)
    return text:find "^%-" and loosest > 3 and "(" .. text .. ")" or text
  elseif op == "sensor" or op == "variable" then
    return tree.entry(part, expr, true)
  elseif op == "not" or op == "negate" then
    local text = (op == "not" and "!" or "-") .. write(tree, part, expr[1], ATOM)
    return loosest > (op == "not" and 2 or 3) and "(" .. text .. ")" or text
  elseif not OPERATORS[op] then
    cannot(part, op == "event" and ("the event '%s'"):format(expr.name) or "'" .. op .. "'")
  end
  local sign, level = OPERATORS[op][1], OPERATORS[op][2]
  local left = write(tree, part, expr[1], level == 3 and 4 or level) -- its comparisons chain
  local text = ("%s %s %s"):format(left, sign, write(tree, part, expr[2], level + 1))
  return level < loosest and "(" .. text .. ")" or text
end

---Takes the innermost abs, min or max out of an expression, since scripts have no functions.
---@param expr table
---@return table? test, table? if_true, table? if_false
local function split(expr)
  for i, operand in ipairs(expr) do
    local test, yes, no = split(operand)
    if test then
      local a, b = { op = expr.op, expr[1], expr[2] }, { op = expr.op, expr[1], expr[2] }
      a[i], b[i] = yes, no
      return test, a, b
    end
  end
  if expr.op == "abs" then
    return { op = "<", expr[1], { op = "constant", value = 0 } }, { op = "negate", expr[1] }, expr[1]
  elseif expr.op == "min" or expr.op == "max" then
    return { op = expr.op == "min" and "<" or ">", expr[2], expr[1] }, expr[2], expr[1]
  end
end

---@param tree btcpp.Export
---@param part boceto.Part
---@param expr table
---@param depth? integer
---@return string
function M.expression(tree, part, expr, depth)
  local test, yes, no = split(expr)
  if not (test and yes and no) then
    return write(tree, part, expr, 1)
  elseif depth == MAX_CHOICES then
    cannot(part, ("more than %d of abs, min and max at once"):format(MAX_CHOICES), "split the expression")
  end
  local deeper = (depth or 0) + 1
  local a, b = M.expression(tree, part, yes, deeper), M.expression(tree, part, no, deeper)
  return ("(%s) ? (%s) : (%s)"):format(write(tree, part, test, 1), a, b)
end

---@param tree btcpp.Export
---@param steps boceto.Part[]
---@param ending? string the node's field that they come from
---@return string
function M.assignments(tree, steps, ending)
  local statements = {}
  for i, step in ipairs(steps) do
    if ending and (step.kind ~= "set" or split(step.value)) then
      cannot(step, ("a step of %s that is not a plain assignment"):format(ending))
    end
    local entry = tree.entry(step, { op = "variable", index = step.variable }, true)
    statements[i] = entry .. " := " .. M.expression(tree, step, step.value)
  end
  return table.concat(statements, "; ")
end

return M
