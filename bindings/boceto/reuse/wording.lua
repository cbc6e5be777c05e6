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

---The phrases of a label, between its commas and its `and`s.
---@param words string
---@return string[]
local function phrases_of(words)
  local phrases = {}
  for phrase in words:gsub("%s+and%s+", ","):gmatch "[^,]*[^,%s]" do
    phrases[#phrases + 1] = phrase:match "^%s*(.*)"
  end
  return phrases
end

---The comparisons in some words, such as `my health < 20`, each of the sensor that it stands for.
---@param words string
---@param preferred? string[] sensors that are tried first
---@return string[] comparisons, string rest of the words
function Wording:comparisons(words, preferred)
  local comparisons, rest, numbers, near = {}, {}, {}, {}
  for _, sensor in ipairs(self.repo.model.sensors) do
    local is_number = sensor.type == "number" and not (sensor.parameters or sensor.event)
    numbers[#numbers + 1] = is_number and sensor or nil
    near[#near + 1] = is_number and tables.position(preferred or {}, sensor.name) and sensor or nil
  end
  for _, phrase in ipairs(phrases_of(words)) do
    local subject, test = phrase:match "^([^<>=~]+)([<>=~]=?%s*%-?%d+%.?%d*)$"
    local sensor = subject and (self:likest(subject, near) or self:likest(subject, numbers))
    local comparison = sensor and ("%s %s"):format(core.quote(sensor.name), test)
    local is_sound = comparison and core.parse(comparison)
    table.insert(is_sound and comparisons or rest, is_sound and comparison or phrase)
  end
  return comparisons, table.concat(rest, ", ")
end

---What some words wait for. A phrase that stands for nothing is left out.
---@param words string
---@param or_event? boolean one of them may be an event to wait for
---@return boceto.Trigger trigger empty if none stands for anything
function Wording:trigger(words, or_event)
  local model, on = self.repo.model, nil
  local events, sensors = tables.copy(model.messages or {}), {}
  for _, sensor in ipairs(model.sensors) do
    table.insert(sensor.event and events or sensors, sensor)
  end
  local terms, rest = self:comparisons(words)
  for _, phrase in ipairs(phrases_of(rest)) do
    local event, its = self:likest(phrase, events)
    local sensor, likeness = self:likest(phrase, sensors)
    if event and (its > likeness or phrase:find "^on ") then
      terms[#terms + 1] = (on or not or_event) and core.quote(event.name) or nil
      on = on or or_event and { event.name } or nil
    elseif sensor then
      local test = self.conditions:test(sensor.name, { sensor.name })
      local flips = is_negated(phrase) and sensor.type == "boolean" and not test:find "^not"
      terms[#terms + 1] = flips and conditions.opposite(test) or test
    end
  end
  return { on = on, when = terms[1] and conditions.all_of(terms) }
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
---@param known? string the action, if the case has told it
---@return boolean filled
function Wording:fill(part, words, known)
  local model, is_node = self.repo.model, substance.is_blank(part)
  if (part.children or {})[1] or not is_node and (part.kind or part.final or part.actions[1]) then
    return false
  end
  local action, likeness = self:likest(words, model.actions)
  action = known and { name = known } or action
  if is_node and not (known or part.guard) and select(2, self:likest(words, model.sensors)) > likeness then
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
