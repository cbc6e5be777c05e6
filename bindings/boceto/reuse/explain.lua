-- Why a case was found: what stands for what, at which cost, and which of its states need adapting.
local alignment = require "boceto.reuse.alignment"
local anatomy = require "boceto.reuse.anatomy"
local cases = require "boceto.reuse.sources"
local elsewhere = require "boceto.search.elsewhere"
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local properties = require "boceto.search.properties"
local similarity = require "boceto.search.similarity"
local tables = require "boceto.host.tables"

local M = {}

---@alias boceto.EditKind "match"|"change"|"delete"|"insert"

---A state of each side. A deletion has no `b`, and an insertion no `a`.
---@class boceto.StateEdit
---@field edit boceto.EditKind
---@field a? boceto.FlatNode
---@field b? boceto.FlatNode
---@field cost number

---@class boceto.Arrow
---@field from string[] a path
---@field to string[]
---@field sensors string[]
---@field when? string
---@field relation? string in a tree, instead of sensors: "child", "before", "guard", a mode or a decorator

---@class boceto.TransitionEdit
---@field edit boceto.EditKind
---@field a? boceto.Arrow
---@field b? boceto.Arrow
---@field cost number

---A state of the case that is a candidate for adaptation, for one reason.
---@class boceto.Mark
---@field path string[]
---@field reason "property"|"actions"|"transition"
---@field property? string
---@field value? any what it has
---@field wanted? any
---@field to? string[] the transition's target

---@class boceto.Explanation
---@field distance? number the sum of all the costs; absent without a sketch
---@field similarity? number of structure
---@field approximate? true
---@field bound? number
---@field states boceto.StateEdit[]
---@field transitions boceto.TransitionEdit[]
---@field properties boceto.PropertyShare[]
---@field marks boceto.Mark[]

---@param flat boceto.Flat
---@param node? integer
---@return boceto.FlatNode?
local function state_of(flat, node)
  local state = flat.nodes[node]
  local name = state and (state.name or ("#" .. node))
  return state and { name = name, path = state.path or { name }, actions = state.actions or {} }
end

---@param flat boceto.Flat
---@param position? integer
---@return boceto.Arrow?
local function arrow_of(flat, position)
  local edge = flat.edges[position]
  local relation = edge and anatomy.mark(edge.sensors)
  return edge
    and {
      from = assert(state_of(flat, edge.from)).path,
      to = assert(state_of(flat, edge.to)).path,
      sensors = not relation and edge.sensors or {},
      when = edge.when,
      relation = relation,
    }
end

---@param edits boceto.Edit[]
---@param a boceto.Flat
---@param b boceto.Flat
---@param describe function
---@return table[]
local function described(edits, a, b, describe)
  return tables.map(edits, function(edit)
    local kind = not edit.a and "insert" or not edit.b and "delete" or edit.cost > 0 and "change" or "match"
    return { edit = kind, a = describe(a, edit.a), b = describe(b, edit.b), cost = edit.cost }
  end)
end

---The states that run something else than was drawn, or that lack a drawn transition or have another.
---@param a boceto.Flat
---@param match boceto.Comparison
---@param explanation boceto.Explanation
local function mark_structure(a, match, explanation)
  local marks, states = explanation.marks, explanation.states
  for _, state in ipairs(states) do
    if state.edit == "change" then
      marks[#marks + 1] =
        { path = state.b.path, reason = "actions", value = state.b.actions, wanted = state.a.actions }
    end
  end
  for i, edge in ipairs(a.edges) do
    local transition, from, to = explanation.transitions[i], states[edge.from].b, states[edge.to]
    if from and match.edges[i].cost > 0 then
      local wanted = assert(transition.a)
      marks[#marks + 1] = {
        path = from.path,
        reason = "transition",
        to = (to.b or to.a).path,
        value = transition.b and transition.b.when,
        wanted = wanted.when or wanted.relation and "<" .. wanted.relation .. ">",
      }
    end
  end
end

---@param a? boceto.Flat
---@param b? boceto.Flat
---@param options boceto.CompareOptions
---@return boceto.Explanation
local function explain_structure(a, b, options)
  local explanation = { states = {}, transitions = {}, properties = {}, marks = {} }
  if a and b then
    local match = alignment.of(a, b, options)
    explanation.distance, explanation.similarity = match.distance, match.similarity
    explanation.approximate, explanation.bound =
      match.approximate or nil, match.approximate and match.bound or nil
    explanation.states = described(match.nodes, a, b, state_of)
    explanation.transitions = described(match.edges, a, b, arrow_of)
    mark_structure(a, match, explanation)
  end
  return explanation
end

---The states that give a property of the query another value, themselves or by what they refer to.
---@param repo boceto.Repository
---@param case boceto.Behaviour
---@param hit { name: string, path?: string, behaviour?: boceto.Behaviour }
---@param query boceto.Query
---@param marks boceto.Mark[]
local function mark_properties(repo, case, hit, query, marks)
  local body, addresses = anatomy.of(case, repo), {}
  for _, place in ipairs(body.places) do
    local owner = place.used and { name = place.used.name } or place == body.top and hit
    if owner then
      for state, path in (place.used or body.behaviour):each_state() do
        local whole = (owner.path and owner.path .. "/" or "") .. path
        addresses[state] = { name = owner.name, path = whole, behaviour = owner.behaviour }
      end
    end
    local judged = {}
    local function judge(values, address)
      for _, share in ipairs(address and next(values) and properties.explain(repo, address, query) or {}) do
        if values[share.name] ~= nil and not judged[share.name] and share.similarity < 1 then
          marks[#marks + 1] = {
            path = place.names,
            reason = "property",
            property = share.name,
            value = share.value,
            wanted = share.wanted,
          }
        end
        judged[share.name] = judged[share.name] or values[share.name] ~= nil
      end
    end
    judge(place.part.properties or {}, addresses[place.part])
    judge(place.used and place.used.properties or {}, place.used and owner)
  end
end

---Sets two behaviours side by side: `boceto.compare` with paths and labels for positions.
---@param a boceto.Comparable
---@param b boceto.Comparable
---@param options? boceto.CompareOptions the default method is "edit"
---@return boceto.Explanation? explanation, string? message, string? code
function M.pair(a, b, options)
  failure.expect("the first behaviour", a, "table")
  failure.expect("the second behaviour", b, "table")
  options = failure.options(options, similarity.OPTIONS)
  return failure.catch(function()
    local first, second = similarity.flats(a, b, options.repository)
    return explain_structure(first, second, options)
  end)
end

---@class boceto.Repository
local Repository = {}
M.methods = Repository

---Why a query finds a case.
---
---    local why = assert(repo:explain(query, hits[1]))
---    for _, state in ipairs(why.states) do print(state.edit, state.cost) end
---@param query boceto.Query as `search` took it
---@param hit boceto.Reusable
---@return boceto.Explanation? explanation, string? message, string? code
function Repository:explain(query, hit)
  failure.expect("the query", query, "table")
  failure.expect("the hit", hit, "string|table")
  if query.library then
    return failure.catch(elsewhere.ask, self, "explain", query, hit)
  end
  return failure.catch(function()
    local case = cases.behaviour(self, hit, true)
    local sketch = query.sketch and similarity.flat(similarity.drawn(self, query.sketch), self)
    local options = { method = query.method or "contains", costs = query.costs, work = query.work }
    local explanation =
      explain_structure(sketch, sketch and failure.check(flattening.flatten(case, self)), options)
    if next(query.properties or {}) then
      local address = type(hit) == "string" and { name = hit } or { name = hit.name, path = hit.path }
      address.behaviour = rawequal(case, hit) and case or nil
      explanation.properties = { table.unpack(failure.check(properties.explain(self, address, query))) }
      mark_properties(self, case, address, query, explanation.marks)
    end
    return explanation
  end)
end

return M
