-- Random edits of a random behaviour, to load its saved states into.
--
-- They keep clear of the cases in which generated code cannot do as the runtime does: what they remove
-- has no steps for leaving it and no markers, and they leave every node that could be running able to run.
local Dice = require "boceto.host.random_numbers"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

local ACTIONS = { "Walk", "Run", "Look Around", "Hide" }
local BRANCHES = schema.of_class "branch"

---Readies a behaviour for editing. A node with no name pairs with the next of its kind once it is
---removed, so only actions are left without one.
---@param behaviour boceto.Behaviour
function M.prepare(behaviour)
  table.insert(behaviour.variables, { name = "spare", type = "number", default = 3 })
  for i, site in ipairs(parts.sites(behaviour, parts.DRAWN)) do
    local part = site.part
    part.exit, part.on_halt = part.exit and {}, part.on_halt and {}
    part.name = part.name or part.kind ~= "action" and "Node" .. i or nil
  end
end

---@class boceto.Editing: boceto.Dice
---@field behaviour table
---@field added integer names so far
---@field charts? boolean it may give a level regions, or take them away
local Editing = setmetatable({}, Dice)
Editing.__index = Editing

---@return string
function Editing:name()
  self.added = self.added + 1
  return "New" .. self.added
end

---@return table
function Editing:action()
  return { kind = "action", action = self:pick(ACTIONS) }
end

---@return table
function Editing:new_state()
  return { name = self:name(), entry = { self:action() }, actions = { self:action() } }
end

---@param list table[]
function Editing:reorder(list)
  local item = table.remove(list, self:integer(1, #list))
  table.insert(list, self:integer(1, #list + 1), item)
end

---@param level table
local function toggle_regions(level)
  local kept = {}
  level.regions = not level.regions or nil
  for i, state in ipairs(level.states) do
    state.initial = i == 1 or nil
  end
  for _, transition in ipairs(level.transitions) do
    kept[#kept + 1] = transition.from ~= "*" and transition or nil
  end
  level.transitions = kept
end

---@param level table
function Editing:level(level)
  local states, choice = level.states, self:integer(1, 7)
  local at = self:integer(1, #states)
  local state = states[at]
  if self.charts and self:chance(30) then
    toggle_regions(level)
  elseif state.marker and choice ~= 3 then
    self:reorder(states)
  elseif choice == 1 then
    table.insert(states, at, self:new_state())
    table.insert(level.transitions, { from = state.name, to = states[at].name, when = "p and q" })
    table.insert(level.transitions, { from = states[at].name, to = state.name, when = "r" })
  elseif choice == 2 and states[2] and not state.final then
    table.remove(states, at)
  elseif choice == 3 then
    state.name = self:name()
  elseif choice == 4 then
    for _, other in ipairs(states) do
      other.initial = other == state or nil
    end
  elseif choice == 5 then
    level.history = self:pick { false, "shallow", "deep" } or nil
  elseif choice == 6 then
    table.insert(level.transitions, 1, { from = state.name, to = states[1].name, when = "elapsed() >= 60" })
  else
    self:reorder(states)
  end
end

---@param state table one with no states inside
function Editing:leaf(state)
  local choice = self:integer(1, 3)
  if choice == 1 and not state.final then
    state.actions, state.tree, state.states, state.transitions =
      {}, nil, { self:new_state(), self:new_state() }, {}
  elseif choice == 2 and state.actions[1] then
    table.remove(state.actions, 1)
  elseif not state.tree then
    table.insert(state.actions, 1, self:action())
  end
end

---@param node table
function Editing:branch(node)
  local children, choice = node.children, self:integer(1, 4)
  local at = self:integer(1, #children)
  if choice == 1 then
    table.insert(children, at, self:action())
  elseif choice == 2 then
    self:reorder(children)
  elseif not children[at].guard or children[at].guard.kind == "condition" then
    table.remove(children, at)
    table.insert(children, self:integer(1, #children + 1), self:action())
  end
end

---@param part table
function Editing:part(part)
  if part.marker then
    return
  elseif part.use then
    part.use = self:chance(70) and part.use:gsub("%d$", "%0E") or part.use
    part.args = part.use:find "E$" and tables.copy(part.args or {}, { fresh = "y + 10" }) or part.args
  elseif (part.states or {})[1] then
    self:level(part)
  elseif not part.kind then
    self:leaf(part)
  elseif BRANCHES[part.kind] then
    self:branch(part)
  elseif part.kind == "loop" and part.children[2] then
    self:reorder(part.children)
  elseif part ~= self.behaviour then
    part.name = self:name()
  end
end

---Adds one, retypes one, moves one, and changes a default.
function Editing:variables()
  local variables = self.behaviour.variables
  for _, variable in ipairs(variables) do
    variable.default = variable.name == "n" and self:integer(4, 6) or variable.default
    if variable.name == "spare" then
      variable.type, variable.default = "boolean", true
    end
  end
  table.insert(variables, 1, { name = "fresh", type = "number", default = 7 })
  self:reorder(variables)
end

---An edited copy, which may not be valid. Its name ends in E, and so do those of the library
---behaviours that it may use in place of the original's.
---@param behaviour boceto.Behaviour as `prepare` left it
---@param seed integer
---@return boceto.Behaviour
function M.edited(behaviour, seed)
  local editing = tables.copy({ behaviour = tables.deep_copy(behaviour), added = 0 }, Dice.new(seed))
  setmetatable(editing, Editing)
  editing.behaviour.name = behaviour.name .. "E"
  for _, site in ipairs(parts.sites(behaviour, parts.DRAWN)) do
    editing.charts = editing.charts or site.part.regions
  end
  local share, joins = editing:pick { 20, 50 }, levels.joins(editing.behaviour)
  for _, site in ipairs(parts.sites(editing.behaviour, parts.DRAWN)) do
    if editing:chance(share) then
      editing:part(site.part)
    end
  end
  levels.rejoin(editing.behaviour, joins)
  if behaviour.variables[1] then
    editing:variables()
  end
  return editing.behaviour
end

return M
