-- The folders that a repository generates into. Its list may have come from anyone, so a folder that is
-- outside the repository, or hidden, is used only once the user has named it. The proof of that is in
-- the folder's own record, where a repository cannot put it.
local changes = require "boceto.changes"
local core = require "boceto.core"
local files = require "boceto.files"
local output = require "boceto.output"
local refusal = require "boceto.refusal"

local M = {}

local DEFAULT = "generated"

---@class boceto.OutputFolder
---@field path string to write to, and to show
---@field real string with links followed
---@field listed? string as the list has it
---@field origin string stands for the repository in the folder's record
---@field is_allowed boolean

---@param from string a real path
---@param to string another
---@return string
local function relative(from, to)
  local up = ""
  while files.join(to, ""):sub(1, #files.join(from, "")) ~= files.join(from, "") do
    from, up = files.split(from), up .. "../"
  end
  local path = (up .. to:sub(#files.join(from, "") + 1)):gsub("/$", "")
  return path == "" and "." or path
end

---@param repo boceto.Repository
---@param path string
---@return boceto.OutputFolder folder, boolean is_plainly_inside
local function locate(repo, path)
  local home, real = changes.destination(repo.path), changes.destination(path)
  local listed = relative(home, real)
  local origin = output.REMEMBERED .. core.checksum(relative(real, home))
  local folder = { path = path, real = real, listed = listed, origin = origin, is_allowed = true }
  return folder, listed == "." or not ("/" .. listed):find "/%."
end

---The folder that the user names, or else the default.
---@param repo boceto.Repository
---@param path? string
---@return boceto.OutputFolder
function M.named(repo, path)
  local folder = locate(repo, refusal.check(output.folder(repo, path)))
  if folder.listed == DEFAULT then
    folder.listed = nil
  elseif folder.path:find "^/" and (folder.listed .. "/"):find "^%.%./" then
    folder.listed = folder.real
  end
  return folder
end

---The folder of an entry in the list.
---@param repo boceto.Repository
---@param listed? string
---@return boceto.OutputFolder
function M.listed(repo, listed)
  local path = listed and listed:find "^/" and listed or files.join(repo.path, listed or DEFAULT)
  local folder, is_inside = locate(repo, path)
  folder.listed, folder.is_allowed = listed, is_inside or output.has_files_of(path, folder.origin)
  return folder
end

return M
