-- Maintenance of behaviours that have events, regions, markers, constants and variants.
local boceto = require "boceto"
local guards = require "spec.support.guard"
local support = require "spec.support"

describe("a repository with a statechart", function()
  local repo

  local function assert_shows(name, ...)
    for _, text in ipairs { ... } do
      assert.matches(text, tostring(assert(repo:get(name))), 1, true)
    end
  end

  local function assert_refused(text, value, message)
    assert.is_nil(value)
    assert.matches(text, message, 1, true)
  end

  before_each(function()
    repo = guards.open()
  end)

  after_each(function()
    repo:close()
  end)

  it("shows it in outlines and differences", function()
    assert_shows(
      "Guard",
      "constant post: vec2 = (1, 2)",
      "Alive (initial, regions)",
      "Back (shallow marker)",
      "entry: [damage > 0] send alarm (delay = 500)",
      "--> Stunned on alarm",
      "--> Alive/Legs/Back and Alive/Arms/Ready when"
    )
    assert_shows("Elite", "variant Elite of Guard")
    local changed = assert(repo:get "Guard")
    changed.constants[2].value, changed.transitions[2].on, changed.settle = { 5, 6 }, { "hit" }, true
    changed:state("Ready").entry[1].guard.when = "damage > 1"
    assert.equal(
      [[
behaviour Guard
  ~ behaviour: settle: (none) => true
  ~ constant post: value: 1, 2 => 5, 6
  ~ state Alive/Arms/Ready: entry: [damage > 0] send alarm (delay = 500) => [damage > 1] send alarm (delay = 500)
  ~ transition Alive --> Stunned: on: alarm => hit]],
      tostring(boceto.diff(repo:get "Guard", changed))
    )
  end)

  it("knows what uses each name", function()
    assert.same({ "entry.message", "actions.message", "on" }, repo:uses("alarm"):values "field")
    assert.same({ "message" }, repo:uses("Calm"):values "kind")
    assert.same({ "Elite", "Guard" }, repo:uses("constant", "hearing"):values "behaviour")
    assert.same({ "Elite" }, repo:unused():values "name")
    assert.same({ "variant", "machine" }, { repo:list()[1].kind, repo:list()[2].kind })
    assert(repo:save(boceto.variant { name = "Quick", of = "Guard" }))
    local passes = { use = "Quick", args = { damage = "mine" } }
    assert(repo:save(boceto.machine { name = "Host", variables = { "mine" }, states = { passes } }))
    assert.same({ "Host" }, repo:variables("name == 'damage'")[1].passed_by)
    assert.is_true(repo:variables("name == 'mine'")[1].writes)
    for kind, name in pairs { behaviour = "Guard", constant = "hearing", message = "Calm", sensor = "sees" } do
      assert_refused(("uses '%s'"):format(name), repo:delete(kind, name))
    end
  end)

  it("calls an event an event", function()
    local before = repo.model
    assert.same(
      { { kind = "event", name = "shot" } },
      assert(repo:add("event", "shot", { fields = { "by" } })).declared
    )
    assert.equal(
      "game model\n  + event shot\n  + field shot/by (type: number)",
      tostring(boceto.diff(before, repo.model))
    )
    assert(repo:copy("event", "shot", "bang"))
    assert.same({ "shot", "bang" }, repo:unused("event"):values "name")
    assert.equal(0, #repo:unused "sensor")
    assert.matches("the event 'shot' is never used", repo:check()[1].message, 1, true)
    assert(repo:delete("event", { "shot", "bang" }))
    for _, kind in ipairs { "event", "sensor" } do
      assert.same({ "event" }, repo:uses(kind, "alarm"):values "kind")
      assert.same({ "Guard", "Elite" }, repo:users(kind, "alarm"):values "name")
      assert.equal(2, #repo:impact(kind, "alarm"))
      assert_refused("uses 'alarm'", repo:delete(kind, "alarm"))
      assert_refused("the event 'hit' exists already", repo:rename(kind, "alarm", "hit"))
    end
    assert_refused("the sensor 'here' exists already", repo:add("event", "here"))
    assert_refused("no event 'alarn' (did you mean 'alarm'?)", repo:rename("event", "alarn", "siren"))
    assert_refused("'here' is a sensor, and not an event", repo:delete("event", "here"))
    assert_refused("'here' is a sensor, and not an event", repo:uses("event", "here"))
  end)

  it("follows a new name for anything", function()
    for _, case in ipairs {
      { "event", "alarm", "siren" },
      { "sensor", "sees", "spots" },
      { "message", "Calm", "At ease" },
      { "constant", "hearing", "ears" },
      { "constant", "speed", "pace", "Guard" },
      { "field", "at", "where from", "noise" },
      { "parameter", "who", "whom", "spots" },
      { "state", "Investigate", "Jim's", "Guard" },
      { "state", "Ready", "Armed", "Guard" },
      { "behaviour", "Guard", "Sentry" },
    } do
      assert(repo:rename(case[1], case[2], case[3], { owner = case[4] }))
    end
    assert_shows(
      "Sentry",
      "--> Jim's on noise when distance(here, noise.`where from`) < ears do set spot = noise.`where from`",
      "Walk (speed = pace,",
      "when active('Jim''s') or spots(target)",
      "on At ease do cancel siren",
      "--> Stunned on siren",
      "and Alive/Arms/Armed"
    )
    assert_shows("Elite", "of Sentry", "ears: number = 20", "pace: number = 3")
  end)

  it("has scenarios follow a field, and a variant's variable or constant", function()
    local path = repo.path .. "/tests/a.jsonl"
    local text = '{"$behaviour": "Elite"}\n'
      .. '{"$constants": {"speed": 2}, "$variables": {"damage": 1}, "$events": [{"hit": {"amount": 2}}]}\n'
    support.write(path, text)
    assert(repo:rename("constant", "speed", "pace", { owner = "Guard" }))
    assert(repo:rename("variable", "damage", "harm", { owner = "Guard" }))
    assert(repo:rename("field", "amount", "force", { owner = "hit" }))
    assert.equal(text:gsub("%a+", { speed = "pace", damage = "harm", amount = "force" }), support.read(path))
  end)

  it("keeps apart a constant of the game model and a namesake that hides it", function()
    assert(repo:declare { constants = { speed = 7 } })
    assert(repo:rename("constant", "speed", "wind"))
    assert_shows("Elite", "speed: number = 3")
    assert_refused("give 'Guard' as its owner", repo:rename("constant", "post", "base"))
    assert_refused("would hide", repo:rename("constant", "hearing", "post"))
    assert_refused("would hide", repo:rename("constant", "speed", "hearing", { owner = "Guard" }))
    assert_refused("would hide", repo:rename("variable", "damage", "hearing", { owner = "Guard" }))
    assert_refused("has a constant", repo:rename("variable", "damage", "post", { owner = "Guard" }))
  end)

  it("keeps a name in `on` standing for the events that start with it", function()
    assert(repo:declare { events = { "door.open", "door.shut" } })
    assert(
      repo:save(boceto.machine { name = "Door", states = { "A" }, transitions = { { "A", on = "door" } } })
    )
    assert.equal(1, #repo:uses "door.shut")
    assert(repo:rename("sensor", "door.open", "opened"))
    assert_shows("Door", "on opened, door.shut")
  end)

  it("brings a variant with its base, its events and its constants", function()
    local other <close> = assert(boceto.create(support.temp_folder() .. "/other"))
    assert(other:bring(repo, "Elite", { prefix = "Old " }))
    assert.equal("Old Guard", other:get("Old Elite").of)
    assert(other:compile "Old Elite")
  end)

  it("removes a transition with any of its targets, and makes no marker initial", function()
    local guard = assert(repo:get "Guard")
    guard:remove_state "Ready"
    assert.equal(2, #guard.transitions)
    guard:remove_state "Stand"
    assert.is_true(guard:state("Investigate").initial)
  end)

  it("refuses by name what a refactoring cannot keep", function()
    assert_refused("has 'also'", repo:group("Guard", { "Rest" }, "Group"))
    assert_refused("crosses the border", repo:extract("Guard", "Legs", "Part"))
    local guard = assert(repo:get "Guard")
    table.remove(guard.transitions)
    assert(repo:save(guard))
    assert_refused("has regions", repo:ungroup("Guard", "Legs", { force = true }))
    assert_refused("has a marker", repo:group("Guard", { "Stand" }, "Group"))
    assert_refused("active('Investigate') asks across", repo:extract("Guard", "Arms", "Part"))
    assert_refused("reads the constant 'speed'", repo:extract("Guard", "Alive", "Part"))
    assert(repo:save(boceto.variant { name = "Quick", of = "Guard", constants = { speed = 4 } }))
    assert(repo:save(boceto.machine { name = "Host", states = { { "In", use = "Quick" } } }))
    assert_refused("is a variant", repo:inline("Host", "In"))
    assert_refused("of its own (look in 'Guard'", repo:extract("Quick", "Arms", "Part"))
  end)

  describe("runs as it did after", function()
    local INPUTS =
      { {}, { alarm = true }, { hit = true, alarm = true }, { noise = true }, { hit = true }, {} }

    local function leaves()
      local found = {}
      for i, tick in ipairs(assert(repo:trace("Host", INPUTS))) do
        found[i] = tick.active[#tick.active]
      end
      return table.concat(found, " ")
    end

    local function inner(more)
      more.states = { "A", "B", "C" }
      more.transitions =
        { { "A", "B", on = "alarm" }, { "B", "C", when = "active('B')" }, { "C", "A", on = "hit" } }
      return more
    end

    it("extracting from a machine with options, and inlining again", function()
      assert(repo:save(boceto.machine { name = "Host", settle = true, states = { inner { "In" } } }))
      local before, original = leaves(), repo:get "Host"
      assert(repo:extract("Host", "In", "Part"))
      assert.equal(before, leaves())
      assert(repo:inline("Host", "In"))
      assert.equal(original, repo:get "Host")
    end)

    it("inlining a machine with other options and a constant", function()
      assert(repo:save(boceto.machine(inner { name = "Part", settle = true, constants = { far = 2 } })))
      assert(repo:save(boceto.machine { name = "Host", states = { { "In", use = "Part" }, "B" } }))
      local before = leaves()
      assert(repo:inline("Host", "In"))
      assert.equal(before, leaves())
      assert_shows("Host", "constant far", "tree: machine (settle = true)")
    end)

    it("moving a state whose transition differs from its new parent's only in its event", function()
      assert(repo:save(boceto.machine {
        name = "Host",
        states = { inner { "In" }, "D", "E" },
        transitions = { { "In", "D", on = "noise" }, { "E", "D", on = "hit" }, { "D", "E", on = "hit" } },
      }))
      assert_refused("now applies to 'E' too", repo:move("Host", "E", { parent = "In" }))
      local before = leaves()
      assert(repo:ungroup("Host", "In"))
      assert.equal(before, leaves())
    end)
  end)
end)
