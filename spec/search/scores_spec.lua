-- Scores that a person believes: what is found, what is opposite, and what is only chance.
local boceto = require "boceto"
local elsewhere = require "boceto.search.elsewhere"
local support = require "spec.support"

describe("how much of a sketch was found #plain", function()
  local game, patterns

  ---@return number
  local function found(repo, text, name)
    return assert(repo:explain({ sketch = text }, name)).found
  end

  local function save(behaviour)
    assert(game:save(boceto.machine(behaviour), { warn = false }))
  end

  setup(function()
    patterns = assert(boceto.open "repositories/patterns")
    game = assert(boceto.create(support.temp_folder() .. "/game", {
      actions = {
        { "walk_route", description = "Walk the patrol route" },
        { "run_at_hero", description = "Run towards the hero" },
        { "swing_sword", description = "Melee attack" },
        "run_away",
      },
      sensors = {
        { "hero_visible", "boolean" },
        { "is_night", "boolean" },
        { "hero_dist", "number", description = "Distance to the hero" },
        { "hp", "number" },
      },
    }))
    save {
      name = "Sentry",
      description = "Patrols, chases and attacks.",
      states = { { "Patrol", action = "walk_route" }, { "Chase", action = "run_at_hero" }, "Attack" },
      transitions = { { "Patrol", "Chase", when = "hero_visible" }, { "Chase", "Attack" } },
    }
    save {
      name = "Nocturnal",
      states = { "Sleep", { "Up", use = "Sentry" } },
      transitions = { { "Sleep", "Up", when = "is_night" } },
    }
    save { name = "Mimic", states = { "Chase", "Attack" }, transitions = { { "Chase", "Attack" } } }
    for name, when in pairs {
      Plain = "hero_visible",
      Denied = "not hero_visible",
      Bracketed = "not (is_night or hero_visible)",
      Beside = "not is_night and hero_visible",
    } do
      save { name = name, states = { "Sing", "Dance" }, transitions = { { "Sing", "Dance", when = when } } }
    end
  end)

  teardown(function()
    game:close()
    patterns:close()
  end)

  it("tells a condition from its opposite, both ways", function()
    for label, is_denied in pairs {
      ["hero visible"] = false,
      ["sees the hero"] = false,
      ["hero not visible"] = true,
      ["can't see the hero"] = true,
      ["no hero in sight"] = true,
      ["loses sight of the hero"] = true,
    } do
      local text = "sing --> dance : " .. label
      for _, plain in ipairs { "Plain", "Beside" } do
        for _, denied in ipairs { "Denied", "Bracketed" } do
          local lead = found(game, text, denied) - found(game, text, plain)
          assert.is_true((is_denied and lead or -lead) > 0.03, label .. ": " .. plain .. ", " .. denied)
        end
      end
    end
  end)

  it("keeps the `not` of a sensor that another library lacks", function()
    local function best(label)
      return assert(game:search { sketch = "patrol --> chase : " .. label, library = patterns })[1].found
    end
    assert.is_true(best "hero_visible" > best "not hero_visible" + 0.05)
  end)

  it("keeps the right hit first when one more arrow is drawn", function()
    local text = "walk_route --> run_at_hero : hero_visible; run_at_hero --> swing_sword : hero_dist < 2"
    for _, sketch in ipairs { text, text .. "; run_at_hero --> run_away : hp < 20" } do
      local hit = assert(game:search { sketch = sketch, library = patterns })[1]
      assert.same({ "Patrolling Guard", true }, { hit.name, hit.found > 0.7 })
    end
  end)

  it("is more for all of it in a used behaviour than for two thirds of it", function()
    local text = "patrol --> chase --> attack"
    assert.equal(1, found(game, text, "Sentry"))
    assert.is_true(found(game, text, "Nocturnal") > found(game, text, "Mimic") + 0.05)
  end)

  it("pairs a state with its namesake inside the state that an arrow enters", function()
    local why = assert(game:explain({ sketch = "sleep --> chase : night" }, "Nocturnal"))
    assert.same({ "Up", "Chase" }, why.states[2].b.path)
    assert.equal("night", why.transitions[1].words[1].word)
  end)

  it("is nothing for blanks alone, unless they are all that was drawn", function()
    assert.equal(0, found(game, "walk_route --> run_at_hero", "Mimic"))
    assert.equal(0, found(game, "walk_route --> ? --> ?", "Mimic"))
    assert.equal(0.5, found(game, "walk_route --> run_away", "Sentry"))
    assert.equal(1, found(game, "? --> ?", "Mimic"))
    assert.near(0.6, found(game, "? --> ? --> ?", "Mimic"), 1e-9)
  end)

  it("is little for words that only look alike", function()
    assert.is_true(assert(patterns:search { sketch = "bake bread --> sing opera" })[1].found < 0.15)
    assert.is_true(found(patterns, "closed --> opened", "Phased Boss") < 0.7)
    assert.is_true(found(patterns, "closed --> opened", "Automatic Door") > 0.95)
  end)

  it("decides whether patterns are offered", function()
    local function offered(text)
      local query = { sketch = text }
      return (elsewhere.offer(game, query, assert(game:search(query)))[1] or {}).name
    end
    assert.is_nil(offered "do the rounds --> pursue him : spots the player")
    assert.is_nil(offered "bake bread --> sing opera")
    assert.equal("Farmer", offered "plant seeds --> water the field")
  end)

  it("is shown by `compare`, in both directions", function()
    local shown =
      support.boceto({ "-C", "repositories/ctf", "compare", "Silent Player", "Team Player" }).stdout
    assert.matches(
      "^found +100%% of Silent Player in Team Player\nfound +6%d%% of Team Player in Silent",
      shown
    )
  end)
end)
