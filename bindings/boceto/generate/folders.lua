-- The folders that a repository generates into. Its list may have come from anyone, so a folder that is
-- outside the repository, or hidden, is used only once the user has named it. The proof of that is in
-- the folder's own record, where a repository cannot put it.
local changes = require "boceto.host.changes"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local layout = require "boceto.store.layout"
local lfs = require "lfs"
local output = require "boceto.generate.output"
local tables = require "boceto.host.tables"

local M = {}

local DEFAULT = "generated"
local CACHE = "folders"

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
  local folder = locate(repo, failure.check(output.folder(repo, path)))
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

---@param repo boceto.Repository
---@param names string[] as the list would have them
---@return boceto.OutputFolder[] folders those that hold files of the repository's
local function holding_files(repo, names)
  local found = {}
  for _, name in ipairs(names) do
    local folder = M.listed(repo, name)
    found[#found + 1] = output.has_files_of(folder.path, folder.origin) and folder or nil
  end
  return found
end

---The folders that were generated into from here and still hold the files, whatever the list now says.
---@param repo boceto.Repository
---@return boceto.OutputFolder[]
function M.used(repo)
  local names = { DEFAULT }
  for name in (core.read_cache(repo.path, CACHE) or ""):gmatch "[^\0]+" do
    table.insert(names, name)
  end
  return holding_files(repo, names)
end

---Adds to the folders that were used. The cache has them, since a checkout changes the list.
---@param repo boceto.Repository
---@param written boceto.OutputFolder[]
function M.note_used(repo, written)
  local names = {}
  for _, some in ipairs { M.used(repo), written } do
    for _, folder in ipairs(some) do
      names[folder.listed or DEFAULT] = true
    end
  end
  names[DEFAULT] = nil
  local text = table.concat(tables.keys(names), "\0")
  if text ~= (core.read_cache(repo.path, CACHE) or "") then
    core.write_cache(repo.path, CACHE, text)
  end
end

---The folders in the repository that hold files it generated, or copies of them.
---@param repo boceto.Repository
---@return boceto.OutputFolder[]
function M.search(repo)
  local names = {}
  local function visit(inner)
    for _, name in ipairs(files.list(files.join(repo.path, inner)) or {}) do
      local path = inner == "." and name or files.join(inner, name)
      local is_searched = not name:find "^%." and path ~= layout.BEHAVIOURS
      if is_searched and lfs.symlinkattributes(files.join(repo.path, path), "mode") == "directory" then
        visit(path)
      end
    end
    names[#names + 1] = files.mode(files.join(files.join(repo.path, inner), output.RECORD)) and inner or nil
  end
  visit "."
  return holding_files(repo, names)
end

return M
