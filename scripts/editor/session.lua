-- What the routes of one process share: the open repository, and the folder that holds the others.
local boceto = require "boceto"
local core = require "boceto.core"
local files = require "boceto.files"
local repository = require "boceto.repository"

local M = {}

---The third argument of a route. Routes may keep fields of their own in it.
---@class boceto.editor.Session
---@field folder string where repositories are listed and created
---@field path? string the open repository's folder
---@field repo? boceto.Repository
---@field initial? string the behaviour named on the command line
local Session = {}
Session.__index = Session

---@param path? string a repository
---@param folder? string by default the one that holds it
---@return boceto.editor.Session
function M.new(path, folder)
  path = path and core.real_path(path)
  return setmetatable({ path = path, folder = folder or files.split(assert(path)) }, Session)
end

---Closes the open repository, and turns to the one in another folder.
---@param path? string
function Session:switch(path)
  if path ~= self.path then
    if self.repo then
      self.repo:close()
    end
    self.path, self.repo, self.initial = path, nil, nil
  end
end

---The repository, with the game model that is on disk now.
---@return boceto.Repository? repo, string? message, string? code
function Session:current()
  local repo, message, code = self.repo, nil, nil
  if not self.path then
    return nil, "no repository is open (open or create one in the library)", "unknown"
  elseif not repo then
    self.repo, message, code = boceto.open(self.path)
  elseif files.read(files.join(repo.path, repo.stored.file)) ~= repo.stored.bytes then
    message, code = select(2, repository.read_model(repo))
    repo.catalogue.game = repo.stored_game
  end
  return not message and self.repo or nil, message, code
end

return M
