local changing = require "cli.changing"
local cli = require "cli"
local tables = require "boceto.tables"

---@type boceto.Command
return {
  description = "Take back the last change to the game model and the behaviours.",
  details = "It refuses if one of the files has changed since. Only the last change is kept. It prints the "
    .. "files that it puts back or removes.",
  example = "boceto undo --dry-run",
  repository = true,
  json = true,
  arguments = function(parser)
    parser:flag("--dry-run", "Print what would change, and write nothing.")
  end,
  run = function(args, repo)
    local changes, label = cli.check(repo:undo { dry_run = args.dry_run })
    cli.warn(("%s: %s"):format(args.dry_run and "would undo" or "undone", label or "the last change"))
    if args.dry_run then
      changing.preview(repo, changes, args.json)
    elseif args.json then
      cli.json(tables.map(changes, function(change)
        return change.file
      end))
    else
      cli.table(tables.map(changes, function(change)
        return { change.file }
      end))
    end
  end,
}
