-- Leads from the nodes and edges of a flat graph back to the states, nodes and transitions that were
-- written. It walks a behaviour in the order of core/similarity/flatten.c.
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local levels = require "boceto.behaviour.levels"
local nodes = require "boceto.behaviour.edit_nodes"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

local DECORATORS = schema.of_class "decorator"

---A state, a node of a tree, or the top of a behaviour.
---@class boceto.Place
---@field role "top"|"state"|"node"
---@field part table as it is written
---@field path string[] as in a flat graph
---@field outer? boceto.Place
---@field inner boceto.Place[] its states, its children or its tree
---@field used? boceto.Behaviour a private copy of what it refers to
---@field folded? boolean it is one flat node with what it holds
---@field first integer its own flat node, or the first of those within it
---@field last integer the last within it
---@field joins boceto.Join[] the transitions out of it

---A transition, with its ends found.
---@class boceto.Join
---@field transition boceto.Transition
---@field level boceto.Place where it is written
---@field from? boceto.Place nil for "*"
---@field to? boceto.Place

---@class boceto.Anatomy
---@field behaviour boceto.Behaviour a private copy, which the places point into
---@field flat boceto.Flat
---@field top boceto.Place
---@field places boceto.Place[] each before those that it holds
---@field nodes boceto.Place[] by flat node; the innermost of those that are folded together
---@field joins boceto.Join[]
---@field edges table<integer, { join: boceto.Join, from: boceto.Place }> by flat edge, for transitions
---@field package repo? boceto.Repository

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

---@param place boceto.Place
---@return boolean
function M.is_level(place)
  return place.inner[1] ~= nil and place.inner[1].role == "state"
end

---Whether a place is another, or lies within it.
---@param place? boceto.Place
---@param holder boceto.Place
---@return boolean
function M.within(place, holder)
  return place ~= nil and (place == holder or M.within(place.outer, holder))
end

---The outermost of the places that are one flat node with this one.
---@param place boceto.Place
---@param role? string stop short of any other
---@return boceto.Place
function M.outermost(place, role)
  local outer = place.outer
  local folds = outer and outer.folded and outer.inner[1] == place and (not role or outer.role == role)
  return outer and folds and M.outermost(outer, role) or place
end

---The path of a place now, after states may have been renamed or moved.
---@param place boceto.Place
---@return string[]
function M.path_of(place)
  if place.role ~= "state" then
    return { table.unpack(place.path) }
  end
  local path = M.path_of(assert(place.outer))
  path[#path + 1] = place.part.name ~= "" and place.part.name or place.path[#place.path]
  return path
end

---The flat node that entering a state leads to.
---@param place boceto.Place
---@return integer
function M.entrance(place)
  for _, inner in ipairs(place.role ~= "node" and M.is_level(place) and place.inner or {}) do
    if inner.part.initial then
      return M.entrance(inner)
    end
  end
  return place.first
end

---@param part table
---@param role string
---@param position? integer
---@return string?
local function name_of(part, role, position)
  if role == "state" then
    local label = levels.label(part)
    return label == "#nil" and "#" .. position or label
  end
  return role == "node" and nodes.label(part) or nil
end

---@param body boceto.Anatomy
---@param part table
---@param role "top"|"state"|"node"
---@param outer? boceto.Place
---@return boceto.Place
local function survey(body, part, role, outer)
  local path = outer and { table.unpack(outer.path) } or {}
  path[#path + 1] = name_of(part, role, outer and #outer.inner + 1)
  local place = { role = role, part = part, outer = outer, path = path, inner = {}, joins = {} }
  table.insert(body.places, place)
  place.first, place.used = #body.nodes + 1, part.use and failure.check(assert(body.repo):get(part.use))
  local content = place.used or part
  local tree, states, children = rawget(content, "root") or part.tree, content.states or {}, part.children
  if role == "node" and place.used and not tree then
    tree = { kind = "machine", name = content.name, history = content.history }
    tree.states, tree.transitions = states, content.transitions
  end
  place.folded = tree ~= nil or M.wrapped(part) ~= nil
  if not place.folded and (role == "node" or not states[1]) then
    table.insert(body.nodes, place)
  end
  for i, inner in ipairs(tree and { tree } or children or states) do
    place.inner[i] = survey(body, inner, (tree or children) and "node" or "state", place)
  end
  if part.guard and not M.is_expression(part.guard) then
    survey(body, part.guard, "node", place)
  end
  place.last = #body.nodes
  return place
end

---@param body boceto.Anatomy
local function find_joins(body)
  local place_of, scopes = {}, {}
  for _, place in ipairs(body.places) do
    place_of[place.part] = place
  end
  for _, place in ipairs(body.places) do
    local nested = place.role == "state" and not place.used
    local level = M.is_level(place) and (place.used or place.part)
    scopes[place] = level and { level = level, outer = nested and scopes[place.outer] or nil }
    for _, transition in ipairs(level and level.transitions or {}) do
      local join = { transition = transition, level = place }
      join.from = place_of[levels.endpoint(scopes[place], transition, "from")]
      join.to = place_of[levels.endpoint(scopes[place], transition, "to")]
      table.insert(body.joins, join)
      for _, state in ipairs(join.from and { join.from } or place.inner) do
        state.joins[#state.joins + 1] = (join.from or not M.within(join.to, state)) and join or nil
      end
    end
  end
end

---Of the edges out of a node that carry sensors, the last are its transitions, the innermost last.
---@param body boceto.Anatomy
local function find_edges(body)
  local outgoing = tables.map(body.nodes, function()
    return {}
  end)
  for i, edge in ipairs(body.flat.edges) do
    if not M.mark(edge.sensors) then
      table.insert(outgoing[edge.from], i)
    end
  end
  for node, edges in ipairs(outgoing) do
    local state = M.outermost(body.nodes[node])
    while state.role == "state" do
      for i = #state.joins, 1, -1 do
        body.edges[table.remove(edges)] = { join = state.joins[i], from = state }
      end
      state = assert(state.outer)
    end
  end
end

---Call it within `failure.catch`.
---@param behaviour boceto.Behaviour
---@param repo? boceto.Repository resolves references
---@return boceto.Anatomy
function M.of(behaviour, repo)
  local flat = failure.check(flattening.flatten(behaviour, repo))
  local body = { behaviour = behaviour:copy(), flat = flat, repo = repo }
  body.places, body.nodes, body.joins, body.edges = {}, {}, {}, {}
  body.top = survey(body, body.behaviour, "top")
  assert(#body.nodes == #flat.nodes, "the anatomy and the flat graph differ")
  find_joins(body)
  find_edges(body)
  return body
end

return M
