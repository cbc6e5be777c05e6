-- The record of one transaction, as a file in .boceto-journal/. It may have come from anyone, so no
-- link there is followed.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local lfs = require "lfs"
local memory = require "boceto.host.memory"

local M = {}

local VERSION = "1"
local MAX_SIZE = 1 << 30
local OPENING = "boceto journal %s\n%s\n" -- the version, and the checksum of the rest
-- Then come the label, the move and the count, and for each file its name, which sides exist, before and after.
-- What follows the files may be absent: id, step and script, then each file's two permissions.
local SIZE, HEAD, SIDES, TAIL, PERMISSIONS = "<I4", "<BI4", "<B", "<i8i8", "<i2i2"
local MOVES, MOVE_NUMBERS = { "undo", "redo" }, { undo = 1, redo = 2 }

---@class boceto.FileChange
---@field file string relative to the repository
---@field before? string its bytes; nil if it is new
---@field after? string nil if it is removed

---@class boceto.JournalChange: boceto.FileChange
---@field permissions? integer for `after`; by default the file keeps its own
---@field former_permissions? integer those that go with `before`

---@class boceto.JournalRecord
---@field [integer] boceto.JournalChange
---@field label? string
---@field move? "undo"|"redo" if it takes back the step `id`, or makes it again
---@field id? integer
---@field step? integer the id of the first transaction that is undone along with it
---@field time? integer that of its file
---@field script? string the label of the script that made it

---@param record boceto.JournalRecord
---@return string[]? pieces of its file, which share the record's strings; nil if it is too large
function M.encode(record)
  local pieces, size, sum = { "" }, 0, nil
  local function put(bytes)
    pieces[#pieces + 1], size, sum = bytes, size + #bytes, core.checksum(bytes, sum)
  end
  local function put_text(text)
    put(SIZE:pack(#(text or "")))
    put(text or "")
  end
  put_text(record.label)
  put(HEAD:pack(MOVE_NUMBERS[record.move] or 0, #record))
  for _, change in ipairs(record) do
    put_text(change.file)
    put(SIDES:pack((change.before and 1 or 0) | (change.after and 2 or 0)))
    put_text(change.before)
    put_text(change.after)
  end
  put(TAIL:pack(record.id, record.step))
  put_text(record.script)
  for _, change in ipairs(record) do
    put(PERMISSIONS:pack(change.former_permissions or -1, change.permissions or -1))
  end
  pieces[1] = OPENING:format(VERSION, sum)
  return #pieces[1] + size <= MAX_SIZE and pieces or nil
end

---@generic T
---@param value T
---@param nothing T what stands for nil
---@return T?
local function unless(value, nothing)
  return value ~= nothing and value or nil
end

---Stops with the code "damaged" if the bytes end too soon, or are not those that were written.
---@param file file*
---@param path string
---@param left integer how many bytes it has after its opening
---@param stated string their checksum
---@return boceto.JournalRecord
local function decode(file, path, left, stated)
  local sum = core.checksum ""
  local function take(size)
    local bytes, cause = "", nil
    if size > 0 and size <= left then
      bytes, cause = file:read(size)
    end
    if cause then
      failure.check(files.failure(path, "read", cause))
    elseif #(bytes or "") ~= size then
      failure.stop(path, "damaged")
    end
    left, sum = left - size, core.checksum(bytes, sum)
    return bytes
  end
  local function take_numbers(format)
    return format:unpack(take(format:packsize()))
  end
  local function take_text()
    return take((take_numbers(SIZE)))
  end
  local label, move, count = take_text(), take_numbers(HEAD)
  ---@type boceto.JournalRecord
  local record = { label = unless(label, ""), move = MOVES[move], id = 0, step = 0 }
  for i = 1, count do
    local name, sides = take_text(), take_numbers(SIDES)
    local before, after = take_text(), take_text()
    record[i] =
      { file = name, before = sides & 1 ~= 0 and before or nil, after = sides & 2 ~= 0 and after or nil }
    memory.tidy()
  end
  if left > 0 then
    record.id, record.step = take_numbers(TAIL)
    record.script = unless(take_text(), "")
    for _, change in ipairs(record) do
      local former, permissions = take_numbers(PERMISSIONS)
      change.former_permissions, change.permissions = unless(former, -1), unless(permissions, -1)
    end
  end
  take(left)
  if sum ~= stated then
    failure.stop(path, "damaged")
  end
  return record
end

---@param path string
---@return string? mode of the thing itself, which may be a link
function M.own_mode(path)
  return (lfs.symlinkattributes(path, "mode")) --[[@as string?]]
end

---Nothing, for a record that is missing, cut short or damaged. It stops at one that may be sound.
---@param path string
---@return boceto.JournalRecord?
function M.read(path)
  local size = M.own_mode(path) == "file" and lfs.attributes(path, "size")
  if not size or size > MAX_SIZE then
    return nil
  end
  local file <close>, cause = io.open(path, "rb")
  local opening
  if file then
    opening, cause = file:read(#OPENING + 64)
  end
  if not file or cause then
    return (failure.check(files.failure(path, "read", cause)))
  end
  local version = (opening or ""):match "^boceto journal (%d+)\n"
  if version and version ~= VERSION then
    failure.stopf("version", "%s: %s", path, failure.newer(version, VERSION))
  end
  local stated, start = (opening or ""):match "^boceto journal %d+\n(%x+)\n()"
  if not stated then
    return nil
  end
  local record, message, code = failure.catch(decode, file, path, size - file:seek("set", start - 1), stated)
  if not record and code ~= "damaged" then
    failure.stop(assert(message), code)
  end
  return record
end

---The changes that take a record back. A file gets its former permissions only if the record took them.
---@param record boceto.JournalRecord
---@return boceto.JournalRecord
function M.reverse(record)
  local back = { label = record.label }
  for i, change in ipairs(record) do
    back[i] = { file = change.file, before = change.after, after = change.before }
    back[i].permissions = (change.permissions or not change.after) and change.former_permissions or nil
  end
  return back
end

return M
