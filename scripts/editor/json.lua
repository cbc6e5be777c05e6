-- Behaviours and game models to and from JSON, where an empty list and an empty map differ.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local dkjson = require "dkjson"
local json = require "boceto.json"
local shorthand = require "boceto.shorthand"

local M = { object = json.object }

local BEHAVIOUR_MAPS = { properties = true, args = true }
local MODEL_MAPS = { bodies = true, halts = true, preambles = true }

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

---A copy of a game model that is fit to be encoded.
---@param model boceto.Model
---@return table
function M.model(model)
  return marked(model, MODEL_MAPS)
end

---The behaviour in a decoded value, checked for its shape and with its methods.
---@param value any
---@return boceto.Behaviour? behaviour, string? message, string? code
function M.to_behaviour(value)
  if type(value) ~= "table" then
    return nil, "the request has no behaviour", "invalid"
  end
  return behaviours.wrap(core.copy("behaviour", shorthand.behaviour(value)))
end

---The game model in a decoded value, checked for its shape.
---@param value any
---@return boceto.Model? model, string? message, string? code
function M.to_model(value)
  if type(value) ~= "table" then
    return nil, "the request has no game model", "invalid"
  end
  return core.copy("model", shorthand.model(value))
end

---@param value any
---@return any
local function prepared(value)
  local metatable = getmetatable(value)
  if type(value) ~= "table" or value == dkjson.null then
    return value
  elseif metatable and metatable.__name == "boceto.Behaviour" then
    return marked(value, BEHAVIOUR_MAPS)
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = prepared(item)
  end
  return metatable and metatable.__jsontype == "object" and json.object(copy) or copy
end

---Behaviours with their methods are recognised at any depth; a model needs `model` first.
---@param value any
---@return string
function M.encode(value)
  return json.encode(prepared(value))
end

---The parameters in a request's body, as plain tables. A null is nil.
---@param text string
---@return table? params
function M.decode(text)
  local ok, value, after = pcall(dkjson.decode, text == "" and "{}" or text, 1, nil, nil, nil)
  return ok and type(value) == "table" and not text:find("%S", after) and value or nil
end

return M
