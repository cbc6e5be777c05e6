-- Runs a command that changes a repository as one transaction, or shows what it would change.
local boceto = require "boceto"
local cli = require "cli"
local documents = require "boceto.tools.documents"
local files = require "boceto.tools.files"
local json = require "boceto.tools.json"
local layout = require "boceto.tools.layout"
local strings = require "boceto.tools.strings"
local system = require "boceto.tools.system"
local words = require "cli.words"

local M = {}

local KEYS = { "file", "change", "differences", "behaviour", "part", "path" }
local SIGNS = { added = "+", removed = "-", changed = "~" }

---@param bytes? string
---@return string[]
local function lines_of(bytes)
  local lines = {}
  for line in strings.lines(bytes or "") do
    lines[#lines + 1] = line
  end
  return lines
end

---The lines that differ. A line is a tick or a player, so each is set against the one with its number.
---@param change boceto.FileChange
---@return table[]
local function changed_lines(change)
  local found, text = {}, { cli.harmless(change.file) }
  local old, new = lines_of(change.before), lines_of(change.after)
  for line = 1, math.max(#old, #new) do
    local entry = { part = "line", line = line, before = old[line], after = new[line] }
    if entry.before ~= entry.after then
      entry.change, found[#found + 1] = words.change(entry), entry
      text[#text + 1] =
        cli.harmless(("  %s line %d: %s"):format(SIGNS[entry.change], line, entry.after or entry.before))
    end
  end
  return setmetatable(found, {
    __tostring = function()
      return table.concat(text, "\n")
    end,
  })
end

---@param repo boceto.Repository
---@param change boceto.FileChange
---@return boceto.DiffEntry[]
local function differences(repo, change)
  local kind = layout.kind(change.file)
  if kind ~= "behaviour" and kind ~= "model" then
    return changed_lines(change)
  end
  local path = files.join(repo.path, change.file)
  local function read(bytes)
    if kind == "model" then
      return bytes and cli.check(documents.read_model(bytes, path))
    end
    return bytes and cli.check(documents.read_behaviour(bytes, path, true))
  end
  local compare = kind == "model" and boceto.diff or documents.diff_as_read
  return (cli.check(compare(read(change.before), read(change.after))))
end

---Prints what a dry run would have done, file by file.
---@param repo boceto.Repository
---@param changes boceto.FileChange[]
---@param as_json? boolean
function M.preview(repo, changes, as_json)
  local encoded = {}
  system.share(changes, function(change)
    local row = { file = change.file, change = words.change(change), differences = differences(repo, change) }
    if as_json then
      return json.encode(row, KEYS)
    end
    return row.differences[1] and tostring(row.differences) or cli.harmless(row.file) .. ": only its layout"
  end, as_json and function(text)
    encoded[#encoded + 1] = text
  end or cli.print)
  if as_json then
    cli.print("[" .. table.concat(encoded, ", ") .. "]")
  end
  cli.warn(("dry run: %s would change"):format(words.counted(#changes, "file")))
end

---Runs a command in a transaction. What it prints waits until its changes are on the disk.
---@param command boceto.Command
---@param args table
---@param repo boceto.Repository
---@param label string
---@return integer? status, string? message, string? code
function M.run(command, args, repo, label)
  local status, has_run
  local output <close> = cli.hold()
  local changes, message, code = repo:transaction(function()
    local fault, kind
    status, fault, kind = command.run(args, repo)
    has_run = status or not fault
    return status, fault, kind
  end, { dry_run = args.dry_run, label = label })
  if not changes then
    if has_run then -- it would tell of changes that were not made
      output.results, output.messages = false, false
    end
    return nil, message, code
  elseif args.dry_run then
    output.results = false
    output:release()
    M.preview(repo, changes, args.json)
  end
  return status
end

return M
