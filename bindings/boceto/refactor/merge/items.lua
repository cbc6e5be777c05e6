-- The parts of three versions, each once.
local kinship = require "boceto.refactor.merge.kinship"
local pairing = require "boceto.refactor.diff.pairing"
local versions = require "boceto.refactor.merge.versions"

local M = {}

---A part, as it is in each version that has it.
---@class boceto.MergeItem
---@field number integer
---@field shape string
---@field base? boceto.MergeEntry
---@field ours? boceto.MergeEntry
---@field theirs? boceto.MergeEntry

---A key that is the same for what both sides added to one list, if that is to become one part.
---@param entry boceto.MergeEntry
---@param before? boceto.MergeItem the last in its list that the base has
---@return string
local function addition(entry, before)
  if entry.shape == "transition" then
    local from, to = versions.endpoint(entry, "from"), versions.endpoint(entry, "to")
    local source, target =
      from and from.item.number or entry.part.from, to and to.item.number or entry.part.to
    return ("%q %q %s"):format(source, target, versions.trigger(entry))
  elseif entry.field.type == "one" and kinship.build(entry) == "leaf" then
    return "leaf"
  elseif entry.field.type == "one" and not entry.inner.children then
    return "machine"
  end
  return entry.part.name and "named " .. entry.part.name
    or ("%d %s"):format(entry.shape == "node" and before and before.number or 0, versions.content(entry))
end

---A key for a new state that groups old ones, so that two such of the same states are one under two names.
---@param added { entry: boceto.MergeEntry }
---@return string?
local function grouping(added)
  local numbers = {}
  for _, state in ipairs(added.entry.shape == "state" and added.entry.inner.states or {}) do
    numbers[#numbers + 1] = state.item.base and state.item.number or nil
  end
  table.sort(numbers)
  return numbers[1] and table.concat(numbers, " ")
end

---@param list? boceto.MergeEntry[]
---@return { entry: boceto.MergeEntry, name: string }[]
local function additions(list)
  local found, before = {}, nil
  for _, entry in ipairs(list or {}) do
    local item = entry.item
    found[#found + 1] = not (item.base or item.ours and item.theirs)
        and { entry = entry, name = addition(entry, before) }
      or nil
    before = item.base and item.ours and item.theirs and item or before
  end
  return found
end

---@param ours boceto.MergeVersion
---@param transitions boolean only those and their steps, which have to wait for the states
local function unite_additions(ours, transitions)
  for _, entry in ipairs(ours.entries) do
    local other = entry.item.theirs
    for field, list in pairs(other and entry.inner or {}) do
      if transitions or field ~= "transitions" then
        local left, right = additions(list), additions(assert(other).inner[field])
        for j, i in pairs((pairing.pair(left, right, { pairing.name, grouping }))) do
          local item, twin = left[i].entry.item, right[j].entry
          twin.item.theirs = nil
          item.theirs, twin.item = twin, item
        end
      end
    end
  end
end

---Pairs three versions, and gives each of their entries its `item`.
---@param three { base?: boceto.MergeVersion, ours: boceto.MergeVersion, theirs: boceto.MergeVersion }
---@param guesses? boolean as for `kinship.trace`
---@return boceto.MergeItem[] items the whole comes first
function M.of(three, guesses)
  local all = {}
  for _, name in ipairs(three.base and { "base", "ours", "theirs" } or versions.SIDES) do
    local twin = name ~= "base" and three.base and kinship.trace(three[name], three.base, guesses).twin or {}
    for _, entry in ipairs(three[name].entries) do
      entry.item = twin[entry] and twin[entry].item or not entry.holder and all[1]
      if not entry.item then
        entry.item = { number = #all + 1, shape = entry.shape }
        all[#all + 1] = entry.item
      end
      entry.item[name] = entry
    end
  end
  unite_additions(three.ours, false)
  unite_additions(three.ours, true)
  local items = {}
  for _, item in ipairs(all) do
    items[#items + 1] = (item.base or item.ours or item.theirs) and item or nil
  end
  return items
end

return M
