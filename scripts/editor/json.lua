-- The JSON of requests and answers.
local documents = require "boceto.tools.documents"
local json = require "boceto.tools.json"

local M = {
  object = json.object,
  model = documents.model_json,
  to_behaviour = documents.behaviour_from,
  to_model = documents.model_from,
}

---@param value any
---@return any
local function prepared(value)
  local metatable = getmetatable(value)
  if type(value) ~= "table" or value == json.null then
    return value
  elseif metatable and metatable.__name == "boceto.Behaviour" then
    return documents.behaviour_json(value)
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
