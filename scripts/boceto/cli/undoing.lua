-- What the commands that move through a repository's history share.
local changing = require "cli.changing"
local cli = require "cli"
local maintaining = require "cli.maintaining"
local tables = require "boceto.tools.tables"

local M = {}

---@param parser table
function M.arguments(parser)
  maintaining.force(parser)
  parser:flag("--dry-run", "Print what would change, and write nothing.")
end

---@param args table
---@return boceto.UndoOptions
function M.options(args)
  return { force = args.force, dry_run = args.dry_run }
end

---Prints the files that a move changed, or stops with why it failed.
---@param verb "undo"|"redo"
---@param args table
---@param repo boceto.Repository
---@param changes? boceto.Transacted
---@param label? string or the message
---@param code? string
function M.report(verb, args, repo, changes, label, code)
  changes = cli.check(changes, label, code)
  cli.warn(("%s: %s"):format(args.dry_run and "would " .. verb or verb .. "ne", label or "the last change"))
  local names = tables.map(changes, function(change)
    return change.file
  end)
  if args.dry_run then
    changing.preview(repo, changes, args.json)
  elseif args.json then
    cli.json(names)
  else
    cli.table(tables.map(names, function(name)
      return { name }
    end))
  end
end

return M
