local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Change the kind of a node.",
  details = "It keeps its children and the fields that fit. If any would be lost, it is refused with a list.",
  example = {
    "boceto convert Hunter Attack selector",
    "boceto convert Hunter cooldown timeout 500",
    "boceto convert Hunter Attack sequence --set mode=reactive",
  },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "The behaviour.")
    maintaining.node(parser)
    maintaining.definition(parser)
    maintaining.force(parser, "loses fields or children")
  end,
  run = function(args, repo)
    local definition = maintaining.defined(args)
    maintaining.report(args, repo:convert(args.name, args.node, definition, { force = args.force }))
  end,
}
