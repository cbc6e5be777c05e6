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

---Why a scene cannot be drawn, if it cannot.
---@param scene any
---@return string? fault
function M.fault(scene)
  local bounds = type(scene) == "table" and scene.bounds or {}
  if not has_numbers(bounds, BOUNDS) or bounds.left >= bounds.right or bounds.bottom >= bounds.top then
    return "its scene has no usable bounds (give left < right and bottom < top)"
  elseif type(scene.shapes or {}) ~= "table" then
    return "its scene's shapes are not a list (give a list of tables)"
  end
  for i, shape in ipairs(scene.shapes or {}) do
    local keys = type(shape) == "table" and NUMBERS[shape.kind]
    if not keys then
      return ("shape %d of its scene is of no known kind (use circle, line, rect or text)"):format(i)
    elseif not has_numbers(shape, keys) then
      return ("shape %d of its scene lacks a number (a %s has %s)"):format(
        i,
        shape.kind,
        table.concat(keys, ", ")
      )
    end
  end
end

return M
