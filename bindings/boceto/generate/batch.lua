-- Runs all that a repository remembers for one folder, so that the files there agree with each other.
-- Where two entries give one path different texts, the one asked for last has it and the other yields.
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local generators = require "boceto.generate.generators"
local lists = require "boceto.generate.list"
local tables = require "boceto.host.tables"

local M = {}

local FORGET = "mend it, or drop it with 'boceto generate --forget %s NAME'"

---@class boceto.Batch
---@field folder boceto.OutputFolder
---@field entries boceto.Generation[]
---@field asked? boceto.Generation the one among them that the user is asking for
---@field given table<boceto.Generation, table<string, string>> the files of each
---@field files table<string, string> of all, once it has run
---@field notes string[]

---@param folder boceto.OutputFolder
---@return boceto.Batch
function M.new(folder)
  return { folder = folder, entries = {}, given = {}, files = {}, notes = {} }
end

---@param entry boceto.Generation
---@return string
local function title(entry)
  return ("%s for '%s'"):format(entry.target, table.concat(entry.behaviours, "', '"))
end

---Whether one entry has another's target and all its behaviours.
---@param entry boceto.Generation
---@param other boceto.Generation
---@return boolean
function M.includes(entry, other)
  for _, name in ipairs(other.behaviours) do
    if not tables.position(entry.behaviours, name) then
      return false
    end
  end
  return entry.target == other.target
end

---@param list boceto.GenerationList
---@param entry boceto.Generation
---@return table<string, string>? files, string? message, string? code
function M.generate(list, entry)
  local how = { home = list.repo, job = { labels = list.labels } }
  return generators.run(list.repo, entry.target, entry.behaviours, entry.options, how)
end

---Forgetting is advised only for a behaviour or a generator that is gone.
---@param list boceto.GenerationList
---@param entry boceto.Generation
---@param message string
---@param code? string
local function give_up(list, entry, message, code)
  local way = code == "unknown" and FORGET:format(entry.target)
  for _, name in ipairs(way and entry.behaviours or {}) do
    local unread = not list.repo:get(name) and list.repo.index:suspect(name)
    if unread then
      message, code, way = unread.message, unread.code, false
    end
  end
  local text = "%s\n%s:%d: cannot generate %s (%s)"
  failure.stop(text:format(message, list.path, entry.line, title(entry), way or "mend that first"), code)
end

---Runs each entry. One that fails stops the batch, unless the one asked for takes its place.
---@param batch boceto.Batch
---@param list boceto.GenerationList
---@return boceto.Generation[] live
local function generate_all(batch, list)
  local live, asked = {}, batch.asked
  for _, entry in ipairs(batch.entries) do
    if entry.behaviours[1] and not batch.given[entry] then
      local message, code
      batch.given[entry], message, code = M.generate(list, entry)
      if message and not (asked and M.includes(asked, entry)) then
        give_up(list, entry, message, code)
      end
    end
    live[#live + 1] = batch.given[entry] and entry
  end
  return live
end

---@param batch boceto.Batch
---@param entry boceto.Generation
---@param path string
---@return integer rank the highest has the path
local function rank(batch, entry, path)
  return entry == batch.asked and 2 or tables.position(entry.yields or {}, path) and 0 or 1
end

---Has an entry yield a path, unless that would lose code or nothing says which of the two should.
---@param batch boceto.Batch
---@param path string
---@param owner boceto.Generation
---@param other boceto.Generation
---@param force? boolean
local function settle(batch, path, owner, other, force)
  local shown = files.join(batch.folder.path, path)
  if rank(batch, other, path) == 0 then
    return
  elseif owner ~= batch.asked then
    local text = "%s: both %s and %s give it (generate by name the one that should)"
    failure.stopf("conflict", text, shown, title(owner), title(other))
  elseif not force and lists.have_namesakes(owner, other) then
    local text = "%s: holds %s, and would be replaced by %s (rename a behaviour, or use --force)"
    failure.stopf("exists", text, shown, title(other), title(owner))
  elseif not M.includes(owner, other) then
    local text = "%s: now comes from %s, in place of %s"
    table.insert(batch.notes, text:format(shown, title(owner), title(other)))
  end
end

---Fills in the batch's files, and leaves it the entries that still give one of their own.
---@param batch boceto.Batch
---@param list boceto.GenerationList
---@param force? boolean
function M.run(batch, list, force)
  local live, owners = generate_all(batch, list), {}
  for _, entry in ipairs(live) do
    for path, text in pairs(batch.given[entry]) do
      if not owners[path] or rank(batch, entry, path) > rank(batch, owners[path], path) then
        owners[path], batch.files[path] = entry, text
      end
    end
  end
  local yields = {}
  batch.entries = {}
  for _, entry in ipairs(live) do
    local is_needed = not batch.asked or entry == batch.asked or not next(batch.given[entry])
    yields[entry] = {}
    for _, path in ipairs(tables.keys(batch.given[entry])) do
      if batch.given[entry][path] ~= batch.files[path] then
        settle(batch, path, owners[path], entry, force)
        table.insert(yields[entry], path)
      elseif owners[path] ~= batch.asked then
        is_needed = true
      end
    end
    batch.entries[#batch.entries + 1] = is_needed and entry or nil
  end
  for entry, paths in pairs(yields) do
    entry.yields = paths
  end
end

return M
