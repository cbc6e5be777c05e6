local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Move a composite state or a subtree into the library.",
  details = "A reference takes its place, and the behaviour does what it did.",
  example = { "boceto extract Sentry Patrol 'Walk the Walls'" },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "The behaviour.")
    parser:argument("path", "The state or node, by name or as a path such as Fight/Melee.")
    parser:argument("new", "The name of the new behaviour.")
  end,
  run = function(args, repo)
    maintaining.report(args, repo:extract(args.name, args.path, args.new))
  end,
}
