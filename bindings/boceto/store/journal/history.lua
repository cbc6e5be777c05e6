-- The records of finished transactions. Callers hold the lock. Reading one may stop with a failure.
--
-- A step is what one undo takes back: a transaction, or all those of one script. It is a folder of
-- .boceto-journal/, named by its first transaction's id, with a record for each. Undoing a step puts the
-- record of that undo in its place, in a folder that ends with ".undone", so a redo is an undo of it.
local files = require "boceto.host.files"
local layout = require "boceto.store.layout"
local lfs = require "lfs"
local records = require "boceto.store.journal.records"
local tables = require "boceto.host.tables"

local M = {}

---The newest step is kept whatever its size.
M.limits = { steps = 200, bytes = 256 << 20 }

local UNDONE = ".undone"

---@class boceto.HistoryFolder
---@field id integer
---@field path string
---@field undone boolean

---The script that this process is running, with the step that it is adding to in each repository.
---@type { label: string, steps: table<string, { id: integer, last: integer, bytes: integer }> }?
local script

---Has all the transactions that this process makes from now on be undone together.
---@param label string
function M.begin_script(label)
  script = { label = label, steps = {} }
end

---@param root string
---@return { id: integer, last: integer, bytes: integer }?
local function open_step(root)
  return script and script.steps[files.real_path(root)]
end

---The numbered entries of a folder, in order.
---@param folder string
---@param mode "directory"|"file"
---@return boceto.HistoryFolder[]
local function numbered(folder, mode)
  local found = {}
  for _, name in ipairs(records.own_mode(folder) == "directory" and files.list(folder) or {}) do
    local digits, suffix = name:match "^(%d+)(.*)"
    local id, path = digits and #digits < 16 and math.tointeger(digits), folder .. "/" .. name
    if id and (suffix == "" or suffix == UNDONE) and records.own_mode(path) == mode then
      found[#found + 1] = { id = id, path = path, undone = suffix == UNDONE }
    end
  end
  table.sort(found, function(a, b)
    return a.id < b.id
  end)
  return found
end

---Oldest first, which puts those that are undone last.
---@param root string
---@return boceto.HistoryFolder[]
function M.steps(root)
  return numbered(files.join(root, layout.JOURNAL), "directory")
end

---Removes a step's transactions from an id on, the newest first.
---@param step boceto.HistoryFolder
---@param from integer
local function cut(step, from)
  local held = numbered(step.path, "file")
  for i = #held, 1, -1 do
    if held[i].id >= from then
      os.remove(held[i].path)
    end
  end
  os.remove(step.path) -- if it is empty
end

---Gives a new record its id and its step.
---@param root string
---@param record boceto.JournalRecord
function M.number(root, record)
  local steps, open, done = M.steps(root), open_step(root), nil
  for _, step in ipairs(steps) do
    done = not step.undone and step or done
  end
  local newest, goes_on = steps[#steps], open and done and done.id == open.id and open.bytes < M.limits.bytes
  if record.move then
    goes_on = goes_on and record.move == "redo" and open and record.id <= open.last
  elseif open and goes_on and newest == done then
    record.id = open.last + 1
  else
    local held = newest and numbered(newest.path, "file") or {}
    record.id = (held[#held] or newest or { id = 0 }).id + 1
  end
  record.step = open and goes_on and open.id or record.id
  record.script = script and (goes_on or not record.move) and script.label or nil
end

---@param root string
local function trim(root)
  local steps, bytes = M.steps(root), 0
  for i = #steps, 1, -1 do
    for _, held in ipairs(numbered(steps[i].path, "file")) do
      bytes = bytes + lfs.attributes(held.path, "size")
    end
    if i < #steps and (#steps - i >= M.limits.steps or bytes > M.limits.bytes) then
      cut(steps[i], 0)
    end
  end
end

---Moves the file of a finished record into the history. If that is cut short, it can be done again.
---@param root string
---@param record boceto.JournalRecord
---@param path string
function M.keep(root, record, path)
  for _, step in ipairs(M.steps(root)) do
    if record.move == "undo" and not step.undone and step.id <= record.id then
      cut(step, record.id)
    elseif step.undone and (not record.move or step.id == record.id) then
      cut(step, 0)
    end
  end
  local suffix, size = record.move == "undo" and UNDONE or "", lfs.attributes(path, "size") or 0
  local folder = files.join(root, ("%s/%d%s"):format(layout.JOURNAL, record.step, suffix))
  if records.own_mode(folder) ~= "directory" then
    os.remove(folder)
    lfs.mkdir(folder)
  end
  if records.own_mode(folder) ~= "directory" or not os.rename(path, ("%s/%d"):format(folder, record.id)) then
    return
  elseif script and record.script and not record.move then
    local open = open_step(root)
    size = size + (open and open.id == record.step and open.bytes or 0)
    script.steps[files.real_path(root)] = { id = record.step, last = record.id, bytes = size }
  end
  if record.id == record.step and not record.move then
    trim(root)
  end
end

---Puts a record before one that was made after it. Not if a file changed between the two, since undoing
---both would lose that change.
---@param earlier boceto.JournalRecord
---@param later table<string, boceto.JournalChange> by file
---@return boolean joined
local function join(earlier, later)
  for _, change in ipairs(earlier) do
    if later[change.file] and later[change.file].before ~= change.after then
      return false
    end
  end
  for _, change in ipairs(earlier) do
    local next_change = later[change.file]
    if next_change then
      change.after, change.permissions = next_change.after, next_change.permissions or change.permissions
    end
    later[change.file] = change
  end
  return true
end

---What undoing a step takes back, as one record. A script that is still running undoes its own
---transactions one at a time.
---@param root string
---@param step boceto.HistoryFolder
---@param id? integer which of those; by default the last
---@return boceto.JournalRecord?
function M.load(root, step, id)
  local held, open = numbered(step.path, "file"), open_step(root)
  if open and open.id == step.id and not step.undone then
    held = { id and { id = id, path = ("%s/%d"):format(step.path, id) } or held[#held] }
  end
  local whole, by_file = {}, {}
  for i = #held, 1, -1 do
    local record = records.read(held[i].path)
    if not (record and join(record, by_file)) then
      break
    end
    whole.label = whole.id and record.script or record.label or record.script
    whole.id, whole.time = held[i].id, whole.time or lfs.attributes(held[i].path, "modification")
  end
  for i, file in ipairs(tables.keys(by_file)) do
    whole[i] = by_file[file]
  end
  return whole.id and whole or nil
end

---Version 1.0 kept a single record, as `last`. It becomes the oldest step.
---@param root string
function M.migrate(root)
  local folder = files.join(root, layout.JOURNAL)
  local path = files.join(folder, "last")
  local record = records.own_mode(folder) == "directory" and records.read(path)
  if record then
    local private = path .. ".tmp"
    os.remove(private)
    if files.create(private, assert(records.encode(record)), files.PRIVATE) then
      M.keep(root, record, private)
      os.remove(path)
    end
  end
end

return M
