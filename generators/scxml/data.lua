-- Writes the data model, and the declarations that an import could not tell from their use.
local export = require "kit.export"
local script = require "scxml.script"

local M = {}

local NOTHING = { number = 0, handle = 0, symbol = "" }

---A declaration, with the lanes of a vector put together again.
---@class scxml.Whole
---@field name string
---@field type string
---@field [integer] table its lanes, or itself

---@param lanes? table[]
---@return scxml.Whole[]
local function wholes(lanes)
  local list, left = {}, 0
  for _, lane in ipairs(lanes or {}) do
    if left == 0 then
      left = lane.width or 1
      list[#list + 1] = lane.width and { name = lane.name:sub(1, -3), type = "vec" .. lane.width }
        or { name = lane.name, type = lane.type or "boolean" }
    end
    table.insert(list[#list], lane)
    left = left - 1
  end
  return list
end

---The whole of each of a plan's sensors, constants and variables.
---@param plan boceto.Plan
---@return table<table, scxml.Whole>
function M.wholes(plan)
  local found = {}
  for _, lanes in ipairs { plan.sensors, plan.constants, plan.variables } do
    for _, whole in ipairs(wholes(lanes)) do
      for _, lane in ipairs(whole) do
        found[lane] = whole
      end
    end
  end
  return found
end

---@param whole scxml.Whole
---@param value_of fun(lane: table): boceto.Value?
---@return string
local function literal(whole, value_of)
  local lanes = {}
  for i, lane in ipairs(whole) do
    lanes[i] = (whole[2] and lane.name:sub(-1) .. ": " or "") .. script.literal(value_of(lane))
  end
  return whole[2] and "{" .. table.concat(lanes, ", ") .. "}" or lanes[1]
end

---@param lane table of a sensor, a constant or a variable
---@return boceto.Value?
local function first_value(lane)
  local given = lane.value or lane.initial
  if given then
    return export.constant(given)
  end
  return NOTHING[lane.type]
end

---@param chart scxml.Export
---@return kit.Element
function M.model(chart)
  local plan, element = chart.plan, { tag = "datamodel" }
  local function add(lane, attributes)
    local whole = chart.wholes[lane]
    if whole[1] == lane then
      local value, asks = literal(whole, first_value), (lane.parameters or {})[1]
      attributes.id = chart.datum(whole)
      attributes.expr = asks and ("(function () { return %s; })"):format(value) or value
      attributes["bo:type"] = (asks or whole[2] or whole.type == "handle") and whole.type or nil
      element[#element + 1] = { tag = "data", attributes = attributes, comment = lane.description }
    end
  end
  for _, sensor in ipairs(plan.sensors) do
    add(sensor, { ["bo:sensor"] = chart.wholes[sensor].name })
  end
  for _, constant in ipairs(plan.constants) do
    add(constant, {
      ["bo:constant"] = "true",
      ["bo:min"] = constant.min and script.literal(constant.min),
      ["bo:max"] = constant.max and script.literal(constant.max),
    })
  end
  for _, variable in ipairs(plan.variables) do
    if variable.team then
      script.cannot(plan.root, ("the team variable '%s'"):format(variable.name))
    elseif not variable.role then
      add(variable, {})
    end
  end
  return element
end

---@param whole scxml.Whole a field or a parameter
---@return string?
local function default_of(whole)
  local lanes = {}
  for i, lane in ipairs(whole) do
    lanes[i] = lane.default ~= nil and export.text(lane.default) or nil
  end
  return lanes[1] and table.concat(lanes, " ")
end

---Declares messages and the parameters of sensors, and the members of whatever has a handle, a vector or a default.
---@param chart scxml.Export
---@param root kit.Element
function M.add_marks(chart, root)
  local function add(tag, of, lanes, is_needed)
    local members = wholes(lanes)
    for _, member in ipairs(members) do
      is_needed = is_needed or member[2] or member.type == "handle" or default_of(member)
    end
    for _, member in ipairs(is_needed and members or {}) do
      local attributes = { of = of, name = member.name, type = member.type, default = default_of(member) }
      root[#root + 1] = { tag = tag, attributes = attributes }
    end
  end
  for _, sensor in ipairs(wholes(chart.plan.sensors)) do
    add("bo:argument", sensor.name, sensor[1].parameters, true)
  end
  for _, message in ipairs(chart.plan.messages) do
    root[#root + 1] = { tag = "bo:message", attributes = { name = message.name } }
    add("bo:field", message.name, message.fields, true)
  end
  for _, event in ipairs(chart.plan.events) do
    add("bo:field", event.name, not event.message and event.fields or nil)
  end
  for _, action in ipairs(chart.plan.actions) do
    add("bo:parameter", action.name, action.parameters)
  end
end

return M
