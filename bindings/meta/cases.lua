---@meta
-- Flat graphs in memory, and the search for the closest.

---A case scores `weight / (1 + distance) + bonus[id]`.
---@class boceto.core.CaseQuery
---@field method? boceto.Method by default "contains"
---@field costs? boceto.Costs
---@field work? number
---@field k? number by default 10
---@field weight? number by default 1
---@field bonus? table<integer, number> by id; one left out is 0
---@field mask? table<integer, any> if given, only the ids that are true in it may be hits
---@field skip? table<integer, any> ids that may not be hits
---@field cutoff? number no case that is known to be further is a hit
---@field scan? boolean solve every pair in full, with no bounds
---@field progress? fun(done: integer, total: integer): boolean? false stops the search, with the code "stopped"

---@class boceto.core.CaseHit
---@field id integer
---@field name string
---@field score number
---@field distance? number absent without a sketch
---@field states integer
---@field transitions integer
---@field approximate? true
---@field bound? number if it is approximate

---Named flat graphs under ids from 1. It can be closed.
---@class boceto.core.Cases
local Cases = {}

---@param name string
---@param flat boceto.Flat
---@return integer? id the lowest that was free
---@return string? message, string? code
function Cases:add(name, flat) end

---Adds or replaces.
---@param id integer
---@param name string
---@param flat boceto.Flat
---@return integer? id, string? message, string? code
function Cases:set(id, name, flat) end

---@param id integer
function Cases:remove(id) end

---@param id integer
---@return string?
function Cases:name(id) end

---@param id integer
---@return boceto.Flat? flat with only its labels and the ends of its edges
function Cases:get(id) end

---@return integer count
---@return integer span no id is greater
---@return integer bytes that the graphs, their names and their index take
function Cases:size() end

---@return string bytes for `core.cases`
function Cases:save() end

---A doubt is an approximate pair that was left out though its bound would let it in. One that was too
---large to compare has an infinite distance.
---@param sketch? boceto.Flat|boceto.core.WordedSketch the latter if the cases keep words; nil ranks by the bonus alone
---@param query? boceto.core.CaseQuery
---@return boceto.core.CaseHit[]? hits best first
---@return boceto.core.CaseHit[]|string doubts or the message
---@return integer|string compared the pairs that no bound ruled out, or the code
function Cases:search(sketch, query) end

---Words of the library, in order, that can stand for a term.
---@class boceto.core.StandIn: { [integer]: string }
---@field likeness number

---@class boceto.core.SayingTerm
---@field weight number
---@field upright number what it keeps of its worth where a word is plain
---@field reversal number and where it is turned round
---@field stand_ins boceto.core.StandIn[]

---A node or an edge. core/search/reading.h says what these mean. Each number is from 0 to 1, and 0 by default.
---@class boceto.core.SketchPart
---@field actions? string[]
---@field from? integer
---@field to? integer
---@field sensors? string[]
---@field saying? integer
---@field weight number
---@field base? number
---@field declared? number
---@field worded? number
---@field takes_cues? true

---@class boceto.core.WordedSketch
---@field nodes boceto.core.SketchPart[]
---@field edges boceto.core.SketchPart[]
---@field sayings boceto.core.SayingTerm[][]
---@field worths table<string, number> by the role of a phrase
---@field credits number[] what a part gets for having none of its saying, a tenth, and so on
---@field topic? integer
---@field discount? number
---@field cover? number

---The phrases of each node and edge of a case. A cue comes after the edges, and says which it `copies`.
---@class boceto.core.Wording
---@field nodes string[][]
---@field edges { [integer]: string, copies?: integer }[]

---Has new cases label their graphs by their wording. They are then filled from a ledger, or by `set_plan`.
---@param glosses table<string, string> what names mean
---@param reversers table<string, boolean> words that turn round a name which starts with one, as "stop"; if true, also
---the next few words of any phrase, as "not"
---@param with_cues boolean
function Cases:keep_words(glosses, reversers, with_cues) end

---Makes a plan case 1 of cases that keep words.
---@param plan boceto.Linked that can be flattened
---@return boceto.core.Wording
function Cases:set_plan(plan) end

---@return table<string, true> phrases that cases which keep words have now
function Cases:phrases() end

---Compares a sketch with what `set_plan` was given. The edits are of graphs with their cues.
---@param sketch boceto.core.WordedSketch
---@param method boceto.Method
---@param costs boceto.Costs
---@param work? number
---@return boceto.Comparison? match, string? message, string? code
function Cases:match(sketch, method, costs, work) end

function Cases:close() end

---@class boceto.core
local core = {}

---@param bytes? string from `save`; without them there are no cases
---@return boceto.core.Cases? cases, string? message, string? code
function core.cases(bytes) end
