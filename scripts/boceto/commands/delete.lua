local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Delete behaviours or declarations that nothing uses.",
  details = "What is in use is refused, with the list of its users.",
  example = { "boceto delete sensor getID", "boceto delete behaviour Blocker Block" },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    maintaining.kind(parser)
    parser:argument("name", "What to delete."):args("+").completes = "declared"
    maintaining.force(parser)
  end,
  run = function(args, repo)
    maintaining.report(args, repo:delete(args.kind, args.name, { force = args.force }))
  end,
}
