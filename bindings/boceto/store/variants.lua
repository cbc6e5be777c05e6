-- Follows `of`, from a variant to its base.
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"

local M = {}

---A behaviour, and then what each is a variant of, as far as that leads.
---@param repo boceto.Repository
---@param name? string
---@return boceto.Behaviour[]
function M.chain(repo, name)
  local chain, seen = {}, {}
  while name and not seen[name] do
    local found = repo:get(name)
    chain[#chain + 1], seen[name] = found, true
    name = found and found.of
  end
  return chain
end

---The base of a variant, if that declares a constant. The variant then sets that one, and not the game model's.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param name string
---@return boceto.Behaviour?
function M.owner(repo, behaviour, name)
  local base = table.remove(M.chain(repo, behaviour.of))
  return base and not base.of and tables.by_name(base.constants or {})[name] and base or nil
end

local flattened

---A copy of a constant of the game model, or of a used behaviour, under the name by which a variant sets it.
---@param repo boceto.Repository
---@param name string
---@return boceto.Constant
local function outer_constant(repo, name)
  local declared = tables.by_name(repo.model.constants or {})[name]
  if not declared then
    local used, own = name:match "^(.+)/(.*)$"
    declared = tables.by_name(flattened(repo, failure.check(repo:get(used))).constants or {})[own]
  end
  return tables.copy({ name = name }, tables.copy(declared or {}))
end

---A copy of a behaviour's base, with its own name and values.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@return boceto.Behaviour copy
---@return string[] outer the constants that it sets and its base lacks, which the copy declares too
function flattened(repo, behaviour)
  if not behaviour.of then
    return behaviour:copy(), {}
  end
  local _ <close> = failure.check(repo:plan(behaviour, "comparing")) -- so the chain ends
  local base, outer = flattened(repo, failure.check(repo:get(behaviour.of)))
  local declared = tables.by_name(base.constants or {})
  for _, constant in ipairs(behaviour.constants or {}) do
    local name = constant.name
    if not declared[name] then
      declared[name], outer[#outer + 1] = outer_constant(repo, name), name
      base.constants = tables.append(base.constants or {}, { declared[name] })
    end
    declared[name].value = constant.value
  end
  base.name, base.description = behaviour.name, behaviour.description or base.description
  tables.copy(behaviour.properties, base.properties)
  return base, outer
end

---A variant as a behaviour that stands alone: its base, with its own name and values. A constant of the
---game model that it sets becomes its own. It stops if that would not run alike.
---@param repo boceto.Repository
---@param variant boceto.Behaviour
---@return boceto.Behaviour
function M.spelt_out(repo, variant)
  local copy, outer = flattened(repo, variant)
  local plan <close> = outer[1] and failure.check(repo:plan(copy, "comparing"))
  local read = tables.by_name(plan and plan:describe().constants or {})
  for _, name in ipairs(outer) do
    if
      not tables.by_name(repo.model.constants or {})[name]
      or read["/" .. name]
      or read["/" .. name .. ".x"]
    then
      local text = "'%s' sets '%s' for a behaviour that it uses, which a copy cannot (use '%s' instead)"
      failure.stop_at(variant, nil, "invalid", text, variant.name, name, variant.of)
    end
  end
  return copy
end

---Two behaviours with all the values that they run with, so that a variant differs from its base only in those.
---@param repo boceto.Repository
---@param old boceto.Behaviour
---@param new boceto.Behaviour
---@return boceto.Behaviour[] pair
function M.side_by_side(repo, old, new)
  local pair, outer = {}, {}
  pair[1], outer[1] = flattened(repo, old)
  pair[2], outer[2] = flattened(repo, new)
  for side, copy in ipairs(pair) do
    for _, name in ipairs(outer[3 - side]) do
      if not tables.by_name(copy.constants or {})[name] then
        copy.constants = tables.append(copy.constants or {}, { outer_constant(repo, name) })
      end
    end
  end
  return pair
end

return M
