require "boceto"
local core = require "boceto.core"
local shorthand = require "boceto.behaviour.shorthand"

describe("what a plan was written as", function()
  it("is known for each state, step and transition, also through a reference", function()
    local used = shorthand.behaviour { name = "Used", root = { sequence = { "Walk", "Shoot" } } }
    local machine = shorthand.behaviour {
      states = {
        { name = "A", initial = true, action = "Walk" },
        { name = "B", use = "Used" },
        { name = "C" },
      },
      transitions = { { from = "*", to = "C", when = "near" } },
    }
    local plan <close> = assert(core.plan(machine, nil, function()
      return used
    end, "comparing"))
    local sources = {}
    local a, b = table.unpack(plan:describe(sources).root.children)
    assert.equal(machine.states[1], sources[a])
    assert.equal(machine.states[1].actions[1], sources[a.actions[1]])
    assert.equal(used.root.children[2], sources[b.tree.children[2]])
    assert.equal(machine.transitions[1], sources[a.edges[1]])
    assert.equal(machine.transitions[1], sources[b.edges[1]])
  end)
end)
