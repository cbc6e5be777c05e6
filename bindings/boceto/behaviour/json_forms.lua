-- Behaviours and game models as JSON has them, where an empty list and an empty map differ.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local ids = require "boceto.behaviour.ids"
local json = require "boceto.host.json"
local schema = require "boceto.behaviour.schema"
local shorthand = require "boceto.behaviour.shorthand"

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
function M.behaviour_json(behaviour)
  return marked(behaviour, BEHAVIOUR_MAPS)
end

---A copy of a game model that is fit to be encoded.
---@param model boceto.Model
---@return table
function M.model_json(model)
  return marked(model, MODEL_MAPS)
end

---Writes "?" for each text that a node needs and lacks, as it does once a form's field has been emptied.
---@param part table
local function mark_gaps(part)
  for _, field in ipairs(schema.kinds[part.kind] and schema.fields[part.kind] or {}) do
    local is_text = field.type == "text" or field.type == "value"
    if is_text and schema.needs(part.kind, field) and (part[field.name] == nil or part[field.name] == "") then
      part[field.name] = "?"
    end
  end
  for field, value in pairs(part) do
    if type(value) == "table" and not BEHAVIOUR_MAPS[field] then
      mark_gaps(value)
    end
  end
end

---The behaviour in a decoded value, checked for its shape and with its methods. What a node lacks becomes "?".
---@param value any
---@param salt? integer goes into the ids of the parts that are added to it
---@return boceto.Behaviour? behaviour, string? message, string? code
function M.behaviour_from(value, salt)
  if type(value) ~= "table" then
    return nil, "that is not a behaviour", "invalid"
  end
  local behaviour = shorthand.behaviour(ids.detach(value, salt))
  mark_gaps(behaviour)
  return behaviours.wrap(core.copy("behaviour", behaviour))
end

---The game model in a decoded value, checked for its shape.
---@param value any
---@return boceto.Model? model, string? message, string? code
function M.model_from(value)
  if type(value) ~= "table" then
    return nil, "that is not a game model", "invalid"
  end
  return core.copy("model", shorthand.model(value))
end

return M
