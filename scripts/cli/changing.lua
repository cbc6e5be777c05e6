-- Runs a command that changes a repository as one transaction, or shows what it would change.
local cli = require "cli"
local core = require "boceto.core"
local diff = require "boceto.diff"
local files = require "boceto.files"
local plain = require "boceto.plain"
local tables = require "boceto.tables"
local words = require "cli.words"

local M = {}

local KEYS = { "file", "change", "differences", "behaviour", "part", "path" }

---The lines of a scenario that differ. Its lines are only ever rewritten, never added or removed.
---@param change boceto.FileChange
---@return table[]
local function changed_lines(change)
  local found, text, line = {}, { cli.harmless(change.file) }, 0
  local next_after = cli.check(plain.text(change.after, change.file)):gmatch "[^\n]*"
  for before in cli.check(plain.text(change.before, change.file)):gmatch "[^\n]*" do
    local after = next_after()
    line = line + 1
    if before ~= after then
      found[#found + 1] = { change = "changed", part = "line", line = line, before = before, after = after }
      text[#text + 1] = cli.harmless(("  ~ line %d: %s"):format(line, after))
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
  if change.file:find "^tests/" then
    return changed_lines(change)
  end
  local path = files.join(repo.path, change.file)
  local read = change.file:find "/" and core.read_behaviour or core.read_game
  local before = change.before and cli.check(read(change.before, path))
  return (cli.check(diff.between(before, change.after and cli.check(read(change.after, path)))))
end

---Prints what a dry run would have done, file by file.
---@param repo boceto.Repository
---@param changes boceto.FileChange[]
---@param as_json? boolean
function M.preview(repo, changes, as_json)
  local rows = tables.map(changes, function(change)
    return {
      file = change.file,
      change = words.change(change),
      differences = differences(repo, change),
    }
  end)
  if as_json then
    cli.json(rows, KEYS)
  else
    for _, row in ipairs(rows) do
      cli.print(
        row.differences[1] and tostring(row.differences) or cli.harmless(row.file) .. ": only its layout"
      )
    end
  end
  cli.warn(("dry run: %s would change"):format(words.counted(#rows, "file")))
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
