-- What was written for Boceto 1.0 must go on working. Never edit this folder: mend Boceto instead.
local boceto = require "boceto"
local json = require "dkjson"
local support = require "spec.support"

local HERE = support.root .. "/spec/frozen/1.0"
local SAVED = HERE .. "/saved/"
local LOG = support.read(SAVED .. "log.txt")
local REST_OF_LOG = LOG:match "\n(31%.1 .*)" -- the snapshots were taken after tick 30

local folder
before_each(function()
  folder = support.copy(HERE .. "/repository")
end)

local function run(...)
  return support.output({ support.program, ... }, { cwd = folder, env = { BOCETO_PATH = HERE .. "/path" } })
end

local function ask(...)
  local words = { ... }
  words[#words + 1] = "--json"
  return (assert(json.decode(run(table.unpack(words)))))
end

local function column(rows, key)
  local values = {}
  for i, row in ipairs(rows) do values[i] = row[key] end
  return values
end

-- `play` takes a compiled behaviour, and perhaps two snapshots; `compile` gives the path of a new one.
local function plays(play, compile)
  it("plays the saved program, from the start and from either kind of snapshot", function()
    assert.equal(LOG, play(SAVED .. "Sentry.boc"))
    for _, kind in ipairs { "portable", "compact" } do
      assert.equal(REST_OF_LOG, play(SAVED .. "Sentry.boc", SAVED .. kind .. "-1.snapshot", SAVED .. kind .. "-2.snapshot"))
    end
  end)

  it("plays the repository as it compiles today, from the start and from the portable snapshots", function()
    local compiled = compile()
    assert.equal(LOG, play(compiled))
    assert.equal(REST_OF_LOG, play(compiled, SAVED .. "portable-1.snapshot", SAVED .. "portable-2.snapshot"))
  end)
end

describe("a Lua game of 1.0", function()
  plays(function(...)
    return run("run", HERE .. "/play.lua", ...)
  end, function()
    return ask("compile", "Sentry").path
  end)
end)

describe("a C program of 1.0", function()
  local program = support.c_program(HERE .. "/program.c")
  local function call(...)
    return support.output({ program, ... }, { cwd = folder })
  end

  plays(call, function()
    return support.write(folder .. "/new.boc", call "--compile")
  end)

  it("compares and searches", function()
    assert.equal("Idle 0\nClassic 1\nedit 7\npatrol Sentry\n", call "--search")
  end)
end)

describe("a repository of 1.0 #plain", function()
  it("is listed whole", function()
    local listed = ask "list"
    assert.same({ "Chores", "Classic", "Errand", "Idle", "Imported", "Sentry" }, column(listed, "name"))
    assert.same({ "tree", "machine", "tree", "machine", "tree", "machine" }, column(listed, "kind"))
  end)

  it("is read with what does not run", function()
    local repo <close> = assert(boceto.open(folder))
    local model, far, foreign = repo.model, repo:get("Classic"):state "Far", repo:get("Imported").root
    assert.same({ "Frozen", "world", 3, "local PACE = 2" }, { model.name, model.target, model.mailbox, model.preambles.world })
    assert.same({ "Sight", "The coin is close.", "VECTOR" }, { model.sensors[1].category, model.sensors[1].description, model.sensors[4].type })
    assert.same({ 1, { world = "move(%1)", c = "move(%1);" } }, { model.actuators[1].arity, model.actuators[1].bodies })
    assert.same({ 0, 5, 2 }, { model.properties[1].min, model.properties[1].max, model.properties[1].default })
    assert.same({ 80, 120.5, { Bravery = 0 }, "Stops, and sets off again" }, { far.x, far.y, far.properties, far.description })
    assert.same({ "foreign", "Teleport", "home" }, { foreign.kind, foreign.type, foreign.args.place })
  end)

  it("keeps every byte when it is saved unchanged, and the rest when one thing changes", function()
    local repo <close> = assert(boceto.open(folder))
    assert(repo:save_model())
    assert.equal(support.read(HERE .. "/repository/frozen.gm.xml"), support.read(folder .. "/frozen.gm.xml"))
    for _, name in ipairs(repo:names()) do
      local file = "/behaviours/" .. name .. ".eco.xml"
      local original, behaviour = support.read(HERE .. "/repository" .. file), assert(repo:get(name))
      assert(repo:save(behaviour))
      assert.equal(original, support.read(folder .. file))
      if behaviour.description then
        local expected = original:gsub(behaviour.description, "Changed")
        behaviour.description = "Changed"
        assert(repo:save(behaviour))
        assert.equal(expected, support.read(folder .. file))
      end
    end
  end)

  it("passes its scenarios", function()
    local report = ask "test"
    assert.same({ 2, 0 }, { report.passed, report.failed })
  end)

  it("is searched and compared", function()
    assert.same({ "Classic", "Sentry" }, column(ask("search", "Walk --> ? : gap, near", "-k", "2"), "name"))
    assert.equal(7, ask("compare", "Idle", "Classic").distance)
  end)

  it("has its observer's log read", function()
    local repo <close> = assert(boceto.open(folder))
    local log = assert(repo:open_log("Classic", SAVED .. "observer.jsonl"))
    assert.same({ "#2" }, log:go(log:length()).active)
  end)
end)

describe("scripts of 1.0 #plain", function()
  it("use the Lua API", function()
    assert.equal([[
names: Chaser, Chores, Classic, Errand, Idle, Imported, Sentry
refused: exists, unknown
hit: Chaser, 1, 0
by text: Chores
by property: Sentry
distance: 3
flat: 3
assigned: 2, 1, 3
adapted: 2
traced: Walk, Stop, Rest
debugged: Stop, fired
declared: number
renamed: Chaser, Chores, Classic
uses: Chaser, Chores, Classic
parameter: Errand
stored: 5
in use: used
machines: 4
]], run("run", HERE .. "/script.lua", folder))
  end)

  it("generate from the model", function()
    local path = ask("generate", "outline", "Classic", "Errand", "--set", "title=Plan", "-o", folder .. "/plan")[1]
    assert.equal("Plan of Frozen for outline\nmachine Classic Seek: Rest Walk\ntree Errand Walk: Walk Count\n", support.read(path))
    path = ask("generate", "heir", "Classic", "-o", folder .. "/heir")[1]
    assert.equal("Untitled of Frozen for heir\nmachine Classic Seek: Rest Walk=move(speed);\n", support.read(path))
  end)

  it("generate code with the kit, which plays as the runtime does", function()
    assert.equal(LOG, run("run", HERE .. "/play_printed.lua", ask("generate", "printed", "Sentry")[1]))
    assert.equal("passed", ask("generator", "test", "printed", "--trust", "--count", "1", "--no-fixed").status)
  end)

  it("declare properties", function()
    local repo <close> = assert(boceto.open(folder))
    local values, sources = assert(repo:properties_of "Sentry")
    assert.same({ 6, "computed", "humo", { "centre", "left" } }, { values.Variables, sources.Variables, values["Señal"], values.Zones })
    local function similarity(properties)
      local function is_sentry(case) return case.name == "Sentry" end
      return assert(repo:search { properties = properties, filter = is_sentry })[1].similarity
    end
    assert.near(0.6, similarity { Role = "scout" }, 1e-9)
    assert.near(1 / 2, similarity { Risk = "medium" }, 1e-9)
    assert.near(1 / 3, similarity { Zones = { "left", "right" } }, 1e-9)
    assert.near(0.7, similarity { Reach = { 4, 6 } }, 1e-9)
    assert.near(1 / 2, similarity { Skill = "shout" }, 1e-9)
    assert.near(0.6, similarity { Variables = 5, Role = "scout" }, 1e-9)
  end)

  it("simulate a world, and measure play in it", function()
    local result = ask("match", "--west", "Seekers", "--east", "Idle", "--set", "start=2")
    assert.same({ { 7, 0 }, 7, 40 }, { result.score, result.statistics.taken, result.ticks })
    assert.equal(5, ask("profile", "Classic", "--rounds", "1", "--workers", "1", "--set", "start=2")[1].properties.Bravery.mean)
  end)

  it("check behaviours", function()
    local repo <close> = assert(boceto.open(folder))
    local found = {}
    for _, finding in ipairs(assert(repo:check "Classic")) do
      found[#found + 1] = finding.code == "described" and { finding.severity, finding.path, finding.values } or nil
    end
    assert.same({ { "warning", "Seek", { gap = 6, near = false } }, { "warning", "#2", {} } }, found)
  end)

  it("import", function()
    assert.same({ "Greet" }, ask("import", support.write(folder .. "/greet.xml", '<steps name="Greet"><Wave/><Rest/></steps>')))
    local repo <close> = assert(boceto.open(folder))
    assert.same({ "Wave", "Rest" }, assert(repo:trace("Greet", { {} }))[1].actions)
  end)

  it("add a command", function()
    assert.same({ "Seek", "Seek/Far", "Seek/Close", "#2" }, ask("states", "Classic"))
  end)
end)
