-- Names the sites of a behaviour with the paths that editing, findings, queries and differences give, and
-- finds a site by its path.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"

local M = {}

---What a trace calls a node.
---@param node boceto.Node
---@return string
function M.label(node)
  return node.name ~= "" and node.name or node.action or node.use or node.type or node.when or node.kind
end

---@param path? string
---@param step string
---@return string
local function below(path, step)
  return path and path .. "/" .. step or step
end

---How many of a node's children each label would stand for, counting its guard.
---@param node boceto.Node
---@param list boceto.Node[]
---@return table<string, integer>
local function count_labels(node, list)
  local counts = { guard = node.guard and 1 }
  for _, child in ipairs(list) do
    local label = M.label(child)
    counts[label] = (counts[label] or 0) + 1
  end
  return counts
end

---As `parts.sites`, each with its `path`. A behaviour has none, and what is neither a state nor a node has
---that of what holds it.
---@param behaviour table with no shorthand
---@param route? boceto.PartRoute
---@return boceto.Site[]
function M.sites(behaviour, route)
  local sites, counts = parts.sites(behaviour, route), {}
  for i = 2, #sites do
    local site = sites[i]
    local parent = site.parent --[[@as boceto.Site]]
    local step
    if site.kind == "state" then
      step = levels.key(parent, site.part)
    elseif site.kind == "node" and site.position then
      local list = parent.part[site.field]
      counts[list], step = counts[list] or count_labels(parent.part, list), M.label(site.part)
      step = counts[list][step] == 1 and step or "#" .. site.position
    elseif site.kind == "node" then
      step = site.field == "guard" and "guard" or M.label(site.part)
    end
    site.path = step and below(parent.path, step) or parent.path
  end
  return sites
end

---Finds a state or a node by its table, by its path, or else by a label that it alone has. It stops if it cannot.
---@param behaviour table
---@param kind "state"|"node"
---@param sites boceto.Site[] all those of that kind, with their paths
---@param name string|table
---@param resolve? fun(path: string): table? knows other ways to spell a path
---@return boceto.Site
function M.find(behaviour, kind, sites, name, resolve)
  local wanted = type(name) == "string" and core.normalise(name) or name
  local label_of = kind == "state" and levels.label or M.label
  local found, matches, names = nil, {}, {}
  for _, site in ipairs(sites) do
    local label = label_of(site.part)
    if site.part == wanted or site.path == wanted then
      return site
    elseif label == wanted then
      found, matches[#matches + 1] = site, site.path
    end
    names[#names + 1] = label
    names[#names + 1] = site.path
  end
  if type(wanted) ~= "string" then
    failure.expect("a " .. kind, wanted, "table")
    failure.stop_at(behaviour, nil, "unknown", "the %s is not one of this behaviour's", kind)
  end
  ---@cast wanted string
  local resolved = resolve and resolve(wanted)
  if resolved then
    return M.find(behaviour, kind, sites, resolved)
  elseif matches[2] then
    local text = "several %ss are called '%s' (choose from %s)"
    failure.stop_at(behaviour, nil, "invalid", text, kind, wanted, table.concat(matches, ", "))
  elseif not found and behaviour.of then
    local text = "a variant has no %s '%s' of its own (look in '%s', which it is a variant of)"
    failure.stop_at(behaviour, nil, "unknown", text, kind, wanted, behaviour.of)
  elseif not found then
    failure.stop_at(behaviour, nil, "unknown", "no %s '%s'%s", kind, wanted, failure.hint(wanted, names))
  end
  return found --[[@as boceto.Site]]
end

---The ends of a transition.
---@class boceto.TransitionEnds
---@field source? boceto.State
---@field target? boceto.State
---@field from string the path of its source, or "*" after that of its level
---@field to? string

---The same, but the path of a transition and of its steps is "FROM --> TO", and the behaviour's is "".
---@param behaviour table with no shorthand
---@return boceto.Site[] sites
---@return table<boceto.Transition, boceto.TransitionEnds> arrows
function M.with_arrows(behaviour)
  local sites, paths, arrows = M.sites(behaviour), {}, {}
  for _, site in ipairs(sites) do
    paths[site.part] = site.path
  end
  for _, site in ipairs(sites) do
    if site.kind == "transition" then
      local level, transition = assert(site.parent), site.part
      local source, target =
        levels.endpoint(level, transition, "from"), levels.endpoint(level, transition, "to")
      local from, to = paths[source] or below(level.path, transition.from), paths[target] or transition.to
      arrows[transition] = { source = source, target = target, from = from, to = to }
      site.path = ("%s --> %s"):format(from, to or "(stay)")
    elseif site.kind == "step" then
      site.path = site.parent.path
    end
  end
  sites[1].path = ""
  return sites, arrows
end

return M
