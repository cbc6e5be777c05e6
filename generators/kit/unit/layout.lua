-- Tells a template where the numbers of `save` have each slot, today and under Boceto 1.0's names. With that it
-- can turn its own kind of saved object into numbers, for `load` or `load former`.
local Keys = require "kit.lower.keys"
local identifiers = require "kit.identifiers"
local names = require "kit.names"
local numbering = require "kit.lower.numbering"

---A slot as Boceto 1.0 had it. Its `address` is false if it was scratch.
---@class kit.FormerSlot: kit.Declared
---@field slot kit.Declared|false what it is today, unless that is a local

---Only a template that saves its own kind of object, beside `save` and `load`, needs this.
---@class kit.SavedLayout
---@field table string the name of the table that the numbers begin with, among the unit's `tables`
---@field count integer of the numbers in that
---@field size integer of all the numbers
---@field stamp integer changes with that table, and with the name, the kind and the order of every slot
---@field fields kit.Declared[] the slots that are saved, by their `address`; they follow the table with no gap
---@field former kit.FormerSlot[]|false all of Boceto 1.0's, in its order and by its names, if there is `load former`

---@param self kit.UnitContext
---@param unit kit.Unit
---@param saves kit.Saves
---@return kit.FormerSlot[]
local function former_of(self, unit, saves)
  local language, today = self.language, {}
  local style = names.style(language, (language.names or {}).former and "former" or "slot", unit.name)
  local words = names.reserved(language, (language.reserved or {}).former and "former" or "slots")
  local name = identifiers.scope(words, true)(style)
  for _, slot in ipairs(unit.slots) do
    today[slot.source] = slot
  end
  local slots = self:declare(self.program.former, function(slot)
    return name { name = slot.former or slot.name }
  end) --[[@as kit.FormerSlot[] ]]
  for _, slot in ipairs(slots) do
    slot.address, slot.slot = saves.addresses[slot.source] or false, today[slot.source] or false
  end
  return slots
end

---@param self kit.UnitContext
---@param unit kit.Unit its slots are given their addresses
---@return kit.SavedLayout
return function(self, unit)
  local saves, fields = assert(self.program.saves), {}
  local hash = saves.fixed[numbering.STAMP.value + 1]
  for _, slot in ipairs(unit.slots) do
    slot.address = saves.addresses[slot.source] or false
    fields[#fields + 1] = slot.address and slot or nil
    hash = Keys.mix(hash, ("%s %s %d"):format(slot.name, slot.kind, slot.size or 0))
    for _, field in ipairs(slot.fields or {}) do
      hash = Keys.mix(hash, field.kind) -- in a struct, it moves what follows
    end
  end
  table.sort(fields, function(a, b)
    return a.address < b.address
  end)
  return {
    table = self.names.constant(saves.layout),
    count = #saves.fixed,
    size = saves.size,
    stamp = Keys.shorten(hash),
    fields = fields,
    former = saves.has_former and former_of(self, unit, saves) or false,
  }
end
