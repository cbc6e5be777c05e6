-- Machines as the statecharts of the W3C's SCXML. See docs/targets/scxml.md.
local data = require "scxml.data"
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
---@field wholes table<table, scxml.Whole>
---@field gauges table<string, string> their ids
---@field datamodel kit.Element

---@param behaviour boceto.Behaviour
---@param job kit.Job
---@param stem string
---@return string
local function document(behaviour, job, stem)
  local plan, scope = job.plan(behaviour), identifiers.scope(RESERVED, true)
  if plan.root.kind ~= "machine" then
    script.cannot(plan.root, "a tree", "write it as a machine, or generate code instead")
  end
  local chart = {
    plan = plan,
    families = transitions.families(job.model),
    cancellable = steps.cancellable(plan),
    wholes = data.wholes(plan),
    gauges = {},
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
  chart.datamodel = data.model(chart)
  local root = { tag = "scxml", comment = plan.description }
  root.attributes = {
    xmlns = "http://www.w3.org/2005/07/scxml",
    ["xmlns:bo"] = "urn:boceto:2",
    version = "1.0",
    datamodel = "ecmascript",
    name = stem,
    ["bo:precedence"] = plan.root.precedence or "outer",
    ["bo:settle"] = plan.root.settle and "true" or nil,
  }
  data.add_marks(chart, root)
  states.fill(chart, root)
  if chart.datamodel[1] then
    table.insert(root, 1, chart.datamodel)
  end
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
