-- What the routes of one process share: its repositories, and which of them a request is about.
local boceto = require "boceto"
local failure = require "boceto.tools.failure"
local files = require "boceto.tools.files"
local lfs = require "lfs"
local store = require "boceto.tools.store"
local uploads = require "editor.uploads"

local M = {}

---The third argument of a route. Routes may keep fields of their own in it.
---@class boceto.editor.Session
---@field folder string where repositories are listed and created
---@field first? string the repository that the editor was started in
---@field initial? string the behaviour of that one which was named on the command line
---@field default? string the repository of requests that name none: the last one opened
---@field path? string the repository of the request in hand
---@field repos table<string, boceto.Repository> by path; they stay open, since each tab has its own
---@field heard table<string, integer> when each tab last listed the drafts
---@field port? integer of the server
local Session = {}
Session.__index = Session

---@param path? string a repository
---@param folder? string by default the one that holds it
---@return boceto.editor.Session
function M.new(path, folder)
  path = path and files.real_path(path)
  folder = folder or files.split(assert(path))
  local session = { first = path, default = path, path = path, folder = folder, repos = {}, heard = {} }
  return setmetatable(session, Session)
end

---The path of a repository of the folder. It stops at a name that leads elsewhere.
---@param name string
---@return string path
function Session:locate(name)
  local path = files.join(self.folder, name)
  if path == self.first and not name:find "/" then
    return path
  end
  uploads.check_name(name)
  path = files.as_stored(path) or path
  if lfs.symlinkattributes(path, "mode") == "link" then
    failure.stop(path .. ": is a link (run 'boceto edit' in the folder that it leads to)")
  end
  return path
end

---A message whose paths start at the request's repository, or else at the folder that holds it.
---@param message string
---@return string
function Session:shortened(message)
  for _, root in ipairs { self.path or self.folder, self.folder } do
    if root:find "^/." then
      message = (" " .. message):gsub("([%s'\"(])" .. files.join(root, ""):gsub("%p", "%%%0"), "%1"):sub(2)
    end
  end
  return message
end

---The repository of the request in hand, unless its game model cannot be read.
---@return boceto.Repository? repo, string? message, string? code
function Session:current()
  if not self.path then
    return nil, "no repository is open (open or create one in the library)", "unknown"
  end
  local repo = self.repos[self.path]
  local message, code
  if not repo then
    self.repos[self.path], message, code = boceto.open(self.path)
  else
    message, code = select(2, store.checked_model(repo))
  end
  return not message and self.repos[self.path] or nil, message, code
end

return M
