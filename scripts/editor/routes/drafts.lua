-- Unsaved work, kept in the repository so that it outlasts the page and the server.
local changes = require "boceto.changes"
local files = require "boceto.files"
local json = require "editor.json"
local refusal = require "boceto.refusal"

local check = refusal.check

local FOLDER = ".boceto-drafts"
local VERSION = 1 -- of a draft that states none

local M = {
  needs = { put = "id" },
}

---The text of each draft. One that is damaged, or of a later format, is passed over, and stays where it is.
---@param repo boceto.Repository
---@return string[]
function M.list(repo)
  local folder, texts = files.join(repo.path, FOLDER), {}
  for _, name in ipairs(check(files.list(folder))) do
    local text = files.read_regular(files.join(folder, name))
    local draft = text and text ~= "" and json.decode(text)
    if draft and (draft["$version"] or VERSION) == VERSION then
      texts[#texts + 1] = text
    end
  end
  return texts
end

---Writes a draft, or without `text` removes it.
---@param repo boceto.Repository
---@param params { id: string, text?: string }
function M.put(repo, params)
  check(params.id:find "^[%x-]+$", "that is not a draft's id", "invalid")
  local set = changes.new(repo.path)
  set:write(FOLDER .. "/.gitignore", "*\n")
  set:write(("%s/%s.json"):format(FOLDER, params.id), params.text)
  return check(set:commit())
end

return M
