-- A system of constraints `b - a <= limit`, strict or not, kept closed as shortest paths so that a
-- contradiction shows as soon as it is added. What was added can be taken back.
local M = {}

---The term that is always 0. Paths end at it but never cross it, which keeps unrelated terms apart.
M.ZERO = "0"
local ZERO = M.ZERO

---@alias boceto.Bound { limit: number, strict: boolean }

---@class boceto.Bounds
---@field slack number how near to 0 a cycle must be for rounding to decide it
---@field budget { work: number }
---@field package from table<string, table<string, boceto.Bound>>
---@field package into table<string, table<string, boceto.Bound>>
---@field package trail table[]
local Bounds = {}
Bounds.__index = Bounds

local STAY = { limit = 0, strict = false }
local ROWS = {
  __index = function(rows, term)
    rows[term] = {}
    return rows[term]
  end,
}

---@param slack number
---@param budget { work: number }
---@return boceto.Bounds
function M.new(slack, budget)
  local from, into = setmetatable({}, ROWS), setmetatable({}, ROWS)
  return setmetatable({ slack = slack, budget = budget, from = from, into = into, trail = {} }, Bounds)
end

---@param term string
---@param row table<string, boceto.Bound>
---@return table<string, boceto.Bound>
local function onward(term, row)
  local ends = { [term] = STAY }
  for other, bound in pairs(term ~= ZERO and row or {}) do
    ends[other] = bound
  end
  return ends
end

---Adds `b - a <= limit`, or `<` if strict.
---@param a string
---@param b string
---@param limit number
---@param strict boolean
---@return boolean possible
---@return boolean borderline only rounding could make it so
function Bounds:add(a, b, limit, strict)
  local possible, borderline, ends = true, false, onward(b, self.from[b])
  for first, before in pairs(onward(a, self.into[a])) do
    for last, after in pairs(ends) do
      self.budget.work = self.budget.work - 1
      local total, open = before.limit + limit + after.limit, strict or before.strict or after.strict
      local old = self.from[first][last]
      if first == last then
        possible = possible and total >= -self.slack and not (open and total == 0 and self.slack == 0)
        borderline = borderline or open and total <= self.slack
      elseif not old or total < old.limit or total == old.limit and open and not old.strict then
        local bound = { limit = total, strict = open }
        self.trail[#self.trail + 1] = { first, last, old }
        self.from[first][last], self.into[last][first] = bound, bound
      end
    end
  end
  return possible, borderline
end

---@return integer mark for `undo`
function Bounds:mark()
  return #self.trail
end

---@param mark integer
function Bounds:undo(mark)
  while #self.trail > mark do
    local first, last, old = table.unpack(table.remove(self.trail), 1, 3)
    self.from[first][last], self.into[last][first] = old, old
  end
end

---The roundest number between two limits, or else the nearest to being so.
---@param low number
---@param high number
---@param fits fun(value: number): boolean
---@return number
function M.roundest(low, high, fits)
  local near = math.max(low, math.min(high, 0))
  for digits = 0, 12 do
    local scale = 10.0 ^ digits
    local whole = (near * scale + 0.5) // 1
    for _, step in ipairs { 0, 1, -1 } do
      if fits((whole + step) / scale) then
        return (whole + step) / scale
      end
    end
  end
  for _, value in ipairs { (low + high) / 2, near * 2 } do
    if fits(value) and math.abs(value) < math.huge then
      return value
    end
  end
  return near
end

---Chooses a value for a term, and holds the term to it.
---@param term string
---@param margin number how far inside its limits to stay; negative lets it stray
---@return number
function Bounds:fix(term, margin)
  local below, above = self.from[term][ZERO], self.from[ZERO][term]
  local low, high = below and 0.0 - below.limit or -math.huge, above and above.limit or math.huge
  local value = M.roundest(low, high, function(value)
    local over, under = value - low, high - value
    return (over > math.abs(margin) or over >= margin and not below.strict)
      and (under > math.abs(margin) or under >= margin and not above.strict)
  end)
  self:add(ZERO, term, value, false)
  self:add(term, ZERO, -value, false)
  return value
end

return M
