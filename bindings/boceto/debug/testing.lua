-- Runs and stores a repository's scenarios.
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local games = require "boceto.run.scripted_game"
local layout = require "boceto.store.layout"
local repository = require "boceto.store.repository"
local scenario_files = require "boceto.store.scenario_files"
local scenario_index = require "boceto.store.scenario_index"
local scenarios = require "boceto.store.scenarios"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"
local testbeds = require "boceto.debug.testbed"
local workers = require "boceto.host.workers"

---@class boceto.ScenarioResult
---@field file string
---@field behaviour? string
---@field description? string
---@field passed boolean
---@field ticks integer how many were played
---@field line? integer of the tick that failed
---@field agent? integer of a team: the member that this line is about
---@field message? string
---@field skipped? string why it ran only in the runtime, and not in the target

---@class boceto.TestReport
---@field passed integer
---@field failed integer
---@field scenarios boceto.ScenarioResult[]
---@field coverage (boceto.Coverage|{ name: string })[] of each behaviour that a scenario names
---@field untested string[] the behaviours that no scenario runs, even inside another

---A scenario that is to be run.
---@class boceto.ChosenScenario
---@field path string
---@field scenario? boceto.Scenario if it has been read already
---@field position integer in the report

---@param repo boceto.Repository
---@return fun(path: string): boceto.Scenario?, string?
local function reader(repo)
  return function(path)
    return scenario_files.read_staged(repo, path)
  end
end

---@param path string
---@param message? string
---@return boceto.ScenarioResult
local function unreadable(path, message)
  return { file = path, passed = false, ticks = 0, message = message }
end

---Sorts the scenarios by the behaviour that they run. Those that cannot be read fail at once.
---@param repo boceto.Repository
---@param named string[] files
---@param wanted? table<string, true> behaviours; nil for all
---@return table<string, boceto.ChosenScenario[]> groups
---@return (boceto.ScenarioResult|false)[] results
local function choose(repo, named, wanted)
  local read, groups, results, is_named = reader(repo), {}, {}, {}
  local function is_wanted(members)
    for _, member in ipairs(members) do
      if assert(wanted)[member] then
        return true
      end
    end
  end
  local function add(path, behaviour, team)
    local chosen, fault = { path = path, position = #results + 1 }, nil
    if not behaviour then
      chosen.scenario, fault = read(path)
      behaviour = chosen.scenario and chosen.scenario.behaviour
    end
    if not behaviour then
      results[chosen.position] = unreadable(path, fault)
    elseif is_named[path] or not wanted or is_wanted(team or { behaviour }) then
      results[chosen.position], groups[behaviour] = false, groups[behaviour] or {}
      table.insert(groups[behaviour], chosen)
    end
  end
  for _, path in ipairs(named) do
    is_named[path] = true
    add(path)
  end
  if not wanted or next(wanted) then
    local paths, behaviours, teams = scenario_index.list(repo)
    for i, path in ipairs(paths) do
      if not is_named[path] then
        add(path, behaviours[i], teams[i])
      end
    end
  end
  return groups, results
end

---Makes a function that readies a behaviour for its scenarios, or stops.
---@param repo boceto.Repository whose index is up to date
---@return fun(name: string): boceto.Testbed
local function preparer(repo)
  local game = repository.checked_model(repo)
  local declared = game and games.declared(repo.model)
  local function link(name)
    return repository.plan_of_file(repo, name, game) or failure.check(repo:plan(name))
  end
  return function(name)
    return testbeds.new(declared --[[@as boceto.ScriptedModel]], link, name)
  end
end

---@param testbed? boceto.Testbed
---@param refusal? string why there is none
---@param path string
---@param scenario boceto.Scenario
---@return boceto.ScenarioResult
local function run(testbed, refusal, path, scenario)
  local ticks, line, fault = 0, scenario.line, refusal
  if testbed then
    ticks, line, fault = testbed:play(scenario)
  end
  local agent
  for _, tick in ipairs(fault and scenario.team and scenario.ticks or {}) do
    agent = tick.line == line and (tick.agent or 1) or agent
  end
  return {
    file = path,
    behaviour = scenario.behaviour,
    description = scenario.description,
    passed = not fault,
    ticks = ticks,
    line = line,
    agent = agent,
    message = fault and ("%s:%d: %s"):format(path, line, fault),
  }
end

---Makes the function that runs the scenarios of one behaviour, in a worker or here.
---@param repo boceto.Repository
---@param groups table<string, boceto.ChosenScenario[]>
---@param condense? function
---@return fun(name: string): { [integer]: boceto.ScenarioResult, coverage?: any, used?: string[] }
local function runner(repo, groups, condense)
  local read, prepare = reader(repo), preparer(repo)
  return function(name)
    local testbed <close>, refusal = failure.catch(prepare, name)
    local outcome, is_tested = {}, false
    for i, chosen in ipairs(groups[name]) do
      local scenario, fault = chosen.scenario, nil
      if not scenario then
        scenario, fault = read(chosen.path)
      end
      if scenario and scenario.behaviour == name then
        outcome[i], is_tested = run(testbed, refusal, chosen.path, scenario), true
      else
        outcome[i] = unreadable(chosen.path, fault or chosen.path .. ": it changed meanwhile (run it again)")
      end
    end
    if testbed and is_tested then
      outcome.coverage, outcome.used = testbed:covered()
      outcome.coverage.name = name
      if condense then
        outcome.coverage = condense(outcome.coverage)
      end
    end
    return outcome
  end
end

---@param repo boceto.Repository
---@param options { behaviours?: string[], files?: string[], condense?: function, target?: string, consent?: function }
---@return boceto.TestReport
local function test(repo, options)
  local wanted = (options.behaviours or options.files) and {}
  local _ <close> = transaction.open_view(repo) -- one look at the files serves for every scenario
  local names = repo:names()
  for _, name in ipairs(options.behaviours or {}) do
    assert(wanted)[failure.check(repo:get(name)).name] = true
  end
  local targets = options.target and require "boceto.debug.targets" -- which most runs need not load
  local session = targets and targets.session(repo, options.target, options.consent)
  local groups, results = choose(repo, options.files or {}, wanted)
  local report = { passed = 0, failed = 0, scenarios = results, coverage = {}, untested = {} }
  local jobs, used = tables.keys(groups), {}
  local count = jobs[2] and workers.worth(#results) or 0
  workers.each(jobs, count, runner(repo, groups, options.condense), function(outcome, name, done)
    for i, chosen in ipairs(groups[name]) do
      results[chosen.position] = outcome[i]
    end
    report.coverage[#report.coverage + 1], used[name] = outcome.coverage, true
    for _, inner in ipairs(outcome.used or {}) do
      used[inner] = true
    end
    if repo.on_progress then
      repo.on_progress("testing", done, #jobs)
    end
  end, true)
  if targets and session then
    targets.run(session, results, reader(repo))
  end
  for _, result in ipairs(report.scenarios) do
    local tally = result and result.passed and "passed" or "failed"
    report[tally] = report[tally] + 1
  end
  for _, name in ipairs(wanted and tables.keys(wanted) or names) do
    report.untested[#report.untested + 1] = not used[name] and name or nil
  end
  return report
end

---@class boceto.Repository
local Repository = {}

---Runs the scenarios under tests/, on every core if they are many. One that cannot be read fails, and the
---others still run.
---@param options? { behaviours?: string[], files?: string[], target?: string, condense?: (fun(coverage: boceto.Coverage): any), consent?: fun(recipe: boceto.Recipe, path: string): boolean } only
---the scenarios of these, and these files. The report holds what `condense` returns in place of each
---behaviour's coverage. That must be plain data, since it may run in another process. With a `target`, its generated
---code must pass too; `consent` is asked before the recipe of a repository's own generator is run.
---@return boceto.TestReport? report, string? message, string? code
function Repository:test(options)
  options = failure.options(
    options,
    { "behaviours: names", "files: names", "condense: function", "target: string", "consent: function" }
  )
  return failure.catch(test, self, options)
end

---@class boceto.ListedScenario
---@field file string
---@field members string[] the behaviour of each agent; none if it cannot be read

---The scenarios under tests/, in the order of their paths.
---@param behaviour? string only those that run it: itself, in a team, or inside another
---@return boceto.ListedScenario[]? scenarios, string? message, string? code
function Repository:scenarios(behaviour)
  failure.expect("the behaviour", behaviour, "string?")
  return failure.catch(function()
    local _ <close> = transaction.open_view(self)
    local wanted, listed = {}, {}
    local running = behaviour
      and scenario_index.running(self, { [failure.check(self:get(behaviour)).name] = true }, function() end)
    for _, path in ipairs(running or {}) do
      wanted[path] = true
    end
    local paths, behaviours, teams = scenario_index.list(self)
    for i, path in ipairs(paths) do
      if wanted[path] or not behaviour then
        listed[#listed + 1] = { file = path, members = teams[i] or { behaviours[i] or nil } }
      end
    end
    return listed
  end)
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
