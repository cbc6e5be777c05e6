-- Infers types. A blackboard has none written down, so entries and ports that meet share one type.
local text = require "btcpp.text"

local M = {}

---@alias btcpp.Hint
---| "symbol"
---| "number"
---| "boolean"
---| "numeral" text that reads as a number
---| "spelling" text that a number would not keep, such as 0x1F
---| "bit" 0 or 1
---| "opaque" a C++ class

---An entry or a port. Joined slots form a tree, whose root holds what is known of them all.
---@class btcpp.Slot
---@field name string
---@field parent? btcpp.Slot
---@field declared? boceto.Type
---@field hints table<btcpp.Hint, true>
---@field direction? "in"|"out"|"inout"
---@field default? string
---@field description? string
---@field guessed? boolean no model tells its direction
---@field is_output? boolean a leaf is declared to write this port
---@field is_written? boolean something in its tree writes this entry
---@field literals? table<string, btcpp.Origin> those that it is given
---@field feeds? table<btcpp.Slot, true> those whose values it may take
---@field own? boolean it is a node's own memory, and no entry of the file

---@class btcpp.Slots the variables of a tree or the ports of a leaf, in the order met
---@field [integer] btcpp.Slot
---@field named table<string, btcpp.Slot>

---@class btcpp.Types
---@field changes integer grows whenever something is learnt
local Types = {}

---@return btcpp.Types
function M.new()
  return (setmetatable({ changes = 0 }, { __index = Types }))
end

---@param slot btcpp.Slot
---@return btcpp.Slot
local function root(slot)
  while slot.parent do
    slot.parent = slot.parent.parent or slot.parent
    slot = slot.parent --[[@as btcpp.Slot]]
  end
  return slot
end

---Finds or adds a slot.
---@param slots btcpp.Slots
---@param name string
---@return btcpp.Slot
function Types:slot(slots, name)
  if not slots.named[name] then
    slots.named[name], self.changes = { name = name, hints = {} }, self.changes + 1
    slots[#slots + 1] = slots.named[name]
  end
  return slots.named[name]
end

---@param slot btcpp.Slot
---@param hint btcpp.Hint?
function Types:hint(slot, hint)
  local hints = root(slot).hints
  if hint and not hints[hint] then
    hints[hint], self.changes = true, self.changes + 1
  end
end

---Gives two slots one type, unless they are declared with different ones.
---@param a btcpp.Slot
---@param b btcpp.Slot
---@return boolean joined
function Types:join(a, b)
  a, b = root(a), root(b)
  if a.declared and b.declared and a.declared ~= b.declared then
    return false
  elseif a ~= b then
    b.parent, a.declared, self.changes = a, a.declared or b.declared, self.changes + 1
    for hint in pairs(b.hints) do
      a.hints[hint] = true
    end
  end
  return true
end

---@param slot btcpp.Slot
---@return boceto.Type?
function M.declared(slot)
  return root(slot).declared
end

---The note for a literal that is a number only by its looks, and that would be shown in another spelling.
---@param slot btcpp.Slot
---@param literal string
---@return string?
function M.respelling(slot, literal)
  local is_guessed = M.of(slot) == "number" and not (root(slot).declared or root(slot).hints.number)
  return is_guessed
      and text.hint(literal) == "numeral"
      and not text.is_plain(literal)
      and text.RESPELT:format(text.trim(literal), text.literal(assert(tonumber(literal))))
    or nil
end

---The type as far as is known. A handle has no literals, so a class that is given one is a symbol.
---@param slot btcpp.Slot
---@return boceto.Type
function M.of(slot)
  local known = root(slot)
  local hints = known.hints
  local shown = hints.symbol and "symbol"
    or hints.number and "number"
    or hints.spelling and "symbol"
    or hints.numeral and "number"
    or hints.boolean and "boolean"
    or hints.bit and "number"
  return known.declared or hints.opaque and (shown and "symbol" or "handle") or shown or "symbol"
end

return M
