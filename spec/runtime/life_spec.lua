local stage = require "spec.runtime.stage"

local play, say = stage.play, stage.say

local function worker()
  local count = { kind = "set", variable = "n", value = "n + 1" }
  return {
    variables = { "n" },
    states = {
      {
        "Out",
        history = "shallow",
        entry = { count },
        exit = "bye",
        states = { { "A", action = "a" }, { "B", action = "b" } },
        transitions = { { "A", "B", when = "p" } },
      },
    },
  }
end

local function swap(definition)
  return function(agent)
    assert(agent.crowd:swap(stage.compile(definition)))
  end
end

local function restore(snapshot)
  return function(agent)
    assert(agent:restore(snapshot))
  end
end

describe("an agent", function()
  it("stops with every halt and exit, once, and starts again with its variables and history", function()
    local tick, agent = play(worker())
    assert.same({ "+Out +A", "" }, { tick("", "start"), tick("", "start") })
    assert.same({ "a! ~a -A +B", "b!" }, { tick "p", tick() })
    assert.same({ "~b -B bye! -Out", "", "" }, { tick("", "stop"), tick("", "stop"), tick() })
    assert.same({ {} }, { agent:active(), agent:status() })
    assert.same({ "+Out +B", 2 }, { tick("", "start"), agent:get "n" })
  end)

  it("is as new after a reset", function()
    local tick, agent = play(worker())
    local new = agent:save()
    tick "p"
    tick()
    assert.equal("~b -B bye! -Out", tick("", "reset"))
    assert.equal(new, agent:save())
  end)

  it("halts every running leaf of a tree when it stops", function()
    local tick = play(
      { root = { kind = "parallel", children = { "a", "b" } } },
      { a = "running", b = "running" }
    )
    assert.same({ "a! b!", "~a ~b", "", "a! b!" }, { tick(), tick("", "stop"), tick("", "start"), tick() })
  end)
end)

describe("a snapshot", function()
  it("rolls an agent back without a halt or an entry", function()
    local tick, agent = play(worker())
    tick()
    local snapshot = agent:save { compact = true }
    tick "p"
    assert.same({ "", "a" }, { tick("", restore(snapshot)), tick() })
  end)

  it("goes into an edited behaviour unless it is compact", function()
    local tick, agent = play(worker())
    tick "p"
    tick()
    local edited = worker()
    edited.states[1].states[2], edited.states[1].transitions = nil, nil
    local other_tick, other = play(edited)
    local ok, message, code = other:restore(agent:save { compact = true })
    assert.same({ nil, "invalid" }, { ok, code })
    assert.matches("save a portable one", message)
    assert.equal("~b -B +A", other_tick("", restore(agent:save())))
    assert.same({ "a!", 1 }, { other_tick(), other:get "n" })
  end)

  it("lets the exits of what is gone read sensors that the edited behaviour does not", function()
    local tick, agent = play { states = { { "A", exit = { say "x" } } } }
    tick()
    assert.equal("7 -A +B", play { states = { "B" } }("", restore(agent:save())))
  end)
end)

describe("a swap", function()
  it("keeps an agent's place, running action and variables, wherever they have moved", function()
    local tick, agent = play(worker())
    tick "p"
    tick()
    local edited = worker()
    table.insert(edited.variables, 1, { "fresh", default = 4 })
    table.insert(edited.states[1].states, 1, { "New", action = "c" })
    assert.same({ "", "b" }, { tick("", swap(edited)), tick() })
    assert.same({ 1, 4 }, { agent:get "n", agent:get "fresh" })
  end)

  it("leaves a state that is gone, and starts again from the nearest level", function()
    local tick = play(worker())
    tick()
    local edited = worker()
    edited.states[1].states[1], edited.states[1].transitions = { "C", action = "c" }, nil
    assert.same({ "~a -A +C", "c!" }, { tick("", swap(edited)), tick() })
    assert.equal("~c -C bye! -Out +Other 7", tick("", swap { states = { { "Other", entry = { say "x" } } } }))
  end)

  it("restarts the states of a machine in a tree, and keeps the node running", function()
    local function tree(state)
      return { root = { kind = "machine", states = { state }, on_halt = "bye" } }
    end
    local tick = play(tree "A")
    assert.equal("+A", tick())
    assert.same({ "-A +B", "-B bye!" }, { tick("", swap(tree "B")), tick("", "stop") })
  end)

  it("halts an action that its state has lost, and enters states that it has gained", function()
    local tick = play { states = { { "A", action = "a" } } }
    tick()
    assert.equal("~a +B", tick("", swap { states = { { "A", states = { "B" } } } }))
  end)

  it("resumes a sequence at its running child, or starts it again if that is gone", function()
    local function sequence(...)
      return { root = { kind = "sequence", children = { ... } } }
    end
    local tick = play(sequence("a", "b"), { b = "running" })
    assert.equal("a! b!", tick())
    assert.same({ "", "b" }, { tick("", swap(sequence("c", "a", "b"))), tick() })
    assert.same({ "~b", "c! a!" }, { tick("", swap(sequence("c", "a"))), tick() })
  end)

  it("gives a running scope's new variable the value that entering would have", function()
    local function tree(...)
      local body = { kind = "sequence", children = { "a", say "n", ... } }
      return { variables = { "n" }, root = { kind = "scope", children = { body } } }
    end
    local results = { a = "running" }
    local tick, agent = play(tree(), results)
    agent:set("n", 5)
    tick()
    tick("", swap(tree { kind = "set", variable = "n", value = 1 }))
    results.a = "success"
    assert.same({ "a 5", 5 }, { tick(), agent:get "n" })
  end)

  it("switches between a machine and a tree, and leaves a stopped agent stopped", function()
    local tick = play(worker(), { c = "running" })
    tick()
    assert.same({ "~a -A bye! -Out", "c!" }, { tick("", swap { root = "c" }), tick() })
    assert.same({ "~c", "", "" }, { tick("", "stop"), tick("", swap(worker())), tick() })
  end)

  it("changes nothing if the game lacks what the new behaviour needs", function()
    local agent = assert(stage.compile({ states = { "A" } }):agent())
    agent:tick()
    local before = agent:save()
    local ok, message = agent.crowd:swap(stage.compile { root = "c" })
    assert.same({ nil, before }, { ok, agent:save() })
    assert.matches("the action 'c'", message)
  end)
end)

describe("an observer", function()
  local function watch(definition)
    local tick, agent = play(definition, { a = "running" })
    local log = {}
    agent.crowd:observe(function(seen, line)
      log[#log + 1] = ("%s %s: %s"):format(seen.what, table.concat(seen.path, "/"), seen.why)
      log.line = seen.what == "transition" and line or log.line
    end)
    return tick, log, agent
  end

  it("hears each happening with its reason, until it is removed", function()
    local tick, log, agent = watch(worker())
    tick "p"
    tick("", "stop")
    tick("", "start")
    agent.crowd:observe(nil)
    tick("", "stop")
    assert.same({
      "enter Out: start",
      "enter Out/A: initial",
      "transition Out/A: transition",
      "halt Out/A/a: transition",
      "exit Out/A: transition",
      "enter Out/B: transition",
      "exit Out/B: stop",
      "exit Out: stop",
      "enter Out: start",
      "enter Out/B: history",
    }, { table.unpack(log) })
  end)

  it("hears why a node was halted", function()
    local function halt_of(root, truths)
      local tick, log = watch { root = root }
      tick()
      tick(truths)
      return table.concat(log, "\n"):match "halt [^\n]*"
    end
    local urgent = { kind = "action", action = "b", guard = { kind = "condition", when = "p" } }
    local guarded = { kind = "action", action = "a", guard = { kind = "condition", when = "not p" } }
    assert.equal("halt a: guard", halt_of(guarded, "p"))
    assert.equal(
      "halt priority/a: preemption",
      halt_of({ kind = "priority", children = { urgent, "a" } }, "p")
    )
    assert.equal("halt timeout/a: timeout", halt_of { kind = "timeout", duration = 10, children = { "a" } })
  end)

  it("gets lines of JSON in which names stay text", function()
    local tick, log = watch { states = { 'Say "\\', "Ñu" }, transitions = { { 'Say "\\', "Ñu" } } }
    tick()
    assert.equal(
      '{"agent":1,"time":10,"what":"transition","why":"transition","path":["Say \\u0022\\u005c"],'
        .. '"part":2,"transition":1,"target":"Ñu"}\n',
      log.line
    )
  end)
end)
