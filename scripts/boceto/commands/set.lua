local cli = require "cli"
local library = require "boceto.tools.library"
local maintaining = require "cli.maintaining"

---@type boceto.Command
return {
  description = "Set the properties or the description of behaviours.",
  details = "A set is written a,b and an interval 1..3. Behaviours that have those values already are not written.",
  example = { "boceto set Guard Block --prop Defender=4", "boceto set --all --unset Mobility" },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "A behaviour."):args("*")
    parser:flag("--all", "Every behaviour of the library.")
    parser:option("--part", "A state to set instead, such as Fight/Punch."):argname "<path>"
    parser:option("--prop", "Store a value."):argname("<key=value>"):count "*"
    parser:option("--unset", "Remove a property's stored values."):argname("<key>"):count "*"
    parser:option("--description", "Replace the description; '' removes it."):argname "<text>"
  end,
  run = function(args, repo)
    if (args.all or false) == (args.name[1] ~= nil) then
      return nil, "boceto: which behaviours? (give either their names or --all)", "usage"
    elseif not (args.prop[1] or args.unset[1] or args.description) then
      return nil, "boceto: nothing to set (give --prop, --unset or --description)", "usage"
    end
    local values = cli.check(library.parse_properties(args.prop))
    local settings =
      { path = args.part, properties = values, unset = args.unset, description = args.description }
    maintaining.report(args, repo:set(args.name[1] and args.name, settings))
  end,
}
