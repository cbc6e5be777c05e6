-- Links a behaviour for the rules, and ties the parts of its plan, or its faults, to their sites.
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

---Gives the plan's parts and edges what `boceto.Check` promises of them.
---@param linked boceto.Linked
---@param sites boceto.CheckSites
---@param numbers table<table, integer> of the sites, by their parts
---@return boceto.Plan
local function describe(linked, sites, numbers)
  local sources = {}
  local plan = linked:describe(sources)
  local function settle(item)
    local number = numbers[sources[item]] ---@type integer?
    if not sources[item] then -- the linker's own: a whole machine, or a step that fills a variable
      number = not item.parent and 1 or item.kind ~= "machine" and item.parent.site or nil
    end
    if number then
      local site = sites[number]
      item.own, item.site, item.path, item.file, item.line = true, number, site.path, sites.file, site.line
    end
  end
  for _, part in ipairs(plan.parts) do
    settle(part)
  end
  for _, part in ipairs(plan.parts) do
    for i, edge in ipairs(part.edges) do
      settle(edge)
      local from = edge.own and sites[edge.site].part.from == "*" and "*" or part.name
      edge.source = edge.own and tostring(edge.site) or ("%d.%d"):format(part.index, i)
      edge.label = ("'%s%s%s'"):format(
        from,
        edge.to and " --> " .. edge.to.name or "",
        edge.text and " : " .. edge.text or ""
      )
    end
  end
  return plan
end

---@param repo boceto.Repository
---@param game boceto.core.Model
---@param behaviour boceto.Behaviour with no shorthand
---@param sites boceto.CheckSites
---@return boceto.Plan? plan
---@return boceto.Finding[] faults
function M.link(repo, game, behaviour, sites)
  local numbers, findings = {}, {}
  for number, site in ipairs(sites) do
    numbers[site.part] = number
  end
  local plan <close>, _, _, faults = repository.link(repo, behaviour, game, "running", MAX_FAULTS)
  for i, fault in ipairs(faults or {}) do
    local site = sites[numbers[fault.part]]
    findings[i] = site and places.locate(sites, site, M.finding(fault)) or M.finding(fault)
  end
  return plan and describe(plan, sites, numbers), findings
end

return M
