-- A behaviour as `--json` prints it.
local json = require "boceto.json"

local M = {}

local MAPS = { properties = true, args = true }

---Marks the maps in a behaviour, so that an empty one is still an object in JSON.
---@param part table
---@return table part
local function mark_maps(part)
  for field, value in pairs(part) do
    if type(value) == "table" then
      part[field] = MAPS[field] and json.object(value) or mark_maps(value)
    end
  end
  return part
end

---A copy of a behaviour that is fit to be encoded.
---@param behaviour boceto.Behaviour
---@return table
function M.behaviour(behaviour)
  return mark_maps(behaviour:copy())
end

return M
