-- The methods that find, add, remove, rename, replace and move the nodes of trees, wherever those are.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local parts = require "boceto.behaviour.parts"
local paths = require "boceto.behaviour.paths"
local provenance = require "boceto.behaviour.provenance"
local schema = require "boceto.behaviour.schema"
local shorthand = require "boceto.behaviour.shorthand"

---@class boceto.Behaviour
local Behaviour = {}

---@param behaviour boceto.Behaviour
---@return boceto.Site[] sites of its nodes
local function sites_of(behaviour)
  local sites = {}
  for _, site in ipairs(paths.sites(shorthand.behaviour(behaviour), parts.DRAWN)) do
    sites[#sites + 1] = site.kind == "node" and site or nil
  end
  return sites
end

---@param site? boceto.Site
---@return boceto.Node? node the one that holds it, if a node does
local function parent_of(site)
  return site and site.parent.kind == "node" and site.parent.part or nil
end

---@param behaviour boceto.Behaviour
---@param name string|boceto.Node
---@return boceto.Site
local function locate(behaviour, name)
  return paths.find(behaviour, "node", sites_of(behaviour), name)
end

---The list that a node is to join, and its position there.
---@param behaviour boceto.Behaviour
---@param options { parent?: string|boceto.Node, position?: integer }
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
  elseif moved and (site.path .. "/"):sub(1, #moved.path + 1) == moved.path .. "/" then
    local text = "'%s' cannot go inside itself (choose another parent)"
    failure.stop_at(behaviour, nil, "cycle", text, moved.path)
  end
  local last = #list + (moved and moved.position and parent_of(moved) == site.part and 0 or 1)
  local position = math.tointeger(options.position or last)
  if not position or position < 1 or position > last then
    local text = "'%s' has no position %s (use 1 to %d)"
    failure.stop_at(behaviour, nil, "invalid", text, site.path, options.position, last)
  end
  return list, position --[[@as integer]]
end

---If a new node wraps the one that it replaces, it takes over what their parent weighs that one by.
---@param site boceto.Site
---@param node boceto.Node
local function hoist_weight(site, node)
  local old, field = site.part, schema.weight_field(parent_of(site))
  if not field or old[field.name] == nil then
    return
  end
  parts.walk(node, function(inner, holder)
    if inner ~= node and inner[field.name] == old[field.name] and paths.label(inner) == paths.label(old) then
      node[field.name] = node[field.name] or old[field.name]
      schema.drop_weights(inner, holder)
    end
  end)
end

---Iterates over the nodes of every tree, guards included, each before those that it holds. Gives each
---with its path and its parent.
---@return fun(): boceto.Node?, string?, boceto.Node?
function Behaviour:each_node()
  local sites, position = sites_of(self), 0
  return function()
    position = position + 1
    local site = sites[position]
    return site and site.part, site and site.path, parent_of(site)
  end
end

---Finds a node by its path, such as "priority/Fight/#2", or at any depth by what a trace calls it.
---@param name string|boceto.Node a node of this behaviour stands for itself
---@return boceto.Node? node, string? message, string? code
function Behaviour:node(name)
  return failure.catch(function()
    return locate(self, name).part
  end)
end

---Adds a node, written as in `boceto.tree`.
---@param definition table|string
---@param options? { parent?: string|boceto.Node, position?: integer } by default the root, and last
---@return boceto.Node? node, string? message, string? code
function Behaviour:add_node(definition, options)
  options = failure.options(options, { "parent", "position" })
  return failure.catch(function()
    local list, position = opening(self, options)
    table.insert(list, position, provenance.node(definition))
    return list[position]
  end)
end

---Moves a node, with all that it holds.
---@param name string|boceto.Node
---@param options { parent?: string|boceto.Node, position?: integer } by default its own parent, and last
---@return boceto.Node? node, string? message, string? code
function Behaviour:move_node(name, options)
  options = failure.options(options, { "parent", "position" })
  return failure.catch(function()
    local site = locate(self, name)
    local list, position = opening(self, options, site)
    parts.replace(site)
    table.insert(list, position, site.part)
    return site.part
  end)
end

---Puts a new node in the place of one. The definition may hold that one.
---
---    tree:replace_node("Shoot", { tree:node "Shoot", cooldown = 500 })
---@param name string|boceto.Node
---@param definition table|string
---@return boceto.Node? node the new one
---@return string? message, string? code
function Behaviour:replace_node(name, definition)
  return failure.catch(function()
    local site, node = locate(self, name), provenance.node(definition)
    hoist_weight(site, node)
    parts.replace(site, node)
    return node
  end)
end

---Removes a node, with all that it holds.
---@param name string|boceto.Node
---@return boceto.Node? node, string? message, string? code
function Behaviour:remove_node(name)
  return failure.catch(function()
    local site = locate(self, name)
    if site.field == "root" then
      failure.stop_at(self, nil, "invalid", "a tree needs its root (replace it instead)")
    end
    parts.replace(site)
    return site.part
  end)
end

---Names a node, or with "" takes its name away.
---@param name string|boceto.Node
---@param new_name string
---@return boceto.Node? node, string? message, string? code
function Behaviour:rename_node(name, new_name)
  failure.expect("the new name", new_name, "string")
  return failure.catch(function()
    local node = locate(self, name).part
    node.name = new_name ~= "" and failure.check(core.normalise(new_name)) or nil
    return node
  end)
end

return { methods = Behaviour, locate = locate }
