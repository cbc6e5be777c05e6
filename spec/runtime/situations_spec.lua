-- The inputs "$state" and "$after". spec/live/forms_spec.lua tries situations on random behaviours.
local boceto = require "boceto"
local json = require "boceto.host.json"
local situations = require "boceto.run.situation"
local support = require "spec.support"

local function library()
  local repo = assert(boceto.create(support.temp_folder(), {
    sensors = { { "near", "boolean" } },
    events = { "calm", { "hit", fields = { "amount" } } },
    actions = { "Walk", "Shoot", "Draw", { "Look", parameters = { { "far", direction = "out" } } } },
    team = { { "alarm" } },
    queue = 2,
  }))
  assert(repo:save(boceto.tree { name = "Stroll", variables = { "steps" }, root = { action = "Walk" } }))
  assert(repo:save(boceto.machine {
    name = "Guard",
    variables = { "ammo", "damage" },
    states = {
      { "Calm", use = "Stroll" },
      {
        "Angry",
        history = "shallow",
        entry = "Draw",
        states = { "Aim", { "Fire", action = "Shoot" } },
        transitions = { { "Fire", "Calm", when = "elapsed() >= 1000" } },
      },
    },
    transitions = {
      { "Calm", "Angry", when = "near or alarm > 0" },
      { "Angry", "Calm", on = "calm" },
      { from = "Angry", on = "hit", action = { set = "damage", value = "damage + hit.amount" } },
    },
  }))
  assert(repo:save(boceto.tree {
    name = "Approach",
    root = {
      kind = "sequence",
      children = { { action = "Walk" }, { kind = "condition", when = "near" }, { action = "Shoot" } },
    },
  }))
  return repo
end

local FIRING = [[{"$state": {"clock": 5000, "variables": {"ammo": 2}, "team": {"alarm": {"round": 3}}, ]]
  .. [["events": [{"hit": {"amount": 4}}], "fields": {"hit": {"amount": 1}}, "parts": {"Calm": {"variables": ]]
  .. [[{"steps": 7}}, "Angry": {"running": true}, "Angry/Fire": {"running": true, "since": 4150}}}}]]

describe("'$state'", function()
  it("puts an agent in mid-run, without its entries", function()
    local repo <close> = library()
    local tracer = assert(repo:tracer "Guard")
    assert.same({ "Shoot" }, assert(tracer:step(json.decode(FIRING))).actions)
    assert.same({ 2, 4 }, { tracer.agent:get "ammo", tracer.agent:get "damage" })
    assert.equal("Calm", assert(tracer:step {}).active[1])
    assert.same({ alarm = { round = 3 } }, situations.of(tracer).team)
    assert.equal("Angry/Fire", situations.of(tracer).parts.Angry.child)
  end)

  it("replaces only the keys that it has, before the other inputs", function()
    local repo <close> = library()
    local tracer = assert(repo:tracer "Guard")
    assert(tracer:step(json.decode(FIRING)))
    local state = { clock = 4200, variables = { ammo = "inf" } }
    assert.same({ "Angry", "Fire" }, assert(tracer:step { ["$state"] = state }).active)
    assert.same({ ammo = "inf" }, situations.of(tracer).variables)
    assert(tracer:step { ["$state"] = state, ["$variables"] = { ammo = 9 } })
    assert.equal(9, tracer.agent:get "ammo")
  end)

  it("is refused if it does not fit, and then changes nothing", function()
    local repo <close> = library()
    local tracer = assert(repo:tracer "Guard")
    assert(tracer:step(json.decode(FIRING)))
    local before = tracer:save()
    for text, wanted in pairs {
      ["3"] = "must be an object",
      ['{"clok": 1}'] = "has no key 'clok'",
      ['{"clock": -1}'] = "0 or more",
      ['{"random": 0}'] = "a whole number from 1",
      ['{"clock": 1, "variables": {"amo": 1}}'] = "no variable 'amo' (did you mean 'ammo'?)",
      ['{"variables": {"ammo": true}}'] = "'ammo' is a number",
      ['{"team": {"ammo": {}}}'] = "no team variable 'ammo'",
      ['{"parts": {"Fire": {}}}'] = "no state or node 'Fire'",
      ['{"parts": {"Angry": {"count": 1}}}'] = "'Angry' has no 'count'",
      ['{"parts": {"Angry": {"child": "Calm"}}}'] = "'Calm' is no child of 'Angry'",
      ['{"parts": {"Angry": {"running": true}}}'] = "exactly one of its states",
      ['{"parts": {"Angry/Aim": {"running": true}, "Calm": {"running": true}}}'] = "exactly one",
      ['{"events": ["calm", "calm", "calm"]}'] = "room for 2",
      ['{"events": {"calm": 1}}'] = "must be a list",
      ['{"events": [3]}'] = "must have one event",
      ['{"events": [{"hit": {"force": 1}}]}'] = "no field 'force'",
      ['{"inbox": [{"message": "Ping"}]}'] = "room for 0",
    } do
      local tick, message = tracer:step { ["$state"] = json.decode(text), near = true }
      assert.is_nil(tick, text)
      assert.matches(wanted, message, 1, true)
      assert.same(before, tracer:save())
    end
  end)
end)

describe("'$after'", function()
  it("changes what the rest of the tick reads, and holds from then on", function()
    local repo <close> = library()
    local ticks = assert(repo:trace("Approach", {
      { ["$after"] = { ["1"] = { near = true, ["$results"] = { Walk = "failure" } } } },
      { ["$after"] = { ["5"] = { ["$results"] = { Walk = "success" } } } },
      {},
    }))
    assert.same({ { "Walk", "Shoot" }, { "Walk" }, { "Walk", "Shoot" } }, {
      ticks[1].actions,
      ticks[2].actions,
      ticks[3].actions,
    })
  end)

  it("takes only what can change in a tick", function()
    local repo <close> = library()
    for wanted, after in pairs {
      ["count the tick's calls"] = { ["0"] = {} },
      ["'$dt' cannot change"] = { ["1"] = { ["$dt"] = 1 } },
      ["'calm' cannot change"] = { ["1"] = { calm = true } },
      ["no sensor 'nea'"] = { ["1"] = { nea = true } },
    } do
      assert.matches(wanted, select(2, repo:trace("Approach", { { ["$after"] = after } })), 1, true)
    end
  end)

  it("is explained by what each test saw", function()
    local repo <close> = library()
    local run = assert(repo:debugger "Approach")
    assert(run:set { near = false, ["$after"] = { ["2"] = { near = true } } })
    assert(run:step())
    assert.same({ { name = "near", value = false } }, assert(run:why "near")[1].terms[1].values)
  end)
end)

describe("a scenario with both #plain", function()
  local function with_scenario()
    local repo = library()
    support.output { "mkdir", "-p", repo.path .. "/tests" }
    support.write(
      repo.path .. "/tests/fire.jsonl",
      table.concat({
        '{"$behaviour": "Guard"}',
        FIRING,
        '{"$after": {"1": {"near": true, "$outputs": {"Look": {"far": 1}}}}, "$expect": {"in": "Calm"}}',
        '{"$state": {"parts": {"Angry": {"child": "Angry/Fire"}}}, "near": false}\n',
      }, "\n")
    )
    return repo
  end

  it("follows every kind of renaming", function()
    local repo <close> = with_scenario()
    for _, change in ipairs {
      { "sensor", "near", "close" },
      { "sensor", "hit", "struck" },
      { "field", "amount", "force", "struck" },
      { "parameter", "far", "range", "Look" },
      { "action", "Look", "Peer" },
      { "team-variable", "alarm", "alert" },
      { "variable", "ammo", "rounds", "Guard" },
      { "variable", "steps", "paces", "Stroll" },
      { "state", "Fire", "Blast", "Guard" },
      { "state", "Angry", "Cross", "Guard" },
    } do
      local kind, old, new, owner = table.unpack(change)
      assert(repo:rename(kind, old, new, { owner = owner }))
      local text = support.read(repo.path .. "/tests/fire.jsonl")
      assert.not_matches('["/]' .. old .. '["/]', text)
      assert.matches(new, text)
    end
    local result = support.boceto { "-C", repo.path, "test" }
    assert.equal(0, result.status, result.stdout .. result.stderr)
  end)

  it("follows states into a group", function()
    local repo <close> = with_scenario()
    for _, command in ipairs { { "group", "Guard", "Calm", "Angry", "--as", "Up" }, { "test" } } do
      local result = support.boceto { "-C", repo.path, table.unpack(command) }
      assert.equal(0, result.status, result.stdout .. result.stderr)
    end
    assert.matches('"Up/Angry/Fire"', support.read(repo.path .. "/tests/fire.jsonl"))
  end)

  it("is skipped for a target, with the reason", function()
    local repo <close> = with_scenario()
    local result = support.boceto { "-C", repo.path, "test", "--target", "lua" }
    assert.matches("cannot be given a '$state'", result.stdout .. result.stderr, 1, true)
  end)
end)
