local boceto = require "boceto"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local SENTRY = [[
{"$behaviour": "Sentry", "$description": "Chases, and is hurt"}
{"health": 50, "weather": 3, "$expect": {"active": ["Patrol"], "calls": {"Patrol": {"speed": 2}}}}
{"seesEnemy": true, "$results": {"Dance": "failure"}, "$expect": {"active": ["Hunt", "Chase"]}}
{"$events": ["thunder", {"hit": {"amount": 60, "kind": 1}}], "$expect": {"in": "Down", "variables": {"wounds": 60}}}
]]
local HUNTER =
  '{"$behaviour": "Hunter"}\n{"$constants": {"pace": 7}, "$expect": {"calls": {"Chase": {"speed": 7}}}}\n'
local SKETCH = "? --> ?"

describe("another library #plain", function()
  local folder

  lazy_setup(function()
    folder = support.temp_folder() .. "/theirs"
    local library <close> = assert(boceto.create(folder, {
      sensors = { { "seesEnemy", "boolean" }, { "health", "number" }, { "weather", "number" } },
      events = { "thunder", { "hit", fields = { "amount", "kind" } } },
      constants = { { "pace", value = 4 } },
      properties = { { "Menace", min = 0, max = 5 } },
      actions = {
        { "Patrol", parameters = { "speed" }, bodies = { lua = "their_api.patrol()" } },
        { "Chase", parameters = { "speed" } },
        "Dance",
      },
    }))
    local hunter = { name = "Hunter", states = { { action = { "Chase", args = { speed = "pace" } } } } }
    assert(library:save(boceto.machine(hunter)))
    assert(library:save(boceto.machine {
      name = "Sentry",
      properties = { Menace = 3 },
      variables = { { "wounds" } },
      states = {
        { "Patrol", action = { "Patrol", args = { speed = 2 } } },
        { "Hunt", use = "Hunter" },
        "Down",
      },
      transitions = {
        { "Patrol", "Hunt", when = "seesEnemy" },
        {
          "Hunt",
          "Down",
          on = "hit",
          when = "hit.amount > health",
          action = { set = "wounds", value = "hit.amount" },
        },
      },
    }))
    assert(os.execute(("mkdir %s/tests"):format(folder)))
    support.write(folder .. "/tests/sentry.jsonl", SENTRY)
    support.write(folder .. "/tests/hunter.jsonl", HUNTER)
    local report = assert(library:test())
    assert.same({ 2, 0 }, { report.passed, report.failed }, report.scenarios[2].message)
  end)

  local function game(model)
    return assert(boceto.create(support.temp_folder() .. "/game", model))
  end

  local function adapt(repo, map, sketch)
    return repo:adapt(sketch or SKETCH, "Sentry", { library = folder, map = map })
  end

  ---Each pairing as "from=to", with a + if it is new.
  local function pairs_of(adapted)
    local found = {}
    for _, pairing in ipairs(adapted.borrowed.mapping) do
      found[pairing.from] = (pairing.new and "+" or "") .. pairing.to
      for _, member in ipairs(pairing.members or {}) do
        found[pairing.from .. "." .. member.from] = (member.new and "+" or "") .. member.to
      end
    end
    return found
  end

  local function assert_sound(repo, scenarios)
    local report = assert(repo:test())
    assert.same({ scenarios, 0 }, { report.passed, report.failed })
    assert.same(
      {},
      tables.map(repo:check(), function(finding)
        return finding.message
      end)
    )
  end

  it("is searched, explained and asked for suggestions, by its folder or as a repository", function()
    local repo <close> = game { actions = { "Patrol" } }
    local library <close> = assert(boceto.open(folder))
    for _, given in ipairs { folder, library } do
      local query = { sketch = "Patrol --> ?", library = given }
      local hit = assert(repo:search(query))[1]
      assert.same({ "Sentry", 0 }, { hit.name, hit.distance })
      assert.same({ "Patrol" }, assert(repo:explain(query, hit)).states[1].b.path)
      assert.equal("Sentry", assert(repo:suggest(query))[1].cases[1])
    end
    local _, message, code = repo:search { text = "guard", library = "paterns" }
    assert.same({ "no library 'paterns' (did you mean 'patterns'?)", "unknown" }, { message, code })
  end)

  it("gives an empty game all that a case needs, in one transaction, and none of its code", function()
    local repo <close> = game()
    local adapted = assert(adapt(repo))
    assert.same({}, repo:names())
    assert.same({}, repo.model.actions)
    assert.matches("Menace", adapted.borrowed.notes[1])
    assert(repo:save(adapted.behaviour))
    assert.same({ "Hunter", "Sentry" }, repo:names())
    assert.same({ "Chase", "Patrol" }, tables.keys(tables.by_name(repo.model.actions)))
    assert.same({}, repo:declaration("action", "Patrol").bodies)
    assert_sound(repo, 2)
    assert(repo:undo())
    assert.same({ {}, {}, 0 }, { repo:names(), repo.model.sensors, #assert(repo:test()).scenarios })
  end)

  it("pairs names by their words, and renames them in the behaviours and the scenarios", function()
    local repo <close> = game {
      sensors = { { "enemy_seen", "boolean" }, { "hp", "number" } },
      events = { { "Hit", fields = { "amounts" } } },
      actions = { { "Patrolling", parameters = { "Speed" } }, { "Pursue", parameters = { "speed" } } },
    }
    local adapted = assert(adapt(repo))
    assert.same({
      Patrol = "Patrolling",
      ["Patrol.speed"] = "Speed",
      Chase = "Pursue",
      ["Chase.speed"] = "speed",
      seesEnemy = "enemy_seen",
      health = "hp",
      hit = "Hit",
      ["hit.amount"] = "amounts",
      pace = "+pace",
      Hunter = "+Hunter",
    }, pairs_of(adapted))
    assert(repo:save(adapted.behaviour))
    assert.equal("Hit.amounts > hp", repo:get("Sentry"):transition("Hunt", "Down").when)
    assert_sound(repo, 2)
  end)

  it("declares anew what is doubtful, opposite or of another type", function()
    for _, case in ipairs {
      { "seesEnemy", "+seesEnemy", { { "cannotSeeEnemy", "boolean" } } },
      { "seesEnemy", "+seesEnemy", { { "seesAlly", "boolean" } } },
      { "seesEnemy", "+seesEnemy", { { "enemySees", "boolean" }, { "sees_enemy", "boolean" } } },
      { "seesEnemy", "+seesEnemy2", { { "seesEnemy", "number" } } },
      { "seesEnemy", "+seesEnemy2", { { "seesEnemy", "boolean", parameters = { { "who", "handle" } } } } },
      { "health", "+health", { { "enemyHealth", "number" } } },
      { "hit", "+hit2", { { "hit", "boolean" } } },
    } do
      local repo <close> = game { sensors = case[3] }
      local adapted = assert(adapt(repo))
      assert.equal(case[2], pairs_of(adapted)[case[1]], case[3][1][1])
      assert(repo:save(adapted.behaviour))
      assert.equal(2, assert(repo:test()).passed)
    end
  end)

  it("takes a doubtful pair for sure if the sketch draws it", function()
    local repo <close> =
      game { actions = { "Patrol Route", "Dance" }, sensors = { { "enemySeenNearby", "boolean" } } }
    for sketch, expected in pairs {
      ["?"] = { "+Patrol", "+seesEnemy" },
      ["Patrol Route --> hunt : enemySeenNearby"] = { "Patrol Route", "enemySeenNearby" },
      ["Patrol Route --> hunt : not enemySeenNearby"] = { "Patrol Route", "enemySeenNearby" },
    } do
      local found = pairs_of(assert(adapt(repo, nil, sketch)))
      assert.same(expected, { found.Patrol, found.seesEnemy or "+seesEnemy" }, sketch)
    end
  end)

  it(
    "reads a behaviour that the sketch holds in this game, though the library has one of its name",
    function()
      local repo <close> = game { actions = { "Patrol" } }
      assert(repo:save(boceto.machine { name = "Hunter", states = { { action = "Patrol" } } }))
      assert.equal("Sentry", assert(repo:search { sketch = "Hunter", library = folder })[1].name)
    end
  )

  it("makes the pairs that are best together, and not each name's best", function()
    local assign = require("boceto.reuse.borrowing.matching").assign
    assert.same({ 2, 1 }, assign { { 0.95, 0.9 }, { 0.9, 0 } })
    assert.same({ [2] = 1 }, assign { { 0.8, 0.5 }, { 0.95, 0 } })
    assert.same({}, assign { { 0.8 }, { 0.8 } })
  end)

  it("takes corrections, even ones that swap two names", function()
    local speed = { "speed" }
    local repo <close> = game {
      sensors = { { "health", "number" } },
      actions = { { "Patrol", parameters = speed }, { "Chase", parameters = speed } },
    }
    local map =
      { Patrol = "Chase", Chase = "Patrol", health = false, ["event:hit"] = "struck", Hunter = "Stalker" }
    map["hit.amount"] = "force"
    local adapted = assert(adapt(repo, map))
    adapted.behaviour.name = "Mine"
    assert(repo:save(adapted.behaviour))
    assert.equal("Chase", repo:get("Mine"):state("Patrol").actions[1].action)
    assert.equal("Patrol", repo:get("Stalker").states[1].actions[1].action)
    assert.equal("struck.force > health2", repo:get("Mine"):transition("Hunt", "Down").when)
    assert.equal(2, assert(repo:test()).passed)
  end)

  it("gives an action of this game the parameter that it lacks, and keeps its code", function()
    local repo <close> = game { actions = { { "Walk", bodies = { lua = "walk()" } } } }
    local adapted = assert(adapt(repo, { Patrol = "Walk", Chase = "Walk" }))
    assert.equal("+speed", pairs_of(adapted)["Chase.speed"])
    assert(repo:save(adapted.behaviour))
    local walk = repo:declaration("action", "Walk")
    assert.same({ 1, "speed", "walk()" }, { #walk.parameters, walk.parameters[1].name, walk.bodies.lua })
    assert_sound(repo, 2)
  end)

  it("refuses a correction that cannot be, and says why", function()
    local repo <close> = game {
      sensors = { { "ammo", "number" }, { "wounds", "number" } },
      actions = { { "Walk", parameters = { { "to", "vec2" } } } },
    }
    for expected, map in pairs {
      ["no 'Patrl' to map (did you mean 'Patrol'?)"] = { Patrl = "Walk" },
      ["'ammo' cannot stand for 'seesEnemy': it is number, not boolean"] = { seesEnemy = "ammo" },
      ["'Sentry' has a variable or a constant of that name"] = { health = "wounds" },
      ["it takes 'to', and nothing like 'speed'"] = { Patrol = "Walk" },
      ["'hit' cannot be declared as 'ammo'"] = { hit = "ammo" },
    } do
      assert.matches(expected, select(2, adapt(repo, map)), 1, true)
    end
    assert.error_matches(function()
      adapt(repo, { "Walk" })
    end, "must give a name or false")
  end)

  it("names a scenario that the sketch has made untrue, and leaves it out", function()
    local repo <close> = game()
    local adapted = assert(adapt(repo, nil, "Patrol --> Dance : weather > 2"))
    assert(repo:save(adapted.behaviour))
    local hunter, sentry = table.unpack(adapted.borrowed.scenarios)
    assert.same({ from = "tests/hunter.jsonl", file = "tests/hunter.jsonl" }, hunter)
    assert.same({ "tests/sentry.jsonl" }, { sentry.from, sentry.file })
    assert.matches("^line 2: .*Dance", sentry.left)
    assert.equal(1, #assert(repo:test()).scenarios)
  end)

  it("overwrites nothing, and brings nothing twice", function()
    local repo <close> = game()
    assert(repo:save(boceto.machine { name = "Hunter", states = { "Mine" } }))
    for _ = 1, 2 do
      assert(repo:save(assert(adapt(repo)).behaviour))
    end
    assert.same({ "Hunter", "Hunter2", "Sentry", "Sentry adapted" }, repo:names())
    assert.equal("Mine", repo:get("Hunter").states[1].name)
    assert_sound(repo, 3)
    local third = assert(repo:adapt("Dance", "Sentry", { library = folder, name = "Sentry" }))
    assert.equal("exists", select(3, repo:save(third.behaviour)))
    assert.is_nil(repo:declaration("action", "Dance"))
  end)

  it("brings a team-mate with the team's scenario, and lets no team variable hide a constant", function()
    local library <close> = game { messages = { { "Go", fields = { "far" } } }, team = { { "goal" } } }
    local order = { send = "Go", args = { far = 3 } }
    assert(library:save(boceto.machine {
      name = "Chief",
      states = { { "Lead", entry = { order, { set = "goal", value = 1 } } } },
    }))
    assert(library:save(boceto.machine {
      name = "Mate",
      states = { "Wait", "Run" },
      transitions = { { "Wait", "Run", on = "Go", when = "Go.far > goal" } },
    }))
    assert(os.execute(("mkdir %s/tests"):format(library.path)))
    support.write(library.path .. "/tests/torn.jsonl", "{")
    support.write(
      library.path .. "/tests/pair.jsonl",
      '{"$team": ["Mate", "Chief"]}\n{"$until": {"in": "Run", "variables": {"goal": 1}}}\n'
    )
    local repo <close> = game()
    local own = { name = "Own", constants = { { "goal", value = 1 } }, states = { "A", "B" } }
    own.transitions = { { "A", "B", when = "elapsed() > goal" } }
    assert(repo:save(boceto.machine(own)))
    local adapted =
      assert(repo:adapt("?", "Mate", { library = library, map = { Go = "Onward", ["Go.far"] = "way" } }))
    assert.matches("torn.jsonl:1:", adapted.borrowed.notes[1])
    assert(repo:save(adapted.behaviour))
    assert.equal("Onward.way > goal2", repo:get("Mate").transitions[1].when)
    assert.same({ "Chief", "Mate", "Own" }, repo:names())
    assert_sound(repo, 1)
  end)

  it("keeps a variant, a tree and a team sound when every name changes", function()
    for _, name in ipairs { "Elite Guard", "Companion", "Turn-Taking Brawler" } do
      local repo <close> = game()
      local map = {}
      for _, pairing in ipairs(assert(repo:adapt("?", name, { library = "patterns" })).borrowed.mapping) do
        for _, each in ipairs { pairing, table.unpack(pairing.members or {}) } do
          map[each.key] = "my " .. each.from
        end
      end
      local adapted = assert(repo:adapt("?", name, { library = "patterns", map = map, name = "Mine" }))
      assert(repo:save(adapted.behaviour))
      assert.is_true(#adapted.borrowed.scenarios > 0)
      assert_sound(repo, #adapted.borrowed.scenarios)
    end
  end)

  it("inserts a case by reference with its scenarios, or as a copy without them", function()
    for copy, names in pairs { [false] = { "Hunter", "Sentry", "Sketch" }, [true] = { "Hunter", "Sketch" } } do
      local repo <close> = game()
      local whole = assert(repo:insert("?on", "Sentry", { library = folder, at = "?on", copy = copy }))
      assert(repo:save(whole))
      assert.same(names, repo:names())
      local left = copy and "it runs 'Sentry', which does not come as a behaviour of its own" or nil
      assert.equal(left, repo:borrowed(whole).scenarios[2].left)
      assert_sound(repo, #names - 1)
    end
  end)
end)
