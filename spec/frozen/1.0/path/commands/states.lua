-- A user's command.
local cli = require "cli"

return {
  description = "List the states of a behaviour.",
  example = "boceto states Classic",
  repository = true,
  json = true,
  arguments = function(parser) parser:argument("name", "A behaviour.") end,
  run = function(args, repo)
    local paths = {}
    for _, path in cli.check(repo:get(args.name)):each_state() do paths[#paths + 1] = path end
    if args.json then cli.json(paths) else cli.print(table.concat(paths, "\n")) end
  end,
}
