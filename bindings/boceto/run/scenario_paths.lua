-- Has the states and nodes that a scenario names follow a change. What a trace calls one may come from what it
-- runs, and a reference is a step of a path. So a scenario is surveyed before the change, and again after it.
local agents = require "boceto.run.agents"
local atlases = require "boceto.run.atlas"
local core = require "boceto.core"
local expectations = require "boceto.run.expectations"
local failure = require "boceto.host.failure"
local games = require "boceto.run.scripted_game"
local json = require "boceto.host.json"
local performances = require "boceto.run.performance"
local scenario_files = require "boceto.store.scenario_files"
local scenarios = require "boceto.store.scenarios"
local tables = require "boceto.host.tables"

local M = {}

local PLAYED = { ["/$expect/active"] = "active", ["/$expect/leaves"] = "leaves" }
local NAMING = { ["/$expect/in"] = true, ["/$until/in"] = true, ["/$never/in"] = true }
local WHOLE = {
  ["/$until/active"] = true,
  ["/$until/leaves"] = true,
  ["/$never/active"] = true,
  ["/$never/leaves"] = true,
}

---The steps of a part's label.
---@class boceto.SurveyedPart
---@field [integer] string
---@field variables string[] its own

---@class boceto.ScenarioSurvey
---@field lines { active?: string[], leaves?: string[][] }[] what held after each, if it expects that
---@field places? string[][][] the paths of each member's states and nodes, if the scenario may name some
---@field labels? boceto.SurveyedPart[][] each member's parts, if it has a "$state"

---@param repo boceto.Repository
---@param scenario boceto.Scenario
---@return boceto.Role[]
local function roles_of(repo, scenario)
  return tables.map(scenarios.members(scenario), function(name)
    return agents.role(failure.check(repo:plan(name)))
  end)
end

---@param repo boceto.Repository
---@param scenario boceto.Scenario
---@param roles boceto.Role[]
---@return { active?: string[], leaves?: string[][] }[]
local function play(repo, scenario, roles)
  local performance <close> = performances.new(games.declared(repo.model), scenario, roles)
  performance.lenient = true
  return tables.map(scenario.ticks, function(written)
    performance:play(written)
    local agent, expect = performance.tracers[written.agent or 1].agent, written.expect or {}
    return { active = expect.active and agent:active(), leaves = expect.leaves and agent:leaves() }
  end)
end

---@param roles boceto.Role[]
---@return string[][][]
local function places_of(roles)
  return tables.map(roles, function(role)
    return expectations.paths(role.plan)
  end)
end

---@param roles boceto.Role[]
---@return boceto.SurveyedPart[][]
local function labels_of(roles)
  return tables.map(roles, function(role)
    local atlas = atlases.of(role)
    return tables.map(atlas.units, function(part)
      local steps = { variables = {} }
      for i, variable in ipairs(atlas.private_to[part] or {}) do
        steps.variables[i] = variable.name
      end
      for step in (atlas.labels[part] .. "/"):gmatch "([^/]*)/" do
        steps[#steps + 1] = step
      end
      return steps
    end)
  end)
end

---Call it within `failure.catch`, since the scenario may not run.
---@param repo boceto.Repository
---@param scenario boceto.Scenario one that names its behaviour
---@return boceto.ScenarioSurvey
function M.survey(repo, scenario)
  local roles, names, has_state = roles_of(repo, scenario), scenario.never ~= nil, false
  for _, tick in ipairs(scenario.ticks) do
    has_state = has_state or tick.input["$state"] ~= nil
    names = names or tick.never ~= nil or tick.awaits ~= nil or (tick.expect or {})["in"] ~= nil
  end
  return {
    lines = play(repo, scenario, roles),
    places = names and places_of(roles) or nil,
    labels = has_state and labels_of(roles) or nil,
  }
end

---@param list any[] of names, or of such lists
---@return string
local function spell(list)
  local items = tables.map(list, function(item)
    return type(item) == "table" and spell(item) or json.encode(item)
  end)
  return "[" .. table.concat(items, ", ") .. "]"
end

---@param list any[] a path, or a list of them
---@param loose table<string, true>
---@return any[] list without those labels
local function without(list, loose)
  local kept = {}
  for _, item in ipairs(list) do
    kept[#kept + 1] = type(item) == "table" and without(item, loose) or not loose[item] and item or nil
  end
  return kept
end

---What has become of each state and node. Where only labels have changed, each is where it was. Otherwise one
---is known by its path, or by a name that no other has.
---@param old string[][]
---@param new string[][]
---@param has_moves boolean
---@return table<integer, table> by position in `old`
local function successors(old, new, has_moves)
  local is_relabelled, by_path, by_name = not has_moves and #old == #new, {}, {}
  for i, path in ipairs(new) do
    is_relabelled = is_relabelled and #old[i] == #path
    by_path[spell(path)], by_name[path[#path]] = path, by_name[path[#path]] == nil and path
  end
  if is_relabelled then
    return new
  end
  local found, is_old = {}, {}
  for _, path in ipairs(old) do
    is_old[spell(path)] = true
  end
  for i, path in ipairs(old) do
    local namesake = by_name[path[#path]]
    local in_place = #old == #new and #new[i] == #path and not is_old[spell(new[i])] and new[i]
    found[i] = by_path[spell(path)]
      or namesake and not is_old[spell(namesake)] and namesake
      or in_place
      or nil
  end
  return found
end

---What a name of `in`, or a whole path, is now written as.
---@param written string|string[]
---@param old string[][]
---@param heirs table<integer, string[]>
---@return string|false|nil text false if what it stood for is gone, or no longer goes by one name
local function rewritten(written, old, heirs)
  local text
  for i, path in ipairs(old) do
    local steps = type(written) == "string" and expectations.ends_in(path, written)
    if steps or tables.equal(path, written) then
      local heir = heirs[i]
      local is_rooted = written == "/" .. table.concat(path, "/")
      local own = heir and is_rooted and json.encode("/" .. table.concat(heir, "/"))
        or heir and steps and json.encode(table.concat(heir, "/", math.max(1, #heir - steps + 1)))
        or heir and spell(heir)
      if not own or text and text ~= own then
        return false
      end
      text = own
    end
  end
  return text ~= (type(written) == "table" and spell(written) or json.encode(written)) and text or nil
end

---@class boceto.FollowedScenario
---@field text string
---@field notes { [1]: integer, [2]: string }[] each a line and a message

---Rewrites the names that no playing could find, since they are awaited, forbidden or only part of a path.
---@param followed boceto.FollowedScenario
---@param scenario boceto.Scenario
---@param before string[][][]
---@param after string[][][]
---@param has_moves boolean
local function follow_names(followed, scenario, before, after, has_moves)
  local members, heirs = {}, {}
  for _, tick in ipairs(scenario.ticks) do
    members[tick.line] = tick.agent
  end
  followed.text = scenario_files.patch(followed.text, function(place, value, line, list)
    local written = NAMING[place] and value or WHOLE[place] and not value and list()
    if not written or type(written) == "table" and type(written[1]) ~= "string" then
      return nil
    end
    local member = members[line] or 1
    heirs[member] = heirs[member] or successors(before[member], after[member], has_moves)
    local names = type(written) == "table" and tables.map(written, core.normalise)
      or assert(core.normalise(written))
    local text = rewritten(names, before[member], heirs[member])
    if text == false then
      local message = "what %s stood for is gone, or now goes by several names, so it is left as it is"
      table.insert(followed.notes, { line, message:format(json.encode(names)) })
    end
    return type(text) == "string" and text or nil
  end)
end

---Rewrites the labels in each "$state", and the names of its parts' own variables.
---@param followed boceto.FollowedScenario
---@param scenario boceto.Scenario
---@param before table[][]
---@param after table[][]
---@param has_moves boolean
local function follow_labels(followed, scenario, before, after, has_moves)
  local members, relabelled = {}, {}
  for _, tick in ipairs(scenario.ticks) do
    members[tick.line] = tick.agent
  end
  for member, old in ipairs(before) do
    relabelled[member] = {}
    for i, heir in pairs(successors(old, after[member], has_moves)) do
      local label, was, is = table.concat(old[i], "/"), old[i].variables, heir.variables
      relabelled[member][label] = table.concat(heir, "/")
      for k, name in ipairs(#was == #is and was or {}) do
        relabelled[member][label .. "\0" .. name] = not tables.position(is, name) and is[k] or nil
      end
    end
  end
  followed.text = scenario_files.patch(followed.text, function(place, value, line)
    local owner, key = place:match "^/%$state/parts/(.*)/([a-z:]+)$"
    local name, new_names = value and core.normalise(value), relabelled[members[line] or 1]
    local is_label = place == "/$state/parts:" or key == "child" or key == "recalls"
    local new = name
      and (is_label and new_names[name] or key == "variables:" and new_names[owner .. "\0" .. name])
    return new and new ~= name and json.encode(new) or nil
  end)
end

---Gives the lists `active` and `leaves` that held before the change what holds after it.
---@param followed boceto.FollowedScenario
---@param scenario boceto.Scenario
---@param before table[]
---@param after table[]
---@param loose? table<string, true>
local function follow_lists(followed, scenario, before, after, loose)
  local lists, strayed = {}, nil
  for i, tick in ipairs(scenario.ticks) do
    for _, key in ipairs(tables.keys(before[i])) do
      local old, new = before[i][key], after[i][key]
      if tables.equal(old, new) then
        new = nil
      elseif not tables.equal(assert(tick.expect)[key], old) then
        local message = ("'%s' did not hold before, so it is left as it is"):format(key)
        new, followed.notes[#followed.notes + 1] = nil, { tick.line, message }
      elseif loose and not tables.equal(without(old, loose), without(new, loose)) then
        new, strayed = nil, strayed or tick.line
      end
      lists[key .. tick.line] = new and spell(new)
    end
  end
  if strayed then
    table.insert(
      followed.notes,
      1,
      { strayed, "the behaviour now does something else here, so the scenario fails" }
    )
  end
  if next(lists) then
    followed.text = scenario_files.patch(followed.text, function(place, _, line)
      return PLAYED[place] and lists[PLAYED[place] .. line] or nil
    end)
  end
end

---@param repo boceto.Repository after the change
---@param path string
---@param text string
---@param before boceto.ScenarioSurvey
---@param loose? table<string, true> the only labels that the change can bring into a path, or take out
---@return boceto.FollowedScenario
function M.follow(repo, path, text, before, loose)
  local function still(...)
    local result, message = failure.catch(...)
    return failure.check(result, ("%s: the scenario would no longer run: %s"):format(path, message))
  end
  local followed, scenario = { text = text, notes = {} }, failure.check(scenario_files.parse(text, path))
  local roles = still(roles_of, repo, scenario)
  if before.labels then
    follow_labels(followed, scenario, before.labels, labels_of(roles), loose ~= nil)
  end
  if before.places then
    follow_names(followed, scenario, before.places, places_of(roles), loose ~= nil)
  end
  if before.labels or before.places then
    scenario = failure.check(scenario_files.parse(followed.text, path))
  end
  follow_lists(followed, scenario, before.lines, still(play, repo, scenario, roles), loose)
  return followed
end

return M
