-- What a saved state tells, and the expressions that read it. It is a list of facts, each under a key
-- that is made from names alone, so code generated from an edited behaviour finds what still exists.
-- lower/numbering.lua turns the list into numbers, and lower/recall.lua has the routines that read them.
local Keys = require "kit.lower.keys"
local code = require "kit.code"
local numbering = require "kit.lower.numbering"
local titles = require "kit.lower.titles"

---@class kit.Fact
---@field key integer
---@field slot? kit.Slot that holds it
---@field value? integer if it never changes

---@class kit.Saved
---@field parameter kit.Slot
---@field readers kit.Readers
---@field keys integer[] of the places
---@field facts kit.Fact[]
---@field slots kit.Slot[] of those
---@field package lowering kit.Lowering
---@field package constants table<integer, kit.Constant> the keys that have been given names
---@field package maker kit.Keys
local Saved = {}
Saved.__index = Saved

local ZERO = code.value(0.0)

---@param owner table|false a part, a variable's slot, or false for the agent
---@param what string
---@return integer
function Saved:key(owner, what)
  return self.maker:key(owner, what)
end

---A key for code to read, named after what it is the key of.
---@param owner table|false
---@param what string the name of a field follows a zero byte and its type
---@return kit.Expr
function Saved:named_key(owner, what)
  local key = self:key(owner, what)
  if not numbering.has_names(self.lowering.places) then
    return code.value(key + 0.0)
  elseif not self.constants[key] then
    local words = what:gsub("(%S+)\0%S+ %1 ", "%1 "):gsub("\0%S+", "")
    local constant = code.named(what == "value" and "key" or words .. " key", key + 0.0)
    if owner and owner.op then
      constant.name = (owner.title or owner.name) .. " " .. constant.name
    elseif owner then
      constant.part, constant.noun = owner, constant.name
      constant.name = titles.phrase(constant, self.lowering:title(owner))
    end
    self.constants[key] = constant
  end
  return self.constants[key]
end

---Adds a fact.
---@param owner table|false
---@param what string
---@param source kit.Expr|integer a constant, a slot, or a test that holds if any slot in it is not 0
function Saved:tell(owner, what, source)
  if type(source) == "number" then
    table.insert(self.facts, { key = self:key(owner, what), value = source })
  elseif source.op == "slot" then
    table.insert(self.facts, { key = self:key(owner, what), slot = source })
    table.insert(self.slots, source)
  else
    for _, operand in
      ipairs(source --[[@as kit.Expr]])
    do
      self:tell(owner, what, operand)
    end
  end
end

---Adds a fact that says how many slots there are, and one for each under the keys that follow.
---@param owner table
---@param what string
---@param slots kit.Slot[]
function Saved:tell_list(owner, what, slots)
  self:tell(owner, what, #slots)
  for i, slot in ipairs(slots) do
    table.insert(self.facts, { key = self:key(owner, what) + i, slot = slot })
    table.insert(self.slots, slot)
  end
end

---The first place in such a list that is now between two, or nowhere.
---@param owner table
---@param what string
---@param first kit.Constant
---@param last kit.Constant
---@return kit.Expr
function Saved:first_within(owner, what, first, last)
  return self:read("first_within", self:named_key(owner, what), first, last)
end

---@return kit.Expr test whether another version of the behaviour saved the numbers
function Saved:is_other()
  local function differs(index)
    return code.op(code.element(self.parameter, index), "~=", code.element(self.readers.layout, index))
  end
  return code.any(differs(numbering.STAMP), differs(numbering.SIZE))
end

---@param name "recall"|"fact"|"moved"|"first_within"
---@param ... kit.Expr
---@return kit.Expr
function Saved:read(name, ...)
  return code.invoke(self.readers[name], self.parameter, ...)
end

---@param owner table|false
---@param what string
---@param otherwise? kit.Operand if the saved state does not tell; by default 0
---@param index? kit.Operand in an array
---@return kit.Expr
function Saved:number(owner, what, otherwise, index)
  local key = self:named_key(owner, what)
  if not (index or otherwise) then
    return self:read("fact", key)
  end
  return self:read("recall", key, code.value(index or ZERO), code.value(otherwise or ZERO))
end

---@param number kit.Expr
---@param sort? kit.Sort
---@return kit.Expr
function Saved:whole(number, sort)
  local reader = self.readers[sort == "status" and sort or "whole"]
  return code.convert(code.invoke(reader, number), sort or "integer")
end

---@param owner table|false
---@param what string
---@return kit.Expr
function Saved:holds(owner, what)
  return code.op(self:number(owner, what), "~=", ZERO)
end

---@param owner table
---@param what string
---@return kit.Expr
function Saved:place(owner, what)
  return self:read("moved", self:number(owner, what))
end

---Takes one of the arms for each entry of a box that was saved.
---@param name string the box's
---@param size string the fact that says how many numbers an entry has
---@param at kit.Slot takes where each begins
---@param kind kit.Slot takes its first number, which says what it is
---@param arms kit.Arm[]
---@return kit.Statement[]
function Saved:each_entry(name, size, at, kind, arms)
  local body = code.choose(arms)
  if not body[1] then
    return {}
  end
  -- The numbers may be damaged, so the loop has a least step and an end of its own.
  local step, most =
    code.op(self:number(false, size, 1.0), "max", 1.0), code.element(self.parameter, numbering.SIZE)
  local goes_on = code.all(code.op(at, "<", self:number(false, name .. " used")), code.op(at, "<", most))
  local read = code.assign(kind, self:number(false, name, 0.0, at))
  local loop = code.block(code.assign(at, 0.0), code.loop(goes_on, read, body, code.add(at, step)))
  return { code.call { name = "carry over " .. name, parameters = { self.parameter }, body = loop } }
end

---Adds a slot's fact, and gives the statement that reads it back.
---@param owner table|false
---@param what string
---@param slot? kit.Slot
---@param otherwise? kit.Operand a number; by default it keeps its value
---@return kit.Statement?
function Saved:carry(owner, what, slot, otherwise)
  if not slot then
    return nil
  end
  self:tell(owner, what, slot)
  if slot.type == "number" then
    local value = self:number(owner, what, code.convert(otherwise or slot, "number"))
    return code.assign(slot, code.convert(value, slot.sort or "number"))
  end
  local value = self:number(owner, what, otherwise or slot.initial.value == true and 1.0 or nil)
  return code.assign(
    slot,
    slot.type == "boolean" and code.op(value, "~=", ZERO) or self:whole(value, slot.sort)
  )
end

---@param lowering kit.Lowering
---@param readers kit.Readers
---@return kit.Saved
function Saved.new(lowering, readers)
  local self = setmetatable({ keys = {}, facts = {}, slots = {}, constants = {} }, Saved)
  self.lowering, self.maker = lowering, Keys.new(lowering.plan, lowering.variables)
  self.readers, self.parameter = readers, code.parameter("saved", "array")
  for i, place in ipairs(lowering.places) do
    self.keys[i] = self:key(assert(place.part), "place")
  end
  return self
end

return Saved
