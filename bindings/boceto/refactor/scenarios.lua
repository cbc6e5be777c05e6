-- Keeps the scenarios in tests/ true to a change. Their text is patched, so all else keeps its bytes.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local layout = require "boceto.store.layout"
local rewriting = require "boceto.store.rewriting"
local scenario_files = require "boceto.store.scenario_files"
local scenario_index = require "boceto.store.scenario_index"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"

local M = {}

---@alias boceto.ScenarioNote fun(path: string, line?: integer, message: string)

---What is active after each tick.
---@param repo boceto.Repository
---@param scenario boceto.Scenario one that names its behaviour
---@return string[][]? paths, string? message
local function play(repo, scenario)
  local inputs = tables.map(scenario.ticks, function(tick)
    return tick.input
  end)
  local ticks, message = repo:trace(assert(scenario.behaviour), inputs, { seed = scenario.seed })
  return ticks and tables.map(ticks, function(tick)
    return tick.active
  end), message
end

---@param path string[]
---@param loose table<string, true>
---@return string[] path without those labels
local function without(path, loose)
  local kept = {}
  for _, label in ipairs(path) do
    kept[#kept + 1] = not loose[label] and label or nil
  end
  return kept
end

---What a trace calls a state or a node may come from what it runs, and a reference is a step of a path.
---So the lists `active` that held before the change are given what holds after it.
---@param repo boceto.Repository
---@param path string
---@param text string
---@param before string[][]
---@param loose? table<string, true> the only labels that the change can bring into a path, or take out
---@return { text: string, left: integer[], strayed?: integer } followed with the lines whose lists did not hold
---before, and the first at which the agent is now somewhere else
local function follow_active(repo, path, text, before, loose)
  local scenario = failure.check(scenario_files.parse(text, path))
  local after, message = play(repo, scenario)
  after = failure.check(after, ("%s: the scenario would no longer run: %s"):format(path, message))
  local lists, left, strayed = {}, {}, nil
  for i, tick in ipairs(scenario.ticks) do
    local expected = tick.expect and tick.expect.active
    if expected and not tables.equal(before[i], after[i]) then
      if not tables.equal(expected, before[i]) then
        left[#left + 1] = tick.line
      elseif loose and not tables.equal(without(before[i], loose), without(after[i], loose)) then
        strayed = strayed or tick.line
      else
        lists[tick.line] = "[" .. table.concat(tables.map(after[i], json.encode), ", ") .. "]"
      end
    end
  end
  text = next(lists)
      and scenario_files.patch(text, function(place, _, line)
        return place == "/$expect/active" and lists[line] or nil
      end)
    or text
  return { text = text, left = left, strayed = strayed }
end

---@alias boceto.Renamed { kind: boceto.Kind, name: string, new: string, owner?: string, family?: string[] }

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
    end, renamed.name)
  end
  local own = renamed.kind == "behaviour"
    and tables.position(renamed.family or { renamed.owner }, held.scenario.behaviour)
  local outputs = renamed.kind == "action" and "/$outputs/" .. renamed.owner .. ":"
  return scenario_files.patch(held.text, function(place, value)
    local here = own and scenario_files.PLACES[place] == "team-variable" or place == outputs
    return here and value and core.normalise(value) == renamed.name and json.encode(renamed.new) or nil
  end, renamed.name)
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
---@param change fun(): table<string, true>? if it can alter how they run, it gives the labels that it alters
---@param renamed? boceto.Renamed
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
function M.follow(repo, names, note, change, renamed, report)
  local is_played, all, played = concerned(repo, names, renamed, report), {}, {}
  rewriting.share(repo, tables.keys(is_played), function(path)
    local held = scenario_files.read(repo, path, not is_played[path])
    local is_due = is_played[path] and held.scenario.behaviour ~= nil
    local active = is_due and play(repo, held.scenario)
    return {
      file = held.file,
      bytes = held.bytes,
      text = renamed and rename(repo, held, renamed) or held.text,
      active = active and core.pack(active),
      stuck = is_due and not active and held.scenario.line,
    }
  end, function(read, path)
    read.path, all[#all + 1], played[#played + 1] = path, read, read.active and read or nil
    if read.stuck then
      note(path, read.stuck, "the scenario does not run, so 'active' is left as it is")
    end
  end)
  local loose = change()
  rewriting.share(repo, played, function(read)
    return follow_active(repo, read.path, read.text, core.unpack(read.active), loose)
  end, function(followed, read)
    read.text = followed.text
    if followed.strayed then
      note(read.path, followed.strayed, "the behaviour now does something else here, so the scenario fails")
    end
    for _, line in ipairs(followed.left) do
      note(read.path, line, "'active' did not hold before, so it is left as it is")
    end
  end)
  for _, read in ipairs(all) do
    if read.text ~= core.decode(read.bytes) then
      failure.check(transaction.stage(repo, { file = read.file, bytes = read.bytes }, read.text))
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
  local supposed = failure.check(transaction.run(repo, function()
    M.follow(repo, names, note, change, nil, report)
  end, { dry_run = true }))
  for _, made in ipairs(supposed) do
    if layout.kind(made.file) == "scenario" then
      failure.check(transaction.stage(repo, { file = made.file, bytes = made.before }, made.after))
    end
  end
end

return M
