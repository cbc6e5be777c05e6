local boceto = require "boceto"
local core = require "boceto.core"
local library = require "spec.support.library"
local shorthand = require "boceto.behaviour.shorthand"

local function fighter()
  return boceto.machine {
    name = "Fighter",
    states = {
      { "Idle", action = "Wait" },
      {
        "Fight",
        states = { { "Punch", actions = { "Aim", "Hit" } }, "Duck" },
        transitions = { { "Punch", "Duck", when = "hurt" }, { "Duck", "Idle" } },
      },
    },
    transitions = { { "Idle", "Fight/Duck", when = "seen" } },
  }
end

---Each transition as the core resolves it.
local function edges(behaviour)
  local found = {}
  for _, part in ipairs(assert(core.plan(behaviour, nil, nil, "storing")):describe().parts) do
    for _, edge in ipairs(part.edges) do
      found[#found + 1] = (part.description or part.name) .. ">" .. (edge.to.description or edge.to.name)
    end
  end
  table.sort(found)
  return found
end

describe("boceto.machine", function()
  it("expands shorthand, and a second expansion changes nothing", function()
    local machine = fighter()
    local fight = machine.states[2]
    assert.same(
      { "machine", true, true },
      { machine.kind, machine.states[1].initial, fight.states[1].initial }
    )
    assert.same({ "action", "Hit" }, { fight.states[1].actions[2].kind, fight.states[1].actions[2].action })
    assert.same({ 1, 2, 3 }, { machine.states[1].id, fight.id, machine.transitions[1].id })
    assert.same(core.copy("behaviour", machine), core.copy("behaviour", shorthand.behaviour(machine)))
  end)

  it("lets a later state be initial", function()
    local machine = boceto.machine { states = { "A", { "B", initial = true } } }
    assert.is_falsy(machine.states[1].initial)
  end)

  it("leaves its argument alone, and copies a table that is used twice", function()
    local state = { action = "Kick" }
    local machine = boceto.machine { states = { state, state } }
    assert.same({ action = "Kick" }, state)
    assert.same({ 1, 2 }, { machine.states[1].id, machine.states[2].id })
  end)

  it("blames the constructor's line", function()
    local build = load('\nreturn require("boceto").machine { states = { { nmae = "A" } } }', "@mine.lua")
    assert.equal(
      "mine.lua:2: 'nmae' is no field of this state (did you mean 'name'?)",
      select(2, pcall(build))
    )
    local lost = load('\n\nlocal m = require("boceto").machine(...) return m', "@mine.lua")
    local _, message = core.plan(lost { states = { "Flee" }, transitions = { { "Flee", "Flea" } } })
    assert.matches("^mine.lua:3: .*'Flea'.*did you mean 'Flee'", message)
  end)

  it("refuses a table that holds itself", function()
    local state = { "A" }
    state.states = { state }
    assert.error_matches(function()
      boceto.machine { states = { state } }
    end, "holds itself")
  end)
end)

describe("a behaviour", function()
  it("finds states by name, path and id", function()
    local machine = fighter()
    local duck = machine.states[2].states[2]
    for _, name in ipairs { "Duck", "Fight/Duck", "#2/#2" } do
      assert.equal(duck, machine:state(name))
    end
    local _, message, code = machine:state "Dock"
    assert.matches("no state 'Dock' (did you mean 'Duck'?)", message, 1, true)
    assert.equal("unknown", code)
  end)

  it("iterates in document order", function()
    local seen = {}
    for _, path in fighter():each_state() do
      seen[#seen + 1] = path
    end
    for _, from, to in fighter():each_transition() do
      seen[#seen + 1] = from.name .. ">" .. to.name
    end
    assert.same(
      { "Idle", "Fight", "Fight/Punch", "Fight/Duck", "Idle>Duck", "Punch>Duck", "Duck>Idle" },
      seen
    )
  end)

  it("adds and removes states and transitions", function()
    local machine = fighter()
    assert(machine:add_state({ "Kick", action = "Kick" }, { parent = "Fight" }))
    assert(machine:add_transition({ "Kick", "Idle" }, { position = 1 }))
    assert.equal(machine:transition("Kick", "Idle"), machine.states[2].transitions[1])
    assert(machine:remove_transition("Punch", "Duck"))
    assert.same({ "Duck>Idle", "Idle>Duck", "Kick>Idle" }, edges(machine))
    assert(machine:remove_state "Duck")
    assert(machine:remove_state "Punch")
    assert.same({ "Kick>Idle" }, edges(machine))
    assert.is_true(machine:state("Kick").initial)
    assert.matches("no state 'Gone'", select(2, machine:add_transition { "Idle", "Gone" }))
    for _, position in ipairs { 0, 2 } do
      local _, message, code = machine:add_transition({ "Idle", "Idle" }, { position = position })
      assert.same({ "invalid", "use 1 to 1" }, { code, message:match "%((.*)%)$" })
    end
  end)

  it("keeps every transition on its states through any renaming", function()
    math.randomseed(7)
    local names = { "Idle", "Fight", "Punch", "Duck", "*", "#1", "Fight/Duck", "/Idle", "New" }
    for _ = 1, 100 do
      local machine, states = fighter(), {}
      for state, path in machine:each_state() do
        state.description, states[#states + 1] = path, state
      end
      local before = edges(machine)
      for _ = 1, 6 do
        assert(machine:rename_state(states[math.random(#states)], names[math.random(#names)]))
        assert.same(before, edges(machine))
      end
    end
  end)

  it("equals its copy until one is edited", function()
    local machine = library.keeper()
    local copy = machine:copy()
    copy.transitions[1].from, copy.transitions[2].when = "#1", "not  (canKick)"
    assert.is_true(machine == copy)
    copy:state("Cover").action = "Kick"
    assert.is_false(machine == copy)
    assert.equal("Cover Goal", machine.states[1].actions[1].action)
  end)

  it("prints as an outline", function()
    assert.equal(
      table.concat({
        "machine Fighter",
        "  Idle (initial): Wait",
        "    --> Fight/Duck when seen",
        "  Fight",
        "    Punch (initial): Aim, Hit",
        "      --> Duck when hurt",
        "    Duck (empty)",
        "      --> Idle",
      }, "\n"),
      tostring(fighter())
    )
  end)

  it("prints an empty state unlike one that is named after its action", function()
    local machine =
      boceto.machine { name = "M", states = { "Kick", { action = "Wait" }, { "Hit", action = "Hit" } } }
    assert.equal("machine M\n  Kick (initial, empty)\n  Wait (unnamed)\n  Hit", tostring(machine))
  end)

  it("gives source that loads back the same, with text kept as text", function()
    local text = '"]] os.exit(1) --\n\\ \t1 ñ'
    for _, behaviour in ipairs {
      fighter(),
      boceto.machine {
        name = text,
        properties = { ["end"] = 0.1 + 0.2, [text] = text, off = false },
        variables = { { "ammo", default = 3 } },
        states = {
          { text, id = 9, initial = false, x = -1.5, entry = { { "Say", args = { line = "'hi'" } } } },
          { use = "Other", args = { n = 1 } },
          { tree = { kind = "sequence", children = { "A", { kind = "machine", states = { "B" } } } } },
        },
        transitions = { { "*", "#9", action = "Log" }, { "#9" } },
      },
      boceto.tree { name = "T", root = { kind = "selector", children = { "A", "B" } } },
    } do
      assert.same(
        core.copy("behaviour", behaviour),
        core.copy("behaviour", assert(load(behaviour:source()))())
      )
    end
  end)
end)
