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

---Makes a move, and prints the files that it changed.
---@param verb "undo"|"redo"
---@param args table with the `id` of a step, only that one is taken back
---@param repo boceto.Repository
function M.run(verb, args, repo)
  local options = { force = args.force, dry_run = args.dry_run }
  local changes, label
  if args.id then
    changes, label = cli.check(repo:revert(args.id, options))
  else
    changes, label = cli.check(repo[verb](repo, options))
  end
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
