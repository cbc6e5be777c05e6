local boceto = require "boceto"
local dkjson = require "dkjson"
local support = require "spec.support"
local trees = require "spec.support.trees"

local function soccer()
  return assert(boceto.open(support.copy "repositories/soccerbots"))
end

---Each change as "edit what path".
local function listed(adapted)
  local lines = {}
  for i, change in ipairs(adapted.changes) do
    lines[i] = ("%s %s %s%s"):format(
      change.edit,
      change.what,
      table.concat(change.path, "/"),
      change.guess and "?" or ""
    )
  end
  return lines
end

describe("explaining", function()
  local repo = soccer()

  it("gives the paths on both sides, and each edit", function()
    local why = assert(repo:explain({ sketch = "Kick --> Go To Center : not canKick" }, "Goalkeeper"))
    assert.same({ "Kick" }, why.states[1].a.path)
    assert.same({ "KickBall", "Kick" }, why.states[1].b.path)
    assert.same({ "change", 1 }, { why.states[2].edit, why.states[2].cost })
    assert.same({ "match", "not canKick" }, { why.transitions[1].edit, why.transitions[1].b.when })
    local mark = { reason = "actions", path = { "KickBall", "Walk Towards Ball" } }
    mark.value, mark.wanted = { "Walk Towards Ball" }, { "Go To Center" }
    assert.same({ mark }, why.marks)
  end)

  it("does not pair a missing state with an unrelated one", function()
    assert.equal("delete", assert(repo:explain({ sketch = "Kick" }, "Center")).states[1].edit)
  end)

  it("marks the states whose properties differ from the query's", function()
    assert(repo:save(boceto.machine {
      name = "Figure",
      states = {
        { "Cover", action = "Cover Goal", properties = { Defender = 1, Mobility = 4 } },
        { "Lead", action = "Lead Ball To Goal", properties = { Mobility = 4, Attacker = 5 } },
      },
    }))
    local why = assert(repo:explain({ properties = { Attacker = 3, Mobility = 4 } }, "Figure"))
    assert.same({
      { path = { "Lead" }, reason = "property", property = "Attacker", value = 5, wanted = 3 },
    }, why.marks)
    local referring = assert(repo:explain({ properties = { Attacker = 4 } }, "CenterForward")).marks[1]
    assert.same({ { "Center" }, 3 }, { referring.path, referring.value })
  end)

  it("goes by the properties of a behaviour that is not saved, and not by its namesake's", function()
    for _, name in ipairs { "Unsaved", "KickBall" } do
      local states = { { "Only", action = "Kick", properties = { Attacker = 5 } } }
      local drawn = boceto.machine { name = name, properties = { Attacker = 1 }, states = states }
      local why = assert(repo:explain({ properties = { Attacker = 3, states = 2 } }, drawn))
      assert.same({ 1, 1, 5 }, { why.properties[1].value, why.properties[2].value, why.marks[1].value })
    end
  end)

  it("agrees with every hit of a mixed query", function()
    local query = { sketch = "Kick --> ? : blocked", properties = { Attacker = 4, Mobility = 1 }, k = 20 }
    for _, hit in ipairs(assert(repo:search(query))) do
      local why = assert(repo:explain(query, hit))
      assert.near(hit.distance, why.distance, 1e-9)
      assert.near(hit.scores.properties, why.properties[1].share + why.properties[2].share, 1e-9)
    end
  end)
end)

describe("adapting a machine", function()
  local repo = soccer()

  it("keeps the case's conditions and references where only sensors are named", function()
    local adapted = assert(repo:adapt("Kick --> ? : canKick", "Goalkeeper", { name = "Goalkeeper" }))
    assert.same({}, adapted.changes)
    assert.is_true(adapted.behaviour == repo:get "Goalkeeper")
  end)

  it("lets a written condition win, and keeps the comparisons of the sensors that are named", function()
    local function when(label)
      local adapted = assert(repo:adapt("KickBall --> Cover Goal : " .. label, "Goalkeeper"))
      assert.same({ "change transition KickBall" }, listed(adapted))
      assert.equal("KickBall", adapted.behaviour:state("KickBall").use)
      return adapted.behaviour:transition("KickBall", "Cover Goal").when
    end
    assert.equal("getBallAdvance < 0", when "getBallAdvance < 0")
    assert.equal("getBallAdvance <= -1.145", when "getBallAdvance")
    assert.equal("abs(getBallPositionY) <= 0.5 and blocked", when "getBallPositionY, blocked")
  end)

  it("adds what is missing, tests it first, and flags what it had to guess", function()
    local adapted =
      assert(repo:adapt("Go To Center --> Kick : canKick; Kick --> Go To Center : getBallAdvance", "Center"))
    assert.same({ "add state Kick", "add transition Go To Center", "add transition Kick?" }, listed(adapted))
    assert.equal("canKick", adapted.behaviour.transitions[1].when)
    assert.matches("^getBallAdvance [<>]=? ", adapted.behaviour:transition("Kick", "Go To Center").when)
  end)

  it("copies a referenced behaviour in before changing it, and leaves the library alone", function()
    local before = repo:get "KickBall"
    local adapted = assert(repo:adapt("Kick --> Kick : blocked", "Goalkeeper"))
    assert.same({ "expand state KickBall", "add transition KickBall/Kick" }, listed(adapted))
    assert.equal("GoToGoal", adapted.behaviour:state("GoToGoal").use)
    assert.is_true(before == repo:get "KickBall")
  end)

  it("keeps a drawn reference whole, and starts where the sketch says", function()
    local adapted = assert(repo:adapt("[*] --> KickBall; Go To Center --> KickBall : blocked", "Center"))
    local state = adapted.behaviour:state "KickBall"
    assert.same({ "KickBall", true }, { state.use, state.initial })
    assert.same({}, assert(repo:adapt("Lead Ball To Goal", "Center")).changes)
  end)

  it("inserts a case as a composite state", function()
    local sketch = "?chase --> Cover Goal : getBallAdvance"
    assert.equal("KickBall", assert(repo:insert(sketch, "KickBall", { at = "?chase" })):state("KickBall").use)
    local copied = assert(repo:insert(sketch, "KickBall", { at = "?chase", copy = true }))
    assert.equal("Kick", copied:state("KickBall/Kick").actions[1].action)
    assert(repo:compile(copied))
    assert.matches("is not empty", select(2, repo:insert(sketch, "KickBall", { at = "Cover Goal" })))
  end)
end)

describe("adapting a tree", function()
  local repo = trees.create { trees.sentry() }

  local function fight(sketch)
    local adapted = assert(repo:adapt(sketch, "Sentry"))
    return tostring(adapted.behaviour):match "Fight: (.-)\n *set":gsub("%s+", " "), listed(adapted)
  end

  it("adds, moves and guards nodes, and keeps the case's decorators", function()
    assert.same(
      { "sequence Aim A cooldown 500 Shoot", { "add node priority/Fight/A" } },
      { fight "sequence(Aim, A, Shoot)" }
    )
    assert.equal("sequence cooldown 500 Shoot Aim", (fight "sequence(Shoot, Aim)"))
    assert.equal(
      "sequence [health < 20] Aim cooldown 500 Shoot",
      (fight "sequence([health] Aim, cooldown(Shoot))")
    )
  end)

  it("pairs decorators of one kind in their order", function()
    local nested = boceto.tree { name = "Nested", root = { loop = 2, { loop = 3, "A" } } }
    assert.same({}, assert(repo:adapt(nested, nested)).changes)
  end)

  it("gives a utility node the margin that was drawn", function()
    local case = boceto.tree { name = "Case", root = { utility = { "A", "Aim" }, margin = 1 } }
    local sketch = boceto.tree { name = "Drawn", root = { utility = { "A", "Aim" }, margin = 2 } }
    assert.equal(2, assert(repo:adapt(sketch, case)).behaviour.root.margin)
  end)

  it("tells apart two places that hold the same table", function()
    local case = boceto.tree { name = "Case", root = { sequence = { "A", "Aim" } } }
    case.root.children[3] = case.root.children[1]
    local adapted = assert(repo:adapt("sequence([near] A, Aim, A)", case)).behaviour
    assert.equal("near", adapted.root.children[1].guard.when)
    assert.is_nil(adapted.root.children[3].guard)
  end)

  it("refuses a sketch of the other kind that matches nothing", function()
    assert.matches("the sketch is a machine", select(2, repo:adapt("A --> B : near", "Sentry")))
  end)

  it("inserts a case in the place of a blank", function()
    local tree = assert(repo:insert("priority([near] ?, A)", "Sentry", { at = "priority/?" }))
    assert.same({ "Sentry", "near" }, { tree.root.children[1].use, tree.root.children[1].guard.when })
  end)

  it("suggests the nodes and guards that the case has", function()
    local texts = {}
    for i, suggestion in ipairs(assert(repo:suggest { sketch = "sequence(Aim)" })) do
      texts[i] = suggestion.text
    end
    table.sort(texts)
    assert.same(
      { "Shoot in sequence, after Aim", "[seen and ammo > 0] sequence", "set() in sequence, after Aim" },
      texts
    )
  end)
end)

describe("suggesting", function()
  it("refuses a count that is text", function()
    assert.error_matches(function()
      soccer():suggest({ sketch = "Kick" }, { count = "5" })
    end, "^the option 'count' must be a number")
  end)

  it("offers first what most of the nearest cases have", function()
    local found = assert(soccer():suggest({ sketch = "Walk Towards Ball --> Kick : canKick" }, { count = 2 }))
    assert.same(
      { 2, "Kick --> Walk Towards Ball : not canKick", "KickBall" },
      { #found, found[1].text, found[1].cases[1] }
    )
    assert.is_true(found[1].score > found[2].score and found[1].score <= 1)
  end)
end)

describe("retaining", function()
  local function copy_of(repo, name, new_name)
    local copy = repo:get(name):copy()
    copy.name = new_name
    return copy
  end

  it("warns of a near-duplicate after the path, but not of the behaviour itself", function()
    local repo = soccer()
    local copy = copy_of(repo, "Center", "Middle")
    copy.transitions[1].when = "closestToBall and canKick"
    local path, warning = repo:save(copy)
    assert.is_true(support.exists(path))
    assert.matches("'Middle' is a near%-duplicate of 'Center' at distance 0.5", warning)
    local keeper = repo:get "AdvancedGoalkeeper"
    keeper.description = "Changed"
    assert.equal(1, select("#", repo:save(keeper)))
  end)

  it("checks only the first saves of a batch, unless asked", function()
    local repo, heard = soccer(), 0
    function repo.on_warning()
      heard = heard + 1
    end
    for i = 1, 30 do
      assert(repo:save(copy_of(repo, "Center", "Copy " .. i)))
    end
    assert.equal(10, heard)
    assert.matches("others", select(2, repo:save(copy_of(repo, "Center", "Last"), { warn = true })))
  end)

  it("groups just the behaviours that comparing every pair joins", function()
    local library, size = require("spec.support.families").library(80, 5), 80
    local repo <close> = library:repository()
    local group_of, expected, found = {}, {}, {}
    for number, group in ipairs(assert(repo:duplicates { within = 2 })) do
      for _, member in ipairs(group) do
        group_of[member.name], found[member.name] = number, math.floor(member.distance * 1e6 + 0.5)
      end
    end
    local matcher <close> = require("boceto.core").matcher("edit", {})
    local graphs = {}
    for i = 1, size do
      graphs[i] = matcher:graph(library:flat(i))
      for k = 1, i - 1 do
        local distance = matcher:match(graphs[i], graphs[k], 2).distance
        for _, name in ipairs(distance <= 2 + 1e-9 and { library:name(i), library:name(k) } or {}) do
          expected[name] = math.min(expected[name] or math.huge, math.floor(distance * 1e6 + 0.5))
          assert.equal(group_of[library:name(i)], group_of[library:name(k)])
        end
      end
    end
    assert.is_not_nil(next(expected))
    assert.same(expected, found)
  end)
end)

describe("the commands for reuse", function()
  local folder = support.copy "repositories/soccerbots"
  local function run(...)
    return support.boceto { "-C", folder, ... }
  end

  it("show a hit beside the sketch", function()
    local sketch = "Go To Center --> Kick : closestToBall"
    local shown = run("search", sketch, "-k", "1", "--explain").stdout
    assert.matches("Kick +~  Lead Ball To Goal +1\n", shown)
    assert.matches("to adapt  Lead Ball To Goal  runs Lead Ball To Goal, not Kick", shown)
    assert.equal(
      1,
      dkjson.decode(run("search", sketch, "--explain", "--json").stdout)[1].explanation.distance
    )
    assert.matches("%+  Block Goalkeeper +1\n", run("compare", "ForwardBallhog", "ForwardBlocker").stdout)
  end)

  it("save an adapted behaviour only when told to, and then find it a duplicate", function()
    local words = { "adapt", "Go To Center --> ?", "--from", "Center", "--name", "Twin", "--save" }
    assert.matches("not saved", run(table.unpack(words, 1, 6)).stderr)
    assert.equal(1, run("show", "Twin").status)
    assert.matches("near%-duplicate of 'Center'", run(table.unpack(words)).stderr)
    assert.matches("add %-%-replace", run(table.unpack(words)).stderr)
    assert.matches("Twin +Center +0", run("duplicates").stdout)
    assert.equal(2, run("adapt", "Kick", "--at", "Kick").status)
    assert.equal("state", dkjson.decode(run("suggest", "Go To Center", "--json").stdout)[1].kind)
  end)

  for script, expected in pairs {
    find_and_adapt = "add state at Kick.*Saved .*Shooter%.eco%.xml",
    grow_a_sketch = "Walk Towards Ball %-%-> Kick : canKick.*machine Grown",
    review_library = "is %d from .*against.*Groups of near%-duplicates: [1-9]",
  } do
    it("run the example " .. script, function()
      local path = ("%s/scripts/examples/%s.lua"):format(support.root, script)
      local result = support.boceto {
        "-C",
        support.copy "repositories/soccerbots",
        "run",
        path,
        script == "review_library" and "3" or nil,
      }
      assert.same({ 0, "" }, { result.status, result.stderr })
      assert.matches(expected, result.stdout)
    end)
  end
end)
