local cli = require "cli"
local maintaining = require "cli.maintaining"
local tables = require "boceto.tools.tables"

-- The kinds that each option is for.
local FITS = {
  tree = { "behaviour" },
  action = { "behaviour" },
  type = { "sensor", "team-variable", "parameter", "field", "constant" },
  event = { "sensor" },
  field = { "event", "message", "sensor" },
  parameter = { "sensor" },
  condition = { "action" },
  arity = { "actuator" },
  body = { "sensor", "actuator", "action" },
  min = { "property", "constant" },
  max = { "property", "constant" },
  default = { "property", "team-variable", "parameter", "field" },
  fill = { "property" },
  direction = { "parameter" },
  position = { "parameter", "field" },
  value = { "parameter", "constant" },
}

local TYPES = { "boolean", "number", "symbol", "handle", "vec2", "vec3" }

---@param args table
---@param text? string
---@return boceto.Value?
local function value_of(args, text)
  if not text or args.type == "symbol" then
    return text
  elseif args.type == "vec2" or args.type == "vec3" then
    local lanes = {}
    for word in text:gmatch "%S+" do
      local message = ("boceto: '%s' is not a vector (write its numbers with spaces, as '1 0.5')"):format(
        text
      )
      lanes[#lanes + 1] = cli.check(cli.number(word) or nil, message, "usage")
    end
    return lanes
  elseif args.kind ~= "property" and (text == "true" or text == "false") then
    return text == "true"
  end
  return cli.number(text) or text
end

---@param words? string[] each a name, or NAME=TYPE
---@return boceto.Variable[]?
local function declared(words)
  return words
    and tables.map(words, function(word)
      local name, type = word:match "^(.*)=(.-)$"
      return { name = name or word, type = type or "number" }
    end)
end

---@param args table
---@return table
local function fields_of(args)
  local fields = {}
  for _, field in ipairs { "description", "type", "event", "condition", "arity", "min", "max", "direction" } do
    fields[field] = args[field]
  end
  fields.default = value_of(args, args.default)
  if args.kind == "constant" then
    fields.value = value_of(args, args.value)
  end
  fields.fields, fields.parameters = declared(args.field), declared(args.parameter)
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
    "boceto add event noise --field at=vec2 --field loudness",
    "boceto add constant hearing --value 10 --min 0",
    "boceto add action Dive --body 'sbtournament=myRobotAPI.setSpeed(1);'",
    "boceto add property Risk --min 0 --max 5 --default 1 --fill",
    "boceto add parameter speed --owner Run --default 1",
    "boceto add field kind --owner noise --type symbol",
  },
  repository = true,
  changes = true,
  json = true,
  arguments = function(parser)
    maintaining.kind(parser, { parameter = true, field = true })
    parser:argument("name", "Its name.").completes = {}
    parser:option("--description", "What it is for."):argname "<text>"
    parser:flag("--tree", "A behaviour that is a tree.")
    parser:option("--action", "What a behaviour's first state or node runs."):argname("<name>").completes =
      "action"
    parser
      :option(
        "--type",
        "Of a team variable, a parameter, a field or a constant; or of a sensor, by default a boolean."
      )
      :choices(TYPES)
    parser:flag("--event", "A sensor that is sent: the same as the kind event.")
    parser
      :option("--field", "Of an event or a message; by default a number.")
      :argname("<name[=type]>")
      :count "*"
    parser:option("--parameter", "Of a sensor; by default a number."):argname("<name[=type]>"):count "*"
    parser:flag("--condition", "An action that only answers.")
    parser:option("--arity", "How many arguments an actuator takes."):argname("<n>"):convert(cli.number)
    parser:option("--body", "The code for one target."):argname("<target=code>"):count "*"
    parser:option("--min", "The least value of a property or a constant."):argname("<n>"):convert(cli.number)
    parser:option("--max", "The greatest value of one of those."):argname("<n>"):convert(cli.number)
    parser:option("--default", "Of a property, a team variable, a parameter or a field."):argname "<value>"
    parser:flag("--fill", "Store a property's default in every behaviour.")
    maintaining.owner(parser)
    parser:option("--direction", "Of a parameter; by default in."):choices { "in", "out", "inout" }
    parser
      :option("--position", "The place of a parameter or a field, from 1; by default last.")
      :argname("<n>")
      :convert(cli.whole("--position", 1))
    parser
      :option("--value", "A constant's value, or what the calls that exist pass to a new parameter.")
      :argname "<expression>"
  end,
  run = function(args, repo)
    for _, list in ipairs { "body", "field", "parameter" } do
      args[list] = args[list][1] and args[list]
    end
    for _, option in ipairs(tables.keys(FITS)) do
      if args[option] and not tables.position(FITS[option], args.kind) then
        local text = "boceto: --%s is only for: %s (leave it out)"
        return nil, text:format(option, table.concat(FITS[option], ", ")), "usage"
      end
    end
    local options = {
      fill = args.fill,
      owner = maintaining.owner_of(args),
      position = args.position,
      value = args.kind == "parameter" and args.value or nil,
    }
    maintaining.report(args, repo:add(args.kind, args.name, fields_of(args), options))
  end,
}
