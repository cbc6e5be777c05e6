-- What a phrase means: its terms, and how alike two phrases are. Text search, sketches in a
-- designer's own words and the mapping of one game's names onto another's all ask this.
local core = require "boceto.core"
local english = require "boceto.search.meaning.english"
local failure = require "boceto.host.failure"
local lexicons = require "boceto.search.meaning.lexicon"
local thesauri = require "boceto.search.meaning.thesaurus"

local M = {}

local DESCRIBED = 0.7 -- what a word of a description counts, beside one of a name
local SURPLUS = 0.2 -- the most that a name loses by words which were not asked for
local REVERSED = 0.5 -- and what it keeps if one of those turns it round, as in "Stop Shooting"
local NUMBER = 0.3 -- what a number weighs, beside a word

---A word of a phrase that says something.
---@class boceto.PhraseTerm
---@field text string
---@field forms boceto.Word[] itself, then what it makes with its neighbours, as "run away" or "goalkeeper"

---@class boceto.WordMatch
---@field word string of the phrase that was wanted
---@field matched string what stands for it
---@field likeness number above 0, and 1 for the same word

---@class boceto.Meaning
---@field lexicon boceto.Lexicon
---@field private phrases integer how many it has learnt
---@field private holders table<string, integer> how many of those have each stem
---@field private parsed table<string, boceto.PhraseTerm[]>
---@field private weights table<boceto.PhraseTerm, number>
---@field private likenesses table<boceto.Word, table<boceto.Word, number>>
local Meaning = {}
Meaning.__index = Meaning

---What some neighbouring words make together, if anything.
---@param lexicon boceto.Lexicon
---@param words boceto.Word[]
---@param first integer
---@param last integer
---@return boceto.Word[]
local function joined(lexicon, words, first, last)
  local texts, stems, forms = {}, {}, {}
  for i = first, last do
    texts[#texts + 1], stems[#stems + 1] = words[i].text, words[i].stem
  end
  local stem, solid = table.concat(stems, " "), table.concat(texts)
  if lexicon.thesaurus[stem] then
    forms[1] = lexicon:entry(table.concat(texts, " "), stem)
  end
  if lexicon:has_word(solid) and not lexicon:word(solid).stop then
    forms[#forms + 1] = lexicon:word(solid)
  end
  return forms
end

---A term for every word of a text, in order. Text that is not UTF-8 stops, as `failure.check` does.
---@param phrase string
---@return boceto.PhraseTerm[]
function Meaning:read(phrase)
  local words, all = {}, {}
  for i, text in ipairs(failure.check(core.words(phrase))) do
    words[i] = self.lexicon:word(text)
    all[i] = { text = text, forms = { words[i] } }
    for first = math.max(1, i - thesauri.LONGEST + 1), i - 1 do
      for _, form in ipairs(joined(self.lexicon, words, first, i)) do
        for member = first, i do
          table.insert(all[member].forms, form)
        end
      end
    end
  end
  return all
end

---The same without words such as "the", unless the phrase has no others. Never change the list.
---@param phrase string
---@return boceto.PhraseTerm[]
function Meaning:terms(phrase)
  if not self.parsed[phrase] then
    local all, telling = self:read(phrase), {}
    for _, term in ipairs(all) do
      telling[#telling + 1] = not term.forms[1].stop and term or nil
    end
    self.parsed[phrase] = telling[1] and telling or all
  end
  return self.parsed[phrase]
end

---Notes a phrase of the library. That tells which words are rare, and which are no typing mistakes.
---It forgets what has been worked out, so learn all phrases first.
---@param phrase string
function Meaning:learn(phrase)
  local seen = {}
  for _, text in ipairs(failure.check(core.words(phrase))) do
    local stem = self.lexicon:word(text).stem
    self.lexicon:add(text)
    self.holders[stem], seen[stem] = (self.holders[stem] or 0) + (seen[stem] and 0 or 1), true
  end
  self.phrases = self.phrases + 1
  if next(self.parsed) then
    self.parsed, self.weights, self.likenesses = {}, {}, {}
  end
end

---How much a term says, above 0 and up to 1: more if few learnt phrases have it or a synonym.
---@param term boceto.PhraseTerm
---@return number
function Meaning:weight(term)
  if not self.weights[term] then
    local word = term.forms[1]
    local holders = self.holders[word.stem] or 0
    for _, sense in ipairs(holders == 0 and word.senses or {}) do
      for stem, is_synonym in pairs(sense) do
        holders = math.max(holders, is_synonym and self.holders[stem] or 0)
      end
    end
    local size = self.phrases + 2
    -- A word that the library lacks tells no phrase from another, so it is not the rarest.
    local rarity = holders == 0 and 0.5 or math.log(size / holders) / math.log(size)
    self.weights[term] = term.text:find "^[0-9]" and NUMBER * rarity or rarity
  end
  return self.weights[term]
end

---The best that some terms have for one that is wanted.
---@private
---@param wanted boceto.PhraseTerm
---@param terms boceto.PhraseTerm[]
---@param used? table<boceto.PhraseTerm, number> gets the most that each was like a wanted one
---@return number likeness, string? matched
function Meaning:best(wanted, terms, used)
  local best, matched = 0, nil
  for _, form in ipairs(wanted.forms) do
    local known = self.likenesses[form] or {}
    self.likenesses[form] = known
    for _, term in ipairs(terms) do
      for _, other in ipairs(term.forms) do
        local likeness = known[other] or self.lexicon:likeness(form, other)
        known[other] = likeness
        if likeness > best then
          best, matched = likeness, other.text
        end
        if used and likeness > (used[term] or 0) then
          used[term] = likeness
        end
      end
    end
  end
  return best, matched
end

---How well a name says what is wanted, from 0 to 1: the share of the wanted terms that it has, by
---weight, and a little less for terms of its own. Only the same words give 1.
---
---    meaning:alike("run away", "Flee", "Leaves the fight") --> 0.71, { { word = "run", matched = "flee", … }, … }
---@param wanted string
---@param name string
---@param description? string its words count less than the name's, and cost nothing
---@return number likeness, boceto.WordMatch[] matches
function Meaning:alike(wanted, name, description)
  local named, used, matches, found, total = self:terms(name), {}, {}, 0, 0
  for _, term in ipairs(self:terms(wanted)) do
    local likeness, matched = self:best(term, named, used)
    if description and likeness < DESCRIBED then
      local described, there = self:best(term, self:terms(description))
      if DESCRIBED * described > likeness then
        likeness, matched = DESCRIBED * described, there
      end
    end
    found, total = found + likeness * self:weight(term), total + self:weight(term)
    matches[#matches + 1] = matched and { word = term.text, matched = matched, likeness = likeness }
  end
  if found == 0 then
    return 0, matches
  end
  local surplus, size = 0, 0
  for _, term in ipairs(named) do
    surplus, size = surplus + (1 - (used[term] or 0)) * self:weight(term), size + self:weight(term)
  end
  local is_reversed = english.REVERSERS[(named[1] or {}).text] and next(used) and not used[named[1]]
  return found / total * (is_reversed and REVERSED or 1) * (1 - SURPLUS * (size > 0 and surplus / size or 1)),
    matches
end

---While a query is put to another library, by that library, the repository that asks.
---@type table<boceto.Repository, boceto.Repository>
M.askers = setmetatable({}, { __mode = "k" })

---The thesaurus of some repositories, and of any that is asking them: the same table until one of their files changes.
---@param ... boceto.Repository
---@return boceto.Thesaurus, boceto.Problem[] problems what was passed over
function M.thesaurus(...)
  local folders = {}
  for _, repo in ipairs { ... } do
    folders[#folders + 1] = repo.path
    folders[#folders + 1] = M.askers[repo] and M.askers[repo].path
  end
  return thesauri.of(table.unpack(folders))
end

---A meaning that has learnt nothing yet.
---@param thesaurus? boceto.Thesaurus by default the built-in one
---@return boceto.Meaning
function M.new(thesaurus)
  return setmetatable({
    lexicon = lexicons.new(thesaurus or (thesauri.of())),
    phrases = 0,
    holders = {},
    parsed = {},
    weights = {},
    likenesses = {},
  }, Meaning)
end

return M
