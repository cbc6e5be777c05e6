-- Has scenarios follow the calls that are given another action. They are played with the new labels alone, so
-- whatever else a replacement changes still has to meet what they expect.
local failure = require "boceto.host.failure"
local rewriting = require "boceto.store.rewriting"
local scenario_files = require "boceto.store.scenario_files"
local scenario_index = require "boceto.store.scenario_index"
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

---What each action that has lost a call is now: the one that has all its calls and no others, or else false.
---@param before string[]
---@param after string[]
---@return table<string, string|false>
local function successors(before, after)
  local heirs, origins, found = {}, {}, {}
  for i, old in ipairs(after[1] and before or {}) do
    local new = after[i]
    heirs[old] = (heirs[old] == nil or heirs[old] == new) and new
    origins[new] = (origins[new] == nil or origins[new] == old) and old
  end
  for old, new in pairs(heirs) do
    if new ~= old then
      found[old] = origins[new] == old and new
    end
  end
  return found
end

---@param job boceto.Maintenance
---@param path string
---@param heirs table<string, string|false>
local function rename_actions(job, path, heirs)
  local held, kind_of, lines = scenario_files.read(job.repo, path), scenario_files.classifier(job.repo), {}
  scenario_files.each_written(held, function(kind, name, line)
    lines[name] = lines[name] or kind_of(kind, name) == "action" and line or nil
  end)
  local new_names = {}
  for _, name in ipairs(tables.keys(lines)) do
    local heir = heirs[name]
    if heir and (heirs[heir] or not lines[heir]) then
      new_names[name] = heir
    elseif heir ~= nil then
      job:note(
        path,
        lines[name],
        ("'%s' is left as it is, since no one action has taken its place"):format(name)
      )
    end
  end
  local text = scenario_files.each_written(held, function(kind, name)
    return kind_of(kind, name) == "action" and new_names[name] or nil
  end)
  if text ~= held.text then
    failure.check(transaction.stage(job.repo, { file = held.file, bytes = held.bytes }, text))
  end
end

---Makes a change that gives some calls another action, and leaves every part where it is.
---@param job boceto.Maintenance
---@param recast table<string, "node"|"step"> the behaviours that have such calls, and whether any is a node
---@param relabel boceto.Edit names their nodes as they will be labelled
---@param change fun()
function M.follow(job, recast, relabel, change)
  local repo, names = job.repo, tables.keys(recast)
  if not names[1] then
    return change()
  end
  local paths, runs, before = scenario_index.running(repo, recast), {}, {}
  for i, path in ipairs(paths) do
    runs[i] = assert(scenario_files.read(repo, path).scenario.behaviour)
    before[runs[i]] = before[runs[i]] or cast_of(repo, runs[i])
  end
  local relabelled = {}
  for _, name in ipairs(paths[1] and names or {}) do
    local linked <close> = recast[name] == "node" and repo:plan(name) or nil -- else no scenario runs it yet
    relabelled[#relabelled + 1] = linked and name
  end
  local function note(...)
    job:note(...)
  end
  scenarios.suppose(repo, relabelled, note, function()
    rewriting.each(repo, relabelled, relabel, { apart = true })
  end)
  change()
  local heirs = {}
  for i, path in ipairs(paths) do
    heirs[runs[i]] = heirs[runs[i]] or successors(before[runs[i]], cast_of(repo, runs[i]))
    rename_actions(job, path, heirs[runs[i]])
  end
end

return M
