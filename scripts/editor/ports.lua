-- The port on which a page last showed a repository. A browser keeps its storage by port, so the edits that
-- a stopped server never got are found only by a server on the same one.
local files = require "boceto.tools.files"

local M = {}

local CACHE = "editor-port"

---@param folder string a repository
---@return integer?
function M.last(folder)
  local port = math.tointeger(tonumber((files.read_cache(folder, CACHE) or ""):match "^%d+$"))
  return port and port > 1023 and port <= 65535 and port or nil
end

---@param folder string a repository
---@param port integer
function M.remember(folder, port)
  files.write_cache(folder, CACHE, tostring(port))
end

return M
