local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Bring behaviours from another repository, with all that they need.",
  details = "The behaviours that they use come too, and so do the declarations that the game model lacks.",
  example = { "boceto bring ../soccerbots Goalkeeper --dry-run" },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    parser:argument("folder", "The other repository.")
    parser:argument("name", "A behaviour of it. (default: all)"):args("*").completes = {}
    parser:option("--prefix", "Put this before the name of each behaviour brought."):argname "<text>"
    parser:flag("--replace", "Overwrite behaviours that have the same name and differ.")
    parser:flag("--no-declare", "Leave the game model alone, and list what it lacks.")
    maintaining.force(parser)
  end,
  run = function(args, repo)
    local options =
      { prefix = args.prefix, replace = args.replace, declare = not args.no_declare, force = args.force }
    maintaining.report(args, repo:bring(args.folder, args.name[1] and args.name, options))
  end,
}
