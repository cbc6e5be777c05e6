local stage = require "spec.runtime.stage"

local play, say = stage.play, stage.say

local function leaves(agent)
  local paths = {}
  for i, path in ipairs(agent:leaves()) do
    paths[i] = table.concat(path, "/")
  end
  return table.concat(paths, " ")
end

local function swap(definition)
  return function(agent)
    assert(agent.crowd:swap(stage.compile(definition)))
  end
end

local function pair(name, first, second, transition)
  transition = transition
    and { first, second, on = transition.on, when = transition.when, action = transition.action }
  return { name, states = { first, second }, transitions = { transition } }
end

local function body(transitions, legs, arms)
  local both =
    { "Both", regions = true, states = { pair("L", "L1", "L2", legs), pair("R", "R1", "R2", arms) } }
  return { states = { both, "Out" }, transitions = transitions }
end

describe("events", function()
  local function ladder()
    return {
      states = { { "A", action = "a" }, "B", "C", "D" },
      transitions = { { "A", "B", on = "alarm" }, { "B", "C", on = "alarm" }, { "C", "D", when = "p" } },
    }
  end

  it("take a step each, after the actions and before the step with no event", function()
    local tick, agent = play(ladder())
    assert.is_true(agent:send "alarm" and agent:send "alarm")
    assert.equal("+A a! ~a -A +B -B +C -C +D", tick "p")
  end)

  it("are seen once by each machine of a tree, which takes none after its end", function()
    local ending = {
      kind = "machine",
      states = { "X", { "Y", final = "success" }, "Z" },
      transitions = { { "X", "Y", on = "alarm" }, { "*", "Z", on = "alarm" } },
    }
    local first = ladder()
    first.kind = "machine"
    local tick, agent = play { root = { kind = "parallel", children = { first, ending } } }
    assert.is_true(agent:send "alarm" and agent:send "alarm")
    assert.equal("+A a! ~a -A +B -B +C +X -X +Y -Y", tick())
  end)
end)

describe("regions", function()
  it("are entered and run in the order written, and left in reverse", function()
    local tick, agent = play { regions = true, states = { { "A", action = "a" }, { "B", action = "b" } } }
    assert.same({ "+A +B a! b!", "A B", { "A" } }, { tick(), leaves(agent), agent:active() })
    assert.same({ "~b -B ~a -A", "" }, { tick("", "stop"), leaves(agent) })
  end)

  it("fire together: all exits, all actions, all entries", function()
    local tick = play(body({}, { when = "p", action = say(1) }, { when = "p", action = say(2) }))
    assert.same({ "+Both +L +L1 +R +R1", "-R1 -L1 1 2 +L2 +R2" }, { tick(), tick "p" })
  end)

  it("take a transition of their holder once", function()
    local tick = play(body { { from = "Both", when = "p", action = say(1) } })
    assert.same({ "+Both +L +L1 +R +R1", "1" }, { tick(), tick "p" })
  end)

  it("let an outer transition win, or with inner precedence an inner one of any region", function()
    for precedence, expected in pairs { outer = "-R1 -R -L1 -L -Both +Out", inner = "-R1 +R2" } do
      local machine = body({ { "Both", "Out", when = "p" } }, nil, { when = "p" })
      machine.precedence = precedence
      local tick = play(machine)
      tick()
      assert.equal(expected, tick "p")
    end
  end)

  it("let the earlier of two that conflict win", function()
    local machine = body({}, { when = "p" })
    machine.states[1].states[2].transitions = { { "R1", "/Out", when = "p" } }
    local tick = play(machine)
    tick()
    assert.same({ "-L1 +L2", "-R1 -R -L2 -L -Both +Out" }, { tick "p", tick "p" })
  end)

  it("can each be given a target", function()
    local tick = play(body { { "Both", "Out", when = "p" }, { "Out", { "Both/L/L2", "Both/R/R2" } } })
    tick "p"
    assert.equal("-Out +Both +L +L2 +R +R2", tick())
  end)

  it("end their level when all have ended, and fail it if one did", function()
    for final, expected in pairs { success = "Out", failure = "Lost" } do
      local machine = body(
        { { "Both", "Out", when = "succeeded()" }, { "Both", "Lost", when = "failed()" } },
        { when = "p" },
        { when = "q" }
      )
      local regions = machine.states[1].states
      regions[1].states[2], regions[2].states[2] = { "L2", final = final }, { "R2", final = "success" }
      machine.states[3] = "Lost"
      local tick, agent = play(machine)
      assert.same({ "", "-R1 +R2" }, { tick "p" and tick(), tick "q" })
      tick()
      assert.equal(expected, leaves(agent))

      local top, alone = play { regions = true, states = regions }
      assert.same({ "running", final }, { top "p" and alone:status(), top "q" and alone:status() })
    end
  end)

  it("keep their places in a snapshot and through a swap", function()
    local tick, agent = play(body({}, { when = "p" }, { when = "q" }))
    tick "p"
    local saved = agent:save()
    tick "q"
    assert(agent:restore(saved))
    assert.equal("Both/L/L2 Both/R/R1", leaves(agent))

    local edited = body {}
    edited.states[1].states = { pair("N", "N1", "N2"), pair("R", "R3", "R2"), pair("L", "L1", "L2") }
    assert.equal("-R1 +N +N1 +R3", tick("", swap(edited)))
    assert.equal("Both/N/N1 Both/R/R3 Both/L/L2", leaves(agent))

    edited.states[1].regions = false
    assert.same({ "-L2 -L -R3 -R", "Both/N/N1" }, { tick("", swap(edited)), leaves(agent) })
    edited.states[1].regions = true
    assert.equal("+R +R3 +L +L1", tick("", swap(edited)))
  end)
end)

describe("a parallel", function()
  it("has a leaf for each branch that runs", function()
    local tick, agent = play({ root = { kind = "parallel", name = "both", children = { "a", "b", "c" } } }, {
      a = "running",
      b = "success",
      c = "running",
    })
    tick()
    assert.equal("both/a both/c", leaves(agent))
  end)
end)

describe("a machine that settles", function()
  it(
    "follows its start and each step with transitions that have no event, then with what it raised",
    function()
      local tick, agent = play {
        settle = true,
        states = { "A", "B", { "C", entry = { kind = "send", message = "alarm" } }, "D", "E", "Early" },
        transitions = {
          { "A", "B" },
          { "B", "C", on = "alarm" },
          { "C", "Early", on = "alarm" },
          { "C", "D" },
          { "D", "E", on = "alarm" },
        },
      }
      assert.equal("+A -A +B", tick("", "start"))
      agent:send "alarm"
      assert.same({ "-B +C -C +D -D +E", "" }, { tick(), tick() })
    end
  )

  it("fails a tick in which it spins, tells the trail, and tries again", function()
    local tick, agent = play {
      settle = true,
      states = { "A", "B", "C" },
      transitions = { { "A", "B", when = "p" }, { "B", "C" }, { "C", "A" } },
    }
    tick()
    assert.equal(1000, select(2, tick("p"):gsub("%+", "")))
    assert.same({ "failure", "CABCABCA" }, { agent:status(), table.concat(agent:trail()) })
    assert.same({ "-B +C -C +A", "running", {} }, { tick(), agent:status(), agent:trail() })
  end)
end)

describe("a marker", function()
  local function machine(kind)
    local work = body({}, { when = "p" })
    work[1], work.states[3] = "Work", { "Back", marker = kind }
    work.transitions = { { "Back", "Out", action = say(1) } }
    return {
      states = { "Rest", work },
      transitions = { { "Rest", "Work/Back", when = "q" }, { "Work", "Rest", when = "q" } },
    }
  end

  local function worked(kind)
    local definition = machine(kind)
    table.insert(definition.states[2].transitions, { "Out", "Both" })
    local tick, agent = play(definition)
    assert.equal("+Rest -Rest +Work 1 +Out", tick "q")
    assert.same({ "-Out +Both +L +L1 +R +R1", "-L1 +L2" }, { tick(), tick "p" })
    tick "q"
    return tick, agent
  end

  for kind, expected in pairs {
    initial = "-Rest +Work 1 +Out",
    shallow = "-Rest +Work +Both +L +L1 +R +R1",
    deep = "-Rest +Work +Both +L +L2 +R +R1",
  } do
    it("that is " .. kind .. " leads where it should the second time, even after a swap", function()
      local tick = worked(kind)
      local edited = machine(kind)
      table.insert(edited.states, "Extra")
      table.insert(edited.states[2].states[1].states[1].states, 2, "Between")
      assert.same({ "", expected }, { tick("", swap(edited)), tick "q" })
    end)
  end

  it("recalls the holder of a state that a swap has removed", function()
    local tick = worked "deep"
    local edited = machine "deep"
    edited.states[2].states[1].states[1] = pair("L", "L3", "L1")
    tick("", swap(edited))
    assert.equal("-Rest +Work +Both +L +L3 +R +R1", tick "q")
  end)
end)

describe("a transition that stays inside its source", function()
  it("leaves only what that holds", function()
    local tick = play {
      states = { pair("P", "A", "B") },
      transitions = { { "P", "P/B", when = "p", inside = true }, { "P", "P/B", when = "q" } },
    }
    assert.same({ "+P +A -A +B", "-B -P +P +B" }, { tick "p", tick "q" })
  end)
end)
