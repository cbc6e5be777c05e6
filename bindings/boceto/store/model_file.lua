-- Keeps an open repository's game model true to its file, whoever changes that.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local layout = require "boceto.store.layout"
local tables = require "boceto.host.tables"

local M = {}

local SETTLING = 3 -- seconds after a change in which another may leave the same stamp

---A repository gets a new one of these for each change, so that a transaction can go back to the old.
---@class boceto.HeldModel
---@field model? boceto.Model what a script sees, and may edit
---@field stored boceto.Stored the file as it was when `model` was read from it
---@field bytes? string what the file holds now, which differs only while `model` has edits of its own
---@field stored_game boceto.core.Model the game model in `bytes`
---@field stamp? string of the file, once that is sure to change with it
---@field fault? { message: string, code?: string } why the file cannot be used now

---@param held boceto.HeldModel
---@return boolean
local function is_edited(held)
  local bytes = held.stored.bytes
  if not (held.model and bytes) then
    return false
  end
  local as_read = assert(core.read_model(bytes, held.stored.file))
  local shorthand = require "boceto.behaviour.shorthand" -- not on opening, which the REPL waits for
  return not core.model(shorthand.model(held.model))
    or core.write_model(held.model, bytes) ~= core.write_model(as_read, bytes)
end

---What a repository holds once its file has these bytes. Unsaved edits stay, and saving them will
---report the conflict. It stops if the bytes are no game model.
---@param repo boceto.Repository
---@param file string
---@param bytes string
---@return boceto.HeldModel
function M.given(repo, file, bytes)
  local model = failure.check(core.read_model(bytes, files.join(repo.path, file)))
  local held, game = repo.held, failure.check(core.model(model))
  if is_edited(held) then
    return { model = held.model, stored = held.stored, bytes = bytes, stored_game = game }
  end
  return { model = model, stored = { file = file, bytes = bytes }, bytes = bytes, stored_game = game }
end

---@param repo boceto.Repository
---@return string
function M.diverged(repo)
  local text = "%s: changed on disk while repo.model has unsaved edits (set repo.model = nil to drop them)"
  return text:format(files.join(repo.path, repo.held.stored.file))
end

---@param repo boceto.Repository
---@param file? string by default whichever the folder has now
---@return boceto.HeldModel
local function read(repo, file)
  file = file or failure.check(layout.model_file(repo.path))
  local old, bytes = repo.held, failure.check(files.read(files.join(repo.path, file)))
  if bytes == old.bytes and file == old.stored.file and old.model and not old.fault then
    return old
  end
  local held = M.given(repo, file, bytes)
  if held.stored.bytes ~= bytes and repo.on_warning then
    repo.on_warning(M.diverged(repo))
  end
  return held
end

---What a repository holds of its game model, read again if the file has changed. A transaction or a
---view keeps to the one that it began with.
---@param repo boceto.Repository
---@return boceto.HeldModel
function M.follow(repo)
  local old = repo.held
  if repo.scope or repo.settled_model then
    return old
  end
  local stamp, time = files.stamp(files.join(repo.path, old.stored.file))
  if stamp and stamp == old.stamp and old.model then
    return old
  end
  local held, message, code = failure.catch(read, repo, stamp and old.stored.file)
  held = held or tables.copy({ fault = { message = message, code = code } }, tables.copy(old))
  held.stamp = time and time + SETTLING < os.time() and stamp or nil
  repo.held, repo.name = held, held.stored.file:sub(1, -#layout.MODEL_SUFFIX - 1)
  return held
end

return M
