-- Lowers the random generator, whose arithmetic is exact in doubles, and weighted choice.
local code = require "kit.code"

local M = {}

local block, assign, when, op, no = code.block, code.assign, code.when, code.op, code.no
local MULTIPLIER, MODULUS = 48271.0, 2147483647.0

---@param state kit.Slot
---@return kit.Statement
local function advance(state)
  return assign(state, op(op(state, "*", MULTIPLIER), "%", MODULUS))
end

---Small seeds would all begin with small numbers, so the first two are thrown away.
---@param lowering kit.Lowering
---@param seed kit.Slot
---@return kit.Statement[]
function M.seed(lowering, seed)
  local state = lowering.shared.random
  return state
      and block(
        assign(state, op(seed, "%", MODULUS)),
        when(op(state, "==", 0.0), assign(state, MODULUS - 1)),
        advance(state),
        advance(state)
      )
    or {}
end

---@param lowering kit.Lowering
---@return kit.Slot
local function generator(lowering)
  local seeded = MULTIPLIER * MULTIPLIER % MODULUS -- with 1
  return lowering:one("random", lowering.slot("random", seeded, "The state of the random generator."))
end

---Gives each `random()` a new number.
---@param lowering kit.Lowering
---@return kit.Statement[]
function M.fill(lowering)
  if not lowering.shared.draws then
    local draws = {}
    for i, variable in ipairs(lowering.plan.variables) do
      local state = variable.role == "draw" and generator(lowering)
      draws[#draws + 1] = state and { advance(state), assign(lowering.variables[i], op(state, "/", MODULUS)) }
        or nil
    end
    lowering.shared.draws = code.routine("draw numbers", block(draws))
  end
  return lowering.shared.draws
end

---Picks a child that has not been tried, or none if none of those has any weight.
---@param lowering kit.Lowering
---@param part boceto.Part
---@param children kit.Node[]
---@param current kit.Slot is set to the choice
---@return kit.Statement[] draw, kit.Slot[] tried
function M.draw(lowering, part, children, current)
  local state = generator(lowering)
  local total = lowering:temporary("total weight", "number")
  local drawn = lowering:temporary("drawn weight", "number")
  local tried, sums, picks = {}, {}, {}
  for i, child in ipairs(children) do
    tried[i] = lowering:own(child.part, "tried", false)
    local weight = child.part.weight and lowering:expression(child.part.weight) or code.value(1.0)
    local counts =
      code.all(no(tried[i]), weight.op ~= "constant" and op(weight, ">", 0.0) or weight.value > 0)
    sums[i] = when(counts, code.add(total, weight))
    picks[i] = when(
      code.all(counts, no(op(drawn, "<", total))),
      { code.add(total, weight), assign(current, child.place) }
    )
  end
  local pick =
    block(advance(state), assign(drawn, op(op(state, "/", MODULUS), "*", total)), assign(total, 0.0), picks)
  local draw = block(assign(current, code.nowhere), assign(total, 0.0), sums, when(op(total, ">", 0.0), pick))
  return lowering:routine("draw", part, draw), tried
end

return M
