-- A staged set of changes to the files under one folder. Every write to a repository is one;
-- those to its game model and behaviours go through boceto.store.journal as well.
--
--   local set = changes.new(repo.path)
--   set:write("behaviours/Keeper.eco.xml", bytes, bytes_as_read)
--   assert(set:commit())
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local lfs = require "lfs"
local lock = require "boceto.host.lock"
local memory = require "boceto.host.memory"
local tables = require "boceto.host.tables"

local M = {}

---From so many new files on, their disk is flushed once. That also waits for what other programs wrote.
M.MANY = 64

local MAX_OUTPUT = 1 << 30 -- what is written may well be larger than any input
local BATCH = 128 -- files that are freed together
local DRAFT = ".boceto-draft-%d.tmp"

---@class boceto.Change
---@field name string relative to the folder
---@field path string
---@field bytes? string nil removes the file
---@field expected? string|false
---@field permissions? integer by default the file keeps those that it has
---@field target? string the path with links followed
---@field entry? string likewise, but for a link in its last part
---@field previous? string what the file held, once `pending` has looked
---@field former_permissions? integer likewise
---@field draft? string the new bytes, on disk beside the target

---@class boceto.Changes
---@field folder string
---@field staged boceto.Change[]
---@field private positions table<string, integer>
local Changes = {}
Changes.__index = Changes

---Begins a set of changes to the files under a folder, which are made all or none.
---@param folder string made on commit if it is missing
---@return boceto.Changes
function M.new(folder)
  return setmetatable({ folder = folder, staged = {}, positions = {} }, Changes)
end

---Stages a file's new content. A later change to the same file takes the earlier one's place.
---@param name string a path relative to the folder
---@param bytes? string nil removes the file
---@param expected? string|false what the file must still hold; false: it must not exist; nil: anything
---@param permissions? integer
function Changes:write(name, bytes, expected, permissions)
  local position = self.positions[name] or #self.staged + 1
  local change = self.staged[position]
    or { name = name, path = files.join(self.folder, name), expected = expected }
  change.bytes, change.permissions = bytes, permissions
  self.staged[position], self.positions[name] = change, position
end

---Stages the removal of a file.
---@param name string
---@param expected? string
function Changes:remove(name, expected)
  self:write(name, nil, expected)
end

---Where a path leads once links are followed, even if its last parts do not exist yet.
---@param path string
---@return string
local function destination(path)
  local real, folder, name = files.real_path(path), files.split(path)
  if real or folder == path then
    return real or path
  end
  folder = destination(folder)
  path = name == ".." and files.split(folder) or name == "." and folder or files.join(folder, name)
  return files.real_path(path) or path
end
M.destination = destination

---Repositories get shared, so neither a name nor a link in one may steer a write out of it.
---@param change boceto.Change
---@param root string
---@param folders table<string, string> where those that have been met lead
local function locate(change, root, folders)
  local inside = files.join(root, "")
  if
    not change.name:find "^/"
    and not change.name:find "\0"
    and not ("/" .. change.name .. "/"):find "/%.%./"
  then
    local folder, name = files.split(change.path)
    folders[folder] = folders[folder] or destination(folder)
    local entry = files.join(folders[folder], name)
    local is_plain = name ~= "." and lfs.symlinkattributes(entry, "mode") ~= "link"
    local target = is_plain and entry or destination(change.path)
    if target:sub(1, #inside) == inside and entry:sub(1, #inside) == inside then
      change.target, change.entry = target, entry
      return
    end
  end
  failure.stopf("invalid", "%s: leads outside %s (use a file inside it)", change.path, root)
end

---Whether a file has yet to be changed. It stops if the file is not as expected.
---@param change boceto.Change
---@return boolean
function M.is_needed(change)
  local permissions = change.expected and core.holds(change.path, change.expected)
  local current = permissions and change.expected or nil
  if not current and lfs.symlinkattributes(change.path, "mode") then
    current = failure.check(files.read_regular(change.path, MAX_OUTPUT))
    permissions = files.permissions(change.path)
  end
  change.previous, change.former_permissions = current, permissions or nil
  if current == change.bytes then
    return false
  elseif change.expected == false and current then
    failure.stop(change.path .. ": exists already (move it away first)", "exists")
  elseif change.expected and change.expected ~= current then
    local text = "%s: %s since it was read (read it again and redo the edit)"
    failure.stopf("conflict", text, change.path, current and "changed on disk" or "was removed")
  end
  return true
end

---Finds where each file really is, and refuses any that is outside the folder.
---@return true? ok, string? message, string? code
function Changes:locate()
  local root, folders = destination(self.folder), {}
  return failure.catch(function()
    for _, change in ipairs(self.staged) do
      if not change.entry then
        locate(change, root, folders)
      end
    end
    return true
  end)
end

---The changes that would alter a file, or why they cannot be made. It writes nothing.
---@return boceto.Change[]? changes, string? message, string? code
function Changes:pending()
  return failure.catch(function()
    failure.check(self:locate())
    local pending = {}
    for _, change in ipairs(self.staged) do
      pending[#pending + 1] = M.is_needed(change) and change or nil
    end
    return pending
  end)
end

---@param change boceto.Change
---@param hasty? boolean does not wait for the disk
local function write_draft(change, hasty)
  local folder = files.split(assert(change.draft or change.target))
  if not change.previous then
    failure.check(files.make_folder(folder))
  end
  -- Not math.random, whose sequence belongs to the user's script.
  change.draft = change.draft or files.join(folder, (".boceto-%x-%p.tmp"):format(os.time(), change))
  local left = lfs.symlinkattributes(change.draft, "mode") -- by a transaction that was cut short
  if left == "file" and files.read(change.draft, MAX_OUTPUT) == change.bytes then
    return
  elseif left then
    os.remove(change.draft)
  end
  local ok, cause =
    files.create(change.draft, change.bytes, change.permissions or change.former_permissions, hasty)
  if not ok then
    failure.check(files.failure(change.path, "write", cause))
  end
end

---Has the new bytes of every file whole on the disk.
---@param pending boceto.Change[]
local function write_drafts(pending)
  local together, folders, disks = core.sync_disk and #pending >= M.MANY, {}, {}
  for _, change in ipairs(pending) do
    if change.bytes then
      write_draft(change, together)
      folders[files.split(change.draft)] = change.path
      memory.tidy()
    end
  end
  for _, folder in ipairs(together and tables.keys(folders) or {}) do
    local disk = lfs.attributes(folder, "dev") or folder
    if not disks[disk] then
      local ok, cause = core.sync_disk(folder)
      disks[disk] = ok or failure.check(files.failure(folders[folder], "write", cause))
    end
  end
end

---@param change boceto.Change
local function apply(change)
  local ok, cause
  if change.bytes then
    if not change.previous then
      failure.check(files.make_folder((files.split(change.target))))
    end
    ok, cause = os.rename(change.draft, change.target)
  else
    ok, cause = os.remove(change.entry)
  end
  if not ok then
    failure.check(files.failure(change.path, change.bytes and "write" or "remove", cause))
  end
end

---The file that a change takes the place of, or removes.
---@param change boceto.Change
---@return string
local function replaced(change)
  return (assert(change.bytes and change.target or change.entry))
end

---@param made boceto.Change[]
local function sync_folders(made)
  local synced = {}
  for _, change in ipairs(made) do
    local folder = files.split(replaced(change))
    if not synced[folder] then
      local ok, cause = files.sync_folder(folder)
      if not ok then
        failure.check(files.failure(change.path, "write", cause))
      end
      synced[folder] = true
    end
  end
end

---Puts back what a file held, as far as the disk allows, unless someone has edited it since.
---@param change boceto.Change
local function revert(change)
  local made = { name = change.name, path = change.path, expected = change.bytes or false }
  local needed, _, code = failure.catch(M.is_needed, tables.copy(made, { bytes = change.previous }))
  if needed == false or code == "conflict" or code == "exists" then
    return
  end
  local back = tables.copy(change)
  back.bytes, back.previous, back.permissions = change.previous, change.bytes, nil
  local _, failed = failure.catch(function()
    if back.bytes then
      write_draft(back)
    end
    apply(back)
  end)
  if failed and back.draft then
    os.remove(back.draft)
  end
end

---Makes changes that have been located and found needed. If one fails, it puts the others back.
---@param pending boceto.Change[]
---@return string[]? paths, string? message, string? code
function M.carry_out(pending)
  local paths = {}
  local _, message, code = failure.catch(function()
    write_drafts(pending)
    for first = 1, #pending, BATCH do
      local batch = table.move(pending, first, math.min(first + BATCH - 1, #pending), 1, {})
      core.pinning(tables.map(batch, replaced), function()
        for _, change in ipairs(batch) do
          M.is_needed(change) -- an editor takes no lock, and writing many drafts takes a while
          apply(change)
          paths[#paths + 1] = change.path
        end
      end)
      memory.tidy()
    end
    sync_folders(pending)
  end)
  if not message then
    return paths
  end
  for i = #paths + 1, #pending do
    if pending[i].draft then
      os.remove(pending[i].draft)
    end
  end
  for i = #paths, 1, -1 do
    revert(pending[i])
  end
  failure.catch(sync_folders, table.move(pending, 1, #paths, 1, {}))
  return nil, message, code
end

---Makes the changes, all or none. Every new file is whole on the disk before the first old one is
---replaced, Ctrl-C waits until the end, and a crash leaves each file either old or new.
---@return string[]? paths those that changed
---@return string? message, string? code
function Changes:commit()
  local pending, message, code = self:pending()
  if not pending then
    return nil, message, code
  end
  return core.uninterrupted(M.carry_out, pending)
end

---Like `commit`, for a folder that has no journal to clear up after a kill. Writers take turns, and
---number their drafts at the top of the folder, where the next one removes any that were left.
---@return string[]? paths, string? message, string? code
function Changes:commit_in_turn()
  local pending, message, code = self:pending()
  if pending and pending[1] then
    message, code = select(2, files.make_folder(self.folder))
  end
  if not pending or message then
    return nil, message, code
  end
  local _ <close> = lock.take(self.folder)
  local listed, next_name, listing = pcall(lfs.dir, self.folder)
  if listed then
    for name in next_name, listing do
      if name:find "^%.boceto%-draft%-%d+%.tmp$" then
        os.remove(files.join(self.folder, name))
      end
    end
  end
  for i, change in ipairs(pending) do
    change.draft = files.join(self.folder, DRAFT:format(i))
  end
  return core.uninterrupted(M.carry_out, pending)
end

return M
