-- What a replay shows of the arena.
local CELL = require("world.map").CELL

local M = {}

local SIDES = { west = "#2b6fe0", east = "#d9442b" }
local ITEMS = { health = "#2e9e57", ammo = "#c99a1c", minigun = "#8a4fd0" }

local function circle(point, radius, fill, stroke)
  return { kind = "circle", x = point.x, y = point.y, radius = radius, fill = fill, stroke = stroke }
end

local function rect(x, y, width, height, fill)
  return { kind = "rect", x = x, y = y, width = width, height = height, fill = fill }
end

---@param arena ctf.Arena
---@return table
function M.scene(arena)
  local map, shapes = arena.terrain.map, {}
  for row = 0, map.height - 1 do
    local start = 0 -- of a run of walls
    for column = 0, map.width do
      if map.grid[row][column] or column == map.width then
        if column > start then
          shapes[#shapes + 1] = rect(start * CELL, row * CELL, (column - start) * CELL, CELL, "#4a505c")
        end
        start = column + 1
      end
    end
  end
  for _, team in ipairs(arena.flags and arena.teams or {}) do
    shapes[#shapes + 1] = circle(team.flag.base, CELL * 0.7, nil, SIDES[team.side])
  end
  local bounds = { left = 0, bottom = 0, right = map.width * CELL, top = map.height * CELL }
  return { bounds = bounds, background = "#e9e6df", radius = 60, shapes = shapes }
end

---@param arena ctf.Arena
---@return table
function M.frame(arena)
  local agents, things = {}, {}
  for _, item in ipairs(arena.items) do
    if item.back <= arena.time then
      things[#things + 1] = circle(item, 35, ITEMS[item.kind])
    end
  end
  for i, bot in ipairs(arena.bots) do
    local weapon, target, dead = bot:weapon(), bot.target, bot.health == 0
    local ammo = weapon and bot.ammo[weapon.name] or 0
    agents[i] =
      { x = bot.x, y = bot.y, heading = bot.heading, health = bot.health, ammo = ammo, dead = dead or nil }
    if bot.shooting and weapon and target then
      local stroke = SIDES[bot.team.side]
      things[#things + 1] =
        { kind = "line", x1 = bot.x, y1 = bot.y, x2 = target.x, y2 = target.y, stroke = stroke }
    end
  end
  for _, team in ipairs(arena.flags and arena.teams or {}) do
    local x, y = team.flag.x, team.flag.y
    things[#things + 1] = rect(x, y + 90, 130, 90, SIDES[team.side])
    things[#things + 1] = rect(x - 8, y, 16, 180, "#222222")
  end
  return { agents = agents, things = things }
end

return M
