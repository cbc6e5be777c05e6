-- Finds the action or the sensor of the game that a designer's own words stand for, where the case has no
-- counterpart to supply one. All that it finds is a guess.
local claims = require "boceto.reuse.claims"
local conditions = require "boceto.reuse.conditions"
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local meanings = require "boceto.search.meaning"
local parts = require "boceto.behaviour.parts"
local shorthand = require "boceto.behaviour.shorthand"
local substance = require "boceto.reuse.substance"
local tables = require "boceto.host.tables"

local M = {}

local LEAST = 0.4 -- of likeness, which one word of two reaches
local PREFERRED = 0.15 -- what it adds to be among the names that the counterpart has
local ANOTHERS = 0.2 -- and what it takes off to be about someone, as `allyHealth` is, if the words name nobody
local SURE = 0.6 -- the likeness of two words that mean the same, and are not just related
local LITERAL = 0.95 -- and of words that are a name itself
M.SURE, M.LITERAL = SURE, LITERAL

-- The bounds that are made up for "low" and "high", where no behaviour has one.
local BOUNDS, DISTANCES = { ["<"] = 25, [">"] = 75 }, { ["<"] = 5, [">"] = 10 }

---What a phrase says in the names of a game.
---@class boceto.Statement
---@field declaration? table a sensor, an event or a message; none if it is about time
---@field words string those that name it
---@field likeness number of those to it
---@field sense? boolean|string whether it must hold, or the operator that compares it
---@field number? number

---@class boceto.Wording
---@field package repo boceto.Repository
---@field package conditions? boceto.Conditions
---@field package case? boceto.Behaviour
---@field package meaning? boceto.Meaning
local Wording = {}
Wording.__index = Wording

---Call its methods within `failure.catch`.
---@param repo boceto.Repository
---@param known? boceto.Conditions without which it writes no condition
---@param case? boceto.Behaviour which lends arguments
---@return boceto.Wording
function M.new(repo, known, case)
  return setmetatable({ repo = repo, conditions = known, case = case }, Wording)
end

---@param words string
---@param declarations { name: string, description?: string }[]
---@param preferred? string[] names that win if they are nearly as alike, unless the words are another's very name
---@return table? declaration the first of those that are most like the words
---@return number likeness
function Wording:likest(words, declarations, preferred)
  self.meaning = self.meaning or meanings.new(meanings.thesaurus(self.repo))
  local best, its, most = nil, 0, 0
  for _, declaration in ipairs(declarations) do
    local likeness, matches = self.meaning:alike(words, declaration.name, declaration.description)
    local rank = likeness + (likeness >= LITERAL and 1 or 0)
    rank = rank + (tables.position(preferred or {}, declaration.name) and PREFERRED or 0)
    rank = rank
      - (likeness > 0 and claims.party(declaration.name) and not claims.party(words) and ANOTHERS or 0)
    local is_idle = likeness <= 0.5 and #matches == 1 and claims.party(matches[1].word) -- "hero" alone tells nothing
    if likeness >= LEAST and rank > most and not is_idle then
      best, its, most = declaration, likeness, rank
    end
  end
  return best, its
end

---How many words of a phrase say something.
---@param words string
---@return integer
function Wording:count(words)
  self.meaning = self.meaning or meanings.new(meanings.thesaurus(self.repo))
  return math.max(1, #self.meaning:terms(words))
end

---The action whose name some words are a slip of the keys for.
---@param words string
---@return string?
function Wording:slip(words)
  local function letters(text)
    return (text:lower():gsub("[%s_]", ""))
  end
  local action, likeness = self:likest(words, self.repo.model.actions)
  local typos = action and core.typos(letters(words), letters(action.name))
  local is_name = (words:find "_" or words:find "%l%u") ~= nil
  for _, term in ipairs(typos and likeness < LITERAL and assert(self.meaning):terms(words) or {}) do
    is_name = is_name or not assert(self.meaning).lexicon:knows(term.forms[1])
  end
  return action and is_name and typos == 1 and action.name or nil
end

---The phrases of a label, between its commas and its `and`s.
---@param words string
---@return string[]
function M.phrases(words)
  local phrases = {}
  for phrase in words:gsub("%s+and%s+", ","):gmatch "[^,]*[^,%s]" do
    phrases[#phrases + 1] = phrase:match "^%s*(.*)"
  end
  return phrases
end

---What one phrase says, if it is about anything that the game declares.
---@param phrase string
---@param preferred? string[] as for `likest`
---@return boceto.Statement?
function Wording:statement(phrase, preferred)
  local claim, model, numbers, events, others = claims.of(phrase), self.repo.model, {}, {}, {}
  if claim.wait then
    return { words = phrase, likeness = 1, number = claim.wait }
  end
  ---@type (boceto.Sensor|boceto.Message)[]
  local declared = tables.append(tables.copy(model.sensors), model.messages or {})
  for _, sensor in ipairs(declared) do
    local is_event = sensor.event or not sensor.type
    events[#events + 1] = is_event and sensor or nil
    table.insert(
      sensor.type == "number" and not (is_event or sensor.parameters) and numbers or others,
      sensor
    )
  end
  local plain = select(2, self:likest(phrase, others)) >= LITERAL and phrase or claim.plain
  local other, its = self:likest(plain, phrase:find "^on " and events[1] and events or others, preferred)
  local number, likeness = self:likest(claim.subject, numbers, preferred)
  if
    number
    and (likeness > its or claim.op and its < LITERAL and likeness + PREFERRED > its or phrase:find "[<>=]")
  then
    local is_none = claim.negated and not claim.op
    local sense, bound = is_none and "<=" or claim.op, is_none and 0 or claim.number
    return { declaration = number, words = claim.subject, likeness = likeness, sense = sense, number = bound }
  elseif other and not phrase:find "[<>=]" then
    return {
      declaration = other,
      words = plain,
      likeness = its,
      sense = claim.negated == claims.is_negated(other.name),
    }
  end
end

---What a phrase says, as alternatives if it has an "or".
---@param phrase string
---@param preferred? string[]
---@return boceto.Statement[]
function Wording:statements(phrase, preferred)
  local found = {}
  for part in (phrase:gsub("%s+or%s+", "\0")):gmatch "[^\0]+" do
    local statement = self:statement(part, preferred)
    if not statement then
      return { self:statement(phrase, preferred) }
    end
    found[#found + 1] = statement
  end
  return found
end

---A comparison for "low" or "high", with the bound of one in the case, else in the library, else one that is made up.
---@private
---@param statement boceto.Statement
---@return string
function Wording:degree(statement)
  local op = statement.sense --[[@as string]]
  local name, case = statement.declaration.name, self.case
  local function borrowed(when)
    for _, test in ipairs(claims.tests(when, name)) do
      local is_constant = tables.by_name(case and case.constants or {})[test.bound]
      if claims.leans(test, op) and (tonumber(test.bound) or is_constant) then
        return ("%s %s %s"):format(core.quote(name), test.sense, test.bound)
      end
    end
  end
  local found
  for _, part in ipairs(parts.all(case or {})) do
    found = found or borrowed(rawget(part, "when"))
  end
  local bounds = statement.words:find "distance" and DISTANCES or BOUNDS
  local is_low = (op:find "<" ~= nil) == (#op == 1) -- "not low" has the bound of "low"
  return found
    or borrowed((assert(self.conditions):test(name, { name })))
    or ("%s %s %d"):format(core.quote(name), op, bounds[is_low and "<" or ">"])
end

---@private
---@param statement boceto.Statement
---@return string
function Wording:condition(statement)
  local name, sense = (statement.declaration or {}).name, statement.sense
  if not name then
    return "elapsed() >= " .. expressions.spell(statement.number)
  elseif statement.number then
    return ("%s %s %s"):format(core.quote(name), sense, expressions.spell(statement.number))
  elseif type(sense) == "string" then
    return self:degree(statement)
  end
  local test = statement.declaration.event and core.quote(name)
    or assert(self.conditions):test(name, { name })
  local holds = (claims.tests(test, name)[1] or {}).sense ~= false
  return sense ~= nil and sense ~= holds and conditions.opposite(test) or test
end

---Adds what some alternatives say to a trigger.
---@param trigger boceto.Trigger
---@param statements boceto.Statement[]
---@param or_event? boolean it is a transition's, and has no event yet
function Wording:add(trigger, statements, or_event)
  local events, tests = {}, {}
  for i, statement in ipairs(statements) do
    local declaration = statement.declaration
    local is_event = declaration and statement.sense and (declaration.event or not declaration.type)
    events[#events + 1], tests[i] =
      declaration and is_event and declaration.name or nil, self:condition(statement)
  end
  if or_event and not trigger.on and #events == #statements then
    trigger.on = events
  else
    local terms = { trigger.when ~= "true" and trigger.when or nil }
    terms[#terms + 1] = table.concat(tests, " or ")
    trigger.when = conditions.all_of(terms)
  end
end

---What some words wait for. A phrase that stands for nothing is left out.
---@param words string
---@param or_event? boolean they are on a transition, which may wait for an event or for some time
---@return boceto.Trigger trigger empty if none stands for anything
function Wording:trigger(words, or_event)
  local trigger = {}
  for _, phrase in ipairs(M.phrases(words)) do
    local statements = self:statements(phrase)
    if statements[1] and (or_event or statements[1].declaration) then
      self:add(trigger, statements, or_event)
    end
  end
  return trigger
end

---Whether the words of a leaf are more like a test than like an action.
---@param words string
---@return boolean
function Wording:is_test(words)
  local statement = self:statement(words)
  return statement ~= nil
    and statement.declaration ~= nil
    and statement.likeness > select(2, self:likest(words, self.repo.model.actions))
end

---A step that runs an action, with the arguments that the case first gives it, if they mean the same anywhere.
---@private
---@param name string
---@return boceto.Node
function Wording:step(name)
  local step = assert(shorthand.behaviour({ kind = "tree", root = { action = name } }).root)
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
  local action = known and { name = known } or self:likest(words, model.actions)
  if is_node and not (known or part.guard) and self:is_test(words) then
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
