-- The files of a repository's tests/ folder: a heading, then trace's inputs with what is expected.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local inputs = require "boceto.host.json_lines"
local json = require "boceto.host.json"
local tables = require "boceto.host.tables"

local M = { FOLDER = "tests", SUFFIX = ".jsonl" }

---What must hold after a tick. What it leaves out may be anything.
---@class boceto.Expectation
---@field active? string[]
---@field actions? string[]
---@field halted? string[]
---@field status? boceto.Status
---@field variables? table<string, boceto.Value>

---@class boceto.ScenarioTick
---@field input boceto.Input
---@field expect? boceto.Expectation
---@field line? integer

---@class boceto.Scenario
---@field behaviour? string absent only from bare inputs
---@field description? string
---@field seed? integer
---@field line? integer of the heading
---@field ticks boceto.ScenarioTick[]

local HEADING = 'begin with a line such as {"$behaviour": "Keeper"}'
local EXPECTED = { "active", "actions", "halted", "status", "variables" }
local ORDER = { "$behaviour", "$description", "$seed", "$version", table.unpack(EXPECTED) }

---@param scenario boceto.Scenario
---@param heading table<string, any>
---@return string? fault
local function read_heading(scenario, heading)
  for _, key in ipairs(tables.keys(heading)) do
    local value = heading[key]
    if key == "$seed" then
      scenario.seed = type(value) == "number" and value >= 0 and value < 1 << 32 and math.tointeger(value)
        or nil
      if not scenario.seed then
        return "'$seed' is not a seed (give a whole number from 0 to 4294967295)"
      end
    elseif key ~= "$behaviour" and key ~= "$description" then
      return ("the heading cannot hold '%s' (it takes $behaviour, $description and $seed)"):format(key)
    elseif type(value) ~= "string" then
      return ("'%s' is not text (write it in quotes)"):format(key)
    end
  end
  scenario.behaviour = core.normalise(heading["$behaviour"])
  scenario.description = heading["$description"]
end

---Checks an expectation, and spells its names as the model does.
---@param expect any
---@return string? fault
local function read_expectation(expect)
  if json.shape(expect) ~= "object" then
    return [['$expect' must be an object (write {"active": ["Chase"], "actions": ["Kick"]})]]
  end
  for _, key in ipairs(tables.keys(expect)) do
    local value = expect[key]
    if not tables.position(EXPECTED, key) then
      return ("cannot expect '%s'%s"):format(
        key,
        failure.hint(key, EXPECTED, "use " .. table.concat(EXPECTED, ", "))
      )
    elseif key == "variables" then
      if json.shape(value) ~= "object" then
        return [['variables' must be an object (write {"ammo": 3})]]
      end
    elseif key == "status" then
      if type(value) ~= "string" then
        return "'status' is not text (write running, success, failure or skipped, in quotes)"
      end
      expect.status = value:lower()
    else
      ---@type any[]
      local names = json.shape(value) == "list" and value or { false }
      for i, name in ipairs(names) do
        if type(name) ~= "string" then
          return ([['%s' must be a list of names (write ["Kick"], or [] for none)]]):format(key)
        end
        names[i] = core.normalise(name) or name
      end
    end
  end
end

---Reads a scenario.
---@param path string
---@param options? { bare?: boolean } whether trace's inputs, with no heading, will do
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
---@param options? { bare?: boolean }
---@return boceto.Scenario? scenario, string? message, string? code
function M.parse(bytes, path, options)
  ---@type boceto.Scenario
  local scenario = { ticks = {} }
  for line, object, unreadable, code in inputs.each(bytes) do
    local fault = unreadable --[[@as string?]]
    if object and object["$behaviour"] ~= nil then
      fault = (scenario.line or scenario.ticks[1]) and "a heading comes too late (keep one scenario a file)"
        or read_heading(scenario, object)
      scenario.line = line
    elseif object and not scenario.line and not (options and options.bare) then
      fault = ("no behaviour is named (%s)"):format(HEADING)
    elseif object then
      local expect = object["$expect"]
      object["$expect"] = nil
      fault = expect ~= nil and read_expectation(expect) or nil
      table.insert(scenario.ticks, { input = object, expect = expect, line = line })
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
  local lines = {}
  if scenario.behaviour then
    local heading = {
      ["$behaviour"] = scenario.behaviour,
      ["$description"] = scenario.description,
      ["$seed"] = scenario.seed,
      ["$version"] = inputs.VERSION,
    }
    lines[1] = json.encode(heading, ORDER) .. "\n"
  end
  for _, tick in ipairs(scenario.ticks) do
    local line, order = tables.copy(tick.input), tables.keys(tick.input)
    line["$expect"] = tick.expect and json.object(tables.copy(tick.expect))
    lines[#lines + 1] = json.encode(json.object(line), tables.append(order, EXPECTED)) .. "\n"
  end
  return table.concat(lines)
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
