local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Put the states of a composite in its place.",
  details = "The behaviour runs as it did, or the change is refused.",
  example = { "boceto ungroup Sentry Fight" },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "The behaviour.")
    parser:argument("state", "The composite, by name or as a path such as Fight/Melee.")
    maintaining.force(parser, "changes how it runs")
  end,
  run = function(args, repo)
    maintaining.report(args, repo:ungroup(args.name, args.state, { force = args.force }))
  end,
}
