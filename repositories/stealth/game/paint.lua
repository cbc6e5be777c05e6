-- Colours, shapes in metres, and words, for the two views.
local graphics = require("love").graphics

local M = { SCALE = 24, LEFT = 24, TOP = 60, WIDTH = 1008, HEIGHT = 720 } -- pixels, in a window of the first size

M.COLOURS = {
  night = { 0.05, 0.06, 0.1 },
  ground = { 0.12, 0.15, 0.21 },
  stone = { 0.36, 0.4, 0.49 },
  leaf = { 0.16, 0.42, 0.28 },
  wood = { 0.5, 0.31, 0.15 },
  gold = { 1, 0.8, 0.25 },
  thief = { 0.35, 0.9, 0.85 },
  calm = { 0.95, 0.92, 0.7 },
  wary = { 1, 0.62, 0.2 },
  angry = { 1, 0.3, 0.28 },
  noise = { 0.75, 0.6, 1 },
  white = { 0.93, 0.94, 0.97 },
}

local fonts = {}

---@param name string
---@param alpha? number
function M.colour(name, alpha)
  local red, green, blue = M.COLOURS[name][1], M.COLOURS[name][2], M.COLOURS[name][3]
  graphics.setColor(red, green, blue, alpha or 1)
end

---@param mode "fill"|"line"
---@param at stealth.Point
---@param radius number
function M.circle(mode, at, radius, colour, alpha)
  M.colour(colour, alpha)
  graphics.circle(mode, at.x, at.y, radius, 40)
end

function M.box(x, y, width, height, colour, alpha)
  M.colour(colour, alpha)
  graphics.rectangle("fill", x, y, width, height, math.min(math.min(width, height) / 8, 6), nil, 8)
end

---Centred on x, in pixels.
function M.words(text, x, y, size, colour, alpha)
  fonts[size] = fonts[size] or graphics.newFont(size, "normal", 2)
  graphics.setFont(fonts[size])
  for offset = 1, 0, -1 do
    M.colour(offset == 1 and "night" or colour, alpha)
    graphics.printf(text, math.floor(x - 500) + offset, math.floor(y) + offset, 1000, "center")
  end
end

---Words at some metres below a place in the yard.
---@param at stealth.Point
function M.label(text, at, below, ...)
  graphics.push()
  graphics.scale(1 / M.SCALE)
  M.words(text, at.x * M.SCALE, (at.y + below) * M.SCALE, ...)
  graphics.pop()
end

return M
