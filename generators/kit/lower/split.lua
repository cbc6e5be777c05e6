-- Keeps functions small by moving parts of them to new ones. Java refuses a method over 64 KB and
-- does not optimise one over 8 KB, and compilers recurse on a long chain of else-ifs.
local code = require "kit.code"

-- Weights count statements, arms and the nodes of expressions.
local LIMIT = 400
local SMALL = 40
-- Python refuses a function with more than 20 loops inside one another.
local DEEPEST = 16
local LEVEL = 4 -- the least that a level of nesting weighs
-- A statement that declares a local or gives a value is tied to its function, which is then left whole.
local TIED = { let = true, count = true, result = true }
local IMMOVABLE = 1 << 32 -- the weight of one

---@param expr kit.Expr
---@return integer
local function weigh_expression(expr)
  local weight = 1
  for i = 1, #expr do
    local operand = expr[i]
    weight = weight + (operand[1] and weigh_expression(operand) or 1)
  end
  return weight
end

---@param node table a block, a list of arms, a statement or an arm
---@return integer
local function weigh(node)
  local weight = 1
  if node.body then
    return weight + (node.when and weigh_expression(node.when) or 0) + weigh(node.body)
  elseif not node.kind then
    for i = 1, #node do
      local inner = node[i]
      weight = weight + (inner.weight or weigh(inner))
    end
  elseif node.weight then
    return node.weight
  else
    local target, arms, otherwise = node.target, node.arms, node.otherwise
    weight = weight + (arms and weigh(arms) or 0) + (node.value and weigh_expression(node.value) or 0)
    weight = weight + (target and weigh_expression(target) or 0) + (otherwise and weigh(otherwise) or 0)
    weight = TIED[node.kind] and IMMOVABLE or weight
    node.weight = weight -- a statement never changes
  end
  return weight
end

---Cuts a list into runs that each weigh no more than the limit, or are one item.
---@generic T
---@param items T[]
---@return T[][]
local function runs_of(items)
  local runs, room = {}, 0
  for _, item in ipairs(items) do
    local weight = weigh(item)
    if weight > room then
      runs[#runs + 1], room = {}, LIMIT
    end
    table.insert(runs[#runs], item)
    room = room - weight
  end
  return runs
end

---@alias kit.Move fun(block: kit.Statement[]): kit.Statement[] gives a block that calls `block`

---Picks among the runs of a switch by halving, so a tick stays quick.
---@param slot kit.Slot
---@param runs kit.Arm[][]
---@param otherwise? kit.Statement[]
---@param move kit.Move
---@return kit.Statement[]
local function halve(slot, runs, otherwise, move)
  if #runs == 1 then
    return code.switch(slot, runs[1], otherwise)
  end
  local middle = #runs // 2
  local low, high = table.move(runs, 1, middle, 1, {}), table.move(runs, middle + 1, #runs, 1, {})
  local below = code.op(code.convert(slot, "integer"), "<", code.convert(high[1][1].constant, "integer"))
  local first = move(halve(slot, low, otherwise, move))
  return code.choose({ { when = below, body = first } }, move(halve(slot, high, otherwise, move)))
end

---An arm for each constant, in their order.
---@param arms kit.Arm[]
---@return kit.Arm[]
local function one_by_one(arms)
  local single = {}
  for _, arm in ipairs(arms) do
    single[#single + 1] = arm.constant and arm or nil
    for _, constant in ipairs(arm.constants or {}) do
      single[#single + 1] = { constant = constant, body = arm.body }
    end
  end
  table.sort(single, function(a, b)
    return a.constant.value < b.constant.value
  end)
  return single
end

---Each run of an "if" ends by calling the next.
---@param runs kit.Arm[][]
---@param otherwise kit.Statement[]
---@param move kit.Move
---@return kit.Statement[]
local function chain(runs, otherwise, move)
  for i = #runs, 1, -1 do
    otherwise = code.choose(runs[i], weigh(otherwise) > SMALL and move(otherwise) or otherwise)
  end
  return otherwise
end

---@param arm kit.Arm
---@param body kit.Statement[]
---@return kit.Arm
local function with_body(arm, body)
  return {
    when = arm.when,
    constant = arm.constant,
    constants = arm.constants,
    description = arm.description,
    body = body,
  }
end

local fit

---@param statement kit.Statement
---@param move kit.Move
---@return kit.Statement[]
local function fit_statement(statement, move)
  if not statement.arms or weigh(statement) <= LIMIT then
    return { statement }
  end
  local arms = {}
  for i, arm in ipairs(statement.arms) do
    arms[i] = weigh(arm.body) > SMALL and with_body(arm, move(fit(arm.body, move))) or arm
  end
  if statement.kind == "switch" then
    local otherwise = statement.otherwise and move(fit(statement.otherwise, move))
    return halve(statement.target --[[@as kit.Slot]], runs_of(one_by_one(arms)), otherwise, move)
  elseif statement.kind ~= "if" then
    return { { kind = statement.kind, value = statement.value, arms = arms } }
  end
  return chain(runs_of(arms), fit(statement.otherwise, move), move)
end

---@param block kit.Statement[]
---@param move kit.Move
---@return kit.Statement[]
function fit(block, move)
  if weigh(block) <= LIMIT then
    return block
  end
  local pieces = {}
  for i, statement in ipairs(block) do
    pieces[i] = fit_statement(statement, move)
  end
  block = code.block(pieces)
  while #block > 1 and weigh(block) > LIMIT do
    local runs = runs_of(block)
    for i, run in ipairs(runs) do
      runs[i] = move(run)
    end
    block = code.block(runs)
  end
  return block
end

---@param block kit.Statement[]
---@param depth integer how many statements are around it
---@return boolean
local function is_too_deep(block, depth)
  for i = 1, #block do
    local statement = block[i]
    local arms = statement.arms
    if arms and statement.weight and statement.weight < LEVEL * (DEEPEST - depth) then
      arms = nil -- it is too light to be that deep
    end
    if arms and (depth == DEEPEST or statement.otherwise and is_too_deep(statement.otherwise, depth + 1)) then
      return true
    end
    if arms then
      for j = 1, #arms do
        if is_too_deep(arms[j].body, depth + 1) then
          return true
        end
      end
    end
  end
  return false
end

---Moves out the blocks that would nest too deeply.
---@param block kit.Statement[]
---@param move kit.Move
---@param depth integer how many statements are around it
---@return kit.Statement[]
local function shallow(block, move, depth)
  if not is_too_deep(block, depth) then
    return block
  elseif depth == DEEPEST then
    return move(block)
  end
  local result = {}
  for i, statement in ipairs(block) do
    result[i] = statement
    if statement.arms then
      local arms = {}
      for j, arm in ipairs(statement.arms) do
        arms[j] = with_body(arm, shallow(arm.body, move, depth + 1))
      end
      local otherwise = statement.otherwise and shallow(statement.otherwise, move, depth + 1)
      result[i] = {
        kind = statement.kind,
        target = statement.target,
        value = statement.value,
        arms = arms,
        otherwise = otherwise,
      }
    end
  end
  return result
end

---@param node table a block, a list of arms, a statement, an arm or an expression
---@return boolean
local function reads_parameter(node)
  if node.op == "parameter" then
    return true
  end
  local found = false
  code.each(node, function(inner)
    found = found or reads_parameter(inner)
  end)
  return found
end

---The title of the first state or node that something tests for or calls on.
---@param node table a block, a list of arms, a statement, an arm or an expression
---@return string?
local function first_part(node)
  local place = node.body and (node.constant or node.constants and node.constants[1]) or node
  local found = place.op == "named" and place.title or node.fn and node.fn.part and node.fn.part.name or nil
  if not found then
    code.each(node, function(inner)
      found = found or first_part(inner)
    end)
  end
  return found
end

---The name of the first lasting slot or offset that something mentions.
---@param node table as for `first_part`
---@return string?
local function first_slot(node)
  local found = (node.op == "slot" and not node.scratch or node.sort == "offset")
      and (node.title or node.name)
    or nil
  if not found then
    code.each(node, function(inner)
      found = found or first_slot(inner)
    end)
  end
  return found
end

---@param fn kit.Function its body is replaced
---@param made table<kit.Function, true> gains the new functions, which need no more splitting
return function(fn, made)
  local weight = weigh(fn.body)
  if weight <= SMALL or weight >= IMMOVABLE then -- a small one is too light to be too deep
    return
  end
  -- Statements that read an entry point's parameter cannot move.
  local body, kept = fn.body, fn.anchored or 0
  for i, statement in ipairs(fn.public and fn.parameters and not fn.anchored and body or {}) do
    kept = reads_parameter(statement) and i or kept
  end
  local function move(block)
    local first = first_part(block) or first_slot(block)
    local part = { name = fn.name .. (first and " from " .. first or " further"), use = fn.use }
    part.parameters = not fn.public and fn.parameters or nil
    part.body, made[part] = shallow(block, move, 0), true
    return { code.call(part) }
  end
  local rest = fit(table.move(body, kept + 1, #body, 1, {}), move)
  fn.body = code.block(table.move(body, 1, kept, 1, {}), shallow(rest, move, 0))
end
