-- Gives an "if" or a "switch" the shape that a programmer would, and that linters ask for.
local code = require "kit.code"
local fold = require "kit.passes.fold"
local nodes = require "kit.passes.nodes"

local M = {}

local same, with, has_effect = nodes.same, nodes.with, nodes.has_effect

local NOTHING = {}

---What is left of an expression whose value is not wanted.
---@param expr kit.Expr
---@return kit.Statement[]
function M.effects(expr)
  if not has_effect(expr) then
    return NOTHING
  elseif expr.op == "and" or expr.op == "or" then
    local when = expr.op == "and" and expr[1] or code.no(expr[1])
    return M.choice({ { when = when, body = M.effects(expr[2]) } }, NOTHING)
  elseif expr.fn and not (expr.fn.default or expr.fn.sensor) or expr.action or expr.op == "primitive" then
    return { code.perform(expr) }
  end
  local effects = {}
  for i, operand in ipairs(expr) do
    effects[i] = M.effects(operand)
  end
  return code.block(effects)
end

---@param block kit.Statement[]
---@return kit.Statement? statement its only one, if that is an "if"
local function lone_if(block)
  return not block[2] and block[1] and block[1].kind == "if" and block[1] or nil
end

---`if c then x = true else x = false` is `x = c`, and likewise for a function's value.
---@param arm kit.Arm
---@param otherwise kit.Statement[]
---@return kit.Statement?
local function as_condition(arm, otherwise)
  local yes, no = arm.body[1], otherwise[1]
  if #arm.body ~= 1 or #otherwise ~= 1 or yes.kind ~= no.kind or not same(yes.target, no.target) then
    return nil
  end
  local value = (yes.kind == "assign" or yes.kind == "result") and yes.value --[[@as kit.Expr]]
  if value and type(value.value) == "boolean" and no.value.value == not value.value then
    return with(yes, "value", value.value and arm.when or code.no(assert(arm.when)))
  end
end

---@param given kit.Arm[]
---@param otherwise kit.Statement[]
---@param former? kit.Statement is used again if it is the same
---@return kit.Statement[]
function M.choice(given, otherwise, former)
  local inner, arms = lone_if(otherwise), {}
  if inner then
    given = table.move(inner.arms, 1, #inner.arms, #given + 1, table.move(given, 1, #given, 1, {}))
    otherwise = inner.otherwise or NOTHING
  end
  for _, arm in ipairs(given) do
    local previous, when = arms[#arms], assert(arm.when)
    if when.value then
      otherwise = arm.body
      break
    elseif previous and when.value == nil and same(previous.body, arm.body) then
      arms[#arms] = with(previous, "when", M.join(previous.when, "or", when))
    elseif when.value == nil then
      arms[#arms + 1] = arm
    end
  end
  local last = arms[#arms]
  if not last then
    return otherwise
  end
  local idle
  for i = #arms, 1, -1 do
    idle = idle or not arms[i].body[1] and i
  end
  local nested = lone_if(last.body)
  local shorter = same(last.body, otherwise) and code.block(M.effects(last.when), otherwise)
    or as_condition(last, otherwise)
  if shorter then
    return M.choice(table.move(arms, 1, #arms - 1, 1, {}), code.block(shorter))
  elseif idle then
    local rest = M.choice(table.move(arms, idle + 1, #arms, 1, {}), otherwise)
    arms[idle] = { when = code.no(arms[idle].when), body = rest }
    return M.choice(table.move(arms, 1, idle, 1, {}), NOTHING)
  elseif nested and not nested.arms[2] and same(nested.otherwise or NOTHING, otherwise) then
    arms[#arms] = with(nested.arms[1], "when", M.join(last.when, "and", nested.arms[1].when))
    arms[#arms] = with(arms[#arms], "description", last.description or nested.arms[1].description)
    return M.choice(arms, otherwise)
  end
  if former and nodes.or_former(arms, former.arms) == former.arms then
    return {
      (otherwise[1] or (former.otherwise or NOTHING)[1]) and with(former, "otherwise", otherwise) or former,
    }
  end
  return { { kind = "if", arms = arms, otherwise = otherwise } }
end

---Two conditions as one, which leans left so that it needs no brackets.
---@param a kit.Expr
---@param op "and"|"or"
---@param b kit.Expr
---@return kit.Expr
function M.join(a, op, b)
  return b.op == op and code.op(M.join(a, op, b[1]), op, b[2]) or code.op(a, op, b)
end

---@param arm kit.Arm
---@return kit.Constant[]
local function constants_of(arm)
  return arm.constants or { arm.constant }
end

---The block that a switch takes, if its target is constant.
---@param statement kit.Statement
---@param target kit.Expr
---@return kit.Statement[]?
function M.taken(statement, target)
  local value = fold.constant(target)
  for _, arm in ipairs(value and statement.arms or NOTHING) do
    for _, constant in ipairs(constants_of(arm)) do
      if constant.value == value then
        return arm.body
      end
    end
  end
  return value and (statement.otherwise or NOTHING) or nil
end

---@param statement kit.Statement
---@param syntax table<string, any>
---@return kit.Statement[]
function M.switch(statement, syntax)
  local arms, otherwise = {}, statement.otherwise or NOTHING
  local joins = syntax.cases or not syntax.switch -- or else an arm of several would make it an "if"
  for _, arm in ipairs(statement.arms) do
    local previous = arms[#arms]
    if joins and previous and previous.description == arm.description and same(previous.body, arm.body) then
      local first, more = constants_of(previous), constants_of(arm)
      local constants = table.move(more, 1, #more, #first + 1, table.move(first, 1, #first, 1, {}))
      arms[#arms] = { constants = constants, body = arm.body, description = arm.description }
    elseif not same(arm.body, otherwise) then
      arms[#arms + 1] = arm
    end
  end
  if not (arms[2] and (syntax.switch or syntax.hold)) then -- it would be printed as an "if" anyway
    for i, arm in ipairs(arms) do
      local when = code.matches(assert(statement.target), arm)
      arms[i] = { when = when, body = arm.body, description = arm.description }
    end
    return M.choice(arms, otherwise)
  end
  return { with(statement, "arms", nodes.or_former(arms, statement.arms)) }
end

---Either, or any other statement as it is.
---@param statement kit.Statement
---@param syntax table<string, any>
---@return kit.Statement[]
function M.shape(statement, syntax)
  if statement.kind == "if" then
    return M.choice(statement.arms, statement.otherwise or NOTHING, statement)
  end
  return statement.kind == "switch" and M.switch(statement, syntax) or { statement }
end

return M
