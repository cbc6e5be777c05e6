-- Sketches whose names the game does not declare.
local boceto = require "boceto"
local core = require "boceto.core"
local drawings = require "boceto.search.sketch.drawings"
local families = require "spec.support.families"
local guards = require "spec.support.guard"
local support = require "spec.support"
local tables = require "boceto.host.tables"

describe("own words #plain", function()
  local repo

  setup(function()
    repo = guards.open()
  end)

  teardown(function()
    repo:close()
  end)

  ---The words of a sketch's nodes and then of its edges, with "-" for a part that has none.
  local function words_of(sketch)
    local flat, found = assert(sketch:flatten()), {}
    for _, parts in ipairs { flat.nodes, flat.edges } do
      for _, part in ipairs(parts) do
        found[#found + 1] = part.words or "-"
      end
    end
    return table.concat(found, "|")
  end

  it("are kept from the text of a sketch", function()
    for text, wanted in pairs {
      ["Stroll --> Aim : spots a thief"] = "Stroll|-|spots a thief",
      ["Stroll --> Stroll#2 : ammo < 3"] = "Stroll|Stroll|ammo < 3",
      ["?x --> Run away when badly hurt"] = "-|Run away|badly hurt",
      ["Aim --> Hide on hit, thunder : here.x < 5, it is dark"] = "-|Hide|on thunder, it is dark",
      ["Wait on the line --> Aim; Aim --> Wait on the line"] = "Wait on the line|-|-|-",
      ["Aim --> Lock on"] = "-|Lock on|-",
      ["Aim --> Walk : sees target"] = "-|-|sees target",
      ["selector([badly hurt] Run away, [is it dark])"] = "-|Run away|-|-|-|-|badly hurt|is it dark",
    } do
      assert.equal(wanted, words_of(assert(repo:sketch(text))), text)
    end
    local mixed = assert(repo:sketch "Aim --> Hide on hit, thunder : here.x < 5, it is dark").transitions[1]
    assert.same({ { "hit" }, "here.x < 5" }, { mixed.on, mixed.when })
  end)

  it("are a drawing's named empty states, described arrows and unfinished conditions", function()
    local drawing = boceto.machine {
      states = { "Stroll", "State 2", { "Ready", action = "Aim" } },
      transitions = {
        { "Stroll", "State 2", description = "hears something" },
        { "State 2", "Ready", when = "sees a thief" },
        { "Ready", "Stroll", when = "here.x < 5", description = "hurt" },
      },
    }
    assert.equal("Stroll|-|-|hears something|sees a thief|-", words_of(drawings.of(repo, drawing)))
  end)

  it("are not the names inside a behaviour that a sketch uses", function()
    assert.equal("Stroll", (words_of(assert(repo:sketch "Guard --> Stroll")):gsub("[-|]", "")))
  end)
end)

describe("a search in own words", function()
  local repos = {}

  local function names(hits)
    return tables.map(assert(hits), function(hit)
      return hit.name
    end)
  end

  local function total(edits)
    local sum = 0
    for _, edit in ipairs(edits) do
      sum = sum + edit.cost
    end
    return sum
  end

  setup(function()
    for _, name in ipairs { "soccerbots", "ctf", "stealth" } do
      repos[name] = assert(boceto.open("repositories/" .. name))
    end
  end)

  teardown(function()
    for _, repo in pairs(repos) do
      repo:close()
    end
  end)

  it("finds the states that a library has, and puts its variants with them", function()
    local hit = assert(repos.stealth:search { sketch = "Patrol --> Investigate" })[1]
    assert.same({ "Guard", 0, 1 }, { hit.name, hit.distance, hit.found })
    assert.same({ "Elite", "Rookie", "Veteran" }, hit.also)
    assert.equal("Guard", names(repos.stealth:search { sketch = "Doing the rounds --> Pursue" })[1])
  end)

  it("finds a keeper from the editor's drawing", function()
    local drawing = boceto.machine {
      states = { "Stay in goal", "Clear the ball" },
      transitions = { { "Stay in goal", "Clear the ball" }, { "Clear the ball", "Stay in goal" } },
    }
    local hits = assert(repos.soccerbots:search { sketch = drawings.of(repos.soccerbots, drawing) })
    assert.equal("Goalkeeper", hits[1].name)
    assert.is_true(hits[1].found > hits[#hits].found + 0.2)
  end)

  it("finds a tree from a machine, and a machine from a tree, by what leads to a state", function()
    for _, case in ipairs {
      { repos.ctf, "Protect", "Regroup --> Carry : carrying it" },
      { repos.soccerbots, "Goalkeeper", "selector([ball in our half] Clear the ball, Go back to our goal)" },
    } do
      local repo, wanted, text = table.unpack(case)
      assert.equal(wanted, names(repo:search { sketch = text })[1])
      local match = assert(boceto.compare(repo:sketch(text), repo:get(wanted), { method = "contains" }))
      local cued = {}
      for _, edit in ipairs(match.edges) do
        cued[#cued + 1] = edit.cue and edit.words[1].word
      end
      assert.equal(1, #cued)
    end
  end)

  it("costs what comparing each hit costs, and the edits add up to that", function()
    for _, text in ipairs {
      "Goalie --> Go up as striker : ball leaves our end; Go up as striker --> Kick : canKick, it is near",
      "priority([far behind] Push up front, sequence([the ball is close], Shoot), [canKick] Kick)",
    } do
      for _, query in ipairs {
        { method = "contains", parts = true },
        {
          method = "contains",
          costs = { delete_edge = 2, edge_similarity = boceto.costs.partial.edge_similarity },
        },
        { method = "edit", k = 3 },
      } do
        local repo = repos.soccerbots
        query.sketch, query.k = assert(repo:sketch(text)), query.k or 6
        for _, hit in ipairs(assert(repo:search(query))) do
          local why = assert(repo:explain(query, hit))
          assert.near(hit.distance, why.distance, 1e-9)
          assert.near(hit.distance, total(why.states) + total(why.transitions), 1e-9)
        end
      end
    end
  end)

  it("does not take a name for its opposite", function()
    local function paired(text)
      return assert(repos.ctf:explain({ sketch = text }, "Actions")).states[1].b.name
    end
    assert.same({ "Attack", "Stop Shooting" }, { paired "shoot", paired "stop the shooting" })
  end)

  it("says how much was found, where similarity says little", function()
    local hits = assert(repos.ctf:search { sketch = repos.ctf:get "Team Player", k = 2, work = 1e6 })
    assert.same({ "Team Player", "Silent Player" }, names(hits))
    assert.is_true(hits[2].similarity < 0.05 and hits[2].found > 0.65)
  end)

  it("gives near copies one place, if asked", function()
    local query = { sketch = "Go To Center --> ? : closestToBall", k = 4 }
    assert.is_truthy(tables.position(names(repos.soccerbots:search { sketch = query.sketch }), "Guard"))
    query.group = true
    local hits = assert(repos.soccerbots:search(query))
    assert.same({ 4, "CenterForward", { "Guard" } }, { #hits, hits[2].name, hits[2].also })
    assert.is_nil(tables.position(names(hits), "Guard"))
  end)

  it("lists a variant that its own words make the better hit, or that alone passes a filter", function()
    local hits = assert(repos.stealth:search { sketch = "Walk", text = "hard of hearing" })
    assert.equal("Rookie", hits[1].name)
    local function is_elite(case)
      return case.name == "Elite"
    end
    assert.same({ "Elite" }, names(repos.stealth:search { sketch = "Patrol", filter = is_elite }))
  end)

  it("follows changes of files, descriptions and the thesaurus, as a fresh index would", function()
    local folder = support.temp_folder() .. "/game"
    local repo <close> = assert(boceto.create(folder, { actions = { "Zap", "Hum" } }))
    local function save(name, state, action)
      assert(
        repo:save(
          boceto.machine { name = name, states = { { state, action = action } } },
          { replace = true, warn = false }
        )
      )
    end
    local function best(text)
      local hits = assert(repo:search { sketch = text })
      local fresh <close> = assert(boceto.open(folder))
      assert.same(fresh:search { sketch = text }, hits)
      return hits[1].found > 0 and hits[1].name
    end
    save("One", "Nap by the fire", "Hum")
    save("Two", "Fire away", "Zap")
    assert.equal("One", best "Sleep near a fire")
    save("One", "Dance", "Hum")
    assert.equal("Two", best "Sleep near a fire")
    assert.is_false(best "Lightning")
    assert(repo:declare { actions = { { "Zap", description = "Throws lightning" } } })
    assert.equal("Two", best "Lightning")
    assert.is_false(best "Jig")
    support.write(folder .. "/thesaurus.txt", "jig, dance\n")
    assert.equal("One", best "Jig")
  end)

  it("takes the names of another game as words, with what that game says of them", function()
    local game <close> = assert(boceto.create(support.temp_folder() .. "/game", {
      actions = { { "Nick", description = "Forces a chest" }, "Walk" },
    }))
    assert.equal("Thief", names(game:search { sketch = "Walk --> Nick", library = repos.stealth })[1])
  end)
end)

describe("an indexed search in own words", function()
  it("equals a plain scan under the same costs, and compares few pairs", function()
    local library = families.library(150)
    local repo <close> = library:repository()
    local methods, compared = debug.getmetatable(core.cases()).__index, {}
    local search = methods.search
    finally(function()
      methods.search = search
    end)
    function methods.search(cases, sketch, options)
      local hits, doubts, count = search(cases, sketch, options)
      compared[options.scan or false] = (compared[options.scan or false] or 0) + (options.mask and 0 or count)
      return hits, doubts, count
    end

    local QUERIES = {
      {},
      { costs = boceto.costs.partial },
      { costs = { change_node = 0.7, delete_node = 2, delete_edge = 0.5 } },
      { text = "chase ball" },
      { costs = { insert_node = 0.1 } },
      { method = "identity" },
    }
    for i, drawn in ipairs(library:queries(12)) do
      local text = families.sketch_text(drawn.sketch, function(name, turn)
        return (i + turn) % 4 == 0 and name or families.reworded(name, turn)
      end)
      local query = tables.copy(QUERIES[i % #QUERIES + 1], { k = 4 })
      query.sketch = i % 5 == 0
          and "priority([close to the ball] Pursue the ball, sequence([nearGoal], Protect the net))"
        or text
      local indexed = assert(repo:search(query))
      query.scan = true
      local scanned = assert(repo:search(query))
      assert.equal(4, #scanned)
      for place, hit in ipairs(scanned) do
        assert.same({ hit.name, nil }, { indexed[place].name, hit.approximate }, query.sketch)
        assert.near(hit.distance, indexed[place].distance, 1e-9)
      end
    end
    assert.equal(12 * 150, compared[true])
    assert.is_true(compared[false] < compared[true] / 3)
  end)
end)
