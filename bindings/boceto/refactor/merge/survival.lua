-- Decides which parts the merge has, and what holds each.
local fields = require "boceto.refactor.merge.fields"
local sequences = require "boceto.refactor.merge.sequences"
local versions = require "boceto.refactor.merge.versions"

local M = {}

---@class boceto.Survival
---@field places table<boceto.MergeItem, boceto.MergeEntry> those that live, each with the version whose place it has
---@field removers table<boceto.MergeItem, boceto.MergeSide> those that live although a side removed them
---@field contested table<boceto.MergeItem, true> those of them that are a conflict
---@field elsewhere table<boceto.MergeItem, boceto.MergeItem> where theirs put a state that both moved
---@field broken boceto.MergeItem[] those for which there is no place that suits both sides
---@field package imposed table<boceto.MergeItem, true>
---@field package top boceto.MergeItem
local Survival = {}
Survival.__index = Survival

---@param a? boceto.MergeEntry
---@param b? boceto.MergeEntry
---@return boolean
local function same_place(a, b)
  return a ~= nil and b ~= nil and a.holder.item == b.holder.item and a.field.name == b.field.name
end

---@param item boceto.MergeItem
---@return boceto.MergeSide? remover the one side that removed it
local function remover_of(item)
  return item.base
      and (item.ours and not item.theirs and "theirs" or item.theirs and not item.ours and "ours")
    or nil
end

---@param list? boceto.MergeEntry[]
---@param name string of another version
---@return boceto.MergeItem[] those that it has too
local function shared(list, name)
  local found = {}
  for _, entry in ipairs(list or {}) do
    found[#found + 1] = entry.item[name] and entry.item or nil
  end
  return found
end

---@param item boceto.MergeItem that the base has
---@param side boceto.MergeSide
---@return boolean
local function is_edited(item, side)
  local entry = item[side]
  for field, list in pairs(entry.inner) do
    local is_ordered = field ~= "states" or entry.part.regions
    if is_ordered and not sequences.same(shared(list, "base"), shared(item.base.inner[field], side)) then
      return true
    end
  end
  local follows = item.shape == "transition" -- its source, wherever that goes
  return next(fields.changed(item, side)) ~= nil or not (follows or same_place(entry, item.base))
end

---Keeps a part that one side removed, with what it holds.
---@param item boceto.MergeItem
---@param remover boceto.MergeSide
function Survival:restore(item, remover)
  local entry = item[versions.OTHER[remover]]
  self.places[item], self.removers[item] = entry, remover
  versions.each_list(entry, function(list)
    for _, inner in ipairs(list) do
      if inner.item[remover] then -- it was taken out first, and to settle for the removal would lose it
        table.insert(self.broken, item)
      elseif inner.shape ~= "transition" and inner.item.base and not self.imposed[inner.item] then
        self:restore(inner.item, remover)
      end
    end
  end)
end

---Keeps a part that is needed. The conflict is over the whole of what was removed.
---@param item boceto.MergeItem
---@return boolean restored
function Survival:revive(item)
  local remover = not (self.places[item] or self.imposed[item]) and remover_of(item)
  if remover then
    local holder = item[versions.OTHER[remover]].holder.item
    if not self:revive(holder) or not self.places[item] then
      self.contested[item] = true
      self:restore(item, remover)
    end
  end
  return remover and true or false
end

---Keeps what a living part has come to use.
---@param item boceto.MergeItem
---@return boolean restored
function Survival:revive_used(item)
  local restored = false
  for _, side in ipairs(versions.SIDES) do
    local entry, other, changed = item[side], versions.OTHER[side], nil
    for _, use in ipairs(entry and entry.uses or {}) do
      local target = use.target
      if not self.places[target.item] then
        changed = changed or fields.changed(item, side)
        -- If the other side still has the name, that has become the game model's.
        local is_global = target.shape ~= "state" and self.top[other].version.mentioned[target.part.name]
        local is_new = changed[use.field] or not item[other]
        restored = is_new and not is_global and self:revive(target.item) or restored
      end
    end
  end
  return restored
end

---Keeps a transition that went only because its level or one of its states did.
---@param item boceto.MergeItem
---@return boolean restored
function Survival:revive_arrow(item)
  local remover = item.shape == "transition" and not self.imposed[item] and remover_of(item)
  if not remover or self.places[item] and not self.contested[item] then
    return false
  end
  local entry = item[versions.OTHER[remover]]
  local is_due, is_whole = self.removers[entry.holder.item], self.places[entry.holder.item]
  for _, state in pairs(entry.version.joins[entry.part]) do
    local joined = entry.version.of[state].item
    is_due, is_whole = is_due or self.removers[joined], is_whole and self.places[joined]
  end
  if is_due and is_whole then
    self.contested[item] = nil
    self:restore(item, remover)
  end
  return is_due and is_whole and true or false
end

---@param item boceto.MergeItem that both sides have
---@return boceto.MergeEntry
function Survival:choose_place(item)
  local ours, theirs = assert(item.ours), assert(item.theirs)
  if not ours.holder or same_place(ours, theirs) or same_place(theirs, item.base) then
    return ours
  elseif same_place(ours, item.base) then
    return theirs
  elseif item.shape == "state" and theirs.holder.item.ours and ours.holder.item.theirs then
    self.elsewhere[item] = theirs.holder.item
  elseif item.shape ~= "transition" or not versions.endpoint(ours, "from") then
    table.insert(self.broken, item)
  end
  return ours
end

---@param items boceto.MergeItem[]
---@param imposed table<boceto.MergeItem, true> those that are just as the winner has them
---@param winner boceto.MergeSide
---@return boceto.Survival
function M.decide(items, imposed, winner)
  local self = { places = {}, removers = {}, contested = {}, elsewhere = {}, broken = {} }
  self.imposed, self.top = imposed, items[1]
  setmetatable(self, Survival)
  for _, item in ipairs(items) do
    if imposed[item] then
      self.places[item] = item[winner]
    elseif item.ours and item.theirs then
      self.places[item] = self:choose_place(item)
    elseif not item.base then
      local entry = item.ours or item.theirs
      local source = entry and item.shape == "transition" and versions.endpoint(entry, "from")
      self.places[item] = entry
      if source and versions.is_added_twice(source.item) then
        self.contested[item], self.removers[item] = true, item.ours and "theirs" or "ours"
      end
    end
  end
  for _, item in ipairs(items) do
    local remover = not self.places[item] and remover_of(item)
    if remover and is_edited(item, versions.OTHER[remover]) then
      self:revive(item)
    end
  end
  repeat
    local restored = false
    for _, item in ipairs(items) do
      local place = self.places[item]
      restored = place and place.holder and self:revive(place.holder.item) or restored
      restored = (place or imposed[item]) and self:revive_used(item) or restored
      restored = self:revive_arrow(item) or restored
    end
  until not restored
  return self
end

return M
