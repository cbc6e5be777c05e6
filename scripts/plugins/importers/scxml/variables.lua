-- Translates a document's data model into variables.
local charts = require "scxml.chart"
local content = require "scxml.content"
local data = require "scxml.data"
local parser = require "scxml.parser"
local script = require "scxml.script"
local vectors = require "scxml.vectors"

local M = {}

local TYPES = { boolean = true, number = true, symbol = true, handle = true, vec2 = true, vec3 = true }

---@param site scxml.Site of a <data>
---@param variable scxml.Slot
---@param is_late boolean
---@return table? expr
local function first_value(site, variable, is_late)
  local type = variable.type
  if type and vectors.LANES[type] then
    local lanes = not is_late and vectors.read(type, site.element.attributes.expr or "")
    return {
      op = "constant",
      value = lanes or parser.give_up "a vector starts as numbers, such as {x: 0, y: 0}",
    }
  end
  local term = content.value(site.element)
  return term and script.value(site, term, variable)
end

---@param block scxml.Block
---@param element boceto.Element a <data>
---@param guard? boceto.Expr under which it gets its value, if not at the start
local function initialise(block, element, guard)
  local chart, id = block.chart, element.attributes.id or ""
  local variable = chart.variables.by_name[id] or parser.give_up("'%s' cannot be a variable", id)
  local site = { chart = chart, element = element, steps = block.steps }
  local value = first_value(site, variable, guard ~= nil)
  if not value then
    chart:note(element, "'%s' starts as 0, false or '', since nothing is undefined in Boceto", id)
  elseif value.op == "constant" and not guard then
    variable.default = value.value
    local attributes = element.attributes
    if attributes["bo:constant"] == "true" then
      variable.constant =
        { min = tonumber(attributes["bo:min"] or ""), max = tonumber(attributes["bo:max"] or "") }
    end
  else
    content.add(
      block,
      { kind = "set", variable = id, value = script.text(value), line = element.line },
      guard
    )
  end
end

---The state whose first entry gives a <data> its value, if the binding is late.
---@param chart scxml.Chart
---@param element boceto.Element
---@return boceto.Element?
local function late_owner(chart, element)
  local owner = chart.parents[chart.parents[element]]
  return chart.root.attributes.binding == "late" and chart.names[owner] and owner or nil
end

---Adds the steps that give a state's data their values when it is first entered, if the binding is late.
---@param block scxml.Block
---@param state boceto.Element
function M.bind(block, state)
  local chart, flag = block.chart, nil
  for _, element in ipairs((charts.child(state, "datamodel") or {}).children or {}) do
    if element.tag == "data" and late_owner(chart, element) and not element.attributes["bo:sensor"] then
      flag = chart:private("_bound_" .. chart.names[state], "boolean")
      local _, reason = parser.try(initialise, block, element, { op = "not", { op = "name", name = flag } })
      if reason then
        chart:keep(block.part, element, reason)
      end
    end
  end
  if flag then
    content.add(block, { kind = "set", variable = flag, value = "true", line = state.line })
  end
end

---Our own exports mark the types that a first value does not tell.
---@param element boceto.Element a <data>
---@return string?
local function marked_type(element)
  local type = element.attributes["bo:type"]
  return TYPES[type] and type or nil
end

---Our own exports mark the data that the game writes.
---@param chart scxml.Chart
---@param element boceto.Element a <data>
local function add_sensor(chart, element)
  local attributes = element.attributes
  local sensor = data.slot(chart.game.sensors, attributes["bo:sensor"])
  sensor.type = sensor.type or marked_type(element)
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
      variable.type = variable.type or marked_type(element)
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
    local is_late = late_owner(chart, element) -- then this only finds its type
    local _, reason = parser.try(
      initialise,
      is_late and { chart = chart, part = {}, steps = {} } or block,
      element,
      is_late and script.constant(true)
    )
    if reason and not is_late then
      chart:keep(block.part, element, reason)
    end
  end
  -- What is assigned to a variable tells its type better than a test of it, which may come first.
  for _, element in ipairs(assignments) do
    local variable = chart.variables.by_name[(element.attributes.location or ""):match "^[^.]*"]
    if variable then
      variable.constant = nil
    end
    local term = variable and not variable.type and parser.try(parser.parse, element.attributes.expr or "")
    if term and not term.name then
      parser.try(script.value, { chart = chart, element = element }, term, variable)
    end
  end
end

---What is sent in a field tells its type better than a test of it, which may come first.
---@param chart scxml.Chart
function M.declare_fields(chart)
  for _, element in ipairs(chart.elements.param or {}) do
    local attributes, holder = element.attributes, chart.parents[element]
    local ended = holder.tag == "donedata" and chart.names[chart.parents[chart.parents[holder]]]
    local event = chart.game.events.by_name[ended and "done.state." .. ended or chart.sent[holder]]
    local term = event and parser.try(parser.parse, attributes.expr or attributes.location or "")
    local known = term and (script.type_of(term.literal) or (chart.variables.by_name[term.name] or {}).type)
    if
      known
      and (attributes.name or "") ~= ""
      and not event.members.by_name[attributes.name:match "^(.*)%."]
    then
      data.slot(event.members, attributes.name, known)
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
