-- Versions: what the page holds of a file, so that a save can tell whether it has changed since.
local files = require "boceto.tools.files"
local store = require "boceto.tools.store"
local strings = require "boceto.tools.strings"

local M = {}

---The same bytes in another repository have another version.
---@param repo boceto.Repository
---@param bytes string
---@return string
function M.of_bytes(repo, bytes)
  return strings.checksum((files.real_path(repo.path) or repo.path) .. "\0" .. bytes)
end

---@param repo boceto.Repository
---@return string
function M.of_model(repo)
  return M.of_bytes(repo, store.file_of(repo).bytes)
end

---It ends with the name, so that a save under another one is known for a renaming.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour as read or saved
---@return string
function M.of_behaviour(repo, behaviour)
  local stored = store.file_of(repo, behaviour)
  return M.of_bytes(repo, stored.bytes) .. ":" .. stored.name
end

---The version that a draft's file has now, if it has one.
---@param repo boceto.Repository
---@param draft boceto.editor.Draft
---@return string?
function M.under(repo, draft)
  if draft.model then
    return M.of_model(repo)
  end
  local saved = draft.name and repo:get(draft.name)
  return saved and M.of_behaviour(repo, saved) or nil
end

return M
