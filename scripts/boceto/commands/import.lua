local cli = require "cli"
local failure = require "boceto.tools.failure"
local tables = require "boceto.tools.tables"
local words = require "cli.words"

local NAMED = 20 -- behaviours that are there already

---@type boceto.Command
return {
  description = "Add behaviours and declarations from the files of other tools.",
  details = "It reads JBT trees, MMPM domains, BehaviorTree.CPP, SCXML and eCo files, and tells which\n"
    .. "from the content. Give domains and node models together with their trees. It prints the names\n"
    .. "added. Nothing is overwritten or added twice, and an import that fails changes nothing.",
  example = "boceto import domain.xml sentry.xbt patrol.xbt",
  repository = true,
  json = true,
  changes = true,
  arguments = function(parser)
    parser:argument("file", "A file to import."):args "+"
  end,
  run = function(args, repo)
    local report = cli.check(repo:import(args.file))
    for _, note in ipairs(report.notes) do
      cli.note(failure.told(note))
    end
    for _, list in ipairs(tables.keys(report.declared)) do
      cli.warn(("added to the game model's %s: %s"):format(list, table.concat(report.declared[list], ", ")))
    end
    if report.unchanged[1] then
      cli.warn(
        "already in the library: " .. words.some(report.unchanged, args.json and #report.unchanged or NAMED)
      )
    elseif not report.added[1] and not next(report.declared) then
      cli.warn "no new behaviour or declaration"
    end
    if args.json then
      cli.json(report.added)
    elseif report.added[1] then
      cli.print(table.concat(report.added, "\n"))
    end
  end,
}
