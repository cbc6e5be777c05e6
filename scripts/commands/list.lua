local cli = require "cli"

---@type boceto.Command
return {
  description = "List the behaviours of the repository.",
  details = "A broken behaviour is left out, and reported on standard error.",
  example = "boceto -C repositories/soccerbots list",
  repository = true,
  json = true,
  run = function(args, repo)
    local found, rows = {}, {}
    for behaviour in repo:each { on_problem = cli.problem } do
      found[#found + 1] =
        { name = behaviour.name, kind = behaviour.kind, description = behaviour.description }
      rows[#rows + 1] =
        { behaviour.name, behaviour.kind, (behaviour.description or ""):match "^%s*([^\r\n]*)" }
    end
    if args.json then
      cli.json(found, { "name", "kind" })
    else
      cli.table(rows)
    end
  end,
}
