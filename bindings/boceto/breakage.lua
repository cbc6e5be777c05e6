-- Finds the behaviours that staged changes would break: those that could run before and cannot after,
-- or, if they have nodes of another tool, could be linked.
local core = require "boceto.core"
local files = require "boceto.files"
local layout = require "boceto.layout"
local models = require "boceto.models"
local repository = require "boceto.repository"
local tables = require "boceto.tables"

local M = {}

local LISTED = 20

---@class boceto.Broken
---@field name string
---@field path string
---@field line integer
---@field cause string

---What the changes are to.
---@param record boceto.JournalRecord
---@return table<string, boceto.FileChange> behaviours by file
---@return boolean model whether it does more than gain declarations
local function sort_out(record)
  local behaviours, model = {}, false
  for _, change in ipairs(record) do
    local kind = layout.kind(change.file)
    if kind == "behaviour" then
      behaviours[change.file] = change
    elseif kind == "model" then
      local old, new = core.read_model(change.before or "", ""), core.read_model(change.after or "", "")
      model = not (old and new and models.extends(new, old))
    end
  end
  return behaviours, model
end

---The library before the changes, and the names that they touch.
---@param catalogue boceto.Catalogue
---@param changed table<string, boceto.FileChange>
---@return fun(name: string): boceto.Behaviour? find, table<string, true> touched
local function former_library(catalogue, changed)
  local former, touched = {}, {}
  for file, change in pairs(changed) do
    local old, new = core.read_behaviour(change.before or "", file), catalogue:read(file)
    if old and old.name then
      former[old.name], touched[old.name] = former[old.name] or {}, true
      table.insert(former[old.name], old)
    end
    touched[new.name or false] = true
  end
  return function(name)
    local holders = tables.copy(former[name] or {})
    for _, entry in ipairs(catalogue:holders(name)) do
      holders[#holders + 1] = not changed[entry.file] and entry.behaviour or nil
    end
    return not holders[2] and holders[1] or nil
  end,
    touched
end

---@param names string[]
---@param set table<string, true>
---@return boolean
local function any(names, set)
  for _, name in ipairs(names) do
    if set[name] then
      return true
    end
  end
  return false
end

---Why a behaviour is less fit than it was, if it is.
---@param repo boceto.Repository
---@param name string
---@param find_former fun(name: string): boceto.Behaviour?
---@param former_game boceto.core.Model
---@return string?
local function regression(repo, name, find_former, former_game)
  local old = find_former(name)
  for _, purpose in ipairs(old and { "running", "comparing" } or {}) do
    local was_fit <close> = core.plan(old --[[@as table]], former_game, find_former, purpose)
    if was_fit then
      local entry, clash = repo.catalogue:find(name)
      return clash or entry and select(2, repository.link(repo, entry.behaviour, repo.stored_game, purpose))
    end
  end
end

---The behaviours that the changes break, by name.
---@param repo boceto.Repository in which they are staged
---@param record boceto.JournalRecord
---@param former_game boceto.core.Model
---@return boceto.Broken[]
function M.of(repo, record, former_game)
  local changed, model_changed = sort_out(record)
  if not (next(changed) or model_changed) then
    return {}
  end
  local catalogue, broken = repository.opened(repo), {}
  catalogue.game = repo.stored_game
  catalogue:refresh()
  local find_former, touched
  for _, place in ipairs(catalogue.ledger:faulty()) do
    local file, name = catalogue.ledger:file(place)
    if name and not find_former then
      find_former, touched = former_library(catalogue, changed)
    end
    if name and (model_changed or touched[name] or any(catalogue.ledger:uses(place), touched)) then
      local cause = regression(repo, name, find_former, former_game)
      local entry = cause and catalogue:read(files.join(layout.BEHAVIOURS, assert(file)))
      broken[name] = entry
        and { name = name, path = entry.path, line = core.lines[entry.behaviour] or 1, cause = cause }
    end
  end
  return tables.map(tables.keys(broken), function(name)
    return broken[name]
  end)
end

---@param broken boceto.Broken[] at least one
---@return nil, string message, string code
function M.refusal(broken)
  local lines, unexplained = {}, {}
  for i, user in ipairs(broken) do
    if i <= LISTED then
      lines[i] = ("%s:%d: '%s' would break: %s"):format(user.path, user.line, user.name, user.cause)
    else
      unexplained[#unexplained + 1] = ("'%s'"):format(user.name)
    end
  end
  lines[#lines + 1] = unexplained[1] and "so would " .. table.concat(unexplained, ", ")
  lines[#lines + 1] = "nothing is changed (mend those first or in the same transaction, or use force)"
  return nil, table.concat(lines, "\n"), "used"
end

return M
