-- The files of a repository's tests/ folder: a heading, then trace's inputs with what is expected.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local inputs = require "boceto.host.json_lines"
local lines = require "boceto.store.scenario_lines"

local M = { FOLDER = "tests", SUFFIX = ".jsonl" }

local HEADING = 'begin with a line such as {"$behaviour": "Keeper"}'

---@class boceto.ScenarioSyntax
---@field bare? boolean whether trace's inputs, with no heading, will do

---Reads a scenario.
---@param path string
---@param options? boceto.ScenarioSyntax
---@return boceto.Scenario? scenario, string? message, string? code
function M.read(path, options)
  local bytes, message, code = core.read_small(path), nil, nil
  if not bytes then
    bytes, message, code = files.read(path)
  end
  if not bytes then
    return nil, message, code
  end
  return M.parse(bytes, path, options)
end

---Reads a scenario from its bytes.
---@param bytes string
---@param path string names it in messages
---@param options? boceto.ScenarioSyntax
---@return boceto.Scenario? scenario, string? message, string? code
function M.parse(bytes, path, options)
  ---@type boceto.Scenario
  local scenario = { ticks = {} }
  for line, object, unreadable, code in inputs.each(bytes) do
    local fault = unreadable --[[@as string?]]
    if object and lines.is_heading(object) then
      fault = (scenario.line or scenario.ticks[1]) and "a heading comes too late (keep one scenario a file)"
        or lines.read_heading(scenario, object)
      scenario.line = line
    elseif object and not scenario.line and not (options and options.bare) then
      fault = ("no behaviour is named (%s)"):format(HEADING)
    elseif object then
      fault = lines.read_tick(scenario, object, line)
    end
    if fault then
      return nil, ("%s:%d: %s"):format(path, line, fault), code or "syntax"
    end
  end
  if not scenario.line and not scenario.ticks[1] then
    return nil, ("%s: it is empty (%s)"):format(path, HEADING), "syntax"
  end
  return scenario
end

---The text of a scenario's file, or of trace's inputs if it names no behaviour and expects nothing.
---@param scenario boceto.Scenario
---@return string
function M.text(scenario)
  local texts = { (scenario.behaviour or scenario.team) and lines.heading_text(scenario) .. "\n" or nil }
  for _, tick in ipairs(scenario.ticks) do
    texts[#texts + 1] = lines.tick_text(tick) .. "\n"
  end
  return table.concat(texts)
end

---The behaviour of each member.
---@param scenario boceto.Scenario
---@return string[]
function M.members(scenario)
  return scenario.team or { scenario.behaviour }
end

---The behaviour that each line is about, if that is not the first member's.
---@param scenario boceto.Scenario
---@return table<integer, string>? by line
function M.actors(scenario)
  if not scenario.team then
    return nil
  end
  local actors = {}
  for _, tick in ipairs(scenario.ticks) do
    actors[tick.line] = scenario.team[tick.agent]
  end
  return actors
end

---The scenarios of a repository, those in subfolders too.
---@param folder string the repository's
---@return string[] paths in the order of `files.under`
---@return (integer|false)[] stamps
function M.list(folder)
  local paths, stamps = files.under(files.join(folder, M.FOLDER), failure.stop)
  local found, theirs, suffix = {}, {}, M.SUFFIX
  for i, path in ipairs(paths) do
    local ending = path:sub(-#suffix)
    if ending == suffix or ending:lower() == suffix then
      found[#found + 1], theirs[#found + 1] = path, stamps[i]
    end
  end
  return found, theirs
end

return M
