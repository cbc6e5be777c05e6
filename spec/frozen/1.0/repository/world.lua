-- Two players race along a line for a coin, which then jumps to the next of its places.
local places = require "places"

local function new(match)
  local game, coin, taken = { players = {} }, 0, 0
  local spots, walkers = places.read(assert(match.read "places.txt")), {}
  for i, side in ipairs { "west", "east" } do
    local me = { x = i == 1 and -match.options.start or match.options.start, speed = 0, coins = 0 }
    local scope = { gap = function() return coin - me.x end, move = function(speed) me.speed = speed end }
    walkers[i], game.players[i] = me, { side = side, scope = scope }
  end

  function game:step(think)
    for i, me in ipairs(walkers) do
      think(i)
      me.x = me.x + me.speed * match.step / 1000
      if math.abs(me.x - coin) < 0.3 then
        me.coins, taken = me.coins + 1, taken + 1
        coin = spots[(taken - 1) % #spots + 1]
      end
    end
  end
  function game:score() return walkers[1].coins, walkers[2].coins end
  function game:statistics() return { taken = taken } end
  function game:frame()
    return { agents = { { x = walkers[1].x, y = 0 }, { x = walkers[2].x, y = 0 } }, ball = { x = coin, y = 0 } }
  end
  function game:scene() return { bounds = { left = -10, bottom = -2, right = 10, top = 2 }, radius = 0.4 } end
  return game
end

return {
  description = "A race for coins",
  players = 1, step = 250, seconds = 10, seed = 1,
  options = { start = { type = "number", default = 8, description = "How far out the players start." } },
  new = new,
}
