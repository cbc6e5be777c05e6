local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Copy a behaviour or a declaration under a new name.",
  details = "The copy of a property has the same stored values.",
  example = { "boceto copy behaviour Goalkeeper 'Bold Goalkeeper'" },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    maintaining.kind(parser)
    parser:argument("name", "What to copy.").completes = "declared"
    parser:argument("new", "The name of the copy.")
  end,
  run = function(args, repo)
    maintaining.report(args, repo:copy(args.kind, args.name, args.new))
  end,
}
