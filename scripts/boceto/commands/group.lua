local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Put states of one level into a new composite state.",
  details = "The behaviour runs as it did, or the change is refused.",
  example = { "boceto group Sentry Aim Shoot --as Fight" },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "The behaviour.")
    parser:argument("state", "A state, by name or as a path such as Fight/Aim."):args "+"
    parser:option("--as", "The name of the group."):argname("<new>"):count(1)
    maintaining.force(parser, "changes how it runs")
  end,
  run = function(args, repo)
    maintaining.report(args, repo:group(args.name, args.state, args.as, { force = args.force }))
  end,
}
