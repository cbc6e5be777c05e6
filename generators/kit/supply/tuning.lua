-- Supplies an entry that sets each constant that has a range, and refuses what the runtime would.
local code = require "kit.code"

---@class kit.TuningSupply: kit.Supply
local M = { name = "tuning", needs = { "local" } }

---@param constant boceto.PlanConstant
---@return string
local function range_of(constant)
  local low, high = constant.min, constant.max
  return low and high and ("from %.15g to %.15g"):format(low, high)
    or ("at %s %.15g"):format(low and "least" or "most", low or high)
end

---Whether a value is in a constant's range, if it has one. A range with one end refuses infinity.
---@param constant boceto.PlanConstant
---@param value kit.Expr
---@return kit.Expr?
function M.fits(constant, value)
  local above = code.op(value, constant.min and ">=" or ">", (constant.min or -math.huge) + 0.0)
  local below = code.op(value, constant.max and "<=" or "<", (constant.max or math.huge) + 0.0)
  return (constant.min or constant.max) and code.all(above, below)
end

function M.lower(lowering, program)
  for i, constant in ipairs(lowering.plan.constants) do
    if constant.min or constant.max then
      local value, fits = code.parameter("value", "number"), code.variable("fits", "boolean")
      table.insert(program.entries, {
        name = "set " .. constant.name,
        role = "set",
        constant = constant,
        description = ("Sets the constant, if the value is %s. Returns whether it is."):format(
          range_of(constant)
        ),
        parameters = { value },
        body = code.block(
          code.let(fits, M.fits(constant, value)),
          code.when(fits, code.assign(lowering.settings[i], value))
        ),
        returns = fits,
      })
    end
  end
end

return M
