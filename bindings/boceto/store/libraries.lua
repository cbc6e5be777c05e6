-- The other repositories that one searches and borrows from, and what a behaviour takes along from one.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local parts = require "boceto.behaviour.parts"
local repository = require "boceto.store.repository"

local M = { PATTERNS = "patterns" }

---"patterns" for the bundled library, the folder of a repository, or an open one.
---@alias boceto.Library string|boceto.Repository

---Opens a library, which then stays open for as long as `repo` does. It stops if there is none.
---@param repo boceto.Repository
---@param library boceto.Library
---@return boceto.Repository
function M.open(repo, library)
  failure.expect("the library", library, "string|boceto.Repository")
  if type(library) ~= "string" then
    return library
  end
  local opened, is_bundled = repository.opened(repo).libraries, library == M.PATTERNS
  local folder = is_bundled and files.join(core.home, "repositories/patterns") or library
  local key = files.real_path(folder)
  if not key then
    local hint = failure.hint(library, { M.PATTERNS }, "give the folder of a repository, or 'patterns'")
    failure.stopf("unknown", "no library '%s'%s", folder, hint)
  elseif not opened[key] then
    opened[key] = failure.check(repository.open(folder, getmetatable(repo)))
    opened[key].index.keeps_nothing = is_bundled
  end
  opened[key].on_progress = repo.on_progress
  return opened[key]
end

---The behaviours named and those that they use, each after those that it uses, which is an order in
---which they can be saved. A reference to a behaviour that is not there is passed over.
---@param repo boceto.Repository
---@param names string[] of behaviours that are there
---@return boceto.Behaviour[]
function M.with_used(repo, names)
  local ordered, waiting = {}, {}
  for _, name in ipairs(repo:names()) do
    waiting[name] = true
  end
  local function take(name)
    if waiting[name] then
      waiting[name] = nil
      local behaviour = failure.check(repo:get(name))
      for _, used in ipairs(parts.used(behaviour)) do
        take(used)
      end
      ordered[#ordered + 1] = behaviour
    end
  end
  for _, name in ipairs(names) do
    take(name)
  end
  return ordered
end

return M
