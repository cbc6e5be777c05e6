-- Has scenarios follow the calls that are given another action. They are played with the new labels alone, so
-- whatever else a replacement changes still has to meet what they expect.
local failure = require "boceto.host.failure"
local rewriting = require "boceto.store.rewriting"
local scenario_files = require "boceto.store.scenario_files"
local scenario_index = require "boceto.store.scenario_index"
local scenario_texts = require "boceto.store.scenarios"
local scenarios = require "boceto.refactor.scenarios"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"

local M = {}

---The action of each call that a behaviour makes, through references too. One that does not run makes none.
---@param repo boceto.Repository
---@param name string
---@return string[]
local function cast_of(repo, name)
  local linked <close> = repo:plan(name)
  local plan, cast = linked and linked:describe(), {}
  for _, part in ipairs(plan and plan.parts or {}) do
    cast[#cast + 1] = part.action and assert(plan).actions[part.action].name
  end
  return cast
end

---What has become of the calls of one action.
---@class boceto.Succession
---@field heir string|false the action that has them all, if one does
---@field is_sole boolean that one has no others

---@param before string[]
---@param after string[]
---@return table<string, boceto.Succession> by each action that has lost a call
local function successions(before, after)
  local heirs, origins, found = {}, {}, {}
  for i, old in ipairs(after[1] and before or {}) do
    local new = after[i]
    heirs[old] = (heirs[old] == nil or heirs[old] == new) and new
    origins[new] = (origins[new] == nil or origins[new] == old) and old
  end
  for old, new in pairs(heirs) do
    found[old] = new ~= old and { heir = new, is_sole = origins[new] == old } or nil
  end
  return found
end

---What is expected of an action passes to its heir. What it is told to do passes only if that tells no other call.
---@param job boceto.Maintenance
---@param path string
---@param passed_in fun(behaviour: string): table<string, boceto.Succession>
local function rename_actions(job, path, passed_in)
  local held, kind_of = scenario_files.read(job.repo, path), scenario_files.classifier(job.repo)
  local is_told, is_noted, actors = {}, {}, scenario_texts.actors(held.scenario) or {}
  scenario_files.each_written(held, function(_, name, _, place)
    is_told[name] = is_told[name] or place:find ":$" ~= nil
  end)
  local text = scenario_files.each_written(held, function(kind, name, line, place)
    local passed = passed_in(actors[line] or assert(held.scenario.behaviour))
    local succession = kind_of(kind, name) == "action" and passed[name]
    if not succession then
      return nil
    end
    local heir = succession.heir
    local is_free = succession.is_sole and (not is_told[heir] or passed[heir] and passed[heir].is_sole)
    if heir and (is_free or not place:find ":$") then
      return heir
    elseif not is_noted[name] then
      local why = heir and ("'%s' has other uses"):format(heir) or "its calls have not all become one action"
      job:note(path, line, ("'%s' is left as it is, since %s"):format(name, why))
      is_noted[name] = true
    end
  end)
  if text ~= held.text then
    failure.check(transaction.stage(job.repo, { file = held.file, bytes = held.bytes }, text))
  end
end

---Makes a change that gives some calls another action, and leaves every part where it is.
---@param job boceto.Maintenance
---@param recast table<string, "labels"|"calls"> the behaviours that have such calls, and whether a label may change
---@param relabel boceto.Rewriter names their nodes and states as they will be labelled
---@param change fun()
function M.follow(job, recast, relabel, change)
  local repo, names = job.repo, tables.keys(recast)
  if not names[1] then
    return change()
  end
  local paths, before = scenario_index.running(repo, recast), {}
  for _, path in ipairs(paths) do
    for _, name in ipairs(scenario_texts.members(scenario_files.read(repo, path).scenario)) do
      before[name] = before[name] or cast_of(repo, name)
    end
  end
  local relabelled = {}
  for _, name in ipairs(paths[1] and names or {}) do
    local linked <close> = recast[name] == "labels" and repo:plan(name) or nil -- else no scenario runs it yet
    relabelled[#relabelled + 1] = linked and name
  end
  local function note(...)
    job:note(...)
  end
  scenarios.suppose(repo, relabelled, note, function()
    rewriting.each(repo, relabelled, relabel, { apart = true })
  end)
  change()
  local passed = {}
  local function passed_in(name)
    passed[name] = passed[name] or successions(before[name], cast_of(repo, name))
    return passed[name]
  end
  for _, path in ipairs(paths) do
    rename_actions(job, path, passed_in)
  end
end

return M
