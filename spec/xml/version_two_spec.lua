local boceto = require "boceto"
local core = require "boceto.core"
local guards = require "spec.support.guard"

local HEAD =
  '<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="M">'

local function version(bytes)
  return bytes:match "urn:boceto:(%d)"
end

describe("version 2 of the extension", function()
  it("is written for each new field, type and kind, and for nothing else", function()
    local function machine(more, state, transition)
      more.states, more.transitions = { state or "A" }, { transition }
      more.variables = more.variables or { "v" }
      return version(assert(core.write_behaviour(boceto.machine(more))))
    end
    assert.equal("1", machine { precedence = "outer", constants = {} })
    assert.equal("1", machine({}, nil, { "A", { "A" }, on = {}, inside = false }))
    for i, found in ipairs {
      machine { regions = true },
      machine { precedence = "inner" },
      machine { settle = true },
      machine { constants = { c = 1 } },
      machine { variables = { { "v", "vec3" } } },
      machine({}, { "A", marker = "deep" }),
      machine({}, { "A", entry = { "Go", guard = "v" } }),
      machine({}, { "A", tree = { cancel = "e" } }),
      machine({}, { "A", action = { send = "e", delay = 0 } }),
      machine({}, nil, { "A", on = "e" }),
      machine({}, nil, { "A", { "A", "A" } }),
      machine({}, nil, { "A", "A", inside = true }),
    } do
      assert.equal("2", found, i)
    end
  end)

  it("comes and goes with an edit, which leaves the rest of the file as it was", function()
    local first = assert(core.write_behaviour(boceto.machine { variables = { "v" }, states = { "A" } }))
    first = first:gsub("xmlns:bo", "xmlns:b"):gsub("<bo:", "<!-- mine --><b:")
    local behaviour = assert(core.read_behaviour(first))
    behaviour.settle = true
    local second = assert(core.write_behaviour(behaviour, first))
    assert.equal(first, (second:gsub("boceto:2", "boceto:1"):gsub(' b:settle="true"', "")))
    assert.equal("2", version(second))
    behaviour = assert(core.read_behaviour(second))
    behaviour.settle = nil
    assert.equal(first, core.write_behaviour(behaviour, second))
  end)

  it("gives a constant the type of its value, and keeps that when the value changes", function()
    local values = ""
    for i, value in ipairs { "1,5", "TRUE", " 1.0  2", "1 2 3", "idle" } do
      values = values .. ('<bo:constant name="c%d" value="%s"/>'):format(i, value)
    end
    local bytes = HEAD .. values .. "</compCompuesto>"
    local behaviour = assert(core.read_behaviour(bytes))
    assert.same({
      { name = "c1", type = "number", value = 1.5 },
      { name = "c2", type = "boolean", value = true },
      { name = "c3", type = "vec2", value = { 1, 2 } },
      { name = "c4", type = "vec3", value = { 1, 2, 3 } },
      { name = "c5", type = "symbol", value = "idle" },
    }, behaviour.constants)
    assert.equal(bytes, core.write_behaviour(behaviour, bytes))
    behaviour.constants[5].value = 12
    assert.equal(
      "symbol",
      core.read_behaviour(assert(core.write_behaviour(behaviour, bytes))).constants[5].type
    )
  end)

  it("stores further targets by their ids, so that they survive a renaming elsewhere", function()
    local bytes = assert(core.write_behaviour(guards.guard())):gsub('"Ready"', '"Armed"')
    assert.same({ "Alive/Arms/Armed" }, core.read_behaviour(bytes).transitions[3].also)
    local sibling = boceto.machine { states = { "A", "B" }, transitions = { { "A", { "/A", "/B" } } } }
    assert.matches('<bo:also name="#2"/>', assert(core.write_behaviour(sibling)), 1, true)
  end)
end)

describe("shorthand", function()
  it("refuses what is no vector, and what is no list of events", function()
    for _, value in ipairs { { 1 }, { 1, 2, 3, 4 }, { 1, "a" }, { x = 1, y = 2 }, {} } do
      assert.error_matches(function()
        boceto.machine { variables = { { "v", "vec2", default = value } } }
      end, "'default' is a table but no vector")
    end
    assert.error_matches(function()
      boceto.machine { transitions = { { "A", on = 3 } } }
    end, "'on' is a number")
    assert.error_matches(function()
      boceto.machine { of = "Guard" }
    end, "see boceto.variant")
  end)

  it("declares an event or a constant again, with what is given changed", function()
    local repo <close> = guards.open()
    assert(
      repo:declare { events = { { "hit", description = "Ouch" } }, constants = { hearing = 12, far = true } }
    )
    local hit = assert(repo:declaration("sensor", "hit"))
    assert.same({ "Ouch", true, "amount" }, { hit.description, hit.event, hit.fields[1].name })
    assert.same(
      { { name = "hearing", type = "number", value = 12 }, { name = "far", type = "boolean", value = true } },
      repo.model.constants
    )
  end)

  it("is what a behaviour's source is written in", function()
    local repo <close> = guards.open()
    for behaviour in repo:each() do
      assert.equal(behaviour, assert(load(behaviour:source()))())
    end
  end)
end)
