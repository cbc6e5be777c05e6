-- The states and nodes of a running behaviour, each with its address in the drawing.
local address = require "editor.address"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.editor.Place
---@field part integer its index in the plan, which runs report
---@field parent? integer the `part` of the place that holds it
---@field name string
---@field depth integer
---@field address? boceto.editor.Address absent inside another behaviour

---@param chart boceto.Chart
---@param behaviour? boceto.Behaviour what the chart was made from, if it is on the canvas
---@return boceto.editor.Place[] places parents first
function M.list(chart, behaviour)
  local addresses = behaviour and address.all(behaviour) or {}
  return tables.map(chart.places, function(part)
    local parent = part.parent
    while parent and not chart.is_place[parent] do
      parent = parent.parent
    end
    return {
      part = part.index,
      parent = parent and parent.index,
      name = part.name,
      depth = #chart.paths[part] - 1,
      address = addresses[chart.sources[part]],
    }
  end)
end

---The nodes on the way to each basic behaviour that ended in this tick. Without them a tree whose
---leaves all succeed at once would show nothing.
---@param timeline boceto.Timeline
---@return integer[] parts
local function passed(timeline)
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

---Where a debugger or a replay stands.
---@param timeline boceto.Timeline
---@return table
function M.moment(timeline)
  local view, reasons = assert(timeline:view()), {}
  for i, verdict in ipairs(timeline:why() or {}) do
    local subject = verdict.path[#verdict.path] .. (verdict.target and " → " .. verdict.target or "")
    reasons[i] =
      { subject = subject, depth = #verdict.path - 1, verdict = verdict.verdict, reason = verdict.reason }
  end
  return {
    position = timeline.position,
    length = timeline:length(),
    time = view.time,
    actions = view.actions,
    status = view.status,
    reasons = reasons,
    passed = passed(timeline),
    active = tables.map(timeline.moments[timeline.position].running, function(part)
      return part.index
    end),
  }
end

return M
