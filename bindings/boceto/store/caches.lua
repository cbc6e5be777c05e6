-- Plain data in a file under .boceto/. A seal beside the file tells whether it is whole, was made from the
-- same basis, and was written by this installation.
local core = require "boceto.core"
local files = require "boceto.host.files"

local M = {}

-- The stamp of an installed file is new with each installation, and is on no other machine. So a cache that
-- came with someone else's repository is never believed.
local INSTALLATION = ("%s %s"):format(core.version, files.stamp(core.home .. "/lua/boceto/store/caches.lua"))

---@param basis string
---@param bytes string
---@return string
local function seal(basis, bytes)
  return tostring(core.digest(INSTALLATION, basis, bytes))
end

---@param repo boceto.Repository
---@param name string
---@param basis string all that the data depends on, the version of its format too
---@return table? data nothing, if the file is missing or cannot be believed
function M.read(repo, name, basis)
  local bytes = core.read_cache(repo.path, name)
  return bytes and core.read_cache(repo.path, name .. ".seal") == seal(basis, bytes) and core.unpack(bytes)
    or nil
end

---It does nothing if the repository cannot be written to.
---@param repo boceto.Repository
---@param name string
---@param basis string
---@param data table
function M.write(repo, name, basis, data)
  if repo.index and repo.index.keeps_nothing then
    return
  end
  local bytes = core.pack(data)
  core.write_cache(repo.path, name, bytes)
  core.write_cache(repo.path, name .. ".seal", seal(basis, bytes))
end

return M
