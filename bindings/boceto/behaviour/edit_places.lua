-- The methods that add, move and remove the nodes of trees.
local belongings = require "boceto.behaviour.belongings"
local edit_kinds = require "boceto.behaviour.edit_kinds"
local edit_nodes = require "boceto.behaviour.edit_nodes"
local failure = require "boceto.host.failure"
local parts = require "boceto.behaviour.parts"
local paths = require "boceto.behaviour.paths"
local provenance = require "boceto.behaviour.provenance"
local remarks = require "boceto.behaviour.remarks"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

---@class boceto.Behaviour
local Behaviour = {}

local locate, parent_of = edit_nodes.locate, edit_nodes.parent_of

---Where nodes go. Give `parent` and `position`, or one of the others. With those, several nodes go in a new
---sequence where only one fits, and a node loses a weight or a score that its new parent has no use for.
---@class boceto.NodePlace
---@field parent? string|boceto.Node
---@field position? integer among the parent's children; by default last
---@field into? string|boceto.Node last in a branch, in an empty decorator, or as a loop's second child
---@field before? string|boceto.Node
---@field after? string|boceto.Node
---@field around? string|boceto.Node as `wrap_node` does, for one node that has no children
---@field instead? string|boceto.Node one with no children, whose guard, weight, steps, name and notes are kept
---@field guard? string|boceto.Node the node to guard; a guard that it has is asked afterwards

local SIDES = { "into", "before", "after", "around", "instead", "guard" }
local OPTIONS = { "parent", "position", table.unpack(SIDES) }

---@param behaviour boceto.Behaviour
---@param moved? boceto.Site
---@param site boceto.Site
local function refuse_cycle(behaviour, moved, site)
  if moved and tables.position(parts.all(moved.part), site.part) then
    local text = "'%s' cannot go inside itself (choose another parent)"
    failure.stop_at(behaviour, nil, "cycle", text, moved.path)
  end
end

---The list that a node is to join, and its position there.
---@param behaviour boceto.Behaviour
---@param options boceto.NodePlace
---@param moved? boceto.Site one that is about to leave its place
---@return boceto.Node[] list, integer position
local function opening(behaviour, options, moved)
  local parent = options.parent or parent_of(moved) or behaviour.root
  if not parent then
    failure.stop_at(behaviour, nil, "invalid", "a machine has no root (give a parent)")
  end
  local site = locate(behaviour, parent --[[@as table]])
  local list = site.part.children
  if not list then
    failure.stop_at(behaviour, nil, "invalid", "'%s' is a leaf (put it in a sequence first)", site.path)
  end
  refuse_cycle(behaviour, moved, site)
  local last = #list + (moved and moved.position and parent_of(moved) == site.part and 0 or 1)
  local position = math.tointeger(options.position or last)
  if not position or position < 1 or position > last then
    local text = "'%s' has no position %s (use 1 to %d)"
    failure.stop_at(behaviour, nil, "invalid", text, site.path, options.position, last)
  end
  return list, position --[[@as integer]]
end

---@param nodes boceto.Node[]
---@return boceto.Node
local function sequence_of(nodes)
  local sequence = provenance.node { kind = "sequence" }
  sequence.children = tables.copy(nodes)
  return sequence
end

---@param nodes boceto.Node[]
---@return boceto.Node
local function as_one(nodes)
  return nodes[2] and sequence_of(nodes) or nodes[1]
end

---Takes a node out. A `?` keeps the place of a root, and of a loop's first child, since the second has another role.
---@param site boceto.Site
local function vacate(site)
  local siblings = site.position and site.parent.part.children
  local is_first_of_two = siblings and siblings[2] and schema.kinds[site.parent.part.kind].most == 2
  local keeps = not parent_of(site) or is_first_of_two and site.position == 1 and site.part.type ~= "?"
  parts.replace(site, keeps and provenance.node { kind = "foreign", type = "?" } or nil)
end

---Gives a node what was said of the place that it takes. Where both say something, a sequence around it does.
---@param old boceto.Node
---@param node boceto.Node
---@return boceto.Node heir
local function inheriting(old, node)
  local heir = node
  for _, field in ipairs(parts.COMMON) do
    local is_single = type(old[field]) ~= "table" or field == "guard"
    heir = heir == node and is_single and old[field] and node[field] and sequence_of { node } or heir
  end
  for _, field in ipairs(parts.COMMON) do
    local value = old[field]
    if tables.position(parts.HOOKS, field) then
      tables.append(heir[field], value)
    elseif type(value) == "table" and field ~= "guard" then
      heir[field] = tables.copy(heir[field] or {}, tables.copy(value))
    else
      heir[field] = value or heir[field]
    end
  end
  return provenance.absorb(heir, old)
end

---@param offset 0|1
---@return fun(site: boceto.Site, nodes: boceto.Node[], are_siblings: boolean)
local function beside(offset)
  return function(site, nodes, are_siblings)
    local parent = site.position and site.parent.part
    if parent and (are_siblings or not schema.kinds[parent.kind].most) then
      for i, node in ipairs(nodes) do
        table.insert(parent.children, site.position + offset + i - 1, node)
      end
    else
      local row = tables.copy(nodes)
      table.insert(row, offset == 0 and #row + 1 or 1, site.part)
      parts.replace(site, sequence_of(row))
    end
  end
end

---How nodes are put on each side of the one at a site.
---@type table<string, fun(site: boceto.Site, nodes: boceto.Node[], are_siblings: boolean)>
local PUT = { before = beside(0), after = beside(1) }

function PUT.into(site, nodes)
  tables.append(site.part.children, schema.kinds[site.part.kind].most and { as_one(nodes) } or nodes)
end

function PUT.around(site, nodes)
  edit_kinds.wrap(site, nodes[1])
end

function PUT.instead(site, nodes)
  parts.replace(site, inheriting(site.part, as_one(nodes)))
end

function PUT.guard(site, nodes)
  local guarded = site.part
  while guarded.guard and not guarded.guard.disabled do
    guarded = guarded.guard
  end
  local guard, absent = as_one(nodes), guarded.guard
  guarded.guard = guard
  while absent and guard.guard do
    guard = guard.guard --[[@as boceto.Node]]
  end
  guard.guard = absent or guard.guard
end

---Stops if nodes cannot go on that side of one.
---@param behaviour boceto.Behaviour
---@param side string
---@param target boceto.Node
---@param nodes boceto.Node[]
---@param are_siblings boolean they only change places among one node's children
local function check_side(behaviour, side, target, nodes, are_siblings)
  local function refuse(text)
    failure.stop_at(behaviour, target, "invalid", text, paths.label(target))
  end
  local staying = #(target.children or {}) - (are_siblings and #nodes or 0)
  if side == "into" and staying >= (schema.kinds[target.kind].most or math.huge) then
    refuse "'%s' has no room for another child (put the node before or after one)"
  elseif side == "instead" and (staying > 0 or target.states and target.states[1]) then
    refuse "'%s' would go with all that it holds (change its kind, or remove it first)"
  elseif side == "around" and (nodes[2] or not nodes[1].children or nodes[1].children[1]) then
    refuse "only one decorator or branch with no children can go around '%s' (choose such a one)"
  end
end

---Puts nodes, which are new or else have `sites`, on one side of another.
---@param behaviour boceto.Behaviour
---@param nodes boceto.Node[]
---@param side string
---@param name string|boceto.Node
---@param sites boceto.Site[]
---@param said boceto.Remarks
local function put(behaviour, nodes, side, name, sites, said)
  local target = locate(behaviour, name)
  local is_beside = target.position and (side == "before" or side == "after")
  local holder = is_beside and target.parent.part or side == "into" and target.part
  local are_siblings = sites[1] ~= nil
  for _, site in ipairs(sites) do
    refuse_cycle(behaviour, site, target)
    are_siblings = are_siblings and site.position ~= nil and site.parent.part == holder
  end
  check_side(behaviour, side, target.part, nodes, are_siblings)
  for i = #sites, 1, -1 do
    local site = locate(behaviour, nodes[i])
    if are_siblings then
      parts.replace(site)
    else
      vacate(site)
    end
  end
  target = locate(behaviour, target.part)
  PUT[side](target, nodes, are_siblings)
  for _, node in ipairs(nodes) do
    local site, before = locate(behaviour, node), tables.copy(node)
    schema.drop_weights(node, site.position and site.parent.part)
    for _, field in ipairs(parts.COMMON) do
      if before[field] ~= node[field] then
        said.note("'%s' loses %s = %s", paths.label(node), field, before[field])
      end
    end
  end
end

---Adds nodes, or moves those that have `sites`.
---@param behaviour boceto.Behaviour
---@param place? boceto.NodePlace
---@param find fun(): boceto.Node[], boceto.Site[], fun(said: boceto.Remarks)? the last is called once they are placed
---@return boceto.Node[]? nodes, string? message, string? code
local function placing(behaviour, place, find)
  place = failure.options(place, OPTIONS)
  local side
  for _, each in ipairs(SIDES) do
    if place[each] and next(place, next(place)) then
      failure.misuse(("'%s' is a whole place (leave the other options out)"):format(each))
    end
    side = place[each] and each or side
  end
  return remarks.editing(behaviour, false, function(said)
    local nodes, sites, finish = find()
    if side and nodes[1] then
      put(behaviour, nodes, side, place[side], sites, said)
    elseif nodes[1] then
      local list, position = opening(behaviour, place, sites[1])
      for _, site in ipairs(sites) do
        parts.replace(site)
      end
      table.move(list, position, #list, position + #nodes)
      table.move(nodes, 1, #nodes, position, list)
    end
    if finish then
      finish(said)
    end
    return nodes
  end)
end

---@param nodes? boceto.Node[]
---@param ... string
---@return boceto.Node? node, string ...
local function first(nodes, ...)
  return nodes and nodes[1], ...
end

---Adds copies of nodes, which may be another behaviour's, or written as in `boceto.tree`.
---
---    tree:add_nodes({ "Aim", sentry:node "Shoot" }, { after = "Chase" }, sentry)
---@param definitions (table|string)[]
---@param place? boceto.NodePlace by default last in the root
---@param original? boceto.Behaviour where they come from, so that the variables and constants that they use come along
---@return boceto.Node[]? nodes
---@return string? message after nodes, notes on what else changed, one a line
---@return string? code
function Behaviour:add_nodes(definitions, place, original)
  failure.expect("the nodes", definitions, "table")
  failure.expect("the original", original, "boceto.Behaviour?")
  return placing(self, place, function()
    local nodes = {}
    for i, definition in ipairs(definitions) do
      nodes[i] = provenance.node(definition)
    end
    return nodes, {}, original and belongings.lacking(self, original, nodes)
  end)
end

---Adds a node, written as in `boceto.tree`.
---@param definition table|string
---@param place? boceto.NodePlace by default last in the root
---@return boceto.Node? node, string? message, string? code
function Behaviour:add_node(definition, place)
  return first(placing(self, place, function()
    return { provenance.node(definition) }, {}
  end))
end

---Moves nodes, each with all that it holds, so that they stand together in the order given.
---A `?` keeps the place of a root, and of the first of a loop's two children.
---@param names (string|boceto.Node)[] none of which holds another
---@param place boceto.NodePlace but not by `parent` or `position`
---@return boceto.Node[]? nodes
---@return string? message after nodes, notes on what else changed, one a line
---@return string? code
function Behaviour:move_nodes(names, place)
  failure.expect("the nodes", names, "table")
  if not next(failure.options(place, SIDES)) then
    failure.misuse("the nodes need a place (give one of " .. table.concat(SIDES, ", ") .. ")")
  end
  return placing(self, place, function()
    local nodes, sites = {}, {}
    for i, name in ipairs(names) do
      sites[i] = locate(self, name)
      nodes[i] = sites[i].part
      for k = 1, i - 1 do
        if
          tables.position(parts.all(nodes[k]), nodes[i]) or tables.position(parts.all(nodes[i]), nodes[k])
        then
          local text = "'%s' and '%s' overlap (name only the outer one, once)"
          failure.stop_at(self, nil, "invalid", text, sites[k].path, sites[i].path)
        end
      end
    end
    return nodes, sites
  end)
end

---Moves a node, with all that it holds.
---@param name string|boceto.Node
---@param place boceto.NodePlace by default last in its own parent
---@return boceto.Node? node, string? message, string? code
function Behaviour:move_node(name, place)
  return first(placing(self, place, function()
    local site = locate(self, name)
    return { site.part }, { site }
  end))
end

---Removes a node, with all that it holds.
---@param name string|boceto.Node
---@param options? { keep_place?: boolean } leave a `?` for a root, or for the first of a loop's two children
---@return boceto.Node? node, string? message, string? code
function Behaviour:remove_node(name, options)
  options = failure.options(options, { "keep_place" })
  return failure.catch(function()
    local site = locate(self, name)
    if options.keep_place then
      vacate(site)
    elseif site.field == "root" then
      failure.stop_at(self, nil, "invalid", "a tree needs its root (replace it instead)")
    else
      parts.replace(site)
    end
    return site.part
  end)
end

return { methods = Behaviour }
