-- Behaviours and game models as JSON has them, where an empty list and an empty map differ.
local json = require "boceto.host.json"
local schema = require "boceto.behaviour.schema"

local M = {}

local BEHAVIOUR_MAPS = schema.maps "behaviour"
local MODEL_MAPS = schema.maps "game model"

---@param part table
---@param maps table<string, boolean> the fields that hold maps
---@return table copy
local function marked(part, maps)
  local copy = {}
  for field, value in pairs(part) do
    copy[field] = type(value) == "table" and marked(value, maps) or value
    if maps[field] and type(value) == "table" then
      json.object(copy[field])
    end
  end
  return copy
end

---A copy of a behaviour that is fit to be encoded.
---@param behaviour boceto.Behaviour
---@return table
function M.behaviour(behaviour)
  return marked(behaviour, BEHAVIOUR_MAPS)
end

---A copy of a game model that is fit to be encoded.
---@param model boceto.Model
---@return table
function M.model(model)
  return marked(model, MODEL_MAPS)
end

return M
