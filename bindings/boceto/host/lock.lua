-- Makes the processes that write to a folder take turns. The lock is on the folder itself, so it
-- needs no file, and it ends with its process.
local core = require "boceto.core"
local files = require "boceto.host.files"

local M = {}

local INTERRUPTED = 4 -- EINTR
local WOULD_WAIT = { [11] = true, [35] = true } -- EWOULDBLOCK, on Linux and on macOS

---@type table<string, file*> by real path
local held = setmetatable({}, { __mode = "v" })

---Waits for a folder's lock, unless this Lua state has it. Where a file system has no locks it
---does not wait, and what each writer expects of its files still catches most clashes.
---
---Keep the result in a `<close>` variable.
---@param folder string
---@return file*? turn to close; nil if there is nothing to let go of
function M.take(folder)
  local path = files.real_path(folder)
  if not path or files.mode(path) ~= "directory" or io.type(held[path]) == "file" then
    return nil
  end
  local turn = io.open(path)
  repeat
  until not turn or select(3, core.lock(turn)) ~= INTERRUPTED
  held[path] = turn
  return turn
end

---Takes a folder's lock without waiting.
---@param folder string
---@return file*? turn to close; nil if another has it
function M.try(folder)
  local turn = io.open(folder)
  if turn and WOULD_WAIT[select(3, core.lock(turn, true)) or 0] then
    turn:close()
    return nil
  end
  return turn
end

return M
