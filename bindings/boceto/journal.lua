-- Changes many files of a repository, all or none, whenever the process dies. Callers hold the lock.
--
-- A record of every file, before and after, goes to .boceto-journal/pending. Then all the new files
-- are written beside the old ones, and only then renamed over them. So if any file is new, the rest
-- can be finished with no more disk space, and if none is there is nothing to take back. At the end
-- the record becomes `last`, for undo.
--
-- A journal may have come from anyone: no link in it is followed, and it can name only a game model
-- or a behaviour.
local changes = require "boceto.changes"
local core = require "boceto.core"
local failure = require "boceto.failure"
local files = require "boceto.files"
local layout = require "boceto.layout"
local lfs = require "lfs"

local M = {}

local FOLDER = ".boceto-journal"
local PENDING, LAST = FOLDER .. "/pending", FOLDER .. "/last"
local VERSION = "1"
local HEAD, FILE = "<s4BI4", "<s4Bs4s4" -- label, undoes, count; name, which sides exist, before, after
local MAX_SIZE = 1 << 30

---@class boceto.FileChange
---@field file string relative to the repository
---@field before? string its bytes; nil if it is new
---@field after? string nil if it is removed

---@class boceto.JournalRecord
---@field [integer] boceto.FileChange
---@field label? string
---@field undoes? boolean it takes back the last one

---@param record boceto.JournalRecord
---@return string
local function encode(record)
  local parts = { HEAD:pack(record.label or "", record.undoes and 1 or 0, #record) }
  for i, change in ipairs(record) do
    local sides = (change.before and 1 or 0) | (change.after and 2 or 0)
    parts[i + 1] = FILE:pack(change.file, sides, change.before or "", change.after or "")
  end
  local body = table.concat(parts)
  return ("boceto journal %s\n%s\n"):format(VERSION, core.checksum(body)) .. body
end

---Raises if the bytes end too soon.
---@param body string
---@return boceto.JournalRecord
local function decode(body)
  local label, undoes, count, at = HEAD:unpack(body)
  local record = { label = label ~= "" and label or nil, undoes = undoes == 1 }
  for i = 1, count do
    local file, sides, before, after
    file, sides, before, after, at = FILE:unpack(body, at)
    record[i] =
      { file = file, before = sides & 1 ~= 0 and before or nil, after = sides & 2 ~= 0 and after or nil }
  end
  return record
end

---@param path string
---@return string? mode of the thing itself, which may be a link
local function own_mode(path)
  return (lfs.symlinkattributes(path, "mode")) --[[@as string?]]
end

---@param root string
---@param name string
---@return boolean
local function has(root, name)
  return own_mode(files.join(root, FOLDER)) == "directory" and own_mode(files.join(root, name)) ~= nil
end

---Refuses a record that a later Boceto wrote.
---@param root string
---@param name string
---@return true? ok, string? message, string? code
local function check_version(root, name)
  local path = files.join(root, name)
  local file <close> = has(root, name) and own_mode(path) == "file" and io.open(path, "rb") or nil
  local found = (file and file:read(64) or ""):match "^boceto journal (%d+)\n"
  if found and found ~= VERSION then
    return nil, ("%s: %s"):format(path, failure.newer(found, VERSION)), "version"
  end
  return true
end

---Nothing, for a record that is missing, cut short or damaged; a failure, for one that may be sound.
---@param root string
---@param name string
---@return boceto.JournalRecord? record, string? message, string? code
local function read(root, name)
  local path = files.join(root, name)
  if not has(root, name) or own_mode(path) ~= "file" or lfs.attributes(path, "size") > MAX_SIZE then
    return nil
  end
  local bytes, message, code = files.read(path, MAX_SIZE)
  if bytes then
    message, code = select(2, check_version(root, name))
  end
  if not bytes or message then
    return nil, message, code
  end
  local sum, body = bytes:match "^boceto journal %d+\n(%x+)\n(.*)"
  if not body or sum ~= core.checksum(body) then
    return nil
  end
  local ok, record = pcall(decode, body)
  return ok and record or nil
end

---A record as a change set, if all its files are the repository's own.
---@param root string
---@param record boceto.JournalRecord
---@return boceto.Changes? set, string? message, string? code
local function confine(root, record)
  local set = changes.new(root)
  for _, change in ipairs(record) do
    if not layout.kind(change.file) then
      local text = "%s: names %q, which is no game model, behaviour, scenario or line-up (delete the folder)"
      return nil, text:format(files.join(root, FOLDER), change.file), "invalid"
    end
    set:write(change.file, change.after, change.before or false)
  end
  local ok, message, code = set:locate()
  if not ok then
    return nil, message, code
  end
  local inside = #files.join(core.real_path(root) or root, "")
  for _, change in ipairs(set.staged) do
    if
      ("/" .. change.target:sub(inside + 1)):find "/%." or ("/" .. change.entry:sub(inside + 1)):find "/%."
    then
      return nil, change.path .. ": is a link to a hidden file (put a plain file in its place)", "invalid"
    end
    -- The same name each time, so that recovery finds it.
    change.draft =
      files.join(files.split(change.target), (".boceto-%s.tmp"):format(core.checksum(change.name)))
  end
  return set
end

---@param record boceto.JournalRecord
---@return boceto.JournalRecord
function M.reverse(record)
  local back = { label = record.label }
  for i, change in ipairs(record) do
    back[i] = { file = change.file, before = change.after, after = change.before }
  end
  return back
end

---Sorts the files of a set by what they hold now.
---@param set boceto.Changes
---@return boceto.Change[] old, boceto.Change[] new, boceto.Change[] neither
local function survey(set)
  local old, new, neither = {}, {}, {}
  for _, change in ipairs(set.staged) do
    local needed = changes.is_needed(change)
    table.insert(needed and old or needed == false and new or neither, change)
  end
  return old, new, neither
end

---Puts back each file of a record that is new.
---@param root string
---@param record boceto.JournalRecord
---@return boolean done
local function roll_back(root, record)
  local set = confine(root, M.reverse(record))
  if not (set and changes.carry_out((survey(set)))) then
    return false
  end
  for _, change in ipairs(set.staged) do
    os.remove(change.draft)
  end
  os.remove(files.join(root, PENDING))
  return true
end

---Retires a record whose files are all written. If that fails, recovery does it.
---@param root string
---@param record boceto.JournalRecord
local function retire(root, record)
  if record.undoes then
    os.remove(files.join(root, LAST))
    os.remove(files.join(root, PENDING))
  else
    os.rename(files.join(root, PENDING), files.join(root, LAST))
  end
end

---Whether a transaction is being written, or was cut short.
---@param root string
---@return boolean
function M.is_pending(root)
  return has(root, PENDING)
end

---Finishes or takes back a transaction that was cut short. A file edited since then stays as it is.
---@param root string
---@return true? ok
---@return string? message after true, what was done, if anything
---@return string? code
function M.recover(root)
  if not M.is_pending(root) then
    return true
  end
  local record, message, code = read(root, PENDING)
  if message then
    return nil, message, code
  end
  local folder, set = files.join(root, FOLDER), record and confine(root, record)
  if not (record and set) then
    os.remove(files.join(root, PENDING))
    return true, record and folder .. ": ignored a change to files that are not the repository's own"
  end
  local old, new, neither = survey(set)
  local finished
  if new[1] then
    finished, message, code = changes.carry_out(old)
  end
  if finished then
    for _, change in ipairs(neither) do
      os.remove(change.draft)
    end
    retire(root, record)
  elseif not roll_back(root, record) then
    local text = "%s: an interrupted change is half made (open the repository once it can be written to)\n%s"
    return nil, text:format(folder, message or ""), code or "io"
  end
  local lines = { ("%s: %s an interrupted change"):format(folder, finished and "finished" or "took back") }
  for i, change in ipairs(finished and neither or {}) do
    lines[i + 1] = change.path .. ": was edited since, and is left as it is ('boceto check' tells if it fits)"
  end
  return true, table.concat(lines, "\n")
end

---@param root string
---@param record boceto.JournalRecord
---@return true? ok, string? message, string? code
local function write_record(root, record)
  local folder, path, bytes = files.join(root, FOLDER), files.join(root, PENDING), encode(record)
  local is_new = lfs.mkdir(folder)
  if not own_mode(folder) then
    return files.failure(folder, "write", select(2, lfs.mkdir(folder)))
  elseif own_mode(folder) ~= "directory" then
    return nil, folder .. ": is not a plain folder (delete it)", "io"
  elseif #bytes > MAX_SIZE then
    return nil, folder .. ": the change is larger than 1 GiB (make it in parts)", "limit"
  end
  local ignore = files.join(folder, ".gitignore")
  if (lfs.symlinkattributes(ignore, "size") or 0) == 0 then
    os.remove(ignore)
    core.create_file(ignore, "*\n", nil, true)
  end
  -- One file is replaced in one step, so its record need not outlast a power cut.
  local hasty = #record == 1
  local ok, cause = core.create_file(path, bytes, nil, hasty)
  if ok and not hasty then
    ok, cause = core.sync_folder(folder)
  end
  if ok and is_new and not hasty then
    ok, cause = core.sync_folder(root)
  end
  if not ok then
    os.remove(path)
    return files.failure(path, "write", cause)
  end
  return true
end

---@param root string
---@param record boceto.JournalRecord
---@param pending boceto.Change[]
---@return boceto.JournalRecord? made, string? message, string? code
local function write(root, record, pending)
  local ok, message, code = check_version(root, LAST)
  if ok then
    ok, message, code = write_record(root, record)
  end
  if not ok then
    return nil, message, code
  end
  message, code = select(2, changes.carry_out(pending))
  if not message then
    retire(root, record)
    return record
  elseif not roll_back(root, record) then
    message = message .. "\nthe change is half made (opening the repository finishes it or takes it back)"
  end
  return nil, message, code
end

---Makes the changes of a record, provided that each file is as it says it was before.
---@param root string
---@param record boceto.JournalRecord
---@param dry_run? boolean only check them
---@return boceto.JournalRecord? made without the files that are right already
---@return string? message, string? code
function M.commit(root, record, dry_run)
  local pending
  local set, message, code = confine(root, record)
  if set then
    pending, message, code = set:pending()
  end
  if not pending then
    return nil, message, code
  end
  local made = { label = record.label, undoes = record.undoes }
  for i, change in ipairs(pending) do
    made[i] = { file = change.name, before = change.previous, after = change.bytes }
  end
  if dry_run or not (made[1] or made.undoes) then
    return made
  end
  return core.uninterrupted(write, root, made, pending)
end

---The record of the last transaction, unless it has been undone.
---@param root string
---@return boceto.JournalRecord? record, string? message, string? code
function M.last(root)
  return read(root, LAST)
end

return M
