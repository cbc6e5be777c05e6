-- Follows `of`, from a variant to its base and from a base to its variants.
local tables = require "boceto.host.tables"

local M = {}

---The base of a variant, if that declares a constant. The variant then sets that one, and not the game model's.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param name string
---@return boceto.Behaviour?
function M.owner(repo, behaviour, name)
  local seen, base = {}, behaviour ---@type table<string, true>, boceto.Behaviour?
  while base and base.of and not seen[base.of] do
    seen[base.of], base = true, repo:get(base.of)
  end
  return behaviour.of and base and not base.of and tables.by_name(base.constants or {})[name] and base or nil
end

---A behaviour's name, and then those of its variants at any depth.
---@param job boceto.Maintenance
---@param name string
---@return string[]
function M.family(job, name)
  local family, seen = { name }, { [name] = true }
  for _, base in ipairs(family) do -- which grows meanwhile
    for _, user in ipairs(job:users("behaviour", base, ("cannot change '%s'"):format(name))) do
      local found = not seen[user] and job.repo.index:find(user)
      if found and found.behaviour.of == base then
        family[#family + 1], seen[user] = user, true
      end
    end
  end
  return family
end

return M
