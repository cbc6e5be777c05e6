-- Makes the statements and blocks of kit/code.lua, leaving out what can make no difference.
local expressions = require "kit.code.expressions"

local M = {}

local select, value_of = select, expressions.value

---Calls `visit` on what a block, a statement, an arm or an expression directly holds.
---@param node table
---@param visit fun(inner: table)
function M.each(node, visit)
  local first = node.when or node.target
  local second = node.arms or node.body
  if first then
    visit(first)
  end
  if node.kind and node.value then
    visit(node.value)
  end
  if second then
    visit(second)
  end
  if node.otherwise then
    visit(node.otherwise)
  end
  for i = 1, #node do
    visit(node[i])
  end
end

---Declares a local, for the rest of its block.
---@param variable kit.Slot
---@param value? kit.Operand without one, it must be assigned before it is read
---@return kit.Statement
function M.let(variable, value)
  return { kind = "let", target = variable, value = value ~= nil and value_of(value) or nil }
end

---Gives the function's value. Nothing may follow it, and then every path must end in one.
---@param value kit.Operand
---@return kit.Statement
function M.result(value)
  return { kind = "result", value = value_of(value) }
end

---Is never printed. The slots of the block are listed as if it stood here.
---@param block kit.Statement[]
---@return kit.Statement
function M.mention(block)
  return { kind = "mention", mentioned = block }
end

---@param target kit.Expr a slot, a local, an element or a field
---@param value kit.Operand
---@return kit.Statement
function M.assign(target, value)
  return { kind = "assign", target = target, value = value_of(value) }
end

---@param target kit.Expr
---@param amount kit.Operand
---@return kit.Statement
function M.add(target, amount)
  return M.assign(target, expressions.op(target, "+", amount))
end

---@param effect kit.Expr
---@return kit.Statement
function M.perform(effect)
  return { kind = "do", value = effect }
end

---@param fn kit.Function
---@return kit.Statement
function M.call(fn)
  local call = { op = "call", fn = fn }
  return M.perform(fn.parameters and table.move(fn.parameters, 1, #fn.parameters, 1, call) or call)
end

---@param block kit.Statement[]
---@param count integer its length
---@param pieces table a statement, or a list as for `block`
---@return integer count
local function append(block, count, pieces)
  if pieces.kind then
    block[count + 1] = pieces
    return count + 1
  end
  for i = 1, #pieces do
    local piece = pieces[i]
    if piece and piece.kind then
      count = count + 1
      block[count] = piece
    elseif piece then
      count = append(block, count, piece)
    end
  end
  return count
end

---Joins statements and lists of them, at any depth. What is false or nil is left out.
---@param ... any
---@return kit.Statement[]
function M.block(...)
  local block, count, given = { nil, nil }, 0, select("#", ...) -- most have room then
  local a, b, c, d = ...
  count = a and append(block, count, a) or count
  count = b and append(block, count, b) or count
  count = c and append(block, count, c) or count
  count = d and append(block, count, d) or count
  for i = 5, given do
    local piece = select(i, ...)
    count = piece and append(block, count, piece) or count
  end
  return block
end

---A block that takes the first arm that holds. Arms that can make no difference are left out.
---@param arms kit.Arm[] one with no `when` always holds
---@param otherwise? any as for `block`
---@return kit.Statement[]
function M.choose(arms, otherwise)
  ---@type table<integer, any> arms, with room for two; left empty, it serves as an empty block
  local live = { nil, nil }
  local count = 0
  for i = 1, #arms do
    local arm = arms[i]
    local when = arm.when
    if when and when.op ~= "constant" then
      count = count + 1
      live[count] = arm
    elseif not when or when.value then
      otherwise = arm.body
      break
    end
  end
  otherwise = otherwise and M.block(otherwise) or {}
  while not otherwise[1] and count > 0 and not live[count].body[1] do
    live[count], count = nil, count - 1
  end
  if count == 0 then
    return otherwise
  elseif #otherwise == 1 and otherwise[1].kind == "if" then
    table.move(otherwise[1].arms, 1, #otherwise[1].arms, count + 1, live)
    otherwise = otherwise[1].otherwise
  end
  return { { kind = "if", arms = live, otherwise = otherwise } }
end

---@param condition kit.Operand
---@param body any as for `block`; likewise `otherwise`
---@param otherwise? any
---@return kit.Statement[]
function M.when(condition, body, otherwise)
  body = M.block(body)
  if condition == true then
    return body
  elseif #body == 0 then
    return M.choose { { when = expressions.no(condition), body = M.block(otherwise) } }
  end
  return M.choose({ { when = value_of(condition), body = body } }, otherwise)
end

---@param condition kit.Expr
---@param ... any its body, as for `block`
---@return kit.Statement
function M.loop(condition, ...)
  return { kind = "while", arms = { { when = condition, body = M.block(...) } } }
end

---Runs the body with the local at each integer from `from`, while that is below `below`.
---@param variable kit.Slot the loop declares it
---@param from kit.Operand
---@param below kit.Operand the body must not change it
---@param ... any its body, as for `block`
---@return kit.Statement
function M.count(variable, from, below, ...)
  local arm = { when = expressions.op(variable, "<", below), body = M.block(...) }
  return { kind = "count", target = variable, value = value_of(from), arms = { arm } }
end

---The text of a pattern, a block further in, and the language's `end`.
---@param pattern string
---@param operands (kit.Operand|kit.Statement)[]
---@param ... any its body, as for `block`
---@return kit.Statement
function M.around(pattern, operands, ...)
  local opening = expressions.primitive(pattern, nil, table.unpack(operands))
  return { kind = "around", value = opening, arms = { { body = M.block(...) } } }
end

---The test for an arm of a switch.
---@param target kit.Expr
---@param arm kit.Arm
---@return kit.Expr
function M.matches(target, arm)
  return arm.constant and expressions.op(target, "==", arm.constant)
    or expressions.among(target, arm.constants)
end

---A block that takes the arm for the target's value, or else `otherwise`.
---@param target kit.Expr it must have no effect
---@param arms kit.Arm[]
---@param otherwise? any as for `block`
---@return kit.Statement[]
function M.switch(target, arms, otherwise)
  otherwise = otherwise and M.block(otherwise)
  otherwise = otherwise and otherwise[1] and otherwise or nil
  local live = {}
  for _, arm in ipairs(arms) do
    live[#live + 1] = (otherwise or #arm.body > 0) and arm or nil
  end
  if #live == 1 then
    return M.when(M.matches(target, live[1]), live[1].body, otherwise)
  end
  return #live == 0 and (otherwise or {})
    or { { kind = "switch", target = target, arms = live, otherwise = otherwise } }
end

---A block that does what `body` does and is small enough to repeat, which keeps programs linear.
---@param name string
---@param body kit.Statement[]
---@param description? string
---@return kit.Statement[]
function M.routine(name, body, description)
  if #body == 0 or #body == 1 and not body[1].arms then
    return body
  end
  return { M.call { name = name, body = body, description = description } }
end

---Notes that a routine sets a scratch slot as if that had its first value, so no caller need pass it in.
---@param block kit.Statement[] as `routine` gives it
---@param slot kit.Slot
---@return kit.Statement[] block
function M.afresh(block, slot)
  local fn = #block == 1 and block[1].kind == "do" and block[1].value.fn
  if fn then
    fn.fresh = slot
  end
  return block
end

return M
