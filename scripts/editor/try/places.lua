-- The states and nodes of a running behaviour, each with its address in the drawing.
local address = require "editor.address"
local playing = require "boceto.tools.playing"

local M = {}

---@param places boceto.RunPlace[]
---@param behaviour? boceto.Behaviour what they were made from, if it is on the canvas
---@return table[] places with an `address` each, but for those inside another behaviour
function M.list(places, behaviour)
  local addresses = behaviour and address.all(behaviour) or {}
  for _, place in ipairs(places) do
    rawset(place, "address", addresses[place.written]).written = nil
  end
  return places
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
    fault = view.fault,
    reasons = reasons,
    passed = playing.passed(timeline),
    active = playing.active(timeline),
  }
end

return M
