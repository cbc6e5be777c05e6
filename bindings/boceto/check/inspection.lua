-- Looks at one behaviour: the linker's errors, and then the rules' reports. What comes of it is plain data,
-- which a worker can send and a memo can keep.
local failure = require "boceto.host.failure"
local linking = require "boceto.check.linking"
local places = require "boceto.check.sites"
local silence = require "boceto.check.silence"
local tables = require "boceto.host.tables"
local values = require "boceto.search.properties.values"
local wording = require "boceto.check.wording"

local M = {}

---@class boceto.Inspection
---@field faults? boceto.Finding[] of the linker; if there are any, no rule has run
---@field found boceto.Finding[] in the behaviour's own file, and so are the next
---@field idle boceto.Finding[] about the markers that silenced none of those
---@field in_model? { site: integer, finding: boceto.Finding }[] with no place yet
---@field notes table<string, string[]> by rule
---@field cut_short? true the built-in rules ran out of time or memory

---What is the same for every behaviour of one check.
---@class boceto.Inspector
---@field repo boceto.Repository
---@field game boceto.core.Model
---@field rules boceto.Rules
---@field sets boceto.PropertySets
---@field properties table<string, boceto.DeclaredProperty|string> those looked up so far, or why not
local Inspector = {}
Inspector.__index = Inspector

---@param repo boceto.Repository
---@param game boceto.core.Model
---@param rules boceto.Rules
---@param sets boceto.PropertySets
---@return boceto.Inspector
function M.new(repo, game, rules, sets)
  return setmetatable({ repo = repo, game = game, rules = rules, sets = sets, properties = {} }, Inspector)
end

---@param name string
---@param stored any
---@return string? fault
function Inspector:property_fault(name, stored)
  if not self.properties[name] then
    local property, fault = failure.catch(self.sets.find, self.sets, name)
    self.properties[name] = property or fault
  end
  local property = self.properties[name]
  return type(property) == "string" and property or select(2, values.read(property --[[@as table]], stored))
end

---Warns of stored values that their declarations refuse, which search would count as no match.
---@param markers boceto.Silence
---@param found boceto.Finding[] to add to
function Inspector:check_properties(markers, found)
  for _, site in ipairs(markers.sites) do
    local stored = site.part.properties
    if stored and next(stored) then
      for _, name in ipairs(tables.keys(stored)) do
        local fault = self:property_fault(name, stored[name])
        local message = fault and ("the property '%s': %s"):format(name, fault)
        found[#found + 1] = message
          and markers:place(site, { severity = "warning", code = "bad-property", message = message })
      end
    end
  end
end

---@param behaviour boceto.Behaviour a copy, which this uses up
---@param only? boceto.RuleKind by default, all the rules run
---@return boceto.Inspection
function Inspector:inspect(behaviour, only)
  local sites, found = places.of_behaviour(behaviour), {}
  sites.brief = self.rules.brief
  local plan <close>, faults = linking.link(self.repo, self.game, behaviour, sites)
  local inspection = { faults = not plan and faults or nil, found = found, idle = {}, notes = {} }
  tables.append(not plan and faults or only ~= "stateful" and found or {}, linking.disputed_prose(sites))
  if not plan then
    return inspection
  end
  local markers = silence.read(sites)
  if only ~= "stateful" then
    self:check_properties(markers, found)
  end
  local verdict = self.rules:run_behaviour(sites, plan, only, function(rule, reports, notes)
    inspection.notes[rule] = notes
    for _, report in ipairs(reports) do
      local finding = wording.finding(rule, report.finding, self.rules.brief)
      local site = math.type(report.site) == "integer" and report.site or 1
      if report.in_model then
        inspection.in_model = inspection.in_model or {}
        table.insert(inspection.in_model, { site = site, finding = finding })
      elseif not places.is_disabled(sites[site]) then
        found[#found + 1] = markers:place(sites[site] or sites[1], finding)
      end
    end
  end)
  if verdict == "complete" then
    inspection.idle = markers:idle(self.rules.resting)
  else
    local message =
      "the behaviour is too intricate to check in full (split it up, or simplify its conditions)"
    found[#found + 1] =
      markers:place(sites[1], { severity = "warning", code = "incomplete", message = message })
    inspection.cut_short = verdict == "cut short" or nil
  end
  return inspection
end

---Adds to an inspection one of the same behaviour by other rules.
---@param inspection boceto.Inspection
---@param other boceto.Inspection
function M.merge(inspection, other)
  local function key(finding)
    return ("%s %s %s %s"):format(finding.line, finding.path, finding.transition, finding.message)
  end
  local idle, still_idle = {}, {}
  for _, finding in ipairs(other.idle) do
    idle[key(finding)] = true
  end
  for _, finding in ipairs(inspection.idle) do
    still_idle[#still_idle + 1] = idle[key(finding)] and finding or nil
  end
  inspection.idle, inspection.in_model = still_idle, inspection.in_model or {}
  for _, list in ipairs { "found", "in_model" } do
    tables.append(inspection[list], other[list] or {})
  end
  tables.copy(other.notes, inspection.notes)
end

return M
