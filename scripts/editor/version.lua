-- Versions: what the page holds of a file, so that a save can tell whether it has changed since.
local core = require "boceto.core"

local M = {}

---A version of a file's bytes. The same bytes in another repository have another.
---@param repo boceto.Repository
---@param bytes string
---@return string
function M.of(repo, bytes)
  local text, hash = (core.real_path(repo.path) or repo.path) .. "\0" .. bytes, 0xcbf29ce484222325
  for i = 1, #text do -- FNV-1a
    hash = (hash ~ text:byte(i)) * 0x100000001b3
  end
  return ("%016x"):format(hash)
end

return M
