-- Settles conflicts for one side.
local actives = require "boceto.behaviour.actives"
local conflicts = require "boceto.refactor.merge.conflicts"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local fields = require "boceto.refactor.merge.fields"
local json = require "boceto.host.json"
local levels = require "boceto.behaviour.levels"
local respelling = require "boceto.refactor.merge.respelling"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"
local versions = require "boceto.refactor.merge.versions"

local M = {}

---The conflicts of a part that only make sense if they are settled as this one is.
---@param entry boceto.MergeEntry
---@param key string
---@return string[]
local function companions(entry, key)
  local keys, shape = tables.keys(entry.part.conflicts), entry.shape
  local is_recast = entry.part.conflicts[shape == "node" and "kind" or "type"]
  local has_body = false
  for name in pairs(conflicts.BODY) do
    has_body = has_body or entry.part.conflicts[name] ~= nil
  end
  local function is_tied(other)
    local name, _, field = conflicts.parse(shape, other)
    return not other:find "#%d+$"
      and (
        is_recast and field and fields.is_bound(shape, field)
        or has_body and (conflicts.BODY[name] or fields.BODY[name])
      )
  end
  local found = {}
  for _, other in ipairs(is_tied(key) and keys or {}) do
    found[#found + 1] = is_tied(other) and other or nil
  end
  return found[1] and found or { key }
end

---@param entry boceto.MergeEntry
local function detach(entry)
  local holder, name = entry.holder.part, entry.field.name
  if entry.field.type == "one" then
    holder[name] = nil
  else
    table.remove(holder[name], tables.position(holder[name], entry.part))
  end
  local heir = entry.shape == "state" and entry.part.initial and not levels.initial(holder)
  heir = heir and levels.without_markers(holder.states)[1]
  if heir then
    heir.initial = true
  end
end

---Moves a state to another level. Its transitions follow when they are rejoined.
---@param value table
---@param entry boceto.MergeEntry
---@param path any
local function move(value, entry, path)
  local called, state = conflicts.paths(value), entry.part
  for _, other in ipairs(entry.shape == "state" and entry.version.entries or {}) do
    local above = other
    while above and above ~= entry do
      above = above.holder
    end
    if other.part.states and not other.part.root and called[other.part] == path and not above then
      detach(entry)
      state.initial, state.id = not levels.initial(other.part) or nil, nil
      table.insert(other.part.states, state)
      return
    end
  end
  failure.stop_at(
    value,
    state,
    "unknown",
    "there is no level '%s' to move it to (keep ours, then move it)",
    path
  )
end

---Renames a state or a declaration. Another that has the name makes way.
---@param value table
---@param entry boceto.MergeEntry
---@param new string
local function rename(value, entry, new)
  local named = {}
  for _, sibling in ipairs(entry.holder.part[entry.field.name]) do
    named[sibling.name or sibling] = sibling ~= entry.part and sibling or nil
  end
  local spare, kind = conflicts.spare_name(new, named), value.variables and respelling.OWN[entry.field.name]
  if kind then
    respelling.own(value, kind, tables.copy({ [entry.part.name] = new }, { [new] = named[new] and spare }))
  elseif named[new] then
    named[new].name = spare
  end
  entry.part.name = new
end

---@param list table[]
---@param order string[]
local function reorder(list, order)
  local called, slots, sorted = conflicts.labels(list), {}, {}
  for _, label in ipairs(order) do
    local position = tables.position(called, label)
    if position and not tables.position(slots, position) then
      slots[#slots + 1], sorted[#sorted + 1] = position, list[position]
    end
  end
  table.sort(slots)
  for i, position in ipairs(slots) do
    list[position] = sorted[i]
  end
end

---Fills in the lists and maps that JSON left out.
---@param shape string
---@param part any
local function complete(shape, part)
  for _, field in ipairs(type(part) == "table" and versions.fields(shape, part) or {}) do
    if (field.type == "list" or field.type == "values" or field.type == "texts") and not field.feature then
      part[field.name] = part[field.name] or {}
    end
    local held = field.shape and part[field.name]
    for _, inner in ipairs(type(held) == "table" and (field.type == "one" and { held } or held) or {}) do
      complete(field.shape, inner)
    end
  end
end

---@param value table
---@param entry boceto.MergeEntry
---@param key string
---@param theirs any
local function take(value, entry, key, theirs)
  local part, name, inner, field = entry.part, conflicts.parse(entry.shape, key)
  if name == "place" then
    move(value, entry, theirs)
  elseif name == "order" and type(part[inner]) == "table" and type(theirs) == "table" then
    reorder(part[inner], theirs)
  elseif name == "name" and type(theirs) == "string" and entry.holder and entry.shape ~= "node" then
    rename(value, entry, theirs)
  elseif not field then
    failure.stop_at(value, part, "invalid", "there is no '%s' to take here (keep ours)", key)
  elseif inner then
    part[name] = type(part[name]) == "table" and part[name] or {}
    part[name][inner] = theirs
  else
    for _, state in ipairs(name == "initial" and theirs and entry.holder.part.states or {}) do
      state.initial = nil
    end
    part[name] = theirs
  end
end

---Puts each transition in the level of its source, where that has moved.
---@param value table
---@param joins boceto.Joins
local function rehome(value, joins)
  local listed = versions.list(value)
  for _, entry in ipairs(listed.entries) do
    local source = joins[entry.part] and listed.of[joins[entry.part].from]
    if source and source.holder ~= entry.holder then
      detach(entry)
      entry.part.id = nil
      table.insert(source.holder.part.transitions, entry.part)
    end
  end
end

---What states a behaviour's transitions and questions meant, before its conflicts were settled.
---@alias boceto.Meanings { joins: boceto.Joins, questions: boceto.Questions }

---Forgets what a field of a part meant, now that it is spelt as theirs.
---@param value table
---@param entry boceto.MergeEntry
---@param key string
---@param meant boceto.Meanings
local function forget(value, entry, key, meant)
  local part, name = entry.part, conflicts.parse(entry.shape, key)
  local ends, asked = meant.joins[part] or {}, meant.questions[part] or {}
  asked[(key:gsub("#%d+$", ""))] = nil
  for side in pairs(ends) do
    ends[side] = (type(side) == "number" and "also" or side) ~= name and ends[side] or nil
  end
  local is_source = name == "from" and entry.shape == "transition" and type(part.from) == "string"
  for _, site in ipairs(is_source and levels.sites(value) or {}) do -- it may be in another level
    ends.from = rawequal(site.part, entry.holder.part) and levels.target(site, part.from) or ends.from
  end
  if conflicts.BODY[name] then -- its states are other tables now, which names must find
    meant.joins, meant.questions = {}, {}
  end
end

---@param value table
---@param entry boceto.MergeEntry
---@param key string
---@param side boceto.MergeSide
---@param meant boceto.Meanings
local function settle_one(value, entry, key, side, meant)
  local part = entry.part
  for _, each in ipairs(companions(entry, key)) do
    local theirs, fault = json.decode(part.conflicts[each], true)
    local name = conflicts.parse(entry.shape, each)
    if name == "removed" and theirs == side and entry.holder then
      detach(entry)
    elseif side == "theirs" and fault then
      failure.stop_at(value, part, "syntax", "their '%s' cannot be read: %s", each, fault)
    elseif side == "theirs" and name ~= "removed" and name ~= "fault" then
      take(value, entry, each, theirs)
      forget(value, entry, each, meant)
    end
    part.conflicts[each] = nil
  end
  part.conflicts = next(part.conflicts) and part.conflicts or nil
  for _, field in ipairs(entry.shape == "node" and schema.shapes.node or {}) do -- those of its former kind
    if type(part[field.name]) == "table" and not next(part[field.name]) then
      part[field.name] = nil
    end
  end
  complete(entry.shape, part)
end

---@param value table
---@return table copy
local function checked(value)
  return (failure.check(core.copy(versions.shape_of(value) == "behaviour" and "behaviour" or "model", value)))
end

---@param value table
---@param wanted { part: table, field: string }[] those that have gone with another are passed over
---@param side boceto.MergeSide
local function settle(value, wanted, side)
  local listed, is_behaviour = versions.list(value), versions.shape_of(value) == "behaviour"
  local meant = {
    joins = is_behaviour and levels.joins(value) or {},
    questions = is_behaviour and actives.note(value) or {},
  }
  for _, conflict in ipairs(wanted) do
    if listed.of[conflict.part] and (conflict.part.conflicts or {})[conflict.field] then
      settle_one(value, listed.of[conflict.part], conflict.field, side, meant)
    end
  end
  checked(value)
  if is_behaviour then
    rehome(value, meant.joins)
    levels.rejoin(value, meant.joins)
    actives.follow(value, meant.questions)
  end
end

---Settles a conflict for one side, with any others of its part that depend on it. A part that one side removed goes
---if that side is chosen. On failure the value is as it was.
---@param value table a behaviour or a game model, with no shorthand
---@param conflict { part: table, field: string }
---@param side boceto.MergeSide
---@return true? ok, string? message, string? code
function M.settle(value, conflict, side)
  failure.expect("the value", value, "table")
  failure.expect("the conflict", conflict, "table")
  failure.choice("side", side, versions.SIDES)
  return failure.catch(function()
    local entry, trial = versions.list(value).of[conflict.part], checked(value)
    if entry then
      settle(
        trial,
        { { part = versions.list(trial).entries[entry.index].part, field = conflict.field } },
        side
      )
      settle(value, { conflict }, side)
    end
    return true
  end)
end

-- These come last, since the values of other conflicts spell parts as they are now.
local TURNS = { place = 2, name = 3, removed = 4 }

---@param value table
---@param side boceto.MergeSide
local function settle_all(value, side)
  local left = conflicts.list(value)
  while left[1] do -- theirs may hold conflicts of its own
    local turn, batch = math.huge, {}
    for _, conflict in ipairs(left) do
      turn = math.min(turn, TURNS[conflict.field] or 1)
    end
    for i = #left, 1, -1 do -- the inner ones first, and one move at a time
      local is_due = (TURNS[left[i].field] or 1) == turn and not (turn == TURNS.place and batch[1])
      batch[#batch + 1] = is_due and left[i] or nil
    end
    settle(value, batch, side)
    left = conflicts.list(value)
  end
end

---Settles every conflict for one side. On failure the value is as it was.
---@param value table a behaviour or a game model, with no shorthand
---@param side boceto.MergeSide
---@return integer? count, string? message, string? code
function M.take(value, side)
  failure.expect("the value", value, "table")
  failure.choice("side", side, versions.SIDES)
  return failure.catch(function()
    local count = #conflicts.list(value)
    settle_all(count > 0 and checked(value) or value, side)
    settle_all(value, side)
    return count
  end)
end

return M
