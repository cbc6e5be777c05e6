-- A plan as the debugger reads it: each state and node with its path, and the runtime's numbers.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Chart
---@field plan boceto.Plan
---@field units boceto.Part[] by the runtime's number
---@field numbers table<boceto.Part, integer>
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

---Visits parts in the order in which `put_unit` of core/model/compile.c numbers them.
---spec/debug/debugger_spec.lua holds the two together.
---@param self boceto.Chart
---@param part boceto.Part
---@param place boolean
---@param name? string
local function add(self, part, place, name)
  table.insert(self.units, part)
  self.numbers[part] = #self.units
  local path, label = tables.copy(self.paths[part.parent] or {}), self.labels[part.parent]
  if is_shown(part) then
    path[#path + 1] = part.name
    label = (label and label .. "/" or "") .. (name or part.name)
    self.is_place[part] = place
    self.has_trees = self.has_trees or place and part.kind ~= "state"
    self.places[#self.places + 1] = place and part or nil
  end
  self.paths[part], self.labels[part] = path, label

  local lists = part.kind == "state" and { part.entry, part.actions, part.exit }
    or { { part.guard }, part.entry, part.on_success, part.on_failure, part.on_halt }
  for _, list in ipairs(lists) do
    for _, step in ipairs(list) do
      add(self, step, false)
    end
  end
  if part.tree then
    add(self, part.tree, place)
  end
  local seen = {}
  for _, child in ipairs(part.children) do
    seen[child.name] = (seen[child.name] or 0) + 1
    add(self, child, place, seen[child.name] > 1 and ("%s#%d"):format(child.name, seen[child.name]) or nil)
  end
  for _, edge in ipairs(part.edges) do
    for _, step in ipairs(edge.actions) do
      add(self, step, false)
    end
  end
end

---@param repo boceto.Repository
---@param behaviour boceto.Behaviour|string
---@return boceto.Chart? chart, string? message, string? code
function M.new(repo, behaviour)
  local plan <close>, message, code = repo:plan(behaviour, "running")
  if not plan then
    return nil, message, code
  end
  local self = { plan = plan:describe(), units = {}, numbers = {}, places = {}, is_place = {} }
  self.paths, self.labels = {}, {}
  add(setmetatable(self, Chart), self.plan.root, true)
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
---@return boceto.Part[]? parts, string? message, string? code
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
  return nil, ("'%s' has no state or node '%s'%s"):format(self.plan.name, text, hint), "unknown"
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
