-- Works the sketch of a machine into a case. The unit is a state of the sketch's top level: either the
-- case has a counterpart for it, or it is added whole.
local anatomy = require "boceto.reuse.anatomy"
local drafts = require "boceto.reuse.draft"
local failure = require "boceto.host.failure"
local ids = require "boceto.behaviour.ids"
local levels = require "boceto.behaviour.levels"
local tables = require "boceto.host.tables"
local transitions = require "boceto.reuse.transitions"

local M = {}

local STATE_FIELDS = { "description", "allow", "entry", "exit", "final", "properties" }

---@class boceto.Merging
---@field draft boceto.Draft
---@field home boceto.FlatSite the machine that is edited: the case, or one within its tree
---@field added table<boceto.FlatSite, true> the units that are added
local Merging = {}
Merging.__index = Merging

---@param place boceto.FlatSite
---@return boceto.FlatSite
local function machine_of(place)
  return place.kind == "state" and machine_of(assert(place.parent)) or place
end

---@param drawn boceto.FlatSite
---@return boceto.FlatSite
function Merging:unit(drawn)
  local units = self.draft.sketch.top.inner
  return tables.position(units, drawn) and drawn or self:unit(assert(drawn.parent))
end

---The state of the case that stands for a flat node of the sketch, if it is in the machine being edited.
---@param node integer
---@return boceto.FlatSite?
function Merging:state_for(node)
  local image = self.draft:image(node)
  local state = image and anatomy.outermost(image)
  return state and state.kind == "state" and machine_of(state) == (self.home or machine_of(state)) and state
    or nil
end

---Whether a transition of the sketch is drawn inside one unit.
---@param join boceto.Join
---@return boolean
function Merging:is_inner(join)
  return join.level.kind ~= "behaviour" and (not join.to or self:unit(join.to) == self:unit(join.level))
end

---@param unit boceto.FlatSite
---@return boolean
function Merging:has_counterpart(unit)
  local draft = self.draft
  if not unit.inner[1] then
    local state = self:state_for(unit.first)
    return state ~= nil and (not state.folded or draft.match.nodes[unit.first].cost == 0)
  end
  for node = unit.first, unit.last do
    local drawn = anatomy.outermost(draft.sketch.nodes[node])
    if drawn.kind == "state" and machine_of(drawn) == draft.sketch.top and not self:state_for(node) then
      return false
    end
  end
  return draft:has_whole(unit, function(edge)
    return not draft.sketch.edges[edge] or self:is_inner(draft.sketch.edges[edge].join)
  end)
end

---@param level boceto.Level
---@param state table
---@param name string
local function name_freely(level, state, name)
  local taken, free, count = {}, name, 1
  for _, other in ipairs(level.states) do
    taken[levels.label(other)] = taken[levels.label(other)] or other ~= state
  end
  while taken[free] do
    count = count + 1
    free = ("%s %d"):format(name, count)
  end
  state.name = free
end

---@param drawn boceto.FlatSite
---@return string
local function title(drawn)
  local name = drawn.names[#drawn.names]:gsub("^%?", ""):gsub("(.)#%d+$", "%1")
  return name == "" and "New state" or name
end

---@param unit boceto.FlatSite a leaf
function Merging:update_state(unit)
  local draft, state = self.draft, assert(self:state_for(unit.first))
  local old, new = state.part.actions, unit.part.actions
  local relabelled = draft.match.nodes[unit.first].cost > 0
  local detailed = false
  for _, step in ipairs(state.folded and {} or new) do
    detailed = detailed or step.kind ~= "action" or next(step.args or {}) ~= nil
  end
  if relabelled or detailed and not tables.equal(old, new) then
    draft:open(assert(state.parent), unit)
    local before, after = drafts.spell(old), drafts.spell(new)
    draft:note { edit = "change", what = "state", path = state.names, before = before, after = after }
    state.part.name, state.part.actions = state.names[#state.names], new
  end
  if relabelled then -- its name and description told of what it ran before
    name_freely(state.parent.part, state.part, title(unit))
    state.part.description = nil
  end
  draft:overlay(state, unit, STATE_FIELDS)
end

---The level that holds all the counterparts that a unit has arrows with, or else the top.
---@param unit boceto.FlatSite
---@return boceto.FlatSite
function Merging:level_for(unit)
  local level
  for _, edge in ipairs(self.draft.sketch.flat.edges) do
    local from, to =
      self:unit(self.draft.sketch.nodes[edge.from]), self:unit(self.draft.sketch.nodes[edge.to])
    local other = from == unit and not self.added[to] and edge.to
      or to == unit and not self.added[from] and edge.from
    local outer = other and assert(self:state_for(other)).parent
    level = not outer and level or (level or outer) == outer and outer or outer and self.home
  end
  local holder = level
  while holder and holder ~= self.home do
    level, holder = holder.used and holder.parent or level, holder.parent
  end
  return level or self.home
end

---@param unit boceto.FlatSite
function Merging:add_state(unit)
  local level, state = self:level_for(unit), unit.part
  self.draft:open(level, unit)
  if level.part.regions then
    local text = "'%s' would be a region of '%s' (join it to the states of one region)"
    failure.stopf("invalid", text, title(unit), level.part.name or "the machine")
  end
  ids.number({ state }, level.part)
  state.initial = nil
  name_freely(level.part, state, title(unit))
  table.insert(level.part.states, state)
  unit.parent = level
  local empty = not (unit.inner[1] or state.actions[1] or state.final)
  self.draft:note { edit = "add", what = "state", path = anatomy.path_of(unit), guess = empty or nil }
end

---@param unit boceto.FlatSite the sketch's initial state
---@param marked boolean the designer said so, and did not just name it first
function Merging:start_at(unit, marked)
  local entered = false
  for _, join in ipairs(self.draft.sketch.joins) do
    entered = entered or join.to == unit and join.from ~= unit
  end
  if not (marked or self.added[unit] and not entered) then
    return
  end
  local state = self.added[unit] and unit or assert(self:state_for(unit.first))
  while state.parent ~= self.home do
    state = assert(state.parent)
  end
  if not (state.part.initial or self.home.part.regions) then
    self.draft:open(self.home, unit)
    for _, other in ipairs(self.home.part.states) do
      other.initial = other == state.part or nil
    end
    self.draft:note { edit = "start", what = "state", path = anatomy.path_of(state) }
  end
end

---@param draft boceto.Draft
---@param marked boolean whether the sketch's initial state was chosen on purpose
function M.merge(draft, marked)
  local top, units, start = draft.case.top, draft.sketch.top.inner, nil
  local self = setmetatable({ draft = draft, added = {} }, Merging)
  if anatomy.is_level(top) then
    self.home = top
  end
  for _, unit in ipairs(units) do
    local state = self:state_for(unit.first)
    self.home, start = self.home or state and machine_of(state), unit.part.initial and unit or start
  end
  local text =
    "the sketch is a machine, and matches no state of the tree '%s' (draw a tree, or insert it as a state)"
  failure.check(self.home or nil, text:format(draft.case.behaviour.name), "invalid")
  for _, unit in ipairs(units) do
    self.added[unit] = not self:has_counterpart(unit) or nil
  end
  for _, unit in ipairs(units) do
    if self.added[unit] then
      self:add_state(unit)
    elseif not unit.inner[1] then
      self:update_state(unit)
    end
  end
  local joins = transitions.carry(self)
  self:start_at(assert(start), marked)
  draft:address(joins)
end

return M
