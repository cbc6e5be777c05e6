-- Keeps the scenarios in tests/ true to a change. Their text is patched, so all else keeps its bytes.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local scenario_files = require "boceto.store.scenario_files"
local scenario_index = require "boceto.store.scenario_index"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"

local M = {}

---@alias boceto.ScenarioNote fun(path: string, line?: integer, message: string)

---@param repo boceto.Repository
---@param scenario boceto.Scenario
---@return boceto.Tick[]? ticks, string? message
local function play(repo, scenario)
  if not scenario.behaviour then
    return nil
  end
  local inputs = tables.map(scenario.ticks, function(tick)
    return tick.input
  end)
  return repo:trace(scenario.behaviour, inputs, { seed = scenario.seed })
end

---What a trace calls a state or a node may come from what it runs, and a reference is a step of a path.
---So the lists `active` that held before the change are given what holds after it.
---@param repo boceto.Repository
---@param held boceto.ScenarioFile
---@param bytes string
---@param before boceto.Tick[]
---@param note boceto.ScenarioNote
---@return string bytes
local function follow_active(repo, held, bytes, before, note)
  local scenario = failure.check(scenario_files.parse(bytes, held.path))
  local after, message = play(repo, scenario)
  after = failure.check(after, ("%s: the scenario would no longer run: %s"):format(held.path, message))
  local lists = {}
  for i, tick in ipairs(scenario.ticks) do
    local expected = tick.expect and tick.expect.active
    if expected and not tables.equal(before[i].active, after[i].active) then
      if tables.equal(expected, before[i].active) then
        lists[tick.line] = "[" .. table.concat(tables.map(after[i].active, json.encode), ", ") .. "]"
      else
        note(held.path, tick.line, "'active' did not hold before, so it is left as it is")
      end
    end
  end
  return scenario_files.patch(bytes, function(place, _, line)
    return place == "/$expect/active" and lists[line] or nil
  end)
end

---@alias boceto.Renamed { kind: boceto.Kind, name: string, new: string, owner?: string }

---The text of a scenario with a new name in it. With an `owner`, that is a variable or a parameter.
---@param repo boceto.Repository
---@param held boceto.ScenarioFile
---@param renamed boceto.Renamed
---@return string
local function rename(repo, held, renamed)
  if not renamed.owner then
    local kind_of = scenario_files.classifier(repo)
    return scenario_files.each_written(held, function(kind, name)
      return name == renamed.name
          and kind_of(kind, name, held.scenario.behaviour) == renamed.kind
          and renamed.new
        or nil
    end)
  end
  local own = renamed.kind == "behaviour" and held.scenario.behaviour == renamed.owner
  local outputs = renamed.kind == "action" and "/$outputs/" .. renamed.owner .. ":"
  return scenario_files.patch(held.text, function(place, value)
    local here = own and scenario_files.PLACES[place] == "team-variable" or place == outputs
    return here and value and core.normalise(value) == renamed.name and json.encode(renamed.new) or nil
  end)
end

---Makes a change, and has scenarios follow it.
---@param repo boceto.Repository
---@param names string[] the behaviours whose paths it can alter
---@param note boceto.ScenarioNote
---@param change fun()
---@param renamed? boceto.Renamed
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
function M.follow(repo, names, note, change, renamed, report)
  local altered, is_played = {}, {}
  for _, name in ipairs(names) do
    altered[name] = true
  end
  for _, path in ipairs(names[1] and scenario_index.running(repo, altered, report) or {}) do
    is_played[path] = true
  end
  if renamed then
    scenario_index.mentions(repo, { [renamed.owner or renamed.name] = true }, function(_, _, path)
      is_played[path] = is_played[path] or false
    end, report)
  end
  local all, texts, traces = {}, {}, {}
  for i, path in ipairs(tables.keys(is_played)) do
    local held = scenario_files.read(repo, path)
    all[i] = held
    traces[i] = is_played[path] and play(repo, held.scenario)
    texts[i] = renamed and rename(repo, held, renamed) or held.text
  end
  change()
  for i, held in ipairs(all) do
    local bytes = traces[i] and follow_active(repo, held, texts[i], traces[i], note) or texts[i]
    if is_played[held.path] and not traces[i] then
      note(held.path, held.scenario.line, "the scenario does not run, so 'active' is left as it is")
    end
    if bytes ~= held.text then
      failure.check(transaction.stage(repo, { file = held.file, bytes = held.bytes }, bytes))
    end
  end
end

return M
