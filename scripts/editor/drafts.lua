-- Unsaved work, kept in the repository so that it outlasts the page and the server. A draft is a file of JSON.
local failure = require "boceto.tools.failure"
local files = require "boceto.tools.files"
local json = require "editor.json"
local tables = require "boceto.tools.tables"

local check = failure.check

local M = {}

local FOLDER = ".boceto-drafts"
local VERSION = 1 -- of a draft that states none
local MAX_DECODED = 200
local FIELDS = { tab = "string", name = "string", version = "string", revision = "number", time = "number" }

---@class boceto.editor.Draft
---@field id string
---@field tab? string the only tab that may write it, until another takes it over
---@field revision? integer how many changes of the library the server has made it follow
---@field time? number
---@field model? boolean it is of the game model
---@field name? string what the library calls the behaviour; none until that is first saved
---@field version? string of the file that the edits began from
---@field origin? { version: string, value: table } what that file held, for the page to merge by
---@field value table

---Requests read the same drafts again and again, and decoding is slow.
---@type table<string, { text: string, draft?: boceto.editor.Draft }> by id
local decoded = {}

---@param id string
---@return string file relative to the repository
local function file_of(id)
  check(id:find "^[%x-]+$", "that is not a draft's id", "invalid")
  return ("%s/%s.json"):format(FOLDER, id)
end

---@param text string
---@return boceto.editor.Draft?
local function decode(text)
  local draft = json.decode(text)
  if not (draft and (draft["$version"] or VERSION) == VERSION and type(draft.value) == "table") then
    return nil
  end
  for field, wanted in pairs(FIELDS) do
    if draft[field] ~= nil and type(draft[field]) ~= wanted then
      return nil
    end
  end
  return draft
end

---A draft, which must not be changed. One that is damaged, or of a later format, is passed over.
---@param repo boceto.Repository
---@param id string
---@return boceto.editor.Draft? draft, string? text
function M.read(repo, id)
  local text = files.read_regular(files.join(repo.path, file_of(id)))
  if text and (decoded[id] or {}).text ~= text then
    decoded = #tables.keys(decoded) < MAX_DECODED and decoded or {}
    decoded[id] = { text = text, draft = decode(text) }
  end
  local draft = text and decoded[id].draft
  if draft and draft.id == id then
    return draft, text
  end
end

---The drafts of every tab, open or closed.
---@param repo boceto.Repository
---@return boceto.editor.Draft[]
function M.all(repo)
  local found = {}
  for _, name in ipairs(check(files.list(files.join(repo.path, FOLDER)))) do
    local id = name:match "^([%x-]+)%.json$"
    found[#found + 1] = id and M.read(repo, id) or nil
  end
  return found
end

---@param repo boceto.Repository
---@param id string
---@param text? string nil removes the draft
function M.write(repo, id, text)
  local set = files.changes(repo.path)
  set:write(file_of(id), text, nil, files.PRIVATE)
  if text then
    check(files.make_private_folder(files.join(repo.path, FOLDER)))
    set:write(FOLDER .. "/.gitignore", "*\n")
  end
  check(set:commit())
end

return M
