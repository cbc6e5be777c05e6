local library = require "boceto.tools.library"
local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Rename a behaviour or a declaration, and every reference to it.",
  details = "Behaviours, scenarios and line-ups follow. Mentions in code are reported, not rewritten.",
  example = {
    "boceto rename sensor canKick ballInReach --dry-run",
    "boceto rename action Wait 'Stand Still'",
    "boceto rename parameter speed pace --owner Run",
    "boceto rename field amount damage --owner hit",
    "boceto rename state Chase Pursue --owner Striker",
    "boceto rename node sequence Attack --owner Hunter",
  },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    maintaining.kind(parser, library.OWNED)
    parser:argument("name", "What to rename.").completes = "declared"
    parser:argument("new", "Its new name.")
    parser
      :option("--owner", "The behaviour or declaration that has the state, node or other part.")
      :argname "<name>"
  end,
  run = function(args, repo)
    if library.OWNED[args.kind] and args.kind ~= "constant" and not args.owner then
      return nil,
        ("boceto: whose %s? (name the %s with --owner)"):format(args.kind, library.OWNED[args.kind]),
        "usage"
    elseif args.owner and not library.OWNED[args.kind] then
      return nil,
        "boceto: --owner is only for: state, node, variable, constant, parameter, field (leave it out)",
        "usage"
    end
    maintaining.report(args, repo:rename(args.kind, args.name, args.new, { owner = args.owner }))
  end,
}
