-- Spells out a saved state as one list of numbers. Counted from 0, it begins with pairs that never change:
--
--     0          a stamp, which is a checksum of the other pairs, and the size of the whole list
--     1          which pair is the first fact, and how many pairs there are
--     p + 1      for each place p: its key, and the place that holds it
--     the rest   for each fact, by rising key: that, and the address of its value, or else the value negated
--
-- The values of the slots follow, each at its address.
local code = require "kit.code"

local M = {}

M.STAMP, M.SIZE = code.named("saved stamp", 0, "offset"), code.named("saved length", 1, "offset")
M.FIRST_FACT, M.PAIRS = code.named("saved first fact", 2, "offset"), code.named("saved pairs", 3, "offset")
M.HEADER = code.named("saved header size", 4)

-- A step of the checksum is exact in doubles, and its result has at most 14 digits.
M.FACTOR, M.MODULUS = 31, 17592186044399

---Whether keys and addresses are named constants. Those of a huge behaviour would not fit in a Java class.
---@param places kit.Constant[]
---@return boolean
function M.has_names(places)
  return #places <= 500
end

---@class kit.Numbering
---@field fixed integer[] the pairs
---@field slots kit.Slot[] those that are saved
---@field addresses table<kit.Slot, integer>
---@field size integer

---@param facts kit.Fact[]
---@return kit.Fact[] sorted those with one key stay in their order
local function by_key(facts)
  local sorted, position = {}, {}
  for i, fact in ipairs(facts) do
    sorted[i], position[fact] = fact, i
  end
  table.sort(sorted, function(a, b)
    return a.key < b.key or a.key == b.key and position[a] < position[b]
  end)
  return sorted
end

---@param program kit.Program
---@param saved kit.Saved
---@return kit.Numbering
function M.of(program, saved)
  local first = #program.places + 2
  local count = first + #saved.facts
  local fixed, slots, addresses, size, place_of = { 0, 0, first, count }, {}, {}, 2 * count, {}
  for _, list in ipairs { program.slots, saved.slots } do
    for _, slot in ipairs(list) do
      if not (slot.scratch or addresses[slot]) then
        slots[#slots + 1], addresses[slot], size = slot, size, size + (slot.size or 1)
      end
    end
  end
  for i, place in ipairs(program.places) do
    place_of[place.part] = i
    fixed[2 * i + 3], fixed[2 * i + 4] = saved.keys[i], place_of[place.part.parent] or 0
  end
  for i, fact in ipairs(by_key(saved.facts)) do
    fixed[2 * (first + i) - 1], fixed[2 * (first + i)] = fact.key, addresses[fact.slot] or -fact.value
  end
  fixed[M.SIZE.value + 1] = size
  for i = 2, #fixed do
    fixed[1] = (fixed[1] * M.FACTOR + fixed[i]) % M.MODULUS
  end
  return { fixed = fixed, slots = slots, addresses = addresses, size = size }
end

return M
