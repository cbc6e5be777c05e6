-- The places where a finding can stand: the parts of one behaviour, or of the game model.
local core = require "boceto.core"
local paths = require "boceto.behaviour.paths"
local schema = require "boceto.behaviour.schema"

local M = {}

---@class boceto.CheckSites: { [integer]: boceto.Site }
---@field file? string
---@field behaviour? string
---@field brief? boolean findings get no `address`

---@param sites boceto.CheckSites
---@return boceto.CheckSites
local function with_lines(sites)
  for _, site in ipairs(sites) do
    site.line = core.lines[site.part] or site.parent and site.parent.line
  end
  return sites
end

---A behaviour's parts, each after the one that holds it.
---@param behaviour boceto.Behaviour with no shorthand
---@return boceto.CheckSites
function M.of_behaviour(behaviour)
  local sites = paths.sites(behaviour) --[[@as boceto.CheckSites]]
  sites.file, sites.behaviour = core.files[behaviour], behaviour.name
  return with_lines(sites)
end

---The game model, and then what it declares. The kind of each is the list that has it.
---@param model boceto.Model
---@param file? string
---@return boceto.CheckSites
function M.of_model(model, file)
  local sites = { { kind = "model", part = model }, file = file }
  for _, field in ipairs(schema.shapes["game model"]) do
    for i, declared in ipairs(field.shape and model[field.name] or {}) do
      sites[#sites + 1] =
        { kind = field.name, part = declared, parent = sites[1], field = field.name, position = i }
    end
  end
  return with_lines(sites)
end

---The position in its level of the transition that a site is, or is a step of.
---@param site? boceto.Site
---@return integer?
function M.transition(site)
  return site and (site.kind == "transition" and site.position or M.transition(site.parent))
end

---Whether a site is, or is within, a disabled node, of which nothing is reported.
---@param site? boceto.Site
---@return boolean
function M.is_disabled(site)
  return site ~= nil and (site.part.disabled or M.is_disabled(site.parent))
end

---@param site boceto.Site
---@return (string|integer)[]
local function address(site)
  local keys = site.parent and address(site.parent) or {}
  keys[#keys + 1] = site.field
  keys[#keys + 1] = site.position
  return keys
end

---Gives a finding the place of a site.
---@param sites boceto.CheckSites
---@param site boceto.Site
---@param finding table
---@return boceto.Finding
function M.locate(sites, site, finding)
  finding.file, finding.line, finding.behaviour = sites.file, site.line, sites.behaviour
  finding.path, finding.transition = site.path, M.transition(site)
  finding.address = not sites.brief and address(site) or nil
  return finding
end

return M
