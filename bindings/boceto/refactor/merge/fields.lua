-- Merges the fields of one part that hold no other part.
local levels = require "boceto.behaviour.levels"
local mentions = require "boceto.behaviour.mentions"
local pairing = require "boceto.refactor.diff.pairing"
local parts = require "boceto.behaviour.parts"
local schema = require "boceto.behaviour.schema"
local sequences = require "boceto.refactor.merge.sequences"
local tables = require "boceto.host.tables"
local versions = require "boceto.refactor.merge.versions"

local M = {}

local MAPS = { values = true, code = true, reasons = true }
local ENDS = { from = true, to = true, also = true }
-- What only one of two additions need have.
local UNITED = { description = true, initial = true, allow = true, notes = true, conflicts = true }

---The fields that say, with those that hold parts, what a state or a behaviour is made of.
M.BODY = { use = true, args = true, share = true, marker = true, regions = true, of = true }

---A field, or one key of a map.
---@class boceto.MergeSlot
---@field name string such as "when" or "args.speed"
---@field field boceto.Field
---@field key? string

---@param item boceto.MergeItem
---@return boceto.MergeSlot[]
local function slots(item)
  local found = {}
  for _, field in ipairs(schema.shapes[item.shape]) do
    local keys = MAPS[field.type] and {}
    local is_given = false
    for _, name in ipairs { "base", "ours", "theirs" } do
      local value = item[name] and item[name].part[field.name]
      is_given = is_given or value ~= nil
      if keys and value then
        tables.copy(value, keys)
      end
    end
    for _, key in ipairs(keys and tables.keys(keys) or {}) do
      found[#found + 1] = { name = field.name .. "." .. key, field = field, key = key }
    end
    found[#found + 1] = is_given and not (keys or field.shape) and { name = field.name, field = field } or nil
  end
  return found
end

---@param entry? boceto.MergeEntry
---@param slot boceto.MergeSlot
---@return any
function M.value(entry, slot)
  local value = entry and entry.part[slot.field.name]
  if slot.key then
    return value and value[slot.key]
  end
  return value
end

---Text that is the same for values that mean the same. A state counts as itself, whatever it is called.
---@param entry? boceto.MergeEntry
---@param slot boceto.MergeSlot
---@return string
local function meaning(entry, slot)
  local value = M.value(entry, slot)
  if not entry or value == nil or type(value) == "table" and not next(value) then
    return ""
  elseif entry.shape == "transition" and ENDS[slot.name] then
    local spelt = {}
    for _, side in ipairs(levels.sides(entry.part)) do
      if side == slot.name or slot.name == "also" and type(side) == "number" then
        local state = versions.endpoint(entry, side)
        spelt[#spelt + 1] = state and state.item.number or "?" .. levels.ends(entry.part, side)[side]
      end
    end
    return table.concat(spelt, "\0")
  end
  local asked, nth = (entry.version.questions[entry.part] or {})[slot.name], 0
  value = not asked and value
    or asked and mentions.respell(value, function(term)
      nth = nth + (term.op == "active" and 1 or 0)
      local state = term.op == "active" and asked[nth]
      return state and term[1] or nil, state and ("'@%d'"):format(entry.version.of[state].item.number) or nil
    end)
    or false
  return pairing.essence(value, parts.is_expression(entry.part, slot.field.name))
end

---The slots whose meaning a side has changed, but for those that are incidental.
---@param item boceto.MergeItem
---@param side boceto.MergeSide
---@return table<string, boceto.MergeSlot>
function M.changed(item, side)
  local found = {}
  for _, slot in ipairs(slots(item)) do
    local differs = not pairing.INCIDENTAL[slot.field.name]
      and meaning(item[side], slot) ~= meaning(item.base, slot)
    found[slot.name] = differs and slot or nil
  end
  return found
end

---Whether a field's value depends on a part's `kind` or `type`, or is that.
---@param shape string
---@param field boceto.Field
---@return boolean
function M.is_bound(shape, field)
  if shape == "node" then
    return field.name == "kind" or field.kinds ~= nil
  end
  return field.name == "type" or field.typed or field.name == "min" or field.name == "max"
end

---Whether one side's new kind or type leaves no room for what the other side changed.
---@param item boceto.MergeItem
---@return boolean
local function is_recast(item)
  local lead = item.shape == "node" and "kind" or "type"
  local ours, theirs = item.ours.part[lead], item.theirs.part[lead]
  if ours == theirs then
    return false
  end
  local base = item.base and item.base.part[lead]
  local kept = ours == base and "ours" or theirs == base and "theirs"
  local kind = kept == "ours" and theirs or ours
  for name, slot in pairs(kept and M.changed(item, kept) or {}) do
    local fits = lead == "kind" and not slot.key and name ~= "mode" and schema.field(kind, name)
    if M.is_bound(item.shape, slot.field) and not fits then
      return true
    end
  end
  return not kept
end

---Both sides' changes to one value, if it is of a sort that has pieces.
---@param item boceto.MergeItem
---@param slot boceto.MergeSlot
---@return any
local function blend(item, slot)
  local base, ours, theirs = M.value(item.base, slot), M.value(item.ours, slot), M.value(item.theirs, slot)
  local is_prose = slot.name == "description" or slot.field.name == "notes"
  if (slot.field.type == "code" or is_prose) and base and ours and theirs then
    return sequences.merge_lines(base, ours, theirs)
  elseif slot.field.type == "texts" and slot.name ~= "also" then
    local merged = {}
    for _, text in ipairs(tables.append(tables.copy(ours or {}), theirs or {})) do
      local in_both = tables.position(ours or {}, text) and tables.position(theirs or {}, text)
      local stays = (in_both or not tables.position(base or {}, text)) and not tables.position(merged, text)
      merged[#merged + 1] = stays and text or nil
    end
    -- A transition with no event is another thing than one with fewer.
    local was_emptied = base and base[1] and not (ours and ours[1] and theirs and theirs[1] and merged[1])
    return not (slot.name == "on" and was_emptied) and merged or nil
  end
end

---@class boceto.MergedFields
---@field part table
---@field sources table<string, boceto.MergeEntry> by slot, whose value it has
---@field lost boceto.MergeSlot[] where theirs is a conflict

---@param item boceto.MergeItem
---@param winner boceto.MergeSide
---@param imposed? "all"|"body" what follows the winner: with "all", all that bears on its place, and that is no conflict
---@return boceto.MergedFields
function M.merge(item, winner, imposed)
  local merged, only = { part = {}, sources = {}, lost = {} }, not (item.ours and item.theirs)
  local recast = not only and is_recast(item)
  local kinds_differ = not only and item.shape == "node" and item.ours.part.kind ~= item.theirs.part.kind
  local bodies_differ = not only and not item.ours.part.use ~= not item.theirs.part.use
  for _, slot in ipairs(slots(item)) do
    local field, side, value = slot.field, item.ours and "ours" or "theirs", nil
    local ours, theirs = not only and meaning(item.ours, slot), not only and meaning(item.theirs, slot)
    local is_bound = M.is_bound(item.shape, field)
    local is_body = M.BODY[field.name] and item.shape ~= "node" and (field.name ~= "args" or bodies_differ)
      or kinds_differ and is_bound
    local is_end = field.name == "initial" or item.shape == "transition" and ENDS[field.name]
    if only then
      value = nil
    elseif ours == theirs then -- one may have spelt it anew
      side = item.base and tables.equal(M.value(item.ours, slot), M.value(item.base, slot)) and "theirs"
        or side
    elseif imposed and is_body or imposed == "all" and is_end then
      side, merged.lost[#merged.lost + 1] = winner, imposed == "body" and slot or nil
    elseif
      recast and is_bound
      or versions.is_added_twice(item) and not (UNITED[field.name] or pairing.INCIDENTAL[field.name])
    then
      table.insert(merged.lost, slot)
    elseif ours == meaning(item.base, slot) then
      side = "theirs"
    elseif theirs ~= meaning(item.base, slot) and not pairing.INCIDENTAL[field.name] then
      value = blend(item, slot)
      merged.lost[#merged.lost + 1] = value == nil and slot or nil
    end
    value, merged.sources[slot.name] = tables.deep_copy(value or M.value(item[side], slot)), item[side]
    if type(value) == "table" and not next(value) then
      value = nil -- which a node of another kind could not have
    end
    if slot.key then
      merged.part[field.name] = merged.part[field.name] or value ~= nil and {} or nil
      if value ~= nil then
        merged.part[field.name][slot.key] = value
      end
    else
      merged.part[field.name] = value
    end
  end
  return merged
end

return M
