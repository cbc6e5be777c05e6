-- Reads the heading and the ticks of a scenario from their objects, and writes them back.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local inputs = require "boceto.host.json_lines"
local json = require "boceto.host.json"
local tables = require "boceto.host.tables"

local M = {}

---What holds after a tick. What it leaves out may be anything.
---@class boceto.Expectation
---@field active? string[]
---@field leaves? string[][]
---@field in? string[] states and nodes that are active, among others
---@field actions? string[]
---@field calls? table<string, table<string, boceto.Value>> actions that ran, with some of their arguments
---@field halted? string[]
---@field status? boceto.Status
---@field variables? table<string, boceto.Value>
---@field lost? integer how many events have found no room since the start
---@field tolerance? number by how much the numbers in `calls` and `variables` may be off

---@class boceto.ScenarioTick
---@field input boceto.Input
---@field expect? boceto.Expectation after the last of its ticks
---@field never? boceto.Expectation[] none holds after any of its ticks
---@field repeats? integer how many ticks it plays; by default 1
---@field awaits? boceto.Expectation it plays until this holds
---@field within? integer for at most so many ticks; by default 100
---@field agent? integer the member of the team that it is about; by default 1
---@field line? integer

---@class boceto.Scenario
---@field behaviour? string absent only from bare inputs; of a team, its first member's
---@field team? string[] the behaviour of each member
---@field description? string
---@field seed? integer
---@field never? boceto.Expectation[] none holds after any tick
---@field line? integer of the heading
---@field ticks boceto.ScenarioTick[]
---@field has_calls? boolean internal: some line asks about the arguments of actions

local MAX_TICKS, MAX_TEAM = 1000000, 256
local EXPECTED =
  { "active", "leaves", "in", "actions", "calls", "halted", "status", "variables", "tolerance", "lost" }
local HEADING =
  { "$behaviour", "$team", "$description", "$seed", "$never", "$version", table.unpack(EXPECTED) }
local LAST = { "$repeat", "$until", "$within", "$never", "$expect", table.unpack(EXPECTED) }

---Spells a list of names as the model does.
---@param value any
---@return boolean is_sound
local function read_names(value)
  if json.shape(value) ~= "list" then
    return false
  end
  for i = 1, #value do
    local name = value[i]
    if type(name) ~= "string" then
      return false
    end
    value[i] = core.normalise(name) or name
  end
  return true
end

---@param expect table<string, any>
---@param key string
---@return string? fault
local function read_list(expect, key)
  if not read_names(expect[key]) then
    return ([['%s' must be a list of names (write ["Kick"], or [] for none)]]):format(key)
  end
end

---@type table<string, fun(expect: table<string, any>, key: string, scenario: boceto.Scenario): string?>
local READERS = { active = read_list, actions = read_list, halted = read_list }

READERS["in"] = function(expect)
  local value = expect["in"]
  if type(value) == "string" then
    expect["in"] = { core.normalise(value) or value }
  elseif not (read_names(value) and value[1]) then
    return [['in' must name a state or a node (write "Chase", or ["Chase", "Aim"] for both)]]
  end
end

function READERS.leaves(expect)
  for _, path in ipairs(json.shape(expect.leaves) == "list" and expect.leaves or { false }) do
    if not read_names(path) then
      return [['leaves' must be a list of paths (write [ ["Legs", "Stand"], ["Arms", "Aim"] ])]]
    end
  end
end

function READERS.calls(expect, _, scenario)
  scenario.has_calls = true
  for _, args in
    pairs(json.shape(expect.calls) == "object" and next(expect.calls) and expect.calls or { false })
  do
    if json.shape(args) ~= "object" then
      return [['calls' must give each action an object (write {"Walk": {"speed": 2}}, or {"Walk": {}})]]
    end
  end
end

function READERS.variables(expect)
  if json.shape(expect.variables) ~= "object" then
    return [['variables' must be an object (write {"ammo": 3})]]
  end
end

function READERS.status(expect)
  if type(expect.status) ~= "string" then
    return "'status' is not text (write running, success, failure or skipped, in quotes)"
  end
  expect.status = expect.status:lower()
end

function READERS.lost(expect)
  if type(expect.lost) ~= "number" or expect.lost < 0 or expect.lost % 1 ~= 0 then
    return "'lost' is not a count (give how many events have found no room so far, as 1)"
  end
end

function READERS.tolerance(expect)
  if type(expect.tolerance) ~= "number" or expect.tolerance < 0 then
    return "'tolerance' is not a distance (give a number that is not negative, as 0.01)"
  elseif not (expect.calls or expect.variables) then
    return "'tolerance' is for the numbers in 'calls' and 'variables' (give one of those, or leave it out)"
  end
end

---@param key string
---@return string fault
local function unknown(_, key, _)
  local hint = failure.hint(key, EXPECTED, "use " .. table.concat(EXPECTED, ", "))
  return ("cannot expect '%s'%s"):format(key, hint)
end

---Checks an expectation, and spells its names as the model does.
---@param scenario boceto.Scenario
---@param owner string its key
---@param expect any
---@return string? fault
local function read_expectation(scenario, owner, expect)
  if json.shape(expect) ~= "object" then
    return ([['%s' must be an object (write {"active": ["Chase"], "actions": ["Kick"]})]]):format(owner)
  elseif owner ~= "$expect" and not next(expect) then
    return ([['%s' says nothing (write {"in": "Chase"})]]):format(owner)
  end
  local first, its_fault -- by name, so that the same one is told each time
  for key in pairs(expect) do
    local fault = (READERS[key] or unknown)(expect, key, scenario)
    if fault and (not first or key < first) then
      first, its_fault = key, fault
    end
  end
  return its_fault
end

---@param scenario boceto.Scenario
---@param holder boceto.Scenario|boceto.ScenarioTick
---@param value any one expectation, or a list
---@return string? fault
local function read_never(scenario, holder, value)
  holder.never = json.shape(value) == "list" and value[1] ~= nil and value or { value }
  for _, expect in ipairs(holder.never) do
    local fault = read_expectation(scenario, "$never", expect)
    if fault then
      return fault
    end
  end
end

---@param value any
---@param least integer
---@param most integer
---@return integer?
local function whole(value, least, most)
  return type(value) == "number" and value >= least and value <= most and math.tointeger(value) or nil
end

---Whether a line is a heading, and not a tick.
---@param object table<string, any>
---@return boolean
function M.is_heading(object)
  return object["$behaviour"] ~= nil or object["$team"] ~= nil
end

---@param scenario boceto.Scenario
---@param heading table<string, any>
---@return string? fault
function M.read_heading(scenario, heading)
  for _, key in ipairs(tables.keys(heading)) do
    local value, fault = heading[key], nil
    if key == "$seed" then
      scenario.seed = whole(value, 0, 0xffffffff)
      fault = not scenario.seed and "'$seed' is not a seed (give a whole number from 0 to 4294967295)"
    elseif key == "$team" and heading["$behaviour"] then
      fault = "the heading has both '$behaviour' and '$team' (list every member in '$team')"
    elseif key == "$team" then
      scenario.team = value
      fault = not (read_names(value) and whole(#value, 1, MAX_TEAM))
        and ([['$team' must list from 1 to %d behaviours (write ["Guard", "Guard"])]]):format(MAX_TEAM)
    elseif key == "$never" then
      fault = read_never(scenario, scenario, value)
    elseif key ~= "$behaviour" and key ~= "$description" then
      fault = ("the heading cannot hold '%s' (it takes $behaviour or $team, $description, $seed and $never)"):format(
        key
      )
    elseif type(value) ~= "string" then
      fault = ("'%s' is not text (write it in quotes)"):format(key)
    end
    if fault then
      return fault
    end
  end
  scenario.behaviour = scenario.team and scenario.team[1] or core.normalise(heading["$behaviour"])
  scenario.description = heading["$description"]
end

---@param tick boceto.ScenarioTick
---@param field string
---@param key string
---@param value any
---@param least integer
---@return string? fault
local function read_count(tick, field, key, value, least)
  tick[field] = whole(value, least, MAX_TICKS)
  if not tick[field] then
    return ("'%s' is not a number of ticks (give a whole one from %d to %d)"):format(key, least, MAX_TICKS)
  end
end

---Takes out of an input the keys that say how its line is played.
---@param scenario boceto.Scenario
---@param tick boceto.ScenarioTick
---@return string? fault
local function read_directions(scenario, tick)
  local input, members = tick.input, scenario.team and #scenario.team or 1
  local agent, repeats, awaits, within, never =
    input["$agent"], input["$repeat"], input["$until"], input["$within"], input["$never"]
  if agent == nil and repeats == nil and awaits == nil and within == nil and never == nil then
    return nil
  end
  input["$agent"], input["$repeat"], input["$until"], input["$within"], input["$never"] =
    nil, nil, nil, nil, nil
  tick.agent, tick.awaits = whole(agent, 1, members), awaits
  if agent ~= nil and not tick.agent then
    return ("'$agent' is not a member (give a number from 1 to %d, or list more in '$team')"):format(members)
  elseif awaits ~= nil and repeats ~= nil then
    return "the line has both '$repeat' and '$until' (bound the wait with '$within')"
  elseif within ~= nil and awaits == nil then
    return "'$within' bounds a wait (say what to wait for with '$until')"
  end
  return repeats ~= nil and read_count(tick, "repeats", "$repeat", repeats, 0)
    or within ~= nil and read_count(tick, "within", "$within", within, 1)
    or awaits ~= nil and read_expectation(scenario, "$until", awaits)
    or never ~= nil and read_never(scenario, tick, never)
    or nil
end

---Adds a line to a scenario's ticks.
---@param scenario boceto.Scenario
---@param object table<string, any> which becomes its input
---@param line integer
---@return string? fault
function M.read_tick(scenario, object, line)
  local expect = object["$expect"]
  local tick = { input = object, expect = expect, line = line }
  object["$expect"], scenario.ticks[#scenario.ticks + 1] = nil, tick
  return expect ~= nil and read_expectation(scenario, "$expect", expect) or read_directions(scenario, tick)
end

---@param expect? boceto.Expectation
---@return table? object which is written as one even where it is empty
local function written(expect)
  local object = expect and json.object(tables.copy(expect))
  if object and object.calls then
    local calls = json.object {}
    for name, args in pairs(object.calls) do
      calls[name] = json.object(tables.copy(args))
    end
    object.calls = calls
  end
  return object
end

---@param scenario boceto.Scenario
---@return string
function M.heading_text(scenario)
  return json.encode({
    ["$behaviour"] = not scenario.team and scenario.behaviour or nil,
    ["$team"] = scenario.team,
    ["$description"] = scenario.description,
    ["$seed"] = scenario.seed,
    ["$never"] = scenario.never and tables.map(scenario.never, written),
    ["$version"] = inputs.VERSION,
  }, HEADING)
end

---@param tick boceto.ScenarioTick
---@return string
function M.tick_text(tick)
  local line, order = tables.copy(tick.input), tables.append({ "$agent" }, tables.keys(tick.input))
  line["$agent"], line["$repeat"], line["$within"] = tick.agent, tick.repeats, tick.within
  line["$expect"], line["$until"] = written(tick.expect), written(tick.awaits)
  line["$never"] = tick.never and tables.map(tick.never, written)
  return json.encode(json.object(line), tables.append(order, LAST))
end

return M
