-- Sets the properties and descriptions of many behaviours at once.
local failure = require "boceto.host.failure"
local jobs = require "boceto.refactor.job"
local properties = require "boceto.search.properties.methods"
local sets = require "boceto.search.properties.sets"
local tables = require "boceto.host.tables"
local values = require "boceto.search.properties.values"

---@class boceto.Repository
local Repository = {}

---@class boceto.Settings
---@field path? string of a state: the rest is then for it, and not for the behaviour
---@field description? string "" removes it
---@field properties? table<string, any> values to store
---@field unset? string[] properties whose values go, from the behaviour and from its states

---@param behaviour boceto.Behaviour
---@param settings boceto.Settings
---@param known boceto.PropertySets
---@return boolean changed, table<string, true> stored the properties that had a value to unset
local function apply(behaviour, settings, known)
  local stored, is_unset_within = {}, false
  local target = values.part(behaviour, settings.path)
  if not target.properties then
    failure.stop(
      ("'%s' is a node of a tree, which stores no properties (name a state)"):format(settings.path)
    )
  end
  local before = { target.description, tables.copy(target.properties) }
  if settings.description then
    target.description = settings.description:find "%S" and settings.description or nil
  end
  for _, name in ipairs(settings.unset or {}) do
    local function unset(part)
      if part.properties[name] ~= nil then
        stored[name], part.properties[name] = true, nil
        is_unset_within = is_unset_within or not rawequal(part, target)
      end
    end
    unset(target)
    if not settings.path then
      for state in behaviour:each_state() do
        unset(state)
      end
    end
  end
  properties.assign(known, target.properties, settings.properties or {})
  return is_unset_within or not tables.equal(before, { target.description, target.properties }), stored
end

---@param names string[]
---@return string[]
local function distinct(names)
  local found, seen = {}, {}
  for _, name in ipairs(tables.map(names, jobs.clean)) do
    found[#found + 1], seen[name] = not seen[name] and name or nil, true
  end
  return found
end

local FIELDS = { "path", "description: string", "properties: table", "unset: names" }

---Sets descriptions and properties. Behaviours that have them already are not written.
---
---    repo:set({ "Guard", "Block" }, { properties = { Defender = 4 } })
---    repo:set(nil, function(b) return not b.description and { description = "To do" } end)
---@param names? string|string[] nil is the whole library
---@param settings boceto.Settings|fun(behaviour: boceto.Behaviour): boceto.Settings|false|nil
---@param options? { dry_run?: boolean }
---@return boceto.MaintenanceReport? report, string? message, string? code
function Repository:set(names, settings, options)
  local list = type(names) == "string" and { names } or names --[[@as string[]?]]
  failure.expect("the names", list, "names?")
  failure.expect("the settings", settings, "table|function")
  options = failure.options(options, { "dry_run" })
  return jobs.run(self, "set properties and descriptions", options, function(job)
    local known <close> = sets.open(self)
    local stored = {}
    job:rewrite(list and distinct(list) or job:names "cannot set every behaviour", function(behaviour)
      local wanted = settings ---@type any
      if type(settings) == "function" then
        wanted = settings(behaviour:copy())
      end
      if wanted then
        return apply(behaviour, failure.options(wanted, FIELDS) --[[@as boceto.Settings]], known)
      end
    end, {
      apart = type(settings) == "table",
      in_place = true,
      take = function(unset)
        tables.copy(unset, stored)
      end,
    })
    -- A value can be unset without being declared, but a name that is neither is a slip.
    for _, name in ipairs(type(settings) == "table" and settings.unset or {}) do
      failure.check(stored[name] or known:find(name))
    end
  end)
end

return { methods = Repository }
