-- One line on a terminal that says how far long work has got, and goes when it is done.
local M = {}

local PATIENCE, PACE = 0.3, 0.1 -- seconds before the line first shows, and between its changes
local ERASE = "\27[K"

---Shows a text in place of the last, for work whose length is not known. "" clears the line.
---@param terminal file*
---@param text string
function M.show(terminal, text)
  -- The cursor goes back to the start, so that a message, or the shell after Ctrl-C, covers it.
  terminal:write(ERASE .. text .. "\r")
end

---@param terminal file*
---@param clock fun(): number seconds
---@return boceto.Progress
function M.new(terminal, clock)
  local due, shown = nil, false
  return function(task, done, total)
    due = due or clock() + PATIENCE
    if done >= total then
      terminal:write(shown and ERASE or "")
      due, shown = nil, false
    elseif clock() >= due then
      M.show(terminal, ("%s: %d of %d"):format(task, done, total))
      due, shown = clock() + PACE, true
    end
  end
end

return M
