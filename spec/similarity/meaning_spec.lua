-- What is adapted does what was drawn, in the names of the designer's own game.
local boceto = require "boceto"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local function dungeon()
  return assert(boceto.create(support.temp_folder() .. "/game", {
    actions = {
      "walk_route",
      "run_at_hero",
      { "swing_sword", description = "Melee attack" },
      "run_away",
      "shoot_bolt",
      "open_shop",
    },
    sensors = {
      { "ally_hp", "number" },
      { "hp", "number" },
      { "hero_visible", "boolean" },
      { "hero_dist", "number" },
      { "has_key", "boolean" },
    },
    events = { "took_hit", "lever_pulled" },
  }))
end

local function outline(behaviour)
  return (tostring(behaviour):gsub("%s+", " "))
end

local function has(text, wanted)
  assert.matches(wanted, type(text) == "string" and text or outline(text.behaviour), 1, true)
end

describe("words in an adapted sketch #plain", function()
  local repo = dungeon()
  local guard = boceto.machine {
    name = "Guard",
    description = "Chases on sight.",
    states = {
      { "Patrol", action = "walk_route" },
      { "Chase", action = "run_at_hero", description = "Gets ready to attack" },
      { "Attack", action = "swing_sword" },
    },
    transitions = {
      { "Patrol", "Chase", when = "hero_visible", description = "Spots the hero" },
      { "Chase", "Patrol", when = "not hero_visible" },
      { "Chase", "Attack", when = "hero_dist < 2" },
    },
  }
  local fighter = boceto.tree {
    name = "Fighter",
    root = {
      priority = {
        { "run_away", name = "Retreat", guard = "hp < 20" },
        { "swing_sword", guard = "hero_visible" },
        "walk_route",
      },
    },
  }
  local function adapt(sketch, case)
    return assert(repo:adapt(sketch, case or guard))
  end

  it("become the condition that they say", function()
    for words, trigger in pairs {
      ["sees the hero"] = "when hero_visible",
      ["hero not visible"] = "when not hero_visible",
      ["can't see the hero"] = "when not hero_visible",
      ["lever pulled and no key"] = "on lever_pulled when not has_key",
      ["took a hit or sees the hero"] = "when took_hit or hero_visible",
      ["low health"] = "when hp < 25",
      ["health is not low"] = "when hp >= 25",
      ["badly hurt"] = "when hp < 25",
      ["friend hurt"] = "when ally_hp < 25",
      ["hp is below 50"] = "when hp < 50",
      ["at least 12.5 hp"] = "when hp >= 12.5",
      ["hp 30 or less"] = "when hp <= 30",
      ["half health"] = "when hp <= 50",
      ["no health"] = "when hp <= 0",
      ["hero near"] = "when hero_dist < 2",
      ["hero within eight metres"] = "when hero_dist <= 8",
      ["after 1.5 seconds"] = "when elapsed() >= 1500",
    } do
      has(adapt("Patrol --> Chase : " .. words), ("--> Chase %s -- %s"):format(trigger, words))
    end
  end)

  it("that say nothing known leave the case's condition flagged, and its description true", function()
    local adapted = adapt "Patrol --> Chase : full moon"
    has(adapted, "when hero_visible -- Spots the hero (drawn as: full moon)")
    local flagged = {}
    for _, completion in ipairs(adapted.completions) do
      flagged[#flagged + 1] = completion.guess and completion.after
    end
    assert.same({ "hero_visible" }, flagged)
  end)

  it("stand for the state that is called so, and mistyped names for their actions", function()
    has(adapt "priority([sees hero] attack, patrol)", "attack: swing_sword guard: condition hero_visible")
    local adapted = adapt "walk_rout --> run_at_hero"
    assert.same({ "'walk_rout' is taken for the action 'walk_route'" }, adapted.warnings)
    assert.is_nil(outline(adapted.behaviour):find "walk_rout%f[%W]")
  end)

  it("start where they were drawn, while declared names are told that they do not", function()
    has(adapt "chasing --> Attack", "chasing (initial)")
    local adapted = adapt "run_at_hero --> swing_sword"
    has(adapted, "Patrol (initial)")
    has(adapted.warnings[1], "write [*] --> run_at_hero")
  end)

  it("are never shut out by the case, and tell what they shut out", function()
    local adapted = adapt("priority([hp < 9] run_away, [has_key] shoot_bolt, walk_route)", fighter)
    has(adapted, "shoot_bolt [hero_visible] swing_sword")
    adapted = adapt "walk_route --> run_at_hero; run_at_hero --> swing_sword : not hero_visible and has_key"
    has(adapted, "--> Attack when not hero_visible and has_key --> Patrol")
    has(adapt("walk_route --> run_away : hero_visible; run_at_hero").warnings[1], "never")
  end)

  it("list each lost name, go by the new names, and outdate the description", function()
    local function lines(adapted)
      return tables.map(adapted.changes, function(change)
        return change.edit .. " " .. table.concat(change.path, "/")
      end)
    end
    local adapted = adapt "walk_route --> shoot_bolt : hero_visible"
    assert.same({ "rename shoot_bolt", "change shoot_bolt" }, lines(adapted))
    assert.equal("Adapted from Guard.", adapted.behaviour.description)
    assert.equal(
      guard.description,
      adapt("run_at_hero --> swing_sword : hero_dist < 3").behaviour.description
    )
    assert.same(
      { "rename priority/fleeing", "change priority/fleeing" },
      lines(adapt("priority([hp < 5] fleeing)", fighter))
    )
  end)

  it("are found in a tree's root", function()
    has(
      adapt("fleeing --> dance", boceto.tree { name = "Coward", root = "run_away" }),
      "fleeing (initial): run_away"
    )
  end)

  it("make no sequence of the case's choices", function()
    has(adapt("sequence(fleeing, walking the route)", fighter), "priority [hp < 20] Retreat")
  end)

  it("leave no `?` ahead of what is inserted", function()
    local tree = assert(repo:insert("priority([hp < 5] run_away, ?)", fighter, { into = "priority" }))
    assert.same({ 2, "scope" }, { #tree.root.children, tree.root.children[2].kind })
  end)
end)

describe("a bundled behaviour in a game with its own names #plain", function()
  local function borrow(repo, sketch, case, options)
    local adapted = assert(repo:adapt(sketch, case, tables.copy(options or {}, { library = "patterns" })))
    local names = {}
    for _, pairing in ipairs(adapted.borrowed.mapping) do
      names[pairing.from] = pairing.to
    end
    return adapted, names
  end
  local game = dungeon()

  it("takes the names that the sketch's words stand for, and no other", function()
    local _, names =
      borrow(game, "patrol --> chase : sees the hero; chase --> attack : close enough", "Patrolling Guard")
    assert.same(
      { "walk_route", "run_at_hero", "swing_sword", "hero_visible", "hero_dist" },
      { names.Patrol, names.Chase, names.Attack, names.seesEnemy, names.enemyDistance }
    )
    assert.equal("Open Door", select(2, borrow(game, "shut --> open", "Locked Door"))["Open Door"])
  end)

  it("pairs no action with a condition", function()
    local adapted = borrow(game, "priority([friend hurt] heal friend, follow the party)", "Party Healer")
    local children = adapted.behaviour.root.children
    assert.same(
      { "heal friend", "sequence", "follow the party" },
      { children[1].name, children[1].kind, children[#children].name }
    )
  end)

  it("finds words in what is said of a state, though no arrow of the case bears that out", function()
    local adapted = borrow(game, "phase one --> enraged : half health", "Phased Boss")
    has(adapted, "phase one (initial): Attack")
  end)

  it("is not chosen if it is nothing like the sketch", function()
    has(
      select(2, game:adapt("bake bread --> yodel", nil, { library = "patterns" })),
      "nothing is like the sketch"
    )
  end)

  it("keeps the scenarios that a new sensor upsets, and on request those that fail", function()
    local sketch = "walk_route --> run_at_hero; run_at_hero --> run_away : hp < 20"
    for _, scenario in ipairs(borrow(game, sketch, "Patrolling Guard").borrowed.scenarios) do
      assert.same({ "hp = 100", scenario.from }, { scenario.sets, scenario.file })
    end
    local adapted = borrow(game, "patrol --> chase : has key", "Patrolling Guard", { keep_scenarios = true })
    assert.is_truthy(adapted.borrowed.scenarios[1].file and adapted.borrowed.scenarios[1].left)
    for _, scenario in ipairs(borrow(game, "?", "Grazing Prey").borrowed.scenarios) do
      assert.is_nil(scenario.left) -- though it gives `took_hit` a field
    end
  end)

  it("remembers a correction until it is corrected or undone", function()
    local repo <close> = dungeon()
    support.write(repo.path .. "/thesaurus.txt", "\u{FEFF}bbeg, boss")
    local function attack(map)
      local adapted, names = borrow(repo, "?", "Patrolling Guard", { map = map, name = "G" .. #repo:names() })
      assert(repo:save(adapted.behaviour, { warn = false }))
      return names.Attack
    end
    assert.same(
      { "Attack", "shoot_bolt", "shoot_bolt" },
      { attack(), attack { Attack = "shoot_bolt" }, attack() }
    )
    assert.equal("bbeg, boss\naction:Attack = shoot_bolt\n", support.read(repo.path .. "/thesaurus.txt"))
    assert(repo:undo() and repo:undo())
    assert.equal("\u{FEFF}bbeg, boss", support.read(repo.path .. "/thesaurus.txt"))
  end)

  it("tells apart two names that the library has, and adds no parameter to an action in use", function()
    local repo <close> = assert(boceto.create(support.temp_folder() .. "/game"))
    assert(repo:save(borrow(repo, "?", "Patrolling Guard").behaviour))
    assert.equal("playerDistance", select(2, borrow(repo, "?", "Shopkeeper")).playerDistance)
    assert(repo:save(borrow(repo, "?", "Thief", { library = "stealth" }).behaviour))
    assert.is_nil((repo:declaration("action", "Attack").parameters or {})[1])
  end)
end)
