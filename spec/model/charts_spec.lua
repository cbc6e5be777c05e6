local boceto = require "boceto"
local core = require "boceto.core"
local shorthand = require "boceto.behaviour.shorthand"
local tables = require "boceto.host.tables"

local function model(declarations)
  return assert(core.model(assert(core.copy("model", shorthand.model(declarations)))))
end

local GAME = model {
  sensors = { { "near", "boolean" } },
  events = { "alarm", "hit", "hit.hard", "hitch" },
  queue = 5,
}

local function link(fields, library, game)
  fields.name = "M"
  local function resolve(name)
    return (library or {})[name]
  end
  return core.plan(boceto.machine(fields), game or GAME, resolve, "running", 100)
end

local function plan_of(...)
  return assert(link(...)):describe()
end

local function faults_of(...)
  return tables.map(select(4, link(...)) or {}, function(fault)
    return fault.message
  end)
end

local function part(plan, name)
  return tables.by_name(plan.parts)[name]
end

---Body has the regions Legs and Arms, and Dead is beside it.
local function body(outer, inner)
  return {
    states = {
      {
        "Body",
        regions = true,
        states = { { "Legs", states = { "Stand", "Walk" } }, { "Arms", states = { "Rest", "Aim" } } },
        transitions = inner,
      },
      "Dead",
    },
    transitions = outer,
  }
end

describe("linking `on`", function()
  local function events_of(on)
    local plan = plan_of { states = { "A", "B" }, transitions = { { "A", "B", on = on } } }
    return tables.map(part(plan, "A").edges[1].on, function(index)
      return plan.events[index].name
    end)
  end

  it("finds each event once, by its name or by a start of it", function()
    assert.same({ "hit", "hit.hard" }, events_of "hit")
    assert.same({ "hit.hard", "alarm", "hit" }, events_of { "hit.hard", "alarm", "hit" })
    assert.same({ "alarm", "hit", "hit.hard", "hitch" }, events_of "*")
  end)

  it("keeps the events in the whole condition, and out of the rest", function()
    local text = require("boceto.behaviour.expressions").text
    local plan = plan_of {
      states = { "A", "B" },
      transitions = { { "A", "B", on = { "alarm", "hitch" }, when = "near" } },
    }
    local edge = part(plan, "A").edges[1]
    assert.same({ "(alarm or hitch) and near", "near", 5 }, { text(edge.when), text(edge.rest), plan.queue })
  end)

  it("gives no queue to a machine that only tests events", function()
    assert.is_nil(plan_of({ states = { "A" }, transitions = { { "A", "A", when = "alarm or hit" } } }).queue)
  end)

  it("refuses what is no event", function()
    local function refusal(on, game)
      return faults_of({ states = { "A" }, transitions = { { "A", "A", on = on } } }, nil, game)
    end
    assert.same({ "no event 'alram' (did you mean 'alarm'?)" }, refusal "alram")
    assert.same(
      { "a transition is on 'near', which is a sensor and no event (test it in 'when')" },
      refusal "near"
    )
    assert.matches("on any event, but there is none", refusal("*", model {})[1])
  end)
end)

describe("linking regions", function()
  it("gives each transition the nearest holder of its ends", function()
    local plan = plan_of(body({ { "Dead", { "Walk", "Aim" } }, { "Body", "Walk" } }, {
      { "Legs", "Aim" },
      { "Legs", "Walk", inside = true },
      { from = "Legs" },
    }))
    local function domains(name)
      return tables.map(part(plan, name).edges, function(edge)
        return edge.domain and edge.domain.name or false
      end)
    end
    assert.same(
      { { "M" }, { "M" }, { "Body", "Legs", false } },
      { domains "Dead", domains "Body", domains "Legs" }
    )
    assert.equal(part(plan, "Aim"), part(plan, "Dead").edges[1].also[1])
    assert.is_nil(part(plan, "Body").initial)
  end)

  it("refuses targets that cannot all be active", function()
    for _, targets in ipairs { { "Stand", "Walk" }, { "Legs", "Walk" }, { "Walk", "Dead" }, { "Aim", "Aim" } } do
      local text = "a transition between regions that cannot be: it goes to both '%s' and '%s' %s"
      assert.same(
        { text:format(targets[1], targets[2], "(give it at most one target in each region)") },
        faults_of(body { { "Dead", targets } })
      )
    end
    assert.matches("it goes from any of them to 'Aim'", faults_of(body(nil, { { "*", "Aim" } }))[1])
    assert.matches("has 'also' but no 'to'", faults_of(body { { from = "Dead", also = "Aim" } })[1])
  end)

  it("refuses a transition that cannot stay inside its source", function()
    assert.matches("stays inside 'Legs', but", faults_of(body(nil, { { "Legs", "Aim", inside = true } }))[1])
    assert.matches("stays inside 'Legs', but", faults_of(body(nil, { { "Legs", "Legs", inside = true } }))[1])
    assert.matches("'Body', which has regions", faults_of(body { { "Body", "Aim", inside = true } })[1])
  end)

  it("bounds the regions of a machine, with those of the machines that it uses", function()
    local function wide(count)
      local states = {}
      for i = 1, count do
        states[i] = "R" .. i
      end
      return { Wide = boceto.machine { name = "Wide", regions = true, states = states } }
    end
    local function twice()
      return { states = { { "A", use = "Wide" }, { "B", use = "Wide" } } }
    end
    assert.same({}, faults_of(twice(), wide(128)))
    assert.matches("'M' has more than 256 regions", faults_of(twice(), wide(129))[1])
  end)
end)

describe("linking a machine that another uses", function()
  it("takes its states only if it steps by the same rules", function()
    local library = { Inner = boceto.machine { name = "Inner", settle = true, states = { "X" } } }
    local alike = part(plan_of({ settle = true, states = { { "A", use = "Inner" } } }, library), "A")
    assert.equal("X", alike.children[1].name)
    local unlike = part(plan_of({ states = { { "A", use = "Inner" } } }, library), "A")
    assert.same({ 0, "machine", true }, { #unlike.children, unlike.tree.kind, unlike.tree.settle })
  end)
end)

describe("linking a marker", function()
  local function faults(transitions, marker)
    local states = { "A", marker or { "H", marker = "deep" } }
    return faults_of { states = { { "P", states = states, transitions = transitions }, "Out" } }
  end

  it("wants one plain transition, into its own level", function()
    assert.same({}, faults { { "H", "A" }, { "*", "H", on = "hit" } })
    for text, transitions in pairs {
      ["has no transition"] = {},
      ["has more than one transition"] = { { "H", "A" }, { "H", "A" } },
      ["has a transition that waits"] = { { "H", "A", when = "near" } },
      ["does not lead into its own level"] = { { "H", "Out" } },
      ["leads to a marker of its own level"] = { { "H", "H" } },
    } do
      local found = faults(transitions)
      assert.equal(1, #found)
      assert.matches("the marker 'H' " .. text, found[1])
    end
  end)

  it("lets it hold nothing", function()
    assert.matches("holds nothing", faults({ { "H", "A" } }, { "H", marker = "deep", final = "success" })[1])
  end)
end)
