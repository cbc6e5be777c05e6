-- Writing behaviours and the game model. Each write joins the open transaction, or is one itself.
local changes = require "boceto.changes"
local core = require "boceto.core"
local failure = require "boceto.failure"
local files = require "boceto.files"
local layout = require "boceto.layout"
local models = require "boceto.models"
local origin = require "boceto.origin"
local repository = require "boceto.repository"
local shorthand = require "boceto.shorthand"
local transaction = require "boceto.transaction"

local M = {}

---@class boceto.Repository
local Repository = repository.Repository
local opened = repository.opened

---@param repo boceto.Repository
---@param label string
---@param body function
---@return true? ok, string? message, string? code
local function atomically(repo, label, body)
  local made, message, code = transaction.run(repo, body, { label = label })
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
    bytes, message, code = core.write_model(model, previous)
  end
  return bytes and { game = game, bytes = bytes }, message, code
end

---Stages a game model, which becomes `repo.model`.
---@param repo boceto.Repository
---@param model table
---@return true? ok, string? message, string? code
local function stage_model(repo, model)
  local written, message, code = write_model(model, repo.stored.bytes)
  if written then
    message, code = select(2, transaction.stage(repo, repo.stored, written.bytes))
  end
  if message or not written then
    return nil, message, code
  end
  transaction.set(repo, repo, "model", model)
  transaction.set(repo, repo, "stored", { file = repo.stored.file, bytes = written.bytes })
  transaction.set(repo, repo, "stored_game", written.game)
  transaction.set(repo, repo.catalogue, "game", written.game)
  return true
end

---Makes a repository with no behaviours, and opens it.
---@param folder string made if it is missing
---@param model? table the game model, in the shorthand of `repo:declare`
---@return boceto.Repository? repo, string? message, string? code
function M.create(folder, model)
  failure.expect("the folder", folder, "string")
  failure.expect("the game model", model, "table?")
  local written
  local file, message, code = layout.new_model_file(folder)
  if file then
    written, message, code = write_model(origin.adopt(model or {}))
  end
  if file and written then
    local set = changes.new(folder)
    set:write(file, written.bytes, false)
    message, code = select(2, set:commit())
  end
  if message then
    return nil, message, code
  end
  return repository.open(folder)
end

---Writes `repo.model`, if it has changed.
---@return true? ok, string? message, string? code
function Repository:save_model()
  opened(self)
  return atomically(self, "save the game model", function()
    return stage_model(self, self.model)
  end)
end

---Adds to the game model and writes it. What is declared again has the fields given changed.
---
---    repo:declare {
---      sensors = { { "canKick", "boolean" } },
---      actions = { "Wait", { "Kick", bodies = { sbtournament = "myRobotAPI.kick();" } } },
---    }
---@param declarations table part of a game model
---@return true? ok, string? message, string? code on failure the game model is as it was
function Repository:declare(declarations)
  opened(self)
  failure.expect("the declarations", declarations, "table")
  local merged, message, code = models.merge(self.model, origin.adopt(declarations))
  if not merged then
    return nil, message, code
  end
  return atomically(self, "declare", function()
    return stage_model(self, merged)
  end)
end

---The file that saving a behaviour writes, with the bytes that it must still hold.
---@param self boceto.Repository
---@param behaviour boceto.Behaviour
---@param replace? boolean
---@return boceto.Stored? stored, string? message, string? code
local function destination(self, behaviour, replace)
  local name, loaded = assert(core.normalise(behaviour.name)), self.loaded[behaviour]
  local entry, message, code = self.catalogue:find(name)
  if not (entry or message) then
    entry, message, code = self.catalogue:later(name)
  end
  if loaded and loaded.name == name and not replace then
    return { file = loaded.file, bytes = loaded.bytes, name = name }
  elseif message then
    return nil, message, code
  elseif not entry then
    return { file = self.catalogue:vacancy(name), name = name }
  elseif not replace then
    local text = "%s: a behaviour '%s' exists already (choose another name, or save with { replace = true })"
    return nil, text:format(entry.path, name), "exists"
  end
  return { file = entry.file, bytes = entry.bytes, name = name }
end

---Checks a behaviour and stages it.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param replace? boolean
---@return boolean? changed, string? message, string? code
local function stage_behaviour(repo, behaviour, replace)
  local stored, bytes, changed
  local plan, message, code =
    repository.link(repo, shorthand.behaviour(behaviour), repo.stored_game, "storing")
  if plan and not (behaviour.name or ""):find "%S" then
    return nil, failure.place(behaviour) .. "the behaviour has no name (set its `name`)", "invalid"
  elseif plan then
    stored, message, code = destination(repo, behaviour, replace)
  end
  if not stored then
    return nil, message, code
  end
  bytes, message, code = core.write_behaviour(behaviour, stored.bytes or (repo.loaded[behaviour] or {}).bytes)
  if bytes then
    changed, message, code = transaction.stage(repo, stored, bytes)
  end
  if changed == nil then
    return nil, message, code
  end
  transaction.set(repo, repository.homes, behaviour, repo)
  transaction.set(repo, repo.loaded, behaviour, { file = stored.file, bytes = bytes, name = stored.name })
  return changed
end

---Gives a warning about a behaviour that has just been written. reuse/duplicates.lua sets it.
---@type (fun(repo: boceto.Repository, behaviour: boceto.Behaviour, path: string, wanted?: boolean): string?)?
M.review = nil

---Checks a behaviour and writes it. Under a new name it is a new behaviour, and the old one stays.
---@param behaviour boceto.Behaviour
---@param options? { replace?: boolean, warn?: boolean } `replace` overwrites whatever has that name now;
---`warn` says whether to look for near-duplicates, by default on the first few saves
---@return string? path of its file
---@return string? message after a path, a warning that it has near-duplicates
---@return string? code
function Repository:save(behaviour, options)
  local held = opened(self)
  failure.expect("the behaviour", behaviour, "table")
  options = failure.options(options, { "replace", "warn" })
  local changed, message, code
  message, code = select(
    2,
    atomically(self, "save " .. tostring(behaviour.name), function()
      changed, message, code = stage_behaviour(self, behaviour, options.replace)
      return changed, message, code
    end)
  )
  if message then
    return nil, message, code
  end
  local path = files.join(self.path, self.loaded[behaviour].file)
  -- The review searches the files, which say little once a transaction has staged others.
  local is_alone = next(held.staged.files, (next(held.staged.files))) == nil
  local warning = changed and is_alone and M.review and M.review(self, behaviour, path, options.warn)
  if warning then
    return path, warning
  end
  return path
end

---Removes a behaviour's file, even if other behaviours refer to it.
---@param repo boceto.Repository
---@param name string
---@return true? ok, string? message, string? code
function M.remove(repo, name)
  return atomically(repo, "remove " .. name, function()
    local entry, message, code = repository.find(repo, name)
    if not entry then
      return nil, message, code
    end
    return transaction.stage(repo, { file = entry.file, bytes = entry.bytes, name = entry.name }, nil)
  end)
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
    local bytes
    local stored, message, code = destination(repo, behaviour)
    if stored then
      message, code = select(2, core.plan(behaviour, repo.stored_game, resolve, "storing"))
    end
    if not message then
      bytes, message, code = core.write_behaviour(behaviour)
    end
    if not (stored and bytes) then
      return nil, message, code
    end
    return transaction.stage(repo, stored, bytes)
  end
  return atomically(repo, "import", function()
    local _, message, code = stage_model(repo, model)
    for _, behaviour in ipairs(added) do
      if not message then
        _, message, code = stage(behaviour)
      end
    end
    return not message, message, code
  end)
end

return M
