-- Search and reuse of behaviours that have events, regions, markers, constants and variants.
local boceto = require "boceto"
local guards = require "spec.support.guard"

describe("a statechart in a library", function()
  local repo

  local function assert_shows(behaviour, ...)
    for _, text in ipairs { ... } do
      assert.matches(text, tostring(behaviour), 1, true)
    end
  end

  before_each(function()
    repo = guards.open()
  end)

  after_each(function()
    repo:close()
  end)

  it("flattens to its leaves, with no markers, and with vectors and queries by their names", function()
    local flat, edges = assert(repo:get("Guard"):flatten()), {}
    for _, edge in ipairs(flat.edges) do
      local text = ("%s %s %s"):format(
        flat.nodes[edge.from].name,
        flat.nodes[edge.to].name,
        table.concat(edge.sensors, ",")
      )
      edges[#edges + 1] = not (text:find "hit$" or text:find "alarm$") and text or nil
    end
    assert.equal(5, #flat.nodes)
    assert.equal("Stand", flat.nodes[flat.initial].name)
    assert.same({
      "Stand Investigate here,noise",
      "Investigate Stand here",
      "Rest Ready sees,target",
      "Ready Rest Calm",
      "Stunned Stand ",
      "Stunned Ready ",
    }, edges)
    assert.same(flat, repo:get("Elite"):flatten())
    assert.same(flat.nodes, assert(guards.guard():flatten()).nodes) -- with no game model
  end)

  it("is found by its events, and its variant is no duplicate of it", function()
    local hit = assert(repo:search { sketch = "Aim --> ? : alarm" })[1]
    assert.equal(0, hit.distance)
    assert.same({}, repo:duplicates())
    assert.same({}, repo:duplicates_of(repo:get "Guard"))
    assert(repo:copy("behaviour", "Guard", "Twin"))
    assert.equal(2, #repo:duplicates()[1])
  end)

  it("suggests and explains its events as conditions", function()
    local texts = require("boceto.host.tables").map(
      assert(repo:suggest({ sketch = "Walk" }, { count = 9 })),
      function(next)
        return next.text
      end
    )
    assert_shows(table.concat(texts, "\n"), "Walk --> ? : alarm", "? --> Walk : noise and distance(")
    assert(repo:explain({ sketch = "Aim --> Walk : hit" }, "Elite"))
    assert.equal(5, #require("boceto.reuse.anatomy").of(assert(repo:get "Elite")).nodes)
  end)

  it("takes a sketch's events, and keeps its own where the sketch only names them", function()
    assert.same({}, assert(repo:adapt("Aim --> ? : alarm", "Guard")).changes)
    local sketch = boceto.machine {
      states = { { "Ready", action = "Aim" }, { "Run", action = "Walk" } },
      transitions = { { "Ready", "Ready", on = "noise" } },
    }
    assert_shows(assert(repo:adapt(sketch, "Guard")).behaviour, "--> Ready on noise\n", "(stay) on hit")
    sketch.regions = true
    assert.matches("a sketch that has 'regions'", select(2, repo:adapt(sketch, "Guard")))
  end)

  it("follows a state that adapting renames, and makes up tests of any sensor", function()
    local case = boceto.machine {
      name = "Case",
      states = { { "Back", marker = "deep" }, { "A", action = "Aim" }, { "B", action = "Aim" } },
      transitions = {
        { "Back", "B" },
        { "A", "B", on = "hit" },
        { "B", "A", on = "noise", when = "active('B')" },
      },
    }
    local adapted = assert(repo:adapt("Aim --> Walk : hit; Walk --> Aim : noise", case)).behaviour
    assert_shows(adapted, "(deep marker)\n    --> Walk", "active('Walk')")
    adapted = assert(repo:adapt("Aim --> Aim : here, sees, target", "Guard")).behaviour
    assert_shows(adapted, "length(here) > 0 and sees(0) and target ~= 0")
  end)

  it("takes the setting of a vector for one node", function()
    local function tree(type, value)
      return boceto.tree {
        variables = { { "v", type } },
        root = { sequence = { { set = "v", value = value } } },
      }
    end
    assert.same(tree("number", 1):flatten(), tree("vec3", "vec3(v.y, v.x, 1)"):flatten())
  end)

  it("is copied whole into a state, as a variant is with its values", function()
    assert(repo:save(boceto.variant { name = "Quick", of = "Guard", constants = { speed = 4 } }))
    local host = boceto.machine { name = "Host", states = { "Investigate" } }
    assert_shows(assert(repo:insert(host, "Quick")), "use Quick")
    assert_shows(
      assert(repo:insert(host, "Quick", { copy = true })),
      "speed: number = 4",
      "Alive (initial, regions)"
    )
    assert.matches(
      "sets the game model's constant 'hearing'",
      select(2, repo:insert(host, "Elite", { copy = true }))
    )
    host.settle = true
    assert_shows(assert(repo:insert(host, "Guard", { copy = true })), "tree: machine")
    assert_shows(
      assert(repo:insert(host, { name = "Guard", path = "Alive" })),
      "tree: machine (regions = true)"
    )
  end)
end)
