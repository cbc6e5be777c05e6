-- The methods that find, add, remove, replace and move the nodes of trees, wherever those are.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local provenance = require "boceto.behaviour.provenance"
local shorthand = require "boceto.behaviour.shorthand"

local M = {}

---@class boceto.Behaviour
local Behaviour = {}
M.methods = Behaviour

---Where a node is: `holder[key]`.
---@class boceto.Site
---@field node boceto.Node
---@field path string
---@field parent? boceto.Node
---@field holder table a list of children, or what has the node as its root, tree or guard
---@field key integer|string

---What a trace calls a node.
---@param node boceto.Node
---@return string
function M.label(node)
  return node.name ~= "" and node.name or node.action or node.use or node.type or node.when or node.kind
end

local survey_level

---@param sites boceto.Site[]
---@param holder table
---@param key integer|string
---@param path string
---@param parent? boceto.Node
local function survey(sites, holder, key, path, parent)
  local node, counts = holder[key], {}
  sites[#sites + 1] = { node = node, path = path, parent = parent, holder = holder, key = key }
  if node.guard then
    survey(sites, node, "guard", path .. "/guard", node)
    counts.guard = 1
  end
  for _, child in ipairs(node.children or {}) do
    counts[M.label(child)] = (counts[M.label(child)] or 0) + 1
  end
  for i, child in ipairs(node.children or {}) do
    survey(
      sites,
      node.children,
      i,
      path .. "/" .. (counts[M.label(child)] == 1 and M.label(child) or "#" .. i),
      node
    )
  end
  if node.kind == "machine" then
    survey_level(sites, node, path .. "/")
  end
end

---@param sites boceto.Site[]
---@param level table
---@param prefix string
function survey_level(sites, level, prefix)
  for _, key in ipairs { "root", "tree" } do
    if rawget(level, key) then
      survey(sites, level, key, prefix .. M.label(level[key]))
    end
  end
  local keys = levels.keys(level)
  for _, state in ipairs(level.states) do
    survey_level(sites, state, prefix .. keys[state] .. "/")
  end
end

---@param behaviour boceto.Behaviour
---@return boceto.Site[]
local function sites_of(behaviour)
  local sites = {}
  survey_level(sites, shorthand.behaviour(behaviour), "")
  return sites
end

---The path of each node.
---@param behaviour boceto.Behaviour with no shorthand
---@return table<table, string>
function M.paths(behaviour)
  local sites, paths = {}, {}
  survey_level(sites, behaviour, "")
  for _, site in ipairs(sites) do
    paths[site.node] = site.path
  end
  return paths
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
  local found, paths, names = nil, {}, {}
  for _, site in ipairs(sites_of(behaviour)) do
    if site.node == wanted or site.path == wanted then
      return site
    elseif M.label(site.node) == wanted then
      found, paths[#paths + 1] = site, site.path
    end
    names[#names + 1] = M.label(site.node)
    names[#names + 1] = site.path
  end
  if type(wanted) ~= "string" then
    failure.expect("a node", wanted, "table")
    return refuse(behaviour, "unknown", "the node is not one of this behaviour's")
  elseif paths[2] then
    local choices = table.concat(paths, ", ")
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
  local parent = options.parent or moved and moved.parent or behaviour.root
  if not parent then
    return refuse(behaviour, "invalid", "a machine has no root (give a parent)")
  end
  local site, message, code = locate(behaviour, parent)
  if not site then
    return nil, message, code
  end
  local list = site.node.children
  if not list then
    return refuse(behaviour, "invalid", "'%s' is a leaf (put it in a sequence first)", site.path)
  elseif moved and (site.path .. "/"):sub(1, #moved.path + 1) == moved.path .. "/" then
    return refuse(behaviour, "cycle", "'%s' cannot go inside itself (choose another parent)", moved.path)
  end
  local last = #list + (moved and moved.holder == list and 0 or 1)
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

---@param site boceto.Site
local function detach(site)
  if type(site.key) == "number" then
    table.remove(site.holder, site.key --[[@as integer]])
  else
    site.holder[site.key] = nil
  end
end

---Iterates over the nodes of every tree, guards included, each before those that it holds. Gives each
---with its path and its parent.
---@return fun(): boceto.Node?, string?, boceto.Node?
function Behaviour:each_node()
  local sites, position = sites_of(self), 0
  return function()
    position = position + 1
    local site = sites[position] or {}
    return site.node, site.path, site.parent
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
  return site.node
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
  detach(site)
  table.insert(place.list, place.position, site.node)
  return site.node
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
  site.holder[site.key] = provenance.node(definition)
  return site.holder[site.key]
end

---Removes a node, with all that it holds.
---@param name string|boceto.Node
---@return boceto.Node? node, string? message, string? code
function Behaviour:remove_node(name)
  local site, message, code = locate(self, name)
  if not site then
    return nil, message, code
  elseif site.key == "root" then
    return refuse(self, "invalid", "a tree needs its root (replace it instead)")
  end
  detach(site)
  return site.node
end

return M
