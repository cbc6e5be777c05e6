-- Leads from the nodes and edges of a flat graph back to the states, nodes and transitions that were written.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local shorthand = require "boceto.behaviour.shorthand"
local tables = require "boceto.host.tables"

local M = {}

---The site of a state, a node or a behaviour, with what a flat graph says of it. References are followed.
---@class boceto.FlatSite: boceto.Site
---@field parent? boceto.FlatSite
---@field home? boceto.FlatSite of a drawn state that has been added to a case: the level that it is in there
---@field names string[] its path in a flat graph
---@field inner boceto.FlatSite[] its states, its children or its tree
---@field markers boceto.FlatSite[] of its level. They are in no flat graph, so they have no `first` or `last`.
---@field used? boceto.Behaviour a private copy of what it refers to
---@field folded? boolean it is one flat node with what it holds
---@field first integer its own flat node, or the first of those within it
---@field last integer the last within it
---@field copies? table<table, table> within a reference, the private copy of each part that is written there

---A transition, with its ends found.
---@class boceto.Join
---@field transition boceto.Transition
---@field level boceto.FlatSite where it is written
---@field from? boceto.FlatSite nil for "*"
---@field to? boceto.FlatSite
---@field also boceto.FlatSite[]

---@class boceto.Anatomy
---@field behaviour boceto.Behaviour a private copy, which the places point into
---@field flat boceto.Flat
---@field top boceto.FlatSite
---@field places boceto.FlatSite[] each before those that it holds
---@field nodes boceto.FlatSite[] by flat node; the innermost of those that are folded together
---@field joins boceto.Join[]
---@field edges table<integer, { join: boceto.Join, from: boceto.FlatSite }> by flat edge, for transitions
---@field tests table<integer, boceto.Node> by flat edge, the conditions and guards that are written in it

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

---@param place boceto.FlatSite
---@return boolean
function M.is_level(place)
  return place.inner[1] ~= nil and place.inner[1].kind == "state"
end

---Whether a place is another, or lies within it.
---@param place? boceto.FlatSite
---@param holder? boceto.FlatSite nothing is within nil
---@return boolean
function M.within(place, holder)
  return place ~= nil and (place == holder or M.within(place.parent, holder))
end

---@param place boceto.FlatSite
---@return boolean
function M.has_regions(place)
  return M.is_level(place) and (place.used or place.part).regions == true
end

---The innermost place that is or holds each of two.
---@param a boceto.FlatSite
---@param b boceto.FlatSite
---@return boceto.FlatSite
function M.meet(a, b)
  return M.within(b, a) and a or M.meet(assert(a.parent), b)
end

---Whether two states are in different regions of one level.
---@param a boceto.FlatSite
---@param b boceto.FlatSite
---@return boolean
function M.are_concurrent(a, b)
  local common = M.meet(a, b)
  return common ~= a and common ~= b and M.has_regions(common)
end

---@param join boceto.Join
---@return boceto.FlatSite[]
function M.targets(join)
  return { join.to, table.unpack(join.also) }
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

---The level that a state is in now.
---@param state boceto.FlatSite
---@return boceto.FlatSite
function M.level_of(state)
  return state.home or assert(state.parent)
end

---The path of a place now, after states and nodes may have been renamed or moved.
---@param place boceto.FlatSite
---@return string[]
function M.path_of(place)
  if place.kind ~= "state" and place.kind ~= "node" then
    return { table.unpack(place.names) }
  end
  local path = M.path_of(M.level_of(place))
  path[#path + 1] = place.part.name ~= "" and place.part.name or place.names[#place.names]
  return path
end

---The flat node that entering a state leads to.
---@param place boceto.FlatSite
---@return integer
function M.entrance(place)
  for _, inner in ipairs(place.kind ~= "node" and M.is_level(place) and place.inner or {}) do
    if inner.part.initial or (place.used or place.part).regions then
      return M.entrance(inner)
    end
  end
  return place.first
end

---Whether entering one state of a behaviour starts another, or is how that one starts.
---@param a boceto.FlatSite
---@param b boceto.FlatSite
---@return boolean
function M.leads_to(a, b)
  local is_nested = a.first and b.first and (M.within(a, b) or M.within(b, a))
  return is_nested and M.entrance(a) == M.entrance(b) or false
end

---@param behaviour table with no shorthand
---@return boceto.Behaviour
local function copy_of(behaviour)
  return (failure.check(behaviours.wrap(core.copy("behaviour", behaviour))))
end

---Gives a reference its own copy of what it refers to, since others may refer to the same.
---@param place boceto.FlatSite
---@param used boceto.Behaviour
local function borrow(place, used)
  place.used, place.copies = copy_of(used), {}
  local sites = parts.sites(place.used, parts.DRAWN)
  for i, site in ipairs(parts.sites(used, parts.DRAWN)) do
    place.copies[site.part] = sites[i].part
    for position, transition in ipairs(rawget(site.part, "transitions") or {}) do
      place.copies[transition] = sites[i].part.transitions[position]
    end
  end
end

---The table of an anatomy for a part that is written within a place.
---@param holder boceto.FlatSite
---@param written? table
---@return table?
local function own(holder, written)
  return holder.copies and holder.copies[written] or written
end

---Gives a place to each flat node, and to all that holds one.
---@param body boceto.Anatomy
---@param sources boceto.core.FlatSources
---@return table<boceto.core.FlatPart, boceto.FlatSite> places
local function survey(body, sources)
  local place_of = {}
  local function settle(planned)
    if place_of[planned] or not (planned.parent or planned.part) then -- the top of a machine is no node
      return place_of[planned] or body.top
    end
    local parent = planned.parent and settle(planned.parent) or body.top
    local place = { kind = planned.kind, parent = parent, inner = {}, markers = {}, copies = parent.copies }
    place.part = own(parent, planned.part)
      or levels.copy(parent.used, { kind = "machine", name = planned.name })
    place.names = { table.unpack(parent.names) }
    table.insert(place.names, planned.name)
    if planned.used then
      borrow(place, planned.used)
    end
    if planned.field ~= "guard" then
      table.insert(parent.inner, place)
      parent.folded = place.kind == "node" and body.nodes[parent.first] ~= parent
    end
    body.places[#body.places + 1], place_of[planned] = place, place
    return place
  end
  for node, planned in ipairs(sources.nodes) do
    local place = settle(planned)
    body.nodes[node] = place
    while place do
      place.first, place.last, place = place.first or node, node, place.parent
    end
  end
  return place_of
end

---@param body boceto.Anatomy
---@return table<boceto.Transition, boceto.Join>
local function find_joins(body)
  local place_of, sites, join_of = {}, {}, {}
  for _, place in ipairs(body.places) do
    place_of[place.part] = place
    if M.is_level(place) then -- the states of a reference are a machine of their own
      sites[place] = place.used and parts.top(place.used)
        or { kind = place.kind, part = place.part, parent = sites[place.parent] }
      for _, state in ipairs(sites[place].part.states) do
        if state.marker then
          local names = tables.append(tables.copy(place.names), { levels.label(state) })
          place_of[state] =
            { kind = "state", part = state, parent = place, names = names, inner = {}, markers = {} }
          table.insert(place.markers, place_of[state])
        end
      end
    end
  end
  for _, place in ipairs(body.places) do
    local site = sites[place]
    for _, transition in ipairs(site and site.part.transitions or {}) do
      local from = place_of[levels.endpoint(site, transition, "from")]
      local to = place_of[levels.endpoint(site, transition, "to")]
      local also = {}
      for side in ipairs(transition.also or {}) do
        also[side] = place_of[levels.endpoint(site, transition, side)]
      end
      join_of[transition] = { transition = transition, level = place, from = from, to = to, also = also }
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
  failure.expect("the behaviour", behaviour, "table")
  while behaviour.of do -- a variant is made as its base is
    failure.check(flattening.flatten(behaviour, repo)) -- so the chain ends
    repo = assert(flattening.home(behaviour) or repo)
    behaviour = failure.check(repo:get(behaviour.of))
  end
  local copy = copy_of(shorthand.behaviour(behaviour))
  local flat, sources, code = flattening.flatten(behaviour, repo, copy)
  failure.check(flat, sources, code)
  local top = { kind = "behaviour", part = copy, names = {}, inner = {}, markers = {} }
  local body = {
    behaviour = copy,
    flat = flat,
    top = top,
    places = { top },
    nodes = {},
    joins = {},
    edges = {},
    tests = {},
  }
  local place_of, join_of = survey(body, sources), find_joins(body)
  for edge, source in pairs(sources.edges) do
    local from = place_of[source.from]
    body.edges[edge] = { join = join_of[own(from.parent, source.transition)], from = from }
  end
  for edge, planned in pairs(sources.conditions) do
    body.tests[edge] = planned.part
  end
  return body
end

return M
