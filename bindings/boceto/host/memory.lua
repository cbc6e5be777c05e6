-- Lua lets its heap double between collections, which is too much while that holds a whole library's bytes.
local M = {}

local SLACK, SHARE = 16 << 10, 0.1 -- KiB, and of the heap: garbage may reach the larger

local live = 0

---Collects the garbage, if there may be much. Loops over many files call it for each.
function M.tidy()
  local used = collectgarbage "count"
  if used > live + math.max(SLACK, SHARE * live) and collectgarbage "isrunning" then
    collectgarbage()
    live = collectgarbage "count"
  elseif used < live then
    live = used
  end
end

local PAUSE = setmetatable({}, {
  __close = function()
    collectgarbage "restart"
  end,
})

---Stops the collector until the result is closed, for work that keeps nearly all that it makes.
---@return table?
function M.pause()
  M.tidy()
  local was_running = collectgarbage "isrunning"
  collectgarbage "stop"
  return was_running and PAUSE or nil
end

return M
