-- What `check` makes of events, regions, markers, settling, vectors and constants.
local boceto = require "boceto"
local support = require "spec.support"

local function create()
  return assert(boceto.create(support.temp_folder() .. "/game", {
    sensors = {
      { "seen", "boolean" },
      { "here", "vec2" },
      { "stance", "symbol" },
      { "sees", "boolean", parameters = { { "who", "handle" } } },
    },
    events = { "alarm", { "hit", fields = { "amount" } } },
    actions = { "Act" },
    constants = { { "reach", value = 2 } },
  }))
end

local repo
setup(function()
  repo = create()
end)

local function codes(findings)
  local list = {}
  for i, finding in ipairs(assert(findings)) do
    list[i] = finding.code
  end
  table.sort(list)
  return table.concat(list, " ")
end

local function machine(transitions, rest)
  local definition = rest or {}
  definition.name, definition.transitions = definition.name or "M", transitions
  definition.states = definition.states or { "A", "B" }
  return boceto.machine(definition)
end

local function found(transitions, rest)
  return codes(repo:check(machine(transitions, rest)))
end

describe("check", function()
  it("lets a transition hide only those of its own step", function()
    assert.equal("", found { { "A", "B" }, { "A", "B", on = "hit" } })
    assert.equal("", found { { "A", "B", on = "alarm" }, { "A", "B", on = "hit", when = "alarm" } })
    assert.equal("", found { { "A", "B", on = "hit" }, { "A", "B", on = "*", when = "hit" } })
    local findings = repo:check(machine { { "A", "B", on = "*" }, { "A", "B", on = "hit", when = "seen" } })
    assert.matches("'A --> B on hit : seen' never fires", findings[1].message, 1, true)
  end)

  it("knows whose transition is tested first", function()
    local function states()
      return { { "A", states = { "C", "D" }, transitions = { { "C", "D", when = "seen" } } }, "B" }
    end
    assert.equal(
      "hidden-transition unreachable-state",
      found({ { "A", "B", when = "seen" } }, { states = states() })
    )
    assert.equal("", found({ { "A", "B", when = "seen" } }, { states = states(), precedence = "inner" }))
  end)

  it("reaches every region, every further target, and what markers lead to", function()
    local regions = {
      { "Legs", states = { "Stand", "Run" } },
      {
        "Arms",
        states = { { "Back", marker = "deep" }, "Rest", "Aim", "Lost" },
        transitions = { { "Back", "Aim" } },
      },
    }
    regions[2].states[2] = { "Rest", initial = true }
    local states = { "Out", { "In", regions = true, states = regions } }
    local findings =
      repo:check(machine({ { "Out", to = { "Run", "Back" }, when = "seen" } }, { states = states }))
    assert.equal("unreachable-state", codes(findings))
    assert.equal("In/Arms/Lost", findings[1].path)
  end)

  it("finds a flip in a region, unless another region may leave them both", function()
    local function flips(escape)
      local legs =
        { "Legs", states = { "A", "B" }, transitions = { { "A", "B", when = "seen" }, { "B", "A" } } }
      local arms = { "Arms", states = { "C" }, transitions = { { "C", escape, when = "seen" } } }
      return found(
        {},
        { states = { { "In", regions = true, states = { legs, arms } }, escape == "Out" and "Out" or nil } }
      )
    end
    assert.equal("flip", flips "C")
    assert.equal("", flips "Out")
  end)

  it("finds a machine that never settles, with values that make it spin", function()
    local ring = { { "A", "B", when = "stance == 'low'" }, { "B", "C" }, { "C", "A", when = "here.x > 1" } }
    local spinner = machine(ring, { states = { "A", "B", "C" }, settle = true })
    local findings = repo:check(spinner)
    assert.equal("never-settles", codes(findings))
    assert.matches("'low'' and then 'B --> C' and then 'C --> A", findings[1].message, 1, true)
    assert.matches("as with here = vec2(2, 0), stance = 'low'", findings[1].message, 1, true)
    assert.equal("limit", select(3, repo:trace(spinner, { findings[1].values })))
    assert.equal(
      "never-settles",
      found({ { from = "A", when = "seen", action = "Act" } }, { states = { "A" }, settle = true })
    )

    assert.equal("", found({ { "A", "B", when = "seen" }, { "B", "A", on = "alarm" } }, { settle = true }))
    local counted = { { "A", "B", when = "n < 3", action = { set = "n", value = "n + 1" } }, { "B", "A" } }
    assert.equal("", found(counted, { settle = true, variables = { "n" } }))
  end)

  it("finds a machine that spins on an event that it sends itself, just where a run does", function()
    local alarm, hit = { send = "alarm" }, { send = "hit" }
    local there = { "A", "B", on = "alarm", action = hit }
    for i, case in ipairs {
      { true, { { "A", "B", on = "alarm" }, { from = "B", on = "alarm", action = alarm } } },
      { true, { there, { "B", "A", on = "hit", when = "seen", action = alarm } } },
      { true, { { "A", "B", on = "alarm" }, { "B", "A", actions = { alarm, alarm } } } },
      { true, { { "A", "B", on = "alarm" }, { "B", "A", actions = { hit, alarm } } } },
      { true, { { "A", "A", on = "alarm" } }, { { "A", entry = alarm } } },
      { true, { { "A", "A", on = "alarm" } }, { { "A", exit = { send = "alarm", guard = "seen" } } } },
      { false, { { from = "A", on = "alarm" } }, { { "A", entry = alarm } } },
      { false, { there, { "B", "A", on = "hit", action = { send = "alarm", delay = 1 } } } },
      { false, { there, { "B", "A", on = "hit" } } },
      { false, { { "A", "B", on = "hit" }, { from = "A", on = "alarm", actions = { hit, alarm } } } },
      {
        false,
        { { "A", "A", on = "alarm", action = { set = "n", value = "n + 1" } } },
        { { "A", entry = { send = "alarm", guard = "n < 3" } } },
      },
      {
        false,
        {},
        {
          {
            "In",
            regions = true,
            states = {
              {
                "Legs",
                states = { "A", "B" },
                transitions = { { "A", "B", on = "hit" }, { from = "A", on = "alarm", action = alarm } },
              },
              { "Arms", states = { "C" }, transitions = { { from = "C", on = "alarm", action = hit } } },
            },
          },
        },
      },
    } do
      local spinner = machine(case[2], { states = case[3], settle = true, variables = { "n" } })
      local is_found = codes(repo:check(spinner)):find "never%-settles" ~= nil
      local code = select(3, repo:trace(spinner, { { seen = true, alarm = true }, { alarm = true } }))
      assert.same({ i, case[1], case[1] }, { i, is_found, code == "limit" })
    end
  end)

  it("finds regions that answer each other for ever", function()
    local function answers(heard, sent)
      local transition = { from = "A", on = heard, action = { send = sent } }
      return { heard, states = { "A" }, transitions = { transition } }
    end
    local states = { answers("hit", "alarm"), answers("alarm", "hit") }
    local spinner = machine({}, { states = states, regions = true, settle = true })
    assert.equal("never-settles", codes(repo:check(spinner)))
    assert.equal("limit", select(3, repo:trace(spinner, { { hit = true } })))
  end)

  it("finds a starving transition in a region, unless another region may end it", function()
    local function starves(arms)
      local hog = { from = "A", when = "seen and n == 0", action = "Act" }
      local legs = { "Legs", states = { "A", "B" }, transitions = { hog, { "A", "B", when = "here.x > 1" } } }
      local states = {
        { "In", regions = true, states = { legs, { "Arms", states = { "C" }, transitions = { arms } } } },
        "Out",
      }
      return found({}, { states = states, variables = { "n" } }):find "starving" ~= nil
    end
    assert.is_true(starves { "C", "C", on = "hit" })
    assert.is_false(starves { "C", "C", action = { set = "n", value = "n + 1" } })
    assert.is_false(starves { "C", "Out", when = "elapsed() > 5" })
  end)

  it("knows who starves whom under inner precedence, and that a marker is never starved", function()
    local hog = { from = "C", when = "seen", action = "Act" }
    local function states(...)
      return { { "A", states = { "C", "D" }, transitions = { ... } }, "B" }
    end
    local outer = { { "A", "B", when = "here.x > 1" } }
    assert.matches("starving", found(outer, { states = states(hog), precedence = "inner" }))
    assert.not_matches("starving", found(outer, { states = states(hog) }))
    local above, inner = { { from = "A", when = "seen", action = "Act" } }, { "C", "D", when = "here.x > 1" }
    assert.not_matches("starving", found(above, { states = states(inner), precedence = "inner" }))
    local marked =
      { "A", states = { { "Go", marker = "initial", initial = true }, "D" }, transitions = { { "Go", "D" } } }
    assert.equal("", found(above, { states = { marked } }))
  end)

  it("finds a statechart that its tree starts again on every tick", function()
    local function restarts(options)
      local legs = { "Legs", states = { "A", "B" }, transitions = { { "A", "B", when = "seen" } } }
      options.states =
        { { "In", regions = true, states = { legs } }, { "Dead", final = "success", entry = "Act" } }
      options.kind, options.transitions = "machine", { { "In", "Dead", when = "seen" } }
      return codes(repo:check(boceto.tree { root = options })):find "restarted%-final" ~= nil
    end
    assert.is_true(restarts {})
    assert.is_true(restarts { settle = true })
    assert.is_false(restarts { precedence = "inner" })
  end)

  it("takes constants, fields, draws and queries to have any value", function()
    for _, when in ipairs {
      "reach > 5",
      "hit.amount > 5",
      "random() < 0.1 and random() > 0.9",
      "sees(1) and not sees(2)",
      "length(here) > reach",
    } do
      assert.equal(
        "",
        found { { "A", "B", when = when }, { "B", "A", when = when .. " and not seen" } },
        when
      )
      assert.equal(
        "",
        codes(repo:check(boceto.tree { root = { "Act", guard = { condition = when } } })),
        when
      )
    end
    for _, when in ipairs { "sees(1) and not sees(1)", "length(here) < reach and length(here) > reach" } do
      assert.equal("never-true unreachable-state", found({ { "A", "B", when = when } }), when)
    end
    local draws = { { "Act", score = "random()" }, { "Act", score = "random()" } }
    assert.equal("", codes(repo:check(boceto.tree { root = { utility = draws } })))
  end)

  it("follows a vector by its lanes, and a base through its variants", function()
    local game = create()
    local when = "spot.y > here.y + speed + reach and stance == 'low' and sees(1) and seen"
    local constants = { { "speed", value = 1 }, { "spare", value = { 1, 2 } } }
    local transitions = { { "A", "B", on = "*", when = when, action = "Act" } }
    assert(game:save(machine(transitions, { variables = { { "spot", "vec2" } }, constants = constants })))
    assert(game:save(boceto.variant { name = "V", of = "M", constants = { speed = 2 } }))
    assert.equal("never-written unused-constant", codes(game:check()))
    assert(game:save(boceto.tree { name = "User", root = { use = "V", args = { spot = "here" } } }))
    assert(game:declare { constants = { { "idle", value = 0 } } })
    assert.equal("unused-constant unused-constant", codes(game:check()))
  end)
end)

describe("delayed events", function()
  local function timed(entry, exit)
    return found({ { "A", "B", on = "alarm" } }, { states = { { "A", entry = entry, exit = exit }, "B" } })
  end

  it("are not sent into the past", function()
    assert.equal("negative-delay", timed { send = "alarm", delay = -100 })
    assert.equal("negative-delay", timed { send = "alarm", delay = "10 - 2 * 10" })
    assert.equal("", timed { { send = "alarm", delay = 0 }, { send = "alarm", delay = "reach - 9" } })
  end)

  it("are all that can be cancelled", function()
    assert.equal("idle-cancel", timed({ send = "alarm", delay = 5 }, { cancel = "hit" }))
    assert.equal("idle-cancel", timed({ send = "alarm" }, { cancel = "alarm" }))
    assert.equal("", timed({ send = "alarm", delay = 5 }, { cancel = "alarm" }))
  end)
end)
