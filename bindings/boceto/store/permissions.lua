-- What is moved or copied into a behaviour's file must be no more readable there than where it was.
local core = require "boceto.core"
local files = require "boceto.host.files"
local repository = require "boceto.store.repository"

local M = {}

local READ = tonumber("044", 8) -- by the group, and by others

---@param repo boceto.Repository
---@param file string relative to the repository
---@return integer?
local function current(repo, file)
  local staged = repository.opened(repo).staged.files[file]
  return staged and staged.permissions or files.permissions(files.join(repo.path, file))
end

---The file of this repository that a behaviour was read from, if it was.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@return string?
function M.source(repo, behaviour)
  local path, inside = core.files[behaviour] or "", files.join(repository.opened(repo).folder, "")
  return path:sub(1, #inside) == inside and path:sub(#files.join(repo.path, "") + 1) or nil
end

---The permissions of another repository's file, as far as this one's game model has them.
---@param repo boceto.Repository
---@param path string
---@return integer?
function M.of_foreign(repo, path)
  local theirs = files.permissions(path)
  return theirs and theirs & (current(repo, repo.stored.file) or theirs) | files.PRIVATE
end

---The permissions of the file that a behaviour was read from.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@return integer?
local function of(repo, behaviour)
  local own, path = M.source(repo, behaviour), core.files[behaviour] or ""
  if own then
    return current(repo, own)
  end
  return path:lower():find "%.xml$" and M.of_foreign(repo, path)
end

---Some permissions, less all those of whoever may not read by the others.
---@param own integer
---@param others integer
---@return integer
function M.narrowed(own, others)
  return own & ~((READ & ~others) * 7 // 4)
end

---The permissions that a file needs in order to take in a behaviour; nil, if it can keep its own.
---@param repo boceto.Repository
---@param stored boceto.Stored
---@param behaviour boceto.Behaviour
---@return integer?
function M.to_hold(repo, stored, behaviour)
  local wanted, own = of(repo, behaviour), stored.bytes and current(repo, stored.file)
  if not (wanted and own) then
    return wanted
  end
  local narrowed = M.narrowed(own, wanted)
  return narrowed ~= own and narrowed or nil
end

return M
