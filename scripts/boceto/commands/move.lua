local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Move a state to another level.",
  details = "The behaviour runs as it did, or the change is refused.",
  example = { "boceto move Sentry Reload --into Fight", "boceto move Sentry Fight/Reload" },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "The behaviour.")
    parser:argument("state", "The state, by name or as a path such as Fight/Aim.")
    parser:option("--into", "The state to put it in. By default it goes to the top level."):argname "<state>"
    maintaining.force(parser, "changes how it runs")
  end,
  run = function(args, repo)
    maintaining.report(args, repo:move(args.name, args.state, { parent = args.into, force = args.force }))
  end,
}
