-- Tells a renamed declaration from one that went while another came. The evidence is in what mentions them.
local core = require "boceto.core"
local kinship = require "boceto.refactor.merge.kinship"
local layout = require "boceto.store.layout"
local levels = require "boceto.behaviour.levels"
local mentions = require "boceto.behaviour.mentions"
local models = require "boceto.behaviour.game_model"
local pairing = require "boceto.refactor.diff.pairing"
local paths = require "boceto.behaviour.paths"
local respelling = require "boceto.refactor.merge.respelling"
local tables = require "boceto.host.tables"
local versions = require "boceto.refactor.merge.versions"

local M = {}

---A new name for something that files share.
---@class boceto.SharedRename
---@field kind boceto.Kind|"state" with a `list`, that of the owner
---@field name string
---@field new string
---@field owner? string
---@field family? string[] the owner and its variants
---@field list? "parameters"|"fields"|"variables"|"constants" of the owner
---@field model boceto.Model the one that declares the old name

---The files of a repository, by their paths in it. Behaviours that are the same in both versions may be left out.
---@alias boceto.Snapshot table<string, string>

---By an old name: how often each new one stands where it stood, and at `true` how often anything does.
---@alias boceto.Evidence table<string, table<string|true, integer>>

---Counts which names have taken the places of which, in the parts that a behaviour has kept.
---@param old table
---@param new? table nil if it was removed
---@param walkers boceto.MentionWalker[] for each
---@param evidence table<string, boceto.Evidence> by the kind of mention
local function gather(old, new, walkers, evidence)
  local before, after = versions.new(old), new and versions.new(new)
  local twin, named = after and kinship.trace(after, before).twin or {}, {}
  for i, version in ipairs { before, after } do
    walkers[i](version.entries[1].part, function(mention, part)
      local entry, slot = version.of[part], mention.kind .. "\0" .. mention.field:match "^[^.]*"
      named[entry] = named[entry] or {}
      named[entry][slot] = named[entry][slot] or {}
      named[entry][slot][mention.name] = true
    end)
  end
  for _, entry in ipairs(before.entries) do
    local owner = entry.part.args and (entry.part.action or entry.part.message)
    for _, each in ipairs(owner and { entry, twin[entry] } or {}) do
      named[each] = named[each] or {}
      named[each]["arguments of " .. owner] =
        tables.by_name(tables.map(tables.keys(each.part.args or {}), function(name)
          return { name = name }
        end))
    end
    for slot, names in pairs(named[entry] or {}) do
      local kind, now = slot:match "^[^\0]*", (named[twin[entry]] or {})[slot] or {}
      evidence[kind] = evidence[kind] or {}
      for name in pairs(names) do
        local counts = evidence[kind][name] or {}
        evidence[kind][name], counts[true] = counts, (counts[true] or 0) + (twin[entry] and 1 or 0)
        for other in pairs(now[name] and {} or now) do
          counts[other] = not names[other] and (counts[other] or 0) + 1 or counts[other]
        end
      end
    end
  end
end

---The renames in one list. Most mentions must have followed, and then the content or the place is enough. What nothing
---mentions must have kept both.
---@param old? table[]
---@param new? table[]
---@param evidence fun(): boceto.Evidence? is asked only if one went and one came
---@param anywhere? boolean the list has no order
---@return table<string, string> names the new ones, by the old
local function renamed(old, new, evidence, anywhere)
  local gaps, lone, found, taken = {}, {}, {}, {}
  for i, list in ipairs { old or {}, new or {} } do
    local others, last, count = tables.by_name((i == 1 and new or i == 2 and old) or {}), "", 0
    lone[i] = {}
    for _, each in ipairs(list) do
      last, count = others[each.name] and each.name or last, others[each.name] and 0 or count + 1
      gaps[each], lone[i][#lone[i] + 1] = count .. " " .. last, not others[each.name] and each or nil
    end
  end
  local known, contents = lone[1][1] and lone[2][1] and evidence() or {}, {}
  local function content(each)
    contents[each] = contents[each] or pairing.content(each)
    return contents[each]
  end
  for _, gone in ipairs(lone[1]) do
    local counts, best, most = known[gone.name] or {}, nil, 0
    for _, came in ipairs(lone[2]) do
      local is_alike, is_there = content(gone) == content(came), not anywhere and gaps[gone] == gaps[came]
      local fits = is_alike and (is_there or anywhere)
      if counts[true] then
        fits = 2 * (counts[came.name] or 0) > counts[true] and (is_alike or is_there or anywhere)
      end
      local score = fits
          and gone.type == came.type
          and 4 * (counts[came.name] or 0) + (is_alike and 2 or 0) + (is_there and 1 or 0)
        or 0
      best, most = score > most and came or score < most and best or nil, math.max(score, most)
    end
    if best then -- a name that two went to is neither's
      found[gone.name] = not taken[best] and best.name or nil
      found[taken[best] or false], taken[best] = nil, gone.name
    end
  end
  return found
end

---The variables and constants that a behaviour has renamed.
---@param old table with no shorthand
---@param new table
---@return table<"variables"|"constants", table<string, string>>
function M.own(old, new)
  local found, evidence = {}, nil
  for list, kind in pairs(respelling.OWN) do
    found[list] = renamed(not old.of and old[list] or nil, new[list], function()
      if not evidence then
        local walk = mentions.walker(versions.NO_MODEL)
        evidence = {}
        gather(old, new, { walk, walk }, evidence)
      end
      return evidence[kind]
    end)
  end
  return found
end

---The states and nodes that a behaviour has renamed, which scenarios spell.
---@param old table
---@param new table
---@return table<string, string>
local function renamed_states(old, new)
  local before, found = versions.new(old), {}
  local twin = kinship.trace(versions.new(new), before).twin
  for _, entry in ipairs(before.entries) do
    local label = entry.shape == "state" and levels.label or entry.shape == "node" and paths.label
    if label and twin[entry] and twin[entry].part.name and label(twin[entry].part) ~= label(entry.part) then
      found[label(entry.part)] = twin[entry].part.name
    end
  end
  return found
end

---What a behaviour keeps when all that it mentions is renamed.
---@param behaviour table
---@return string
local function skeleton(behaviour)
  return table.concat(
    tables.map(versions.list(behaviour).entries, function(entry)
      return ("%s %s"):format(entry.part.kind or entry.shape, entry.part.id)
    end),
    ","
  )
end

---What tells the variants of one behaviour apart.
---@param behaviour table
---@return string?
local function tuning(behaviour)
  return behaviour.of and pairing.essence { behaviour.constants or {}, behaviour.description }
end

---@param snapshot boceto.Snapshot
---@param other boceto.Snapshot
---@return boceto.Model? model, table[] behaviours those that can be read, and are not the same in the other
local function read(snapshot, other)
  local model, behaviours = nil, {}
  for _, file in ipairs(tables.keys(snapshot)) do
    if layout.kind(file) == "model" then
      model = core.read_model(snapshot[file])
    elseif layout.kind(file) == "behaviour" and snapshot[file] ~= other[file] then
      local behaviour = core.read_behaviour(snapshot[file], nil, true)
      behaviours[#behaviours + 1] = behaviour and behaviour.name and behaviour or nil
    end
  end
  return model, behaviours
end

---The shared names that a side has changed: of behaviours and declarations, and then of what those own.
---@param base boceto.Snapshot
---@param side boceto.Snapshot
---@return boceto.SharedRename[]
function M.between(base, side)
  local old_model, older = read(base, side)
  local new_model, newer = read(side, base)
  if not (old_model and new_model) then
    return {}
  end
  local found, owned, now, evidence, moved = {}, {}, tables.by_name(newer), nil, {}
  local gone, came, heirs = {}, {}, {} -- what one that went may have become, as far as its shape tells
  local was = tables.by_name(older)
  for _, old in ipairs(older) do
    gone[#gone + 1] = not now[old.name] and old or nil
  end
  for _, new in ipairs(newer) do
    came[#came + 1] = not was[new.name] and new or nil
  end
  local keys = { pairing.unshared(skeleton, gone, came), pairing.unshared(tuning, gone, came) }
  for j, i in pairs((pairing.pair(gone, came, keys))) do
    heirs[gone[i]] = came[j]
  end
  local function evidence_of(kind)
    return function()
      if not evidence then
        local walkers = { mentions.walker(old_model), mentions.walker(new_model) }
        evidence = {}
        for _, old in ipairs(older) do
          gather(old, now[moved[old.name] or old.name] or heirs[old], walkers, evidence)
        end
      end
      return evidence[kind]
    end
  end
  local function add(list, names, facts)
    for _, name in ipairs(tables.keys(names)) do
      list[#list + 1] = tables.copy(facts, { name = name, new = names[name], model = old_model })
    end
  end
  for name, new in pairs(renamed(gone, came, evidence_of "behaviour", true)) do
    moved[name] = (evidence_of "behaviour"() or {})[name] and new or nil
  end
  evidence = not next(moved) and evidence or nil -- those can give evidence too
  for _, kind in ipairs(tables.keys(models.KINDS)) do
    local list = models.KINDS[kind].list
    local names = list and renamed(old_model[list], new_model[list], evidence_of(kind)) or {}
    add(found, names, { kind = kind })
    local declared = tables.by_name(list and new_model[list] or {})
    for _, old in ipairs(list and old_model[list] or {}) do
      local new = declared[names[old.name] or old.name]
      for _, inner in ipairs(new and { "parameters", "fields" } or {}) do
        add(
          owned,
          renamed(old[inner], new[inner], evidence_of("arguments of " .. old.name)),
          { kind = kind, owner = new.name, list = inner }
        )
      end
    end
  end
  add(found, moved, { kind = "behaviour" })
  -- One that nothing uses may differ in no more than the names that it mentions. A copy of it leaves that in doubt.
  local function respelt(list)
    local copies = came[1] and gone[1] and tables.deep_copy(list) or {}
    for _, copy in ipairs(copies) do
      respelling.shared(copy, tables.append(tables.copy(found), owned))
    end
    return copies
  end
  local unused = renamed(respelt(gone), respelt(came), evidence_of "behaviour", true)
  add(found, unused, { kind = "behaviour" })
  tables.copy(unused, moved)
  for _, old in ipairs(older) do
    local new = now[moved[old.name] or old.name]
    local own = new and M.own(old, new) or {}
    for _, list in ipairs(tables.keys(own)) do
      add(owned, own[list], { kind = "behaviour", owner = new.name, list = list })
    end
    add(owned, new and renamed_states(old, new) or {}, { kind = "state", owner = new and new.name })
  end
  return tables.append(found, owned)
end

---The renames of both sides, but for those that they disagree on, which are left to be conflicts.
---@param ours boceto.SharedRename[]
---@param theirs boceto.SharedRename[]
---@return boceto.SharedRename[]
local function combine(ours, theirs)
  local all, owners, found, owned = tables.append(tables.copy(ours), theirs), {}, {}, {}
  for _, rename in ipairs(all) do
    owners[rename.kind .. "\0" .. rename.name] = not rename.owner and rename.new
      or owners[rename.kind .. "\0" .. rename.name]
  end
  for i, rename in ipairs(all) do
    all[i] = tables.copy(
      { owner = rename.owner and owners[rename.kind .. "\0" .. rename.owner] },
      tables.copy(rename)
    )
  end
  for i, rename in ipairs(all) do
    local stands = true
    for j, other in ipairs(all) do
      if other.kind == rename.kind and other.owner == rename.owner and other.list == rename.list then
        local same_old, same_new = other.name == rename.name, other.new == rename.new
        stands = stands and same_old == same_new and not (same_old and j < i)
      end
    end
    local list = rename.owner and owned or found
    list[#list + 1] = stands and rename or nil
  end
  return tables.append(found, owned)
end

---What the two sides of a merge have renamed. A name that the other side has given to something else is left out.
---@param base boceto.Snapshot
---@param ours boceto.Snapshot
---@param theirs boceto.Snapshot
---@return boceto.SharedRename[]
function M.across(base, ours, theirs)
  local function free(side, other)
    local found, model = {}, read(other, other) or {}
    for _, rename in ipairs(M.between(base, side)) do
      local list = model[(models.KINDS[rename.kind] or {}).list] or {}
      local declared =
        tables.by_name(rename.owner and (tables.by_name(list)[rename.owner] or {})[rename.list] or list)
      found[#found + 1] = not (declared[rename.name] and declared[rename.new]) and rename or nil
    end
    return found
  end
  return combine(free(ours, theirs), free(theirs, ours))
end

return M
