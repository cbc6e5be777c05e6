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
---@param sketch? boceto.Flat nil ranks by the bonus alone
---@param query? boceto.core.CaseQuery
---@return boceto.core.CaseHit[]? hits best first
---@return boceto.core.CaseHit[]|string doubts or the message
---@return integer|string compared the pairs that no bound ruled out, or the code
function Cases:search(sketch, query) end

function Cases:close() end

---@class boceto.core
local core = {}

---@param bytes? string from `save`; without them there are no cases
---@return boceto.core.Cases? cases, string? message, string? code
function core.cases(bytes) end
