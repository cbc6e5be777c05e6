local failure = require "boceto.host.failure"
local meanings = require "boceto.search.meaning"

local function learnt(...)
  local meaning = meanings.new()
  for _, phrase in ipairs { ... } do
    meaning:learn(phrase)
  end
  return meaning
end

local function alike(wanted, name, description)
  return (learnt(name, description):alike(wanted, name, description))
end

describe("the meaning of phrases", function()
  it("ranks the same word, an ending, a synonym, a related word and a stranger", function()
    local last = math.huge
    for _, name in ipairs { "Chase", "Chasing", "Pursue", "Follow", "Reload" } do
      assert.is_true(alike("chase", name) < last, name)
      last = alike("chase", name)
    end
    assert.same({ 1, 0 }, { alike("go to goal", "GoToGoal"), last })
  end)

  it("matches parts, beginnings, near spellings and entries of several words", function()
    for wanted, name in pairs {
      keeper = "Goalkeeper",
      ["goal keeper"] = "Goalkeeper",
      goalk = "Goalkeeper",
      gaurd = "Guard",
      ["run away"] = "Flee",
      escape = "RunAway",
      ["hit points"] = "health",
      porteria = "Porterías",
    } do
      assert.is_true(alike(wanted, name) > 0.5, wanted)
    end
  end)

  it("matches no accident of spelling", function()
    for wanted, name in pairs {
      eat = "Retreat",
      rest = "Nearest",
      wall = "Walk",
      patrol = "Petrol",
      ["the ball"] = "The Flag",
      ["12"] = "120",
    } do
      assert.equal(0, alike(wanted, name), wanted)
    end
  end)

  it("counts a description for less than a name, and says what matched", function()
    assert.is_true(alike("flee", "Plan B", "Flees") < alike("flee", "Flees"))
    local _, matches = meanings.new():alike("the goalie sings loudly", "Keeper", "Sings")
    assert.same({
      { word = "goalie", matched = "keeper", likeness = 0.75 },
      { word = "sings", matched = "sings", likeness = 0.7 },
    }, matches)
  end)

  it("takes a name that stops something for less than a synonym", function()
    assert.is_true(alike("shoot", "Stop Shooting") < alike("shoot", "Fire"))
    assert.is_true(alike("halt shooting", "Stop Shooting") > alike("halt shooting", "Fire"))
  end)

  it("weighs a rare word more", function()
    local meaning = learnt("Kick Ball", "Find Ball", "Pass Ball", "Clear Area")
    assert.is_true(meaning:alike("clear ball", "Clear Area") > meaning:alike("clear ball", "Find Ball"))
  end)

  it("keeps a phrase that has only small words, and refuses what is not text", function()
    assert.same({ 1, 0, 0 }, { alike("off", "Off"), alike("on", "Off"), alike("?", "") })
    assert.matches("not UTF%-8", (select(2, failure.catch(alike, "\xff", "a"))))
  end)
end)
