-- The keyed facts among the numbers that generated code saves, as kit/lower/numbering.lua lays them out.
local M = {}

local SIZE, FIRST_FACT, PAIRS, HEADER = 2, 3, 4, 4 -- three positions, and how many numbers precede the places
local NONE = {}

---@class boceto.Facts
---@field numbers number[] that the values are read from
---@field size integer of what was saved
---@field places integer[] the key of each
---@field package head number[] the numbers that never change
---@field package told table<number, integer[]> under each key: addresses, and constants negated
local Facts = {}
Facts.__index = Facts

---@param numbers number[]
---@return boceto.Facts? facts nil if the numbers have no sound table
function M.read(numbers)
  local size, first, count =
    math.tointeger(numbers[SIZE]), math.tointeger(numbers[FIRST_FACT]), math.tointeger(numbers[PAIRS])
  if
    not (
      size
      and first
      and count
      and size <= #numbers
      and first >= 2
      and first <= count
      and count <= size // 2
    )
  then
    return nil
  end
  local self = { numbers = numbers, size = size, places = {}, told = {} }
  self.head = table.move(numbers, 1, 2 * count, 1, {})
  for pair = HEADER // 2, count - 1 do
    local key, address = math.tointeger(numbers[2 * pair + 1]), math.tointeger(numbers[2 * pair + 2])
    if not (key and address and address <= size) then
      return nil
    elseif pair < first then
      table.insert(self.places, key)
    else
      self.told[key] = self.told[key] or {}
      table.insert(self.told[key], address)
    end
  end
  return setmetatable(self, Facts)
end

---Goes on to other numbers, if they have the same table.
---@param numbers number[]
---@return boolean
function Facts:turn_to(numbers)
  for i, number in ipairs(self.head) do
    if numbers[i] ~= number then
      return false
    end
  end
  self.numbers = numbers
  return #numbers >= self.size
end

---@param key? integer
---@return integer[]
function Facts:addresses(key)
  return self.told[key] or NONE
end

---The first value under a key that is not 0, or else 0; nil if nothing is told.
---@param key? integer
---@param index? integer in an array
---@return number?
function Facts:get(key, index)
  local value
  for _, address in ipairs(self:addresses(key)) do
    value = address > 0 and (self.numbers[address + (index or 0) + 1] or 0) or -address
    if value ~= 0 then
      break
    end
  end
  return value
end

---@param key? integer
---@return boolean
function Facts:holds(key)
  return (self:get(key) or 0) ~= 0
end

return M
