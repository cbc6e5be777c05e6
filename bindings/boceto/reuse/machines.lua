-- Works the sketch of a machine into a case, one unit at a time.
local Units = require "boceto.reuse.units"
local anatomy = require "boceto.reuse.anatomy"
local drafts = require "boceto.reuse.draft"
local failure = require "boceto.host.failure"
local ids = require "boceto.behaviour.ids"
local levels = require "boceto.behaviour.levels"
local tables = require "boceto.host.tables"
local transitions = require "boceto.reuse.transitions"

local M = {}

local STATE_FIELDS = { "description", "allow", "entry", "exit", "final", "properties" }
local FRAME_FIELDS = { "history", table.unpack(STATE_FIELDS) }

---@class boceto.Merging: boceto.Units
local Merging = setmetatable({}, Units)
Merging.__index = Merging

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

---The region that a state of the case is in, if there is one within `floor`.
---@param state boceto.FlatSite
---@param floor boceto.FlatSite
---@return boceto.FlatSite level or else `floor`
local function region_of(state, floor)
  while state ~= floor and not (anatomy.is_level(state) and anatomy.has_regions(assert(state.parent))) do
    state = assert(state.parent)
  end
  return state
end

---The level that holds all the counterparts that a unit has arrows with, or else its region or the top.
---@param unit boceto.FlatSite
---@return boceto.FlatSite
function Merging:level_for(unit)
  local floor, sketch = assert(self:frame(assert(unit.parent))), self.draft.sketch
  if anatomy.has_regions(assert(unit.parent)) then
    return floor
  end
  local level, agree = nil, true
  for _, edge in ipairs(sketch.flat.edges) do
    local from, to = self:unit(sketch.nodes[edge.from]), self:unit(sketch.nodes[edge.to])
    local other = from == unit and not self.added[to] and edge.to
      or to == unit and not self.added[from] and edge.from
    local outer = other and assert(self:state_for(other)).parent
    if outer then
      level, agree = anatomy.meet(level or outer, outer), agree and (level or outer) == outer
    end
  end
  level, agree = level or self.anchors[unit] and self.anchors[unit].parent, level and agree
  level = not anatomy.within(level, floor) and floor
    or agree and assert(level)
    or region_of(assert(level), floor)
  local holder = level
  while holder ~= floor do
    level, holder = holder.used and assert(holder.parent) or level, assert(holder.parent)
  end
  while level ~= floor and anatomy.has_regions(level) do
    level = assert(level.parent)
  end
  return level
end

---Makes a drawn state or marker one of a level of the case.
---@param drawn boceto.FlatSite
---@param level boceto.FlatSite
local function adopt(drawn, level)
  ids.number({ drawn.part }, level.part)
  drawn.part.initial = nil
  name_freely(level.part, drawn.part, title(drawn))
  table.insert(level.part.states, drawn.part)
  drawn.home = level
end

---Gives a marker of the top or of a frame a counterpart: one of its kind that is there, or else itself.
---@param marker boceto.FlatSite
function Merging:add_marker(marker)
  local level, found, taken = assert(self:frame(assert(marker.parent))), nil, {}
  for _, other in pairs(self.markers) do
    taken[other] = true
  end
  for _, other in ipairs(level.markers) do
    found = found or other.part.marker == marker.part.marker and not taken[other] and other or nil
  end
  self.markers[marker] = found or marker
  if not found then
    self.draft:open(level, marker)
    adopt(marker, level)
    self.draft:note {
      edit = "add",
      what = "state",
      path = anatomy.path_of(marker),
      after = marker.part.marker .. " marker",
    }
  end
end

---@param unit boceto.FlatSite
function Merging:add_state(unit)
  local level, state = self:level_for(unit), unit.part
  self.draft:open(level, unit)
  local is_region = anatomy.has_regions(assert(unit.parent))
  if level.part.regions and not is_region then
    local text = "'%s' would be a region of '%s' (join it to the states of one region)"
    local can_wrap = not (level.parent or self.draft.frames[self.draft.sketch.top])
    failure.stopf(can_wrap and drafts.WRAP or "invalid", text, title(unit), level.part.name or "the machine")
  end
  adopt(unit, level)
  for _, place in ipairs(self.draft.typed and self.draft.sketch.places or {}) do
    if place ~= unit and anatomy.within(place, unit) and not place.parent.copies then
      name_freely(assert(place.parent).part, place.part, title(place))
    end
  end
  local empty = not (unit.inner[1] or state.actions[1] or state.final)
  self.draft:note {
    edit = "add",
    what = is_region and "region" or "state",
    path = anatomy.path_of(unit),
    guess = empty or nil,
  }
end

---@param unit boceto.FlatSite the initial state of the sketch's top or of a frame
---@param marked boolean the designer said so, and did not just name it first
function Merging:start_at(unit, marked)
  local entered, floor = false, assert(self:frame(assert(unit.parent)))
  for _, join in ipairs(self.draft.sketch.joins) do
    entered = entered or join.to == unit and join.from ~= unit
  end
  if not (marked or self.added[unit] and not entered) then
    return
  end
  local chosen, state = nil, self:place_for(unit) or self:state_for(unit.first)
  while state and state ~= floor do
    local level = anatomy.level_of(state)
    chosen, state = not anatomy.has_regions(level) and state or chosen, level
  end
  if state and chosen and not chosen.part.initial then
    local level = anatomy.level_of(chosen)
    self.draft:open(level, unit)
    for _, other in ipairs(level.part.states) do
      other.initial = other == chosen.part or nil
    end
    self.draft:note { edit = "start", what = "state", path = anatomy.path_of(chosen) }
  end
end

---Makes each `active` that the sketch brought ask about the counterpart of the state that it did.
function Merging:keep_questions()
  local draft, counterparts = self.draft, {}
  for _, place in ipairs(draft.sketch.places) do
    if place.kind == "state" then
      local found = self:place_for(place) or self:state_for(place.first)
      counterparts[place.part] = found and found.part
    end
  end
  for part, fields in pairs(draft.asked) do
    draft.questions[part] = draft.questions[part] or {}
    for field, states in pairs(fields) do
      draft.questions[part][field] = tables.map(states, function(state)
        return counterparts[state] or false
      end)
    end
  end
end

---@param draft boceto.Draft
---@param unmarked table<integer, true> the ids of initial states of the sketch that were not chosen on purpose
function M.merge(draft, unmarked)
  local self = setmetatable({ draft = draft, units = {}, added = {}, anchors = {}, markers = {} }, Merging)
  local markers, starts, marked = {}, {}, {}
  local function survey(level)
    tables.append(markers, level.markers)
    for _, place in ipairs(tables.append(tables.copy(level.inner), level.markers)) do
      starts[#starts + 1], marked[place] = place.part.initial and place or nil, not unmarked[place.part.id]
      if draft.frames[place] then
        survey(place)
      elseif not place.part.marker then
        table.insert(self.units, place)
      end
    end
  end
  if anatomy.has_regions(draft.sketch.top) and not draft.frames[draft.sketch.top] then
    failure.stop("", drafts.WRAP)
  end
  survey(draft.sketch.top)
  self:decide()
  for _, drawn in ipairs(draft.sketch.places) do
    if draft.frames[drawn] and drawn.parent then
      draft:overlay(draft.frames[drawn], drawn, FRAME_FIELDS)
    end
  end
  for _, unit in ipairs(self.units) do
    if self.added[unit] then
      self:add_state(unit)
    elseif not unit.inner[1] then
      self:update_state(unit)
    end
  end
  for _, marker in ipairs(markers) do
    self:add_marker(marker)
  end
  local joins = transitions.carry(self)
  for _, start in ipairs(starts) do
    self:start_at(start, marked[start])
  end
  self:keep_questions()
  draft:address(joins)
end

return M
