-- Checks a world's scene, since a browser would draw nothing for a wrong one and not say why.
local M = {}

local BOUNDS = { "left", "bottom", "right", "top" }
local NUMBERS = {
  circle = { "x", "y", "radius" },
  line = { "x1", "y1", "x2", "y2" },
  rect = { "x", "y", "width", "height" },
  text = { "x", "y" },
}

---@param value any
---@param keys string[]
---@return boolean
local function has_numbers(value, keys)
  for _, key in ipairs(keys) do
    local number = type(value) == "table" and value[key]
    if type(number) ~= "number" or number - number ~= 0 then
      return false
    end
  end
  return true
end

---A scene, if it can be drawn.
---@param scene any
---@return table? scene, string? message, string? code
function M.checked(scene)
  local bounds = type(scene) == "table" and scene.bounds or {}
  if not has_numbers(bounds, BOUNDS) or bounds.left >= bounds.right or bounds.bottom >= bounds.top then
    return nil, "its scene has no usable bounds (give left < right and bottom < top)", "invalid"
  elseif type(scene.shapes or {}) ~= "table" then
    return nil, "its scene's shapes are not a list (give a list of tables)", "invalid"
  end
  for i, shape in ipairs(scene.shapes or {}) do
    local keys = type(shape) == "table" and NUMBERS[shape.kind]
    if not keys then
      return nil,
        ("shape %d of its scene is of no known kind (use circle, line, rect or text)"):format(i),
        "invalid"
    elseif not has_numbers(shape, keys) then
      local text = "shape %d of its scene lacks a number (a %s has %s)"
      return nil, text:format(i, shape.kind, table.concat(keys, ", ")), "invalid"
    end
  end
  return scene
end

return M
