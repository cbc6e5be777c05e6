-- The behaviour that a hit stands for. Call these within `failure.catch`.
local actives = require "boceto.behaviour.actives"
local behaviours = require "boceto.behaviour"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local repository = require "boceto.store.repository"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"
local values = require "boceto.search.properties.values"
local variants = require "boceto.store.variants"

local M = {}

local DECORATORS = schema.of_class "decorator"
local LEAST_FOUND = 1 / 3

---A hit, the name of a behaviour in the library, or any behaviour.
---@alias boceto.Reusable boceto.Hit|{ name: string, path?: string }|string|boceto.Behaviour

---Whether a case is a whole behaviour of the library, which can be referred to.
---@param case boceto.Reusable
---@return boolean
function M.is_stored(case)
  return type(case) ~= "table" or not (case.path or case.variables)
end

---A level as a machine of its own. Targets outside it are dropped, and so is a transition that has no other.
---@param whole boceto.Behaviour
---@param level table
---@return table definition
local function cut_machine(whole, level)
  local joins, start = levels.joins(whole), levels.initial(level)
  for _, state in ipairs(level.states) do
    start = start or not state.marker and state or nil -- the first region
  end
  for _, site in ipairs(levels.sites(level)) do
    local transitions = site.part.transitions
    for i = #transitions, 1, -1 do
      local transition, targets = transitions[i], {}
      for _, side in ipairs(levels.sides(transition)) do
        local target = side ~= "from" and joins[transition][side]
        targets[#targets + 1] = target and levels.address(site, target == level and start or target) or nil
      end
      if targets[1] then
        transition.to, transition.also = table.remove(targets, 1), targets[1] and targets or nil
      elseif transition.to then
        table.remove(transitions, i)
      end
    end
  end
  local definition = levels.copy(level, {})
  levels.inherit(definition, level.kind and level or levels.machine_of(whole, level))
  return definition
end

---Drops what a part was allowed for the sake of the rest of its behaviour.
---@param repo boceto.Repository
---@param alone boceto.Behaviour
---@return boceto.Behaviour alone
local function without_idle(repo, alone)
  local allows = parts.allowances(alone, table.unpack(alone.variables))
  for _, finding in ipairs(allows and repo:check(alone) or {}) do
    local field, position = table.unpack(finding.allow and finding.address or {})
    local part = field == "variables" and alone.variables[position] or not field and alone
    if finding.allow and part and part.allow then
      part.allow[finding.allow] = nil
    end
  end
  return allows and alone:copy() or alone
end

---@param repo boceto.Repository
---@param whole boceto.Behaviour
---@param path string
---@return boceto.Behaviour
local function cut(repo, whole, path)
  local outermost = values.part(whole, path)
  local part = outermost
  -- As in a search, a part starts below what decorates it.
  while part.tree or DECORATORS[part.kind] and #part.children == 1 do
    part = part.tree or part.children[1]
  end
  if part.use then
    return M.behaviour(repo, part.use)
  end
  local root = part.kind ~= "machine" and part.kind and part
  local questions = actives.note(whole)
  local definition = root and { root = root } or cut_machine(whole, part)
  actives.follow(definition, questions, function()
    return "false" -- a state that is out of reach is never active
  end)
  if root then
    schema.drop_weights(root)
  elseif not part.states[1] then
    failure.stopf("invalid", "'%s' holds nothing (choose a composite state)", path)
  end
  definition.name, definition.description = outermost.name or whole.name, outermost.description
  definition.allow = parts.allowed_in(whole, part)
  definition.variables, definition.properties = whole.variables, tables.copy(outermost.properties or {})
  definition.constants = whole.constants
  local alone = (root and behaviours.tree or behaviours.machine)(tables.copy(definition))
  if root and not repo:plan(alone, "comparing") then -- it asks about its state, as `elapsed()` does
    definition.root, definition.states = nil, { { name = definition.name, tree = alone.root } }
    return behaviours.machine(definition)
  end
  return alone
end

---@param repo boceto.Repository
---@param case boceto.Reusable
---@param referred? boolean it will not be copied, so a variant can stay one
---@return boceto.Behaviour
function M.behaviour(repo, case, referred)
  local is_given = type(case) == "table" and not case.path and not M.is_stored(case)
  local whole = is_given and case --[[@as boceto.Behaviour]]
    or failure.check(repo:get(type(case) == "table" and case.name or case --[[@as string]]))
  whole = whole.of and not referred and variants.spelt_out(repo, whole) or whole
  return type(case) == "table" and case.path and without_idle(repo, cut(repo, whole, case.path)) or whole
end

---The hits for a sketch in words that have enough of it to be adapted unasked. It stops if the best has not.
---@param hits boceto.Hit[]
---@return boceto.Hit[]
function M.near_enough(hits)
  local kept = {}
  for _, hit in ipairs(hits) do
    kept[#kept + 1] = (hit.found or 1) >= LEAST_FOUND and hit or nil
  end
  if hits[1] and not kept[1] then
    local text =
      "nothing is like the sketch: '%s' has only %d%% of it (name the behaviour to adapt, or use other words)"
    failure.stopf("unknown", text, hits[1].name, math.floor(hits[1].found * 100))
  end
  return kept
end

---A checked copy. A behaviour made from a case that cannot run need only be storable.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param case boceto.Behaviour
---@return boceto.Behaviour
function M.checked(repo, behaviour, case)
  local copy = behaviour:copy()
  local plan, message, code, faults = repository.plan(repo, copy, repo:plan(case) and "running" or "storing")
  if not plan then
    local cause = faults and faults[1].message or message
    failure.stop(("with '%s', the result would not run: %s"):format(case.name, cause), code)
  end
  return copy
end

return M
