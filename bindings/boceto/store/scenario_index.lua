-- Which scenarios run a behaviour or mention a name. A memo knows, so that only those are read.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local memo = require "boceto.store.memo"
local repository = require "boceto.store.repository"
local scenario_files = require "boceto.store.scenario_files"
local tables = require "boceto.host.tables"

local M = {}

local MEMO, FORMAT = "scenarios", "1"
local UNREADABLE = core.pack { unreadable = true }

---The first mention of each name, as its kind, the name and the line, one mention after another.
---@class boceto.ScenarioSummary: { [integer]: any }
---@field behaviour? string

---@param repo boceto.Repository
---@param path string
---@return table summary
local function summarise(repo, path)
  local held = failure.catch(scenario_files.read, repo, path)
  if not held then
    return core.unpack(UNREADABLE)
  end
  local summary, seen = { behaviour = held.scenario.behaviour }, {}
  scenario_files.each_name(held.scenario, function(kind, name, line)
    if not seen[kind .. ":" .. name] then
      seen[kind .. ":" .. name] = table.move({ kind, name, line }, 1, 3, #summary + 1, summary)
    end
  end)
  return summary
end

---@param repo boceto.Repository
---@return string[] paths, string[] summaries packed
local function recall(repo)
  local paths, stamps = scenario_files.paths(repo)
  return paths,
    memo.recall(repo, MEMO, {
      task = "reading scenarios",
      basis = FORMAT,
      stamps = stamps,
      compute = function(position)
        return { [MEMO] = summarise(repo, paths[position]) }
      end,
    })
end

---Every scenario, as the open transaction has left them.
---@param repo boceto.Repository
---@return string[] paths sorted
---@return (string|false)[] behaviours that each runs; false if it names none, or cannot be read
function M.list(repo)
  local paths, summaries = recall(repo)
  return paths,
    tables.map(summaries, function(packed)
      return core.unpack(packed).behaviour or false
    end)
end

---Visits the scenarios that can be read, as the open transaction has left them.
---@param repo boceto.Repository
---@param name? string only those that may have this name
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
---@param visit fun(summary: boceto.ScenarioSummary, path: string)
local function each(repo, name, report, visit)
  local paths, summaries = recall(repo)
  for position, packed in ipairs(summaries) do
    local path = paths[position]
    if packed == UNREADABLE then
      local _, message, code = failure.catch(scenario_files.read, repo, path)
      if not message then -- it has been mended meanwhile, or the system refused it only then
        visit(summarise(repo, path), path)
      elseif report then
        report { file = path, message = message, code = code }
      else
        failure.stop(message, code)
      end
    elseif packed:find(name or "", 1, true) then
      visit(core.unpack(packed), path)
    end
  end
end

---Hears of the first mention of each name in each scenario.
---@param repo boceto.Repository
---@param wanted? table<string, any> only these names
---@param visit fun(kind: boceto.Kind, name: string, path: string, line: integer, behaviour?: string)
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
function M.mentions(repo, wanted, visit, report)
  local names, kind_of = tables.keys(wanted or {}), scenario_files.classifier(repo)
  each(repo, not names[2] and names[1] or nil, report, function(summary, path)
    local told = {}
    for i = 1, #summary, 3 do
      local name = summary[i + 1]
      local kind = (not wanted or wanted[name]) and kind_of(summary[i], name, summary.behaviour)
      if kind and not told[kind .. ":" .. name] then
        told[kind .. ":" .. name] = true
        visit(kind, name, path, summary[i + 2], summary.behaviour)
      end
    end
  end)
end

---The behaviours that run one of these, at any depth, and these themselves.
---@param repo boceto.Repository
---@param names table<string, true>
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
---@param names table<string, true>
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
---@return string[]
function M.running(repo, names, report)
  local runners, found = with_users(repo, names), {}
  local first = next(runners)
  each(repo, not next(runners, first) and first or nil, report, function(summary, path)
    found[#found + 1] = runners[summary.behaviour] and path or nil
  end)
  return found
end

return M
