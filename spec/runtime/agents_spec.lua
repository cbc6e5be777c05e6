local boceto = require "boceto"
local library = require "spec.support.library"

local repo = library.create {
  library.keeper(),
  boceto.machine {
    name = "Scorer",
    states = { "Wait", "Cheer" },
    transitions = { { "Wait", "Cheer", when = "score > 0" } },
  },
}
local keeper, scorer = assert(repo:compile "Keeper"), assert(repo:compile "Scorer")

local function nothing() end

local function host(cover, can_kick)
  return {
    sensors = { canKick = can_kick or false },
    actions = { ["Cover Goal"] = cover or nothing, Kick = nothing },
  }
end

local function raises(text, call, ...)
  local ok, message = pcall(call, ...)
  assert.is_false(ok)
  assert.matches(text, message, 1, true)
end

describe("a Lua agent", function()
  it("shares its program, and owns its state", function()
    local crowd <close> = assert(keeper:crowd(
      3,
      host(nil, function(agent)
        return agent.near
      end)
    ))
    crowd[2].near = true
    crowd:tick()
    assert.same(
      { { "Cover" }, { "Clear" }, { "Cover" } },
      { crowd[1]:active(), crowd[2]:active(), crowd[3]:active() }
    )
    assert.same({ { "canKick" }, { "Cover Goal", "Kick" } }, { keeper.sensors, keeper.actions })
  end)

  it("runs from a program's bytes, with the repository closed", function()
    local other = library.create { library.keeper() }
    local bytes = assert(other:compile "Keeper").bytes
    other:close()
    local agent = assert(assert(boceto.program(bytes)):agent(host(nil, true)))
    assert.equal("running", agent:tick(16))
    assert.same({ "Clear" }, agent:active())
  end)

  it("names what the host lacks", function()
    local sensor = "'Keeper' reads the sensor 'canKick' (add it to the sensors given)"
    local action = "'Keeper' runs the action 'Cover Goal' (add it to the actions given)"
    assert.same({ nil, sensor, "unknown" }, { keeper:agent() })
    assert.same({ nil, action, "unknown" }, { keeper:agent { sensors = { canKick = true } } })
  end)

  it("blames the caller for arguments of the wrong type", function()
    local agent = assert(keeper:agent(host()))
    for text, misuse in pairs {
      ["no option 'sensor'"] = function()
        keeper:agent { sensor = {} }
      end,
      ["the sensors must be a table"] = function()
        keeper:agent { sensors = 1 }
      end,
      ["the actions must be a table"] = function()
        keeper:crowd(1, { actions = nothing })
      end,
      ["'Cover Goal' must be a function"] = function()
        keeper:agent(host "run")
      end,
      ["halt = function"] = function()
        keeper:agent(host { run = nothing, halt = 1 })
      end,
      ["whole number, not -1"] = function()
        keeper:crowd(-1, host())
      end,
      ["whole number, not 1.5"] = function()
        keeper:crowd(1.5, host())
      end,
      ["whole number, not nil"] = function()
        keeper:crowd()
      end,
      ["not a program (call its methods with a colon)"] = function()
        keeper.agent(host())
      end,
      ["colon"] = function()
        agent.tick()
      end,
      ["number expected"] = function()
        agent:tick "soon"
      end,
      ["milliseconds"] = function()
        agent:tick(-1)
      end,
      ["number expected, got string"] = function()
        agent.crowd:tick "16"
      end,
      ["not negative"] = function()
        agent.crowd:tick(-1)
      end,
      ["not an agent or a crowd"] = function()
        agent.crowd.tick(keeper)
      end,
      ["program expected"] = function()
        agent.crowd:swap(agent.crowd)
      end,
      ["finite"] = function()
        agent:tick(0 / 0)
      end,
      ["must be a function"] = function()
        agent.crowd:observe(1)
      end,
    } do
      raises(text, misuse)
      raises("agents_spec.lua:", misuse)
    end
    assert.equal("running", agent:tick())
  end)

  it("refuses a reading or a result of the wrong type", function()
    local function tick(program, given)
      assert(program:agent(given)):tick()
    end
    raises("the sensor 'score' gave '1' (it must give a number)", tick, scorer, { sensors = { score = "1" } })
    raises("the sensor 'score' gave 'nil'", tick, scorer, { sensors = { score = nothing } })
    raises("the sensor 'score' gave 'true'", tick, scorer, { sensors = { score = true } })
    raises("the sensor 'canKick' gave '0' (it must give a boolean)", tick, keeper, host(nil, 0))
    raises(
      "the action 'Cover Goal' returned 'done'",
      tick,
      keeper,
      host(function()
        return "done"
      end)
    )
  end)

  it("gets its arguments by name, and refuses a number for a boolean", function()
    assert(
      repo:declare { actions = { { "Run", parameters = { { "speed" }, { "sprint", default = true } } } } }
    )
    local program = assert(repo:compile(boceto.machine {
      variables = { { "tired", "boolean" } },
      states = { { "Go", action = { "Run", args = { speed = "score * 2" } } } },
    }))
    local agent = assert(program:agent {
      sensors = { score = 1.25 },
      actions = {
        Run = function(self, args)
          self.got = args
        end,
      },
    })
    agent:tick()
    assert.same({ speed = 2.5, sprint = true }, agent.got)
    raises("'tired' is a boolean, so it cannot be a number", agent.set, agent, "tired", 0)
  end)

  it("ends the tick, raises a callback's first error as it was, and can go on", function()
    local fault, calls = {}, 0
    local crowd = assert(keeper:crowd(
      2,
      host(function()
        calls = calls + 1
        error(calls == 1 and fault or "later")
      end, true)
    ))
    assert.equal(fault, select(2, pcall(crowd.tick, crowd)))
    assert.equal(2, calls)
    assert.same({ "Clear" }, crowd[2]:active())
    crowd:tick()
  end)

  it("raises the errors of sensors, halts and observers", function()
    local function fail()
      error "broken"
    end
    local observed = assert(keeper:agent(host()))
    observed.crowd:observe(fail)
    for _, agent in ipairs {
      observed,
      keeper:agent(host(nil, fail)),
      (keeper:agent(host({ run = nothing, halt = fail }, true))),
    } do
      raises("broken", agent.tick, agent)
    end
  end)

  it("refuses to be ticked, stopped or closed by its own callbacks", function()
    local inside
    local agent = assert(keeper:agent(host(function(self)
      inside(self)
    end)))
    local function close(self)
      self.crowd:close()
    end
    for _, call in ipairs { agent.tick, agent.start, agent.stop, agent.reset, close } do
      inside = call
      raises("the agent is busy", agent.tick, agent)
    end
    inside = agent.active
    assert.equal("running", agent:tick())
  end)

  it("keeps what the callbacks of a swap do to any agent of its crowd", function()
    local function program(state, variables)
      return assert(repo:compile(boceto.machine {
        variables = variables,
        states = { { state, entry = "Kick", exit = "Cover Goal" } },
      }))
    end
    local function count(name)
      return function(self)
        for _, agent in ipairs(self.crowd) do
          agent:set(name, agent:get(name) + 1)
        end
      end
    end
    local heard, entering = {}, nothing
    local crowd = assert(program("Old", { "exits" }):crowd(2, {
      actions = {
        ["Cover Goal"] = count "exits",
        Kick = function(self)
          entering(self)
        end,
      },
    }))
    crowd:tick()
    entering = count "entries"
    crowd:observe(function(seen)
      table.insert(heard, seen.what .. " " .. crowd[seen.agent]:active()[1])
      if seen.what == "enter" then
        crowd:observe(nil)
      end
    end)
    assert(crowd:swap(program("New", { "entries", "exits" })))
    crowd:tick()
    assert.same({ "exit Old", "exit Old", "enter New" }, heard)
    for _, agent in ipairs(crowd) do
      assert.same({ 2, 2 }, { agent:get "exits", agent:get "entries" })
    end
  end)

  it("may tick another crowd from a callback", function()
    local other = assert(keeper:agent(host(nil, true)))
    assert(keeper:agent(host(function()
      other:tick()
    end))):tick()
    assert.same({ "Clear" }, other:active())
  end)

  it("outlives the coroutine that made it, in which a callback cannot yield", function()
    local yields, agent = true, nil
    raises(
      "yield",
      coroutine.wrap(function()
        agent = assert(keeper:agent(host(function()
          return yields and coroutine.yield() or nil
        end)))
        agent:tick()
      end)
    )
    yields = false
    collectgarbage()
    assert.equal("running", agent:tick())
  end)

  it("raises after its crowd is closed, which may happen twice", function()
    local agent = assert(keeper:agent(host()))
    do
      local _ <close> = agent.crowd
    end
    agent.crowd:close()
    for _, method in ipairs { "tick", "start", "stop", "reset", "status", "active", "save" } do
      raises("closed", agent[method], agent)
    end
    raises("closed", agent.crowd.tick, agent.crowd)
  end)

  it("keeps its program and callbacks from the collector, and no longer than it lives", function()
    local weak = setmetatable({}, { __mode = "v" })
    local function use()
      local agent
      agent = assert(assert(repo:compile "Keeper"):crowd(
        2,
        host(function()
          collectgarbage()
          agent.ran = true
        end, true)
      ))[2]
      collectgarbage()
      collectgarbage()
      agent:tick()
      assert.same({ true, { "Clear" } }, { agent.ran, agent:active() })
      weak[1] = agent
    end
    use()
    collectgarbage()
    collectgarbage()
    assert.is_nil(weak[1])
  end)
end)
