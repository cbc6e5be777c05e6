local cli = require "cli"
local finding = require "cli.finding"

---@type boceto.Command
return {
  description = "Find expressions or calls by their structure.",
  details = finding.DETAILS,
  example = {
    "boceto -C repositories/soccerbots find 'getBallDistance < $n'",
    "boceto find 'Walk(speed = $s)' Guard",
  },
  repository = true,
  json = true,
  csv = true,
  arguments = function(parser)
    parser:argument("pattern", "What to look for.")
    finding.narrowing(parser)
    parser:flag("--any-comparison", "Let each comparison match any other, as when looking for thresholds.")
  end,
  run = function(args, repo)
    local options = finding.options(args, repo)
    options.on_problem, options.any_comparison = cli.problem, args.any_comparison
    local found = cli.check(repo:find(args.pattern, options))
    cli.rows(args, found, "boceto: nothing matches", finding.KEYS)
  end,
}
