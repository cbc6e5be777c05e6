-- Transactions. While one is open, writes are staged in the catalogue, where reads find them; at its
-- end they go to the journal together.
local core = require "boceto.core"
local failure = require "boceto.failure"
local files = require "boceto.files"
local journal = require "boceto.journal"
local lock = require "boceto.lock"
local repository = require "boceto.repository"
local shorthand = require "boceto.shorthand"
local tables = require "boceto.tables"

local M = {}

---@class boceto.Repository
local Repository = repository.Repository

---What an open transaction has overwritten in memory, oldest first.
---@type table<boceto.Repository, { holder: table, key: any, old: any }[]>
local trails = setmetatable({}, { __mode = "k" })

---Sets a field for as long as the open transaction is not taken back.
---@param repo boceto.Repository
---@param holder table
---@param key any
---@param value any
function M.set(repo, holder, key, value)
  table.insert(trails[repo], { holder = holder, key = key, old = holder[key] })
  holder[key] = value
end

---Stages a file in the open transaction.
---@param repo boceto.Repository
---@param stored boceto.Stored the file, as it was read
---@param bytes? string nil removes it
---@return boolean? changed, string? message, string? code
function M.stage(repo, stored, bytes)
  local staged, file = repository.opened(repo).staged, stored.file
  local earlier = staged.files[file] or { before = stored.bytes, after = stored.bytes }
  if earlier.after ~= stored.bytes and earlier.after ~= bytes then
    local text = "%s: changed in this transaction since it was read (read it again and redo the edit)"
    return nil, text:format(files.join(repo.path, file)), "conflict"
  end
  M.set(repo, staged.files, file, { file = file, before = earlier.before, after = bytes, name = stored.name })
  if stored.name then
    M.set(repo, staged.names, stored.name, file)
    M.set(repo, staged.folded, core.fold(file), true)
  end
  return earlier.after ~= bytes
end

---Has the next save of a loaded behaviour, under a new name, go to the file that it came from.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param new string
---@return boolean? changed, string? message, string? code
function M.rename(repo, behaviour, new)
  local stored = repo.loaded[behaviour]
  M.set(repo, repo.loaded, behaviour, { file = stored.file, bytes = stored.bytes, name = new })
  return M.stage(repo, stored, stored.bytes) -- so that the old name is looked for among what is staged
end

---The files staged after a point of the trail, sorted, each from what it held at that point.
---@param repo boceto.Repository
---@param mark integer
---@return boceto.JournalRecord
local function staged_since(repo, mark)
  local staged, trail, first = repository.opened(repo).staged.files, trails[repo], {}
  for i = #trail, mark + 1, -1 do
    if trail[i].holder == staged then
      first[trail[i].key] = trail[i].old or { after = staged[trail[i].key].before }
    end
  end
  return tables.map(tables.keys(first), function(file)
    return { file = file, before = first[file].after, after = staged[file].after }
  end)
end

---Runs `body`, and then `finish` on what it staged. Unless both succeed, memory is as it was.
---@param repo boceto.Repository
---@param body function
---@param dry_run? boolean
---@param finish fun(record: boceto.JournalRecord): boceto.JournalRecord?, string?, string?
---@return boceto.JournalRecord? made, string? message, string? code
local function attempt(repo, body, dry_run, finish)
  local trail, keep = trails[repo], false
  local mark = #trail
  local _ <close> = setmetatable({}, {
    __close = function()
      for i = keep and mark or #trail, mark + 1, -1 do
        trail[i].holder[trail[i].key], trail[i] = trail[i].old, nil
      end
    end,
  })
  local made, message, code = body(repo)
  if not made and message ~= nil then
    return nil, message, code
  end
  made, message, code = finish(staged_since(repo, mark))
  keep = made ~= nil and not dry_run
  return made, message, code
end

---@param record boceto.JournalRecord
---@return boceto.JournalRecord
local function without_unchanged(record)
  local changed = {}
  for _, change in ipairs(record) do
    changed[#changed + 1] = change.before ~= change.after and change or nil
  end
  return changed
end

---Runs a function in the open transaction, or else in one of its own.
---@param repo boceto.Repository
---@param body function
---@param options { dry_run?: boolean, label?: string }
---@return boceto.JournalRecord? made, string? message, string? code
function M.run(repo, body, options)
  local held = repository.opened(repo)
  if trails[repo] then
    return attempt(repo, body, options.dry_run, without_unchanged)
  end
  local _ <close> = lock.take(repo.path)
  local ok, message, code = journal.recover(repo.path)
  if not ok then
    return nil, message, code
  end
  trails[repo] = {}
  local _ <close> = setmetatable({}, {
    __close = function()
      trails[repo] = nil
      held:unstage()
    end,
  })
  return attempt(repo, body, options.dry_run, function(record)
    record.label = options.label
    local made, fault, kind = journal.commit(repo.path, record, options.dry_run)
    for _, change in ipairs(not options.dry_run and made or {}) do
      local name = held.staged.files[change.file].name
      if name then
        held:written(change.file, change.after and name)
      end
    end
    return made, fault, kind
  end)
end

---Reads the game model again if its file has changed, unless `repo.model` has edits of its own.
---@param repo boceto.Repository
---@return true? ok, string? message, string? code
local function catch_up(repo)
  local stored = repo.stored
  if files.read(files.join(repo.path, stored.file)) == stored.bytes then
    return true
  end
  local as_read = assert(core.read_model(stored.bytes, stored.file))
  if
    not repository.checked_model(repo)
    or core.write_model(repo.model, stored.bytes) ~= core.write_model(as_read, stored.bytes)
  then
    return true -- saving it will report the conflict
  end
  return repository.read_model(repo)
end

---Changes many files, all or none. Inside `body`, writes are staged and reads see them. It aborts by
---raising, or by returning `nil, message`. A transaction inside another is written with the outer one.
---
---    assert(repo:transaction(function()
---      assert(repo:declare { actions = { "Wait" } })
---      assert(repo:save(boceto.machine { name = "Idle", states = { { "Rest", action = "Wait" } } }))
---    end, { label = "add Idle" }))
---@param body fun(repo: boceto.Repository): any, string?, string?
---@param options? { dry_run?: boolean, label?: string } `dry_run` gives the changes and makes none;
---`label` is what `undo` calls it
---@return boceto.FileChange[]? changes by file
---@return string? message, string? code
function Repository:transaction(body, options)
  repository.opened(self)
  failure.expect("the body", body, "function")
  options = failure.options(options, { "dry_run", "label" })
  failure.expect("the label", options.label, "string?")
  local is_outermost = not trails[self]
  local made, message, code = M.run(self, function()
    if is_outermost then
      local ok, fault, kind = catch_up(self)
      if not ok then
        return nil, fault, kind
      end
    end
    -- The body may edit `repo.model` in place, so going back takes a copy.
    local model = self.model
    self.model = core.copy("model", shorthand.model(model)) or model
    M.set(self, self, "model", model)
    return body(self)
  end, options)
  if not made then
    return nil, message, code
  end
  return table.move(made, 1, #made, 1, {})
end

---Takes back the last transaction, unless one of its files has changed since.
---@param options? { dry_run?: boolean }
---@return boceto.FileChange[]? changes those that undoing makes
---@return string? message after the changes, the transaction's label
---@return string? code
function Repository:undo(options)
  local held = repository.opened(self)
  options = failure.options(options, { "dry_run" })
  if trails[self] then
    error("cannot undo inside a transaction", 2)
  end
  local _ <close> = lock.take(self.path)
  local last, made
  local ok, message, code = journal.recover(self.path)
  if ok then
    last, message, code = journal.last(self.path)
  end
  if not last then
    return nil, message or "there is nothing to undo (only the last change is kept)", code or "unknown"
  end
  local back = journal.reverse(last)
  back.undoes = true
  made, message, code = journal.commit(self.path, back, options.dry_run)
  if code == "conflict" or code == "exists" then
    local path = assert(message):match "^(.*): [^:]*$"
    return nil,
      path .. ": has changed since, so nothing is undone (use version control to go back)",
      "conflict"
  elseif not made then
    return nil, message, code
  elseif not options.dry_run then
    held:forget()
    catch_up(self)
  end
  return table.move(made, 1, #made, 1, {}), last.label
end

return M
