local cli = require "cli"

---@type boceto.Command
return {
  description = "List the behaviours of the repository.",
  details = "A broken behaviour is left out, and reported on standard error.",
  example = "boceto -C repositories/soccerbots list",
  repository = true,
  json = true,
  csv = true,
  run = function(args, repo)
    local found, rows = repo:list { on_problem = cli.problem }, {}
    for _, behaviour in ipairs(found) do
      rows[#rows + 1] =
        { behaviour.name, behaviour.kind, (behaviour.description or ""):match "^%s*([^\r\n]*)" }
    end
    if args.json then
      cli.json(found, { "name", "kind" })
    elseif args.csv then
      cli.csv(found, { "name", "kind", "description" })
    else
      cli.table(rows)
    end
  end,
}
