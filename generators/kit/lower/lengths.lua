-- Lowers the length of a vector, and so a distance, to a call. Linking spells it as the root of a sum of squares,
-- which would work out each lane twice.
local code = require "kit.code"

local M = {}

local op, AXES = code.op, { "x", "y", "z" }

---@param a? boceto.Expr
---@param b? boceto.Expr
---@return boolean
local function is_same(a, b)
  if a == b or not (a and b) then
    return a == b
  end
  return a.op == b.op
    and a.index == b.index
    and a.value == b.value
    and is_same(a[1], b[1])
    and is_same(a[2], b[2])
end

---@param root boceto.Expr a square root
---@return boceto.Expr[]? lanes of the vector, if it is the length of one
function M.lanes(root)
  local limited, lanes = assert(root[1]), {}
  local sum = limited.op == "max" and limited[1].op == "constant" and limited[1].value == 0 and limited[2]
    or nil
  while sum do
    local square = sum.op == "+" and sum[2] or sum
    if square.op ~= "*" or not is_same(square[1], square[2]) then
      return nil
    end
    table.insert(lanes, 1, square[1])
    sum = sum.op == "+" and sum[1] or nil
  end
  return lanes[2] and #lanes <= #AXES and lanes or nil
end

---@param lowering kit.Lowering
---@param lanes boceto.Expr[]
---@return kit.Expr
function M.invoke(lowering, lanes)
  local arguments, parameters, sum = {}, {}, nil
  for i, lane in ipairs(lanes) do
    arguments[i], parameters[i] = lowering:expression(lane), code.parameter(AXES[i], "number")
    parameters[i].variable = true
    local square = op(parameters[i], "*", parameters[i])
    sum = sum and op(sum, "+", square) or square
  end
  local name = ("vec%d length"):format(#lanes)
  local length =
    { name = name, parameters = parameters, body = {}, returns = { op = "sqrt", op(0.0, "max", sum) } }
  return code.invoke(lowering:one(name, length), table.unpack(arguments))
end

return M
