local boceto = require "boceto"
local stage = require "spec.runtime.stage"

local play, repo = stage.play, stage.repo

local A, B, C = { "A", action = "a" }, { "B", action = "b" }, { "C", action = "c" }

describe("a machine", function()
  it("enters its initial states down to a leaf, and runs it, in the first tick", function()
    local tick, agent =
      play { states = { C, { "Out", initial = true, states = { { "Mid", states = { A, B } } } } } }
    assert.same({}, agent:active())
    assert.equal("+Out +Mid +A a!", tick())
    assert.equal("a", tick())
    assert.same({ "Out", "Mid", "A" }, agent:active())
    assert.equal("running", agent:status())
  end)

  it("runs a state before it tests its transitions, and the target on the next tick", function()
    local tick = play { states = { A, B }, transitions = { { "A", "B", when = "p" } } }
    assert.equal("+A a! ~a -A +B", tick "p")
    assert.equal("b!", tick "p")
  end)

  it("runs a state's actions in order, and none in an empty state", function()
    local tick = play {
      states = { { "Both", actions = { "b", "a" } }, "Empty" },
      transitions = { { "Both", "Empty", when = "p" } },
    }
    assert.equal("+Both b! a!", tick())
    assert.equal("b a ~b ~a -Both +Empty", tick "p")
    assert.equal("", tick())
  end)

  it("fires the first true transition in the order written", function()
    local definition =
      { states = { A, B, C }, transitions = { { "A", "C", when = "p" }, { "A", "B", when = "q" } } }
    assert.equal("+A a! ~a -A +C", play(definition) "pq")
    assert.equal("+A a! ~a -A +B", play(definition) "q")
  end)

  it("fires one transition a tick, so it cannot spin", function()
    local tick = play { states = { A, B }, transitions = { { "A", "B" }, { "B", "A" } } }
    assert.same({ "+A a! ~a -A +B", "b! ~b -B +A", "a! ~a -A +B" }, { tick(), tick(), tick() })
  end)

  it("lets an outer transition beat an inner one, and forgets the inner state", function()
    local tick = play {
      states = { { "Out", states = { A, B }, transitions = { { "A", "B", when = "p" } } }, C },
      transitions = { { "Out", "C", when = "q" }, { "C", "Out" } },
    }
    assert.equal("+Out +A a! ~a -A -Out +C", tick "pq")
    assert.equal("c! ~c -C +Out +A", tick "p")
    assert.equal("a! ~a -A +B", tick "p")
    assert.equal("b! ~b -B -Out +C", tick "q")
    assert.equal("c! ~c -C +Out +A", tick())
  end)

  it("leaves and enters again on a transition to the same state", function()
    local inner = { "Out", states = { A }, transitions = { { "A", "A", when = "p" } } }
    local tick = play { states = { inner }, transitions = { { "Out", "Out", when = "q" } } }
    assert.equal("+Out +A a! ~a -A +A", tick "p")
    assert.equal("a! ~a -A -Out +Out +A", tick "q")
    assert.equal("a!", tick())
  end)

  it("runs exits, then the transition's actions, then entries", function()
    local tick = play {
      states = { { "A", action = "a", entry = "hello", exit = "bye" }, { "B", entry = "hello" } },
      transitions = { { "A", "B", action = "c" } },
    }
    assert.equal("+A hello! a! ~a bye! -A c! +B hello!", tick())
  end)

  it("crosses levels through the common ancestor", function()
    local left = { "Left", states = { A }, transitions = { { "A", "Right/C" } } }
    local tick = play { states = { { "Top", states = { left, { "Right", states = { B, C } } } } } }
    assert.equal("+Top +Left +A a! ~a -A -Left +Right +C", tick())
  end)

  it("runs a library behaviour as the inside of a state", function()
    assert(
      repo:save(
        boceto.machine { name = "Pair", states = { A, B }, transitions = { { "A", "B", when = "p" } } }
      )
    )
    local tick = play {
      states = { { use = "Pair" }, { "Again", use = "Pair" } },
      transitions = { { "#1", "Again", when = "q" } },
    }
    assert.equal("+Pair +A a! ~a -A +B", tick "p")
    assert.equal("b! ~b -B -Pair +Again +A", tick "q")
  end)

  it("halts only what is running, and starts a finished action anew", function()
    local definition = {
      states = { { "All", actions = { "a", "b", "c" } }, "End" },
      transitions = { { "All", "End", when = "p" } },
    }
    local tick = play(definition, { a = "success", b = "running", c = false })
    assert.equal("+All a! b! c!", tick())
    assert.equal("a! b c! ~b -All +End", tick "p")
  end)

  it("halts at once an entry action that asks to go on", function()
    assert.equal("+A hello! ~hello", play({ states = { { "A", entry = "hello" } } }, { hello = "running" })())
  end)

  it("stops innermost first, stays stopped, and starts afresh", function()
    local tick, agent = play { states = { { "Out", states = { A }, exit = "bye" } } }
    assert.equal("+Out +A", tick("", "start"))
    assert.equal("", tick("", "start"))
    assert.equal("a!", tick())
    assert.equal("~a -A bye! -Out", tick("", "stop"))
    assert.equal("", tick("", "stop") .. tick())
    assert.is_nil(agent:status())
    assert.equal("+Out +A", tick("", "start"))
    assert.equal("-A bye! -Out", tick("", "reset"))
    assert.equal("+Out +A a!", tick())
  end)
end)
