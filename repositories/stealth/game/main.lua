-- Rob the yard yourself. ../README.md says how to start it.
local love = require "love"

package.path = love.filesystem.getSource() .. "/../?.lua;" .. package.path -- for the rules in world/
assert(
  love.filesystem.getInfo "agents",
  "there are no agents yet (run: boceto generate love Guard Civilian Boss -o game/agents --set link=true)"
)

local Heist = require "heist"
local agents = require "agents"
local sounds = require "sounds"
local view = require "view"

local heist, owed, is_held, throws = Heist.new(), 0, false, false

local function keys()
  local down = love.keyboard.isScancodeDown
  return {
    x = (down("right", "d") and 1 or 0) - (down("left", "a") and 1 or 0),
    y = (down("down", "s") and 1 or 0) - (down("up", "w") and 1 or 0),
    runs = down("lshift", "rshift"),
    forces = down "space",
    throws = throws,
  }
end

function love.keypressed(_, key)
  throws = throws or key == "x" or key == "e"
  if key == "r" then
    heist:close()
    heist = Heist.new()
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.update(dt)
  owed = math.min(owed + dt, 0.25)
  while owed >= Heist.STEP do
    is_held = not agents.update(Heist.STEP) -- by Boceto
    if not is_held then
      sounds.play(heist:step(keys()))
    end
    owed, throws = owed - Heist.STEP, false
  end
end

function love.draw()
  view.draw(heist, is_held)
end
