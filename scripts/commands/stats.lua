local changes = require "boceto.changes"
local cli = require "cli"
local files = require "boceto.files"
local json = require "boceto.json"
local statistics = require "boceto.queries.stats"
local tables = require "boceto.tables"
local words = require "cli.words"

local REPORT = "statistics/report.md"
local LISTED = 5 -- names on a line of the summary
local NUMBERS = { false, true, true, true, true, true }

---@param stats boceto.Stats
local function summarise(stats)
  cli.table(
    tables.map(statistics.TOTALS, function(name)
      return { name, stats.totals[name] }
    end),
    NUMBERS
  )
  for _, each in ipairs { { "size", stats.sizes }, { "property", stats.properties } } do
    local lines = statistics.spread_table(each[1], each[2])
    if lines[2] then
      cli.print ""
      cli.table(lines, NUMBERS)
    end
  end
  local lines = {}
  for _, list in ipairs { "sensors", "actions", "behaviours" } do
    local used, unused = {}, {}
    for _, each in ipairs(stats.usage[list]) do
      used[#used + 1] = each.behaviours > 0 and ("%s (%d)"):format(each.name, each.behaviours) or nil
      unused[#unused + 1] = each.behaviours == 0 and each.name or nil
    end
    lines[#lines + 1] = used[1] and { "most used " .. list, words.some(used, LISTED) }
    -- A behaviour that no other uses is the game's to run.
    lines[#lines + 1] = list ~= "behaviours"
        and unused[1]
        and { "unused " .. list, words.some(unused, LISTED) }
      or nil
  end
  if lines[1] then
    cli.print ""
    cli.table(lines)
  end
end

---@type boceto.Command
return {
  description = "Count what the library holds and uses, and write a report.",
  details = "The report is " .. REPORT .. " in the repository, and is replaced on each run.",
  example = "boceto -C repositories/soccerbots stats",
  repository = true,
  json = true,
  arguments = function(parser)
    parser:flag("--no-report", "Only print.")
  end,
  run = function(args, repo)
    local stats = cli.check(repo:stats { on_problem = cli.problem })
    if args.json then
      for _, row in ipairs(stats.behaviours) do
        json.object(row.properties)
      end
      cli.json(stats, { "name", "totals" })
    else
      summarise(stats)
    end
    if not args.no_report then
      local set = changes.new(repo.path)
      set:write(REPORT, statistics.report(stats))
      cli.check(set:commit())
      cli.warn("boceto: the report is " .. files.join(repo.path, REPORT))
    end
  end,
}
