local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Remove a decorator, and keep its child.",
  details = "Name the decorator or the node inside it. A branch with one child can be removed too.",
  example = { "boceto unwrap Hunter Shoot" },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "The behaviour.")
    maintaining.node(parser)
    maintaining.force(parser, "loses the second child of a loop")
  end,
  run = function(args, repo)
    maintaining.report(args, repo:unwrap(args.name, args.node, { force = args.force }))
  end,
}
