-- Puts this game's names into a behaviour or a scenario of a library. All names change at once, so two may swap.
local failure = require "boceto.host.failure"
local inputs = require "boceto.host.json_lines"
local json = require "boceto.host.json"
local mentions = require "boceto.behaviour.mentions"
local models = require "boceto.behaviour.game_model"
local needs = require "boceto.reuse.borrowing.needs"
local scenario_files = require "boceto.store.scenario_files"
local scenarios = require "boceto.store.scenarios"
local tables = require "boceto.host.tables"

local M = {}

---Finds a name's pairing, by the kind that files and mentions have for it.
---@alias boceto.Dictionary fun(kind: string, name: string): { to: string, members?: boceto.Counterpart[] }?

---@param mapping boceto.Counterpart[] which may still grow
---@return boceto.Dictionary
function M.dictionary(mapping)
  return function(kind, name)
    for _, pairing in ipairs(mapping) do
      if pairing.from == name and models.stored(pairing.kind) == kind then
        return pairing
      end
    end
  end
end

---@param pairing? { members?: boceto.Counterpart[] }
---@param name string
---@return string|false|nil name false if it is not passed
local function member_of(pairing, name)
  for _, member in ipairs(pairing and pairing.members or {}) do
    if member.from == name then
      return not member.spared and member.to
    end
  end
end

---@param behaviour boceto.Behaviour is changed
---@param model boceto.Model whose names it has
---@param look_up boceto.Dictionary
function M.behaviour(behaviour, model, look_up)
  needs.each_member(behaviour, function(kind, owner, name)
    if kind == "action" then
      return member_of(look_up(kind, owner), name)
    end
    return member_of(look_up("sensor", owner) or look_up("message", owner), name)
  end)
  mentions.walker(model)(behaviour, function(mention)
    return (look_up(mention.kind, mention.name) or {}).to
  end)
end

---@param place string
---@return boolean
local function is_input(place)
  return not tables.position(scenario_files.EXPECTING, place:match "^/[^/]*")
end

---One value of a scenario's line, with other names.
---@param value any
---@param place string as in `scenario_files.PLACES`
---@param look_up fun(kind: boceto.Kind, name: string): { to: string, kind?: string, members?: boceto.Counterpart[] }|false|nil false leaves an input out
---@return any
local function translate(value, place, look_up)
  local shape = json.shape(value)
  if type(value) == "string" and scenario_files.PLACES[place] then
    local found = look_up(scenario_files.PLACES[place], value)
    return found and found.to or (found == nil or not is_input(place)) and value or nil
  elseif shape == "list" then
    local list = {}
    for _, item in ipairs(value) do
      list[#list + 1] = translate(item, place, look_up)
    end
    return list
  elseif shape ~= "object" then
    return value
  end
  local object, kind = json.object {}, scenario_files.PLACES[place .. ":"]
  for _, key in ipairs(tables.keys(value)) do
    local inner, found = value[key], nil
    if kind and not (place == "" and key:find "^%$") then
      found = look_up(kind, key)
    end
    if
      found
      and (found.members or found.kind == "event" or found.kind == "message")
      and json.shape(inner) == "object"
    then
      object[found.to] = json.object {}
      for name, given in pairs(inner) do
        object[found.to][member_of(found, name) or name == "from" and name or false] = given
      end
      object[found.to][false] = nil -- what this game lacks, and the behaviour does not use
    elseif found ~= false or not is_input(place) then
      object[found and found.to or key] = translate(inner, scenario_files.plain(place .. "/" .. key), look_up)
    end
  end
  return (next(object) or not next(value) or kind ~= "event") and object or nil
end

---The text of a scenario with other names.
---@param repo boceto.Repository whose names it has
---@param text string which is sound
---@param look_up fun(kind: boceto.Kind, name: string): { to: string, members?: boceto.Counterpart[] }|false|nil false leaves an input out
---@return string
function M.scenario(repo, text, look_up)
  local kind_of, lines, members = scenario_files.classifier(repo), {}, nil
  for _, object in inputs.each(text) do
    ---@cast object table
    members = members or object["$team"] or { object["$behaviour"] }
    lines[#lines + 1] = json.encode(translate(object, "", function(kind, name)
      local used, rest = name:match "^(.+)(/.*)$"
      local user = kind == "constant" and used and look_up("behaviour", used)
      if user then
        return { to = user.to .. rest }
      end
      local known = kind_of(kind, name, members[object["$agent"] or 1])
      if known == "behaviour" or known and repo:declaration(known, name) then
        return look_up(known, name)
      elseif kind == "sensor" and repo:declaration("message", name) then -- which is sent as an event is
        return look_up("message", name)
      end
    end))
  end
  return scenarios.text(failure.check(scenarios.parse(table.concat(lines, "\n"), "the scenario")))
end

return M
