---@meta
-- Search by words.

---The words of each id, from 1 up. It can be closed.
---@class boceto.core.Texts
local Texts = {}

---Replaces the texts of an id.
---@param id integer
---@param texts string[]
---@return true? done, string? message, string? code
function Texts:set(id, texts) end

---The same, with the names and descriptions written in a behaviour, or in that of a plan.
---@param id integer
---@param behaviour boceto.Behaviour|boceto.Linked
---@return true? done, string? message, string? code
function Texts:set_behaviour(id, behaviour) end

---@param id integer
function Texts:remove(id) end

---@param query string
---@return table<integer, number>? scores BM25, for each id that has a word of the query
---@return number|string best the highest score or 0, or the message
---@return string? code
function Texts:score(query) end

---A term of a query: its weight, and the number of the term with which it makes a pair, or 0.
---@class boceto.core.Term
---@field [1] number
---@field [2] integer
---@field text? string none if the query implies it

---Words that stand for a term where they are side by side. They follow these three fields.
---@class boceto.core.Clue
---@field [1] integer the term
---@field [2] number how well, above 0 and up to 1
---@field [3] boolean only as a whole name
---@field text string

---The words that have no digit, of those that came after the first so many.
---@param from integer
---@return string[] words, integer count what to pass next time
function Texts:vocabulary(from) end

---@param terms boceto.core.Term[]
---@param clues boceto.core.Clue[] each term's best first
---@return table<integer, number> scores for each id that has a term; the best has 1
function Texts:rank(terms, clues) end

---@param terms boceto.core.Term[]
---@param clues boceto.core.Clue[]
---@param ids integer[]
---@return boceto.core.Clue[][] clues for each id, the best that it has for each term
function Texts:clues(terms, clues, ids) end

---@return string? bytes, string? message, string? code
function Texts:save() end

---@class boceto.core
local core = {}

---@param bytes? string what `save` gave; without them the index is empty
---@return boceto.core.Texts? texts, string? message, string? code
function core.texts(bytes) end

---The words of a text, in lower case and without accents: "GoToGoal" has three.
---@param text string
---@return string[]? words, string? message, string? code
function core.words(text) end

---@param word string as `words` gives it
---@return string english, string spanish
function core.stems(word) end

---How many letters to add, drop, change or swap, unless that is over a third of `wrong`.
---@param wrong string
---@param right string
---@return integer?
function core.typos(wrong, right) end
