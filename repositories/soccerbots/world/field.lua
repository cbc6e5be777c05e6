-- The field's measures and how it is drawn. Metres, from the centre, with x east and y north.
local M = {
  LENGTH = 1.37, -- to each goal line
  WIDTH = 0.7625, -- to each side wall
  POST = 0.25,
  ROBOT = 0.06, -- radii
  BALL = 0.02,
  CORNER = 1,
  CORNER_X = 2.047, -- each corner is cut off by a disc centred outside the field
  CORNER_Y = 1.4396,
}

---@return table
function M.scene()
  local length, width, wall, line = M.LENGTH, M.WIDTH, "#23402b", "#e6f2e6"
  local function rect(x, y, across, up, fill)
    return { kind = "rect", x = x, y = y, width = across, height = up, fill = fill, stroke = line }
  end
  local shapes = {
    rect(-length, -width, 2 * length, 2 * width, "#4c9a5a"),
    { kind = "line", x1 = 0, y1 = -width, x2 = 0, y2 = width, stroke = line },
    { kind = "circle", x = 0, y = 0, radius = 0.25, stroke = line },
    rect(-length, -0.5, 0.225, 1),
    rect(1.145, -0.5, 0.225, 1),
    rect(-length - 0.06, -M.POST, 0.06, 2 * M.POST, "#2b6fe0"),
    rect(length, -M.POST, 0.06, 2 * M.POST, "#d9442b"),
  }
  for x = -1, 1, 2 do
    for y = -1, 1, 2 do
      shapes[#shapes + 1] =
        { kind = "circle", x = x * M.CORNER_X, y = y * M.CORNER_Y, radius = M.CORNER, fill = wall }
    end
  end
  local bounds = { left = -1.47, bottom = -0.82, right = 1.47, top = 0.82 }
  return { bounds = bounds, background = wall, radius = M.ROBOT, shapes = shapes }
end

return M
