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
    assert_shows(adapted, "length(here) > 0 and sees(target)\n")
    assert_shows(assert(repo:adapt("Aim --> Aim : sees", "Guard")).behaviour, "when sees(0)")
  end)

  local function changes(sketch, case)
    local adapted, lines = assert(repo:adapt(sketch, case or "Guard")), {}
    for i, change in ipairs(adapted.changes) do
      local to = change.to and " > " .. table.concat(change.to, "/") or ""
      lines[i] = ("%s %s %s%s"):format(change.edit, change.what, table.concat(change.path, "/"), to)
    end
    return lines, adapted.behaviour
  end

  it("labels an edge alike with the game model and without", function()
    for _, arrow in ipairs {
      { on = "*" },
      { when = "hit.amount > hearing" },
      { on = "Calm", when = "noise.at.x > 1" },
    } do
      arrow.from = "A"
      local function drawn()
        return boceto.machine { name = "Same", states = { "A" }, transitions = { arrow } }
      end
      assert(repo:save(drawn(), { replace = true }))
      assert.equal(0, boceto.distance(drawn(), repo:get "Same"))
      assert.is_not_nil(repo:get("Same"):flatten().edges[1].sensors[1])
    end
  end)

  it("votes once with its variants", function()
    assert.same({ "Guard" }, assert(repo:suggest { sketch = "Walk" })[1].cases)
  end)

  it("takes a written condition for a transition on an event, however the event is drawn", function()
    for _, label in ipairs { "on noise when", ": noise and", ": noise," } do
      local lines, result = changes(("? --> Walk %s distance(here, noise.at) < 3"):format(label))
      assert.same({ "change transition Alive/Legs/Stand > Alive/Legs/Investigate" }, lines)
      assert_shows(result, "on noise when distance(here, noise.at) < 3 do set spot")
    end
    assert.same({}, (changes "? --> Walk on noise when here"))
    local old =
      boceto.machine { name = "Old", states = { "A", "B" }, transitions = { { "A", "B", when = "hit" } } }
    assert.same({}, (changes("? --> ? on hit", old)))
    assert_shows(select(2, changes("? --> ? on hit when hit.amount > 1", old)), "when hit and hit.amount > 1")
  end)

  it("keeps new states in the region of those that they are joined to", function()
    assert.same({
      "add state Alive/Legs/Aim",
      "add transition Alive/Legs/Investigate > Alive/Legs/Aim",
    }, (changes "Walk --> Aim on hit"))
    local _, result = changes "Aim --> Aim#2 on hit; Aim#2 --> Aim#3 on hit"
    assert.equal(4, #assert(result:state "Alive/Arms").states)
  end)

  it("takes each drawn region into one of its own, and adds the others", function()
    local lines, result =
      changes "Aim --> Walk#2 on hit when active('Walk'); --; Walk; --; ?w --> ?x : here, target"
    assert.same({
      "add state Alive/Arms/Walk",
      "add region Alive/Region 3",
      "add transition Alive/Arms/Ready > Alive/Arms/Walk",
      "add transition Alive/Region 3/w > Alive/Region 3/x",
    }, lines)
    assert_shows(result, "--> Walk on hit when active('Investigate')", "--> x when length(here) > 0")
    assert.same({ "rename state Up" }, (changes "Up { Walk; --; Aim }; Up --> ?down on alarm"))
    assert.same({ "start state Alive/Arms/Ready" }, (changes "Walk; --; [*] --> Aim"))
  end)

  it("becomes a region of a sketch that has them, and keeps its options", function()
    local case = boceto.machine {
      name = "Plain",
      settle = true,
      precedence = "inner",
      states = { { "A", states = { { "B", action = "Walk" } } }, "C" },
      transitions = { { "A", "/C", on = "hit", when = "active('/A/B')" } },
    }
    local lines, result = changes("Walk; --; Aim", case)
    assert.same({ "add region Plain", "add region Region 2" }, lines)
    assert.same({ true, "inner" }, { result.settle, result.precedence })
    local agent =
      assert(assert(repo:compile(result)):agent { actions = { Aim = function() end, Walk = function() end } })
    agent:send "hit"
    agent:tick(16)
    assert.same({ { "Plain", "C" }, { "Region 2", "Aim" } }, agent:leaves())
  end)

  it("takes a sketch's markers, further targets and inside transitions", function()
    assert.same({}, (changes(guards.guard())))
    assert.same({}, (changes(boceto.variant { name = "V", of = "Guard" })))
    local sketch = guards.guard()
    assert(sketch:state "Alive/Legs").transitions[1].to = "Investigate"
    sketch.transitions[3].also = { "Rest" }
    table.insert(
      assert(sketch:state "Alive").transitions,
      { from = "Arms", to = "Arms/Rest", on = "noise", inside = true }
    )
    table.insert(assert(sketch:state "Alive/Arms").states, { name = "Last", marker = "deep" })
    table.insert(assert(sketch:state "Alive/Arms").transitions, { from = "Last", to = "Ready" })
    local _, result = changes(sketch:copy())
    assert_shows(
      result,
      "Back (shallow marker)\n        --> Investigate\n      Stand",
      "Last (deep marker)\n        --> Ready",
      "--> Alive/Legs/Back and Alive/Arms/Rest when"
    )
    assert.is_true(assert(result:state "Alive").transitions[1].inside)
  end)

  it("lends a region that asks about another", function()
    local part = { name = "Guard", path = "Alive/Arms" }
    assert.equal(0, assert(repo:explain({ sketch = "? --> Aim" }, part)).distance)
    assert_shows(assert(repo:insert("?x", part, { at = "?x" })), "when false or sees(target)")
  end)

  it("is not copied where a constant would hide the game model's from it", function()
    local host = boceto.machine { name = "Host", constants = { hearing = 1 }, states = { "A" } }
    assert.matches("'Host' has its own 'hearing'", (select(2, repo:insert(host, "Guard", { copy = true }))))
  end)

  it("is searched with while a marker is unfinished", function()
    local marker = { "H", marker = "deep" }
    for _, drawing in ipairs {
      { states = { marker, "A" }, transitions = { { "A", "H" } } },
      { states = { marker, "A" }, transitions = { { "H", "A", on = "hit" } } },
      { states = { { "A", states = { marker } } } },
    } do
      local sketch = require("boceto.search.sketch.drawings").of(repo, boceto.machine(drawing))
      assert(repo:search { sketch = sketch })
    end
  end)

  it("counts the sensors of a step's guard, and an event whose field it reads", function()
    local step = { action = "Aim", guard = "target ~= 0 and hit.amount > 1" }
    assert(repo:save(boceto.machine { name = "Wary", states = { { "A", entry = step } } }))
    assert.same({ "hit", "target" }, repo:properties_of("Wary").sensors)
  end)

  describe("is sketched as text", function()
    it("with events", function()
      for text, wanted in pairs {
        ["Aim --> ? on hit"] = "--> ? on hit\n",
        ["Aim --> ?x on hit, Calm when here.x > hearing"] = "--> ?x on hit, Calm when here.x > hearing",
        ["Aim --> Walk on * : sees(target)"] = "--> Walk on * when sees(target)",
        ["Aim --> Walk : on noise"] = "--> Walk on noise",
        ["Aim --> Walk when Calm.from > 1"] = "--> Walk when Calm.from > 1",
        ["Aim --> ?stand on guard"] = "\n  ?stand on guard (empty)",
      } do
        assert_shows(assert(repo:sketch(text)), wanted)
      end
      assert(repo:declare { actions = { "Aim on hit", "Go {far}" } })
      assert.same({ "Aim on hit" }, assert(repo:sketch "Go {far} --> Aim on hit"):flatten().nodes[2].actions)
    end)

    it("with blocks and regions, as Mermaid has them or on one line", function()
      local sketch =
        assert(repo:sketch "[*] --> Up\n?down\nstate Up {\n Walk --> ?down on hit\n --\n ?; [*] --> Aim\n}")
      assert.is_true(
        sketch == repo:sketch "[*] --> Up; ?down; Up { Walk --> ?down on hit; ||; ?; [*] --> Aim }"
      )
      local agent = assert(
        assert(repo:compile(sketch)):agent { actions = { Aim = function() end, Walk = function() end } }
      )
      agent:tick(16)
      assert.same({ { "Up", "Region 1", "Walk" }, { "Up", "Region 2", "Aim" } }, agent:leaves())
      agent:send "hit"
      agent:tick(16)
      assert.same({ { "?down" } }, agent:leaves())
    end)

    it("and no slip becomes a state", function()
      for text, message in pairs {
        ["Aim --> ? on here"] = "write 'when here'",
        ["Aim --> ? on"] = "an event is missing",
        ["Aim --> ? when"] = "a condition is missing",
        ["Aim --> ? : hit.amout > 1"] = "did you mean 'amount'",
        ["? on hit --> Aim"] = "'on hit' is out of place",
        ["Aim --> ? hit"] = "cannot be a state",
        ["Aim --> ?x if alarm"] = "cannot be a state",
        ["Aim --> ?x [hit]"] = "cannot be a state",
        ["?x => Aim"] = "cannot be a state",
        ["?x -- hit --> Aim"] = "cannot be a state",
        ["Aim\nUp {\nWalk"] = "sketch:2: 'Up {' is never closed",
        ["Aim; }"] = "closes nothing",
        ["Aim; --"] = "a region is empty",
        ["Aim --> Walk; --; Walk"] = "write Walk#2",
        ["Up { Aim }; Up { Walk }"] = "two blocks",
        [("?{"):rep(40)] = "states deep",
      } do
        assert.matches(message, select(2, repo:sketch(text)), 1, true)
      end
    end)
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
    assert_shows(assert(repo:insert(host, "Elite", { copy = true })), "constant hearing: number")
    host.settle = true
    assert_shows(assert(repo:insert(host, "Guard", { copy = true })), "tree: machine")
    assert_shows(
      assert(repo:insert(host, { name = "Guard", path = "Alive" })),
      "tree: machine (regions = true)"
    )
  end)
end)
