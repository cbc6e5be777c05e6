local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Replace a reference with a copy of the behaviour that it uses.",
  details = "The behaviour does what it did, and the one that it used stays in the library.",
  example = { "boceto inline CenterForward Center" },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "The behaviour.")
    parser:argument("path", "The state or node that has the reference.")
  end,
  run = function(args, repo)
    maintaining.report(args, repo:inline(args.name, args.path))
  end,
}
