-- Where a run stands, by the numbers of its plan's parts, for a tool that draws it.
local charts = require "boceto.debug.chart"
local failure = require "boceto.host.failure"
local levers = require "boceto.debug.levers"
local tables = require "boceto.host.tables"

local M = {}

---A state or a node of a behaviour that runs.
---@class boceto.RunPlace
---@field part integer its index in the plan
---@field parent? integer the `part` of the place that holds it
---@field name string
---@field label string its path, as a breakpoint names it
---@field depth integer
---@field written? table the table that it was made from

---@param chart boceto.Chart
---@return boceto.RunPlace[]
local function places_in(chart)
  return tables.map(chart.places, function(part)
    local parent = part.parent
    while parent and not chart.is_place[parent] do
      parent = parent.parent
    end
    return {
      part = part.index,
      parent = parent and parent.index,
      name = part.name,
      label = chart.labels[part],
      depth = #chart.paths[part] - 1,
      written = chart.sources[part],
    }
  end)
end

---The places of a debugger's or a log's behaviour, parents first.
---@param timeline boceto.Timeline
---@return boceto.RunPlace[]
function M.places(timeline)
  return places_in(timeline.chart)
end

---The places that a behaviour would have in a run or a match, parents first.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour|string
---@return boceto.RunPlace[]? places, string? message, string? code
function M.places_of(repo, behaviour)
  local chart, message, code = failure.catch(charts.new, repo, behaviour)
  return chart and places_in(chart), message, code
end

---The names by which a breakpoint or a question can call the places.
---@param timeline boceto.Timeline
---@return string[]
function M.names(timeline)
  return timeline.chart:names()
end

---The `part` of each place that is active after the present tick.
---@param timeline boceto.Timeline
---@return integer[]
function M.active(timeline)
  return tables.map(timeline.moments[timeline.position].running, function(part)
    return part.index
  end)
end

---The nodes on the way to each basic behaviour that ended in this tick. Without them a tree whose
---leaves all succeed at once would show nothing.
---@param timeline boceto.Timeline
---@return integer[] parts
function M.passed(timeline)
  local parts = {}
  for _, happening in ipairs(timeline.moments[timeline.position].happenings) do
    local ended = happening.part.kind == "action" and (happening.seen or {}).what == "exit"
    local part = ended and happening.part or nil
    while part and timeline.chart.is_place[part] and part.kind ~= "state" do
      parts[#parts + 1], part = part.index, part.parent
    end
  end
  return parts
end

---What each basic behaviour has been told to return, at the present tick.
---@param debugger boceto.Debugger
---@return { name: string, value?: string }[]
function M.results(debugger)
  local state, results = assert(debugger.moments[debugger.position].state), {}
  for _, action in ipairs(debugger.chart.plan.actions) do
    if not action.condition then
      table.insert(results, { name = action.name, value = state.results[action.name] })
    end
  end
  return results
end

---The names of the constants that the behaviour reads.
---@param timeline boceto.Timeline
---@return string[]
function M.constants(timeline)
  local constants, names = timeline.chart.plan.constants, {}
  for index in ipairs(constants) do
    local name, lane = levers.whole(constants, index)
    names[#names + 1] = (lane or 1) == 1 and name or nil
  end
  return names
end

return M
