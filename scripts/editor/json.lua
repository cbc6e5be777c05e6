-- The JSON of requests and answers.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local ids = require "boceto.behaviour.ids"
local json = require "boceto.host.json"
local marking = require "cli.json"
local shorthand = require "boceto.behaviour.shorthand"

local M = { object = json.object, model = marking.model }

---The behaviour in a decoded value, checked for its shape and with its methods.
---@param value any
---@return boceto.Behaviour? behaviour, string? message, string? code
function M.to_behaviour(value)
  if type(value) ~= "table" then
    return nil, "the request has no behaviour", "invalid"
  end
  return behaviours.wrap(core.copy("behaviour", shorthand.behaviour(ids.detach(value))))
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
  if type(value) ~= "table" or value == json.null then
    return value
  elseif metatable and metatable.__name == "boceto.Behaviour" then
    return marking.behaviour(value)
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = prepared(item)
  end
  return json.shape(value) == "object" and json.object(copy) or copy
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
  local value = json.decode(text == "" and "{}" or text, true)
  return type(value) == "table" and value or nil
end

return M
