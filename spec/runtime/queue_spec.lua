local boceto = require "boceto"
local talker = require "spec.runtime.talker"

local say, tick = talker.say, talker.tick

local function on(event, ...)
  return { from = "A", on = event, actions = { ... } }
end

local function hit(amount, delay)
  return { send = "hit", args = { amount = amount }, delay = delay }
end

local function hearing(...)
  return { transitions = { on("hit", say "hit.amount"), ... } }
end

describe("an agent's queue", function()
  it("gives every event once, in order, with its own fields or their defaults", function()
    local agent = talker.agent(hearing(on("noise", say "noise.loudness")))
    assert.is_true(agent:send("hit", { amount = 1 }))
    agent:send("noise", { loudness = 2, at = { 3, 4 } })
    agent:send "hit"
    assert.equal("1 2 5", tick(agent))
    assert.equal("", tick(agent))
  end)

  it("tells the sender when it is full, and counts what is lost", function()
    local agent = talker.agent(hearing())
    for amount = 1, 3 do
      assert.is_true(agent:send("hit", { amount = amount }))
    end
    local queued, message, code = agent:send("hit", { amount = 4 })
    assert.same({ false, "limit", 1 }, { queued, code, agent:lost() })
    assert.matches("'Talker' has no room for 'hit' .*queue", message)
    assert.same({ false }, { agent:send "bell" })
    assert.same({ "1 2 3", 1 }, { tick(agent), agent:lost() })
    for _ = 1, 70000 do
      agent:send "hit"
    end
    assert.equal(65535, agent:lost())
    agent:reset()
    assert.same({ "", 0 }, { tick(agent), agent:lost() })
  end)

  it("fails a step that finds no room, and holds what a tick sends for the next", function()
    local agent = talker.agent {
      root = { sequence = { say "hit.amount", hit(1), hit(2), hit(3), hit(4), say(0) } },
    }
    assert.same({ "5", "failure", 1 }, { tick(agent), agent:status(), agent:lost() })
    assert.same({ "3", 2 }, { tick(agent), agent:lost() })
  end)

  it("refuses a wrong field, and then queues nothing", function()
    local agent = talker.agent(hearing(on("noise", say "noise.at.y")))
    for _, case in ipairs {
      { "hit", { amuont = 1 }, "'hit' has no field 'amuont' %(it has amount, hard, by%)" },
      { "hit", { 12 }, "'hit' has no field '1'" },
      { "hit", { amount = "much" }, "'amount' is a number" },
      { "hit", { hard = 0 }, "'hard' is a boolean" },
      { "hit", 12, "table of fields expected" },
      { "noise", { at = { 1, 2, 3 } }, "'at' is a vec2, so it must be a list of 2 numbers" },
      { "noise", { at = 1 }, "'at' is a vec2" },
    } do
      assert.error_matches(function()
        agent:send(case[1], case[2])
      end, case[3])
    end
    assert.equal("", tick(agent))
  end)

  it("carries booleans and symbols", function()
    local agent = talker.agent {
      transitions = { { from = "A", on = "hit", when = "hit.hard and hit.by == 'axe'", action = say(1) } },
    }
    agent:send("hit", { hard = true, by = "axe" })
    agent:send("hit", { hard = true, by = "club" })
    agent:send("hit", { by = "axe" })
    assert.equal("1", tick(agent))
  end)

  it("keeps a stopped agent's events until it is started", function()
    local agent = talker.agent(hearing())
    agent:stop()
    agent:send "hit"
    assert.equal("", tick(agent))
    agent:start()
    assert.equal("5", tick(agent))
  end)

  it("leaves no trace of what it has held", function()
    local busy, idle = talker.agent(hearing()), talker.agent(hearing())
    busy:send("hit", { amount = 9 })
    for _, agent in ipairs { busy, idle } do
      agent:send("hit", { amount = 1 })
      tick(agent)
    end
    assert.equal(idle:save(), busy:save())
  end)
end)

describe("delayed events", function()
  it("come by their time, ties as sent, and before the queue's", function()
    local agent = talker.agent(hearing(on("alarm", hit(1, 30), hit(2, 20), hit(3, 20))))
    agent:send "alarm"
    assert.same({ "", "" }, { tick(agent), tick(agent, 19) })
    agent:send("hit", { amount = 4 })
    assert.equal("2 3 1 4", tick(agent, 11))
  end)

  it("wait a tick if the delay is none, negative or not a number", function()
    local definition = hearing(on("alarm", hit(1, "zero / zero"), hit(2, "zero - 5"), hit(3, 0)))
    definition.variables = { { "zero" } }
    local agent = talker.agent(definition)
    agent:send "alarm"
    assert.same({ "", "1 2 3" }, { tick(agent), tick(agent, 0) })
  end)

  it("can be cancelled, unless this tick is already taking them", function()
    local agent = talker.agent(
      hearing(
        on("alarm", { send = "bell", delay = 10 }, hit(1, 10), hit(2, 50)),
        on("bell", { cancel = "hit" })
      )
    )
    agent:send "alarm"
    assert.same({ "", "1", "" }, { tick(agent), tick(agent), tick(agent, 100) })
  end)

  it("are withdrawn by a stop, like raised ones, while the game's events stay", function()
    local agent = talker.agent {
      settle = true,
      states = { { "A", entry = hit(1, 1000), exit = { send = "hit", args = { amount = 2 } } } },
      transitions = { { from = "A", on = "hit", action = say "hit.amount" } },
    }
    assert.equal("", tick(agent, 0) .. tick(agent, 900))
    agent:send("hit", { amount = 3 })
    agent:stop()
    agent:start()
    assert.same({ "3", "", "1", 0 }, { tick(agent, 100), tick(agent, 899), tick(agent, 1), agent:lost() })
  end)

  it("can be cancelled by a node of a tree", function()
    local agent = talker.agent { root = { sequence = { say "hit.amount", hit(1, 10), { cancel = "hit" } } } }
    assert.same({ "5", "5" }, { tick(agent), tick(agent) })
  end)
end)

describe("a message", function()
  local function sender()
    return talker.agent { root = { send = "Order", args = { amount = 7 } } }
  end

  it("that is heard is queued, with its sender, and the game may send one", function()
    local boss, agent =
      sender(), talker.agent { transitions = { on("Order", say "Order.from", say "Order.amount") } }
    tick(boss)
    boceto.deliver { agent, boss }
    agent:send("Order", { amount = 8 })
    agent:send("Order", { amount = 9, from = 4 })
    assert.equal("2 7 0 8 4 9", tick(agent))
  end)

  it("from the game is refused by a full mailbox, and by an agent that only sends it", function()
    local agent = talker.agent {
      variables = { { "n" } },
      root = { sequence = { { receive = "Order", args = { amount = "n" } }, say "n" } },
    }
    assert(agent:send("Order", { amount = 1 }) and agent:send("Order", { amount = 2 }))
    assert.matches("raise the game model's mailbox", select(2, agent:send("Order", { amount = 3 })))
    assert.same({ "1", "2", "" }, { tick(agent), tick(agent), tick(agent) })
    assert.same({ false }, { sender():send "Order" })
  end)
end)

describe("waiting events", function()
  local function loaded()
    local agent = talker.agent(hearing(on("alarm", hit(1, 30)), on("bell", say(0))))
    agent:send "alarm"
    tick(agent)
    agent:send "bell"
    agent:send("hit", { amount = 2 })
    return agent
  end

  it("are in a snapshot", function()
    local agent = loaded()
    local saved = agent:save { compact = true }
    for _ = 1, 2 do
      assert.same({ "0 2", "1" }, { tick(agent), tick(agent, 20) })
      assert(agent:restore(saved))
    end
  end)

  it("follow their names into an edited behaviour", function()
    local edited = talker.compile {
      transitions = {
        on("noise", hit(0, 1)),
        on("hit", say "hit.amount", { set = "hard", value = "hit.hard" }),
      },
      variables = { { "hard", "boolean" } },
    }
    local swapped, restored = loaded(), talker.crowd(edited, 1)[1]
    assert(restored:restore(swapped:save()))
    assert(swapped.crowd:swap(edited))
    for _, agent in ipairs { swapped, restored } do
      assert.same({ "2", "1", 0 }, { tick(agent), tick(agent, 20), agent:lost() })
    end
  end)

  it("count as lost if the edited behaviour has no timers to hold them", function()
    local agent = loaded()
    assert(agent.crowd:swap(talker.compile(hearing())))
    assert.same({ "2", 1 }, { tick(agent, 100), agent:lost() })
  end)

  it("count as lost if the edited behaviour has no queue, through later swaps and in a restore", function()
    local agent, deaf = loaded(), talker.compile { root = say(1) }
    local saved = agent:save()
    for _, program in ipairs { deaf, talker.compile(hearing()), deaf } do
      assert(agent.crowd:swap(program))
      assert.equal(1, agent:lost())
    end
    agent:reset()
    assert.equal(0, agent:lost())
    for _, other in ipairs { agent, agent, talker.crowd(deaf, 1)[1] } do
      assert(other:restore(saved))
      assert.equal(1, other:lost())
    end
  end)

  it("pass between the queue and the mailbox, as the edited behaviour takes the message", function()
    local heard = talker.compile { transitions = { on("Order", say "Order.amount", say "Order.from") } }
    local received = talker.compile {
      variables = { { "n" }, { "who" } },
      root = {
        sequence = { { receive = "Order", args = { amount = "n" }, from = "who" }, say "n", say "who" },
      },
    }
    for _, case in ipairs { { heard, received }, { received, heard }, { heard, heard }, { received, received } } do
      local boss = talker.agent { root = { send = "Order", args = { amount = 7 } } }
      local agent = talker.crowd(case[1], 1)[1]
      tick(boss)
      boceto.deliver { agent, boss }
      assert(agent.crowd:swap(case[2]))
      assert.same({ "7 2", "" }, { tick(agent), tick(agent) })
    end
  end)

  it("are not doubled if the old behaviour both heard and received the message", function()
    local both = talker.compile {
      transitions = { on("Order", say "Order.amount"), on("bell", say "waiting(Order)") },
    }
    local agent = talker.crowd(both, 1)[1]
    agent:send("Order", { amount = 7 })
    agent:send "bell"
    assert(agent.crowd:swap(both))
    assert.equal("7 1", tick(agent))
  end)

  it("include what the game sends from a callback of a restore, and nothing from before it", function()
    local old = talker.agent { states = { { "Gone", exit = say(0) } } }
    tick(old)
    local said = {}
    local function note(agent, args)
      said[#said + 1] = args.what
      assert(args.what > 0 or agent:send("hit", { amount = 2 }))
    end
    local agent = assert(talker.compile(hearing()):crowd(1, { actions = { say = note } }))[1]
    agent:send("hit", { amount = 1 })
    assert(agent:restore(old:save()))
    agent:tick(10)
    assert.same({ 0, 2 }, said)
  end)

  it("pass between a behaviour that has a queue and one that needs none", function()
    local plain = talker.compile { root = { sequence = { { condition = "hit" }, say(1) } } }
    local agent = talker.crowd(plain, 1)[1]
    agent:send "hit"
    assert(agent.crowd:swap(talker.compile(hearing())))
    assert.equal("5", tick(agent))
    agent:send "hit"
    assert(agent.crowd:swap(plain))
    assert.same({ "1", "" }, { tick(agent), tick(agent) })
  end)
end)
