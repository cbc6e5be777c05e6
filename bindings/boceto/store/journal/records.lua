-- The record of one transaction, as a file in .boceto-journal/. It may have come from anyone, so no
-- link there is followed.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local lfs = require "lfs"

local M = {}

local VERSION = "1"
local MAX_SIZE = 1 << 30
local HEAD = "<s4BI4" -- label, move, count
local FILE = "<s4Bs4s4" -- name, which sides exist, before, after
-- What follows the files may be absent: id, step and script, then each file's two permissions.
local TAIL, PERMISSIONS = "<i8i8s4", "<i2i2"
local MOVES = { "undo", "redo", undo = 1, redo = 2 }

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
---@return string? bytes nil if it is too large
function M.encode(record)
  local parts = { HEAD:pack(record.label or "", MOVES[record.move] or 0, #record) }
  local tail = { TAIL:pack(record.id, record.step, record.script or "") }
  for i, change in ipairs(record) do
    local sides = (change.before and 1 or 0) | (change.after and 2 or 0)
    parts[i + 1] = FILE:pack(change.file, sides, change.before or "", change.after or "")
    tail[i + 1] = PERMISSIONS:pack(change.former_permissions or -1, change.permissions or -1)
  end
  local body = table.concat(parts) .. table.concat(tail)
  local bytes = ("boceto journal %s\n%s\n"):format(VERSION, core.checksum(body)) .. body
  return #bytes <= MAX_SIZE and bytes or nil
end

---@generic T
---@param value T
---@param nothing T what stands for nil
---@return T?
local function unless(value, nothing)
  return value ~= nothing and value or nil
end

---Raises if the bytes end too soon.
---@param body string
---@return boceto.JournalRecord
local function decode(body)
  local label, move, count, at = HEAD:unpack(body)
  local record = { label = unless(label, ""), move = MOVES[move], id = 0, step = 0 }
  for i = 1, count do
    local file, sides, before, after
    file, sides, before, after, at = FILE:unpack(body, at)
    record[i] =
      { file = file, before = sides & 1 ~= 0 and before or nil, after = sides & 2 ~= 0 and after or nil }
  end
  if at <= #body then
    record.id, record.step, record.script, at = TAIL:unpack(body, at)
    record.script = unless(record.script, "")
    for _, change in ipairs(record) do
      local former, permissions
      former, permissions, at = PERMISSIONS:unpack(body, at)
      change.former_permissions, change.permissions = unless(former, -1), unless(permissions, -1)
    end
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
  if M.own_mode(path) ~= "file" or lfs.attributes(path, "size") > MAX_SIZE then
    return nil
  end
  local bytes = failure.check(files.read(path, MAX_SIZE))
  local version = bytes:match "^boceto journal (%d+)\n"
  if version and version ~= VERSION then
    failure.stopf("version", "%s: %s", path, failure.newer(version, VERSION))
  end
  local sum, body = bytes:match "^boceto journal %d+\n(%x+)\n(.*)"
  if not body or sum ~= core.checksum(body) then
    return nil
  end
  local ok, record = pcall(decode, body)
  return ok and record or nil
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
