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

---A new transition is tested before those that the case has from its state, unless it is always true.
---@param drawn boceto.Join
---@param from boceto.FlatSite
---@param to? boceto.FlatSite
function Carrying:add_transition(drawn, from, to)
  local level, source = assert(from.parent), drawn.transition
  local when, guess = self.draft.conditions:complete(source.when)
  local transition = { from = levels.key(parts.top(level.part), from.part), to = to and "", when = when }
  local is_always = not (when or source.on)
  transition.on = source.on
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
  table.insert(self.joins, { transition = transition, level = level, from = from, to = to })
  self.draft:note {
    edit = "add",
    what = "transition",
    path = anatomy.path_of(from),
    to = anatomy.path_of(to or from),
    after = source.on and "on " .. table.concat(source.on, ", ") .. (when and " when " .. when or "") or when,
    guess = guess or is_always or nil,
  }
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
  local leaf = assert(self.merging:state_for(anatomy.entrance(drawn)))
  local state = leaf
  while
    state.part.initial
    and not state.parent.part.regions
    and state.parent ~= self.merging.home
    and not anatomy.within(from, assert(state.parent))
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

---Gives the counterpart of an edge the drawn condition, unless another edge relies on the one it has.
---@param edge integer
---@return boolean done
function Carrying:update_transition(edge)
  local draft, found, drawn = self.draft, self:counterpart(edge), self.draft.sketch.edges[edge]
  if not found then
    return false
  end
  local join, source = found.join, drawn.join.transition
  local transition = join.transition
  local when, guess = draft.conditions:complete(source.when, transition.when)
  if transition.on and not source.on and draft.typed and draft.match.edges[edge].cost == 0 then
    when, guess = transition.when, nil -- the arrow only names its events and sensors
  elseif (source.on or source.when) and not tables.equal(source.on, transition.on) then
    return false -- one on other events is another transition
  end
  local acts = source.actions[1] and not tables.equal(source.actions, transition.actions)
  local allow = parts.allowances(source, transition)
  if when ~= transition.when or acts or not tables.equal(allow, transition.allow) then
    if self.settled[join] then
      return false
    end
    draft:open(join.level, self.merging:unit(drawn.from))
    local change = { edit = "change", what = "transition", path = anatomy.path_of(found.from), guess = guess }
    change.to, change.before, change.after = anatomy.path_of(join.to or found.from), transition.when, when
    draft:note(change)
    transition.when, transition.description, transition.allow = when, source.description, allow
    transition.actions = acts and source.actions or transition.actions
  end
  self.settled[join] = self.settled[join] or (source.when or source.on) ~= nil
  return true
end

---@param join boceto.Join of the sketch
---@param drawn boceto.FlatSite the state that it leaves
---@param edges integer[] what it flattens to
function Carrying:carry(join, drawn, edges)
  local draft, unit, missing = self.draft, self.merging:unit(drawn), {}
  for _, edge in ipairs(edges) do
    missing[#missing + 1] = not self:update_transition(edge) and draft.sketch.flat.edges[edge].from or nil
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
    self:add_transition(join, from, join.to and self:target(join.to, from))
  end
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
    else
      local list = join.level.part.transitions
      table.remove(list, tables.position(list, join.transition))
      for _, from in ipairs(join.from and { join.from } or join.level.inner) do
        if edges[join] and edges[join][from] then
          self:carry(join, from, edges[join][from])
        end
      end
    end
  end
  return self.joins
end

return M
