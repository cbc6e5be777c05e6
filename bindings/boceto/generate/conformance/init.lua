-- The conformance suite: whether a generator's code acts as the C runtime does.
local cases = require "boceto.generate.conformance.cases"
local core = require "boceto.core"
local coverage = require "boceto.generate.conformance.coverage"
local edge_cases = require "boceto.generate.conformance.edge_cases"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local generators = require "boceto.generate.generators"
local new_session = require "boceto.generate.conformance.session"
local printer = require "boceto.behaviour.text.printer"
local protocol = require "boceto.generate.conformance.protocol"
local random = require "boceto.behaviour.random"
local recipes = require "boceto.generate.conformance.recipe"
local repository = require "boceto.store.repository"
local sandbox = require "boceto.host.sandbox"
local scratch = require "boceto.generate.conformance.scratch"
local scripts = require "boceto.host.scripts"
local shrink = require "boceto.generate.conformance.shrink"
local system = require "boceto.host.system"
local tables = require "boceto.host.tables"
local vectors = require "boceto.behaviour.vectors"

local M = {}

local COUNT, MOST, PER_BUILD = 200, 100000, 400
local LOGGED = { fixed = 5, random = 8 } -- the cases of the build that has the log
local OPTIONS = {
  "repository: boceto.Repository",
  "count",
  "seed",
  "fixed",
  "large",
  "only: string",
  "shrink",
  "options",
  "consent",
  "on_failure",
  "on_stage",
}

---@class boceto.GeneratorTestOptions
---@field repository? boceto.Repository whose generators are in reach too
---@field count? integer of random behaviours; by default 200
---@field seed? integer of the first of them; by default 1
---@field fixed? boolean false leaves out the fixed cases, but for one
---@field large? boolean false leaves out the machines of 2,000 states and of 64 regions
---@field only? string the name of the one case to try, besides the Partner
---@field shrink? boolean false reports a failure as it was found
---@field options? table<string, any> the generator's
---@field consent? fun(recipe: boceto.Recipe, path: string): boolean asked before a repository's recipe is run
---@field on_failure? fun(message: string) called before shrinking, which takes a while
---@field on_stage? fun(doing: string) called as each stage begins, with words such as "building 40 cases"

---@class boceto.GeneratorFailure
---@field stage "generate"|"repeat"|"build"|"run"|"compare"
---@field message string
---@field case string the name of the one that failed first
---@field behaviours boceto.Behaviour[] the smallest that fails and those that it uses, or those that fail together
---@field outline string of those
---@field partner boolean whether agent 2 runs the suite's own Partner
---@field difference? boceto.TapeDifference
---@field actions table<integer, string> the names of those in the difference, by cell
---@field files? table<string, string> the code, the harness and its input

---@class boceto.GeneratorReport
---@field generator string
---@field status "passed"|"failed"|"missing"|"generated"|"refused" "generated" is with no recipe, so nothing ran
---@field cases integer those that were checked
---@field lines integer of output that each run was compared on
---@field commands string[] those that were run
---@field missing string[] programs
---@field compared string[] the features that some line of output depended on
---@field not_compared { feature: string, reason: string }[] the others
---@field refused { message: string, cases: string[] }[]
---@field failure? boceto.GeneratorFailure

---@class boceto.EquippedHarness
---@field path string
---@field plays boceto.Plays
---@field recipe? boceto.Recipe
---@field options? table
---@field bodies? kit.TestBodies
---@field unclaimed? table<string, boolean> of a generator that has a language: the edges that its code has no part for

---A harness is never inherited: what extends a generator changes what its code needs.
---@param script boceto.Script
---@param home? boceto.Repository
---@param settings table<string, any> the generator's options
---@return boceto.EquippedHarness
local function harness_of(script, home, settings)
  local path = files.join(script.folder or script.path:sub(1, -5), "harness.lua")
  if not files.mode(path) then
    return { path = path, plays = {} }
  end
  local box <close> = sandbox.new { scripts = scripts.list("generators", home) }
  local ok, harness, code = box:call(assert(box:require "kit.conformance").describe, script.name, settings)
  failure.check(ok, harness, code)
  local recipe, fault = recipes.read(harness.recipe)
  local plays, wrong = protocol.plays(harness.plays)
  if not (recipe and plays) then
    failure.stopf("script", "%s: %s", path, fault or wrong)
  end
  for _, name in ipairs(assert(plays).bodies and { "doubled", "add", "halt_add", "mark" } or {}) do
    if type(harness.bodies) ~= "table" or type(harness.bodies[name]) ~= "string" then
      failure.stopf("script", "%s: 'bodies' has no '%s' (add its code, as text)", path, name)
    end
  end
  harness.options = type(harness.options) == "table" and harness.options or nil
  return tables.copy({ recipe = recipe, plays = plays, path = path }, harness)
end

---Finds a generator's harness, and what of its recipe this machine can do. Call it within `failure.catch`.
---@param name string
---@param options boceto.GeneratorTestOptions
---@return boceto.EquippedHarness harness
---@return boceto.Repository? home whose generators are in reach
---@return boceto.Recipe? recipe
---@return string[] missing programs
function M.equip(name, options)
  local script = scripts.find("generators", name, options.repository)
  -- The code that is run must not come from a repository by way of `require` either.
  local home = (not script or script.origin == "repository") and options.repository or nil
  failure.check(generators.describe(name, home))
  local harness = harness_of(assert(script), home, options.options or {})
  if not harness.recipe then
    return harness, home, nil, {}
  end
  local recipe, missing = recipes.fit(harness.recipe)
  if recipe and home and not (options.consent and options.consent(recipe, harness.path)) then
    failure.stop(harness.path .. ": a repository's recipe is run only with consent", "consent")
  end
  return harness, home, recipe, missing
end

---@param session boceto.Conformance
---@param behaviour boceto.Behaviour
---@param found boceto.Behaviour[] takes it, and those that it uses
local function add_with_library(session, behaviour, found)
  local seen = {}
  found[#found + 1] = behaviour
  for _, part in ipairs(assert(session.repo:plan(behaviour)):describe().parts) do
    if part.use and not seen[part.use] then
      found[#found + 1], seen[part.use] = assert(session.repo:get(part.use)), true
    end
  end
end

---@param session boceto.Conformance
---@param mismatch boceto.Mismatch
---@param options boceto.GeneratorTestOptions
---@return boceto.GeneratorFailure
local function explain(session, mismatch, options)
  local name, behaviours, actions = mismatch.cases[1].behaviour.name, {}, {}
  local first = mismatch.cases[1] -- what is played on some cases needs every part of them
  if not (mismatch.cases[2] or first.bodies or first.variant or first.spins) and options.shrink ~= false then
    if options.on_failure then
      options.on_failure(("'%s' fails; looking for a smaller behaviour that does"):format(name))
    end
    mismatch = shrink.shrink(session, mismatch)
  end
  for _, case in ipairs(mismatch.cases) do
    add_with_library(session, case.behaviour, behaviours)
    if case.edited then
      add_with_library(session, case.edited.behaviour, behaviours)
    end
  end
  local difference = mismatch.difference
  local lines = difference and { difference.expected, difference.got or "", table.unpack(difference.before) }
  for _, line in ipairs(lines or {}) do
    local named = tonumber(line:match "^act (%d+)" or line:match "^halt (%d+)")
    for action, cell in pairs(session.cells.actions) do
      actions[cell] = cell == named and action or actions[cell]
    end
  end
  return {
    stage = mismatch.stage,
    message = mismatch.message,
    case = name,
    behaviours = behaviours,
    outline = table.concat(tables.map(behaviours, printer.print), "\n"),
    partner = session:partner_of(mismatch.cases[1]) ~= mismatch.cases[1],
    difference = difference,
    actions = actions,
    files = mismatch.files,
  }
end

---@param all boceto.Trial[] the partner first
---@param name string
---@return boceto.Trial[] the partner, and the case of that name
local function named(all, name)
  local names = tables.map(all, function(case)
    return case.behaviour.name
  end)
  local at = tables.position(names, name)
  if not at then
    failure.stopf(
      "unknown",
      "no case '%s'%s",
      name,
      failure.hint(name, names, "give the name that a failure gave")
    )
  end
  return { all[1], at > 1 and all[at] or nil }
end

---The partner comes first, and the largest last, so that the first failure is a small one.
---@param session boceto.Conformance
---@param harness boceto.EquippedHarness
---@param options boceto.GeneratorTestOptions
---@return boceto.Trial[]
local function gather(session, harness, options)
  local all, large, repo = { session.partner }, {}, session.repo
  local generated, sample = session:generate(session:sift(all), true) or {}, {}
  if options.fixed ~= false then
    for i, path in ipairs(tables.keys(generated)) do
      sample[i] = generated[path]
    end
    local special = edge_cases.declare(session, harness.bodies)
    local small, declarations
    small, large, declarations =
      cases.fixed(table.concat(sample, "\n"), repo.model, session.plays, options.large ~= false)
    assert(repo:declare(declarations))
    table.move(small, 1, #small, 2, all)
    tables.append(tables.append(all, cases.extremes(session.plays)), special)
  end
  -- The model is large and will not change again, so it is checked once, and not for each plan.
  repo.settled_model = assert(repository.checked_model(repo))
  for seed = options.seed, options.seed + options.count - 1 do
    scratch.heed_interruption()
    all[#all + 1] = cases.random(seed, session.plays)
    for _, used in ipairs(all[#all].library) do
      local saved, message = repo:save(used)
      assert(saved or used.name:find "E$", message) -- an edit that is not valid is not used
    end
  end
  session.cells = protocol.cells(vectors.flatten(repo.model))
  assert(session:prepare(session.partner))
  tables.append(all, large)
  return options.only and named(all, options.only) or all
end

---@param report boceto.GeneratorReport
---@param case boceto.Trial one that the generator has refused
local function add_refusal(report, case)
  -- Refusals that differ only in their place, or in what they quote first, are one.
  local reason =
    assert(case.refused):gsub("^%S+%.xml:%d*:? ", ""):gsub(case.behaviour.name:gsub("%p", "%%%0"), "…")
  for _, refusal in ipairs(report.refused) do
    if refusal.message == reason then
      return table.insert(refusal.cases, case.behaviour.name)
    end
  end
  table.insert(report.refused, { message = reason, cases = { case.behaviour.name } })
end

---The same session with the log on, and a few of the smaller cases that have passed without it.
---@param session boceto.Conformance
---@param all boceto.Trial[]
---@return boceto.Conformance, boceto.Trial[]
local function with_log(session, all)
  local few, room = {}, tables.copy(LOGGED)
  for _, case in ipairs(all) do
    local kind = case.library and "random" or "fixed"
    if room[kind] > 0 and not case.refused then
      few[#few + 1], room[kind] = tables.copy({ passed = false }, tables.copy(case)), room[kind] - 1
    end
  end
  local changes = { logs = true, options = tables.copy({ log = true }, tables.copy(session.options or {})) }
  return new_session(tables.copy(changes, tables.copy(session))), few
end

---@param session boceto.Conformance
---@param harness boceto.EquippedHarness
---@param options boceto.GeneratorTestOptions
---@param report boceto.GeneratorReport
local function run(session, harness, options, report)
  session:announce "drawing the cases"
  local all, met = gather(session, harness, options), {}
  local function passes(within, batch)
    local mismatch = within:first_failure(batch)
    if mismatch then
      report.status, report.failure = "failed", explain(within, mismatch, options)
      return false
    end
    for _, case in ipairs(batch) do
      if case.tape and not case.refused then
        report.lines = report.lines + #case.tape.expected
        tables.copy(case.tape.compared, met)
      end
      case.tape = nil
    end
    return true
  end
  for first = 1, #all, PER_BUILD do
    local batch = table.move(all, first, first + PER_BUILD - 1, 1, {})
    if not passes(session, batch) then
      return
    end
    for _, case in ipairs(batch) do
      if case.refused then
        add_refusal(report, case)
      else
        report.cases = report.cases + 1
      end
    end
  end
  if session.plays.log and not session.logs and report.cases > 0 and not passes(with_log(session, all)) then
    report.failure.message = "with --set log=true: " .. report.failure.message
    return
  end
  report.status = report.cases == 0 and "refused" or session.recipe and "passed" or "generated"
  report.compared, report.not_compared = coverage(harness, met)
end

---@param create fun(folder: string, model: table): boceto.Repository?, string?, string?
---@param name string
---@param options boceto.GeneratorTestOptions
---@return boceto.GeneratorReport
local function test(create, name, options)
  local harness, home, recipe, missing = M.equip(name, options)
  local report = { generator = name, cases = 0, lines = 0, commands = {}, missing = missing, refused = {} }
  report.compared, report.not_compared = {}, {}
  if harness.recipe then
    if not recipe then
      report.status = "missing"
      return report
    end
    local commands = tables.append(tables.copy(recipe.build), recipe.run)
    report.commands = tables.map(commands, system.command_line)
  end

  return failure.check(core.uninterrupted(failure.catch, function()
    local folder <close> = scratch.folder()
    local model = random.model(options.seed, { features = cases.features(harness.plays) })
    local repo <close> = failure.check(create(folder.path, model))
    local settings = tables.copy(options.options or {}, tables.copy(harness.options or {}))
    local session = new_session {
      target = name,
      home = home,
      repo = repo,
      options = settings,
      recipe = recipe,
      plays = harness.plays,
      partner = cases.partner(),
      on_stage = options.on_stage,
    }
    -- A wrong option is not the fault of any behaviour.
    local _, message, code = session:generate({ session.partner }, true)
    failure.check(code ~= "unknown" and code ~= "type" or nil, message, code)
    session.logs = recipe and harness.unclaimed and tostring(settings.log) == "true"
    if session.logs and not harness.plays.log then
      local text =
        "%s: it does not play 'log', so the log cannot be compared (have it do so, or leave out --set log=true)"
      failure.stopf("unsupported", text, harness.path)
    end
    run(session, harness, options, report)
    return report
  end))
end

---Tests a generator, as `boceto.test_generator` describes.
---@param create function makes a repository
---@param name string
---@param options? boceto.GeneratorTestOptions
---@return boceto.GeneratorReport? report, string? message, string? code "consent" if that was not given
function M.test(create, name, options)
  failure.expect("the generator's name", name, "string")
  options = tables.copy(failure.options(options, OPTIONS))
  options.count, options.seed = math.tointeger(options.count or COUNT), math.tointeger(options.seed or 1)
  if not options.count or options.count < 0 or options.count > MOST then
    return nil, ("the count must be a whole number from 0 to %d"):format(MOST), "usage"
  elseif not options.seed or options.seed < 0 or options.seed >= 1 << 31 then
    return nil, "the seed must be a whole number from 0 to 2147483647", "usage"
  end
  return failure.catch(test, create, name, options)
end

return M
