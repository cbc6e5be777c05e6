-- The methods that find, rename, replace and disable the nodes of trees, wherever those are.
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

---Keeps a node, with all that it holds, but has it take no part: it is skipped, and nothing in it is checked.
---@param name string|boceto.Node
---@param disabled? boolean false enables it again
---@return boceto.Node? node, string? message, string? code
function Behaviour:disable_node(name, disabled)
  failure.expect("disabled", disabled, "boolean?")
  return failure.catch(function()
    local node = locate(self, name).part
    node.disabled = disabled ~= false or nil
    return node
  end)
end

return { methods = Behaviour, locate = locate, parent_of = parent_of }
