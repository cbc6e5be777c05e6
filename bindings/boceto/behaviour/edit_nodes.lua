-- The methods that find, add, remove, replace and move the nodes of trees, wherever those are.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local parts = require "boceto.behaviour.parts"
local paths = require "boceto.behaviour.paths"
local provenance = require "boceto.behaviour.provenance"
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
---@param code string
---@param format string
---@param ... any
---@return nil, string, string
local function refuse(behaviour, code, format, ...)
  return nil, failure.place(behaviour) .. format:format(...), code
end

---@param behaviour boceto.Behaviour
---@param name string|boceto.Node
---@return boceto.Site? site, string? message, string? code
local function locate(behaviour, name)
  local wanted = type(name) == "string" and core.normalise(name) or name
  local found, matches, names = nil, {}, {}
  for _, site in ipairs(sites_of(behaviour)) do
    if site.part == wanted or site.path == wanted then
      return site
    elseif paths.label(site.part) == wanted then
      found, matches[#matches + 1] = site, site.path
    end
    names[#names + 1] = paths.label(site.part)
    names[#names + 1] = site.path
  end
  if type(wanted) ~= "string" then
    failure.expect("a node", wanted, "table")
    return refuse(behaviour, "unknown", "the node is not one of this behaviour's")
  elseif matches[2] then
    local choices = table.concat(matches, ", ")
    return refuse(behaviour, "invalid", "several nodes are called '%s' (choose from %s)", wanted, choices)
  elseif not found then
    return refuse(behaviour, "unknown", "no node '%s'%s", wanted, failure.hint(wanted, names))
  end
  return found
end

---The list that a node is to join, and its position there.
---@param behaviour boceto.Behaviour
---@param options { parent?: string|boceto.Node, position?: integer }
---@param moved? boceto.Site one that is about to leave its place
---@return { list: boceto.Node[], position: integer }? opening, string? message, string? code
local function opening(behaviour, options, moved)
  local parent = options.parent or parent_of(moved) or behaviour.root
  if not parent then
    return refuse(behaviour, "invalid", "a machine has no root (give a parent)")
  end
  local site, message, code = locate(behaviour, parent)
  if not site then
    return nil, message, code
  end
  local list = site.part.children
  if not list then
    return refuse(behaviour, "invalid", "'%s' is a leaf (put it in a sequence first)", site.path)
  elseif moved and (site.path .. "/"):sub(1, #moved.path + 1) == moved.path .. "/" then
    return refuse(behaviour, "cycle", "'%s' cannot go inside itself (choose another parent)", moved.path)
  end
  local last = #list + (moved and moved.position and parent_of(moved) == site.part and 0 or 1)
  local position = math.tointeger(options.position or last)
  if not position or position < 1 or position > last then
    return refuse(
      behaviour,
      "invalid",
      "'%s' has no position %s (use 1 to %d)",
      site.path,
      options.position,
      last
    )
  end
  return { list = list, position = position }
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
  local site, message, code = locate(self, name)
  if not site then
    return nil, message, code
  end
  return site.part
end

---Adds a node, written as in `boceto.tree`.
---@param definition table|string
---@param options? { parent?: string|boceto.Node, position?: integer } by default the root, and last
---@return boceto.Node? node, string? message, string? code
function Behaviour:add_node(definition, options)
  local place, message, code = opening(self, failure.options(options, { "parent", "position" }))
  if not place then
    return nil, message, code
  end
  table.insert(place.list, place.position, provenance.node(definition))
  return place.list[place.position]
end

---Moves a node, with all that it holds.
---@param name string|boceto.Node
---@param options { parent?: string|boceto.Node, position?: integer } by default its own parent, and last
---@return boceto.Node? node, string? message, string? code
function Behaviour:move_node(name, options)
  options = failure.options(options, { "parent", "position" })
  local site, message, code = locate(self, name)
  if not site then
    return nil, message, code
  end
  local place, fault, kind = opening(self, options, site)
  if not place then
    return nil, fault, kind
  end
  parts.replace(site)
  table.insert(place.list, place.position, site.part)
  return site.part
end

---Puts a new node in the place of one. To wrap a node, name it in the definition.
---
---    tree:replace_node("Shoot", { tree:node "Shoot", cooldown = 500 })
---@param name string|boceto.Node
---@param definition table|string
---@return boceto.Node? node the new one
---@return string? message, string? code
function Behaviour:replace_node(name, definition)
  local site, message, code = locate(self, name)
  if not site then
    return nil, message, code
  end
  local node = provenance.node(definition)
  parts.replace(site, node)
  return node
end

---Removes a node, with all that it holds.
---@param name string|boceto.Node
---@return boceto.Node? node, string? message, string? code
function Behaviour:remove_node(name)
  local site, message, code = locate(self, name)
  if not site then
    return nil, message, code
  elseif site.field == "root" then
    return refuse(self, "invalid", "a tree needs its root (replace it instead)")
  end
  parts.replace(site)
  return site.part
end

return { methods = Behaviour }
