local boceto = require "boceto"
local support = require "spec.support"

describe("a machine with regions, events and vectors", function()
  local folder, repo
  setup(function()
    folder = support.temp_folder() .. "/game"
    repo = assert(boceto.create(folder, {
      name = "game",
      queue = 3,
      sensors = {
        { "here", "vec2" },
        { "stance", "symbol" },
        { "target", "handle" },
        { "health", "number" },
        { "sees", "boolean", parameters = { { "who", "handle" } } },
      },
      events = { "alarm", { "noise", fields = { { "at", "vec2" } } }, { "hit", fields = { "amount" } } },
      actions = { "Aim", { "Walk", parameters = { { "to", "vec2" }, "speed" } } },
      constants = { { "hearing", value = 10 } },
    }))
    local legs = {
      "Legs",
      states = {
        "Stand",
        { "Look", action = { "Walk", args = { to = "spot", speed = "speed" } } },
        "Crouch",
        "Far",
        { "Last", marker = "shallow" },
      },
      transitions = {
        {
          "Stand",
          "Look",
          on = "noise",
          when = "distance(here, noise.at) < hearing",
          action = { set = "spot", value = "noise.at" },
        },
        { "Stand", "Crouch", when = "stance == 'low' and active('Ready')" },
        { "Stand", "Far", when = "distance(here, vec2(30, 40)) < 0.5" },
        { "Last", "Stand" },
      },
    }
    local arms = {
      "Arms",
      states = { "Rest", { "Ready", action = "Aim" } },
      transitions = { { "Rest", "Ready", when = "sees(target)" } },
    }
    assert(repo:save(boceto.machine {
      name = "Guard",
      constants = { { "speed", value = 1.5, max = 5 } },
      variables = { { "spot", "vec2" }, { "damage" } },
      states = { { "Alive", regions = true, states = { legs, arms } }, "Dead", "Hurt" },
      transitions = {
        { from = "Alive", on = "hit", action = { set = "damage", value = "damage + hit.amount" } },
        { "Alive", "Dead", when = "health <= 0" },
        { "Alive", "Hurt", when = "damage > 2000" },
        { "Hurt", "Alive/Legs/Last", on = "alarm" },
      },
    }))
    assert(repo:save(boceto.variant { name = "Elite", of = "Guard", constants = { speed = 3 } }))
  end)
  teardown(function()
    repo:close()
  end)

  local NOISE = { health = 1, ["$events"] = { { noise = { at = { 3, 4 } } } } }

  it("is traced with every leaf, and with answers for each argument", function()
    local ticks =
      assert(repo:trace("Guard", { { health = 1, target = 6, sees = { ["7.0"] = true } }, { target = 7 } }))
    assert.same({ { "Alive", "Legs", "Stand" }, { "Alive", "Arms", "Rest" } }, ticks[1].leaves)
    assert.same({ "Alive", "Arms", "Ready" }, ticks[2].leaves[2])
  end)

  it("refuses inputs that do not fit, and fails a tick that meets a limit", function()
    for message, input in pairs {
      ["'here' is a vec2, not [1]"] = { here = { 1 } },
      ["'sees' cannot be asked about '1,2'"] = { sees = { ["1,2"] = true } },
      ["'spot.x' is only part of a vector"] = { ["$variables"] = { ["spot.x"] = 1 } },
      ["'hit' is an event, whose fields go in '$events'"] = { hit = { amount = 1 } },
      ["reads no constant 'sped' (did you mean 'speed'?)"] = { ["$constants"] = { sped = 1 } },
      ["cannot be 6"] = { ["$constants"] = { speed = 6 } },
      ["the queue is full, so 'hit' is lost"] = { ["$events"] = { "hit", "hit", "hit", "hit" } },
    } do
      assert.matches(message, select(2, repo:trace("Guard", { input })), 1, true)
    end
    local spinner = boceto.machine {
      name = "S",
      settle = true,
      states = { "A", "B" },
      transitions = { { "A", "B" }, { "B", "A" } },
    }
    local _, message, code = repo:trace(spinner, { {} })
    assert.matches("never settles: it goes round [AB], [AB]", message)
    assert.equal("limit", code)
    assert.matches("never settles", assert(repo:debugger(spinner)):step(5).fault)
  end)

  it("is reached by solving for fields, distances, symbols and queries", function()
    for _, name in ipairs { "Look", "Crouch", "Far", "Ready", "Hurt" } do
      local debugger = assert(repo:debugger "Guard")
      assert(debugger:reach(name, { ticks = 400 }))
      assert.matches(name, require("dkjson").encode(debugger:view().leaves))
    end
  end)

  it("says why, step by step, in a run and in its log", function()
    local function reasons(run)
      local found = {}
      for _, verdict in ipairs(assert(run:why())) do
        found[verdict.target or "stays"] = verdict.reason
      end
      return found
    end
    local debugger, log = assert(repo:debugger "Guard"), folder .. "/log"
    assert(debugger:play { NOISE })
    local said = reasons(debugger)
    assert.equal("fired", said["Alive/Legs/Look"])
    assert.equal("was not tested: an event had already left Alive/Legs/Stand", said["Alive/Legs/Far"])
    assert.equal("did not fire: its event did not come while Alive was active", said.stays)
    local terms = debugger:why("Look")[1].terms
    assert.is_true(terms[1].holds)
    assert.same({
      { name = "here", value = { 0, 0 } },
      { name = "noise.at", value = { 3, 4 } },
      { name = "hearing", value = 10 },
    }, terms[2].values)

    local inputs = support.write(folder .. "/inputs", '{"health": 1, "$events": ["hit"], "sees": true}\n')
    support.output { support.program, "-C", folder, "trace", "Guard", "--inputs", inputs, "--log", log }
    local replay = assert(repo:open_log("Guard", log))
    assert.same({ { "Alive", "Legs", "Stand" }, { "Alive", "Arms", "Ready" } }, replay:step().leaves)
    said = reasons(replay)
    assert.same({ "fired", "did not fire: its condition was false" }, { said.stays, said.Dead })
  end)

  it("takes back a constant with the tick that set it, and counts no marker as a state", function()
    local debugger = assert(repo:debugger "Guard")
    assert(debugger:play { { health = 1, ["$constants"] = { hearing = 1 } } })
    debugger:go(0)
    assert.equal("Look", debugger:play({ NOISE }).active[3])
    assert.same({ name = "spot", value = { 3, 4 } }, debugger:blackboard()[1])
    assert.equal(11, debugger:coverage().states.total)
  end)

  it("is set at the debugger's prompt", function()
    local script = "set here [30, 40], health 1, speed 2\nstep\n"
    local command = { "sh", "-c", 'printf "$2" | "$0" -C "$1" debug Guard', support.program, folder, script }
    assert.matches(
      "now in Alive > Legs > Far, Arms > Rest  [speed = 2, health = 1, here = [30, 40]]",
      support.output(command),
      1,
      true
    )
  end)

  it("has its variant's scenario follow renames", function()
    local text = [==[
{"$behaviour": "Elite", "$never": {"in": "Arms/Ready"}}
{"health": 1, "here": [0, 0], "sees": false, "$constants": {"hearing": 6, "speed": 3}, "$events": [{"noise": {"at": [3, 4]}}]}
{"$expect": {"variables": {"spot": [3, 4.001]}, "calls": {"Walk": {"to": [3, 4], "speed": 3}}, "tolerance": 0.01}}
]==]
    local path = support.write(folder .. "/tests/a.jsonl", text)
    for _, case in ipairs {
      { "constant", "hearing", "earshot" },
      { "sensor", "here", "position" },
      { "sensor", "sees", "spots" },
      { "field", "at", "source", "noise" },
      { "sensor", "noise", "sound" },
      { "variable", "spot", "goal", "Guard" },
      { "state", "Ready", "Armed", "Guard" },
    } do
      assert(repo:rename(case[1], case[2], case[3], { owner = case[4] }))
      text = text:gsub("%f[%w]" .. case[2] .. "%f[%W]", case[3])
      assert.equal(text, support.read(path))
      assert.equal(1, repo:test().passed)
    end
    assert(repo:rename("constant", "speed", "pace", { owner = "Guard" }))
    assert.equal(text:gsub("speed", "pace", 1), support.read(path))
  end)

  it("has a scenario follow the constant of a behaviour that is used", function()
    assert(
      repo:save(
        boceto.tree { name = "Rest", constants = { { "span", value = 900 } }, root = { wait = "span" } }
      )
    )
    assert(repo:save(boceto.tree { name = "Day", root = { use = "Rest" } }))
    local text = '{"$behaviour": "Day"}\n{"$constants": {"Rest/span": 0}, "$expect": {"status": "success"}}\n'
    local path = support.write(folder .. "/tests/day.jsonl", text)
    assert(repo:rename("constant", "span", "length", { owner = "Rest" }))
    assert(repo:rename("behaviour", "Rest", "Nap"))
    assert.equal(text:gsub("Rest/span", "Nap/length"), support.read(path))
    assert.equal(1, repo:test({ files = { path } }).passed)
  end)

  it("is declared by the command add", function()
    for _, words in ipairs {
      { "event", "boom", "--field", "at=vec2", "--field", "size" },
      { "sensor", "range", "--type", "number", "--parameter", "who=handle" },
      { "constant", "home", "--type", "vec2", "--value", "1 2" },
    } do
      support.output { support.program, "-C", folder, "add", table.unpack(words) }
    end
    assert.same({ name = "size", type = "number" }, repo:declaration("sensor", "boom").fields[2])
    assert.equal("handle", repo:declaration("sensor", "range").parameters[1].type)
    assert.same({ 1, 2 }, repo:declaration("constant", "home").value)
  end)
end)
