local cli = require "cli"
local maintaining = require "cli.maintaining"
local tables = require "boceto.tools.tables"

-- The kinds that each option is for.
local FITS = {
  tree = { "behaviour" },
  action = { "behaviour" },
  type = { "sensor", "team-variable", "parameter" },
  event = { "sensor" },
  condition = { "action" },
  arity = { "actuator" },
  body = { "sensor", "actuator", "action" },
  min = { "property" },
  max = { "property" },
  default = { "property", "team-variable", "parameter" },
  fill = { "property" },
  direction = { "parameter" },
  position = { "parameter" },
  value = { "parameter" },
}

---@param args table
---@return table
local function fields_of(args)
  local fields = {}
  for _, field in ipairs { "description", "type", "event", "condition", "arity", "min", "max", "direction" } do
    fields[field] = args[field]
  end
  fields.default = args.type ~= "symbol" and cli.number(args.default or "") or args.default
  if
    args.kind ~= "property"
    and args.type ~= "symbol"
    and (args.default == "true" or args.default == "false")
  then
    fields.default = args.default == "true"
  end
  for _, body in ipairs(args.body or {}) do
    local target, code = body:match "^([%w_-]+)=(.*)$"
    cli.check(target, "boceto: a body has no target (write --body TARGET=CODE)", "usage")
    fields.bodies = tables.copy({ [target] = code }, fields.bodies)
  end
  if args.tree then
    fields.root = args.action or { result = "success" }
  elseif args.action then
    fields.states = { { args.action, action = args.action } }
  end
  return fields
end

---@type boceto.Command
return {
  description = "Add a behaviour, or a declaration to the game model.",
  details = "A new behaviour has one state, or with --tree one node.",
  example = {
    "boceto add sensor stamina --type number",
    "boceto add action Dive --body 'sbtournament=myRobotAPI.setSpeed(1);'",
    "boceto add property Risk --min 0 --max 5 --default 1 --fill",
    "boceto add parameter speed --owner Run --default 1",
  },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    maintaining.kind(parser, { parameter = true })
    parser:argument("name", "Its name.").completes = {}
    parser:option("--description", "What it is for."):argname "<text>"
    parser:flag("--tree", "A behaviour that is a tree.")
    parser:option("--action", "What a behaviour's first state or node runs."):argname("<name>").completes =
      "action"
    parser
      :option("--type", "Of a team variable or a parameter; or of a sensor, by default a boolean.")
      :choices { "boolean", "number", "symbol", "handle" }
    parser:flag("--event", "A sensor that is true for one tick after it is sent.")
    parser:flag("--condition", "An action that only answers.")
    parser:option("--arity", "How many arguments an actuator takes."):argname("<n>"):convert(cli.number)
    parser:option("--body", "The code for one target."):argname("<target=code>"):count "*"
    parser:option("--min", "A property's least value."):argname("<n>"):convert(cli.number)
    parser:option("--max", "A property's greatest value."):argname("<n>"):convert(cli.number)
    parser:option("--default", "Of a property, a team variable or a parameter."):argname "<value>"
    parser:flag("--fill", "Store a property's default in every behaviour.")
    maintaining.owner(parser)
    parser:option("--direction", "Of a parameter; by default in."):choices { "in", "out", "inout" }
    parser
      :option("--position", "A parameter's place, from 1; by default last.")
      :argname("<n>")
      :convert(cli.whole("--position", 1))
    parser:option("--value", "What the calls that exist pass to a new parameter."):argname "<expression>"
  end,
  run = function(args, repo)
    args.body = args.body[1] and args.body
    for _, option in ipairs(tables.keys(FITS)) do
      if args[option] and not tables.position(FITS[option], args.kind) then
        local text = "boceto: --%s is only for: %s (leave it out)"
        return nil, text:format(option, table.concat(FITS[option], ", ")), "usage"
      end
    end
    if args.kind == "sensor" and (args.type == "symbol" or args.type == "handle") then
      return nil, "boceto: conditions read only boolean and number sensors (choose one)", "usage"
    end
    local options =
      { fill = args.fill, owner = maintaining.owner_of(args), position = args.position, value = args.value }
    maintaining.report(args, repo:add(args.kind, args.name, fields_of(args), options))
  end,
}
