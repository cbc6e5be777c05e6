-- Reads a map: a rectangle of characters, one a cell.
local M = {}

---The side of a cell, in the arena's units.
M.CELL = 200

local LONGEST = 64
local LEGEND = "# wall, . floor, W E bases, w e spawn points, h health, a ammunition, m minigun"
local ITEMS = { h = "health", a = "ammo", m = "minigun" }
local BASES = { W = "west", E = "east" }
local SPAWNS = { w = "west", e = "east" }

---@class ctf.Point
---@field x number
---@field y number

---@class ctf.Place: ctf.Point the centre of a floor cell, and a point of the navigation graph
---@field id integer
---@field column integer from 0, eastward
---@field row integer from 0, northward
---@field line integer in the map's file
---@field mark string its character there
---@field item? string
---@field links ctf.Place[] the places one move away

---@class ctf.Map
---@field width integer in cells
---@field height integer
---@field places ctf.Place[]
---@field grid table<integer, table<integer, ctf.Place>> by row and column; a wall is nil
---@field bases table<string, ctf.Place> by side
---@field spawns table<string, ctf.Place[]> by side

local function fail(path, line, message, ...)
  error { message = ("%s:%d: %s"):format(path, line, message:format(...)) }
end

local function read_rows(text, path)
  local rows, number = {}, 0
  for line in (text:gsub("\u{A0}", " ") .. "\n"):gmatch "(.-)\n" do
    number = number + 1
    local cells = line:sub(1, (line:find("--", 1, true) or 0) - 1):match "^%s*(.*%S)" or ""
    local odd = cells:match "[^#.WEweham][\128-\191]*"
    if odd then
      fail(path, number, "%q is no kind of cell (use %s; -- starts a comment)", odd, LEGEND)
    elseif cells ~= "" then
      rows[#rows + 1] = { cells = cells, line = number }
      if #cells > LONGEST or #rows > LONGEST then
        fail(path, number, "the map is too large (keep to %d cells each way)", LONGEST)
      elseif #cells ~= #rows[1].cells then
        local message = "this row has %d cells, but the first has %d (make all rows equally long)"
        fail(path, number, message, #cells, #rows[1].cells)
      end
    end
  end
  return rows[1] and rows or fail(path, 1, "the map is empty (draw rows of %s)", LEGEND)
end

---Links neighbours. A diagonal needs both cells beside it, so that no move cuts a corner.
local function link(map)
  for _, place in ipairs(map.places) do
    for row = place.row - 1, place.row + 1 do
      for column = place.column - 1, place.column + 1 do
        local other = map.grid[row][column]
        if other and other ~= place and map.grid[row][place.column] and map.grid[place.row][column] then
          place.links[#place.links + 1] = other
        end
      end
    end
  end
end

local function check_connected(map, path)
  local queue, reached = { map.bases.west }, { [map.bases.west] = true }
  for _, place in ipairs(queue) do
    for _, other in ipairs(place.links) do
      if not reached[other] then
        queue[#queue + 1], reached[other] = other, true
      end
    end
  end
  for _, place in ipairs(map.places) do
    if not reached[place] then
      local message = "no way leads from the west base to cell %d of this row (open a wall, or fill the cell)"
      fail(path, place.line, message, place.column + 1)
    end
  end
end

local function add_place(map, place, path)
  map.places[place.id], map.grid[place.row][place.column] = place, place
  local side = BASES[place.mark]
  if side and map.bases[side] then
    fail(path, place.line, "a second %s base, after that of line %d (keep one)", side, map.bases[side].line)
  elseif side then
    map.bases[side] = place
  elseif SPAWNS[place.mark] then
    table.insert(map.spawns[SPAWNS[place.mark]], place)
  end
end

---Raises `{ message = "path:line: what is wrong (what to do)" }` for a broken map.
---@param text string
---@param path string
---@return ctf.Map
function M.read(text, path)
  local rows = read_rows(text, path)
  local map = {
    width = #rows[1].cells,
    height = #rows,
    places = {},
    grid = { [-1] = {}, [#rows] = {} },
    bases = {},
    spawns = { west = {}, east = {} },
  }
  for i, written in ipairs(rows) do
    local row = #rows - i
    map.grid[row] = {}
    for position, mark in written.cells:gmatch "()([^#])" do
      add_place(map, {
        id = #map.places + 1,
        column = position - 1,
        row = row,
        x = (position - 0.5) * M.CELL,
        y = (row + 0.5) * M.CELL,
        line = written.line,
        mark = mark,
        item = ITEMS[mark],
        links = {},
      }, path)
    end
  end
  for _, mark in ipairs { "W", "E" } do
    local side = BASES[mark]
    if not map.bases[side] then
      fail(path, rows[1].line, "the map has no %s base (mark one cell %s)", side, mark)
    end
    map.spawns[side][1] = map.spawns[side][1] or map.bases[side]
  end
  link(map)
  check_connected(map, path)
  return map
end

return M
