local boceto = require "boceto"
local core = require "boceto.core"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local function names(repo, text, options)
  options = options or {}
  options.text = text
  return tables.map(assert(repo:search(options)), function(hit)
    return hit.path and hit.name .. ": " .. hit.path or hit.name
  end)
end

---A repository of these behaviours.
local function library(...)
  local repo = assert(boceto.create(support.temp_folder() .. "/game"))
  assert(repo:declare {
    sensors = { { "health", "number" }, { "mana", "number" }, { "wet", "boolean" } },
    events = { "thunder" },
    actions = { "Flee", "Sing", "Bow", { "Xyz", description = "Bakes bread" } },
  })
  for _, behaviour in ipairs { ... } do
    assert(repo:save(behaviour))
  end
  return repo
end

local function described(name, description)
  return assert(boceto.machine { name = name, description = description, states = { "One" } })
end

local function leaving(name, when)
  return assert(boceto.machine {
    name = name,
    states = { "One", { "Two", action = "Flee" } },
    transitions = { { "One", "Two", when = when } },
  })
end

describe("a search by text", function()
  it("puts a goalkeeper first, however it is asked for", function()
    local repo <close> = assert(boceto.open(support.root .. "/repositories/soccerbots"))
    for _, text in ipairs {
      "goalkeeper",
      "goalk",
      "goalie",
      "keeper",
      "goal keeper",
      "golkeeper",
      "the goalies",
    } do
      local found = names(repo, text, { k = 3 })
      assert.equal("Goalkeeper", table.remove(found, 1), text)
      table.sort(found)
      assert.same({ "AdvancedGoalkeeper", "UnblockableGoalkeeper" }, found, text)
    end
    assert.same({}, names(repo, "the"))
    for _, name in ipairs(repo:names()) do
      assert.equal(name, names(repo, name)[1])
    end
  end)

  it("reads a comparison as low or high, and says which words matched", function()
    local repo <close> = library(
      leaving("A", "health > 80"),
      leaving("B", "mana < 5 and health != 0"),
      leaving("C", "health < 20"),
      leaving("D", "20 >= health"),
      leaving("E", "not (health / 2 > 10)")
    )
    assert.same({ "C", "D", "E" }, names(repo, "flee low health", { k = 3 }))
    assert.same({ "A" }, names(repo, "flee high health", { k = 1 }))
    assert.same({
      { word = "escapes", matched = "flee", likeness = 0.75 },
      { word = "health", matched = "health", likeness = 1 },
    }, repo:search({ text = "it escapes by health, quietly" })[1].words)
  end)

  it("counts a name for more than a mention, and that for more than what is used", function()
    local repo <close> = library(
      boceto.machine { name = "Mention", states = { { "One", entry = "Sing" } } },
      boceto.machine { name = "Part", states = { "Sing" } },
      described "Sing",
      boceto.machine { name = "User", states = { { "One", use = "Mention" } } },
      described "Other"
    )
    assert.same({ "Sing", "Part", "Mention", "User" }, names(repo, "sing"))
  end)

  it("finds all that a behaviour runs, tests and uses, and follows edits to that", function()
    local repo <close> = library(
      boceto.machine {
        name = "Inner",
        constants = { { "patience", value = 2 } },
        variables = { { "grudge", description = "How cross it is" } },
        states = { { "One", exit = "Xyz" }, { "Off", tree = { "Bow", guard = "wet", cooldown = 5 } } },
        transitions = { { "One", "Off", on = "thunder" } },
      },
      boceto.tree { name = "Outer", root = { use = "Inner" } },
      boceto.variant { name = "Kin", of = "Inner", constants = { patience = 3 } },
      described "Other"
    )
    for word in ("patience grudge cross xyz bread bow wet cooldown thunder off"):gmatch "%S+" do
      local found = names(repo, word, {
        filter = function(case)
          return case.name ~= "Kin"
        end,
      })
      assert.same({ "Inner", "Outer" }, found, word)
    end
    assert.equal("Kin", names(repo, "kin thunder")[1])
    local inner = assert(repo:get "Inner")
    inner.description = "Juggles"
    assert(repo:save(inner))
    assert.truthy(table.concat(names(repo, "juggling"), " "):find "Outer")
  end)

  it("prefers words that stand together, and completes the last word", function()
    local repo <close> =
      library(described("A", "red door blue key old lamp"), described("B", "red lamp old door blue key"))
    assert.same({ "B", "A" }, names(repo, "red lamp"))
    assert.same({ { "A", "B" }, {} }, { names(repo, "ke"), names(repo, "ke ") })
  end)

  it("finds what is too large to flatten, which a sketch still passes over", function()
    local rules = {}
    for i = 1, 150 do
      rules[i] = { "Sing", guard = "mana < " .. i }
    end
    local repo <close> =
      library(boceto.tree { name = "Wide", root = { priority = rules } }, described "Small")
    for _ = 1, 2 do
      local problems = {}
      local function on_problem(problem)
        problems[#problems + 1] = problem.name
      end
      assert.same({ "Wide" }, names(repo, "wide", { on_problem = on_problem }))
      assert.same({ "Wide" }, names(repo, "mana", { parts = true }))
      assert.same({}, problems)
      assert.same({ "Small" }, names(repo, "wide", { sketch = "?", on_problem = on_problem }))
      assert.same({ "Wide" }, problems)
    end
  end)

  it("finds what is too large even to link, and takes no two such for copies", function()
    local repo <close> = library(boceto.tree { name = "L0", root = "Sing" })
    for level = 1, 4 do
      local uses = {}
      for i = 1, 20 do
        uses[i] = { use = "L" .. level - 1 }
      end
      local tree =
        assert(boceto.tree { name = "L" .. level, description = "Vast", root = { sequence = uses } })
      support.write(
        ("%s/behaviours/%s.eco.xml"):format(repo.path, tree.name),
        assert(core.write_behaviour(tree))
      )
    end
    assert.equal("limit", select(3, repo:plan "L4"))
    assert.equal(4, #names(repo, "vast", { group = true }))
  end)

  it("finds what uses a behaviour that is missing", function()
    local repo <close> = library(described "Gone", boceto.tree { name = "Left", root = { use = "Gone" } })
    os.remove(repo.path .. "/behaviours/Gone.eco.xml")
    assert.same({ { "Left" }, {} }, { names(repo, "gone"), names(repo, "gone", { sketch = "?" }) })
  end)

  it("takes a repository's own thesaurus as it changes, and says where it is wrong", function()
    local repo <close> = library(described("A", "A zorg"), described("B", "A hive"))
    local file = repo.path .. "/thesaurus.txt"
    assert.same({}, names(repo, "space bugs"))
    support.write(file, "# Ours\r\nzorg, space bug ~ hive\r\n")
    assert.same({ "A", "B" }, names(repo, "space bugs"))
    for text, fault in pairs {
      ["\na ~ b ~ c"] = ":2: the line has two '~'",
      ["zorg"] = ":1: the line needs a word and what it is like",
      ["zorg, a very big bug"] = ":1: an entry has more than 3 words",
      ["zorg, \xff"] = ":1: the text is not UTF-8",
    } do
      support.write(file, text)
      for _, query in ipairs { { text = "zorg" }, { sketch = "zorg" } } do
        local told = {}
        function query.on_problem(problem)
          told[#told + 1] = problem.message
        end
        assert.equal("A", assert(repo:search(query))[1].name)
        assert.matches(file .. fault, table.concat(told, "\n"), 1, true)
      end
    end
  end)

  it("keeps the rest of a thesaurus with a bad entry, of which `check` warns", function()
    local repo <close> = library(described("A", "A zorg"))
    local file = repo.path .. "/thesaurus.txt"
    support.write(file, "\nzorg, a very big bug, crawler\n")
    assert.same({ "A" }, names(repo, "crawler"))
    local warned = {}
    for _, finding in ipairs(assert(repo:check())) do
      warned[finding.code] = { finding.severity, finding.file, finding.line }
    end
    assert.same({ "warning", file, 2 }, warned["bad-thesaurus"])
  end)

  it("takes the asking game's thesaurus to another library, and leaves it no trace", function()
    local ours <close>, theirs = library(described "A"), library(described("B", "A zorg"))
    support.write(ours.path .. "/thesaurus.txt", "bbeg, zorg\n")
    local query = { text = "bbeg", library = theirs }
    assert.equal("B", assert(ours:search(query))[1].name)
    assert.equal("zorg", assert(ours:explain(query, "B")).words[1].matched)
    assert.same({}, names(theirs, "bbeg"))
    theirs:close()
  end)

  it("knows everyday names of the creatures and people of games", function()
    local repo <close> =
      library(described("A", "A rabbit"), described("B", "A dog"), described("C", "A wizard"))
    for text, name in pairs { bunny = "A", puppy = "B", sorcerer = "C" } do
      assert.same({ name }, names(repo, text))
    end
  end)

  it("puts a test of the very name before much talk of its words", function()
    local medic = described("A", "Heals a wounded friend when his health is low, or less: low health hurts")
    local repo <close> = library(medic, leaving("B", "health < 20"), leaving("C", "health > 20"))
    for _, text in ipairs { "low health", "low hp", "health < 5" } do
      assert.same({ "B" }, names(repo, text, { k = 1 }), text)
    end
  end)

  it("refuses a query that is not text, or too long", function()
    local repo <close>, many = library(described "A"), {}
    for i = 1, 1001 do
      many[i] = i
    end
    assert.equal("limit", select(3, repo:search { text = table.concat(many, " ") }))
    assert.matches("not UTF%-8", (select(2, repo:search { text = "a\xff" })))
    assert.matches("zero byte", (select(2, repo:search { text = "a\0b" })))
    assert.same({}, names(repo, "?!"))
  end)
end)
