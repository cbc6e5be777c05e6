local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Delete behaviours or declarations that nothing uses.",
  details = "What is in use is refused, with the list of its users. A parameter goes with its arguments.",
  advice = "To delete a state or a node, use 'boceto edit', or in 'boceto repl':\n"
    .. '  b = repo:get "Sentry"; b:remove_state "Rest"; repo:save(b)    (or b:remove_node)',
  example = {
    "boceto delete sensor getID",
    "boceto delete behaviour Blocker Block",
    "boceto delete parameter speed --owner Run",
  },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    maintaining.kind(parser, { parameter = true })
    parser:argument("name", "What to delete."):args("+").completes = "declared"
    maintaining.owner(parser)
    maintaining.force(parser)
  end,
  run = function(args, repo)
    local options = { force = args.force, owner = maintaining.owner_of(args) }
    maintaining.report(args, repo:delete(args.kind, args.name, options))
  end,
}
