-- Finds where a choice sets a local only for the next statement to test it. That test can then move
-- into each arm, where its answer is known.
local code = require "kit.code"
local nodes = require "kit.passes.nodes"

local M = {}

local MOST_WAYS = 4 -- which also bounds how much deeper the code gets

local NOTHING = {}

---@param statement? kit.Statement
---@return boolean
local function sets_constant(statement)
  return statement ~= nil
    and statement.kind == "assign"
    and statement.target.op == "variable"
    and statement.value.value ~= nil
end

---@param statement? kit.Statement
---@param variable kit.Expr
---@return integer ways through its end
---@return boolean is_set whether one of those gives the local a constant
local function ways_of(statement, variable)
  if not (statement and nodes.is_choice(statement)) then
    return 1, statement ~= nil and sets_constant(statement) and statement.target == variable
  end
  local otherwise = statement.otherwise or NOTHING
  local ways, is_set = ways_of(otherwise[#otherwise], variable)
  for _, arm in ipairs(statement.arms) do
    local more, sets = ways_of(arm.body[#arm.body], variable)
    ways, is_set = ways + more, is_set or sets
  end
  return ways, is_set
end

---The block, with a statement at the end of each way through it.
---@param block kit.Statement[]
---@param statement kit.Statement
---@return kit.Statement[]
local function ending(block, statement)
  local last = block[#block]
  if not nodes.is_choice(last) then
    return code.block(block, statement)
  end
  local ended = nodes.map_blocks(nodes.with(last, "otherwise", last.otherwise or NOTHING), function(inner)
    return ending(inner, statement)
  end)
  return nodes.with(block, #block, ended)
end

---A choice with the test that follows it moved inside, if that is worth trying.
---@param choice? kit.Statement
---@param test kit.Statement
---@return kit.Statement[]?
function M.joined(choice, test)
  local first = test.kind == "if" and nodes.is_choice(choice) and nodes.first(assert(test.arms[1].when))
  if not (first and first.op == "variable") then
    return nil
  end
  local ways, is_set = ways_of(choice, first)
  return is_set and ways <= MOST_WAYS and ending({ choice }, test) or nil
end

---How many statements and arms a block has. Giving a local a constant is free, since that seldom stays.
---@param block kit.Statement[]
---@return integer
function M.size(block)
  local size = 0
  for _, statement in ipairs(block) do
    size = size
      + (statement.arms and M.size(statement.otherwise or NOTHING) or sets_constant(statement) and 0 or 1)
    for _, arm in ipairs(statement.arms or NOTHING) do
      size = size + 1 + M.size(arm.body)
    end
  end
  return size
end

return M
