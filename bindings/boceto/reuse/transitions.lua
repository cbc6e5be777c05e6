-- Carries the transitions of a sketch over to a case: each changes its counterpart, or is added.
local anatomy = require "boceto.reuse.anatomy"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Carrying
---@field merging boceto.Merging
---@field draft boceto.Draft
---@field joins boceto.Join[] every transition of the result
---@field placed table<boceto.FlatSite, table> by state, the last new transition that was put before the case's
---@field settled table<boceto.Join, boolean> the transitions whose conditions the sketch relies on
local Carrying = {}
Carrying.__index = Carrying

---@param level boceto.Level
---@param from boceto.FlatSite
---@return integer
local function first_from(level, from)
  local site = parts.top(level)
  for i, transition in ipairs(level.transitions) do
    if transition.from == "*" or levels.endpoint(site, transition, "from") == from.part then
      return i
    end
  end
  return #level.transitions + 1
end

---What a transition waits for, for a note.
---@param transition boceto.Transition
---@return string?
local function spell(transition)
  local on, when = transition.on, transition.when
  return on and "on " .. table.concat(on, ", ") .. (when and " when " .. when or "") or when
end

---A new transition is tested before those that the case has from its state, unless it is always true.
---@param drawn boceto.Join
---@param from boceto.FlatSite
---@param targets boceto.FlatSite[]
function Carrying:add_transition(drawn, from, targets)
  local level, source, to = anatomy.level_of(from), drawn.transition, targets[1]
  local when, guess = self.draft.conditions:complete(source.when)
  local transition = { from = levels.key(parts.top(level.part), from.part), to = to and "", when = when }
  local is_always = not (when or source.on)
  transition.on, transition.inside, transition.also =
    source.on, source.inside, source.also and tables.copy(source.also)
  self.draft.asked[transition] = self.draft.asked[source]
  transition.description, transition.allow, transition.actions =
    source.description, source.allow, source.actions
  local list = level.part.transitions
  local previous = self.placed[from] and tables.position(list, self.placed[from])
  table.insert(
    list,
    is_always and #list + 1 or previous and previous + 1 or first_from(level.part, from),
    transition
  )
  self.placed[from] = not is_always and transition or self.placed[from]
  table.insert(
    self.joins,
    { transition = transition, level = level, from = from, to = to, also = { table.unpack(targets, 2) } }
  )
  self.draft:note {
    edit = "add",
    what = "transition",
    path = anatomy.path_of(from),
    to = anatomy.path_of(to or from),
    after = spell(transition),
    guess = guess or is_always and not from.part.marker or nil,
  }
end

---Makes the condition of a transition that is added with its unit one that can run.
---@param join boceto.Join
function Carrying:complete(join)
  local transition, from = join.transition, join.from or join.level
  if not join.level.copies then -- it was drawn, and is not the library's
    local when, guess = self.draft.conditions:complete(transition.when)
    transition.when = when
    if guess then
      local path, to = anatomy.path_of(from), anatomy.path_of(join.to or from)
      self.draft:note {
        edit = "add",
        what = "transition",
        path = path,
        to = to,
        after = spell(transition),
        guess = true,
      }
    end
  end
end

---The widest state that leads to a flat node of the sketch and does not hold the source.
---@param drawn boceto.FlatSite the target in the sketch
---@param from? boceto.FlatSite
---@return boceto.FlatSite
function Carrying:target(drawn, from)
  local unit = self.merging:unit(drawn)
  if self.merging.added[unit] then
    return drawn
  end
  local twin = anatomy.is_level(unit) and self.merging:is_intricate(unit) and self.merging:place_for(drawn)
  if twin then
    self.draft:open(assert(twin.parent), unit)
    return twin
  end
  local leaf = assert(self.merging:state_for(anatomy.entrance(drawn)))
  local state, home = leaf, from and self.merging:unit(from).home
  while
    state.part.initial
    and not state.parent.part.regions
    and state.parent ~= self.merging.home
    and not anatomy.within(from, assert(state.parent))
    and not anatomy.within(home, assert(state.parent))
  do
    state = assert(state.parent)
  end
  self.draft:open(assert(state.parent), unit)
  return state
end

---The state of the case that holds just the counterparts of what a composite state of the sketch holds.
---@param drawn boceto.FlatSite
---@return boceto.FlatSite?
function Carrying:composite_for(drawn)
  local state = self.merging:state_for(drawn.first)
  while state and state.kind == "state" and state.last - state.first < drawn.last - drawn.first do
    state = state.parent
  end
  for node = drawn.first, drawn.last do
    if not (state and anatomy.within(self.draft:image(node), state)) then
      return nil
    end
  end
  return state and state.kind == "state" and state.last - state.first == drawn.last - drawn.first and state
    or nil
end

---The case's transition for an edge of the sketch, if both ends stay and it is one.
---@param edge integer
---@return { join: boceto.Join, from: boceto.FlatSite }?
function Carrying:counterpart(edge)
  local draft, ends = self.draft, self.draft.sketch.flat.edges[edge]
  local stays = not self.merging.added[self.merging:unit(draft.sketch.nodes[ends.from])]
    and not self.merging.added[self.merging:unit(draft.sketch.nodes[ends.to])]
  return stays and draft.case.edges[draft.match.edges[edge].b] or nil
end

---Gives a transition of the case the drawn condition, unless another arrow relies on the one it has.
---@param drawn boceto.Join
---@param join boceto.Join of the case
---@param from boceto.FlatSite a state that it leaves
---@return boolean done
function Carrying:update_transition(drawn, join, from)
  local draft, source, transition = self.draft, drawn.transition, join.transition
  local fits, when, guess = draft.conditions:revise(source, transition)
  if not fits then
    return false
  end
  local acts = source.actions[1] and not tables.equal(source.actions, transition.actions)
  local allow = parts.allowances(source, transition)
  if when ~= transition.when or acts or not tables.equal(allow, transition.allow) then
    if self.settled[join] then
      return false
    end
    draft:open(join.level, self.merging:unit(drawn.from or drawn.level.inner[1]))
    local change = { edit = "change", what = "transition", path = anatomy.path_of(from), guess = guess }
    change.to, change.before = anatomy.path_of(join.to or from), spell(transition)
    if when ~= transition.when then
      draft.questions[transition], draft.asked[transition] = nil, draft.asked[source]
    end
    transition.when, transition.description, transition.allow = when, source.description, allow
    transition.actions, change.after = acts and source.actions or transition.actions, spell(transition)
    draft:note(change)
  end
  self.settled[join] = self.settled[join] or (source.when or source.on) ~= nil
  return true
end

---Carries a transition that goes by its flat edges.
---@param join boceto.Join of the sketch
---@param drawn boceto.FlatSite the state that it leaves
---@param edges integer[] what it flattens to
function Carrying:carry(join, drawn, edges)
  local draft, unit, missing = self.draft, self.merging:unit(drawn), {}
  for _, edge in ipairs(edges) do
    local found = self:counterpart(edge)
    local done = found and self:update_transition(join, found.join, found.from)
    missing[#missing + 1] = not done and draft.sketch.flat.edges[edge].from or nil
  end
  local whole = self.merging.added[unit] and drawn
    or #missing == #edges and edges[2] and self:composite_for(drawn)
  for _, from in
    ipairs(whole and { whole } or tables.map(missing, function(node)
      return assert(self.merging:state_for(node))
    end))
  do
    if not self.merging.added[unit] then
      draft:open(assert(from.parent), unit)
    end
    self:add_transition(join, from, { join.to and self:target(join.to, from) })
  end
end

---Carries a transition that goes by its very ends.
---@param join boceto.Join of the sketch
---@param drawn boceto.FlatSite the state or the marker that it leaves
function Carrying:carry_precisely(join, drawn)
  local merging = self.merging
  local function reach(place)
    local found = merging:place_for(place) or assert(merging:state_for(place.first))
    if found ~= place then
      self.draft:open(assert(found.parent), merging:unit(place))
    end
    return found
  end
  local from = merging:place_for(drawn) or assert(merging:state_for(drawn.first))
  local old = merging:join_for(join, from)
  if old and self:update_transition(join, old, from) then
    return
  end
  for _, other in ipairs(from.part.marker and self.draft.case.joins or {}) do -- a marker has only one
    if other.from == from then
      local list = other.level.part.transitions
      table.remove(list, tables.position(list, other.transition))
    end
  end
  self:add_transition(join, reach(drawn), tables.map(anatomy.targets(join), reach))
end

---Call it once the states are in place.
---@param merging boceto.Merging
---@return boceto.Join[] joins every transition of the result
function M.carry(merging)
  local draft = merging.draft
  local self = setmetatable({ merging = merging, draft = draft, placed = {}, settled = {} }, Carrying)
  self.joins = tables.copy(draft.case.joins)
  local sketch, edges = draft.sketch, {}
  for i in ipairs(sketch.flat.edges) do
    local found = sketch.edges[i]
    if found then
      edges[found.join] = edges[found.join] or {}
      edges[found.join][found.from] = edges[found.join][found.from] or {}
      table.insert(edges[found.join][found.from], i)
      local kept = merging:is_inner(found.join) and self:counterpart(i)
      if kept then
        self.settled[kept.join] = true
      end
    end
  end
  for _, join in ipairs(sketch.joins) do
    if merging:is_inner(join) then
      table.insert(self.joins, join)
      if merging.added[merging:unit(join.level)] then
        self:complete(join)
      end
    else
      local list = join.level.part.transitions
      table.remove(list, tables.position(list, join.transition))
      for _, from in ipairs(join.from and { join.from } or join.level.inner) do
        if merging:is_precise(join) or draft.frames[from] then
          if join.from or not anatomy.within(join.to, from) then
            self:carry_precisely(join, from)
          end
        elseif edges[join] and edges[join][from] then
          self:carry(join, from, edges[join][from])
        end
      end
    end
  end
  return self.joins
end

return M
