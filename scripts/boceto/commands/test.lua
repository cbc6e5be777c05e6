local cli = require "cli"
local coverage = require "cli.coverage"
local files = require "boceto.tools.files"
local json = require "boceto.tools.json"
local summary = require "boceto.tools.summary"
local words = require "cli.words"

local NAMED = 20 -- behaviours that no scenario runs
local KEYS = { "passed", "failed", "name", "file", "line", "behaviour", "covered", "total" }

---@param covered boceto.Coverage
---@return number
local function percent(covered)
  local done, total = 0, 0
  for _, group in ipairs(coverage.GROUPS) do
    done, total = done + covered[group].covered, total + covered[group].total
  end
  return total == 0 and 100 or 100 * done / total
end

---@param covered boceto.Coverage|{ name: string }
---@return string
local function describe(covered)
  local lines = coverage.gaps(covered)
  table.insert(lines, 1, ("%s: %s"):format(covered.name, coverage.summary(covered)))
  return cli.harmless(table.concat(lines, "\n"))
end

---@param report boceto.TestReport
---@param texts string[] the coverage of each behaviour
local function show(report, texts)
  local told, skipped = {}, 0
  for i, result in ipairs(report.scenarios) do
    local line = result.skipped
        and ("skip  %s: it passes in the runtime, but %s"):format(result.file, result.skipped)
      or result.passed and "ok    " .. result.file
      or "FAIL  " .. result.message
    told[i], skipped = { message = line, name = result.behaviour }, skipped + (result.skipped and 1 or 0)
  end
  for _, line in ipairs(summary.lines(told, true)) do
    cli.print(cli.harmless(line))
  end
  cli.print ""
  for _, text in ipairs(texts) do
    cli.print(text)
  end
  if report.untested[1] then
    cli.print(cli.harmless("No scenario runs " .. words.some(report.untested, NAMED)))
  end
  local partly = skipped > 0 and (" (%d only in the runtime)"):format(skipped) or ""
  cli.print(("\n%d passed%s, %d failed"):format(report.passed, partly, report.failed))
end

---@param report boceto.TestReport
---@param texts string[] the coverage of each behaviour, as JSON
local function show_json(report, texts)
  local opening = ('{"passed": %d, "failed": %d, "coverage": ['):format(report.passed, report.failed)
  local rest = json.encode({ scenarios = report.scenarios, untested = report.untested }, KEYS)
  texts[1] = opening .. (texts[1] or "")
  texts[#texts] = texts[#texts] .. "], " .. rest:sub(2)
  cli.print(table.concat(texts, ", "))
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
    parser:option("--target", "Also run them against the code of this generator."):argname("<name>").completes =
      "generator"
    parser:flag("--trust", "Run the recipe of a generator that is the repository's own.")
    parser:option("--junit", "Also write the results there, as JUnit XML."):argname "<file>"
  end,
  run = function(args, repo)
    local options = { target = args.target }
    function options.consent(recipe, path)
      cli.warn(require("cli.conformance").recipe(recipe, path))
      return cli.check(
        args.trust or nil,
        path .. ": a repository's recipe is run only with consent (add --trust)"
      )
    end
    for _, name in ipairs(args.name) do
      local list = (name:lower():find "%.jsonl$" or files.mode(name) == "file") and "files" or "behaviours"
      options[list] = options[list] or {}
      table.insert(options[list], name)
    end
    function options.condense(covered)
      local text = args.json and json.encode(covered, KEYS) or describe(covered)
      return { name = covered.name, percent = percent(covered), text = text }
    end
    local junit <close> = args.junit and cli.check(files.stream(args.junit, "junit"))
    local texts, report = {}, cli.check(repo:test(options))
    local condensed = report.coverage --[=[@as { name: string, percent: number, text: string }[]]=]
    for i, covered in ipairs(condensed) do
      texts[i] = covered.text
    end
    if args.json then
      show_json(report, texts)
    elseif report.scenarios[1] then
      show(report, texts)
    end
    if junit then
      junit:write(require("cli.junit").text(report))
      cli.check(junit:close())
    end
    local folder = files.join(repo.path, "tests")
    cli.check(report.scenarios[1], folder .. ": no scenario to run (in 'boceto debug NAME', use 'save test')")
    local status = report.failed > 0 and 1 or 0
    for _, covered in ipairs(condensed) do
      if covered.percent < (args.min_coverage or 0) then
        local format = "%s: %d%% is covered, which is under %g%% (add scenarios)"
        cli.note(format:format(covered.name, math.floor(covered.percent), args.min_coverage))
        status = 1
      end
    end
    return status
  end,
}
