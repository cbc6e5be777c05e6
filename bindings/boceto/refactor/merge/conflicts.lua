-- What a merge leaves unsettled. Ours is in place, and `part.conflicts[field]` holds theirs as JSON.
local actives = require "boceto.behaviour.actives"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local fields = require "boceto.refactor.merge.fields"
local json = require "boceto.host.json"
local levels = require "boceto.behaviour.levels"
local paths = require "boceto.behaviour.paths"
local respelling = require "boceto.refactor.merge.respelling"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"
local versions = require "boceto.refactor.merge.versions"

local M = {}

---The fields that hold what a part is made of. They are settled together.
M.BODY = { states = true, transitions = true, actions = true, tree = true, root = true, children = true }

---@class boceto.Conflict
---@field part table the part that has it
---@field path string of the part, which is empty for the whole
---@field field string a field, such as "when" or "args.speed"; or "removed", "place", "order.FIELD" or "fault"
---@field ours any what the part has now
---@field theirs any

---Notes a conflict. One that an earlier merge left over the same field stays, and this is "FIELD#2".
---@param part table
---@param field string
---@param text string JSON
function M.add_text(part, field, text)
  part.conflicts = part.conflicts or {}
  local key, count = field, 1
  while (part.conflicts[key] or text) ~= text do
    count = count + 1
    key = ("%s#%d"):format(field, count)
  end
  part.conflicts[key] = text
end

---@param value any
---@return any copy with no empty list or map, which JSON would have to tell apart
local function pruned(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, inner in pairs(value) do
    if type(inner) ~= "table" or next(inner) then
      copy[key] = pruned(inner)
    end
  end
  return copy
end

---@param part table
---@param field string
---@param theirs any
function M.add(part, field, theirs)
  M.add_text(
    part,
    field,
    theirs == nil and "null" or json.encode(pruned(theirs), { "kind", "name", "from", "to" })
  )
end

---A name like one that is taken.
---@param name string
---@param taken table<string, any>
---@return string
function M.spare_name(name, taken)
  local count = 2
  while taken[name .. "_" .. count] do
    count = count + 1
  end
  return name .. "_" .. count
end

---What each member of a list is called in an order.
---@param list table[]
---@return string[]
local function labels(list)
  local counts = {}
  return tables.map(list, function(part)
    local label = part.kind and paths.label(part)
      or part.from and ("%s --> %s"):format(part.from, part.to or "(stay)")
      or part.name
      or levels.label(part)
    counts[label] = (counts[label] or 0) + 1
    return counts[label] > 1 and ("%s #%d"):format(label, counts[label]) or label
  end)
end

---@param holder table
---@param field string
---@param order table[] the members of that list, as theirs has them
function M.add_order(holder, field, order)
  local called = labels(holder[field])
  M.add(
    holder,
    "order." .. field,
    tables.map(order, function(part)
      return called[tables.position(holder[field], part)]
    end)
  )
end

---The path of each part: as findings have it, or for a declaration "sensors/canKick".
---@param value table
---@return table<table, string>
function M.paths(value)
  local found = {}
  for _, site in ipairs(versions.shape_of(value) == "behaviour" and paths.with_arrows(value) or {}) do
    found[site.part] = site.kind ~= "variable" and site.kind ~= "constant" and site.path or nil
  end
  for _, entry in ipairs(versions.list(value).entries) do
    local above = entry.holder and (entry.holder.holder and found[entry.holder.part] or entry.field.name)
    found[entry.part] = found[entry.part] or above and above .. "/" .. tostring(entry.part.name) or ""
  end
  return found
end

---@param shape string
---@param key string
---@return string name, string? inner key of a map, boceto.Field? field
local function parse(shape, key)
  local plain = key:gsub("#%d+$", "")
  local name, inner = plain:match "^([^.]*)%.(.*)$"
  name = name or plain
  return name, inner, tables.by_name(schema.shapes[shape])[name]
end

---The conflicts of a behaviour or a game model, in the order of its parts.
---@param value table with no shorthand
---@return boceto.Conflict[]
function M.list(value)
  local found, called = {}, nil
  for _, entry in ipairs(versions.list(value).entries) do
    local part = entry.part
    for _, key in ipairs(tables.keys(part.conflicts or {})) do
      called = called or M.paths(value)
      local name, inner = parse(entry.shape, key)
      local conflict = { part = part, path = called[part], field = key, ours = part[name] }
      conflict.theirs = json.decode(part.conflicts[key], true)
      if name == "order" then
        conflict.ours = type(part[inner]) == "table" and labels(part[inner]) or nil
      elseif name == "place" then
        conflict.ours = entry.holder and called[entry.holder.part]
      elseif inner then
        conflict.ours = nil
        if type(part[name]) == "table" then
          conflict.ours = part[name][inner]
        end
      end
      found[#found + 1] = conflict
    end
  end
  return found
end

---The conflicts of a part that only make sense if they are settled as this one is.
---@param entry boceto.MergeEntry
---@param key string
---@return string[]
local function companions(entry, key)
  local keys, shape = tables.keys(entry.part.conflicts), entry.shape
  local is_recast = entry.part.conflicts[shape == "node" and "kind" or "type"]
  local has_body = false
  for name in pairs(M.BODY) do
    has_body = has_body or entry.part.conflicts[name] ~= nil
  end
  local function is_tied(other)
    local name, _, field = parse(shape, other)
    return not other:find "#%d+$"
      and (
        is_recast and field and fields.is_bound(shape, field)
        or has_body and (M.BODY[name] or fields.BODY[name])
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
  local called, state = M.paths(value), entry.part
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
  local spare, kind = M.spare_name(new, named), value.variables and respelling.OWN[entry.field.name]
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
  local called, slots, sorted = labels(list), {}, {}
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
  local part, name, inner, field = entry.part, parse(entry.shape, key)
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

---@param value table
---@param part table
---@param key string
---@param side boceto.MergeSide
local function settle(value, part, key, side)
  local entry, is_behaviour = versions.list(value).of[part], versions.shape_of(value) == "behaviour"
  if not (entry and part.conflicts and part.conflicts[key]) then
    return -- it went with another
  end
  local joins, questions =
    is_behaviour and levels.joins(value) or {}, is_behaviour and actives.note(value) or {}
  for _, each in ipairs(companions(entry, key)) do
    local theirs, fault = json.decode(part.conflicts[each], true)
    local name = parse(entry.shape, each)
    if name == "removed" and theirs == side and entry.holder then
      detach(entry)
    elseif side == "theirs" and fault then
      failure.stop_at(value, part, "syntax", "their '%s' cannot be read: %s", each, fault)
    elseif side == "theirs" and name ~= "removed" and name ~= "fault" then
      take(value, entry, each, theirs)
      for at in pairs(joins[part] or {}) do
        joins[part][at] = (type(at) == "number" and "also" or at) ~= name and joins[part][at] or nil
      end
      if name == "from" and joins[part] and type(theirs) == "string" then
        for _, site in ipairs(levels.sites(value)) do
          joins[part].from = rawequal(site.part, entry.holder.part) and levels.target(site, theirs)
            or joins[part].from
        end
      end
      if questions[part] then
        questions[part][each:gsub("#%d+$", "")] = nil
      end
      if M.BODY[name] then -- its states are other tables now, which names must find
        joins, questions = {}, {}
      end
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
  failure.check(core.copy(is_behaviour and "behaviour" or "model", value))
  if is_behaviour then
    rehome(value, joins)
    levels.rejoin(value, joins)
    actives.follow(value, questions)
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
    local entry = versions.list(value).of[conflict.part]
    if entry then
      local trial =
        failure.check(core.copy(versions.shape_of(value) == "behaviour" and "behaviour" or "model", value))
      settle(trial, versions.list(trial).entries[entry.index].part, conflict.field, side)
      settle(value, conflict.part, conflict.field, side)
    end
    return true
  end)
end

return M
