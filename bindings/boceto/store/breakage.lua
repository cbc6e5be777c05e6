-- Finds the behaviours that staged changes would break: those that could run before and cannot after,
-- or, if they have nodes of another tool, could be linked. Scenarios and line-ups break when what
-- they name goes.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local layout = require "boceto.store.layout"
local lineups = require "boceto.store.lineups"
local memory = require "boceto.host.memory"
local models = require "boceto.behaviour.game_model"
local parts = require "boceto.behaviour.parts"
local repository = require "boceto.store.repository"
local scenario_index = require "boceto.store.scenario_index"
local shorthand = require "boceto.behaviour.shorthand"
local summary = require "boceto.host.summary"
local tables = require "boceto.host.tables"

local M = {}

M.FEW = 16 -- faulty behaviours, which are linked as they were in less time than a second ledger takes

---@class boceto.Broken
---@field name string of a behaviour, or the file of a scenario or a line-up
---@field path string
---@field line integer
---@field cause string

---@param bytes? string
---@return boceto.Model
local function model_in(bytes)
  return core.read_model(bytes or "", "") or shorthand.model {}
end

---What the changes are to.
---@param record boceto.JournalRecord
---@return table<string, boceto.FileChange> behaviours by file
---@return { old: boceto.Model, new: boceto.Model }? model if it does more than gain declarations
local function sort_out(record)
  local behaviours, model = {}, nil
  for _, change in ipairs(record) do
    local kind = layout.kind(change.file)
    if kind == "behaviour" then
      behaviours[change.file] = change
    elseif kind == "model" then
      local old, new = model_in(change.before), model_in(change.after)
      model = not models.extends(new, old) and { old = old, new = new } or nil
    end
  end
  return behaviours, model
end

---By name, the kinds that a scenario would take it for.
---@alias boceto.GoneNames table<string, table<boceto.Kind, true>>

-- The kinds that a scenario takes a name for, once its list in the game model no longer has it.
local TAKEN_FOR = {
  sensors = { "action", "sensor" },
  messages = { "sensor" },
  actions = { "action" },
  team = { "team-variable" },
  constants = { "constant" },
}

---The names that the changes take away.
---@param index boceto.Index
---@param changed table<string, boceto.FileChange>
---@param model? { old: boceto.Model, new: boceto.Model }
---@return boceto.GoneNames
local function removed_names(index, changed, model)
  local gone = {}
  local function add(name, kind, other)
    gone[name] = tables.copy({ [kind] = true, [other or kind] = true }, gone[name])
  end
  for file, change in pairs(changed) do
    local old = not change.after and core.read_behaviour(change.before or "", file)
    if old and old.name and not index:holders(old.name)[1] then
      add(old.name, "behaviour")
    end
  end
  for list, kinds in pairs(TAKEN_FOR) do
    local kept = model and tables.by_name(model.new[list] or {})
    for _, declaration in ipairs(model and model.old[list] or {}) do
      if not assert(kept)[declaration.name] then
        add(declaration.name, table.unpack(kinds))
      end
    end
  end
  return gone
end

---Adds the scenarios and line-ups that name what is gone. One that cannot be read is broken already.
---@param broken table<string, boceto.Broken>
---@param repo boceto.Repository
---@param gone boceto.GoneNames
local function add_files(broken, repo, gone)
  local function hear(kind, name, path, line)
    local file = path:sub(#files.join(repo.path, "") + 1)
    if gone[name] and gone[name][kind] and not broken[file] then
      broken[file] = { name = file, path = path, line = line, cause = ("'%s' would be gone"):format(name) }
    end
  end
  failure.catch(scenario_index.mentions, repo, gone, hear, function() end)
  lineups.mentions(repo, function(...)
    hear("behaviour", ...)
  end, function() end)
end

---The library before the changes, and the names that they touch.
---@param index boceto.Index
---@param changed table<string, boceto.FileChange>
---@return fun(name: string): boceto.Behaviour? find, table<string, true> touched
local function former_library(index, changed)
  local former, touched = {}, {} -- the files that had each name
  for place = 1, next(changed) and index.places or 0 do
    local _, name, file = index.ledger:file(place)
    local change = changed[files.join(layout.BEHAVIOURS, file)]
    if change then
      local is_known = name and index.staged.files[change.file].keeps_name
      local old = is_known and name or (core.read_behaviour(change.before or "", change.file) or {}).name
      if old then
        former[old] = former[old] or {}
        table.insert(former[old], change)
      end
      touched[old or false], touched[name or false] = true, true
      memory.tidy()
    end
  end
  local found = setmetatable({}, { __mode = "v" })
  return function(name)
    local holders = tables.map(former[name] or {}, function(change)
      local old = found[change] or core.read_behaviour(change.before, change.file)
      found[change] = old
      return old
    end)
    for _, entry in ipairs(index:holders(name)) do
      holders[#holders + 1] = not changed[entry.file] and entry.behaviour or nil
    end
    return not holders[2] and holders[1] or nil
  end,
    touched
end

---The names of the behaviours that did not link before the changes. The stored ledger mostly knows.
---@param index boceto.Index
---@param changed table<string, boceto.FileChange>
---@param former_game boceto.core.Model
---@return table<string, true>
local function broken_already(index, changed, former_game)
  local earlier, names = {}, {} -- what an outer transaction had staged
  for file, staged in pairs(index.staged.files) do
    local bytes = staged.after
    if changed[file] then
      bytes = changed[file].before
    end
    earlier[file] = bytes ~= staged.before and { file = file, after = bytes } or nil
  end
  local former <close> = index:double(earlier)
  former.ledger:refresh(former.folder, former_game, function() end)
  for _, place in ipairs(former.ledger:faulty(true)) do
    names[select(2, former.ledger:file(place)) or false] = true
  end
  return names
end

---@param names string[]
---@param set table<string, true>
---@return boolean
local function any(names, set)
  for _, name in ipairs(names) do
    if set[name] then
      return true
    end
  end
  return false
end

---Whether a behaviour's first fault is that a part of its own lacks something.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@return boolean
local function is_unfinished(repo, behaviour)
  local _ <close>, _, _, faults = repository.link(repo, behaviour, repo.stored_game, "exporting")
  local lenient <close> = faults and repository.link(repo, behaviour, repo.stored_game, "comparing")
  for _, site in ipairs(lenient and parts.sites(behaviour) or {}) do
    if site.part == assert(faults)[1].part then
      return true
    end
  end
  return false
end

---Why a behaviour is less fit than it was, if it is. One that is itself left unfinished breaks only its users.
---@param repo boceto.Repository
---@param name string
---@param find_former fun(name: string): boceto.Behaviour?
---@param former_game boceto.core.Model
---@return string?
local function regression(repo, name, find_former, former_game)
  local old = find_former(name)
  for _, purpose in ipairs(old and { "running", "comparing" } or {}) do
    local was_fit <close> = core.plan(old --[[@as table]], former_game, find_former, purpose)
    if was_fit then
      local entry, clash = repo.index:find(name)
      local cause = entry and select(2, repository.link(repo, entry.behaviour, repo.stored_game, purpose))
      return clash or cause and not is_unfinished(repo, assert(entry).behaviour) and cause or nil
    end
  end
end

---The behaviours that the changes break, by name.
---@param repo boceto.Repository in which they are staged
---@param record boceto.JournalRecord
---@param former_game boceto.core.Model
---@return boceto.Broken[]
function M.of(repo, record, former_game)
  local changed, model = sort_out(record)
  if not (next(changed) or model) then
    return {}
  end
  local index, broken = repository.opened(repo), {}
  index.game = repo.stored_game
  index:refresh()
  local suspects, faulty = {}, index.ledger:faulty()
  local find_former, touched = former_library(index, faulty[1] and changed or {})
  for _, place in ipairs(faulty) do
    local _, name = index.ledger:file(place)
    if name and (model or touched[name] or any(index.ledger:uses(place), touched)) then
      suspects[#suspects + 1] = place
    end
  end
  local spared = #suspects > M.FEW and broken_already(index, changed, former_game) or {}
  for _, place in ipairs(suspects) do
    local file, name = index.ledger:file(place)
    if name and not spared[name] then
      local cause = regression(repo, name, find_former, former_game)
      local entry = cause and index:read(files.join(layout.BEHAVIOURS, assert(file)))
      broken[name] = entry
        and { name = name, path = entry.path, line = core.lines[entry.behaviour] or 1, cause = cause }
    end
  end
  local gone = removed_names(index, changed, model)
  if next(gone) then
    add_files(broken, repo, gone)
  end
  return tables.map(tables.keys(broken), function(name)
    return broken[name]
  end)
end

---@param broken boceto.Broken[] at least one
---@return nil, string message, string code
function M.refusal(broken)
  local told = tables.map(broken, function(user)
    local message = ("%s:%d: '%s' would break: %s"):format(user.path, user.line, user.name, user.cause)
    return { message = message, name = user.name, cause = user.cause }
  end)
  local advice =
    "nothing is changed (mend those first, or use boceto rename; in Lua, mend them in the same transaction, or use force)"
  return nil, summary.text(told, advice), "used"
end

return M
