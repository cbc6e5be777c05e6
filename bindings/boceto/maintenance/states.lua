-- Has scenarios follow the states that a save renames. A state is known by its id.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local refusal = require "boceto.refusal"
local scenarios = require "boceto.maintenance.scenarios"
local transaction = require "boceto.transaction"

local M = {}

---A file's bytes with nothing changed but the names that its states have in a behaviour; nil if none is new.
---@param bytes string
---@param behaviour boceto.Behaviour with no shorthand
---@return string?
local function with_new_names(bytes, behaviour)
  local names, old, renamed = {}, behaviours.wrap(core.read_behaviour(bytes, "")), {}
  if not old then
    return nil
  end
  for state in behaviour:each_state() do
    names[state.id or false] = state.name
  end
  for state in old:each_state() do
    renamed[#renamed + 1] = state.id and names[state.id] and names[state.id] ~= state.name and state or nil
  end
  for _, state in ipairs(renamed) do
    old:rename_state(state, names[state.id])
  end
  return renamed[1] and (core.write_behaviour(old, bytes))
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
  local bytes = with_new_names(assert(stored.bytes), behaviours.copy(behaviour))
  if not bytes then
    return
  end
  local running = scenarios.running(repo, behaviour.name, function(problem)
    warn(problem.message)
  end)
  local supposed = refusal.check(transaction.run(repo, function()
    scenarios.follow(repo, running, note, function()
      refusal.check(transaction.stage(repo, stored, bytes))
    end)
  end, { dry_run = true }))
  for _, change in ipairs(supposed) do
    if change.file ~= stored.file then
      refusal.check(transaction.stage(repo, { file = change.file, bytes = change.before }, change.after))
    end
  end
end

return M
