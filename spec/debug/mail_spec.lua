local boceto = require "boceto"
local support = require "spec.support"

describe("debugging what is sent", function()
  local folder, repo
  before_each(function()
    folder = support.temp_folder() .. "/game"
    repo = assert(boceto.create(folder, {
      queue = 2,
      mailbox = 2,
      sensors = { { "health", "number" } },
      events = { "stun", { "hit", fields = { "amount" } } },
      messages = { "Loot", "Help" },
      actions = { "Take", "Hide" },
    }))
    assert(repo:save(boceto.machine {
      name = "Guard",
      constants = { armour = 2, post = { 1, 2 } },
      variables = { "wounds" },
      states = { { "Duty", states = { "Patrol" } }, "Stunned", "Down" },
      transitions = {
        {
          from = "Duty",
          on = "hit",
          action = { set = "wounds", value = "wounds + hit.amount - armour * post.x" },
        },
        { from = "Duty", on = "Help" },
        { "Duty", "Stunned", on = "stun" },
        { "Duty", "Down", when = "health < 0" },
      },
    }))
    local take = { sequence = { { receive = "Help" }, "Take" }, guard = "waiting(Loot) > 1" }
    assert(repo:save(boceto.tree { name = "Thief", root = { selector = { take, "Hide" } } }))
  end)
  after_each(function()
    repo:close()
  end)

  ---Runs some lines as the only scenario.
  local function outcome(lines, options)
    support.write(folder .. "/tests/a.jsonl", table.concat(lines, "\n"))
    local result = assert(repo:test(options)).scenarios[1]
    return result.skipped or result.passed or result.message:match "jsonl:(.*)"
  end

  it("keeps what was set in the first tick of a search", function()
    local debugger = assert(repo:debugger "Guard")
    assert(debugger:set { health = 100, ["$events"] = { { hit = { amount = 5 } } } })
    local inputs = assert(debugger:reach "Down")
    assert.same({ health = 100, ["$events"] = { { hit = { amount = 5 } } } }, inputs[1])
    assert.same(inputs, debugger:inputs())
    assert.same({ 2, 3, "Down" }, { #inputs, debugger:blackboard()[1].value, debugger:view().active[1] })
  end)

  it("reaches a node that waits for mail", function()
    local inputs = assert(assert(repo:debugger "Thief"):reach "sequence")
    assert.same({ { ["$events"] = { "Loot", "Loot" } } }, inputs)
    assert(repo:declare { mailbox = 3 })
    assert.same(
      { "Take" },
      assert(repo:trace("Thief", assert(assert(repo:debugger "Thief"):reach "Take")))[1].actions
    )
  end)

  it("breaks on states, constants and mail", function()
    for condition, case in pairs {
      ["active('Stunned') or not active('Duty/Patrol')"] = { "Guard", { stun = true } },
      ["wounds > armour + post.y"] = { "Guard", { ["$events"] = { { hit = { amount = 7 } } } } },
      ["waiting(Loot) == 1"] = { "Thief", { ["$events"] = { "Loot" } } },
    } do
      local debugger = assert(repo:debugger(case[1]))
      assert(debugger:break_when(condition))
      assert.is_nil(assert(debugger:step()).breakpoint)
      assert(debugger:set(case[2]))
      assert.truthy(assert(debugger:step()).breakpoint, condition)
    end
    local _, message = assert(repo:debugger "Guard"):break_when "active('Stuned')"
    assert.matches("did you mean 'Stunned'", message)
  end)

  it("counts lost events in a scenario, and lets none go unnoticed", function()
    local heading, flood = '{"$behaviour": "Guard"}', '{"$events": ["hit", "hit", "hit"]}'
    local counted = { heading, flood, '{"$expect": {"lost": 1}}' }
    assert.is_true(outcome(counted))
    assert.is_true(outcome(counted, { target = "lua" }))
    assert.equal(
      "3: tick 2: expected lost 0, but got 1",
      outcome { heading, flood, '{"$expect": {"lost": 0}}' }
    )
    assert.matches("^4: the queue is full", outcome { heading, flood, counted[3], flood })
    assert.matches("'lost' is not a count", outcome { heading, '{"$expect": {"lost": true}}' })
  end)

  it("saves a run that overflows as a scenario that passes", function()
    for name, event in pairs { Guard = "hit", Thief = "Loot" } do
      local debugger = assert(repo:debugger(name))
      assert(debugger:play { {}, { ["$events"] = { event, event, event, event } }, {} })
      local scenario = debugger:scenario()
      assert.same({ nil, 2 }, { scenario.ticks[1].expect.lost, scenario.ticks[2].expect.lost })
      assert(repo:save_scenario(name, scenario))
    end
    assert.equal(2, assert(repo:test()).passed)
  end)
end)
