-- Links a behaviour for the rules. Its parts are given their sites' numbers for lines, which is how
-- the parts of the plan, and the linker's faults, are traced back even to a behaviour with no file.
local core = require "boceto.core"
local places = require "boceto.check.sites"
local repository = require "boceto.store.repository"
local shorthand = require "boceto.behaviour.shorthand"

local M = {}

local OWN = "(the behaviour in hand)"
local MAX_FAULTS = 20

---A message of the form "file:line: text" as an error.
---@param message string
---@param code? string
---@param file? string where it stands if the message does not say
---@return boceto.Finding
function M.fault(message, code, file)
  local place, line, text = message:match "^([^\n]-):(%d+): (.*)$"
  if not place and file and message:sub(1, #file + 2) == file .. ": " then
    message = message:sub(#file + 3)
  end
  return {
    file = place or file,
    line = tonumber(line) or 1,
    severity = "error",
    code = code or "invalid",
    message = text or message,
  }
end

---Takes a faulty part out, so that linking can go on to the next fault.
---@param site boceto.CheckSite
---@return boolean done
local function excise(site)
  local part = site.part
  if site.kind == "transition" or site.kind == "step" then
    for i, item in ipairs(site.list) do
      if item == part then
        return table.remove(site.list, i) ~= nil
      end
    end
  elseif site.kind == "state" and part.use then
    part.use, part.share, part.args = nil, nil, {}
    return true
  elseif site.kind == "node" and part.kind ~= "result" then
    for field in pairs(part) do
      part[field] = nil
    end
    part.kind, part.status = "result", "success"
    return true
  end
  return false
end

---Gives the plan's parts and edges what `boceto.Check` promises of them.
---@param plan boceto.Plan
---@param sites boceto.CheckSites
local function annotate(plan, sites)
  local function settle(item)
    if item.file == OWN then
      local site = sites[item.line]
      item.own, item.site, item.path, item.file, item.line = true, item.line, site.path, sites.file, site.line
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
end

---@param repo boceto.Repository
---@param game boceto.core.Model
---@param behaviour boceto.Behaviour a copy, which this uses up
---@param sites boceto.CheckSites
---@return boceto.Plan? plan
---@return boceto.Finding[] faults
function M.link(repo, game, behaviour, sites)
  core.files[behaviour] = OWN
  for number, site in ipairs(sites) do
    core.lines[site.part] = number
  end
  local faults = {}
  repeat
    local plan <close>, message, code =
      repository.link(repo, faults[1] and shorthand.behaviour(behaviour) or behaviour, game)
    if plan and not faults[1] then
      local described = plan:describe()
      annotate(described, sites)
      return described, faults
    elseif plan then
      break
    end
    local fault = M.fault(assert(message), code, OWN)
    local site = fault.file == OWN and sites[fault.line]
    faults[#faults + 1] = site and places.locate(sites, site, fault) or fault
  until not (site and excise(site)) or #faults == MAX_FAULTS
  return nil, faults
end

return M
