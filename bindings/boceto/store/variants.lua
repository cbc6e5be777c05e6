-- Follows `of`, from a variant to its base and from a base to its variants.
local failure = require "boceto.host.failure"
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

---A variant as a behaviour that stands alone: its base, with its own name and values. It stops if it cannot.
---@param repo boceto.Repository
---@param variant boceto.Behaviour
---@return boceto.Behaviour
function M.spelt_out(repo, variant)
  local _ <close> = failure.check(repo:plan(variant, "comparing")) -- so the chain ends
  local base = failure.check(repo:get(assert(variant.of)))
  base = base.of and M.spelt_out(repo, base) or base:copy()
  local declared = tables.by_name(base.constants or {})
  for _, constant in ipairs(variant.constants or {}) do
    if not declared[constant.name] then
      local text = "'%s' sets the game model's constant '%s', which a copy cannot (use '%s' instead)"
      failure.stop_at(variant, constant, "invalid", text, variant.name, constant.name, variant.of)
    end
    declared[constant.name].value = constant.value
  end
  base.name, base.description = variant.name, variant.description or base.description
  tables.copy(variant.properties, base.properties)
  return base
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
