local cli = require "cli"
local generators = require "boceto.generators"
local json = require "cli.json"
local scripts = require "boceto.scripts"
local tables = require "boceto.tables"

---@param generator boceto.Generator
---@param rows string[][]
local function add_rows(generator, rows)
  local origin = generator.origin == "built-in" and generator.origin or generator.path
  rows[#rows + 1] = { generator.name, origin, generator.description or "" }
  for _, name in ipairs(tables.keys(generator.options)) do
    local option = generator.options[name]
    local default = option.default == nil and "<" .. option.type .. ">" or option.default
    rows[#rows + 1] = { "", "", ("  --set %s=%s  %s"):format(name, default, option.description or "") }
  end
end

---@param generator boceto.Generator
---@return table
local function record_of(generator)
  local options = json.object {}
  for name, option in pairs(generator.options) do
    options[name] = { type = option.type, default = option.default, description = option.description }
  end
  return {
    name = generator.name,
    description = generator.description,
    origin = generator.origin,
    path = generator.path,
    extends = generator.extends,
    options = options,
    shadows = tables.map(generator.shadows, function(script)
      return script.path
    end),
  }
end

---@type boceto.Command
return {
  description = "List the generators, with their options and where each comes from.",
  details = "A broken generator is left out, and reported on standard error.",
  example = "boceto generator list",
  repository = "optional",
  json = true,
  arguments = function(parser)
    parser:argument("action", "What to do."):choices { "list" }
  end,
  run = function(args, repo)
    local records, rows = {}, {}
    for _, generator in ipairs(generators.list(repo)) do
      local announcement = scripts.announcement(generator)
      if announcement then
        cli.warn(announcement)
      end
      if generator.problem then
        cli.warn(generator.problem)
      else
        records[#records + 1] = record_of(generator)
        add_rows(generator, rows)
      end
    end
    if args.json then
      cli.json(records, { "name", "description", "origin", "path" })
    else
      cli.table(rows)
    end
  end,
}
