-- The places where a finding can stand: the parts of one behaviour, or of the game model.
local core = require "boceto.core"
local levels = require "boceto.behaviour.levels"
local nodes = require "boceto.behaviour.edit_nodes"
local parts = require "boceto.behaviour.parts"

local M = {}

---@class boceto.CheckSite
---@field kind string "behaviour", "state", "transition", "node", "step", "variable", "model", or a
---list of the game model
---@field part table
---@field parent? boceto.CheckSite
---@field line? integer
---@field path? string of the state or node; for a transition, of what holds its level
---@field transition? integer its position in that level
---@field list? table[] the list that holds it

---@class boceto.CheckSites: { [integer]: boceto.CheckSite }
---@field file? string
---@field behaviour? string

---@param sites boceto.CheckSites
---@param site boceto.CheckSite
---@return boceto.CheckSite
local function add(sites, site)
  site.line = core.lines[site.part] or site.parent and site.parent.line
  sites[#sites + 1] = site
  return site
end

---A behaviour's parts, each after the one that holds it.
---@param behaviour boceto.Behaviour with no shorthand
---@return boceto.CheckSites
function M.of_behaviour(behaviour)
  local sites, paths = { file = core.files[behaviour], behaviour = behaviour.name }, nodes.paths(behaviour)
  local function visit(site)
    local part, prefix = add(sites, site).part, site.path and site.path .. "/" or ""
    local function each(field, kind, path_of)
      local list = rawget(part, field) or {}
      for i, item in ipairs(list) do
        local position = kind == "transition" and i or site.transition
        local path = path_of and path_of(item) or site.path
        visit { kind = kind, part = item, parent = site, list = list, path = path, transition = position }
      end
    end
    for _, field in ipairs { "root", "tree", "guard" } do
      local node = rawget(part, field)
      if node then
        visit { kind = "node", part = node, parent = site, path = paths[node] }
      end
    end
    for _, field in ipairs(parts.STEPS) do
      each(field, "step")
    end
    each("children", "node", function(node)
      return paths[node]
    end)
    local keys = rawget(part, "states") and levels.keys(part)
    each("states", "state", function(state)
      return prefix .. keys[state]
    end)
    each("transitions", "transition")
    each("variables", "variable")
  end
  visit { kind = "behaviour", part = behaviour }
  return sites
end

---@param model boceto.Model
---@param file? string
---@return boceto.CheckSites
function M.of_model(model, file)
  local sites = { file = file }
  local whole = add(sites, { kind = "model", part = model })
  for _, list in ipairs { "sensors", "actuators", "actions", "properties", "messages", "team" } do
    for _, declared in ipairs(model[list]) do
      add(sites, { kind = list, part = declared, parent = whole })
    end
  end
  return sites
end

---Gives a finding the place of a site.
---@param sites boceto.CheckSites
---@param site boceto.CheckSite
---@param finding table
---@return boceto.Finding
function M.locate(sites, site, finding)
  finding.file, finding.line, finding.behaviour = sites.file, site.line, sites.behaviour
  finding.path, finding.transition = site.path, site.transition
  return finding
end

return M
