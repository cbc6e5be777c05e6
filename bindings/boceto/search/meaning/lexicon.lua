-- The words of a library, and how alike two words are.
local core = require "boceto.core"
local english = require "boceto.search.meaning.english"

local M = {}

local STEM, SPANISH_STEM = 0.95, 0.6
local SYNONYM, RELATED = 0.75, 0.45
local PART, WHOLE = 0.65, 0.3 -- "keeper" for "goalkeeper", and the other way
local BEGINNING, TYPO = 0.9, 0.75
local SHORTEST_PART, SHORTEST_BEGINNING, LETTERS_A_TYPO = 3, 3, 4.5

local NO_SENSES = {}

local STOP_WORDS = {}
for word in english.STOP_WORDS:gmatch "[a-z]+" do
  STOP_WORDS[word] = true
end

---A word, or a few that the thesaurus has as one entry.
---@class boceto.Word
---@field text string
---@field stem string in English
---@field spanish string its stem
---@field senses boceto.Sense[]
---@field stop? true it says nothing alone, as "the"
---@field unfinished? true it is still being typed

---@class boceto.Lexicon
---@field thesaurus boceto.Thesaurus
---@field spellings table<string, string[]> the library's words, by their English stems
---@field private words table<string, boceto.Word> all that were asked for
---@field private listed boceto.Word[] the library's, less numbers
---@field private has table<string, true> the library's
---@field private splits table<string, boceto.Word[]>
local Lexicon = {}
Lexicon.__index = Lexicon

---@param text string one word, as `core.words` gives it
---@return boceto.Word
function Lexicon:word(text)
  local word = self.words[text]
  if not word then
    local stem, spanish = core.stems(text)
    local senses = not STOP_WORDS[text] and self.thesaurus[stem] or NO_SENSES
    word = { text = text, stem = stem, spanish = spanish, senses = senses, stop = STOP_WORDS[text] }
    self.words[text] = word
  end
  return word
end

---Notes that the library has a word.
---@param text string
function Lexicon:add(text)
  if not self.has[text] and not text:find "^[0-9]" then
    local word = self:word(text)
    self.has[text], self.listed[#self.listed + 1] = true, word
    self.spellings[word.stem] = self.spellings[word.stem] or {}
    table.insert(self.spellings[word.stem], text)
    self.splits = next(self.splits) and {} or self.splits
  end
end

---Whether the library or the thesaurus has just this word.
---@param text string
---@return boolean
function Lexicon:has_word(text)
  return self.has[text] or self.thesaurus[text] ~= nil
end

---Whether either has a word, with any ending. Others may be mistyped.
---@param word boceto.Word
---@return boolean
function Lexicon:knows(word)
  return word.stop or word.senses[1] ~= nil or self.spellings[word.stem] ~= nil
end

---The known words that a word is made of: "goalkeeper" has two, and "retreat" none.
---@private
---@param word boceto.Word
---@return boceto.Word[]
function Lexicon:parts(word)
  local text = word.text
  local parts = self.splits[text]
  if not parts then
    parts = {}
    for at = SHORTEST_PART, text:find "[^a-z]" and 0 or #text - SHORTEST_PART do
      local head = text:sub(1, at)
      local tail = self:has_word(head) and self:word(text:sub(at + 1))
      if tail and not tail.stop and not STOP_WORDS[head] and self:knows(tail) then
        table.move({ self:word(head), tail }, 1, 2, #parts + 1, parts)
      end
    end
    self.splits[text] = parts
  end
  return parts
end

---@private
---@param whole boceto.Word
---@param word boceto.Word
---@return boolean
function Lexicon:holds(whole, word)
  if #whole.text >= #word.stem + SHORTEST_PART - 1 and whole.text:find(word.stem:sub(1, -2), 1, true) then
    for _, part in ipairs(self:parts(whole)) do
      if part.stem == word.stem then
        return true
      end
    end
  end
  return false
end

---How alike two words are if the first is unfinished or mistyped.
---@private
---@param wanted boceto.Word
---@param other boceto.Word
---@return number
function Lexicon:resemblance(wanted, other)
  local a, b = wanted.text, other.text
  if a:byte() ~= b:byte() or a:find "^[0-9]" then
    return 0
  end
  local known = self:knows(wanted)
  if b:sub(1, #a) == a and (wanted.unfinished or not known and #a >= SHORTEST_BEGINNING) then
    return (known and WHOLE or BEGINNING) * (0.7 + 0.3 * #a / #b)
  end
  local typos = not known and core.typos(a, b)
  return typos and typos * LETTERS_A_TYPO <= math.max(#a, #b) and TYPO ^ typos or 0
end

---How well `other` stands for `wanted`, from 0 to 1.
---@param wanted boceto.Word
---@param other boceto.Word
---@return number
function Lexicon:likeness(wanted, other)
  if wanted.text == other.text then
    return 1
  elseif wanted.stop or other.stop then
    return 0
  elseif wanted.stem == other.stem then
    return STEM
  end
  local best = wanted.spanish == other.spanish and SPANISH_STEM or 0
  for _, sense in ipairs(wanted.senses) do
    local ours, theirs = sense[wanted.stem], sense[other.stem]
    if theirs ~= nil and (ours or theirs) then
      best = math.max(best, ours and theirs and SYNONYM or RELATED)
    end
  end
  local part = self:holds(other, wanted) and PART or self:holds(wanted, other) and WHOLE or 0
  return math.max(best, part, self:resemblance(wanted, other))
end

---@param thesaurus boceto.Thesaurus
---@return boceto.Lexicon
function M.new(thesaurus)
  local lexicon = { thesaurus = thesaurus, spellings = {}, words = {}, listed = {}, has = {}, splits = {} }
  return setmetatable(lexicon, Lexicon)
end

return M
