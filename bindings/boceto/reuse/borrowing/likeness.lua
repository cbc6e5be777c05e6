-- How surely two declarations, of two games, are the same thing.
local claims = require "boceto.reuse.claims"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local meanings = require "boceto.search.meaning"
local models = require "boceto.behaviour.game_model"
local needs = require "boceto.reuse.borrowing.needs"
local own_words = require "boceto.behaviour.own_words"
local parts = require "boceto.behaviour.parts"
local tables = require "boceto.host.tables"
local wording = require "boceto.reuse.wording"

local M = {}

-- Small words that turn a name into its opposite. Search passes over them, which a mapping must not.
local TURNING = {}
for word in ("no not non never cannot cant without lost off out up down away from back min max"):gmatch "%S+" do
  TURNING[word] = true
end

local TURNED = 0.5 -- what is left of a likeness if two names differ in such a word, or in a number
local AKIN = 0.4 -- names this alike are the same thing if the sketch has one where the case has the other
local DRAWN = 0.8 -- what that alone counts
local NAMED = 0.5 -- words that are this like a name are about it
local COVERED = 0.7 -- and they are all of it, if it is this like them
local DOUBTED = 0.6 -- the most that names have which are worth a hint, and no more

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

---The words and the names of a sketch, each with the declaration of this game that it stands for.
---@param repo boceto.Repository
---@param reader boceto.Wording
---@param sketch boceto.Behaviour
---@return { words: string, ours: table }[]
local function mentioned(repo, reader, sketch)
  local found = tables.map(needs.of(repo.model, { sketch }), function(need)
    return { words = need.declaration.name, ours = need.declaration }
  end)
  for _, site in ipairs(parts.sites(sketch)) do
    local is_label = site.kind == "transition" or site.kind == "node" and site.part.kind == "condition"
    local words = (is_label or site.kind == "state" or site.kind == "node")
      and own_words.of(site.part, sketch)
    for _, phrase in ipairs(words and is_label and wording.phrases(words) or {}) do
      for _, statement in ipairs(reader:statements(phrase)) do
        local is_named = statement.declaration and statement.likeness > NAMED
        found[#found + 1] = is_named and { words = statement.words, ours = statement.declaration } or nil
      end
    end
    local action, likeness = reader:likest(words and not is_label and words or "", repo.model.actions)
    found[#found + 1] = likeness > NAMED and { words = words, ours = action } or nil
  end
  return found
end

---Whether two names may be about the same party. To a monster the player is the enemy.
---@param theirs string
---@param ours string
---@return boolean
local function may_agree(theirs, ours)
  local a, b = claims.party(theirs), claims.party(ours)
  return a == b or a ~= nil and b ~= nil and a ~= "ally" and b ~= "ally"
end

---What a sketch says of names wherever it has them: words that stand for a name of each game make the two one.
---@param repo boceto.Repository
---@param sketch boceto.Behaviour
---@param wanted boceto.Need[]
---@return table<string, true> pairs as "theirs\0ours"
local function named_pairs(repo, sketch, wanted)
  local reader, found = wording.new(repo), {}
  local function alike(words, name)
    return (select(2, reader:likest(words, { { name = name } })))
  end
  for _, said in ipairs(mentioned(repo, reader, sketch)) do
    local ours, candidates = said.ours, {}
    for _, need in ipairs(wanted) do
      local theirs = need.declaration
      local fits = models.find(repo.model, need.kind, ours.name) == ours and theirs.type == ours.type
      candidates[#candidates + 1] = fits
          and (need.kind == "action" or may_agree(theirs.name, ours.name))
          and theirs
        or nil
    end
    local theirs, likeness = reader:likest(said.words, candidates)
    if theirs and likeness >= NAMED then -- but "open" does not make "Open Door" one with "Open Shop"
      local is_covered = math.max(alike(theirs.name, said.words), alike(ours.name, said.words)) >= COVERED
      found[theirs.name .. "\0" .. ours.name] = is_covered or alike(theirs.name, ours.name) > NAMED or nil
    end
  end
  return found
end

---What is known of two games before their names are paired.
---@class boceto.MappingClues
---@field wanted boceto.Need[]
---@field sketch? boceto.Behaviour read in this game
---@field why? boceto.Explanation of the sketch and the case
---@field settled table<string, string|false> the names that a map gives, or gave

---This game's word for each party of the library's, where a pair that is known has another: "hero" for "enemy".
---In a game that senses no enemy, the enemy of a case that senses no player is the player.
---@param repo boceto.Repository
---@param clues boceto.MappingClues
---@param named table<string, true>
---@return table<string, string>
local function aliases_of(repo, clues, named)
  local aliases, known = {}, tables.keys(named)
  local senses_both = false
  for _, sensor in ipairs(repo.model.sensors) do
    local party, word = claims.party(sensor.name)
    senses_both, aliases.enemy =
      senses_both or party == "enemy", aliases.enemy or party == "player" and word or nil
  end
  for _, need in ipairs(clues.wanted) do
    senses_both = senses_both or claims.party(need.declaration.name) == "player"
  end
  aliases.enemy = not senses_both and aliases.enemy or nil
  for _, key in ipairs(tables.keys(clues.settled)) do
    known[#known + 1] = key:gsub("^[%a-]+:", "") .. "\0" .. (clues.settled[key] or "")
  end
  for _, pair in ipairs(known) do
    local theirs, ours = pair:match "^(.*)%z(.*)$"
    local party, other, word = claims.party(theirs), claims.party(ours)
    aliases[party or ""] = party and other and other ~= party and word or aliases[party or ""]
  end
  return aliases
end

---Each name must say what the other does, so `health` is no match for `enemyHealth`.
---@param repo boceto.Repository
---@param library boceto.Repository
---@param clues boceto.MappingClues
---@return fun(theirs: table, ours: table): number likeness from 0 to 1
function M.of(repo, library, clues)
  local drawn, named =
    drawn_pairs(clues.why), clues.sketch and named_pairs(repo, clues.sketch, clues.wanted) or {}
  local meaning, aliases, shared =
    meanings.new(meanings.thesaurus(repo, library)), aliases_of(repo, clues, named), {}
  for _, kind in ipairs(needs.KINDS) do
    for _, model in ipairs { repo.model, library.model } do
      for _, declaration in ipairs(models.declared(model, kind)) do
        meaning:learn(declaration.name)
      end
    end
    local known = tables.by_name(models.declared(library.model, kind))
    for _, declaration in ipairs(models.declared(repo.model, kind)) do
      shared[declaration] = known[declaration.name] ~= nil
    end
  end
  return function(theirs, ours)
    if shared[ours] and ours.name ~= theirs.name then -- the library has both, so they are two things
      return 0
    end
    local name, party, word = theirs.name, claims.party(theirs.name)
    if aliases[party] and claims.party(ours.name) == claims.party(aliases[party]) then
      name = table.concat(failure.check(core.words(name)), " "):gsub(assert(word), aliases[party])
    end
    local there = meaning:alike(name, ours.name, ours.description)
    local back = there > 0 and meaning:alike(ours.name, name, theirs.description) or 0
    local likeness, key = math.min(there, back), theirs.name .. "\0" .. ours.name
    local needed = named[key] and 0 or drawn[key]
    if likeness > 0 and turns(theirs.name) ~= turns(ours.name) and not (named[key] and not ours.type) then
      return likeness * TURNED
    elseif needed and likeness >= needed and (not ours.type or may_agree(name, ours.name)) then
      return DRAWN + (1 - DRAWN) * likeness
    end
    local are_others = claims.party(name)
      and claims.party(ours.name)
      and claims.party(name) ~= claims.party(ours.name)
    return are_others and math.min(likeness, DOUBTED) or math.max(likeness, math.min(there, DOUBTED))
  end
end

return M
