---@meta
-- Flat graphs, and the distances between them.

---@alias boceto.Method "edit"|"contains"|"identity"|"identity-full"

---@class boceto.FlatNode
---@field actions? string[] its label, in order
---@field name? string of the state
---@field path? string[] the names of the states around it, outermost first, and then its own

---@class boceto.FlatEdge
---@field from integer a position in `nodes`
---@field to integer
---@field sensors? string[] its label, as a set
---@field when? string the condition as it was written

---A machine with only its leaves.
---@class boceto.Flat
---@field nodes boceto.FlatNode[]
---@field edges boceto.FlatEdge[]
---@field initial? integer

---Each is 1 by default, but insertions are 0 under "contains".
---@class boceto.Costs
---@field insert_node? number
---@field delete_node? number
---@field change_node? number
---@field insert_edge? number
---@field delete_edge? number
---@field change_edge? number multiplied by 1 - Jaccard of the sensors
---@field node_similarity? boceto.LabelSimilarity of two lists of actions; by default 0
---@field edge_similarity? boceto.LabelSimilarity of two sorted lists of sensors, in place of Jaccard

---How alike two different labels are, from 0 to 1. `a` is the sketch's. It is asked once about each pair.
---@alias boceto.LabelSimilarity fun(a: string[], b: string[]): number

---A node or an edge of each graph, by position. A deletion has no `b`, an insertion no `a`.
---@class boceto.Edit
---@field a? integer
---@field b? integer
---@field cost number

---@class boceto.Comparison
---@field distance number the cost of the best mapping that was found
---@field similarity number
---@field bound number no mapping costs less
---@field approximate boolean the work ran out before the two met
---@field nodes boceto.Edit[] with `edges`, they add up to the distance
---@field edges boceto.Edit[]

---@class boceto.core.Graph

---One method with its costs, and working memory. It can be closed.
---@class boceto.core.Matcher
local Matcher = {}

---@param flat boceto.Flat
---@return boceto.core.Graph graph for this matcher only
function Matcher:graph(flat) end

---@param a boceto.core.Graph
---@param b boceto.core.Graph
---@param cutoff? number give up once `bound` is past this
---@param explain? boolean fill in `nodes` and `edges`
---@return boceto.Comparison? match, string? message, string? code
function Matcher:match(a, b, cutoff, explain) end

---@class boceto.core
local core = {}

---@param method boceto.Method
---@param costs boceto.Costs
---@param work? number
---@return boceto.core.Matcher
function core.matcher(method, costs, work) end

---What the nodes and edges of a flat graph came from, by index in `plan.parts`.
---@class boceto.core.FlatSources
---@field nodes integer[]
---@field edges table<integer, { state: integer, position: integer }> of those that are transitions

---@param plan boceto.Linked
---@param part? integer the number of a part, as a hit gives it, to flatten that alone
---@param sources? boceto.core.FlatSources to fill in
---@return boceto.Flat? flat, string? message, string? code
function core.flatten(plan, part, sources) end

---Pairs rows with columns at the least total cost. `math.huge` forbids a pair.
---@param costs number[][]
---@return (integer|false)[]? columns the column of each row; false if there are too few
---@return number|string total or the message
---@return string? code
function core.assign(costs) end
