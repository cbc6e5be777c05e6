-- The shape and the names of lowered code, which the conformance suite cannot see.
local boceto = require "boceto"
local support = require "spec.support"

local MODEL = {
  sensors = {
    { "a", "boolean" },
    { "b", "boolean" },
    { "c", "boolean" },
    { "x", "number" },
    { "here", "vec2" },
  },
  events = { "ping" },
  actions = { "Walk", "Rest" },
}

-- It prints the routines and the entries, and lists the names of everything.
local PLAIN = [==[
local kit = require "kit"
local text = kit.template [[
@for places: place ${name}
@for slots: slot ${name}
@for methods: ${name} ${use} { ${body} }
]]
return kit.language {
  names = { default = "snake" },
  nests = %s,
  syntax = { family = "%s", sqrt = "sqrt(%%s)" },
  types = { integer = "int", number = "double", boolean = "bool", void = "void" },
  files = function(unit) return { plain = text(unit) } end,
}]==]

local function generate(behaviour, options)
  options = options or {}
  local folder = support.temp_folder()
  local repo <close> = assert(boceto.create(folder, MODEL))
  support.write(folder .. "/generators/plain.lua", PLAIN:format(options.nests, options.family or "c"))
  for _, used in ipairs(options.library or {}) do
    assert(repo:save(used))
  end
  return assert(repo:generate("plain", { behaviour })).plain
end

local function count(text, piece)
  return select(2, text:gsub(piece:gsub("%p", "%%%0"), ""))
end

local function listed(text, kind)
  local names = {}
  for name in text:gmatch("%f[^\n%z]" .. kind .. " (%S+)") do
    names[#names + 1] = name
  end
  return table.concat(names, " ")
end

local function nested(outer)
  local inner =
    { "Inner", states = { "P", { "Q", action = "Walk" } }, transitions = { { "P", "Q", when = "c" } } }
  return boceto.machine {
    name = "M",
    precedence = outer,
    states = { { "Outer", states = { inner, "R" }, transitions = { { "Inner", "R", when = "b" } } }, "S" },
    transitions = { { "Outer", "S", when = "a" } },
  }
end

describe("a lowered machine #plain", function()
  it("tests each transition in one place", function()
    for _, text in ipairs { generate(nested()), generate(nested "inner"), generate(nested(), { nests = true }) } do
      assert.same({ 1, 1, 1 }, { count(text, "game.a()"), count(text, "game.b()"), count(text, "game.c()") })
    end
  end)

  it("asks a parent through a routine, unless the language nests", function()
    assert.matches("update_inner", generate(nested()))
    assert.not_matches("update", generate(nested(), { nests = true }))
  end)

  it("gives a used machine routines that are the same wherever it is used", function()
    local used = boceto.machine {
      name = "Stroll",
      states = { { "Go", action = "Walk" }, { "Sit", action = "Rest" } },
      transitions = { { "Go", "Sit", when = "a" } },
    }
    local texts = {}
    for i, states in ipairs { { { "Stroll", use = "Stroll" }, "B" }, { "B", { "Stroll", use = "Stroll" } } } do
      local transitions = { { "Stroll", "B", when = i == 1 and "b" or "c" }, { "B", "Stroll" } }
      local text = generate(
        boceto.machine { name = "M", states = states, transitions = transitions },
        { library = { used } }
      )
      texts[i] = assert(text:match "run_stroll Stroll %b{}") .. assert(text:match "step_stroll Stroll %b{}")
    end
    assert.equal(texts[1], texts[2])
  end)

  it("keeps the slots of Boceto 1.0, whose code repeated the outer transitions in each leaf", function()
    local leaves = { { "P", action = "Walk" }, { "Q", actions = { "Walk", "Rest" } } }
    local machine = boceto.machine {
      name = "M",
      states = { { "Outer", states = leaves }, { "S", history = "shallow", states = { "T", "U" } } },
      transitions = { { "Outer", "S", when = "a" } },
    }
    for _, nests in ipairs { false, true } do
      local slots = listed(generate(machine, { nests = nests }), "slot")
      assert.matches("^current running_1 s_history running_2 ", slots)
    end
  end)
end)

describe("a lowered chart #plain", function()
  local function chart(to)
    local regions = {
      { "Legs", states = { "Stand", "Run" }, transitions = { { "Stand", to, when = "a" } } },
      { "Arms", states = { "Rest", "Aim" }, transitions = { { "Rest", "Aim", when = "b" } } },
    }
    return boceto.machine { name = "M", states = { { "Alive", regions = true, states = regions }, "Dead" } }
  end

  it("names its choices, and has no contest or goals where none is needed", function()
    local text = generate(chart "Run")
    assert.matches("legs_choice = STAND_TO_RUN", text)
    assert.not_matches("rival", text)
    assert.not_matches("goal", text)
    assert.matches("rival", generate(chart "/Dead"))
  end)
end)

describe("the names of a lowered tree #plain", function()
  it("come from the designer's, and grow only to tell things apart", function()
    local function branch(name, guard)
      local help = { kind = "action", name = "Help", action = "Walk" }
      local steps = {
        kind = "sequence",
        children = { help, { kind = "action", name = name .. " rest", action = "Rest" } },
      }
      return { kind = "timeout", name = name, duration = 5, guard = guard, children = { steps } }
    end
    local guard = { kind = "condition", when = "x > 0 and x ~= 3" }
    local root = { kind = "priority", children = { branch("Capture", guard), branch "Defend" } }
    assert.equal(
      "PLAYER CAPTURE IF_X CAPTURE_SEQUENCE CAPTURE_HELP CAPTURE_REST DEFEND DEFEND_SEQUENCE DEFEND_HELP DEFEND_REST",
      listed(generate(boceto.tree { name = "Player", root = root }), "place")
    )
  end)

  it("and a length reads each lane once, where a routine can have a value", function()
    local tree = boceto.tree { name = "T", root = { kind = "condition", when = "length(here) > 1" } }
    assert.equal(1, count(generate(tree, { family = "curly" }), "game.here_x()"))
    assert.equal(2, count(generate(tree), "game.here_x()"))
  end)
end)
