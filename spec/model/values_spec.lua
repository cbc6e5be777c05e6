-- Vectors, functions, sensors with parameters, fields of events, constants and variants, from the text to an agent.
local boceto = require "boceto"
local expressions = require "boceto.behaviour.expressions"
local support = require "spec.support"
local vectors = require "boceto.behaviour.vectors"

local repo
setup(function()
  repo = assert(boceto.create(support.temp_folder() .. "/game", {
    sensors = {
      { "here", "vec2" },
      { "wind", "vec3" },
      { "x", "number" },
      { "target", "handle" },
      { "stance", "symbol" },
      { "Ping", "boolean" },
      { "sees", "boolean", parameters = { { "who", "handle" } } },
      { "toward", "vec2", parameters = { { "goal", "vec2" }, "speed" } },
    },
    events = { "alarm", { "noise", fields = { "pitch", { "at", "vec2" }, { "loudness", default = 5 } } } },
    actions = {
      {
        "Find",
        parameters = { { "near", "vec2", default = { 7, 8 } }, { "found", "vec2", direction = "out" } },
      },
    },
    messages = { { "Ping" }, { "Meet", fields = { { "at", "vec2" } } } },
    team = { { "rally", "vec2", default = { 1, 2 } } },
    constants = { { "gravity", value = 10, min = 0, max = 20 } },
  }))
end)

local function agent_of(behaviour, actions)
  local sensors = { here = { 3, 4 }, wind = { 1, 2, 2 }, x = -2.5, target = 7, stance = "low", Ping = true }
  function sensors.sees(_, args)
    return args.who == 7
  end
  function sensors.toward(_, args)
    return { args.goal[1] * args.speed, args.goal[2] * args.speed }
  end
  for name, value in pairs(sensors) do
    sensors[name] = type(value) == "function" and value or function()
      return value
    end
  end
  return assert(assert(repo:compile(behaviour)):agent { sensors = sensors, actions = actions })
end

local function after_tick(behaviour, name, actions)
  local agent = agent_of(behaviour, actions)
  agent:tick(16)
  return agent:get(name)
end

local function setting(type, value)
  return boceto.tree { variables = { { "out", type } }, root = { set = "out", value = value } }
end

local function value_of(type, text)
  return after_tick(setting(type, text), "out")
end

local function refused(behaviour, code, text)
  local plan, message, actual = repo:plan(behaviour)
  assert.is_nil(plan, text)
  assert.matches(text, message, 1, true)
  assert.matches(":%d+: .*%)$", message)
  assert.equal(code, actual, message)
end

describe("expressions", function()
  it("work on vectors lane by lane", function()
    assert.same({ 5, 6 }, value_of("vec2", "2 * here - rally"))
    assert.same({ -0.5, -1, -1 }, value_of("vec3", "-wind / 2"))
    assert.same({ 4, 2 }, value_of("vec2", "vec2(here.y, (wind + wind).x)"))
    assert.equal(5, value_of("number", "length(here)"))
    assert.equal(3, value_of("number", "distance(wind * 2, wind)"))
    assert.equal(11, value_of("number", "dot(here, rally)"))
    assert.is_true(
      value_of("boolean", "here == vec2(3, 4) and here ~= vec2(3, 5) and not (here == vec2(3, 5))")
    )
  end)

  it("have functions that give no NaN of a number", function()
    assert.equal(0, value_of("number", "sqrt(x)"))
    assert.equal(-3, value_of("number", "floor(x)"))
    assert.equal(-1, value_of("number", "clamp(x, -1, 1)"))
    assert.equal(32, value_of("number", "dt() + dt()"))
  end)

  it("draw once for each place where random() is written", function()
    local function draws(text)
      return #assert(repo:plan(setting("number", text))):describe().variables - 1
    end
    assert.same(
      { 2, 1, 1 },
      { draws "random() - random()", draws "random() ^ 3", draws "length(here * random())" }
    )
  end)

  it("ask sensors of any type, and with arguments", function()
    assert.is_true(value_of("boolean", "sees(target) and not sees(0) and stance == 'low'"))
    assert.same({ 8, 12 }, value_of("vec2", "toward(here + rally, 2)"))
  end)

  it("mean the sensor by a name that a message has too", function()
    assert.is_true(value_of("boolean", "Ping"))
    assert.same({}, assert(repo:plan(setting("boolean", "Ping"))):describe().features)
  end)

  it("are printed as they were written", function()
    for _, text in ipairs {
      "distance(here, noise.at) < clamp(gravity, 1, dt()) or sees(target)",
      "here ~= rally and toward(here, sqrt(random())).y > (wind * 2).z",
    } do
      assert.equal(text, expressions.text(assert(repo:plan(setting("boolean", text))):describe().root.value))
    end
  end)

  it("say what is wrong, and a way out", function()
    for text, fault in pairs {
      ["here < 3"] = { "type", "the vec2 'here' is compared with a number" },
      ["here == wind"] = { "type", "is compared with the vec3 'wind'" },
      ["here"] = { "type", "needs a boolean, but gets the vec2 'here'" },
      ["here * here == here"] = { "type", "use dot()" },
      ["2 / here == here"] = { "type", "divide a vector by a number" },
      ["abs(here) > 1"] = { "type", "use the vector's length()" },
      ["length(x) > 1"] = { "type", "abs() for a number" },
      ["here.z > 1"] = { "unknown", "its lanes are x and y" },
      ["x.y > 1"] = { "unknown", "only events have fields" },
      ["noise.lodness > 1"] = { "unknown", "has no field 'lodness' (did you mean 'loudness'?)" },
      ["noise.size > 1"] = { "unknown", "its fields are: pitch, at, loudness" },
      ["sees"] = { "type", "write sees(...)" },
      ["sees(1, 2)"] = { "type", "too many values" },
      ["toward(here).x > 1"] = { "type", "(write toward(goal, speed))" },
      ["sees(x)"] = { "type", "'who' of 'sees' needs a handle" },
      ["seez(target)"] = { "unknown", "did you mean 'sees'?" },
      ["sin(x) > 0"] = { "unknown", "the functions are" },
      ["x(1) > 0"] = { "type", "has no parameters" },
      ["active('A')"] = { "invalid", "is in no machine" },
      ["active(A)"] = { "syntax", "put its name in quotes" },
      [("length(wind * "):rep(8) .. "x" .. (")"):rep(8) .. " > 0"] = { "limit", "once it is spelt out" },
    } do
      refused(setting("boolean", text), fault[1], fault[2])
    end
  end)
end)

describe("a vector variable", function()
  local SPOT = { { "spot", "vec2", default = { 1, 2 } } }
  local SWAP = { set = "spot", value = "vec2(spot.y, spot.x)" }

  local function entering(...)
    return boceto.machine { variables = SPOT, states = { { "A", entry = { ... } } } }
  end

  it("is set at once, in a tree and in a step", function()
    assert.same({ 2, 1 }, after_tick(boceto.tree { variables = SPOT, root = SWAP }, "spot"))
    assert.same({ 2, 1 }, after_tick(entering(SWAP), "spot"))
    assert.same({ 1, 9 }, after_tick(entering { set = "spot.y", value = 9 }, "spot"))
  end)

  it("asks the guard of its step once", function()
    assert.same(
      { 3, 4 },
      after_tick(entering { set = "spot", value = "here", guard = { condition = "spot.x < 2" } }, "spot")
    )
    assert.same(
      { 1, 2 },
      after_tick(entering { set = "spot", value = "here", guard = { condition = "spot.x > 2" } }, "spot")
    )
  end)

  it("is an action's output, and has a default as a parameter", function()
    local tree = boceto.tree { variables = SPOT, root = { "Find", args = { found = "spot" } } }
    local function find(_, args)
      args.found = args.near
    end
    assert.same({ 7, 8 }, after_tick(tree, "spot", { Find = find }))
    tree.root.args.found = "noise.at"
    refused(tree, "invalid", "is no variable")
  end)

  it("is copied whole by a scope, and passed whole to a reference", function()
    local write = { set = "spot.y", value = "spot.x + 5" }
    assert.same({ 1, 2 }, after_tick(boceto.tree { variables = SPOT, root = { scope = {}, write } }, "spot"))
    local open = boceto.tree { variables = SPOT, root = { scope = { "spot" }, write } }
    assert.same({ 1, 6 }, after_tick(open, "spot"))

    assert(repo:save(boceto.tree { name = "Swap", variables = SPOT, root = SWAP }))
    for argument, expected in pairs { spot = { 2, 1 }, ["spot * 1"] = { 1, 2 } } do
      local user = boceto.tree { variables = SPOT, root = { use = "Swap", args = { spot = argument } } }
      assert.same(expected, after_tick(user, "spot"))
    end
    refused(
      boceto.tree { variables = { "spot" }, root = { use = "Swap", share = true } },
      "type",
      "is a number here but a vec2"
    )
  end)

  it("has the same lanes in a plan as in a flattened game model", function()
    local plan =
      assert(repo:plan(boceto.tree { root = { "Find", guard = { condition = "here.x > 0" } } })):describe()
    local flat = vectors.flatten(repo.model)
    assert.same(flat.actions[1], plan.actions[1])
    assert.same({ flat.sensors[1], flat.sensors[2] }, plan.sensors)
  end)
end)

describe("an event", function()
  local function sending(step, when)
    return boceto.machine {
      states = { { "A", entry = { step } }, "B" },
      transitions = { { "A", "B", when = when or "alarm" } },
    }
  end

  it("keeps only the fields that are read, in the order declared", function()
    local step = { send = "noise", args = { at = "here", pitch = 1 } }
    local plan = assert(repo:plan(sending(step, "noise and noise.loudness > noise.at.y"))):describe()
    local kept, args = {}, {}
    for i, each in ipairs(plan.events[1].kept) do
      kept[i], args[i] =
        plan.variables[each.variable].name, expressions.text(plan.root.initial.entry[1].args[i])
    end
    assert.same({ "noise.at.x", "noise.at.y", "noise.loudness" }, kept)
    assert.same({ "here.x", "here.y", "5" }, args)
    assert.is_nil(plan.events[1].flagged)
  end)

  it("takes its fields from the game, though the behaviour reads none", function()
    local agent = agent_of(setting("boolean", "noise"))
    assert.is_true(agent:send("noise", { pitch = 1 }))
    agent:tick(1)
    assert.is_true(agent:get "out")
  end)

  it("is not mistaken for a message", function()
    refused(sending { send = "alarm", to = 1 }, "invalid", "goes to the agent itself")
    refused(sending { receive = "alarm" }, "invalid", "put a transition 'on' it")
    refused(sending { send = "Meet", delay = 5 }, "invalid", "cannot be delayed")
    refused(sending { cancel = "Meet" }, "unknown", "cannot be cancelled")
    refused(sending { cancel = "alarn" }, "unknown", "did you mean 'alarm'?")
    refused(sending { send = "noise", args = { pich = 1 } }, "unknown", "has no field 'pich'")
    refused(sending({ send = "alarm" }, "active('C')"), "unknown", "there is no such state")
  end)
end)

describe("a variant", function()
  local function variant(name, of, constants)
    return boceto.variant { name = name, of = of, constants = constants }
  end

  setup(function()
    local base = setting("number", "speed * gravity + way.y")
    base.name, base.constants = "Base", { { "speed", value = 2, max = 5 }, { "way", value = { 0, 1 } } }
    assert(repo:save(base))
    assert(repo:save(variant("Fast", "Base", { speed = 4 })))
  end)

  it("has its base's body and variables, and the nearest value of each constant", function()
    assert.equal(21, after_tick("Base", "out"))
    assert.equal(41, after_tick("Fast", "out"))
    assert.equal(7, after_tick(variant("Moon", "Fast", { gravity = 1, way = { 0, 3 } }), "out"))
  end)

  it("keeps its own constants where it is used beside its base", function()
    local uses = { { use = "Base", args = { out = "a" } }, { use = "Fast", args = { out = "b" } } }
    local agent = agent_of(boceto.tree { variables = { "a", "b" }, root = { sequence = uses } })
    agent.crowd:set("Fast/speed", 5)
    agent:tick(1)
    assert.same({ 21, 51 }, { agent:get "a", agent:get "b" })
  end)

  it("says what is wrong, and a way out", function()
    refused(variant("V", "Base", { sped = 1 }), "unknown", "did you mean 'speed'?")
    refused(variant("V", "Base", { speed = 6 }), "invalid", "cannot be 6 (its max is 5)")
    refused(variant("V", "Base", { speed = true }), "type", "'speed' is a number, but its value is 'true'")
    refused(variant("V", "Nobody"), "unknown", "no behaviour 'Nobody'")
    refused(variant("Base", "Fast"), "cycle", "Base -> Fast -> Base")
    refused(boceto.tree { name = "Base", root = { use = "Fast" } }, "cycle", "Base")
    refused(boceto.tree { root = { set = "gravity", value = 1 } }, "invalid", "is a constant")
    assert(repo:save(variant("Orphan", "Nobody"), { warn = false }))
    refused(variant("V", "Orphan"), "unknown", "Orphan.eco.xml:2: no behaviour 'Nobody'")
    assert(repo:save(variant("Light", "Base", { gravity = 1 })))
    refused(boceto.tree { root = { use = "Light" } }, "unknown", "cannot set the game model's")
  end)
end)
