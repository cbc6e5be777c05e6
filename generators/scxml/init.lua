-- Machines as the statecharts of the W3C's SCXML. See docs/targets/scxml.md.
local export = require "kit.export"
local identifiers = require "kit.identifiers"
local script = require "scxml.script"
local states = require "scxml.states"
local steps = require "scxml.steps"
local transitions = require "scxml.transitions"
local xml = require "kit.xml"

local RESERVED = [[
  In Infinity Math NaN arguments await break case catch class const continue debugger default delete do else enum
  eval export extends false finally for function if implements import in instanceof interface let new null
  package private protected public return static super switch this throw true try typeof undefined var void while
  with yield
]]

---Keeps a name that SCXML allows as an id.
---@type kit.Style
local function id_style(name)
  return name:find "^[A-Za-z_][A-Za-z0-9_.-]*$" and name or identifiers.pascal(name)
end

---One machine being written.
---@class scxml.Export
---@field plan boceto.Plan
---@field families table<string, string[]>
---@field cancellable table<integer, boceto.Part[]>
---@field hears_done? boolean it has an event that a <final> would raise
---@field id fun(thing: { name: string }): string of a state, or of anything else that needs an id
---@field datum fun(thing: { name: string }): string of a variable, a constant or a sensor

---@param chart scxml.Export
---@return kit.Element?
local function datamodel(chart)
  local plan, element = chart.plan, { tag = "datamodel" }
  local function add(declared, value, attributes)
    attributes.id, attributes.expr = chart.datum(declared), script.literal(value)
    attributes["bo:type"] = declared.type == "handle" and "handle" or nil
    element[#element + 1] = { tag = "data", attributes = attributes, comment = declared.description }
  end
  for _, sensor in ipairs(plan.sensors) do
    add(
      sensor,
      sensor.type == "symbol" and "" or (sensor.type or "boolean") ~= "boolean" and 0,
      { ["bo:sensor"] = sensor.name }
    )
  end
  for _, constant in ipairs(plan.constants) do
    add(constant, export.constant(constant.value), {
      ["bo:constant"] = "true",
      ["bo:min"] = constant.min and script.literal(constant.min),
      ["bo:max"] = constant.max and script.literal(constant.max),
    })
  end
  for _, variable in ipairs(plan.variables) do
    if variable.team then
      script.cannot(plan.root, ("the team variable '%s'"):format(variable.name))
    elseif not variable.role then
      add(variable, export.constant(variable.initial), {})
    end
  end
  return element[1] and element
end

---Adds what an import could not tell from the fields of events and the parameters of actions as they are used.
---@param plan boceto.Plan
---@param root kit.Element
local function add_marks(plan, root)
  local function add(tag, owner, members)
    local lanes = 0 -- of a vector that nothing reads
    for _, member in ipairs(members or {}) do
      lanes = math.max(lanes - 1, member.width or 0)
      local default = member.default
      if lanes == 0 and (default ~= nil or member.type == "handle") then
        local attributes = { of = owner.name, name = member.name, type = member.type }
        attributes.default = type(default) == "string" and default
          or default ~= nil and export.text(default)
          or nil
        root[#root + 1] = { tag = tag, attributes = attributes }
      end
    end
  end
  for _, event in ipairs(plan.events) do
    add("bo:field", event, event.fields)
  end
  for _, action in ipairs(plan.actions) do
    add("bo:parameter", action, action.parameters)
  end
end

---Refuses the first vector that the document would have to hold. An event may have one that nothing reads.
---@param plan boceto.Plan
local function refuse_vectors(plan)
  ---@type table[][]
  local lists = { plan.sensors, plan.constants, plan.variables }
  for _, action in ipairs(plan.actions) do
    lists[#lists + 1] = action.parameters
  end
  for _, list in ipairs(lists) do
    for _, lane in ipairs(list) do
      if lane.width then
        script.cannot(plan.root, ("the vector '%s'"):format(lane.name:sub(1, -3)))
      end
    end
  end
end

---@param behaviour boceto.Behaviour
---@param job kit.Job
---@param stem string
---@return string
local function document(behaviour, job, stem)
  local plan, scope = job.plan(behaviour), identifiers.scope(RESERVED, true)
  if plan.root.kind ~= "machine" then
    script.cannot(plan.root, "a tree", "write it as a machine, or generate code instead")
  end
  refuse_vectors(plan)
  local chart = {
    plan = plan,
    families = transitions.families(job.model),
    cancellable = steps.cancellable(plan),
    id = scope(id_style),
    datum = scope(export.style),
  }
  for _, event in ipairs(plan.events) do
    chart.hears_done = chart.hears_done or (event.name .. "."):find "^done%." ~= nil
  end
  for _, part in ipairs(plan.parts) do -- ids are shared with data, and states choose theirs first
    if part.kind == "state" then
      chart.id(part)
    end
  end
  local root = { tag = "scxml", comment = plan.description, datamodel(chart) }
  root.attributes = {
    xmlns = "http://www.w3.org/2005/07/scxml",
    ["xmlns:bo"] = "urn:boceto:2",
    version = "1.0",
    datamodel = "ecmascript",
    name = stem,
  }
  add_marks(plan, root)
  states.fill(chart, root)
  return xml.document(root)
end

---@type kit.Generator
return {
  description = "An SCXML statechart for each machine",
  interface = 1,
  features = {
    "functions",
    "vectors",
    "sensors",
    "constants",
    "events",
    "regions",
    "precedence",
    "settle",
    "markers",
  },
  generate = function(job)
    return export.each(job, ".scxml", document)
  end,
}
