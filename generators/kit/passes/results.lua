-- Moves the giving of a function's value to where that value is worked out.
local code = require "kit.code"
local nodes = require "kit.passes.nodes"

local M = {}

local NOTHING = {}

---An argument that a function needs only in order to give it back. It matters just if the result does.
---@param variable kit.Slot
---@return kit.Expr
function M.kept(variable)
  return { op = "kept", variable }
end

---A call with such arguments as they are to be printed.
---@param expr kit.Expr
---@param is_wanted boolean
---@return kit.Expr
function M.settled(expr, is_wanted)
  for i = 1, expr.fn and #expr or 0 do
    local kept = expr[i].op == "kept" and expr[i][1] --[[@as kit.Slot]]
    expr = nodes.with(expr, i, kept and (not is_wanted and kept.initial or kept) or M.settled(expr[i], true))
  end
  return expr
end

---How many more of the ways through the end of a block assign the local than do not.
---@param block kit.Statement[]
---@param variable kit.Expr
---@return integer
local function gain(block, variable)
  local last, total = block[#block], nil
  if nodes.is_choice(last) then
    total = gain(last.otherwise or NOTHING, variable)
    for _, arm in ipairs(last.arms) do
      total = total + gain(arm.body, variable)
    end
  end
  for _, statement in ipairs(block) do
    if statement.kind == "assign" and statement.target == variable then
      return math.max(total or 1, 1)
    end
  end
  return math.max(total or -1, -1)
end

---The block, ended by giving the local's value.
---@param block kit.Statement[]
---@param variable kit.Expr
---@param has_tails any whether an arm may give a value
---@return kit.Statement[]
function M.sink(block, variable, has_tails)
  local last = block[#block]
  if has_tails and nodes.is_choice(last) and gain({ last }, variable) >= 0 then
    local sunk = nodes.map_blocks(nodes.with(last, "otherwise", last.otherwise or NOTHING), function(inner)
      return M.sink(inner, variable, has_tails)
    end)
    return nodes.with(block, #block, sunk)
  end
  return code.block(block, code.result(variable))
end

---Gives a function its new body. A value that it gives outside any arm is its `returns`.
---@param fn kit.Function
---@param body kit.Statement[]
function M.finish(fn, body)
  local last = body[#body]
  fn.returns = last and last.kind == "result" and last.value or nil
  fn.body = fn.returns and table.move(body, 1, #body - 1, 1, {}) or body
end

return M
