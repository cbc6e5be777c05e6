local boceto = require "boceto"

local function arrows(flat)
  local list = {}
  for i, edge in ipairs(flat.edges) do
    local from, to = flat.nodes[edge.from].name, flat.nodes[edge.to].name
    list[i] = ("%s>%s:%s"):format(from, to, table.concat(edge.sensors, ","))
  end
  return list
end

describe("flattening", function()
  it("copies a composite's transitions to its leaves, and enters it at its initial leaf", function()
    local machine = boceto.machine {
      states = {
        { "Rest" },
        {
          "Fight",
          initial = true,
          states = { { "Aim", actions = { "Turn", "Look" } }, { "Hit", action = "Kick", initial = true } },
          transitions = { { "Aim", "Hit", when = "z > y and z < 3" } },
        },
      },
      transitions = { { "Rest", "Fight" }, { "Fight", "Rest", when = "tired" }, { "Fight", when = "hurt" } },
    }
    local flat = machine:flatten()
    assert.same({
      { name = "Rest", path = { "Rest" }, actions = {} },
      { name = "Aim", path = { "Fight", "Aim" }, actions = { "Turn", "Look" } },
      { name = "Hit", path = { "Fight", "Hit" }, actions = { "Kick" } },
    }, flat.nodes)
    assert.same(
      { "Rest>Hit:", "Aim>Rest:tired", "Aim>Aim:hurt", "Aim>Hit:y,z", "Hit>Rest:tired", "Hit>Hit:hurt" },
      arrows(flat)
    )
    assert.equal(3, flat.initial)
  end)

  it("leaves variables and assignments out of labels", function()
    local machine = boceto.machine {
      variables = { { "n" } },
      states = { { "A", actions = { { kind = "set", variable = "n", value = "1" }, "Kick" } } },
      transitions = { { "A", "A", when = "n < range" } },
    }
    assert.same({ "Kick" }, machine:flatten().nodes[1].actions)
    assert.same({ "A>A:range" }, arrows(machine:flatten()))
  end)

  it("keeps the order of a state's actions", function()
    local function running(...)
      return boceto.machine { states = { { "A", actions = { ... } } } }
    end
    assert.equal(1, boceto.distance(running("Turn", "Kick"), running("Kick", "Turn")))
  end)

  it("names a reference that does not resolve", function()
    local _, message, code = boceto.machine({ states = { { "A", use = "Elsewhere" } } }):flatten()
    assert.matches("flatten_spec.lua:%d+: .*'Elsewhere'", message)
    assert.equal("unknown", code)
  end)

  it("refuses a machine that grows past the limit", function()
    local function grown(leaves, exits)
      local inner, transitions = {}, {}
      for i = 1, leaves do
        inner[i] = {}
      end
      for i = 1, exits do
        transitions[i] = { "All", "All" }
      end
      return boceto.machine({ states = { { "All", states = inner } }, transitions = transitions }):flatten()
    end
    assert.equal(10000, #grown(1000, 10).edges)
    assert.matches("more than 1000 states", (select(2, grown(1001, 0))))
    assert.matches("more than 10000 transitions", (select(2, grown(1000, 11))))
  end)
end)
