-- Where both sides' changes together break a shape, the parts concerned are put as ours has them. The same parts as
-- theirs has them become a conflict of the nearest part that holds them all. Other edits are merged into both.
local assembly = require "boceto.refactor.merge.assembly"
local conflicts = require "boceto.refactor.merge.conflicts"
local pairing = require "boceto.refactor.diff.pairing"
local tables = require "boceto.host.tables"
local versions = require "boceto.refactor.merge.versions"

local M = {}

---@class boceto.Fallbacks
---@field imposed table<boceto.MergeItem, true> parts that are where the winner has them, if it does
---@field bodies table<boceto.MergeItem, true> holders that are made of what the winner says
---@field holders table<boceto.MergeItem, true> those that get the conflicts
---@field arrows table<boceto.MergeItem, boceto.MergeItem[]> the transitions at each state
local Fallbacks = {}
Fallbacks.__index = Fallbacks

---All that has to follow the winner if some parts do: what holds them, what they hold, and their transitions.
---@param seeds boceto.MergeItem[]
---@param holder boceto.MergeItem
---@return table<boceto.MergeItem, true>? nil if that reaches outside the holder
function Fallbacks:closure(seeds, holder)
  local found, queue = {}, tables.copy(seeds)
  for _, item in ipairs(queue) do -- which grows meanwhile
    for _, side in ipairs(item ~= holder and not found[item] and versions.SIDES or {}) do
      local entry = item[side]
      if entry and not entry.holder then
        return nil
      elseif entry then
        found[item], queue[#queue + 1] = true, entry.holder.item
        tables.append(queue, self.arrows[item] or {})
        versions.each_list(entry, function(list)
          for _, inner in ipairs(list) do
            queue[#queue + 1] = inner.item
          end
        end)
      end
    end
  end
  return found
end

---@param holder boceto.MergeItem
---@param field string
---@return boceto.MergeItem[] members on either side, of that field and those that go with it
local function members(holder, field)
  local found = {}
  for _, side in ipairs(versions.SIDES) do
    for name, list in pairs(holder[side] and holder[side].inner or {}) do
      for _, entry in ipairs((name == field or conflicts.BODY[name] and conflicts.BODY[field]) and list or {}) do
        found[#found + 1] = entry.item
      end
    end
  end
  return found
end

---Has as little follow the winner as may mend a breach, and more each time that it has not.
---@param breach boceto.Breach
---@return boolean widened
function Fallbacks:widen(breach)
  local item, field = breach.item, breach.field
  local seeds = field and members(item, field) or { item }
  while true do
    local is_fit = item.ours and item.theirs and not self.imposed[item]
    for _, tried in ipairs(is_fit and field and { seeds, members(item, field) } or {}) do
      local widened = false
      for inner in pairs(self:closure(tried, item) or {}) do
        widened, self.imposed[inner] = widened or not self.imposed[inner], true
      end
      if breach.field and item == breach.item and conflicts.BODY[field] and not self.bodies[item] then
        self.bodies[item], widened = true, widened or self:closure(tried, item) ~= nil
      end
      if widened then
        self.holders[item] = true
        return true
      elseif not self:closure(tried, item) then
        break
      end
    end
    local entry = item.ours or item.theirs
    if not (entry and entry.holder) then
      return false
    end
    seeds, item, field = { item }, entry.holder.item, entry.field.name
  end
end

---Merges paired versions.
---@param items boceto.MergeItem[]
---@return boceto.Assembly? nil if no shape could be found
function M.assemble(items)
  local self = setmetatable({ imposed = {}, bodies = {}, holders = {}, arrows = {} }, Fallbacks)
  for _, item in ipairs(items) do
    for _, side in ipairs(item.shape == "transition" and versions.SIDES or {}) do
      local entry = item[side]
      for _, state in pairs(entry and entry.version.joins[entry.part] or {}) do
        local joined = entry.version.of[state].item
        self.arrows[joined] = tables.append(self.arrows[joined] or {}, { item })
      end
    end
  end
  local ours, theirs
  repeat
    ours = assembly.build(items, self, "ours")
    theirs = not ours.breaches[1] and next(self.holders) and assembly.build(items, self, "theirs") or ours
    local breach = theirs.breaches[1]
    if breach and not self:widen(breach) then
      return nil
    end
  until not breach
  for _, item in ipairs(items) do
    local part, other = ours.parts[item], theirs.parts[item]
    local fields = self.holders[item] and not self.imposed[item] and versions.fields(item.shape, other)
    for _, field in ipairs(fields or {}) do
      local name = field.name
      if field.shape and pairing.essence(part[name] or {}) ~= pairing.essence(other[name] or {}) then
        conflicts.add(part, name, other[name])
      end
    end
  end
  return ours
end

return M
