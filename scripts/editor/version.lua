-- Versions: what the page holds of a file, so that a save can tell whether it has changed since.
local core = require "boceto.core"

local M = {}

---A version of a file's bytes. The same bytes in another repository have another.
---@param repo boceto.Repository
---@param bytes string
---@return string
function M.of(repo, bytes)
  return core.checksum((core.real_path(repo.path) or repo.path) .. "\0" .. bytes)
end

return M
