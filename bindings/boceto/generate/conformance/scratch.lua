-- Folders of generated code, for a recipe to work in.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local lfs = require "lfs"
local uv = require "luv"

local M = {}

---@param path string
local function remove(path)
  if lfs.symlinkattributes(path, "mode") == "directory" then
    for name in lfs.dir(path) do
      if name ~= "." and name ~= ".." then
        remove(files.join(path, name))
      end
    end
  end
  os.remove(path)
end

---Fills a new folder. These files are scratch, so they need no change set.
---@param contents table<string, string> text by relative path
---@param folder string
---@return true? ok, string? message, string? code
function M.write(contents, folder)
  for name, text in pairs(contents) do
    local path = files.join(folder, name)
    files.make_folder((files.split(path)))
    local ok, cause = files.create(path, text, nil, true)
    if not ok then
      return files.failure(path, "write", cause)
    end
  end
  return true
end

---A temporary folder, which goes when it is closed.
---@return { path: string }
function M.folder()
  local parent = os.getenv "TMPDIR" or "/tmp"
  local path, cause = uv.fs_mkdtemp(files.join(parent, "boceto.XXXXXX"))
  path = path or failure.check(files.failure(parent, "write", cause))
  return setmetatable({ path = path }, {
    __close = function()
      remove(path)
    end,
  })
end

---Gives up after Ctrl-C, which `core.uninterrupted` holds back until the folders have gone.
function M.heed_interruption()
  if core.interrupted() then
    failure.stop("interrupted", "stopped")
  end
end

return M
