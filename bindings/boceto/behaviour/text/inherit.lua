-- Gives what was read from text all that text does not carry: ids, positions, comments and exact spellings.
--
-- It is set beside the echo of the old version, which is that one printed and read again. What the two have
-- alike was not edited, and so is taken from the old version as it stands.
local assembly = require "boceto.behaviour.text.assembly"
local core = require "boceto.core"
local ends = require "boceto.behaviour.text.ends"
local ids = require "boceto.behaviour.ids"
local levels = require "boceto.behaviour.levels"
local lineages = require "boceto.behaviour.lineage"
local printer = require "boceto.behaviour.text.printer"
local reader = require "boceto.behaviour.text.reader"
local tables = require "boceto.host.tables"
local words = require "boceto.behaviour.text.words"

local M = {}

local MAPS = { values = true, code = true, reasons = true }

---@param old table
---@return table echo
---@return table<table, table> originals of its parts
local function echo_of(old)
  local text, printed = printer.print(old)
  local reading, originals, by_line = reader.read(text), {}, {}
  local function pair(shape, part, echoed)
    assembly.twins(shape, part, echoed, function(original, twin)
      originals[twin] = original
    end, "transitions")
  end
  pair(words.shape_of(old), old, assert(reading.value))
  for _, span in ipairs(reading.spans) do
    by_line[span.line] = by_line[span.line] or span.part
  end
  for _, span in ipairs(printed) do
    if span.part.from and not span.part.kind then
      pair("transition", span.part, by_line[span.line])
    end
  end
  return reading.value, originals
end

---@param field boceto.Field
---@param part table
---@param echoed table
---@param old table
local function restore(field, part, echoed, old)
  local name = field.name
  if tables.equal(part[name], echoed[name]) then
    part[name] = tables.deep_copy(old[name])
  elseif MAPS[field.type] and part[name] and echoed[name] then
    for key, value in pairs(part[name]) do
      if value == echoed[name][key] and old[name][key] ~= nil then
        part[name][key] = old[name][key]
      end
    end
  end
end

---Gives the states and transitions of a level the ids that they had there.
---@param level table
---@param was table<table, table>
local function restore_ids(level, was)
  local before, here, taken = was[level] or {}, {}, {}
  for _, field in ipairs { "states", "transitions" } do
    for _, old in ipairs(before[field] or {}) do
      here[old], taken[tostring(old.id)] = true, true
    end
  end
  for _, field in ipairs { "states", "transitions" } do
    for _, part in ipairs(level[field]) do
      local old = was[part]
      local id = old and ids.is_drawn(old.id) and old.id or not ids.is_provisional(part) and part.id or nil
      part.id = here[old] and old.id or not taken[tostring(id)] and id or nil
      taken[tostring(part.id)] = true
      ids.confirm(part)
      core.origins[part] = core.origins[old]
    end
  end
  ends.number(level)
end

---Text lists a level's transitions by their sources. This puts them back as they were stored, but keeps the
---order of those that leave one state, and of all beside one that leaves any.
---@param level table
---@param was table<table, table>
---@param joins boceto.Joins
local function interleave(level, was, joins)
  local stored, ranks, queues, typed, stretch, rank = {}, {}, {}, level.transitions, 0, 0
  for place, old in ipairs(was[level].transitions or {}) do
    stored[old] = place
  end
  for place, transition in ipairs(typed) do
    local source = joins[transition].from or transition.from
    local is_barrier = source == "*" or place > 1 and typed[place - 1].from == "*"
    stretch, rank = stretch + (is_barrier and 1 or 0), stored[was[transition]] or rank
    ranks[place], queues[source] = { stretch, rank, place, source = source }, queues[source] or { taken = 0 }
    table.insert(queues[source], transition)
  end
  table.sort(ranks, function(a, b)
    local first = a[1] ~= b[1] and 1 or a[2] ~= b[2] and 2 or 3
    return a[first] < b[first]
  end)
  for place, slot in ipairs(ranks) do
    local queue = queues[slot.source]
    queue.taken = queue.taken + 1
    typed[place] = queue[queue.taken]
  end
end

---@param new table a behaviour or a game model that was read from text; it is changed
---@param old table one of the same sort, with no shorthand
---@return table new
function M.inherit(new, old)
  local shape, was = words.shape_of(new), {}
  local echo, originals = echo_of(old)
  local earlier = (new.kind and lineages.trace(new, echo, false, true) or lineages.trace_model(new, echo)).earlier
  local joins = new.kind and levels.joins(new) or {}
  assembly.twins(shape, new, new, function(part, _, part_shape)
    local echoed = earlier[part]
    was[part] = originals[echoed]
    for _, field in ipairs(was[part] and words.fields(part_shape, part) or {}) do
      if not field.shape and field.name ~= "id" then
        restore(field, part, echoed, was[part])
      end
    end
    if part_shape ~= "state" and part_shape ~= "transition" then
      core.origins[part] = core.origins[was[part]]
    end
  end)
  for _, site in ipairs(new.kind and levels.sites(new) or {}) do
    restore_ids(site.part, was)
    if was[site.part] and not site.part.regions then
      interleave(site.part, was, joins)
    end
  end
  if new.kind then
    levels.rejoin(new, joins)
  end
  return new
end

return M
