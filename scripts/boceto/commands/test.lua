local cli = require "cli"
local coverage = require "cli.coverage"
local files = require "boceto.tools.files"
local words = require "cli.words"

local NAMED = 20 -- behaviours that no scenario runs

---@param covered boceto.Coverage
---@return number
local function percent(covered)
  local done, total = 0, 0
  for _, group in ipairs(coverage.GROUPS) do
    done, total = done + covered[group].covered, total + covered[group].total
  end
  return total == 0 and 100 or 100 * done / total
end

---@param report boceto.TestReport
local function show(report)
  local lines = {}
  for _, result in ipairs(report.scenarios) do
    lines[#lines + 1] = result.passed and "ok    " .. result.file or "FAIL  " .. result.message
  end
  lines[#lines + 1] = ""
  for _, covered in ipairs(report.coverage) do
    lines[#lines + 1] = ("%s: %s"):format(covered.name, coverage.summary(covered))
    local gaps = coverage.gaps(covered)
    table.move(gaps, 1, #gaps, #lines + 1, lines)
  end
  lines[#lines + 1] = report.untested[1] and "No scenario runs " .. words.some(report.untested, NAMED)
  lines[#lines + 1] = ("\n%d passed, %d failed"):format(report.passed, report.failed)
  cli.print(cli.harmless(table.concat(lines, "\n")))
end

---@type boceto.Command
return {
  description = "Run the repository's scenarios, and report what they cover.",
  details = [[
A scenario is a file tests/NAME.jsonl: a heading, then trace's inputs with what must hold after each.
  {"$behaviour": "KickBall"}
  {"canKick": true, "$expect": {"active": ["Kick"]}}
In 'boceto debug', 'save test NAME' writes one from the run.]],
  example = "boceto -C repositories/soccerbots test",
  repository = true,
  json = true,
  arguments = function(parser)
    parser:argument("name", "A behaviour's name or a scenario's file; by default all."):args("*").completes =
      { "behaviour", "file" }
    parser
      :option(
        "--min-coverage",
        "Fail if a tested behaviour has less of its states, transitions and nodes covered."
      )
      :argname("<percent>")
      :convert(function(text)
        local number = cli.number((text:gsub("%%$", "")))
        return number and number >= 0 and number <= 100 and number or nil
      end)
  end,
  run = function(args, repo)
    local options = {}
    for _, name in ipairs(args.name) do
      local list = (name:lower():find "%.jsonl$" or files.mode(name) == "file") and "files" or "behaviours"
      options[list] = options[list] or {}
      table.insert(options[list], name)
    end
    local report = cli.check(repo:test(options))
    if args.json then
      cli.json(report, { "passed", "failed", "name", "file", "line", "behaviour", "covered", "total" })
    elseif report.scenarios[1] then
      show(report)
    end
    local folder = files.join(repo.path, "tests")
    cli.check(report.scenarios[1], folder .. ": no scenario to run (in 'boceto debug NAME', use 'save test')")
    local status = report.failed > 0 and 1 or 0
    for _, covered in ipairs(report.coverage) do
      if percent(covered) < (args.min_coverage or 0) then
        local format = "%s: %d%% is covered, which is under %g%% (add scenarios)"
        cli.warn(format:format(covered.name, math.floor(percent(covered)), args.min_coverage))
        status = 1
      end
    end
    return status
  end,
}
