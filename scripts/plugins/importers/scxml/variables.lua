-- Translates a document's data model into variables.
local content = require "scxml.content"
local data = require "scxml.data"
local parser = require "scxml.parser"
local script = require "scxml.script"

local M = {}

---@param block scxml.Block
---@param element boceto.Element a <data>
local function initialise(block, element)
  local chart, id = block.chart, element.attributes.id or ""
  local variable = chart.variables.by_name[id] or parser.give_up("'%s' cannot be a variable", id)
  local code = content.code(element)
  local value = code and script.value({ chart = chart, element = element }, parser.parse(code), variable)
  if value and value.op == "constant" then
    variable.default = value.value
    local attributes = element.attributes
    if attributes["bo:constant"] == "true" then
      variable.constant =
        { min = tonumber(attributes["bo:min"] or ""), max = tonumber(attributes["bo:max"] or "") }
    end
  elseif value then
    content.add(block, { kind = "set", variable = id, value = script.text(value), line = element.line })
  end
end

---Our own exports mark the data that the game writes.
---@param chart scxml.Chart
---@param element boceto.Element a <data>
local function add_sensor(chart, element)
  local attributes = element.attributes
  local sensor = data.slot(chart.game.sensors, attributes["bo:sensor"])
  chart.sensors[attributes.id or ""] = sensor
  parser.try(function()
    script.value({ chart = chart, element = element }, parser.parse(attributes.expr or ""), sensor)
  end)
end

---Declares all that <data> and <assign> name. The block gains a step for each value that is not a constant.
---@param block scxml.Block
function M.declare(block)
  local chart, own = block.chart, {}
  for _, element in ipairs(chart.elements.data or {}) do
    if element.attributes["bo:sensor"] then
      add_sensor(chart, element)
    else
      own[#own + 1] = element
      local variable = script.variable(chart, element.attributes.id or "") or {}
      variable.line, variable.description = element.line, element.comment and element.comment:match "%S.*%S"
    end
  end
  local assignments = chart.elements.assign or {}
  for _, element in ipairs(assignments) do
    local name = element.attributes.location or ""
    if not (chart.variables.by_name[name] or chart.sensors[name]) and script.variable(chart, name) then
      chart:note(element, "no <data> declares '%s', so it is declared here", name)
    end
  end

  for _, element in ipairs(own) do
    local _, reason = parser.try(initialise, block, element)
    if reason then
      chart:keep(block.part, element, reason)
    end
  end
  -- What is assigned to a variable tells its type better than a test of it, which may come first.
  for _, element in ipairs(assignments) do
    local variable = chart.variables.by_name[element.attributes.location]
    if variable then
      variable.constant = nil
    end
    local term = variable and not variable.type and parser.try(parser.parse, element.attributes.expr or "")
    if term and not term.name then
      parser.try(script.value, { chart = chart, element = element }, term, variable)
    end
  end
end

---Our own exports mark their constants, which stay so unless something has come to assign them.
---@param chart scxml.Chart
---@return boceto.Variable[] variables, boceto.Constant[]? constants
function M.declarations(chart)
  local variables, constants = {}, {}
  for i, declared in ipairs(data.variables(chart.variables)) do
    local range = chart.variables[i].constant
    if range then
      constants[#constants + 1] = {
        name = declared.name,
        type = declared.type,
        value = declared.default,
        min = range.min,
        max = range.max,
        description = declared.description,
        line = chart.variables[i].line,
      }
    else
      variables[#variables + 1] = declared
    end
  end
  return variables, constants[1] and constants
end

return M
