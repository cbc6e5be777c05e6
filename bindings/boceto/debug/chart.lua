-- A plan as the debugger reads it: each state and node with its path. It gives up through `failure.stop`.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Chart
---@field plan boceto.Plan
---@field units boceto.Part[] by their numbers
---@field sources boceto.Sources
---@field places boceto.Part[] the states and nodes, parents first; no steps and no guards
---@field is_place table<boceto.Part, boolean>
---@field has_trees? boolean
---@field paths table<boceto.Part, string[]> as traces and logs give them
---@field labels table<boceto.Part, string> the path as text, with #N where siblings share a name
local Chart = {}
Chart.__index = Chart

---A machine that is a whole behaviour has no name of its own in a path.
---@param part boceto.Part
---@return boolean
local function is_shown(part)
  return part.kind ~= "machine" or part.parent ~= nil and part.name ~= part.parent.name
end

---@param self boceto.Chart
local function name_parts(self)
  local names = { [self.plan.root] = self.plan.root.name } -- of the states and nodes
  for _, part in ipairs(self.units) do
    local path, label = tables.copy(self.paths[part.parent] or {}), self.labels[part.parent]
    if is_shown(part) then
      path[#path + 1] = part.name
      label = (label and label .. "/" or "") .. (names[part] or part.name)
    end
    self.paths[part], self.labels[part] = path, label
    local seen = {}
    for _, inner in ipairs(names[part] and (part.tree and { part.tree } or part.children) or {}) do
      seen[inner.name] = (seen[inner.name] or 0) + 1
      names[inner] = seen[inner.name] > 1 and ("%s#%d"):format(inner.name, seen[inner.name]) or inner.name
    end
    if names[part] and is_shown(part) then
      self.places[#self.places + 1], self.is_place[part] = part, true
      self.has_trees = self.has_trees or part.kind ~= "state"
    end
  end
end

---@param repo boceto.Repository
---@param behaviour boceto.Behaviour|string
---@return boceto.Chart
function M.new(repo, behaviour)
  local plan <close> = failure.check(repo:plan(behaviour, "running"))
  local self = { sources = {}, units = {}, places = {}, is_place = {}, paths = {}, labels = {} }
  self.plan = plan:describe(self.sources)
  for _, part in ipairs(self.plan.parts) do
    self.units[part.number] = part
  end
  name_parts(setmetatable(self, Chart))
  return self
end

---A state or a node, as plain data.
---@class boceto.Spot
---@field kind string "state", or the node's kind
---@field path string[]
---@field label string names it to the debugger
---@field file? string
---@field line? integer

---@param part boceto.Part
---@return boceto.Spot
function Chart:place(part)
  local path = tables.copy(self.paths[part])
  return { kind = part.kind, path = path, label = self.labels[part], file = part.file, line = part.line }
end

---The states or nodes that a name, the end of a label or a path stands for.
---@param name string|string[]
---@return boceto.Part[]
function Chart:find(name)
  failure.expect("the name", name, "string|names")
  local text = type(name) == "table" and table.concat(name, "/") or name --[[@as string]]
  text = core.normalise(text) or text
  for _, spell in ipairs { tostring, core.fold } do
    local found, wanted = {}, spell("/" .. text:gsub("^/", ""))
    for _, part in ipairs(self.places) do
      local label = spell("/" .. self.labels[part])
      if label == wanted then
        return { part }
      end
      found[#found + 1] = label:sub(-#wanted) == wanted and part or nil
    end
    if found[1] then
      return found
    end
  end
  local hint = failure.hint(text, self:names(), "the outline lists them")
  return (
    failure.check(nil, ("'%s' has no state or node '%s'%s"):format(self.plan.name, text, hint), "unknown")
  )
end

---Every name and label that `find` takes, sorted.
---@return string[]
function Chart:names()
  local names = {}
  for _, part in ipairs(self.places) do
    names[part.name], names[self.labels[part]] = true, true
  end
  return tables.keys(names)
end

return M
