-- Routes and sight lines on a map, and the places that a team's strategy needs.
local CELL = require("world.map").CELL

---So many goals keep their distances, which bounds memory on a large map.
local KEPT = 200

---@class ctf.Terrain
---@field map ctf.Map
---@field private fields table<ctf.Place, integer[]>
---@field private kept integer
local Terrain = {}
Terrain.__index = Terrain

---@param map ctf.Map
---@return ctf.Terrain
function Terrain.new(map)
  return setmetatable({ map = map, fields = {}, kept = 0 }, Terrain)
end

---@param a ctf.Point
---@param b ctf.Point
---@return number
function Terrain.distance(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  return math.sqrt(dx * dx + dy * dy)
end

---Whole numbers, so that routes of equal length tie exactly.
local function length(a, b)
  return (a.row == b.row or a.column == b.column) and CELL or CELL * 1415 // 1000
end

---@param point ctf.Point
---@return ctf.Place
function Terrain:place_at(point)
  return self.map.grid[point.y // CELL][point.x // CELL]
end

---The length of the shortest route from each place to a goal.
---@param goal ctf.Place
---@return integer[] by the place's id
function Terrain:distances_to(goal)
  if not self.fields[goal] then
    if self.kept == KEPT then
      self.fields, self.kept = {}, 0
    end
    local field, queue = { [goal.id] = 0 }, { goal }
    for _, place in ipairs(queue) do
      for _, other in ipairs(place.links) do
        local total = field[place.id] + length(place, other)
        if total < (field[other.id] or math.huge) then
          field[other.id], queue[#queue + 1] = total, other
        end
      end
    end
    self.fields[goal], self.kept = field, self.kept + 1
  end
  return self.fields[goal]
end

---The next place on a shortest route. Among equals it is the nearest to the goal in a straight line.
---@param from ctf.Place
---@param goal ctf.Place another place
---@return ctf.Place
function Terrain:next_place(from, goal)
  local field, best = self:distances_to(goal), nil
  for _, other in ipairs(from.links) do
    if field[other.id] + length(from, other) == field[from.id] then
      if not best or Terrain.distance(other, goal) < Terrain.distance(best, goal) then
        best = other
      end
    end
  end
  return best --[[@as ctf.Place]]
end

---For one axis of a line: its direction, the share of it before the first border, and between two.
local function crossings(from, to)
  local span = math.abs(to - from)
  if span == 0 then
    return 0, math.huge, 0
  elseif to > from then
    return 1, (CELL - from % CELL) / span, CELL / span
  end
  return -1, from % CELL / span, CELL / span
end

---Whether no wall touches the line between two points of the floor.
---@param a ctf.Point
---@param b ctf.Point
---@return boolean
function Terrain:clear(a, b)
  local grid, column, row = self.map.grid, a.x // CELL, a.y // CELL
  local east, next_x, each_x = crossings(a.x, b.x)
  local north, next_y, each_y = crossings(a.y, b.y)
  while next_x < 1 or next_y < 1 do
    local lead = next_x - next_y
    if lead < 1e-9 and not grid[row][column + east] or lead > -1e-9 and not grid[row + north][column] then
      return false
    elseif lead < 0 then
      column, next_x = column + east, next_x + each_x
    else
      row, next_y = row + north, next_y + each_y
    end
  end
  return true
end

---Finds a team's posts from the shortest route between the bases.
---@param base ctf.Place
---@param enemy_base ctf.Place
---@return table<string, integer> ids of `base`, `post`, `midfield`, `patrol_start` and `patrol_end`
function Terrain:posts(base, enemy_base)
  local route = { base }
  while route[#route] ~= enemy_base do
    route[#route + 1] = self:next_place(route[#route], enemy_base)
  end
  local start = route[#route // 4 + 1]
  local from_base, from_start, far = self:distances_to(base), self:distances_to(start), base
  for id, place in ipairs(self.map.places) do
    if from_base[id] <= from_base[start.id] and from_start[id] > from_start[far.id] then
      far = place
    end
  end
  return {
    base = base.id,
    post = route[2].id,
    midfield = route[(#route + 1) // 2].id,
    patrol_start = start.id,
    patrol_end = far.id,
  }
end

return Terrain
