-- Reads a whole library for a query.
local repository = require "boceto.store.repository"

local M = {}

---Iterates over the behaviours that can be read, by name. Unlike `repo:each` it keeps those that do
---not fit the game model, which are the very ones that someone mending a library looks for.
---@param repo boceto.Repository
---@param report? fun(problem: boceto.Problem) hears of each file that is passed over
---@return fun(): boceto.Behaviour?
function M.each(repo, report)
  local names, position = repo:names(), 0
  if report then
    local index = repository.surveyed(repo)
    for _, problem in ipairs(index and index:problems() or {}) do
      report(problem)
    end
  end
  return function()
    while names[position + 1] do
      position = position + 1
      local behaviour, message, code = repo:get(names[position])
      if behaviour then
        return behaviour
      elseif report then
        report { file = repo.path, name = names[position], message = tostring(message), code = code }
      end
    end
  end
end

return M
