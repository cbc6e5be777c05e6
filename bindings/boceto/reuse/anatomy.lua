-- Leads from the nodes and edges of a flat graph back to the states, nodes and transitions that were written.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local schema = require "boceto.behaviour.schema"

local M = {}

local DECORATORS = schema.of_class "decorator"

---The site of a state, a node or a behaviour, with what a flat graph says of it. References are followed.
---@class boceto.FlatSite: boceto.Site
---@field parent? boceto.FlatSite
---@field names string[] its path in a flat graph
---@field inner boceto.FlatSite[] its states, its children or its tree
---@field used? boceto.Behaviour a private copy of what it refers to
---@field folded? boolean it is one flat node with what it holds
---@field first integer its own flat node, or the first of those within it
---@field last integer the last within it

---A transition, with its ends found.
---@class boceto.Join
---@field transition boceto.Transition
---@field level boceto.FlatSite where it is written
---@field from? boceto.FlatSite nil for "*"
---@field to? boceto.FlatSite

---@class boceto.Anatomy
---@field behaviour boceto.Behaviour a private copy, which the places point into
---@field flat boceto.Flat
---@field top boceto.FlatSite
---@field places boceto.FlatSite[] each before those that it holds
---@field nodes boceto.FlatSite[] by flat node; the innermost of those that are folded together
---@field joins boceto.Join[]
---@field edges table<integer, { join: boceto.Join, from: boceto.FlatSite }> by flat edge, for transitions

---The word in a label that is neither an action nor a sensor, such as "<child>".
---@param label? string[]
---@return string?
function M.mark(label)
  return label and not label[2] and (label[1] or ""):match "^<(.*)>$" or nil
end

---@param node boceto.Node
---@return boolean
function M.is_expression(node)
  return node.kind == "condition" and not node.guard
end

---The tree of a state, or the one child of a decorator.
---@param part table
---@return table?
function M.wrapped(part)
  return part.tree or DECORATORS[part.kind] and not part.children[2] and part.children[1] or nil
end

---@param place boceto.FlatSite
---@return boolean
function M.is_level(place)
  return place.inner[1] ~= nil and place.inner[1].kind == "state"
end

---Whether a place is another, or lies within it.
---@param place? boceto.FlatSite
---@param holder boceto.FlatSite
---@return boolean
function M.within(place, holder)
  return place ~= nil and (place == holder or M.within(place.parent, holder))
end

---The outermost of the places that are one flat node with this one.
---@param place boceto.FlatSite
---@param kind? string stop short of any other
---@return boceto.FlatSite
function M.outermost(place, kind)
  local outer = place.parent
  local folds = outer and outer.folded and outer.inner[1] == place and (not kind or outer.kind == kind)
  return outer and folds and M.outermost(outer, kind) or place
end

---The path of a place now, after states may have been renamed or moved.
---@param place boceto.FlatSite
---@return string[]
function M.path_of(place)
  if place.kind ~= "state" then
    return { table.unpack(place.names) }
  end
  local path = M.path_of(assert(place.parent))
  path[#path + 1] = place.part.name ~= "" and place.part.name or place.names[#place.names]
  return path
end

---The flat node that entering a state leads to.
---@param place boceto.FlatSite
---@return integer
function M.entrance(place)
  for _, inner in ipairs(place.kind ~= "node" and M.is_level(place) and place.inner or {}) do
    if inner.part.initial then
      return M.entrance(inner)
    end
  end
  return place.first
end

---A private copy of a behaviour, and the copy of each of its states, nodes and transitions.
---@param behaviour table that has been linked, and so has no shorthand
---@return boceto.Behaviour copy, table<table, table> copies
local function copy_of(behaviour)
  local copy, copies = assert(behaviours.wrap(core.copy("behaviour", behaviour))), {}
  local sites = parts.sites(copy, parts.DRAWN)
  for i, site in ipairs(parts.sites(behaviour, parts.DRAWN)) do
    copies[site.part] = sites[i].part
    for position, transition in ipairs(rawget(site.part, "transitions") or {}) do
      copies[transition] = sites[i].part.transitions[position]
    end
  end
  return copy, copies
end

---Gives a place to each flat node, and to all that holds one.
---@param body boceto.Anatomy
---@param trace boceto.FlatTrace
---@param copies table<table, table> of the behaviour's own parts
---@return table<boceto.Part, boceto.FlatSite> places
---@return table<boceto.FlatSite, table<table, table>> copies of the parts that are written in each
local function survey(body, trace, copies)
  local place_of, copies_in = {}, { [body.top] = copies }
  place_of[trace.plan.root] = not body.behaviour.root and body.top or nil
  local function settle(planned)
    if place_of[planned] then
      return place_of[planned]
    end
    local parent = planned.parent and settle(planned.parent) or body.top
    local place = { kind = planned.kind == "state" and "state" or "node", parent = parent, inner = {} }
    place.part = copies_in[parent][trace.sources[planned]]
      or levels.copy(parent.used, { kind = "machine", name = planned.name })
    place.names = { table.unpack(parent.names) }
    table.insert(place.names, planned.name)
    copies_in[place] = copies_in[parent]
    if planned.use then
      place.used, copies_in[place] = copy_of(trace.sources[planned.use])
    end
    if not (planned.parent and planned.parent.guard == planned) then
      table.insert(parent.inner, place)
      parent.folded = place.kind == "node" and body.nodes[parent.first] ~= parent
    end
    body.places[#body.places + 1], place_of[planned] = place, place
    return place
  end
  for node, index in ipairs(trace.nodes) do
    local place = settle(trace.plan.parts[index])
    body.nodes[node] = place
    while place do
      place.first, place.last, place = place.first or node, node, place.parent
    end
  end
  return place_of, copies_in
end

---@param body boceto.Anatomy
---@return table<boceto.Transition, boceto.Join>
local function find_joins(body)
  local place_of, ends, join_of = {}, levels.joins(body.behaviour), {}
  for _, place in ipairs(body.places) do
    place_of[place.part] = place
    if place.used then
      levels.joins(place.used, ends)
    end
  end
  for _, place in ipairs(body.places) do
    for _, transition in ipairs(M.is_level(place) and (place.used or place.part).transitions or {}) do
      local from, to = place_of[ends[transition].from], place_of[ends[transition].to]
      join_of[transition] = { transition = transition, level = place, from = from, to = to }
      table.insert(body.joins, join_of[transition])
    end
  end
  return join_of
end

---Call it within `failure.catch`.
---@param behaviour boceto.Behaviour
---@param repo? boceto.Repository resolves references
---@return boceto.Anatomy
function M.of(behaviour, repo)
  local trace = { sources = {} }
  local flat = failure.check(flattening.flatten(behaviour, repo, trace))
  local copy, copies = copy_of(behaviour)
  local top = { kind = "behaviour", part = copy, names = {}, inner = {} }
  local body =
    { behaviour = copy, flat = flat, top = top, places = { top }, nodes = {}, joins = {}, edges = {} }
  local place_of, copies_in = survey(body, trace, copies)
  local join_of = find_joins(body)
  for edge, origin in pairs(trace.edges) do
    local state = trace.plan.parts[origin.state]
    local transition = copies_in[place_of[state].parent][trace.sources[state.edges[origin.position]]]
    body.edges[edge] = { join = join_of[transition], from = place_of[state] }
  end
  return body
end

return M
