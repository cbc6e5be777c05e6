-- What the commands that maintain a library share: their first argument, and what they print.
local cli = require "cli"
local documents = require "boceto.tools.documents"
local failure = require "boceto.tools.failure"
local tables = require "boceto.tools.tables"
local words = require "cli.words"

local M = {}

---Declares the argument that says what kind of thing is meant.
---@param parser table
---@param more? table<string, any> kinds besides those of the game model
function M.kind(parser, more)
  local kinds = tables.keys(tables.copy(documents.KINDS, tables.copy(more or {})))
  parser:argument("kind", "What it is; a basic behaviour is an action."):choices(kinds)
end

---@param parser table
function M.force(parser)
  parser:flag("--force", "Go ahead even if that breaks behaviours.")
end

---Prints what an operation did, or stops with why it failed.
---@param args table
---@param report? boceto.MaintenanceReport
---@param message? string
---@param code? string
function M.report(args, report, message, code)
  report = cli.check(report, message, code)
  for _, note in ipairs(report.notes) do
    cli.warn(failure.told(note))
  end
  local changes = tables.map(report.changes, function(change)
    return { file = change.file, change = words.change(change) }
  end)
  if args.json then
    local all =
      { files = changes, behaviours = report.behaviours, declared = report.declared, notes = report.notes }
    all.replaced = report --[[@as boceto.ReplaceReport]].replaced
    cli.json(all, { "files", "behaviours", "declared", "notes", "file", "line", "kind", "name" })
    return
  end
  for _, added in ipairs(not args.dry_run and report.declared or {}) do
    cli.warn(("the game model gains the %s '%s'"):format(documents.KINDS[added.kind].noun, added.name))
  end
  cli.table(tables.map(changes, function(change)
    return { change.change, change.file }
  end))
  if not changes[1] then
    cli.warn "nothing needed changing"
  end
end

return M
