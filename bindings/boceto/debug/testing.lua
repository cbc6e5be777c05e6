-- Runs and stores a repository's scenarios.
local core = require "boceto.core"
local coverage = require "boceto.debug.coverage"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local json = require "boceto.host.json"
local layout = require "boceto.store.layout"
local players = require "boceto.debug.player"
local repository = require "boceto.store.repository"
local scenarios = require "boceto.store.scenarios"
local stored = require "boceto.store.scenario_files"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"

---@class boceto.ScenarioResult
---@field file string
---@field behaviour? string
---@field description? string
---@field passed boolean
---@field ticks integer how many were played
---@field line? integer of the tick that failed
---@field message? string

---@class boceto.TestReport
---@field passed integer
---@field failed integer
---@field scenarios boceto.ScenarioResult[]
---@field coverage (boceto.Coverage|{ name: string })[] of each behaviour that a scenario names
---@field untested string[] the behaviours that no scenario runs, even inside another

---@param player boceto.Player
---@param tick boceto.Tick
---@param expect boceto.Expectation
---@return string? fault
local function mismatch(player, tick, expect)
  local function differs(what, wanted, actual)
    return not tables.equal(wanted, actual)
        and ("tick %d: expected %s %s, but got %s"):format(
          tick.tick,
          what,
          json.encode(wanted),
          json.encode(actual)
        )
      or nil
  end
  local fault
  for _, key in ipairs { "active", "actions", "halted", "status" } do
    if expect[key] and not tick[key] then
      return ("only a tree has '%s' (leave it out)"):format(key)
    end
    fault = fault or expect[key] and differs(key, expect[key], tick[key])
  end
  local agent = player.tracer.agent
  for _, name in ipairs(tables.keys(expect.variables or {})) do
    local known, value = pcall(agent.get, agent, core.normalise(name))
    fault = fault
      or not known and ("no variable '%s' (see the behaviour's variables)"):format(name)
      or differs(name .. " =", expect.variables[name], value)
  end
  return fault
end

---@param repo boceto.Repository
---@param path string
---@param scenario boceto.Scenario
---@param tested table<string, { chart: boceto.Chart, counts: boceto.Counts }>
---@return boceto.ScenarioResult
local function run(repo, path, scenario, tested)
  local result =
    { file = path, behaviour = scenario.behaviour, description = scenario.description, ticks = 0 }
  local function fail(line, message)
    result.passed, result.line, result.message = false, line, ("%s:%d: %s"):format(path, line, message)
    return result
  end
  local player, message = failure.catch(players.new, repo, scenario.behaviour, scenario.seed)
  if not player then
    return fail(scenario.line, message)
  end
  local name, moment, expects = player.chart.plan.name, player.start, false
  tested[name] = tested[name] or { chart = player.chart, counts = {} }
  for i, tick in ipairs(scenario.ticks) do
    local after, refused = player:play(moment, tick.input)
    if not after then
      return fail(tick.line, refused)
    end
    moment, result.ticks, expects = after, i, expects or next(tick.expect or {}) ~= nil
    coverage.count(tested[name].counts, moment)
    local fault = mismatch(player, moment.tick, tick.expect or {})
    if fault then
      return fail(tick.line, fault)
    end
  end
  result.passed = true
  return expects and result
    or fail(scenario.line, 'it expects nothing, so it cannot fail (give a tick "$expect": {"active": [...]})')
end

---@param repo boceto.Repository
---@param options { behaviours?: string[], files?: string[] }
---@return boceto.TestReport
local function test(repo, options)
  local chosen, wanted, all = tables.copy(options.files or {}), {}, not (options.behaviours or options.files)
  for _, name in ipairs(options.behaviours or {}) do
    wanted[failure.check(repo:get(name)).name] = true
  end
  local paths = stored.paths(repo)
  local function read(path)
    local staged = repository.opened(repo).staged.files[path:sub(#files.join(repo.path, "") + 1)]
    if staged and staged.after and files.join(repo.path, staged.file) == path then
      return scenarios.parse(staged.after, path)
    end
    return scenarios.read(path)
  end
  for _, path in ipairs((all or next(wanted)) and paths or {}) do
    local scenario = not all and read(path)
    if (not scenario or wanted[scenario.behaviour]) and not tables.position(options.files or {}, path) then
      chosen[#chosen + 1] = path
    end
  end

  local report, tested, used =
    { passed = 0, failed = 0, scenarios = {}, coverage = {}, untested = {} }, {}, {}
  for i, path in ipairs(chosen) do
    local scenario, fault = read(path)
    local result = scenario and run(repo, path, scenario, tested)
      or { file = path, passed = false, ticks = 0, message = fault }
    local tally = result.passed and "passed" or "failed"
    report.scenarios[i], report[tally] = result, report[tally] + 1
  end
  for i, name in ipairs(tables.keys(tested)) do
    local chart, counts = tested[name].chart, tested[name].counts
    report.coverage[i] = tables.copy(coverage.report(chart, counts), { name = name })
    for _, part in ipairs(chart.plan.parts) do
      used[counts[part.index] and part.use or name] = true
    end
  end
  for _, name in ipairs(all and repo:names() or tables.keys(wanted)) do
    report.untested[#report.untested + 1] = not used[name] and name or nil
  end
  return report
end

---@class boceto.Repository
local Repository = {}

---Runs the scenarios under tests/. One that cannot be read fails, and the others still run.
---@param options? { behaviours?: string[], files?: string[] } only the scenarios of these, and these files
---@return boceto.TestReport? report, string? message, string? code
function Repository:test(options)
  return failure.catch(test, self, failure.options(options, { "behaviours: names", "files: names" }))
end

---Stores a scenario as tests/NAME.jsonl, in the open transaction or in one of its own.
---@param name string
---@param scenario boceto.Scenario
---@param options? { replace?: boolean }
---@return string? path, string? message, string? code
function Repository:save_scenario(name, scenario, options)
  failure.expect("the name", name, "string")
  failure.expect("the scenario", scenario, "table")
  local file = files.join(scenarios.FOLDER, name:gsub("%.jsonl$", "") .. scenarios.SUFFIX)
  local path, replace = files.join(self.path, file), failure.options(options, { "replace" }).replace
  if file:find "/[./]" or name:find "^/" or name:find "[\0-\31\127]" then
    return nil, ("'%s' cannot name a scenario (give a name such as kicks-in-reach)"):format(name), "invalid"
  elseif layout.unportable(file) and not files.mode(path) then
    return nil,
      ("'%s' cannot name a scenario: %s (choose another name)"):format(name, layout.unportable(file)),
      "invalid"
  end
  local ok, message, code = transaction.run(self, function()
    local staged = repository.opened(self).staged.files[file]
    if (staged or files.mode(path)) and not replace then
      return nil, path .. ": it exists already (choose another name, or delete it)", "exists"
    end
    local _, refused, kind = scenarios.read(path)
    if kind == "version" then
      return nil, refused, kind
    end
    local bytes = staged and staged.after or files.read(path)
    return transaction.stage(self, { file = file, bytes = bytes }, scenarios.text(scenario))
  end, { label = "save " .. file })
  return ok and path, message, code
end

return { methods = Repository }
