-- Vectors as a plan has them: numbers in a row, called "v.x", "v.y" and "v.z", of which the first has the `width`.
local tables = require "boceto.host.tables"

local M = {}

local WIDTHS, LANES = { vec2 = 2, vec3 = 3 }, { "x", "y", "z" }

---Copies of declarations, with lanes in the place of each vector, also among their parameters and fields.
---@param list table[]
---@return table[]
local function lanes(list)
  local flat = {}
  for _, declared in ipairs(list) do
    local width = WIDTHS[declared.type]
    for i = 1, width or 1 do
      local copy = tables.copy(declared)
      copy.parameters = declared.parameters and lanes(declared.parameters)
      copy.fields = declared.fields and lanes(declared.fields)
      if width then
        copy.name, copy.type, copy.width = declared.name .. "." .. LANES[i], "number", i == 1 and width or nil
        copy.default = declared.default and declared.default[i]
        copy.value = declared.value and declared.value[i]
      end
      flat[#flat + 1] = copy
    end
  end
  return flat
end

---A copy of a game model in which every vector is its lanes.
---@param model boceto.Model
---@return boceto.Model
function M.flatten(model)
  local flat = tables.copy(model)
  for _, list in ipairs { "sensors", "actions", "messages", "team", "constants" } do
    flat[list] = model[list] and lanes(model[list])
  end
  return flat
end

return M
