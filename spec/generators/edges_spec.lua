-- What `generator test` cannot draw: bodies, an edited game model, and the halts that loading runs.
local boceto = require "boceto"
local support = require "spec.support"

local function generated(model, behaviour, options)
  local repo <close> = assert(boceto.create(support.temp_folder(), model))
  return assert(load((select(2, next(assert(repo:generate("lua", { behaviour }, options)))))))()
end

local function noting_game(calls)
  return setmetatable({}, {
    __index = function(_, name)
      return function(_, first)
        calls[#calls + 1] = name .. (first == true and "*" or "")
        return "running"
      end
    end,
  })
end

describe("generated code", function()
  it("counts an error in a body that returns nothing as failure, and then raises it", function()
    local model = { actions = { { "Trip", bodies = { lua = 'error("tripped", 0)' } }, "Walk" } }
    local root = { kind = "selector", children = { { "Trip" }, { "Walk" } } }
    local agent = generated(model, boceto.tree { name = "T", root = root }).new(noting_game {})
    assert.same({ false, "tripped" }, { pcall(agent.tick, agent, 1) })
    assert.equal("Walk", table.remove(agent:active()))
  end)

  it("names a sensor that gives the wrong type, and goes on after the error", function()
    local states, transitions = { "A", "B" }, { { "A", "B", when = "x == 0" } }
    local machine = boceto.machine { name = "M", states = states, transitions = transitions }
    local agent = generated({ sensors = { { "x", "number" } } }, machine).new { x = function() end }
    assert.same({ false, "the sensor x gave nil (it must give a number)" }, { pcall(agent.tick, agent, 1) })
    assert.same({ "running", { "B" } }, { agent:tick(1), agent:active() })
  end)

  it("lets an error through at once if it is told not to catch", function()
    local machine = boceto.machine {
      name = "M",
      states = { { "A", action = "Walk" }, "B" },
      transitions = { { "A", "B" } },
    }
    local agent = generated({ actions = { "Walk" } }, machine, { catch = false }).new { walk = error }
    assert.is_false(pcall(agent.tick, agent, 1))
    assert.same({ "A" }, agent:active())
  end)
end)

describe("a saved state of generated code", function()
  it("keeps the letters that wait, field by field, when messages change", function()
    local function code(messages, mailbox, args)
      local sender =
        { { kind = "send", message = "Order", to = 1, args = { amount = "n", tone = "n + 10" } } }
      sender[2] = { set = "n", value = "n + 1" }
      local states = {
        { "Send", actions = sender },
        { "Read", action = { kind = "receive", message = "Order", args = args } },
      }
      local variables = { { "n", default = 1 }, "amount", "tone", { "extra", default = 9 } }
      local transitions = { { "Send", "Read", when = "n > 3" } }
      local machine =
        boceto.machine { name = "M", variables = variables, states = states, transitions = transitions }
      return generated({ messages = messages, mailbox = mailbox }, machine)
    end
    local Old = code({ { "Order", fields = { "amount", "tone" } } }, 4, {})
    local New = code(
      { "Ping", { "Order", fields = { "extra", "tone", "amount" } } },
      2,
      { amount = "amount", tone = "tone", extra = "extra" }
    )
    local old = Old.new {}
    for _ = 1, 3 do
      old:tick(1)
      Old.deliver { old }
    end
    local new = New.new({}, old.state)
    new:tick(1)
    assert.same({ 2, 12, 0 }, { new.state.amount, new.state.tone, new.state.extra }) -- the oldest had no room
  end)

  it("halts a node that has lost its place, with what still runs in it", function()
    local function code(last)
      local children = { { "Walk" }, { last } }
      local root = {
        kind = "sequence",
        mode = "pipeline",
        children = children,
        on_halt = { { set = "n", value = "1" } },
      }
      return generated(
        { actions = { "Walk", "Run", "Hide" } },
        boceto.tree { name = "T", variables = { "n" }, root = root }
      )
    end
    local calls = {}
    local game = noting_game(calls)
    local old = code("Run").new(game)
    game.walk = function()
      return "success"
    end
    old:tick(1)
    game.walk = nil
    old:tick(1)
    local before = #calls
    local new = code("Hide").new(game, old.state)
    assert.same({ 1, "halt_walk" }, { new.state.n, table.unpack(calls, before + 1) })
    new:tick(1)
    assert.equal("walk*", calls[#calls])
  end)

  it("gives the log's reason for entering what is new", function()
    local function code(second)
      local machine =
        boceto.machine { name = "M", states = { "A", second }, transitions = { { "A", second } } }
      return generated({}, machine, { log = true })
    end
    local game = {
      log = function(self, line)
        self.last = line
      end,
    }
    local old = code("B").new(game)
    old:tick(5)
    code("C").new(game, old.state)
    assert.equal('{"agent":1,"time":5,"what":"enter","why":"swap","path":["A"],"part":2}', game.last)
  end)
end)
