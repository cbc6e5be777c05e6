-- Lua lets its heap double between collections, which is too much while that holds a whole library's bytes.
local M = {}

local SLACK, SHARE = 24 << 10, 0.12 -- KiB, and of the heap: garbage may reach the larger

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

return M
