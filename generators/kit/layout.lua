-- Spells out what a saved state tells, as numbers that are saved with it. Counted from 0, they are:
--
--     a stamp, which is equal just if the whole layout is, and where the pairs end
--     for each place p, at 2p: its key, and the place that holds it
--     for each fact: its key, and its address
--     the facts that never change
--
-- The values of the slots follow, each at its address. That whole list is what `recall` and `moved` read.
local Saved = require "kit.lower.saved"

local PER_LINE = 8

---@class kit.Layout
---@field stamp integer
---@field lines string[] the numbers, some to a line, between commas
---@field count integer of those
---@field size integer of the whole list
---@field slots kit.Declared[] those that are saved, each with its `address`
---@field variables kit.Declared[] the public ones among those
---@field added kit.Declared[] those that a state of Boceto 1.0 lacks
---@field restore string the routine that takes the whole list
---@field check string the routine that says whether a state of Boceto 1.0 fits
---@field verdict string the slot in which it does

---@param program kit.Program
---@param slots kit.Declared[]
---@param names kit.Names
---@return kit.Layout
return function(program, slots, names)
  local saving, numbers, place_of, addresses = assert(program.saving), { 0, 0 }, {}, {}
  for i, place in ipairs(program.places) do
    place_of[place.part] = i
    numbers[2 * i + 1], numbers[2 * i + 2] = saving.keys[i], place_of[place.part.parent] or 0
  end
  local first = #numbers
  local size, kept, hash = first + 2 * #saving.facts, {}, 0
  numbers[2] = size
  for _, fact in ipairs(saving.facts) do
    if fact.value and not addresses[fact.value] then
      addresses[fact.value], numbers[size + 1], size = size, fact.value, size + 1
    end
  end
  local count, variables, added = size, {}, {}
  for _, slot in ipairs(slots) do
    slot.address = not slot.scratch and size
    if slot.address then
      addresses[slot.source], kept[#kept + 1], size = size, slot, size + (slot.size or 1)
      variables[#variables + 1], added[#added + 1] = slot.public and slot or nil, slot.added and slot or nil
    end
    hash = Saved.mix(hash, ("%s %s %d"):format(slot.name, slot.kind, size))
    for _, field in ipairs(slot.fields or {}) do
      hash = Saved.mix(hash, field.kind) -- in a struct, it moves what follows
    end
  end
  for i, fact in ipairs(saving.facts) do
    numbers[first + 2 * i - 1], numbers[first + 2 * i] = fact.key, addresses[fact.value or fact.slot]
  end
  for i = 2, count do
    hash = Saved.mix(hash ~ numbers[i], "") ~ hash >> 29
  end
  numbers[1] = Saved.shorten(hash)
  local lines = {}
  for i = 1, count, PER_LINE do
    lines[#lines + 1] = table.concat(numbers, ", ", i, math.min(i + PER_LINE - 1, count))
  end
  return {
    stamp = numbers[1],
    lines = lines,
    count = count,
    size = size,
    slots = kept,
    variables = variables,
    added = added,
    restore = names.routine(saving.restore),
    check = names.routine(saving.check),
    verdict = names.slot(saving.verdict),
  }
end
