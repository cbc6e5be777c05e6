-- Draws the window: the yard, the thief's figures above it, and what there is to say.
local draw_scene = require "scene"
local graphics = require("love").graphics
local layout = require "world.layout"
local paint = require "paint"

local box, words, MIDDLE = paint.box, paint.words, paint.WIDTH / 2

local KEYS =
  "Arrows: sneak      Shift: run      Space: force a chest      X: throw a pebble      R: start again"
local BRIEFING = [[
Carry the gold of all five chests to the gate, one at a time.
Keep out of the light. Bushes and pillars hide you.
Running and forcing make a noise, and so does a pebble where it lands.
Gold counts double if nobody has chased you.]]

local M = {}

local function draw_bar(name, x, share, colour)
  words(name, x - 32, 16, 14, "white")
  box(x, 18, 110, 14, "stone", 0.4)
  box(x, 18, 110 * share, 14, colour)
end

local function draw_figures(heist)
  draw_bar("Health", 72, heist.thief.health / 100, "angry")
  draw_bar("Breath", 262, heist.breath, heist.is_winded and "stone" or "thief")
  words("Pebbles " .. heist.pebbles, 450, 16, 14, "white")
  words("Lives " .. heist.lives, 550, 16, 14, "white")
  words(("Chests %d of %d"):format(heist.yard.stolen, #heist.chests), 670, 16, 14, "white")
  words(("%d:%02d"):format(heist.seconds / 60, heist.seconds % 60), 790, 16, 14, "white")
  words(heist.score .. " gold", 910, 11, 22, "gold")
  words(KEYS, MIDDLE, paint.HEIGHT - 22, 13, "white", 0.7)
end

local function draw_card(title, text)
  box(MIDDLE - 320, 270, 640, 170, "night", 0.88)
  words(title, MIDDLE, 288, 32, "gold")
  words(text, MIDDLE, 342, 16, "white")
end

local function draw_news(heist, is_held)
  local result = ("%d gold in %d seconds.\n\nPress R to play again."):format(heist.score, heist.seconds)
  if is_held then
    words("Paused by Boceto", MIDDLE, 70, 22, "white")
  elseif heist.outcome then
    draw_card(heist.outcome == "won" and "The yard is empty!" or "Caught for the last time", result)
  elseif heist.seconds == 0 then
    draw_card("Rob the yard", BRIEFING)
  elseif heist.news and heist.yard.time < heist.news.ends then
    words(heist.news.text, MIDDLE, 350, 22, "gold", (heist.news.ends - heist.yard.time) / 500)
  end
end

---@param heist stealth.Heist
---@param is_held boolean Boceto has paused the game
function M.draw(heist, is_held)
  local width, height = graphics.getDimensions()
  local zoom = math.min(width / paint.WIDTH, height / paint.HEIGHT)
  graphics.clear(paint.COLOURS.night)
  graphics.translate((width - zoom * paint.WIDTH) / 2, (height - zoom * paint.HEIGHT) / 2)
  graphics.scale(zoom)
  graphics.push "all"
  graphics.translate(paint.LEFT, paint.TOP)
  graphics.scale(paint.SCALE)
  local left, top = graphics.transformPoint(-0.4, -0.4)
  local right, bottom = graphics.transformPoint(layout.width + 0.4, layout.height + 0.4)
  graphics.setScissor(left, top, right - left, bottom - top)
  draw_scene(heist)
  graphics.pop()
  draw_figures(heist)
  draw_news(heist, is_held)
end

return M
