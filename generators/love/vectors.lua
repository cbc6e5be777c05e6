-- Joins the lanes of vectors into tables `{ x =, y = }`, between a class and its game.
local kit = require "kit"

local M = {}

---@class love.Value
---@field name string the parameter's, or the vector's
---@field axes? string[] of a vector, whose lanes are in the list
---@field [integer] string identifiers

---@param declared kit.Declared[] inputs, or the fields of outputs
---@return love.Value[] values, boolean has_vector
local function group(declared)
  local values, has_vector = {}, false
  for i, one in ipairs(declared) do
    local stem, axis = one.source.name:match "^(.*)%.([xyz])$"
    local last, following = values[#values], declared[i + 1]
    if axis == "x" and following and following.source.name == stem .. ".y" then
      values[#values + 1], has_vector = { one.name, name = stem, axes = { axis } }, true
    elseif axis and last and last.axes and last.name == stem then
      last[#last + 1], last.axes[#last + 1] = one.name, axis
    else
      values[#values + 1] = { one.name, name = one.source.name }
    end
  end
  return values, has_vector
end

---@param value love.Value
---@param prefix string
---@return string
local function joined(value, prefix)
  local fields = {}
  for i, axis in ipairs(value.axes or {}) do
    fields[i] = ("%s = %s%s"):format(axis, prefix, value[i])
  end
  return value.axes and ("{ %s }"):format(table.concat(fields, ", ")) or prefix .. value[1]
end

---@param method kit.Method
---@return love.Value[] values, boolean has_vector
local function outputs_of(method)
  local last = method.inputs[#method.inputs]
  return group(last and last.fields or {})
end

---@param method kit.Method
---@return string? axis if it is one lane of a sensor
local function axis_of(method)
  return method.kind == "sensor" and method.source.name:match "%.([xyz])$" or nil
end

---Whether one of the game's methods takes or gives a vector.
---@param method kit.Method
---@return boolean
function M.has(method)
  return not method.body
    and (axis_of(method) ~= nil or select(2, group(method.inputs)) or select(2, outputs_of(method)))
end

---The name of a vector, from the identifier of its lane x.
---@param identifier string
---@param keywords table<string, true>
---@return string
local function whole(identifier, keywords)
  local name = identifier:match "^(.*)_[xyz]$" or identifier
  return keywords[name] and name .. "_" or name
end

---@class love.Call
---@field name string the game's method
---@field parameters string as the game declares them
---@field lines string[] the statements of a function that takes the lanes

---@param method kit.Method
---@param keywords table<string, true>
---@return love.Call
function M.call(method, keywords)
  local axis, arguments, parameters, before, after = axis_of(method), {}, {}, {}, {}
  for i, value in ipairs((group(method.inputs))) do
    arguments[i], parameters[i] = joined(value, ""), value.axes and whole(value[1], keywords) or value[1]
  end
  local out = arguments[#arguments]
  for _, value in ipairs((outputs_of(method))) do
    local vector = out .. "." .. whole(value[1], keywords)
    before[#before + 1] = value.axes and vector .. " = " .. joined(value, out .. ".")
    for i, lane in ipairs(method.kind == "action" and value.axes or {}) do
      after[#after + 1] = ("%s.%s = %s.%s"):format(out, value[i], vector, lane)
    end
  end
  local name = axis and whole(method.name, keywords) or method.name
  local call = ("game:%s(%s)%s"):format(name, table.concat(arguments, ", "), axis and "." .. axis or "")
  before[#before + 1] = (after[1] and "local given = " or "return ") .. call
  after[#after + 1] = after[1] and "return given"
  local lines = table.move(after, 1, #after, #before + 1, before)
  return { name = name, parameters = table.concat(parameters, ", "), lines = lines }
end

---How an entry that sends an event is called with vectors, if it has any.
---@param entry kit.Method
---@param keywords string
---@return { name: string, parameters: string, arguments: string }?
function M.sender(entry, keywords)
  local values, has_vector = group(entry.inputs)
  local name, parameters, arguments =
    kit.identifiers.scope("self send " .. keywords, true)(kit.identifiers.snake), {}, {}
  for i, value in ipairs(values) do
    parameters[i] = name { name = value.name }
    for k = 1, #value do
      arguments[#arguments + 1] = parameters[i] .. (value.axes and "." .. value.axes[k] or "")
    end
  end
  return has_vector
      and {
        name = entry.name,
        parameters = table.concat(parameters, ", "),
        arguments = table.concat(arguments, ", "),
      }
    or nil
end

return M
