-- Keeps functions small by moving parts of them to new ones. Java refuses a method over 64 KB and
-- does not optimise one over 8 KB, and compilers recurse on a long chain of else-ifs.
local code = require "kit.code"

-- Weights count statements, arms and the nodes of expressions.
local LIMIT = 400
local SMALL = 40
-- Python refuses a function with more than 20 loops inside one another.
local DEEPEST = 16

---@param node table a block, a statement, an arm or an expression
---@return integer
local function weigh(node)
  local weight = node.weight or 1
  if not node.weight and (node[1] or not node.op) then
    local function add(inner)
      weight = weight + weigh(inner)
    end
    code.each(node, add)
    node.weight = (node.kind or node.body) and weight or nil -- these never change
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
---@param move kit.Move
---@return kit.Statement[]
local function halve(slot, runs, move)
  if #runs == 1 then
    return code.switch(slot, runs[1])
  end
  local middle = #runs // 2
  local low, high = table.move(runs, 1, middle, 1, {}), table.move(runs, middle + 1, #runs, 1, {})
  local below = code.op(slot, "<", high[1][1].constant)
  return code.choose({ { when = below, body = move(halve(slot, low, move)) } }, move(halve(slot, high, move)))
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
    local body = weigh(arm.body) > SMALL and move(fit(arm.body, move)) or arm.body
    arms[i] = { when = arm.when, constant = arm.constant, description = arm.description, body = body }
  end
  if statement.kind == "while" then
    return { code.loop(arms[1].when, arms[1].body) }
  elseif statement.kind == "switch" then
    return halve(statement.target --[[@as kit.Slot]], runs_of(arms), move)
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

---Moves out the blocks that would nest too deeply.
---@param block kit.Statement[]
---@param move kit.Move
---@param depth integer how many statements are around it
---@return kit.Statement[]
local function shallow(block, move, depth)
  local result = {}
  for i, statement in ipairs(block) do
    result[i] = statement
    if statement.arms and depth == DEEPEST then
      return move(block)
    elseif statement.arms then
      local arms = {}
      for j, arm in ipairs(statement.arms) do
        local body = shallow(arm.body, move, depth + 1)
        arms[j] = { when = arm.when, constant = arm.constant, description = arm.description, body = body }
      end
      local otherwise = statement.otherwise and shallow(statement.otherwise, move, depth + 1)
      result[i] = { kind = statement.kind, target = statement.target, arms = arms, otherwise = otherwise }
    end
  end
  return result
end

---@param node table
---@return boolean
local function reads_parameter(node)
  local reads = node.op == "parameter"
  code.each(node, function(inner)
    reads = reads or reads_parameter(inner)
  end)
  return reads
end

---@param fn kit.Function its body is replaced
---@param made table<kit.Function, true> gains the new functions, which need no more splitting
return function(fn, made)
  -- Statements that read an entry point's parameter cannot move.
  local body, kept, count = fn.body, 0, 0
  for i, statement in ipairs(fn.public and fn.parameters and body or {}) do
    kept = reads_parameter(statement) and i or kept
  end
  local function move(block)
    count = count + 1
    local part = { name = ("%s part %d"):format(fn.name, count) }
    part.parameters = not fn.public and fn.parameters or nil
    part.body, made[part] = shallow(block, move, 0), true
    return { code.call(part) }
  end
  local rest = fit(table.move(body, kept + 1, #body, 1, {}), move)
  fn.body = code.block(table.move(body, 1, kept, 1, {}), shallow(rest, move, 0))
end
