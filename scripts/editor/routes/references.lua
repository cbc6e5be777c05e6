-- What the inspector asks about names that reach beyond one field: variables, and behaviours that use others.
local jobs = require "boceto.maintenance.job"
local json = require "editor.json"
local locals = require "boceto.maintenance.locals"
local references = require "boceto.maintenance.references"
local refusal = require "boceto.refusal"

local check = refusal.check

local M = {
  slow = { rename_variable = true },
  needs = { rename_variable = "behaviour model name to", check_use = "use" },
}

---Renames a variable in a drawing. If the library passes it an argument, it gives `passed` instead:
---that takes `model.rename`, which changes the files.
---@param repo boceto.Repository
---@param params { behaviour: table, model: table, saved_as?: string, name: string, to: string }
---@return { behaviour?: boceto.Behaviour, passed?: true }
function M.rename_variable(repo, params)
  local behaviour, new = check(json.to_behaviour(params.behaviour)), jobs.clean(params.to)
  locals.rename_within(check(json.to_model(params.model)), behaviour, params.name, new)
  for _, use in ipairs(params.saved_as and repo:uses("behaviour", params.saved_as) or {}) do
    if locals.rename_arguments(check(repo:get(use.behaviour)), "behaviour", use.name, params.name, new) then
      return { passed = true }
    end
  end
  return { behaviour = behaviour:copy() }
end

---Refuses a behaviour that uses `user`, however indirectly.
---@param repo boceto.Repository
---@param params { use: string, user?: string }
function M.check_use(repo, params)
  local seen = {}
  local function follow(name, trail)
    if name == params.user then
      local text = "'%s' cannot use '%s', since %s (choose another behaviour)"
      refusal.raise(text:format(name, params.use, trail), "invalid")
    end
    local behaviour = not seen[name] and repo:get(name)
    seen[name] = true
    for _, used in ipairs(behaviour and references.used(behaviour) or {}) do
      follow(used, ("%s%s uses '%s'"):format(trail, name == params.use and "" or ", which", used))
    end
  end
  follow(params.use, "that")
  return {}
end

return M
