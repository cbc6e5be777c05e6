-- Works the sketch of a machine into a case, one unit at a time.
local Units = require "boceto.reuse.units"
local anatomy = require "boceto.reuse.anatomy"
local failure = require "boceto.host.failure"
local ids = require "boceto.behaviour.ids"
local levels = require "boceto.behaviour.levels"
local naming = require "boceto.reuse.naming"
local nesting = require "boceto.reuse.nesting"
local recasting = require "boceto.reuse.recasting"
local substance = require "boceto.reuse.substance"
local tables = require "boceto.host.tables"
local transitions = require "boceto.reuse.transitions"

local M = {}

local STATE_FIELDS = { "description", "allow", "entry", "exit", "final", "properties" }
local FRAME_FIELDS = { "history", table.unpack(STATE_FIELDS) }

---@class boceto.Merging: boceto.Units
local Merging = setmetatable({}, Units)
Merging.__index = Merging

---Gives the counterpart of a leaf the drawn steps. Actions that are only named keep the case's arguments.
---@param unit boceto.FlatSite
---@param state boceto.FlatSite
function Merging:update_steps(unit, state)
  local draft, old, new = self.draft, state.part.actions, unit.part.actions
  local runs_action, detailed = false, false
  for _, step in ipairs(state.inner[1] and {} or new) do
    runs_action = runs_action or step.kind == "action"
    detailed = detailed or not substance.includes(step, { kind = "action", action = step.action })
  end
  local on_entry = draft.meant.worded and not detailed and substance.includes(new, state.part.entry)
  local relabelled = runs_action and draft.match.nodes[unit.first].cost > 0 and not on_entry
  draft.guessed[unit.part] = draft.meant:is_doubtful("nodes", unit.first)
  if on_entry and runs_action then
    local fields = draft.drawn[unit.part].fields
    fields.entry, fields.actions = new, {}
  end
  if not (relabelled or detailed and not tables.equal(old, new)) then
    return
  end
  draft:open(assert(state.parent), unit)
  local name = levels.label(state.part)
  state.part.name, state.part.actions = name, new
  if relabelled then -- its name and description told of what it ran before
    state.part.description = nil
    if not draft.named[state.part] then
      state.part.name = naming.free(state.parent.part, naming.title(unit), state.part)
    end
  end
  if name ~= state.part.name then
    naming.note(draft, state, name)
  end
  local before, after = substance.spell(old), substance.spell(new)
  draft:note { edit = "change", what = "state", path = anatomy.path_of(state), before = before, after = after }
end

---Makes the counterparts of the frames, and of the units that are not added, as they were drawn.
function Merging:update_states()
  local draft, couples = self.draft, {}
  for _, drawn in ipairs(draft.sketch.places) do
    local is_kept = drawn.parent and not self.added[drawn] and tables.position(self.units, drawn)
    local state = drawn.parent and draft.frames[drawn]
      or is_kept
        and (drawn.inner[1] and self:holder_for(drawn) or not drawn.inner[1] and self:state_for(drawn.first))
    draft.whole[drawn.part] = is_kept and drawn.inner[1] and true or nil
    if state then
      couples[#couples + 1] = { drawn = drawn, state = state }
      draft:pair(drawn.part, state.part)
    end
  end
  naming.rename(draft, couples)
  for _, couple in ipairs(couples) do
    if not couple.drawn.inner[1] then
      self:update_steps(couple.drawn, couple.state)
    end
    draft:overlay(couple.state, couple.drawn, couple.drawn.inner[1] and FRAME_FIELDS or STATE_FIELDS)
  end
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
  for drawn, frame in pairs(self.draft.frames) do -- it was drawn outside those that are in its level
    level = drawn.parent == unit.parent and anatomy.within(level, frame) and assert(frame.parent) or level
  end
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
---@param draft boceto.Draft
---@param drawn boceto.FlatSite
---@param level boceto.FlatSite
local function adopt(draft, drawn, level)
  local name = draft:name_of(drawn.part)
  ids.number({ drawn.part }, level.part)
  drawn.part.initial = nil
  if name then
    naming.claim(draft, level, drawn.part, name)
  else
    drawn.part.name = naming.free(level.part, naming.title(drawn))
  end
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
  if found then
    self.draft:pair(marker.part, found.part)
    naming.rename(self.draft, { { drawn = marker, state = found } })
    self.draft:overlay(found, marker, STATE_FIELDS)
  else
    self.draft:open(level, marker)
    adopt(self.draft, marker, level)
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
    if not (level.parent or self.draft.frames[self.draft.sketch.top]) then
      self.draft:wrap()
    end
    local text = "'%s' would be a region of '%s' (join it to the states of one region)"
    failure.stopf("invalid", text, naming.title(unit), level.part.name or "the machine")
  end
  adopt(self.draft, unit, level)
  local guess = false
  for _, place in ipairs(self.draft.sketch.places) do
    if anatomy.within(place, unit) and not place.parent.copies then
      if place ~= unit and self.draft.typed then
        place.part.name = naming.free(assert(place.parent).part, naming.title(place), place.part)
      end
      guess = self.draft.meant:fill(place.part) or guess
    end
  end
  self.draft:note {
    edit = "add",
    what = is_region and "region" or "state",
    path = anatomy.path_of(unit),
    after = self.draft.guessed[state] and substance.spell(state.actions) or nil,
    guess = guess or not (unit.inner[1] or state.actions[1] or state.final) or nil,
  }
end

---@param unit boceto.FlatSite the initial state of the sketch's top or of a frame
---@param marked boolean the designer said so, and did not just name it first
function Merging:start_at(unit, marked)
  local entered, floor = false, assert(self:frame(assert(unit.parent)))
  for _, join in ipairs(self.draft.sketch.joins) do
    entered = entered or join.to == unit and join.from ~= unit
    marked = marked or join.to == unit.parent and not anatomy.has_regions(assert(unit.parent.parent))
  end
  local is_meant = self.draft.meant.worded and not unit.names[#unit.names]:find "^%?"
  if not (marked or is_meant or self.added[unit] and not entered) then
    return
  end
  local chain, state = {}, self:place_for(unit) or self:state_for(unit.first)
  while state and state ~= floor do
    local level = anatomy.level_of(state)
    if not anatomy.has_regions(level) then
      table.insert(chain, 1, state)
    end
    state = level
  end
  for i, chosen in ipairs(state and chain or {}) do
    local level = anatomy.level_of(chosen)
    if not chosen.part.initial and (i == 1 or is_meant and self.draft:can_open(level)) then
      self.draft:open(level, unit)
      for _, other in ipairs(level.part.states) do
        other.initial = other == chosen.part or nil
      end
      self.draft:note { edit = "start", what = "state", path = anatomy.path_of(chosen) }
    end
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
        return counterparts[state] or state
      end)
    end
  end
end

---Puts states where they were drawn. The case's others in those levels lose their places, which are of another picture.
---@param draft boceto.Draft
local function keep_layout(draft)
  local places = {}
  for _, drawn in ipairs(draft.drawn) do
    places[(draft.became[drawn.part] or { drawn.part })[1]] = drawn.fields
  end
  for _, site in ipairs(levels.sites(draft.case.behaviour)) do
    local is_drawn = false
    for _, state in ipairs(site.part.states) do
      is_drawn = is_drawn or (places[state] or {}).x ~= nil
    end
    for _, state in ipairs(is_drawn and site.part.states or {}) do
      state.x, state.y = (places[state] or {}).x, (places[state] or {}).y
    end
  end
end

---@param draft boceto.Draft
function M.merge(draft)
  local self = setmetatable({ draft = draft, units = {}, added = {}, anchors = {}, markers = {} }, Merging)
  local markers, starts = {}, {}
  local function survey(level)
    tables.append(markers, level.markers)
    for _, place in ipairs(tables.append(tables.copy(level.inner), level.markers)) do
      starts[#starts + 1] = place.part.initial and place or nil
      if draft.frames[place] then
        survey(place)
      elseif not place.part.marker then
        table.insert(self.units, place)
      end
    end
  end
  if anatomy.has_regions(draft.sketch.top) and not draft.frames[draft.sketch.top] then
    draft:wrap()
  end
  if not self:choose_home() then
    recasting.as_machine(draft)
  end
  nesting.frame(self, draft.sketch.top)
  survey(draft.sketch.top)
  self:decide()
  self:update_states()
  for _, unit in ipairs(self.units) do
    if self.added[unit] then
      self:add_state(unit)
    end
  end
  for _, marker in ipairs(markers) do
    self:add_marker(marker)
  end
  -- An arrow enters its target through the states that start there, so an inner start must be known first.
  local joins = not draft.meant.worded and transitions.carry(self)
  for _, start in ipairs(starts) do
    self:start_at(start, draft.drawn[start.part].fields.initial == true)
  end
  joins = joins or transitions.carry(self)
  self:keep_questions()
  draft:address(joins)
  keep_layout(draft)
end

return M
