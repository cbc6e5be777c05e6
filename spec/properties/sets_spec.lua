local boceto = require "boceto"
local fixture = require "spec.support.properties"
local library = require "spec.support.library"
local properties = require "boceto.search.properties"
local support = require "spec.support"

local function create()
  return fixture.create {
    {
      name = "Striker",
      properties = { Attacker = 5, Side = "right", Zones = { "b", "h, i" }, Reach = { min = -1, max = 2.5 } },
      states = { { "Run", action = "Run" }, { "Kick", action = "Kick" } },
      transitions = { { "Run", "Kick", when = "canKick" } },
    },
    {
      name = "Team",
      properties = { Attacker = 0 },
      states = {
        { "Attack", use = "Striker" },
        {
          "Defend",
          properties = { Zones = { "a" } },
          states = {
            { "A", action = "Cover", properties = { Attacker = 1, Side = "right" } },
            { "B", action = "Cover", properties = { Attacker = 2 } },
            { "C" },
          },
          transitions = { { "A", "B", when = "score > 1" } },
        },
      },
      transitions = { { "Defend", "Attack", when = "near" } },
    },
    {
      name = "Tree",
      root = {
        priority = { { name = "Go", sequence = { "Run", { use = "Striker" } }, guard = "near" }, "Cover" },
      },
    },
  }
end

local function pick(values, ...)
  local picked = {}
  for i, name in ipairs { ... } do
    picked[i] = properties.format(values[name])
  end
  return picked
end

local SHAPE = { "states", "transitions", "nodes", "depth", "sensors", "actions" }

describe("the built-in property sets", function()
  local repo
  setup(function()
    repo = create()
  end)
  local function shape(name, path)
    return pick(assert(repo:properties_of(name, { path = path, on_problem = error })), table.unpack(SHAPE))
  end

  it("measure machines, with what they use", function()
    assert.same({ "2", "1", "0", "1", "canKick", "Kick, Run" }, shape "Striker")
    assert.same({ "7", "3", "0", "2", "canKick, near, score", "Cover, Kick, Run" }, shape "Team")
  end)

  it("measure trees and parts", function()
    assert.same({ "2", "1", "6", "4", "canKick, near", "Cover, Kick, Run" }, shape "Tree")
    assert.same({ "3", "1", "0", "1", "score", "Cover" }, shape("Team", "Defend"))
    assert.same({ "2", "1", "4", "3", "canKick, near", "Kick, Run" }, shape("Tree", "priority/Go"))
  end)

  it("derive a composite's values from its parts, level by level", function()
    assert.same(
      { "0", "3.25", "right" },
      pick(repo:properties_of "Team", "Attacker", "parts.Attacker", "parts.Side")
    )
    assert.equal(1.5, repo:properties_of("Team", { path = "Defend" })["parts.Attacker"])
    assert.equal(5, repo:properties_of("Tree")["parts.Attacker"])
    assert.equal(5, repo:properties_of("Striker")["parts.Attacker"])
  end)
end)

describe("stored values", function()
  it("come back from the file in their types", function()
    local repo = assert(boceto.open(create().path))
    local values, sources = repo:properties_of "Striker"
    assert.same(
      { { "b", "h, i" }, { min = -1, max = 2.5 }, "low" },
      { values.Zones, values.Reach, values.Risk }
    )
    assert.same(
      { "stored", "default", "computed" },
      { sources.Zones, sources.Risk, sources.states, sources.Speed }
    )
    assert.same({ "a" }, repo:properties_of("Team", { path = "Defend" }).Zones)
  end)

  it("are checked before any is saved", function()
    local repo = create()
    assert(
      repo:set("Team", { path = "Defend/A", properties = { Reach = { 1, 2 }, Zones = {}, Skill = "long" } })
    )
    assert.same(
      { "1..2", "", "long", "1" },
      pick(repo:properties_of("Team", { path = "Defend/A" }), "Reach", "Zones", "Skill", "Attacker")
    )
    assert.matches("out of range", select(2, repo:set("Team", { properties = { Attacker = 1, Speed = 99 } })))
    assert.matches("it is computed", select(2, repo:set("Team", { properties = { states = 1 } })))
    assert.equal(0, repo:properties_of("Team").Attacker)
  end)

  it("score 0 and are reported with their file, if invalid", function()
    local repo, problems = create(), {}
    library.edit(repo.path .. "/behaviours/Striker.eco.xml", 'valor="5"', 'valor="50"')
    local cases = { { name = "Striker", properties = repo:get("Striker").properties } }
    local function note(problem)
      problems[#problems + 1] = problem.message
    end
    assert.same({ 0 }, properties.score(repo, cases, { properties = { Attacker = 5 }, on_problem = note }))
    assert.matches(
      "Striker.eco.xml:%d+: the property 'Attacker' of 'Striker': 50 is out of range",
      problems[1]
    )
  end)
end)

describe("a broken property set", function()
  for source, expected in pairs {
    ["return {"] = "bad.lua:1:",
    ["return io.open 'x'"] = "'io' is not available",
    ["return 1"] = "declares no list of properties",
    ["return { properties = { x = {} } }"] = "declares no list of properties",
    ["return { properties = { { 'x', 'numbr' } } }"] = "(did you mean 'number'?)",
    ["return { properties = { { 'x', mni = 1 } } }"] = "no field 'mni'",
    ["return { properties = { { 'x', 'ordered' } } }"] = "it has no values",
    ["return { properties = { { 'x', max = 1, default = 2 } } }"] = "in its default, 2 is out of range",
    ["return { properties = { 'x', 'x' } }"] = "declared twice",
    ["local t = {}; t.a = t; return { properties = { { 'x', taxonomy = t } } }"] = "there twice",
    ["return { properties = { { 'x', values = { 'a' }, similarity = { a = { b = 1 } } } } }"] = "no value 'b'",
    ["return { properties = { { 'x', compute = function(b) return b.no.field end } } }"] = "while computing 'x' for 'Team'",
    ["return { properties = { { 'x', max = 1, compute = function() return 2 end } } }"] = "2 is out of range",
    ["return { properties = { { 'x', compute = function(_, c) return c.get 'Tree' end } } }"] = "does not use 'Tree'",
  } do
    it("fails only the queries that use it: " .. source, function()
      local repo, cases = create(), { { name = "Team", stamp = "1" } }
      fixture.script(repo, "bad", source)
      assert.same({ 1 }, properties.score(repo, cases, { properties = { Attacker = 2, states = 7 } }))
      for _, name in ipairs { "x", "bad.x" } do
        local scores, message = properties.score(repo, cases, { properties = { [name] = 1 } })
        assert.is_nil(scores)
        assert.matches(expected, message, 1, true)
      end
    end)
  end
end)

describe("a bare name", function()
  it("prefers a user's set to a built-in one, and is refused between two", function()
    local repo = create()
    fixture.script(repo, "mine", "return { properties = { { 'states', default = 4 }, 'Speed' } }")
    assert.equal(0.5, fixture.score(repo, {}, { states = 2 }))
    assert.equal(7, repo:properties_of("Team")["structure.states"])
    assert.matches("write mine.Speed or style.Speed", select(2, fixture.score(repo, {}, { Speed = 3 })))
  end)
end)

describe("computed values", function()
  local folder, cases
  local SCRIPT = [[return { properties = { { "size", min = 0, max = 10,
    compute = function(behaviour) return #behaviour.states * require "factor" end } } }]]

  ---The scores from a repository that is opened anew, and how many values it had to compute.
  local function run(repo)
    local computed = 0
    local scores =
      assert(properties.score(repo or boceto.open(folder), cases, { properties = { size = 10 } }, function()
        computed = computed + 1
      end))
    return { ("%g %g"):format(scores[1], scores[2]), computed }
  end

  before_each(function()
    local repo = create()
    folder, cases =
      repo.path, { { name = "Team", stamp = "1" }, { name = "Team", path = "Defend", stamp = "1" } }
    fixture.script(repo, "count/init", SCRIPT)
    fixture.script(repo, "count/factor", "return 1")
    assert.same({ "0.2 0.3", 2 }, run())
  end)

  it("are kept until a case's stamp changes", function()
    assert.same({ "0.2 0.3", 0 }, run())
    cases[2].stamp = "2"
    assert.same({ "0.2 0.3", 1 }, run())
  end)

  it("follow the script, the files that it loads and the game model", function()
    local repo = assert(boceto.open(folder))
    assert.same({ "0.2 0.3", 0 }, run(repo))
    fixture.script(repo, "count/factor", "return 2")
    assert.same({ "0.4 0.6", 2 }, run(repo))
    library.edit(folder .. "/properties/count/init.lua", "return #", "return 1 + #")
    assert.same({ "0.5 0.7", 2 }, run())
    assert(repo:declare { actions = { "Jump" } })
    assert.same({ "0.5 0.7", 2 }, run(repo))
  end)

  it("are computed again if the cache is damaged, or cannot be written", function()
    local path = folder
      .. "/.boceto/"
      .. table.concat(support.list(folder .. "/.boceto"), " "):match "property%-%x+"
    assert.equal("rw-------", require("lfs").attributes(path, "permissions"))
    local bytes = support.read(path)
    for _, damaged in ipairs { "", bytes:sub(1, -2), bytes:sub(1, -2) .. "9" } do
      support.write(path, damaged)
      assert.same({ "0.2 0.3", 2 }, run())
    end
    support.output { "rm", "-r", folder .. "/.boceto" }
    support.write(folder .. "/.boceto", "")
    assert.same({ "0.2 0.3", 2 }, run())
  end)
end)

describe("boceto properties", function()
  it("lists, stores and shows", function()
    local folder = create().path
    local function run(...)
      return support.boceto { "-C", folder, "properties", ... }
    end
    assert.matches("Speed +number +2 to 12 +linear +style %(repository%)", run().stdout)
    support.output { support.program, "-C", folder, "set", "Team", "--prop", "Zones=c,a" }
    assert.matches("Zones +stored +a, c\n", run("Team").stdout)
    assert.same({ "a", "c" }, require("dkjson").decode(run("Team", "--json").stdout).Zones)
    library.edit(folder .. "/behaviours/Team.eco.xml", '"Zones"', '"Zonse"')
    local result = run "Team"
    assert.equal(1, result.status)
    assert.matches("'Zonse' of 'Team'.*did you mean 'Zones'", result.stderr)
  end)
end)

describe("a search by properties", function()
  it("follows a change in a behaviour that another uses", function()
    local repo = create()
    local function best()
      return assert(repo:search { properties = { states = 8 }, k = 1 })[1]
    end
    assert.equal(7 / 8, best().similarity)
    local striker = repo:get "Striker"
    table.insert(striker.states, { "Rest", action = "Cover" })
    assert(repo:save(striker))
    assert.same({ "Team", 1 }, { best().name, best().similarity })
  end)

  it("reads the stored and computed values of parts", function()
    local query = { properties = { Zones = "a", ["parts.Attacker"] = 1.5 }, parts = true }
    local hit = assert(create():search(query))[1]
    assert.same({ "Team", "Defend", 1 }, { hit.name, hit.path, hit.similarity })
    hit = assert(create():search { properties = { nodes = 4 }, parts = true })[1]
    assert.same({ "Tree", "priority/Go", 1 }, { hit.name, hit.path, hit.similarity })
  end)

  it("takes its options from flags", function()
    local words = "search --json --prop sensors=score --prop Attacker=2.5 --prop-similarity sensors=smaller "
      .. "--weight Attacker=3 --aggregate minkowski --order 3"
    local arguments = { "-C", create().path }
    for word in words:gmatch "%S+" do
      arguments[#arguments + 1] = word
    end
    local hit = require("dkjson").decode(support.boceto(arguments).stdout)[2]
    assert.equal("Team", hit.name)
    assert.near((1 / 4 + 3 / 4 / 8) ^ (1 / 3), hit.similarity, 1e-12)
  end)
end)
