-- Keeps each `active('State')` asking about the state that it did, while states are renamed or moved.
local expressions = require "boceto.behaviour.expressions"
local levels = require "boceto.behaviour.levels"
local mentions = require "boceto.behaviour.mentions"
local parts = require "boceto.behaviour.parts"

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

---Visits the name in each `active`. What `visit` returns replaces it, and false replaces the whole call.
---@param behaviour table with no shorthand
---@param visit fun(name: string, level: boceto.Site, part: table, field: string, nth: integer): string|false|nil
local function each(behaviour, visit)
  for _, site in ipairs(parts.sites(behaviour)) do
    mentions.each_expression(site.part, function(text, part, field)
      local nth = 0
      return text:find("active", 1, true)
        and mentions.respell(text, function(term)
          if term.op == "active" then
            nth = nth + 1
            local new = visit(term[1].name, level_around(site), part, field, nth)
            if new == false then
              return term, "false"
            end
            return new and term[1], new and expressions.spell(new)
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
---@param cut? boolean a state that is out of reach is never active
---@return table? part the first that asks about a state which is now out of its reach
---@return boceto.State? state
function M.follow(behaviour, questions, cut)
  local stranded, lost
  if not next(questions) then
    return nil
  end
  each(behaviour, function(name, level, part, field, nth)
    local state = ((questions[part] or {})[field] or {})[nth]
    if not state or levels.target(level, name) == state then
      return nil
    end
    local plain = state.name and levels.target(level, state.name) == state and state.name
    local new = plain or levels.address(level, state)
    if not (new or stranded) then
      stranded, lost = part, state
    end
    if new or not cut then
      return new
    end
    return false
  end)
  return stranded, lost
end

---A part that asks about one of some states, and that state.
---@param behaviour table with no shorthand
---@param states table<table, true>
---@return table? part, boceto.State? state
function M.asking(behaviour, states)
  local asker, asked
  each(behaviour, function(name, level, part)
    local state = levels.target(level, name)
    if states[state] and not asker then
      asker, asked = part, state
    end
  end)
  return asker, asked
end

return M
