-- The game of game.c for generated Lua, without its loop: what its agents sense, and what they do.
local M = { BEHAVIOURS = { "Guard", "Elite", "Civilian", "Boss" }, EACH = 25, frame = 0 }

local Game = {}
Game.__index = Game

-- Each agent goes through the same two seconds, five frames after the one before.
function Game:phase()
  return (M.frame + 5 * self.number) % 120
end

local function giving(value)
  return function()
    return value
  end
end
Game.health, Game.target, Game.carrying = giving(100), giving(1), giving(false)
Game.kitchen, Game.chest = giving { x = 12, y = 0 }, giving { x = 0, y = 0 }
Game.face, Game.look_around, Game.attack, Game.open = giving(), giving(), giving(), giving()

function Game:here()
  return { x = self:phase() / 8, y = self.number }
end

function Game:sees()
  return self:phase() >= 100
end

function Game:position()
  return { x = 20, y = self.number }
end

function Game:beat(leg)
  return { x = 4 * leg, y = self.number }
end

function Game:walk()
  return self:phase() % 30 == 29 and "success" or "running"
end

function Game.mark()
  if not M.marked then
    print "Mark"
    io.stdout:flush()
  end
  M.marked = true
end

function M.game(number)
  return setmetatable({ number = number }, Game)
end

return M
