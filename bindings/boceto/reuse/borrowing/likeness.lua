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

---@param name string
---@return string
local function turns(name)
  local found = {}
  for _, word in ipairs(failure.check(core.words(name))) do
    found[#found + 1] = (TURNING[word] or word:find "^[0-9]") and word or nil
  end
  return table.concat(found, " ")
end

---Each name must say what the other does, so `health` is no match for `enemyHealth`.
---@param repo boceto.Repository
---@param library boceto.Repository
---@return fun(theirs: table, ours: table): number likeness from 0 to 1
function M.of(repo, library)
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
    return is_turned and likeness * TURNED or likeness
  end
end

return M
