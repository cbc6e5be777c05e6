-- Which scenarios run a behaviour or mention a name. A memo knows, so that only those are read.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local layout = require "boceto.store.layout"
local memo = require "boceto.store.memo"
local repository = require "boceto.store.repository"
local scenario_files = require "boceto.store.scenario_files"
local scenarios = require "boceto.store.scenarios"
local tables = require "boceto.host.tables"

local M = {}

local MEMO, FORMAT = "scenarios", "2"
local FEW = 16 -- names, which are sooner sought in a packed summary than it is unpacked
local UNREADABLE = core.pack { unreadable = true }

---The first mention of each name, as its kind, the name and the line, one mention after another.
---@class boceto.ScenarioSummary: { [integer]: any }
---@field behaviour? string
---@field team? string[]
---@field actors? table<integer, string> as `scenarios.actors` gives

---@param path string
---@param bytes? string
---@return table summary
local function summarise(path, bytes)
  local scenario = bytes and scenario_files.parse(bytes, path)
  if not (bytes and scenario) then
    return core.unpack(UNREADABLE)
  end
  local actors, seen = scenarios.actors(scenario), {}
  local summary = { behaviour = scenario.behaviour, team = scenario.team, actors = actors }
  scenario_files.each_name(scenario, function(kind, name, line)
    local key = kind .. ":" .. name .. (actors and "\0" .. (actors[line] or "") or "")
    seen[key] = seen[key] or table.move({ kind, name, line }, 1, 3, #summary + 1, summary)
  end)
  return summary
end

---The scenarios on the disk.
---@param repo boceto.Repository
---@return string[] paths
---@return string[] summaries packed
local function on_disk(repo)
  local known = repository.opened(repo).staged.scenarios or {}
  if not known.paths then
    local paths, stamps = scenarios.list(repo.path)
    known.summaries = memo.recall(repo, MEMO, {
      task = "reading scenarios",
      basis = FORMAT,
      stamps = stamps,
      compute = function(position)
        return { [MEMO] = summarise(paths[position], (files.read_regular(paths[position]))) }
      end,
    })
    known.paths = paths
  end
  return known.paths, known.summaries
end

---@param names? string[]
---@param bytes string
---@param has fun(bytes: string, name: string): any
---@return boolean
local function has_any(names, bytes, has)
  if not names or names[FEW + 1] then
    return true
  end
  for i = 1, #names do
    if has(bytes, names[i]) then
      return true
    end
  end
  return false
end

---@param packed string
---@param name string
local function holds(packed, name)
  return packed:find(name, 1, true)
end

---The scenarios as the open transaction has left them.
---@param repo boceto.Repository
---@param names? string[] only those that may have one of these, or cannot be read
---@return table<string, string> summaries packed, by path
local function gather(repo, names)
  local found, paths, summaries = {}, on_disk(repo)
  for position, packed in ipairs(summaries) do
    if packed == UNREADABLE or has_any(names, packed, holds) then
      found[paths[position]] = packed
    end
  end
  for file, change in pairs(repo.index.staged.files) do
    if layout.kind(file) == "scenario" then
      local is_wanted = change.after and has_any(names, change.after, scenario_files.may_spell)
      local path = files.join(repo.path, file)
      found[path] = is_wanted and core.pack(summarise(path, change.after)) or nil
    end
  end
  return found
end

---Every scenario, as the open transaction has left them.
---@param repo boceto.Repository
---@return string[] paths sorted
---@return (string|false)[] behaviours that each runs; false if it names none, or cannot be read
---@return table<integer, string[]> teams of those that play one
function M.list(repo)
  local found, behaviours, teams = gather(repo), {}, {}
  local paths = tables.keys(found)
  for i, path in ipairs(paths) do
    local summary = core.unpack(found[path])
    behaviours[i], teams[i] = summary.behaviour or false, summary.team
  end
  return paths, behaviours, teams
end

---Visits the scenarios that can be read, in order, as the open transaction has left them.
---@param repo boceto.Repository
---@param names? string[] only those that may have one of these
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
---@param visit fun(summary: boceto.ScenarioSummary, path: string)
local function each(repo, names, report, visit)
  local found = gather(repo, names)
  for _, path in ipairs(tables.keys(found)) do
    local held, message, code
    if found[path] == UNREADABLE then -- it may have been mended meanwhile, or the system refused it only then
      held, message, code = failure.catch(scenario_files.read, repo, path)
    end
    if not message then
      visit(held and summarise(path, held.bytes) or core.unpack(found[path]), path)
    elseif report then
      report { file = path, message = message, code = code }
    else
      failure.stop(message, code)
    end
  end
end

---Hears of the first mention of each name in each scenario.
---@param repo boceto.Repository
---@param wanted? table<string, any> only these names
---@param visit fun(kind: boceto.Kind, name: string, path: string, line: integer, behaviour?: string)
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
function M.mentions(repo, wanted, visit, report)
  local kind_of = scenario_files.classifier(repo)
  each(repo, wanted and tables.keys(wanted), report, function(summary, path)
    local told = {}
    for i = 1, #summary, 3 do
      local name, line = summary[i + 1], summary[i + 2]
      local behaviour = summary.actors and summary.actors[line] or summary.behaviour
      local kind = (not wanted or wanted[name]) and kind_of(summary[i], name, behaviour)
      if kind and not told[kind .. ":" .. name] then
        told[kind .. ":" .. name] = true
        visit(kind, name, path, line, behaviour)
      end
    end
  end)
end

---The behaviours that run one of these, at any depth, and these themselves.
---@param repo boceto.Repository
---@param names table<string, any> as a set
---@return table<string, true>
local function with_users(repo, names)
  local index, found = failure.check(repository.surveyed(repo)), tables.copy(names)
  for _, place in ipairs(index.ledger:users(names)) do
    found[select(2, index.ledger:file(place))] = true
  end
  return found
end

---The paths of the scenarios that run one of these behaviours, itself or through references.
---@param repo boceto.Repository
---@param names table<string, any> as a set
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
---@return string[]
function M.running(repo, names, report)
  local runners, found = with_users(repo, names), {}
  each(repo, tables.keys(runners), report, function(summary, path)
    for _, member in ipairs(summary.team or { summary.behaviour }) do
      found[#found + 1] = runners[member] and found[#found] ~= path and path or nil
    end
  end)
  return found
end

return M
