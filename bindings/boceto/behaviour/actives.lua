-- Keeps each `active('State')` asking about the state that it did, while states are renamed or moved.
local expressions = require "boceto.behaviour.expressions"
local levels = require "boceto.behaviour.levels"
local mentions = require "boceto.behaviour.mentions"
local parts = require "boceto.behaviour.parts"
local tables = require "boceto.host.tables"

local M = {}

---By part and field, the state of each `active` in the order written; false for one that names none.
---@alias boceto.Questions table<table, table<string, (boceto.State|false)[]>>

---The level that a name is looked for from. A state's own steps and tree look from the one that it is in.
---@param site boceto.Site
---@return boceto.Site
local function level_around(site)
  local inner = site
  while inner.parent and inner.field ~= "states" and inner.field ~= "transitions" do
    inner = inner.parent --[[@as boceto.Site]]
  end
  return inner.parent or inner
end

---Visits the name in each `active`. What `visit` returns replaces it, or with `true` the whole call.
---@param behaviour table with no shorthand
---@param visit fun(name: string, level: boceto.Site, part: table, field: string, nth: integer): string?, boolean?
local function each(behaviour, visit)
  for _, site in ipairs(parts.sites(behaviour)) do
    mentions.each_expression(site.part, function(text, part, field)
      local nth = 0
      return text:find("active", 1, true)
        and mentions.respell(text, function(term)
          if term.op == "active" then
            nth = nth + 1
            local new, whole = visit(term[1].name, level_around(site), part, field, nth)
            return new and (whole and term or term[1]), new and (whole and new or expressions.spell(new))
          end
        end)
    end)
  end
end

---Notes which states are asked about, before they are renamed or moved.
---@param behaviour table with no shorthand
---@param questions? boceto.Questions to add to
---@return boceto.Questions
function M.note(behaviour, questions)
  questions = questions or {}
  each(behaviour, function(name, level, part, field, nth)
    questions[part] = questions[part] or {}
    questions[part][field] = questions[part][field] or {}
    questions[part][field][nth] = levels.target(level, name) or false
  end)
  return questions
end

---Spells again the names that no longer mean the states that they did.
---@param behaviour table with no shorthand
---@param questions boceto.Questions
---@param stand_in? fun(state: boceto.State, asker: table, level: boceto.Site): string what to ask instead, of a state that is out of reach
function M.follow(behaviour, questions, stand_in)
  if not next(questions) then
    return
  end
  each(behaviour, function(name, level, part, field, nth)
    local state = ((questions[part] or {})[field] or {})[nth]
    if not state or levels.target(level, name) == state then
      return nil
    end
    local plain = state.name and levels.target(level, state.name) == state and state.name
    local new = plain or levels.address(level, state)
    return new or stand_in and stand_in(state, part, level), not new
  end)
end

---Asks whether any of some states is active.
---@param states boceto.State[]
---@param level boceto.Site where that is written
---@return string
function M.any(states, level)
  local calls = tables.map(levels.without_markers(states), function(state)
    return ("active(%s)"):format(expressions.spell(assert(levels.address(level, state))))
  end)
  return calls[2] and "(" .. table.concat(calls, " or ") .. ")" or calls[1]
end

---A part that asks about one of some states, and that state.
---@param behaviour table with no shorthand
---@param states table<table, true>
---@param but_conditions? boolean passes over those of transitions, which are tested while no step is under way
---@return table? part, boceto.State? state
function M.asking(behaviour, states, but_conditions)
  local asker, asked
  each(behaviour, function(name, level, part)
    local state = levels.target(level, name)
    if states[state] and not asker and not (but_conditions and not part.kind and part.from) then
      asker, asked = part, state
    end
  end)
  return asker, asked
end

return M
