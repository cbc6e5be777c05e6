-- Links a behaviour for the rules, and ties its faults to their sites.
local places = require "boceto.check.sites"
local repository = require "boceto.store.repository"

local M = {}

local MAX_FAULTS = 20

---@param fault boceto.Fault
---@return boceto.Finding
function M.finding(fault)
  return {
    file = fault.file,
    line = fault.line or 1,
    severity = "error",
    code = fault.code,
    message = fault.message,
  }
end

---@param repo boceto.Repository
---@param game boceto.core.Model
---@param behaviour boceto.Behaviour with no shorthand
---@param sites boceto.CheckSites
---@return boceto.Linked? plan
---@return boceto.Finding[] faults
function M.link(repo, game, behaviour, sites)
  local plan, _, _, faults = repository.link(repo, behaviour, game, "running", MAX_FAULTS)
  local site_of, findings = {}, {}
  for _, site in ipairs(faults and sites or {}) do
    site_of[site.part] = site
  end
  for i, fault in ipairs(faults or {}) do
    local site = site_of[fault.part]
    findings[i] = site and places.locate(sites, site, M.finding(fault)) or M.finding(fault)
  end
  return plan, findings
end

return M
