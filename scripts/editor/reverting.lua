-- Taking back a copy, a deletion or an import, as a change that drafts can follow.
local documents = require "boceto.tools.documents"
local failure = require "boceto.tools.failure"
local json = require "editor.json"
local store = require "boceto.tools.store"
local tables = require "boceto.tools.tables"

local check = failure.check

local M = {}

---Does to a view's game model what happens to the file. A draft of it loses nothing, since it may have
---had a declaration before the file did.
---@param view boceto.Repository
---@param file boceto.FileChange
---@param is_draft boolean
local function follow_model(view, file, is_draft)
  local before, after =
    check(documents.read_model(file.before, file.file)), check(documents.read_model(file.after, file.file))
  for _, kind in ipairs(tables.keys(documents.KINDS)) do
    local list = documents.KINDS[kind].list
    local old, new = tables.by_name(before[list] or {}), tables.by_name(after[list] or {})
    for _, declaration in ipairs(is_draft and after[list] or {}) do
      local mine, was = view:declaration(kind, declaration.name), old[declaration.name]
      local gains = not (mine or was)
      local untouched = mine and was and json.encode(mine) == json.encode(was)
      if gains or untouched and json.encode(was) ~= json.encode(declaration) then
        check(view:declare { [list] = { declaration } })
      end
    end
    for _, name in ipairs(is_draft and {} or tables.keys(old)) do
      if not new[name] then
        check(view:delete(kind, name))
      end
    end
  end
end

---@param repo boceto.Repository
---@param id integer of a transaction
---@return boceto.editor.Change
function M.change(repo, id)
  local removed, model = {}, nil
  for _, file in ipairs(check(repo:revert(id, { dry_run = true }))) do
    if file.file == store.file_of(repo).file then
      model = file
    elseif not file.after and file.file:find "%.eco%.xml$" then
      removed[#removed + 1] = check(documents.read_behaviour(file.before, file.file)).name
    end
  end
  return {
    perform = function(_, dry_run)
      return repo:revert(id, { dry_run = dry_run })
    end,
    rehearse = function(view, model_is_draft)
      if removed[1] then
        check(view:delete("behaviour", removed))
      end
      if model then
        follow_model(view, model, model_is_draft)
      end
      return true
    end,
  }
end

return M
