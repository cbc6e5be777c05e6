-- Imports the statecharts of the W3C's SCXML. See docs/import.md.
local charts = require "scxml.chart"
local computed = require "scxml.computed"
local data = require "scxml.data"
local marks = require "scxml.marks"
local states = require "scxml.states"
local ticks = require "scxml.ticks"

---@param job { documents: boceto.Document[], model: boceto.Model }
---@return table result
local function import(job)
  local game, behaviours, notes = data.game(job.model), {}, {}
  for i, document in ipairs(job.documents) do
    local gauges = ticks.restore(document.root)
    computed.resolve(document.root)
    local chart = charts.new(document, game, gauges)
    marks.declare(chart)
    behaviours[i] = { behaviour = states.machine(chart), file = document.file }
    chart:report(notes)
  end
  return { behaviours = behaviours, model = data.additions(game), notes = notes }
end

return {
  description = "SCXML statecharts",
  import = import,

  ---@param document boceto.Document
  detect = function(document)
    return document.root ~= nil and document.root.tag == "scxml"
  end,
}
