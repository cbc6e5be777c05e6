-- Puts the merged members of one list in order.
local sequences = require "boceto.refactor.merge.sequences"
local tables = require "boceto.host.tables"
local versions = require "boceto.refactor.merge.versions"

local M = {}

---@param list boceto.MergeItem[]
---@param wanted fun(item: boceto.MergeItem): any
---@return boceto.MergeItem[]
local function only(list, wanted)
  local found = {}
  for _, item in ipairs(list) do
    found[#found + 1] = wanted(item) and item or nil
  end
  return found
end

---Both sides' rearrangements of the same items, if they keep apart.
---@param base boceto.MergeItem[]
---@param ours boceto.MergeItem[]
---@param theirs boceto.MergeItem[]
---@return boceto.MergeItem[]?
local function rearranged(base, ours, theirs)
  local merged = {}
  local function window(list)
    local first, last = 1, #base
    while first <= last and list[first] == base[first] do
      first = first + 1
    end
    while last >= first and list[last] == base[last] do
      last = last - 1
    end
    table.move(list, first, last, first, merged)
    return first, last
  end
  tables.append(merged, base)
  local a, b = window(ours)
  local c, d = window(theirs)
  return (a > b or c > d or b < c or d < a or sequences.same(ours, theirs)) and merged or nil
end

---The same for transitions, whose order matters only among those of one state.
---@param base boceto.MergeItem[]
---@param ours boceto.MergeItem[]
---@param theirs boceto.MergeItem[]
---@return boceto.MergeItem[]?
local function rearranged_by_source(base, ours, theirs)
  local merged, queues = {}, {}
  for i, item in ipairs(ours) do
    local source = versions.endpoint(assert(item.ours), "from")
    local function is_rival(other)
      return versions.endpoint(other.ours, "from") == source
    end
    local queue = source
      and (queues[source] or rearranged(only(base, is_rival), only(ours, is_rival), only(theirs, is_rival)))
    if not (source and queue) then
      return nil
    end
    queues[source], merged[i] = queue, table.remove(queue, 1)
  end
  return merged
end

---Adds to an order what else the sides have, each after what it followed there, and ours first.
---@param order boceto.MergeItem[]
---@param lists boceto.MergeItem[][]
---@return boceto.MergeItem[]
local function completed(order, lists)
  for _, list in ipairs(lists) do
    local placed, listed, after, last = {}, {}, {}, nil
    for _, item in ipairs(order) do
      placed[item] = true
    end
    for _, item in ipairs(list) do
      listed[item], last = true, placed[item] and item or last
      if not placed[item] then
        after[last or after] = after[last or after] or {}
        table.insert(after[last or after], item)
      end
    end
    local longer, waiting = {}, after[after] or {}
    for _, item in ipairs(order) do
      if listed[item] then
        tables.append(longer, waiting)
        waiting = after[item] or {}
      end
      longer[#longer + 1] = item
    end
    order = tables.append(longer, waiting)
  end
  return order
end

---@param members boceto.MergeItem[]
---@param holder boceto.MergeItem
---@param field string
---@return boceto.MergeItem[] order
---@return boceto.MergeItem[]? theirs if both sides rearranged the same stretch
function M.merge(members, holder, field)
  if not members[2] then
    return members
  end
  local function is_here(item, name)
    local entry = item[name]
    return entry and (field == "transitions" or entry.holder.item == holder and entry.field.name == field)
  end
  local lists, common = {}, {}
  for _, name in ipairs { "base", "ours", "theirs" } do
    lists[name] = only(members, function(item)
      return is_here(item, name)
    end)
    table.sort(lists[name], function(a, b)
      return a[name].index < b[name].index
    end)
    common[name] = only(lists[name], function(item)
      return is_here(item, "base") and is_here(item, "ours") and is_here(item, "theirs")
    end)
  end
  local order = rearranged(common.base, common.ours, common.theirs)
    or field == "transitions" and rearranged_by_source(common.base, common.ours, common.theirs)
  local sides = { lists.ours, lists.theirs }
  return completed(order or common.ours, sides), not order and completed(common.theirs, sides) or nil
end

return M
