-- The arena's rules, with bots steered by hand.
local path = package.path
package.path = "repositories/ctf/?.lua;" .. path
local Arena, Terrain, maps = require "world.arena", require "world.terrain", require "world.map"
package.path = path
local support = require "spec.support"

local function arena(text, deathmatch)
  local game =
    Arena.new(maps.read(text, "m.txt"), { seed = 1, step = 250, players = 1, flags = not deathmatch })
  return game, game.bots[1], game.bots[2]
end

local function play(game, steps, west, east)
  for _ = 1, steps do
    game:step(function(i)
      local think = ({ west, east })[i]
      return think and think(game.bots[i])
    end)
  end
end

local function raid(bot)
  local flag = bot.team.enemy.flag
  bot:go_to_place(flag.holder and bot.team.places.base or flag.place.id)
end

local function shoot(bot)
  return bot.enemies[1] and bot:shoot(bot.enemies[1])
end

local function kill(game, victim, west, east)
  victim.health = 1
  for _ = 1, 20 do
    play(game, 1, west, east)
    if victim.health == 0 then
      return
    end
  end
  error "it lives"
end

describe("a map", function()
  it("may have comments, empty lines and indentation", function()
    local map = maps.read("-- a hall\n\n  W.h  -- top\n\u{A0} #.E\n", "m.txt")
    assert.same({ 3, 2, 5, 4 }, { map.width, map.height, #map.places, map.bases.east.line })
  end)

  for text, message in pairs {
    ["-- nothing"] = "m.txt:1: the map is empty",
    ["W.E\n.x."] = 'm.txt:2: "x" is no kind of cell',
    ["W.E\n.é."] = 'm.txt:2: "é" is no kind of cell',
    ["W.E\n\n.."] = "m.txt:3: this row has 2 cells, but the first has 3",
    ["W.."] = "m.txt:1: the map has no east base",
    ["W.E\nW.."] = "m.txt:2: a second west base, after that of line 1",
    ["W#\n#E"] = "m.txt:2: no way leads from the west base to cell 2",
    ["WE\n" .. ("..\n"):rep(64)] = "m.txt:65: the map is too large",
  } do
    it("is refused with " .. message, function()
      local _, raised = pcall(maps.read, text, "m.txt")
      assert.equal(message, raised.message:sub(1, #message))
    end)
  end

  for _, name in ipairs { "forts", "warren" } do
    it(name .. " gives five posts, and sight that is mutual", function()
      local game = arena(support.read("repositories/ctf/maps/" .. name .. ".txt"))
      for _, team in ipairs(game.teams) do
        local far, at = game.terrain:distances_to(team.flag.base), team.places
        assert.is_true(0 < far[at.post] and far[at.post] < far[at.patrol_start])
        assert.is_true(far[at.patrol_end] <= far[at.patrol_start] and far[at.patrol_start] < far[at.midfield])
        assert.are_not.equal(at.patrol_start, at.patrol_end)
      end
      local places = game.terrain.map.places
      for _ = 1, 2000 do
        local a, b = game:pick(places), game:pick(places)
        assert.equal(game.terrain:clear(a, b), game.terrain:clear(b, a))
      end
    end)
  end
end)

describe("a bot in the arena", function()
  it("runs round walls at 440 units a second", function()
    local game, west = arena "W#E\n.#.\n..."
    for _ = 1, 10 do
      local before = { x = west.x, y = west.y }
      play(game, 1, raid)
      assert.is_true(Terrain.distance(before, west) <= 110.001)
      assert.is_not_nil(game.terrain:place_at(west))
    end
    play(game, 2, raid)
    assert.same({ 1, 0 }, game:statistics().pickups)
  end)

  it("sees ahead, but not behind, through walls or beyond its range", function()
    local _, west, east = arena "W...E"
    assert.is_true(west:sees(east))
    west.heading = math.pi
    assert.is_false(west:sees(east))
    for _, text in ipairs { "W.#.E\n.....", "W.........E" } do
      _, west, east = arena(text)
      assert.is_false(west:sees(east))
    end
  end)

  it("spends ammunition until it lets go of the trigger, and does no harm without any", function()
    local game, west, east = arena "W...E"
    play(game, 1, shoot)
    play(game, 2)
    play(game, 3, west.stop_shooting)
    assert.equal(37, west.ammo.rifle)
    west.ammo.rifle, east.health = 0, 100
    play(game, 10, shoot)
    assert.equal(100, east.health)
  end)

  it("does not think while dead, and is back whole after ten seconds", function()
    local game, _, east = arena "W...E"
    kill(game, east, shoot)
    play(game, 39, nil, error)
    play(game, 1, nil, function(bot)
      assert.is_true(bot.fresh)
      assert.equal(100, bot.health)
    end)
    assert.same({ 1, 0 }, game:statistics().kills)
    assert.is_true(east.health > 0)
  end)

  it("takes only items of use to it, which are back after twenty seconds", function()
    local game, west = arena "WhmaE"
    play(game, 6, raid)
    assert.same({ rifle = 40, minigun = 25 }, west.ammo)
    assert.same({ 1, 0 }, game:statistics().items)
    west.health = 60
    play(game, 6, function(bot)
      bot:go_to(bot:nearest_item "health")
    end)
    assert.equal(85, west.health)
    assert.is_nil(west:nearest_item "health")
    play(game, 80)
    assert.equal(100, west.health)
  end)
end)

describe("a flag", function()
  it("scores when carried home, but only while the team's own is there", function()
    local game = arena "W...E"
    play(game, 14, raid)
    assert.same({ 1, 0 }, { game:score() })
    game = arena "W...E"
    play(game, 40, raid, raid)
    assert.same({ { 1, 1 }, { 0, 0 } }, { game:statistics().pickups, { game:score() } })
  end)

  local function dropped()
    local game, west, east = arena "W.....E"
    play(game, 14, raid)
    kill(game, west, nil, shoot)
    local flag = east.team.flag
    assert.same({ false, west.place.id }, { flag.home or flag.holder ~= nil, flag.place.id })
    return game, flag
  end

  it("falls with its carrier, and goes home at its team's touch", function()
    local game, flag = dropped()
    play(game, 6, nil, function(bot)
      bot:go_to(flag)
    end)
    assert.is_true(flag.home)
    assert.same({ 0, 1 }, game:statistics().returns)
  end)

  it("goes home by itself after 25 seconds", function()
    local game, flag = dropped()
    play(game, 98)
    assert.is_false(flag.home)
    play(game, 1)
    assert.is_true(flag.home)
  end)

  it("counts for nothing in a deathmatch, where kills score", function()
    local game, _, east = arena("W...E", true)
    play(game, 30, raid)
    kill(game, east, function(bot)
      bot:shoot(east)
    end)
    assert.same({ { 0, 0 }, { 1, 0 } }, { game:statistics().pickups, { game:score() } })
  end)
end)
