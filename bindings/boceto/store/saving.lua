-- Writing behaviours and the game model. Each write joins the open transaction, or is one itself.
local behaviours = require "boceto.behaviour"
local changes = require "boceto.host.changes"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local flattening = require "boceto.behaviour.flattening"
local identity = require "boceto.behaviour.identity"
local layout = require "boceto.store.layout"
local models = require "boceto.behaviour.game_model"
local parts = require "boceto.behaviour.parts"
local permissions = require "boceto.store.permissions"
local provenance = require "boceto.behaviour.provenance"
local repository = require "boceto.store.repository"
local sensor_types = require "boceto.behaviour.sensor_types"
local shorthand = require "boceto.behaviour.shorthand"
local transaction = require "boceto.store.transaction"

local M = {}

---@class boceto.Repository
local Repository = {}
M.methods = Repository
local opened = repository.opened

---@param repo boceto.Repository
---@param label string
---@param body function
---@param force? boolean
---@return true? ok, string? message, string? code
local function atomically(repo, label, body, force)
  local made, message, code = transaction.run(repo, body, { label = label, force = force })
  if not made then
    return nil, message, code
  end
  return true
end

---Checks a game model and gives it as a file.
---@param model table
---@param previous? string what the file holds now
---@return { game: boceto.core.Model, bytes: string }? written, string? message, string? code
local function write_model(model, previous)
  local bytes
  local game, message, code = core.model(shorthand.model(model))
  if game then
    message, code = select(2, sensor_types.check(model, previous))
  end
  if not message then
    bytes, message, code = core.write_model(model, previous)
  end
  return bytes and { game = game, bytes = bytes }, message, code
end

---Stages a game model, which becomes `repo.model`.
---@param repo boceto.Repository
---@param model table
---@return true? ok, string? message, string? code
function M.stage_model(repo, model)
  local written, message, code = write_model(model, repo.stored.bytes)
  if written then
    message, code = select(2, transaction.stage(repo, repo.stored, written.bytes))
  end
  if message or not written then
    return nil, message, code
  end
  local stored = { file = repo.stored.file, bytes = written.bytes }
  repo.held = { model = model, stored = stored, bytes = written.bytes, stored_game = written.game }
  return true
end

---Makes a repository with no behaviours.
---@param folder string made if it is missing
---@param model? table the game model, in the shorthand of `repo:declare`
---@return true? ok, string? message, string? code
function M.create(folder, model)
  failure.expect("the folder", folder, "string")
  failure.expect("the game model", model, "table?")
  local written
  local file, message, code = layout.new_model_file(folder)
  if file then
    written, message, code = write_model(provenance.adopt(model or {}))
  end
  if file and written then
    local set = changes.new(folder)
    set:write(file, written.bytes, false)
    message, code = select(2, set:commit())
  end
  if message then
    return nil, message, code
  end
  return true
end

---Writes `repo.model`, if it has changed.
---@param options? { force?: boolean } `force` goes ahead even if that breaks behaviours
---@return true? ok, string? message, string? code
function Repository:save_model(options)
  opened(self)
  options = failure.options(options, { "force" })
  return atomically(self, "save the game model", function()
    return M.stage_model(self, self.model)
  end, options.force)
end

---Adds to the game model and writes it. What is declared again has the fields given changed.
---
---    repo:declare {
---      sensors = { { "canKick", "boolean" } },
---      actions = { "Wait", { "Kick", bodies = { sbtournament = "myRobotAPI.kick();" } } },
---    }
---@param declarations table part of a game model
---@param options? { force?: boolean } `force` goes ahead even if that breaks behaviours
---@return true? ok, string? message, string? code on failure the game model is as it was
function Repository:declare(declarations, options)
  opened(self)
  failure.expect("the declarations", declarations, "table")
  options = failure.options(options, { "force" })
  local additions = provenance.adopt(declarations)
  return atomically(self, "declare", function()
    local merged, message, code = models.merge(self.model, additions)
    if not merged then
      return nil, message, code
    end
    return M.stage_model(self, merged)
  end, options.force)
end

---The file that saving a behaviour writes, with the bytes that it must still hold.
---@param self boceto.Repository
---@param behaviour boceto.Behaviour
---@param replace? boolean
---@return boceto.Stored? stored, string? message, string? code
local function destination(self, behaviour, replace)
  local home = flattening.homes[behaviour]
  local name, loaded = assert(core.normalise(behaviour.name)), self.loaded[behaviour]
  local entry, message, code = self.index:find(name)
  if not (entry or message) then
    entry, message, code = self.index:later(name)
  end
  if loaded and loaded.name == name and not replace then
    return { file = loaded.file, bytes = loaded.bytes, name = name }
  elseif message then
    return nil, message, code
  elseif not entry then
    local damaged = self.index:suspect(name) -- once mended, it would share the name
    if damaged then
      local text = "%s\nthat file seems to hold '%s' (mend it or move it away, or choose another name)"
      return nil, text:format(damaged.message, name), "broken"
    end
    return {
      file = self.index:vacancy(
        name,
        (home and home.loaded[behaviour] or {}).file or permissions.source(self, behaviour)
      ),
      name = name,
    }
  elseif not replace then
    local text = "%s: a behaviour '%s' exists already (choose another name, or save with { replace = true })"
    return nil, text:format(entry.path, name), "exists"
  end
  return { file = entry.file, bytes = entry.bytes, name = name }
end

---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@return boceto.StagedDraft? draft the one of the open view that it was read from
local function draft_of(repo, behaviour)
  local loaded = repo.loaded[behaviour]
  local staged = loaded and loaded.name == behaviour.name and repo.index.staged.files[loaded.file]
  return staged and staged.draft or nil
end

---Stages a behaviour, unchecked.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param stored boceto.Stored
---@param number? integer if it is a draft of the view
---@return boolean? changed, string? message, string? code
local function stage_as(repo, behaviour, stored, number)
  local loaded, changed = repo.loaded[behaviour] or {}, nil
  local own = not stored.bytes or loaded.file == stored.file
  local bytes, message, code = identity.write(behaviour, stored.bytes or loaded.bytes, own)
  if bytes then
    local draft = number and { number = number, behaviour = behaviours.copy(behaviour) }
    if draft then
      core.files[draft.behaviour] = files.join(repo.path, stored.file)
    end
    if loaded.file ~= stored.file then
      stored.permissions = permissions.to_hold(repo, stored, behaviour)
    end
    changed, message, code = transaction.stage(repo, stored, bytes, draft)
  end
  if changed == nil then
    return nil, message, code
  end
  transaction.set(repo, flattening.homes, behaviour, repo)
  transaction.set(repo, repo.loaded, behaviour, { file = stored.file, bytes = bytes, name = stored.name })
  return changed
end

---@param behaviour boceto.Behaviour
---@return nil, string? message, string? code
local function refuse_nameless(behaviour)
  if not (type(behaviour.name) == "string" and behaviour.name:find "%S") then
    return nil, failure.place(behaviour) .. "the behaviour has no name (set its `name`)", "invalid"
  end
end

---Whether a behaviour that was read in the open view depends on a draft, which may keep it from linking.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@return boolean
local function rests_on_drafts(repo, behaviour)
  local seen = {}
  local function reaches(user)
    for _, name in ipairs(parts.used(user)) do
      local entry = not seen[name] and repo.index:find(name)
      seen[name] = true
      if entry and ((repo.index.staged.files[entry.file] or {}).draft or reaches(entry.behaviour)) then
        return true
      end
    end
    return false
  end
  local drafts = repo.scope and repo.scope.drafts
  return drafts ~= nil and repo.loaded[behaviour] ~= nil and (drafts.has_model or reaches(behaviour))
end

---A view's draft need not be sound, nor what rests on one.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param replace? boolean
---@param draft? boceto.StagedDraft the one that it stands for
---@param prepare? fun(stored: boceto.Stored) is called before it replaces a file
---@return boolean? changed, string? message, string? code
local function stage_behaviour(repo, behaviour, replace, draft, prepare)
  local stored, message, code
  if not (draft or rests_on_drafts(repo, shorthand.behaviour(behaviour))) then
    message, code = select(2, repository.link(repo, behaviour, repo.stored_game, "storing"))
  end
  if not message then
    message, code = select(2, refuse_nameless(behaviour))
  end
  if not message then
    stored, message, code = destination(repo, behaviour, replace)
  end
  if not stored then
    return nil, message, code
  elseif prepare and stored.bytes then
    prepare(stored)
  end
  return stage_as(repo, behaviour, stored, draft and draft.number)
end

---Checks a behaviour and stages it.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param replace? boolean
---@param prepare? fun(stored: boceto.Stored) is called before it replaces a file
---@return boolean? changed, string? message, string? code
function M.stage(repo, behaviour, replace, prepare)
  return stage_behaviour(repo, behaviour, replace, draft_of(repo, behaviour), prepare)
end

---Lays a behaviour over the one of its name, in the open view.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param number integer
---@return boolean? changed, string? message, string? code
function M.stage_draft(repo, behaviour, number)
  local copy, message, code = behaviours.wrap(core.copy("behaviour", shorthand.behaviour(behaviour)))
  if copy then
    message, code = select(2, refuse_nameless(copy))
  end
  if message or not copy then
    return nil, message, code
  end
  local index = opened(repo)
  local entry = index:find(copy.name) or index:holders(copy.name)[1] or { file = index:vacancy(copy.name) }
  return stage_as(repo, copy, { file = entry.file, bytes = entry.bytes, name = copy.name }, number)
end

---Stages a behaviour under a new name, in the place of the old one.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour as it was just read
---@param new string
---@return boolean? changed, string? message, string? code
function M.move(repo, behaviour, new)
  local old, draft = repo.loaded[behaviour], draft_of(repo, behaviour)
  if core.fold(old.name) == core.fold(new) then -- to some file systems, two files would be one
    transaction.set(repo, repo.loaded, behaviour, { file = old.file, bytes = old.bytes, name = new })
  else
    local _, message, code = transaction.stage(repo, old, nil)
    if message then
      return nil, message, code
    end
  end
  behaviour.name = new
  return stage_behaviour(repo, behaviour, false, draft)
end

---Has a staged behaviour's file be no more readable than that of another, which it has taken in.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param other boceto.Behaviour
---@return boolean restricted
function M.restrict(repo, behaviour, other)
  local stored, staged = repo.loaded[behaviour], opened(repo).staged.files
  local needed = permissions.to_hold(repo, stored, other)
  local restricted = { file = stored.file, bytes = stored.bytes, permissions = needed }
  assert(transaction.stage(repo, restricted, stored.bytes, staged[stored.file].draft) ~= nil)
  return needed ~= nil
end

---Stages the removal of a behaviour's file.
---@param repo boceto.Repository
---@param name string
---@return boolean? changed, string? message, string? code
function M.remove(repo, name)
  local entry, message, code = repository.find(repo, name)
  if not entry then
    return nil, message, code
  end
  return transaction.stage(repo, { file = entry.file, bytes = entry.bytes, name = entry.name }, nil)
end

---Checks new behaviours and a game model against each other, and writes them all or none.
---@param repo boceto.Repository
---@param added boceto.Behaviour[] with no shorthand, and with names that are free
---@param model boceto.Model becomes `repo.model`
---@return true? ok, string? message, string? code
function M.add(repo, added, model)
  local held, by_name = opened(repo), {}
  for _, behaviour in ipairs(added) do
    by_name[behaviour.name] = behaviour
  end
  local function resolve(name)
    local entry, fault, kind = held:find(name)
    return by_name[name] or entry and entry.behaviour, fault, kind
  end
  local function stage(behaviour)
    local stored, message, code = destination(repo, behaviour)
    if stored then
      message, code = select(2, core.plan(behaviour, repo.stored_game, resolve, "storing"))
    end
    if message or not stored then
      return nil, message, code
    end
    return stage_as(repo, behaviour, stored)
  end
  return atomically(repo, "import", function()
    local _, message, code = M.stage_model(repo, model)
    for _, behaviour in ipairs(added) do
      if not message then
        _, message, code = stage(behaviour)
      end
    end
    return not message, message, code
  end)
end

return M
