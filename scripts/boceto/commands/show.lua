local boceto = require "boceto"
local cli = require "cli"
local documents = require "boceto.tools.documents"
local files = require "boceto.tools.files"

---@type boceto.Command
return {
  description = "Print a behaviour as an outline, or as Lua.",
  details = "A behaviour with a fault is still printed; the fault follows on standard error, with exit status 1.",
  example = {
    "boceto -C repositories/soccerbots show Goalkeeper",
    "boceto show Goalkeeper --lua > keeper.lua",
  },
  repository = "optional",
  json = true,
  arguments = function(parser)
    parser:argument("name", "A behaviour's name, or its *.eco.xml file.").completes = { "behaviour", "file" }
    parser:flag("--lua", "Print a Lua script that returns an equal behaviour.")
  end,
  run = function(args, repo)
    if args.lua and args.json then
      return nil, "boceto: --lua and --json do not go together (choose one)", "usage"
    end
    local is_file = args.name:lower():find "%.xml$" and (files.mode(args.name) or not repo)
    local behaviour = is_file and cli.check(boceto.load(args.name))
      or cli.check(cli.need(repo):get(args.name))
    if args.json then
      cli.json(
        documents.behaviour_json(behaviour),
        { "name", "kind", "id", "from", "to", "description", "allow" }
      )
    else
      cli.print(args.lua and behaviour:source():sub(1, -2) or tostring(behaviour))
    end
    if repo and not is_file then
      cli.check(repo:plan(behaviour, "storing"))
    end
  end,
}
