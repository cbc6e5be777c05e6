-- How surely two declarations, of two games, are the same thing.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local meanings = require "boceto.search.meaning"
local models = require "boceto.behaviour.game_model"
local needs = require "boceto.reuse.borrowing.needs"

local M = {}

-- Small words that turn a name into its opposite. Search passes over them, which a mapping must not.
local TURNING = {}
for word in ("no not non never cannot cant without lost off out up down away from back min max"):gmatch "%S+" do
  TURNING[word] = true
end

local TURNED = 0.5 -- what is left of a likeness if two names differ in such a word, or in a number
local AKIN = 0.4 -- names this alike are the same thing if the sketch has one where the case has the other
local DRAWN = 0.8 -- what that alone counts

---@param name string
---@return string
local function turns(name)
  local found = {}
  for _, word in ipairs(failure.check(core.words(name))) do
    found[#found + 1] = (TURNING[word] or word:find "^[0-9]") and word or nil
  end
  return table.concat(found, " ")
end

---Whether a condition is of the opposite of what it reads.
---@param arrow boceto.Arrow
---@return boolean
local function is_negated(arrow)
  return (arrow.when or ""):find "%f[%w_]not%f[^%w_]" ~= nil
end

---What a sketch says of names: where its words found a part of the case, it has drawn this game's name for that.
---@param why? boceto.Explanation
---@return table<string, number> needed by "theirs\0ours": how alike the two names alone must be as well
local function drawn_pairs(why)
  local found, runs = {}, {}
  for _, state in ipairs(why and why.states or {}) do
    for _, action in ipairs(state.b and state.b.actions or {}) do
      runs[action] = (runs[action] or 0) + 1
    end
  end
  for _, state in ipairs(why and why.states or {}) do
    local ours, theirs = state.a and state.a.actions or {}, state.b and state.b.actions or {}
    if #ours == 1 and #theirs == 1 and (state.words or {})[1] then -- one that other states run may mean more
      found[theirs[1] .. "\0" .. ours[1]] = runs[theirs[1]] == 1 and 0 or AKIN
    end
  end
  for _, edit in ipairs(why and why.transitions or {}) do
    local is_meant = edit.a and edit.b and (edit.words or {})[1] and is_negated(edit.a) == is_negated(edit.b)
    for _, ours in ipairs(is_meant and edit.a.sensors or {}) do
      for _, theirs in ipairs(edit.b.sensors) do
        found[theirs .. "\0" .. ours] = AKIN
      end
    end
  end
  return found
end

---Each name must say what the other does, so `health` is no match for `enemyHealth`.
---@param repo boceto.Repository
---@param library boceto.Repository
---@param why? boceto.Explanation of the sketch and the case
---@return fun(theirs: table, ours: table): number likeness from 0 to 1
function M.of(repo, library, why)
  local drawn = drawn_pairs(why)
  local meaning = meanings.new(meanings.thesaurus(repo, library))
  for _, model in ipairs { repo.model, library.model } do
    for _, kind in ipairs(needs.KINDS) do
      for _, declaration in ipairs(models.declared(model, kind)) do
        meaning:learn(declaration.name)
      end
    end
  end
  return function(theirs, ours)
    local there = meaning:alike(theirs.name, ours.name, ours.description)
    local likeness = there > 0
        and math.min(there, (meaning:alike(ours.name, theirs.name, theirs.description)))
      or 0
    local is_turned = likeness > 0 and turns(theirs.name) ~= turns(ours.name)
    local needed = drawn[theirs.name .. "\0" .. ours.name]
    return is_turned and likeness * TURNED
      or needed and likeness >= needed and DRAWN + (1 - DRAWN) * likeness
      or likeness
  end
end

return M
