-- Takes a library's scenarios along with its behaviours. One that does not hold here stays behind, and says why.
local agents = require "boceto.run.agents"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local games = require "boceto.run.scripted_game"
local layout = require "boceto.store.layout"
local mappings = require "boceto.reuse.borrowing.mapping"
local performances = require "boceto.run.performance"
local permissions = require "boceto.store.permissions"
local repository = require "boceto.store.repository"
local scenario_files = require "boceto.store.scenario_files"
local scenario_index = require "boceto.store.scenario_index"
local scenario_paths = require "boceto.run.scenario_paths"
local scenarios = require "boceto.store.scenarios"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"
local translation = require "boceto.reuse.borrowing.translation"

local M = {}

---@class boceto.BorrowedScenario
---@field from string its file in the library
---@field file? string its file here, if it holds
---@field left? string otherwise, why it stays behind

---A scenario on its way.
---@class boceto.CarriedScenario
---@field from string
---@field path string
---@field members string[] by the library's names
---@field text? string with this game's names
---@field left? string

---The scenarios of a library that name their behaviours.
---@param library boceto.Repository
---@return boceto.CarriedScenario[] scenarios
---@return string[] notes on those that cannot be read, and so might be anyone's
function M.list(library)
  local found, notes, paths, behaviours, teams = {}, {}, scenario_index.list(library)
  for i, path in ipairs(paths) do
    local from = path:sub(#files.join(library.path, "") + 1)
    found[#found + 1] = behaviours[i]
        and { from = from, path = path, members = teams[i] or { behaviours[i] } }
      or nil
    if not behaviours[i] then
      notes[#notes + 1] = select(2, failure.catch(scenario_files.read, library, path))
    end
  end
  return found, notes
end

---Gives a scenario this game's names, those of its states too.
---@param repo boceto.Repository which has the behaviours as they were, but for their names
---@param library boceto.Repository
---@param carried boceto.CarriedScenario
---@param look_up boceto.Dictionary
---@param is_dropped fun(kind: string, name: string): any whether a name of this game will not be declared after all
function M.carry(repo, library, carried, look_up, is_dropped)
  local function carry()
    local held = scenario_files.read(library, carried.path)
    local survey = scenario_paths.survey(library, held.scenario)
    local text = translation.scenario(library, held.text, function(kind, name)
      return look_up(kind, name) or false
    end)
    text = scenario_paths.follow(repo, carried.from, text, survey).text
    return translation.scenario(repo, text, function(kind, name)
      if is_dropped(kind, name) then
        return false
      end
    end)
  end
  carried.text, carried.left = failure.catch(carry)
end

---Why a scenario does not hold, if it does not.
---@param repo boceto.Repository
---@param text string
---@return string?
local function fault_of(repo, text)
  local line
  local _, fault = failure.catch(function()
    local scenario = failure.check(scenarios.parse(text, "the scenario"))
    local roles = tables.map(scenarios.members(scenario), function(name)
      return agents.role(failure.check(repo:plan(name)))
    end)
    local performance <close> = performances.new(games.declared(repo.model), scenario, roles)
    for _, tick in ipairs(scenario.ticks) do
      line = tick.line
      performance:play(tick)
    end
  end)
  return fault and (line and ("line %d: "):format(line) or "") .. fault
end

---Stages a scenario if it holds. It overwrites nothing.
---@param repo boceto.Repository
---@param carried boceto.CarriedScenario
---@param alias string what the scenario calls the adapted behaviour
---@param name string what that is called now
---@return boceto.BorrowedScenario
function M.stage(repo, carried, alias, name)
  local text = carried.text
    and translation.scenario(repo, carried.text, function(kind, written)
      return kind == "behaviour" and written == alias and { to = name } or nil
    end)
  local left = carried.left or fault_of(repo, text --[[@as string]]) or layout.unportable(carried.from)
  if left then
    return { from = carried.from, left = left }
  end
  local stem = mappings.fresh(carried.from:sub(1, -#scenarios.SUFFIX - 1), function(each)
    local file = each .. scenarios.SUFFIX
    local bytes = repository.bytes(repo, file)
    return bytes ~= text and (bytes or files.mode(files.join(repo.path, file)))
  end)
  local file = stem .. scenarios.SUFFIX
  if not repository.bytes(repo, file) then
    failure.check(
      transaction.stage(repo, { file = file, permissions = permissions.of_foreign(repo, carried.path) }, text)
    )
  end
  return { from = carried.from, file = file }
end

return M
