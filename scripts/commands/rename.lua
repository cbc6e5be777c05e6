local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Rename a behaviour or a declaration, and every reference to it.",
  details = "Behaviours and scenarios follow. Mentions in bodies and scripts are reported, not rewritten.",
  example = {
    "boceto rename sensor canKick ballInReach --dry-run",
    "boceto rename action Wait 'Stand Still'",
  },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    maintaining.kind(parser)
    parser:argument("name", "What to rename.").completes = "declared"
    parser:argument("new", "Its new name.")
  end,
  run = function(args, repo)
    maintaining.report(args, repo:rename(args.kind, args.name, args.new))
  end,
}
