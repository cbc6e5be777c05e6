-- Follows the names, such as "Walk/speed", by which variants and scenarios set the constants of used behaviours.
local core = require "boceto.core"
local json = require "boceto.host.json"
local scenario_files = require "boceto.store.scenario_files"
local scenarios = require "boceto.store.scenarios"
local tables = require "boceto.host.tables"
local variants = require "boceto.store.variants"

local M = {}

---Gives the names that take the place of one, for the behaviour that sets it; or nothing, to leave it.
---@alias boceto.Successors fun(setter: string, name: string): string[]?

---@param job boceto.Maintenance
---@param users string[] some are variants
---@param successors boceto.Successors
function M.in_variants(job, users, successors)
  job:rewrite(users, function(variant)
    local constants, is_changed = {}, false
    for _, constant in ipairs(variant.of and variant.constants or {}) do
      local names = successors(variant.name, constant.name)
      is_changed = is_changed or names ~= nil
      for i, name in ipairs(names or { constant.name }) do
        constants[#constants + 1] = i == 1 and constant or tables.copy(constant)
        constants[#constants].name = name
      end
    end
    variant.constants = is_changed and constants or variant.constants
    return is_changed
  end)
end

---@param path string of a scenario
---@param text string
---@param successors boceto.Successors
---@return string text
function M.in_scenario(path, text, successors)
  local scenario = text:find "constants" and scenario_files.parse(text, path)
  if not scenario then
    return text
  end
  local actors, inputs = scenarios.actors(scenario) or {}, {}
  for _, tick in ipairs(scenario.ticks) do
    inputs[tick.line] = tick.input
  end
  return scenario_files.patch(text, function(place, key, line)
    local names = place == "/$constants:"
      and key
      and successors(actors[line] or scenario.behaviour, core.normalise(key) or key)
    return names
        and table.concat(
          tables.map(names, json.encode),
          (": %s, "):format(json.encode(inputs[line]["$constants"][key]))
        )
      or nil
  end)
end

---@param repo boceto.Repository
---@param name string
---@return string base
local function base_of(repo, name)
  local base = table.remove(variants.chain(repo, name))
  return base and base.name or name
end

---Once a behaviour has been inlined, its constants are the host's. Where it is still used, they are both.
---@param repo boceto.Repository
---@param used string
---@param host string
---@param renamed table<string, string> those that have other names there
---@return boceto.Successors
function M.inlined(repo, used, host, renamed)
  return function(setter, name)
    if name:sub(1, #used + 1) ~= used .. "/" then
      return nil
    end
    local base, names = base_of(repo, setter), {}
    local program, old = repo:compile(base), name:sub(#used + 2)
    for _, read in ipairs(program and program.constants or {}) do
      local holder, own = read:match "^(.+)/(.*)$"
      if read == name or (own or read) == (renamed[old] or old) and base_of(repo, holder or base) == host then
        names[#names + 1] = read
      end
    end
    return names[1] and not tables.equal(names, { name }) and names or nil
  end
end

return M
