-- Finds the action or the sensor of the game that a designer's own words stand for, where the case has no
-- counterpart to supply one. All that it finds is a guess.
local conditions = require "boceto.reuse.conditions"
local core = require "boceto.core"
local meanings = require "boceto.search.meaning"
local parts = require "boceto.behaviour.parts"
local shorthand = require "boceto.behaviour.shorthand"
local substance = require "boceto.reuse.substance"
local tables = require "boceto.host.tables"

local M = {}

local LEAST = 0.4 -- of likeness, which one word of two reaches
local NEGATIONS =
  { no = true, ["not"] = true, never = true, without = true, cannot = true, lost = true, loses = true }

---@class boceto.Wording
---@field package repo boceto.Repository
---@field package conditions boceto.Conditions
---@field package case? boceto.Behaviour
---@field package meaning? boceto.Meaning
local Wording = {}
Wording.__index = Wording

---Call its methods within `failure.catch`.
---@param repo boceto.Repository
---@param known boceto.Conditions
---@param case? boceto.Behaviour which lends arguments
---@return boceto.Wording
function M.new(repo, known, case)
  return setmetatable({ repo = repo, conditions = known, case = case }, Wording)
end

---@private
---@param words string
---@param declarations { name: string, description?: string }[]
---@return table? declaration the first of those that are most like the words
---@return number likeness
function Wording:likest(words, declarations)
  self.meaning = self.meaning or meanings.new(meanings.thesaurus(self.repo))
  local best, most = nil, 0
  for _, declaration in ipairs(declarations) do
    local likeness = self.meaning:alike(words, declaration.name, declaration.description)
    if likeness >= LEAST and likeness > most then
      best, most = declaration, likeness
    end
  end
  return best, most
end

---@param words string
---@return boolean
local function is_negated(words)
  for word in words:lower():gmatch "[^%s,]+" do
    if NEGATIONS[word] or word:find "n't$" then
      return true
    end
  end
  return false
end

---A test of a sensor. It takes a comparison with a number, or a negation, from the words.
---@private
---@param sensor table
---@param words string
---@return string
function Wording:test(sensor, words)
  local operator, number = words:match "([<>=~]=?)%s*(%-?%d+%.?%d*)%s*$"
  local comparison = operator and ("%s %s %s"):format(core.quote(sensor.name), operator, number)
  if sensor.type == "number" and not sensor.parameters and comparison and core.parse(comparison) then
    return comparison
  end
  local test = self.conditions:test(sensor.name, { sensor.name })
  return is_negated(words) and sensor.type == "boolean" and not test:find "^not" and conditions.opposite(test)
    or test
end

---What some words wait for.
---@param words string
---@param or_event? boolean it may be an event
---@return { on?: string[], when?: string } trigger empty if they stand for nothing
function Wording:trigger(words, or_event)
  local model = self.repo.model
  local events, sensors = tables.copy(model.messages or {}), {}
  for _, sensor in ipairs(model.sensors) do
    table.insert(sensor.event and events or sensors, sensor)
  end
  local event, its = self:likest(words, events)
  local sensor, likeness = self:likest(words, sensors)
  if event and (its > likeness or words:find "^on ") then
    return or_event and { on = { event.name } } or { when = core.quote(event.name) }
  end
  return { when = sensor and self:test(sensor, words) }
end

---A step that runs an action, with the arguments that the case first gives it, if they mean the same anywhere.
---@private
---@param name string
---@return boceto.Node
function Wording:step(name)
  local step = shorthand.behaviour({ kind = "tree", root = { action = name } }).root
  for _, other in ipairs(parts.all(self.case or {})) do
    if rawget(other, "action") == name and conditions.is_portable(substance.spell(other.args)) then
      step.args = tables.deep_copy(other.args)
      break
    end
  end
  return step
end

---Gives a state or a leaf that is only words the action that they stand for. A leaf may be a condition instead.
---@param part table
---@param words string
---@return boolean filled
function Wording:fill(part, words)
  local model, is_node = self.repo.model, substance.is_blank(part)
  if (part.children or {})[1] or not is_node and (part.kind or part.final or part.actions[1]) then
    return false
  end
  local action, likeness = self:likest(words, model.actions)
  if is_node and select(2, self:likest(words, model.sensors)) > likeness then
    part.kind, part.type, part.args, part.children = "condition", nil, nil, nil
    part.when = self:trigger(words).when
    return true
  elseif action and is_node then
    part.kind, part.type, part.children = "action", nil, nil
    part.action, part.args = action.name, self:step(action.name).args
  elseif action then
    part.actions = { self:step(action.name) }
  end
  return action ~= nil
end

return M
