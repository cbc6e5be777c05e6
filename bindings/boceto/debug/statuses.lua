-- The last status that each node of a run has had.
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.NodeStatus: boceto.Spot
---@field part integer its index in the plan
---@field status "running"|"success"|"failure"|"skipped"|"halted"
---@field tick integer the last in which it had that

---@alias boceto.LastStatuses table<boceto.Part, [string, integer]>

---Brings the statuses up to a tick.
---@param last boceto.LastStatuses
---@param moment boceto.Moment
---@param tick integer
---@param conditions table<boceto.Part, boolean> how its condition nodes came out
function M.note(last, moment, tick, conditions)
  for _, happening in ipairs(moment.happenings) do
    local seen = happening.seen
    if seen and (seen.what == "exit" or seen.what == "halt") then
      last[happening.part] = { seen.result or "halted", tick }
    end
  end
  for part, holds in pairs(conditions) do
    last[part] = { holds and "success" or "failure", tick }
  end
  for _, part in ipairs(moment.running) do
    last[part] = { "running", tick }
  end
end

---@param chart boceto.Chart
---@param last boceto.LastStatuses
---@return boceto.NodeStatus[] statuses parents first
function M.list(chart, last)
  local found = {}
  for _, part in ipairs(chart.places) do
    local own = part.kind ~= "state" and last[part]
    if own then
      found[#found + 1] =
        tables.copy({ part = part.index, status = own[1], tick = own[2] }, chart:place(part))
    end
  end
  return found
end

return M
