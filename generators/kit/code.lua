-- The little language that behaviours are lowered to, and its constructors. A program has no
-- locals, parameters, loops or jumps: all that it knows is in its slots. So any language can say
-- it, no statement is unreachable, and any run of statements can move to a function of its own.
local M = {}

---A piece of an agent's state.
---@class kit.Slot
---@field name string
---@field type "integer"|"number"|"boolean"
---@field initial kit.Expr
---@field description string

---A named integer.
---@class kit.Constant
---@field name string
---@field value integer
---@field description? string

---@class kit.Function
---@field name string
---@field description? string
---@field body kit.Statement[]

---An expression of a plan, or one of these: "slot", "named" (a constant), and the three with an
---effect, "call" (a function), "act" (an action, with the operand `first` if it wants it), "halt".
---@class kit.Expr
---@field op string
---@field type? string
---@field value? number|boolean
---@field slot? kit.Slot
---@field constant? kit.Constant
---@field sensor? boceto.Sensor
---@field action? boceto.Action
---@field fn? kit.Function
---@field [integer] kit.Expr

---@class kit.Arm
---@field when? kit.Expr in an "if"
---@field constant? kit.Constant in a "switch"
---@field body kit.Statement[]
---@field description? string

---@class kit.Statement
---@field kind "assign"|"do"|"if"|"switch"
---@field slot? kit.Slot what is assigned or switched on
---@field value? kit.Expr what is assigned or done
---@field arms? kit.Arm[] the first that applies is taken; those of a switch are in rising order
---@field otherwise? kit.Statement[] of an "if"

---What an action returns.
---@type table<string, kit.Constant>
M.status = {
  running = { name = "running", value = 0 },
  success = { name = "success", value = 1 },
  failure = { name = "failure", value = 2 },
}

---Calls `visit` on what a block, a statement, an arm or an expression directly holds.
---@param node table
---@param visit fun(inner: table)
function M.each(node, visit)
  local first = node.when or node.arms or node.kind and node.value
  local second = node.body or node.otherwise
  if first then
    visit(first)
  end
  if second then
    visit(second)
  end
  for i = 1, #node do
    visit(node[i])
  end
end

---@param value boolean
---@return kit.Expr
function M.boolean(value)
  return { op = "constant", type = "boolean", value = value }
end

---@param slot kit.Slot
---@return kit.Expr
function M.slot(slot)
  return { op = "slot", slot = slot }
end

---@param constant kit.Constant
---@return kit.Expr
function M.named(constant)
  return { op = "named", constant = constant }
end

---@param slot kit.Slot
---@param value kit.Expr
---@return kit.Statement
function M.assign(slot, value)
  return { kind = "assign", slot = slot, value = value }
end

---@param effect kit.Expr
---@return kit.Statement
function M.perform(effect)
  return { kind = "do", value = effect }
end

---@param fn kit.Function
---@return kit.Statement
function M.call(fn)
  return M.perform { op = "call", fn = fn }
end

---Joins blocks of statements.
---@param blocks kit.Statement[][]
---@return kit.Statement[]
function M.join(blocks)
  local all = {}
  for _, block in ipairs(blocks) do
    table.move(block, 1, #block, #all + 1, all)
  end
  return all
end

---A block that takes the first arm that holds. Arms that can never be taken are left out.
---@param arms kit.Arm[] one with no `when` always holds
---@param otherwise? kit.Statement[]
---@return kit.Statement[]
function M.choose(arms, otherwise)
  local live = {}
  for _, arm in ipairs(arms) do
    local when = arm.when or M.boolean(true)
    if when.op ~= "constant" then
      live[#live + 1] = arm
    elseif when.value then
      otherwise = arm.body
      break
    end
  end
  otherwise = otherwise or {}
  return #live == 0 and otherwise or { { kind = "if", arms = live, otherwise = otherwise } }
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
  return #live == 0 and {} or { { kind = "switch", slot = slot, arms = live } }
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
