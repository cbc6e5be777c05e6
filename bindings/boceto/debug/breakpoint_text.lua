-- Breakpoints as people type them.
local quoting = require "boceto.behaviour.quoting"

local M = {}

---Adds the breakpoint that a text stands for: a state or a node, `FROM --> TO`, or a condition, which may follow `when`.
---@param timeline boceto.Timeline|boceto.Debugger|boceto.Track
---@param text string
---@return boceto.Breakpoint? breakpoint, string? message, string? code
function M.add(timeline, text)
  local breakpoint, message, code = timeline:break_at(quoting.unquote(text)) -- a name may hold an arrow
  local condition = text:match "^when%s+(.*)" or text:match "^if%s+(.*)"
  local from, to = text:match "^(.-)%s*%-%-?>%s*(.*)$"
  if breakpoint then
    return breakpoint
  elseif from and not condition then
    return timeline:break_on(quoting.unquote(from), to ~= "" and quoting.unquote(to) or nil)
  elseif not timeline.break_when then
    return nil, condition and "a log holds no sensor values (break on a state or a node)" or message, code
  end
  ---@cast timeline boceto.Debugger|boceto.Track
  local added, fault, kind = timeline:break_when(condition or text)
  if added or condition or text:find "[<>=]" then
    return added, fault, kind
  end
  return nil, message, code
end

return M
