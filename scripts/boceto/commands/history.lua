local cli = require "cli"
local tables = require "boceto.tools.tables"
local words = require "cli.words"

---@type boceto.Command
return {
  description = "List the changes that can be undone and redone, the newest first.",
  example = "boceto history",
  repository = true,
  json = true,
  csv = true,
  run = function(args, repo)
    local steps = cli.check(repo:history())
    if args.json then
      return cli.json(steps, { "id", "label", "time", "undone", "files" })
    elseif args.csv then
      return cli.csv(steps, { "id", "time", "label", "undone", "files" })
    elseif not steps[1] then
      cli.warn "boceto: the history is empty"
    end
    cli.table(tables.map(steps, function(step)
      local label = (step.label or "") .. (step.undone and " (undone)" or "")
      local dated, time = pcall(os.date, "%Y-%m-%d %H:%M", step.time)
      return { tostring(step.id), dated and time or "", words.counted(#step.files, "file"), label }
    end))
  end,
}
