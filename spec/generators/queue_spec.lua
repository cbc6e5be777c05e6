-- Queued events in generated code. `generator test` sets them against the runtime in every language.
local boceto = require "boceto"
local support = require "spec.support"

local MODEL = {
  events = { "alarm", { "hit", fields = { "amount", { "hard", "boolean" } } } },
  messages = { { "Call", fields = { "urgency" } } },
  queue = 3,
}

local function generated(definition, model)
  local repo <close> = assert(boceto.create(support.temp_folder(), model or MODEL))
  definition.name = "M"
  local behaviour = (definition.root and boceto.tree or boceto.machine)(definition)
  return assert(load((select(2, next(assert(repo:generate("lua", { behaviour })))))))()
end

local function counting(value, on)
  local count = { from = "A", on = on or "hit", action = { set = "n", value = value } }
  return { variables = { "n" }, states = { "A" }, transitions = { count } }
end

local function toggling(second)
  return {
    states = { "A", second },
    transitions = { { "A", second, when = "alarm" }, { second, "A", when = "alarm" } },
  }
end

describe("the queue of generated code", function()
  it("takes every event of a tick in order, and tells the game when it is full", function()
    local agent, taken = generated(counting "n * 10 + hit.amount").new {}, {}
    for amount = 1, 4 do
      taken[amount] = agent:send_hit(amount, false)
    end
    agent:tick(1)
    assert.same({ { true, true, true, false }, 123, 1 }, { taken, agent.state.n, agent:lost() })
  end)

  it("refuses a field that is no number, and stays as it was", function()
    local agent = generated(counting "n + hit.amount").new {}
    assert.is_false(pcall(agent.send_hit, agent))
    assert.same({ "running", 0 }, { agent:tick(1), agent.state.n })
  end)

  it("gives delayed events by their time, but for those that were cancelled", function()
    local definition = counting "n * 10 + hit.amount"
    local function later(amount, delay)
      return { kind = "send", message = "hit", args = { amount = amount }, delay = delay }
    end
    local alarm = { kind = "send", message = "alarm", delay = 5 }
    definition.states =
      { { "A", entry = { later(1, 20), alarm, { cancel = "alarm" }, later(2, 10), later(3, 10) } }, "B" }
    definition.transitions[2] = { "A", "B", on = "alarm" }
    local agent = generated(definition).new {}
    agent:start()
    agent:tick(10)
    assert.equal(23, agent.state.n)
    agent:tick(10)
    assert.same({ 231, { { "A" } } }, { agent.state.n, agent:leaves() })
  end)

  it("hears a message, with who sent it", function()
    local Hearer = generated(counting("Call.urgency * 10 + Call.from", "Call"))
    local Caller = generated { root = { kind = "send", message = "Call", args = { urgency = 4 } } }
    local hearer, caller = Hearer.new {}, Caller.new {}
    caller:tick(1)
    Hearer.deliver { hearer, caller }
    hearer:tick(1)
    assert.equal(42, hearer.state.n)
  end)

  it("gives the game's message to the queue and the inbox, or to neither", function()
    local model = { messages = MODEL.messages, mailbox = 1 }
    local agent = generated(counting("n + Call.urgency * 10 + waiting(Call)", "Call"), model).new {}
    assert.same({ true, false }, { agent:send_call(4), (agent:send_call(5)) })
    agent:tick(1)
    assert.same({ 41, 1 }, { agent.state.n, agent:lost() })
  end)

  it("fails a tick that cannot settle", function()
    local definition = { settle = true, states = { "A", "B", "C" } }
    definition.transitions = { { "A", "B", on = "alarm" }, { "B", "C" }, { "C", "B" } }
    local agent = generated(definition).new {}
    assert.same({ "running", false }, { agent:tick(1), agent:spun() })
    agent:send_alarm()
    assert.same({ "failure", true }, { agent:tick(1), agent:spun() })
  end)
end)

describe("events that wait in a saved state", function()
  it("keep their fields by name when the behaviour is edited", function()
    local old = generated(counting "hit.amount").new {}
    old:send_hit(1, true)
    old:send_hit(2, true)
    local model = { events = { { "hit", fields = { { "bonus", default = 5 }, "amount" } } } }
    local new = generated(counting "n * 100 + hit.bonus * 10 + hit.amount", model).new({}, old.state)
    new:tick(1)
    assert.equal(5152, new.state.n)
  end)

  it("are queued if Boceto 1.0 saved them", function()
    local saved = { alarm = false, alarm_sent = true, current = 2 }
    local agent = generated(toggling "B").new({}, saved)
    agent:tick(1)
    assert.same({ "B" }, agent:active())
    agent:tick(1)
    assert.same({ "B" }, agent:active())
  end)

  it("pass between a version with a queue and one without", function()
    local Queued = generated(toggling "B")
    local Flagged =
      generated { states = { "A", "B" }, transitions = { { "A", "B", when = "not not alarm" } } }
    for _, pair in ipairs { { Queued, Flagged }, { Flagged, Queued } } do
      local old = pair[1].new {}
      old:send_alarm()
      local new = pair[2].new({}, old.state)
      new:tick(1)
      assert.same({ "B" }, new:active())
    end
  end)
end)
