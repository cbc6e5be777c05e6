local cli = require "cli"
local json = require "boceto.tools.json"
local library = require "boceto.tools.library"
local scripts = require "boceto.tools.scripts"
local tables = require "boceto.tools.tables"

local MAX_SHOWN = 6

---@param property boceto.PropertyInfo
---@return string
local function allowed(property)
  local values = property.values
  if not values then
    return library.property_range(property)
  end
  return values[MAX_SHOWN + 1] and ("%d values"):format(#values) or table.concat(values, ", ")
end

---@param list boceto.PropertyInfo[]
local function print_list(list)
  local rows = { { "name", "type", "values", "default", "similarity", "from", "description" } }
  for i, property in ipairs(list) do
    rows[i + 1] = {
      property.name,
      property.type,
      allowed(property),
      library.format_property(property.default) or "",
      property.similarity,
      property.set and ("%s (%s)"):format(property.set, property.origin) or "game model",
      property.description or "",
    }
  end
  cli.table(rows)
end

---@param list boceto.PropertyInfo[]
---@param values table<string, boceto.PropertyValue>
---@param sources table<string, string>
local function print_values(list, values, sources)
  local rows = { { "name", "source", "value" } }
  for i, property in ipairs(list) do
    local value = values[property.name]
    local text = math.type(value) == "float" and ("%.6g"):format(value) or library.format_property(value)
    rows[i + 1] = { property.name, sources[property.name] or "missing", text == "" and "{}" or text or "" }
  end
  cli.table(rows)
end

---@type boceto.Command
return {
  description = "List the properties, or show a behaviour's values.",
  details = "`boceto set` stores them. Broken property sets and invalid values are "
    .. "reported on standard error, with exit status 1.",
  example = {
    "boceto -C repositories/soccerbots properties",
    "boceto -C repositories/soccerbots properties Goalkeeper",
  },
  repository = true,
  json = true,
  csv = true,
  arguments = function(parser)
    parser:argument("name", "A behaviour's name."):args "?"
    parser:option("--part", "A state or a node of it, such as Fight/Punch."):argname "<path>"
  end,
  run = function(args, repo)
    if not args.name and args.part then
      return nil, "boceto: --part needs a behaviour (give its name)", "usage"
    end
    cli.announce(scripts.list("properties", repo))
    local status = 0
    local function report(problem)
      status = 1
      cli.problem(problem)
    end
    local list = repo:properties { on_problem = report }
    if not args.name then
      if args.json then
        cli.json(list, { "name", "type" })
      elseif args.csv then
        cli.csv(
          list,
          { "name", "type", "min", "max", "values", "default", "similarity", "set", "description" }
        )
      else
        print_list(list)
      end
      return status
    end
    local values, sources =
      cli.check(repo:properties_of(args.name, { path = args.part, on_problem = report }))
    if args.json then
      cli.json(json.object(values))
    elseif args.csv then
      local records = tables.map(list, function(property)
        return { name = property.name, source = sources[property.name], value = values[property.name] }
      end)
      cli.csv(records, { "name", "source", "value" })
    else
      print_values(list, values, sources)
    end
    return status
  end,
}
