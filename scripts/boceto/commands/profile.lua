local cli = require "cli"
local coverage = require "cli.coverage"
local series = require "cli.series"
local tables = require "boceto.tools.tables"

local KEYS = { "behaviour", "matches", "properties", "states", "unfired", "label", "mean", "low" }

---@param profiles boceto.Profile[]
local function show_activity(profiles)
  for _, profile in ipairs(profiles) do
    cli.print(cli.harmless(profile.behaviour))
    cli.table(tables.map(profile.states, function(state)
      return { ("%7.1f%%"):format(100 * state.share), state.label }
    end))
    for _, edge in ipairs(profile.unfired) do
      cli.print(cli.harmless(coverage.gap("fired", edge --[[@as boceto.Covered]])))
    end
    cli.print ""
  end
end

---@param profiles boceto.Profile[]
local function show_properties(profiles)
  local names = tables.keys(profiles[1].properties)
  local rows = { { "behaviour", table.unpack(names) } }
  for i, profile in ipairs(profiles) do
    rows[i + 1] = { profile.behaviour }
    for j, name in ipairs(names) do
      rows[i + 1][j + 1] = series.estimate(profile.properties[name])
    end
  end
  cli.table(rows)
  cli.print(("\n%d matches each; 95%% intervals in brackets"):format(profiles[1].matches))
end

---@param repo boceto.Repository
---@param profile boceto.Profile
local function save(repo, profile)
  local values = {}
  for name, estimate in pairs(profile.properties) do
    values[name] = tonumber(("%.2f"):format(estimate.mean))
  end
  cli.check(repo:set({ profile.behaviour }, { properties = values }))
end

---@type boceto.Command
return {
  description = "Measure behaviours' properties, and their time in each state, from matches.",
  details = "A property set of the repository says whom they play with, and how each property is measured.",
  example = { "boceto profile Goalkeeper Forward", "boceto profile --save --dry-run" },
  repository = true,
  json = true,
  changes = function(args)
    return args.save
  end,
  arguments = function(parser)
    parser:argument("name", "A behaviour; by default all."):args "*"
    parser
      :option("--measures", "The property set; by default the only one that measures play.")
      :argname "<set>"
    parser:flag("--save", "Store the means as the behaviours' properties.")
    series.arguments(parser)
  end,
  run = function(args, repo)
    if args.dry_run and not args.save then
      return nil, "boceto: nothing is written without --save (add it, or drop --dry-run)", "usage"
    end
    local options = series.options(args)
    options.behaviours, options.measures = args.name[1] and args.name, args.measures
    local profiles = cli.check(repo:profile(options))
    for _, profile in ipairs(args.save and profiles or {}) do
      save(repo, profile)
    end
    if args.json then
      cli.json(profiles, KEYS)
    elseif profiles[1] then
      show_activity(profiles)
      show_properties(profiles)
    end
  end,
}
