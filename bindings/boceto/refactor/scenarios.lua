-- Keeps the scenarios in tests/ true to a change. Their text is patched, so all else keeps its bytes.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local layout = require "boceto.store.layout"
local qualified = require "boceto.refactor.qualified"
local rewriting = require "boceto.store.rewriting"
local scenario_files = require "boceto.store.scenario_files"
local scenario_index = require "boceto.store.scenario_index"
local scenario_paths = require "boceto.run.scenario_paths"
local scenarios = require "boceto.store.scenarios"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"

local M = {}

local OWN = { ["team-variable"] = true, constant = true } -- places where a behaviour's own names stand too

---@alias boceto.ScenarioNote fun(path: string, line?: integer, message: string)

---If it can alter how behaviours run, it gives the labels that it alters. If it moves constants, it says where to.
---@alias boceto.FollowedChange fun(): table<string, true>?, boceto.Successors?

---@alias boceto.Renamed { kind: boceto.Kind, name: string, new: string, owner?: string, family?: string[], model?: boceto.Model }

---The text of a scenario with a new name in it. With an `owner`, that is a variable, a parameter or a field.
---@param repo boceto.Repository
---@param held boceto.ScenarioFile
---@param renamed boceto.Renamed
---@return string
local function rename(repo, held, renamed)
  local actors = scenarios.actors(held.scenario) or {}
  if not renamed.owner then
    local kind_of = scenario_files.classifier(repo, renamed.model)
    return scenario_files.each_written(held, function(kind, name, line)
      return name == renamed.name
          and kind_of(kind, name, actors[line] or held.scenario.behaviour) == renamed.kind
          and renamed.new
        or nil
    end, renamed.name)
  end
  local owned = {} -- the places of the owner's parameters or fields
  if renamed.kind == "action" then
    owned["/$outputs/" .. renamed.owner .. ":"] = true
    for _, place in ipairs(scenario_files.EXPECTING) do
      owned[("%s/calls/%s:"):format(place, renamed.owner)] = true
    end
  elseif renamed.kind ~= "behaviour" then
    owned["/$state/fields/" .. renamed.owner .. ":"] = true
    for _, place in ipairs(scenario_files.SIGNALLING) do
      owned[("%s/%s:"):format(place, renamed.owner)] = true
    end
  end
  return scenario_files.patch(held.text, function(place, value, line)
    local here = owned[place]
      or renamed.kind == "behaviour"
        and OWN[scenario_files.PLACES[place]]
        and tables.position(renamed.family or { renamed.owner }, actors[line] or held.scenario.behaviour)
    return here and value and core.normalise(value) == renamed.name and json.encode(renamed.new) or nil
  end, renamed.name)
end

---A used behaviour's constant goes by both names, as "Walker/speed".
---@param text string
---@param renamed boceto.Renamed
---@return string
local function rename_qualified(text, renamed)
  if renamed.kind ~= "behaviour" or not text:find "constants" then
    return text
  end
  return scenario_files.patch(text, function(place, value)
    local key = place == "/$constants:" and value and core.normalise(value) or ""
    for _, used in ipairs(renamed.owner and (renamed.family or { renamed.owner }) or {}) do
      if key == used .. "/" .. renamed.name then
        return json.encode(used .. "/" .. renamed.new)
      end
    end
    local is_its = not renamed.owner and key:sub(1, #renamed.name + 1) == renamed.name .. "/"
    return is_its and json.encode(renamed.new .. key:sub(#renamed.name + 1)) or nil
  end)
end

---The text of a scenario with a new name in it, wherever it stands but in paths.
---@param repo boceto.Repository
---@param held boceto.ScenarioFile
---@param renamed boceto.Renamed|boceto.SharedRename
---@return string
function M.respelt(repo, held, renamed)
  ---@cast renamed boceto.Renamed
  return rename_qualified(rename(repo, held, renamed), renamed)
end

---The scenarios that a change bears on, by path, and whether each has to be played.
---@param repo boceto.Repository
---@param names string[]
---@param renamed? boceto.Renamed
---@param report? fun(problem: boceto.Problem)
---@return table<string, boolean>
local function concerned(repo, names, renamed, report)
  local altered, is_played = {}, {}
  for _, name in ipairs(names) do
    altered[name] = true
  end
  if renamed then
    local may_be_reserved = renamed.new:find "^%$" ~= nil -- then a scenario might stop running
    local wanted = {}
    for _, name in ipairs(renamed.family or { renamed.owner or renamed.name }) do
      wanted[name] = true
    end
    scenario_index.mentions(repo, wanted, function(_, _, path)
      is_played[path] = may_be_reserved
    end, report)
  end
  for _, path in ipairs(names[1] and scenario_index.running(repo, altered, report) or {}) do
    is_played[path] = true
  end
  return is_played
end

---Makes a change, and has scenarios follow it.
---@param repo boceto.Repository
---@param names string[] the behaviours whose paths it can alter
---@param note boceto.ScenarioNote
---@param change boceto.FollowedChange
---@param renamed? boceto.Renamed
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
function M.follow(repo, names, note, change, renamed, report)
  local is_played, all, played = concerned(repo, names, renamed, report), {}, {}
  rewriting.share(repo, tables.keys(is_played), function(path)
    local held = scenario_files.read(repo, path)
    local is_due = is_played[path] and held.scenario.behaviour ~= nil
    local survey = is_due and failure.catch(scenario_paths.survey, repo, held.scenario)
    return {
      file = held.file,
      bytes = held.bytes,
      text = renamed and M.respelt(repo, held, renamed) or held.text,
      survey = survey and core.pack(survey),
      stuck = is_due and not survey and held.scenario.line,
    }
  end, function(read, path)
    read.path, all[#all + 1], played[#played + 1] = path, read, read.survey and read or nil
    if read.stuck then
      note(path, read.stuck, "the scenario does not run, so 'active' is left as it is")
    end
  end)
  local loose, successors = change()
  rewriting.share(repo, played, function(read)
    local text = successors and qualified.in_scenario(read.path, read.text, successors) or read.text
    return scenario_paths.follow(repo, read.path, text, core.unpack(read.survey), loose)
  end, function(followed, read)
    read.text = followed.text
    for _, noted in ipairs(followed.notes) do
      note(read.path, noted[1], noted[2])
    end
  end)
  for _, read in ipairs(all) do
    if read.text ~= core.decode(read.bytes) then
      failure.check(transaction.stage(repo, { file = read.file, bytes = read.bytes }, read.text))
    end
  end
end

---Runs a function, and takes back all that it stages but the scenarios.
---@param repo boceto.Repository
---@param body fun()
function M.keep_only(repo, body)
  for _, made in
    ipairs(
      failure.check(transaction.run(repo, body, { dry_run = true, force = not repo.scope.in_transaction }))
    )
  do
    if layout.kind(made.file) == "scenario" then
      failure.check(transaction.stage(repo, { file = made.file, bytes = made.before }, made.after))
    end
  end
end

---Has scenarios follow a change that is only supposed, and is then taken back. The arguments are as for `follow`.
---@param repo boceto.Repository
---@param names string[]
---@param note boceto.ScenarioNote
---@param change fun()
---@param report? fun(problem: boceto.Problem)
function M.suppose(repo, names, note, change, report)
  M.keep_only(repo, function()
    M.follow(repo, names, note, change, nil, report)
  end)
end

return M
