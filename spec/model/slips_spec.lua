local boceto = require "boceto"
local support = require "spec.support"

describe("a newcomer's slip", function()
  local folder, repo
  before_each(function()
    folder = support.temp_folder() .. "/game"
    repo = assert(boceto.create(folder, {
      sensors = {
        { "here", "vec2" },
        { "light", "symbol" },
        { "health", "number" },
        { "sees", "boolean", parameters = { { "who", "handle" } } },
      },
      events = { "hit" },
      messages = { "Help" },
      actions = {
        { "Go", parameters = { { "to", "vec2" } } },
        { "Say", parameters = { { "line", "symbol" } } },
      },
    }))
    assert(repo:save(boceto.machine {
      name = "Guard",
      constants = { speed = 2 },
      variables = { "n", { "spot", "vec3" } },
      states = { { "Duty", states = { "Patrol" } }, "Down" },
      transitions = { { "Duty", "Down", when = "sees(1) and health*speed < n" } },
    }))
  end)
  after_each(function()
    repo:close()
  end)

  local function says(wanted, message)
    assert.matches(wanted, message, 1, true)
  end

  it("in a transition gets its way out", function()
    for wanted, fields in pairs {
      ["'sees()' is given no values (give a sensor its arguments"] = { when = "sees()" },
      ["no sensor 'dark' (if it is a symbol, put it in quotes)"] = { when = "light == dark" },
      ["no sensor 'dusk' (if it is a symbol, put it in quotes)"] = { when = "dusk ~= light" },
      ["no sensor 'spots' (did you mean 'spot'? Or if it is a symbol"] = {
        action = { "Say", args = { line = "spots" } },
      },
      ["no sensor 'weather' (declare it in the game model)"] = { when = "weather == 'wet'" },
      ["no sensor 'most' (declare it in the game model)"] = { when = "health == most" },
      ["write a vector as vec2(x, y), and a number with a decimal point"] = { when = "here == (1,2)" },
      ["'event' is no field of this transition (write 'on' instead)"] = { event = "hit" },
      ["'guard' is no field of this transition (write 'when' instead)"] = { guard = "hit" },
      ["'to' is a table"] = { action = { "Go", args = { to = { 1, "n" } } } },
    } do
      fields.from, fields.to = "A", "A"
      local _, message = pcall(function()
        local definition = { variables = { "spot" }, states = { "A" }, transitions = { fields } }
        return assert(repo:compile(boceto.machine(definition)))
      end)
      says(wanted, tostring(message))
    end
  end)

  it("in a declaration gets its name and its way out", function()
    says(
      "(write 'value' instead)",
      select(2, pcall(boceto.machine, { constants = { { "k", default = 1 } } }))
    )
    says(
      "(write 'default' instead)",
      select(2, pcall(boceto.machine, { variables = { { "k", value = 1 } } }))
    )
    says("the sensor 'seen' has no 'type'", select(2, repo:declare { sensors = { "seen" } }))
  end)

  it("in a scenario is told where the name goes", function()
    for line, wanted in pairs {
      ['{"$never": {"active": ["Patrol"]}}'] = 'from the top, as ["Duty", "Patrol"], or ask with "in": "Patrol"',
      ['{"speed": 1}'] = "it is a constant, which goes in '$constants'",
      ['{"n": 1}'] = "it is a variable, which goes in '$variables'",
      ['{"Help": true}'] = "it is a message, which goes in '$events'",
    } do
      support.write(folder .. "/tests/a.jsonl", '{"$behaviour": "Guard"}\n' .. line)
      says(wanted, assert(repo:test()).scenarios[1].message)
    end
  end)

  it("is none if it writes a vector as a list", function()
    local steps = { { "Go", args = { to = { 1, -0.5 } } }, { set = "spot", value = { 1, 2, 3 } } }
    local tree = boceto.tree { variables = { { "spot", "vec3" } }, root = { sequence = steps } }
    local to
    local actions = {
      Go = function(_, args)
        to = { table.unpack(args.to) }
      end,
    }
    local agent = assert(assert(repo:compile(tree)):agent { actions = actions })
    agent:tick(1)
    assert.same({ { 1, -0.5 }, { 1, 2, 3 } }, { to, agent:get "spot" })
  end)

  it("is none if it adds to a sensor, an event or a message", function()
    says(
      "'Guard' reads 'sees' (give the value",
      select(2, repo:add("parameter", "far", nil, { owner = "sees" }))
    )
    assert(repo:add("parameter", "far", nil, { owner = "sees", value = "n + 1" }))
    assert(repo:add("parameter", "limb", { type = "symbol" }, { owner = "health", value = "'arm'" }))
    assert.equal("sees(1, n + 1) and health('arm')*speed < n", repo:get("Guard").transitions[1].when)
    says("'hit' is an event (give it a field)", select(2, repo:add("parameter", "x", nil, { owner = "hit" })))
    says("'sees' is no event", select(2, repo:add("field", "x", nil, { owner = "sees" })))
    says("'sees' is a sensor", select(2, repo:delete("parameter", "far", { owner = "sees" })))
    assert(repo:add("field", "at", { type = "vec2" }, { owner = "Help" }))
    assert.equal(
      0,
      support.boceto({ "-C", folder, "add", "field", "harm", "--owner", "hit", "--default", "2" }).status
    )
    local again <close> = assert(boceto.open(folder))
    assert.same(
      { { name = "harm", type = "number", default = 2 } },
      again:declaration("sensor", "hit").fields
    )
    assert.same({ { name = "at", type = "vec2" } }, again:declaration("message", "Help").fields)
  end)
end)
