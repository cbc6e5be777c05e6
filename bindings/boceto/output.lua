-- Writes generated files into a folder. A record there, made to be committed with them, holds a
-- checksum of each, which tells Boceto's files from everyone else's.
local changes = require "boceto.changes"
local core = require "boceto.core"
local failure = require "boceto.failure"
local files = require "boceto.files"
local lock = require "boceto.lock"
local lfs = require "lfs"
local tables = require "boceto.tables"

---@class boceto.Repository
local Repository = require("boceto.repository").Repository

local M = {}

local RECORD = ".boceto-generated"
local VERSION = 1
local HEADING = "# The files that Boceto wrote here and may replace. Commit this along with them.\n"
  .. ("version %d\n"):format(VERSION)
local MAX_PATH = 1024
local RESERVED = { [RECORD] = true, [".git"] = true }

---@alias boceto.Record table<string, table<string, true>> checksums by path; a merge can leave several

---@param path any
---@param generated table
---@return string? fault
local function fault_in_file(path, generated)
  if type(path) ~= "string" or type(generated[path]) ~= "string" then
    return ("it returned a %s under the key '%s' (return text by path)"):format(type(generated[path]), path)
  elseif #path > MAX_PATH then
    return ("a path is longer than %d bytes (return one such as src/a.txt)"):format(MAX_PATH)
  end
  for part, after in (path .. "/"):gmatch "([^/]*)/()" do
    if part == "" or part == "." or part == ".." or part:find "[%c\\]" or part:find " $" then
      return ("'%s' is not a plain path inside the output folder (return one such as src/a.txt)"):format(path)
    elseif RESERVED[part:lower()] then
      return ("the name '%s' is reserved (choose another)"):format(part)
    elseif after <= #path and generated[path:sub(1, after - 2)] then
      return ("'%s' is both a file and a folder (rename one)"):format(path:sub(1, after - 2))
    end
  end
end

---Why a table is not text by relative path, if it is not.
---@param generated table
---@return string? fault
function M.fault(generated)
  local faults = {}
  for path in pairs(generated) do
    faults[#faults + 1] = fault_in_file(path, generated)
  end
  table.sort(faults)
  return faults[1]
end

---The folder given, or else the repository's generated/.
---@param repo boceto.Repository
---@param folder? string
---@return string? folder, string? message, string? code
function M.folder(repo, folder)
  local default = files.join(repo.path, "generated")
  if folder == "" then
    return nil, "the output folder has no name (use '.' for the current one)", "invalid"
  elseif not folder and lfs.symlinkattributes(default, "mode") == "link" then
    -- The link would have come with the repository, and may lead anywhere.
    return nil, default .. ": is a link (remove it, or name the output folder yourself)", "invalid"
  end
  return folder or default
end

---@param text string
---@param prefix string "" for the files' checksums, "from " for those of their origins
---@return boceto.Record
local function parse_record(text, prefix)
  local record = {}
  for line in text:gmatch "[^\r\n]+" do
    local sum, name = line:match("^" .. prefix .. "(%x+) (.*%S)")
    if sum then
      record[name] = record[name] or {}
      record[name][sum] = true
    end
  end
  return record
end

---@param record boceto.Record
---@param prefix string
---@return string
local function format_record(record, prefix)
  local lines = {}
  for _, name in ipairs(tables.keys(record)) do
    for _, sum in ipairs(tables.keys(record[name])) do
      lines[#lines + 1] = ("%s%s %s\n"):format(prefix, sum, name)
    end
  end
  return table.concat(lines)
end

---A file as it was before git gave it Windows line ends.
---@param text string
---@return string
local function as_committed(text)
  return (text:gsub("\r\n", "\n"))
end

---@class boceto.Survey
---@field record boceto.Record
---@field origins boceto.Record
---@field obsolete string[] the paths of files that only this origin gave, and no longer gives
---@field recorded? string the record's text
---@field stale boceto.Change[]
---@field foreign string[] a message for each stale file that is not as Boceto left it

---@param generated table<string, string>
---@param folder string
---@param origin? string a checksum
---@return boceto.Survey? survey, string? message, string? code
local function survey(generated, folder, origin)
  -- Staged only in order to read the files, with the care over links that writing takes.
  local set = changes.new(folder)
  set:remove(RECORD)
  for _, name in ipairs(tables.keys(generated)) do
    set:write(name, generated[name])
  end
  local pending, message, code = set:pending()
  if not pending then
    return nil, message, code
  end
  local recorded = set.staged[1].previous
  local version = ("\n" .. (recorded or "")):match "\nversion (%d+)"
  if version and tonumber(version) > VERSION then
    return nil, ("%s: %s"):format(set.staged[1].path, failure.newer(version, VERSION)), "version"
  end
  local found = { record = parse_record(recorded or "", ""), recorded = recorded, stale = {}, foreign = {} }
  found.origins, found.obsolete = parse_record(recorded or "", "from "), {}
  for _, name in ipairs(tables.keys(found.origins)) do
    local origins, path = found.origins[name], files.join(folder, name)
    if origin and origins[origin] and not generated[name] then
      origins[origin] = #tables.keys(origins) == 1 and files.mode(path) and true or nil
      found.obsolete[#found.obsolete + 1] = origins[origin] and path
    end
  end
  for i = recorded and 2 or 1, #pending do
    local change = pending[i]
    local sums, previous = found.record[change.name] or {}, change.previous
    local converted = previous and sums[core.checksum(as_committed(previous))]
    if not (previous and converted and as_committed(previous) == change.bytes) then
      table.insert(found.stale, change)
      if previous and not converted and not sums[core.checksum(previous)] then
        local fault = next(sums) and "was edited since Boceto wrote it" or "was not written by Boceto"
        table.insert(found.foreign, ("%s: %s (move it away, or use --force)"):format(change.path, fault))
      end
    end
  end
  return found
end

---@param generated table<string, string>
---@param folder string
---@param force? boolean
---@param origin? string
---@return boceto.Survey? before, string? message, string? code
local function write(generated, folder, force, origin)
  local ok, message, code = files.make_folder(folder)
  if not ok then
    return nil, message, code
  end
  local _ <close> = lock.take(folder) -- runs that share the folder take turns
  local found
  found, message, code = survey(generated, folder, origin)
  if not found then
    return nil, message, code
  elseif found.foreign[1] and not force then
    return nil, table.concat(found.foreign, "\n"), "exists"
  end
  local set = changes.new(folder)
  for _, change in ipairs(found.stale) do
    set:write(change.name, change.bytes, change.previous or false)
  end
  for name, text in pairs(generated) do
    found.record[name] = { [core.checksum(text)] = true }
    if origin then
      found.origins[name] = tables.copy(found.origins[name] or {}, { [origin] = true })
    end
  end
  local record = HEADING .. format_record(found.record, "") .. format_record(found.origins, "from ")
  if record ~= as_committed(found.recorded or HEADING) then
    set:write(RECORD, record, found.recorded or false)
  end
  local paths
  paths, message, code = set:commit()
  return paths and found, message, code
end

---Writes generated files: all or none, leaving alone those that would not change. A file that
---Boceto did not write, or that was edited since, fails with the code "exists".
---@param generated table<string, string>
---@param folder? string by default the repository's generated/
---@param options? { force?: boolean, check?: boolean, origin?: string } `force` replaces any file;
---`check` writes nothing; `origin` is any text that is the same whenever these files are generated
---@return string[]? paths of all the files, sorted
---@return string[]|string|nil changed those that were missing or stale, or the message
---@return string[]|string|nil obsolete those still there that the origin no longer gives, or the code
function Repository:write_generated(generated, folder, options)
  failure.expect("the files", generated, "table")
  failure.expect("the folder", folder, "string?")
  options = failure.options(options, { "check", "force", "origin" })
  failure.expect("the origin", options.origin, "string?")
  local fault = M.fault(generated)
  if fault then
    return nil, fault, "invalid"
  end
  local root, message, code = M.folder(self, folder)
  local origin, found = options.origin and core.checksum(options.origin), nil
  if root and options.check then
    found, message, code = survey(generated, root, origin)
  elseif root then
    found, message, code = write(generated, root, options.force, origin)
  end
  if not root or not found then
    return nil, message, code
  end
  local paths = tables.map(tables.keys(generated), function(name)
    return files.join(root, name)
  end)
  local changed = tables.map(found.stale, function(change)
    return change.path
  end)
  return paths, changed, origin and found.obsolete
end

return M
