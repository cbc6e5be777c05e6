local boceto = require "boceto"
local support = require "spec.support"

describe("reach", function()
  local repo
  setup(function()
    repo = assert(boceto.create(support.temp_folder() .. "/game", {
      name = "game",
      sensors = { { "canKick", "boolean" }, { "health", "number" }, { "x", "number" }, { "y", "number" } },
      actions = { "Kick" },
      team = { { "plan", "symbol" } },
    }))
  end)
  teardown(function()
    repo:close()
  end)

  local function way(behaviour, name)
    return assert(assert(repo:debugger(behaviour)):reach(name, { ticks = 60 }))
  end
  local function mortal(when, more)
    local transitions = { { "*", "Dead", when = "health <= 0" }, { "A", "B", when = when }, more }
    return { name = "M", states = { "A", "B", "C", "Dead" }, transitions = transitions }
  end

  it("keeps clear of a transition that the first tick would take", function()
    assert.same({ { canKick = true, health = 1 } }, way(boceto.machine(mortal "canKick"), "B"))
  end)

  it("solves each step of the way, with the variables as they are", function()
    local machine =
      mortal("x - y > 3.25 and x - y < 3.26 and y == limit", { "B", "C", when = "plan == 'go'" })
    machine.variables = { { "limit", default = 700 } }
    local inputs = way(boceto.machine(machine), "C")
    assert.same({ 2, 700 }, { #inputs, inputs[1].y })
    assert.same({ "C" }, assert(repo:trace(boceto.machine(machine), inputs))[2].active)
  end)

  it("solves for the length of a tick", function()
    local inputs = way(boceto.machine(mortal("canKick", { "B", "C", when = "elapsed() == 12345" })), "C")
    assert.equal(12345, inputs[2]["$dt"])
  end)

  it("solves for a machine under a guard", function()
    local machine = mortal "canKick"
    local node =
      { kind = "machine", guard = "x == 77", states = machine.states, transitions = machine.transitions }
    local tree = boceto.tree { name = "T", root = { priority = { node, "Kick" } } }
    local inputs = way(tree, "B")
    assert.equal("B", table.remove(table.remove(assert(repo:trace(tree, inputs))).active))
  end)
end)
