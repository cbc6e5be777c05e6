-- Finds the states, nodes and transitions of one version of a behaviour in a later one, whatever they are called there.
local lineages = require "boceto.behaviour.lineage"
local tables = require "boceto.host.tables"

local M = {}

---What each written part of the later version was.
---@param old boceto.Chart
---@param new boceto.Chart
---@return table<table, table>
local function earlier_parts(old, new)
  local olds, earlier = tables.by_name(old.documents), {}
  for _, document in ipairs(new.documents) do
    local before = olds[document.name == new.plan.name and old.plan.name or document.name]
    for part, was in pairs(before and lineages.trace(document, before, true).earlier or {}) do
      earlier[part] = was
    end
  end
  return earlier
end

---Tells a site from all others by what it was written as, and by the parts that use its behaviour.
---@param chart boceto.Chart
---@param site boceto.BreakSite
---@param earlier table<table, table>
---@return string
local function identity(chart, site, earlier)
  local function spell(made)
    local written = chart.sources[made]
    return ("%p"):format(earlier[written] or written or made)
  end
  local edge, outer = site.part.edges[site.transition], site.part.parent
  local text = spell(site.part) .. (edge and " > " .. spell(edge) or "")
  while outer do
    text, outer = outer.use and text .. " in " .. spell(outer) or text, outer.parent
  end
  return text
end

---Makes a function that gives what a site has become, or nil if it is gone.
---@param old boceto.Chart
---@param new boceto.Chart
---@return fun(site: boceto.BreakSite): boceto.BreakSite?
function M.between(old, new)
  local earlier, successors = earlier_parts(old, new), {}
  for _, part in ipairs(new.places) do
    for transition = 0, #part.edges do
      local site = { part = part, transition = transition }
      successors[identity(new, site, earlier)] = site
    end
  end
  return function(site)
    return successors[identity(old, site, {})]
  end
end

return M
