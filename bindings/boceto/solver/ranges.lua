-- Decides the goals that most behaviours are made of, many times sooner than `boceto.solver` does: booleans,
-- and leaves or differences of two compared with constants. All that is known of such a term is the range that
-- it lies in. It tries cases in the solver's order, and so comes to the same values.
local bounds = require "boceto.solver.bounds"
local expressions = require "boceto.behaviour.expressions"
local terms = require "boceto.solver.terms"

local M = {}

local WORK = 5000 -- for one question; the solver is better at those that take more
local WIDTH = 16 -- claims side by side; a chain of more is nested, so that its links are not copied again and again
local MOST = 0x1.fffffffffffffp1023
local LEAST = { sensor = -MOST, event = -MOST, variable = -MOST, elapsed = 0.0 }
local MIRRORS = expressions.MIRRORS

---Where a leaf may lie, with both ends included. False is 0, and true is 1.
---@class boceto.Range
---@field leaf boceto.Expr
---@field given boolean
---@field low number
---@field high number
---@field operands? boceto.Range[] of a difference, which stands as its `leaf`
---@field [boolean] boceto.RangeClaim that a boolean leaf has that value

---A goal with no `not` in it: a range and its limits, or ALL or ANY and two claims or more.
---@alias boceto.RangeClaim any[]

local ALL, ANY = true, false
local NOWHERE = { given = true, low = 0, high = 0 }
local TRUISM, ABSURDITY = { NOWHERE, 0, 0 }, { NOWHERE, 1, 1 }

---@class boceto.Ranges
---@field package given fun(leaf: boceto.Expr): boolean
---@field package ranges table<string, table<any, boceto.Range>> by the operator and the index of the leaf
---@field package differences table<string, boceto.Range>
---@field package claims table<boolean, table<boceto.Expr, boceto.RangeClaim|false>> by the truth that is wanted
local Ranges = {}
Ranges.__index = Ranges

---For the expressions of one plan, which must not change afterwards.
---@param given fun(leaf: boceto.Expr): boolean the leaves that an example may choose
---@return boceto.Ranges
function M.new(given)
  local ranges = { sensor = {}, event = {}, variable = {}, elapsed = {} }
  local claims = { [true] = {}, [false] = {} }
  return setmetatable({ given = given, ranges = ranges, differences = {}, claims = claims }, Ranges)
end

---@param value number
---@return number next the least double that is greater
local function above(value)
  local bits = ("i8"):unpack(("d"):pack(value + 0.0))
  return (("d"):unpack(("i8"):pack(value < 0 and bits - 1 or bits + 1)))
end

---@param self boceto.Ranges
---@param leaf boceto.Expr
---@return boceto.Range
local function range_of(self, leaf)
  local ranges = self.ranges[leaf.op]
  local range = ranges[leaf.index]
  if not range then
    range = {
      leaf = leaf,
      given = self.given(leaf),
      low = LEAST[leaf.op],
      high = MOST,
      [true] = ABSURDITY, -- so that the table need not grow
      [false] = ABSURDITY,
    }
    range[true], range[false], ranges[leaf.index] = { range, 1, 1 }, { range, 0, 0 }, range
  end
  return range
end

---@param self boceto.Ranges
---@param expr boceto.Expr
---@return boceto.Range? range if it is a leaf, or the difference of two
local function term_of(self, expr)
  local a, b = expr[1], expr[2]
  if expr.op == "-" and a and b and LEAST[a.op] and LEAST[b.op] then
    local key, operands = terms.key(expr), { range_of(self, a), range_of(self, b) }
    self.differences[key] = self.differences[key]
      or { leaf = expr, given = false, low = -MOST, high = MOST, operands = operands }
    return self.differences[key]
  end
  local is_named = expr.op == "sensor" and expr.type == "symbol" -- only the solver gives a symbol's text
  return LEAST[expr.op] and not is_named and range_of(self, expr) or nil
end

---@param range boceto.Range
---@param op string
---@param value number
---@return boceto.RangeClaim
local function compare(range, op, value)
  if op == "~=" then
    return { ANY, compare(range, ">", value), compare(range, "<", value) }
  end
  return {
    range,
    op == ">" and above(value) or (op == ">=" or op == "==") and value or -MOST,
    op == "<" and -above(-value) or (op == "<=" or op == "==") and value or MOST,
  }
end

---@param kind boolean ALL or ANY
---@param a boceto.RangeClaim
---@param b boceto.RangeClaim
---@return boceto.RangeClaim
local function join(kind, a, b)
  if a[1] ~= kind or #a > WIDTH then
    return { kind, a, b }
  end
  local claim = { table.unpack(a, 1, #a + 1) }
  claim[#a + 1] = b
  return claim
end

---@param self boceto.Ranges
---@param expr boceto.Expr
---@param wanted boolean
---@return boceto.RangeClaim|false claim false if it is beyond ranges
local function claim_of(self, expr, wanted)
  local op, claims = expr.op, self.claims[wanted]
  if LEAST[op] then
    return range_of(self, expr)[wanted]
  elseif op == "not" then
    return claim_of(self, assert(expr[1]), not wanted)
  elseif claims[expr] ~= nil then
    return claims[expr]
  end
  local a, b, claim = expr[1], expr[2], nil
  if op == "constant" then
    claim = expr.value == wanted and TRUISM or ABSURDITY
  elseif a and b and (op == "and" or op == "or") then
    local first, second = claim_of(self, a, wanted), claim_of(self, b, wanted)
    claim = first and second and join(wanted == (op == "and") and ALL or ANY, first, second)
  elseif a and b and MIRRORS[op] then
    if not term_of(self, a) then
      op, a, b = MIRRORS[op], b, a
    end
    local range, value = term_of(self, a), nil
    if range and (b.op == "constant" or b.op == "negate" and b[1].op == "constant") then
      value = b.op == "negate" and -b[1].value or b.value
    end
    if type(value) == "boolean" then
      claim = claim_of(self, a, wanted == (value == (op == "==")))
    elseif range and value and math.abs(value) < MOST then
      claim = compare(range, wanted and op or terms.OPPOSITE[op], value)
    end
  end
  claims[expr] = claim or false
  return claim or false
end

-- The question in hand. No script runs during one, so there is never a second.
local asked = {} ---@type boceto.RangeClaim[] one for each goal
local splits = {} ---@type boceto.RangeClaim[] a stack of the claims that leave a choice
local trail, height = {}, 0 -- each range that was narrowed, and then the ends that it had
local work, chooses = 0, false

---Narrows the ranges to meet what leaves no choice, and stacks the rest.
---@param claim boceto.RangeClaim
---@param top integer of `splits`
---@return integer? top nil if it cannot be met
local function meet(claim, top)
  local range = claim[1]
  work = work - 1
  if range == ALL then
    for i = 2, #claim do
      top = meet(claim[i], top) --[[@as integer]]
      if not top then
        break
      end
    end
    return top
  elseif range == ANY then
    splits[top + 1] = claim
    return top + 1
  end
  local low, high, first, second = range.low, range.high, claim[2], claim[3]
  if first > high or second < low or chooses and not range.given then
    return nil
  elseif first > low or second < high then
    trail[height + 1], trail[height + 2], trail[height + 3], height = range, low, high, height + 3
    range.low, range.high = first > low and first or low, second < high and second or high
  end
  return top
end

---@param mark integer a former `height`
local function undo(mark)
  for at = height, mark + 1, -3 do
    local range = trail[at - 2]
    range.low, range.high = trail[at - 1], trail[at]
  end
  height = mark
end

---Meets each of the stacked claims by one of those in it.
---@param top integer
---@return boolean met
local function choose(top)
  if top == 0 or work < 0 then
    return top == 0
  end
  local split, mark = splits[top], height
  for i = 2, #split do
    local after = meet(split[i], top - 1)
    local held_already = after == top - 1 and height == mark
    if after and choose(after) then
      return true
    elseif held_already then
      break
    elseif height > mark then
      undo(mark)
    end
  end
  splits[top] = split
  return false
end

---Whether the ranges that are narrowed have no leaf in common, so that any values in them can go together.
---@return boolean
local function are_independent()
  local owners = {}
  for at = 1, height, 3 do
    local range = trail[at]
    local a, b = range, nil
    if range.operands then
      a, b = range.operands[1], range.operands[2]
    end
    if a == b or (owners[a] or range) ~= range or (owners[b] or range) ~= range then
      return false
    end
    owners[a], owners[b or a] = range, range
  end
  return true
end

---@param claim boceto.RangeClaim
---@return boolean
local function has_difference(claim)
  local range = claim[1]
  for i = 2, (range == ALL or range == ANY) and #claim or 0 do
    if has_difference(claim[i]) then
      return true
    end
  end
  return range ~= ALL and range ~= ANY and range.operands ~= nil
end

---Gives a value to each leaf of a claim that may be chosen.
---@param claim boceto.RangeClaim
---@param values table<string, number|boolean>
local function fill(claim, values)
  local range = claim[1]
  if range == ALL or range == ANY then
    for i = 2, #claim do
      fill(claim[i], values)
    end
    return
  end
  local leaf, low, high = range.leaf, range.low, range.high
  if leaf and range.given and leaf.type == "boolean" then
    values[leaf.name] = low == 1
  elseif leaf and range.given and not values[leaf.name] then
    local value = bounds.roundest(low, high, function(value)
      return value >= low and value <= high
    end)
    values[leaf.name] = math.abs(value) < 2 ^ 53 and math.tointeger(value) or value
  end
end

---Whether the goals can all be met.
---@param goals boceto.Goal[]
---@param budget { work: number } of which it takes what it spends
---@param values? table<string, number|boolean> gets an example, which only the given leaves may then meet
---@return boolean? possible nil if that is for the solver to say
function Ranges:decide(goals, budget, values)
  for i = 1, #goals do
    local claim = claim_of(self, goals[i][1] or terms.TRUE, goals[i][2])
    if not claim or values and next(self.differences) and has_difference(claim) then
      return nil
    end
    asked[i] = claim
  end
  undo(0) -- what the last question left
  work, chooses = WORK, values ~= nil
  local top = 0 ---@type integer?
  for i = 1, #goals do
    top = top and meet(asked[i], top)
  end
  local possible = top ~= nil and choose(top)
  for i = 1, possible and values and #goals or 0 do
    fill(asked[i], values --[[@as table]])
  end
  budget.work = budget.work - (WORK - work)
  if possible and next(self.differences) and not are_independent() then
    return nil
  elseif possible or work >= 0 then
    return possible
  end
end

return M
