-- Random numbers from a seed, which are the same on every platform.
local MODULUS = 2147483647

---@class boceto.Dice
---@field protected state integer
local Dice = {}
Dice.__index = Dice

---@param seed integer
---@return boceto.Dice
function Dice.new(seed)
  -- Neighbouring seeds would give related series, so the bits are mixed first.
  local mixed = (seed + 1) * 0x9E3779B97F4A7C15
  mixed = (mixed ~ mixed >> 31) * 0xBF58476D1CE4E5B9
  return setmetatable({ state = (mixed >> 20) % (MODULUS - 1) + 1 }, Dice)
end

---@param low integer
---@param high integer
---@return integer
function Dice:integer(low, high)
  self.state = self.state * 48271 % MODULUS
  return low + self.state * (high - low + 1) // MODULUS
end

---@param percent integer
---@return boolean
function Dice:chance(percent)
  return self:integer(1, 100) <= percent
end

---One of the items, or nil where the item is false.
---@param items any[]
---@return any
function Dice:pick(items)
  return items[self:integer(1, #items)] or nil
end

return Dice
