-- What the inspector asks about names that reach beyond one field: variables, and behaviours that use others.
local cycles = require "editor.cycles"
local drawings = require "boceto.tools.drawings"
local failure = require "boceto.tools.failure"
local library = require "boceto.tools.library"

local check = failure.check

local M = {
  slow = { rename_variable = true },
  needs = { rename_variable = "behaviour name to", check_use = "use" },
}

---Renames a variable in a drawing. If the library passes it an argument, it gives `passed` instead:
---that takes `model.rename`, which changes the files.
---@param repo boceto.Repository
---@param params { behaviour: boceto.Behaviour, saved_as?: string, name: string, to: string }
---@return { behaviour?: boceto.Behaviour, passed?: true }
function M.rename_variable(repo, params)
  local behaviour, new = params.behaviour, library.clean_name(params.to)
  drawings.rename_variable(repo.model, behaviour, params.name, new)
  for _, use in ipairs(params.saved_as and repo:uses("behaviour", params.saved_as) or {}) do
    if
      use.behaviour
      and drawings.rename_arguments(check(repo:get(use.behaviour)), "behaviour", use.name, params.name, new)
    then
      return { passed = true }
    end
  end
  return { behaviour = behaviour:copy() }
end

---Refuses a behaviour that uses `user`, however indirectly.
---@param repo boceto.Repository
---@param params { use: string, user?: string }
function M.check_use(repo, params)
  local cycle = cycles.made_by(repo, params.user, params.use)
  if cycle then
    local text = "'%s' cannot use '%s': a cycle of references: %s (choose another behaviour)"
    return nil, text:format(params.user, params.use, cycle), "cycle"
  end
  return {}
end

return M
