-- Has scenarios follow the states that a save renames.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local lineages = require "boceto.behaviour.lineage"
local scenarios = require "boceto.refactor.scenarios"
local transaction = require "boceto.store.transaction"

local M = {}

---@param behaviour table with no shorthand
---@return boceto.State[] states, string names
local function states_of(behaviour)
  local states, names = {}, {}
  for _, site in ipairs(levels.sites(behaviour)) do
    for _, state in ipairs(site.part.states) do
      states[#states + 1], names[#states + 1] = state, state.name or ""
    end
  end
  return states, table.concat(names, "\0")
end

---A file's bytes with nothing changed but the names that its states have in a behaviour; nil if none is new.
---@param entry boceto.Entry
---@param behaviour boceto.Behaviour with no shorthand
---@param own boolean the behaviour was read from that file
---@return string?
local function with_new_names(entry, behaviour, own)
  local states, names = states_of(behaviour)
  if not entry.behaviour or select(2, states_of(entry.behaviour)) == names then
    return nil
  end
  local old, renamed = behaviours.copy(entry.behaviour), false
  local earlier = lineages.trace(behaviour, old, own).earlier
  for _, state in ipairs(states) do
    if state.name and earlier[state] and earlier[state].name ~= state.name then
      renamed = old:rename_state(earlier[state], state.name) ~= nil or renamed
    end
  end
  return renamed and core.write_behaviour(old, entry.bytes) or nil
end

---Stages the scenarios that a behaviour's new state names change. They are played with the new names
---alone, so whatever else the edit changes still has to meet what they expect.
---@param repo boceto.Repository
---@param stored boceto.Stored the behaviour's file, before it is saved
---@param behaviour boceto.Behaviour
function M.carry_scenarios(repo, stored, behaviour)
  local warn = repo.on_warning or function(_) end
  local function note(path, line, message)
    warn(("%s:%d: %s"):format(path, line or 1, message))
  end
  local own = (repo.loaded[behaviour] or {}).file == stored.file
  local bytes = with_new_names(repo.index:read(stored.file), behaviour, own)
  if not bytes then
    return
  end
  local function rename()
    failure.check(transaction.stage(repo, stored, bytes))
  end
  scenarios.suppose(repo, { behaviour.name }, note, rename, function(problem)
    warn(problem.message)
  end)
end

return M
