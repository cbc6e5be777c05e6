local boceto = require "boceto"
local stage = require "spec.runtime.stage"

local play, say = stage.play, stage.say

local function set(variable, value)
  return { kind = "set", variable = variable, value = value }
end

describe("a richer machine", function()
  it("runs exits innermost first, then the transition's actions, then entries outermost first", function()
    local function state(name, number, inner)
      return { name, entry = { say(number) }, exit = { say(-number) }, states = { inner } }
    end
    local tick = play {
      states = { state("Out", 1, state("A", 2)), state("Far", 3, state("B", 4)) },
      transitions = { { "Out", "Far", when = "p", actions = { say(0) } } },
    }
    assert.equal("+Out 1 +A 2", tick())
    assert.equal("-2 -A -1 -Out 0 +Far 3 +B 4", tick "p")
  end)

  it("gives an entry action one tick, and halts it if it asks for more", function()
    local tick = play({ states = { { "A", entry = { "hello", "a" } } } }, { hello = "running" })
    assert.equal("+A hello! ~hello a!", tick())
    assert.equal("", tick())
  end)

  it("crosses levels through the common ancestor", function()
    local left = { "Left", states = { "A" }, transitions = { { "A", "Right/C", when = "p" } } }
    local tick = play { states = { { "Top", states = { left, { "Right", states = { "B", "C" } } } } } }
    tick()
    assert.equal("-A -Left +Right +C", tick "p")
  end)

  it("leaves and enters a state that is the target of its own child", function()
    local tick =
      play { states = { { "Out", states = { "A", "B" }, transitions = { { "A", "Out", when = "p" } } } } }
    tick()
    assert.equal("-A -Out +Out +A", tick "p")
  end)

  it("goes from any state of a level but the target", function()
    local tick = play {
      states = { "A", "B", "Flee" },
      transitions = { { "*", "Flee", when = "p" }, { "Flee", "B", when = "q" } },
    }
    assert.same({ "+A -A +Flee", "", "-Flee +B", "-B +Flee" }, { tick "p", tick "p", tick "q", tick "p" })
  end)

  it("stays in its state on a transition with no target, which is that tick's one", function()
    local tick = play {
      states = { { "A", action = "a" }, "B" },
      transitions = { { from = "A", when = "p", action = "hello" }, { "A", "B", when = "q" } },
    }
    assert.same({ "+A a! hello!", "a ~a -A +B" }, { tick "pq", tick "q" })
  end)

  it("sees an event for the one tick after the game or a step sends it", function()
    local tick, agent = play {
      states = { "A" },
      transitions = {
        { from = "A", when = "alarm", action = "a" },
        { from = "A", when = "p", actions = { { kind = "send", message = "alarm" } } },
      },
    }
    tick()
    assert.same({ true, false }, { agent:send "alarm", agent:send "other" })
    assert.same({ "a!", "", "", "a!", "" }, { tick(), tick(), tick "p", tick(), tick() })
  end)

  for history, back in pairs { none = "+A", shallow = "+Mid +B", deep = "+Mid +C" } do
    it("returns to the right states with history: " .. history, function()
      local mid = { "Mid", states = { "B", "C" }, transitions = { { "B", "C" } } }
      local tick = play {
        states = {
          {
            "Work",
            history = history ~= "none" and history or nil,
            states = { "A", mid },
            transitions = { { "A", "Mid" } },
          },
          "Rest",
        },
        transitions = { { "Work", "Rest", when = "p" }, { "Rest", "Work" } },
      }
      assert.same({ "+Work +A -A +Mid +B", "-B +C", "-C -Mid -Work +Rest" }, { tick(), tick(), tick "p" })
      assert.equal("-Rest +Work " .. back, tick())
    end)
  end

  it("times each state from its own entry", function()
    local tick = play {
      states = {
        { "Out", states = { "A", "B" }, transitions = { { "A", "B", when = "elapsed() >= 20" } } },
        "C",
      },
      transitions = { { "Out", "C", when = "elapsed() >= 30" }, { "C", "Out" } },
    }
    for _, expected in ipairs { "+Out +A", "", "-A +B", "-B -Out +C", "-C +Out +A", "", "-A +B" } do
      assert.equal(expected, tick())
    end
  end)

  it("passes variables in and out of actions, and tests them in the same tick", function()
    local tick, agent = play {
      variables = { { "n", default = 2 }, { "big", default = false } },
      states = { { "A", action = { "double", args = { value = "n", big = "big" } } }, "B" },
      transitions = { { "A", "B", when = "big", actions = { set("n", "n + x"), say "n" } } },
    }
    assert.same({ "+A", "-A 15 +B" }, { tick(), tick() })
    assert.same({ 15, true }, { agent:get "n", agent:get "big" })
  end)

  it("tests how its actions, or its inner level, ended", function()
    local results = {}
    local work = {
      "Work",
      states = { { "A", action = "a" }, { "Lost", final = "failure" } },
      transitions = { { "A", "Lost", when = "failed()" } },
    }
    local tick, agent = play({
      states = { work, { "Over", final = "success" } },
      transitions = { { "Work", "Over", when = "failed()" } },
    }, results)
    assert.equal("+Work +A a!", tick())
    results.a = "failure"
    assert.same({ "a -A +Lost", "running" }, { tick(), agent:status() })
    assert.same({ "-Lost -Work +Over", "success" }, { tick(), agent:status() })
    assert.same({ "", "success" }, { tick(), agent:status() })
  end)

  it("gives a used behaviour its own variables, except those passed or shared", function()
    assert(stage.repo:save(boceto.machine {
      name = "Counter",
      variables = { "n" },
      states = { { "Count", actions = { set("n", "n + 1"), say "n" } } },
    }))
    for _, case in ipairs {
      { {}, "1", 5 },
      { { args = { n = "n" } }, "6", 6 },
      { { args = { n = "n * 2" } }, "11", 5 },
      { { share = true }, "6", 6 },
    } do
      local state = { "A", use = "Counter", args = case[1].args, share = case[1].share }
      local tick, agent = play { variables = { { "n", default = 5 } }, states = { state } }
      assert.same({ "+A +Count " .. case[2], case[3] }, { tick(), agent:get "n" })
    end
  end)
end)

describe("a hybrid", function()
  it("tests a state's tree in the tick that it ends, and runs it again only on entry", function()
    local results = { b = "running" }
    local tick, agent = play({
      states = { { "A", tree = { kind = "sequence", children = { "a", "b" } } } },
      transitions = { { "A", "A", when = "p" }, { from = "A", when = "failed()", action = "bye" } },
    }, results)
    assert.equal("+A a! b!", tick())
    assert.same({ "A", "sequence", "b" }, agent:active())
    results.b = "failure"
    assert.same({ "b bye!", "bye!", "-A +A", "a! b! bye!" }, { tick(), tick(), tick "p", tick() })
  end)

  it("ends a leaf's machine through a final state, and goes on in the same tick", function()
    local machine = {
      kind = "machine",
      states = { { "A", action = "a" }, { "Won", final = "success" }, { "Lost", final = "failure" } },
      transitions = { { "A", "Won", when = "p" }, { "A", "Lost", when = "q" } },
    }
    local tick, agent = play { root = { kind = "sequence", children = { machine, "b" } } }
    assert.same({ "+A a!", "running" }, { tick(), agent:status() })
    assert.same({ "a ~a -A +Won -Won b!", "success" }, { tick "p", agent:status() })
    assert.same({ "+A a! ~a -A +Lost -Lost", "failure" }, { tick "q", agent:status() })
  end)

  it("halts what is inside, innermost first, before the successor starts", function()
    local leaf = { kind = "action", action = "a", on_halt = { say(1) } }
    local machine =
      { kind = "machine", states = { { "In", tree = leaf, exit = { say(2) } } }, on_halt = { say(3) } }
    local urgent = { kind = "action", action = "b", guard = { kind = "condition", when = "q" } }
    local definition = {
      states = {
        { "Out", tree = { kind = "priority", children = { urgent, machine } }, exit = { say(4) } },
        { "Next", entry = "hello" },
      },
      transitions = { { "Out", "Next", when = "p" } },
    }
    local tick = play(definition, { a = "running", b = "running" })
    assert.equal("+Out +In a!", tick())
    assert.equal("~a 1 2 -In 3 b!", tick "q")
    assert.equal("~b +In a!", tick())
    assert.equal("a ~a 1 2 -In 3 4 -Out +Next hello!", tick "p")
  end)
end)
