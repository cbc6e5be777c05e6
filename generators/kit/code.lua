-- The little language that behaviours are lowered to, and its constructors. A program has no
-- locals and no jumps, and only its entry points have a result: all that it knows is in its slots.
-- So any language can say it, no statement is unreachable, and any run of statements can move to a
-- function of its own.
--
-- Nothing is changed once it is made, so statements and expressions may be shared. A large machine
-- makes hundreds of thousands of them, which is why the code here makes no table that it can spare.
local M = {}

local type, select, math_type = type, select, math.type

---An operator of a plan with its operands, a "constant", a "sensor" with any arguments, a slot, a named constant, an
---"element" of an array, a "field" of a record, or one of the four with an effect: "call" (a
---function), "act" and "halt" (an action, with the operands that its signature lists), and "log".
---A program that carries saved states over also has "recall", "moved" and "whole": see lower/saved.lua.
---@class kit.Expr
---@field op string
---@field type? string
---@field value? number|boolean
---@field sensor? boceto.Sensor
---@field action? boceto.Action
---@field field? kit.Slot
---@field fn? kit.Function
---@field variable? boolean a slot that the game may have given its value
---@field [integer] kit.Expr

---A piece of an agent's state, or a parameter. An array holds numbers, indexed from 0.
---@class kit.Slot: kit.Expr
---@field name string
---@field type "integer"|"number"|"boolean"|"array"|"record"|"saved"
---@field initial? kit.Expr an array or a record starts as zeros
---@field size? integer of an array
---@field fields? kit.Slot[] of a record
---@field description? string
---@field public public? boolean a variable that the game may read and write
---@field scratch? boolean it means nothing between calls, so it need not be saved
---@field constant? boolean a scratch slot that holds one of the behaviour's constants, which the game may set
---@field nth? integer among those made with its name, where two lowerings of a plan must be compared
---@field added? boolean a state that Boceto 1.0 saved lacks it
---@field edge? boceto.Edge the transition whose firings it counts

---@class kit.Constant: kit.Expr
---@field name string
---@field type "integer"|"number"
---@field value number
---@field description? string
---@field parent? kit.Constant of a state or a node: what comes before it in a path
---@field part? boceto.Part that state or node

---@class kit.Function
---@field name string
---@field description? string
---@field body kit.Statement[]
---@field public public? boolean an entry point; only these return anything
---@field calls_game? boolean an entry point that runs sensors, actions or halts
---@field sends? boolean an entry point whose parameters are an event's fields
---@field parameters? kit.Slot[] a private function is passed its caller's
---@field anchored? integer how many of an entry point's first statements read its parameters, if that is known
---@field returns? kit.Slot|kit.Constant

---@class kit.Arm
---@field when? kit.Expr in an "if" or a "while"
---@field constant? kit.Constant in a "switch"
---@field body kit.Statement[]
---@field description? string

---@class kit.Statement
---@field kind "assign"|"do"|"if"|"switch"|"while"
---@field target? kit.Expr what is assigned or switched on
---@field value? kit.Expr what is assigned or done
---@field arms? kit.Arm[] the first that applies is taken; a switch's rise, and a "while" has one
---@field otherwise? kit.Statement[] of an "if"
---@field weight? integer its size, once a function that has it has been weighed

---@alias kit.Operand kit.Expr|number|boolean a Lua integer is an "integer", and a float a "number"

---@param name string
---@param value number
---@return kit.Constant
function M.named(name, value)
  return {
    op = "named",
    type = math.type(value) == "integer" and "integer" or "number",
    name = name,
    value = value,
  }
end

---No state, no node, or no status.
M.none = M.named("none", 0)

---@type table<string, kit.Constant>
M.status = {}
for value, name in ipairs { "running", "success", "failure", "skipped" } do
  M.status[name] = M.named(name, value)
end

---Calls `visit` on what a block, a statement, an arm or an expression directly holds.
---@param node table
---@param visit fun(inner: table)
function M.each(node, visit)
  local first = node.when or node.target
  local second = node.arms or node.body or node.kind and node.value
  if first then
    visit(first)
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

local BOOLEANS = {
  [false] = { op = "constant", type = "boolean", value = false },
  [true] = { op = "constant", type = "boolean", value = true },
}

---@param operand kit.Operand
---@return kit.Expr
local function value_of(operand)
  local kind = type(operand)
  return kind == "table" and operand --[[@as kit.Expr]]
    or BOOLEANS[operand]
    or { op = "constant", type = math_type(operand) == "integer" and "integer" or kind, value = operand }
end
M.value = value_of

---@param a kit.Operand
---@param op string
---@param b kit.Operand
---@return kit.Expr
function M.op(a, op, b)
  return { op = op, value_of(a), value_of(b) }
end

local OPPOSITE = { ["=="] = "~=", ["~="] = "==" }

---@param operand kit.Operand
---@return kit.Expr
function M.no(operand)
  local expr = M.value(operand)
  if expr.op == "constant" then
    return M.value(not expr.value)
  elseif OPPOSITE[expr.op] then
    return M.op(expr[1], OPPOSITE[expr.op], expr[2])
  end
  return expr.op == "not" and expr[1] or { op = "not", expr }
end

---@param op "and"|"or"
---@return fun(...: kit.Operand): kit.Expr
local function connective(op)
  local neutral = op == "and"
  return function(...)
    local whole
    for _, operand in ipairs { ... } do
      local expr = M.value(operand)
      if expr.op ~= "constant" then
        whole = whole and M.op(whole, op, expr) or expr
      elseif expr.value ~= neutral then
        return expr
      end
    end
    return whole or M.value(neutral)
  end
end

-- These work out what is constant, so their operands must have no effect.
M.all, M.any = connective "and", connective "or"

---@param target kit.Expr a slot, an element or a field
---@param value kit.Operand
---@return kit.Statement
function M.assign(target, value)
  return { kind = "assign", target = target, value = value_of(value) }
end

---@param target kit.Expr
---@param amount kit.Operand
---@return kit.Statement
function M.add(target, amount)
  return M.assign(target, M.op(target, "+", amount))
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
    return M.choose { { when = M.no(condition), body = M.block(otherwise) } }
  end
  return M.choose({ { when = value_of(condition), body = body } }, otherwise)
end

---@param condition kit.Expr
---@param ... any its body, as for `block`
---@return kit.Statement
function M.loop(condition, ...)
  return { kind = "while", arms = { { when = condition, body = M.block(...) } } }
end

---A block that takes the arm for the slot's value, if there is one.
---@param slot kit.Slot
---@param arms kit.Arm[]
---@return kit.Statement[]
function M.switch(slot, arms)
  local live = {}
  for _, arm in ipairs(arms) do
    live[#live + 1] = #arm.body > 0 and arm or nil
  end
  if #live == 1 then
    return M.when(M.op(slot, "==", live[1].constant), live[1].body)
  end
  return #live == 0 and {} or { { kind = "switch", target = slot, arms = live } }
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

return M
