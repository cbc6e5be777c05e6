-- Works the sketch of a machine into a case. The unit is a state of the sketch's top level: either the
-- case has a counterpart for it, or it is added whole.
local anatomy = require "boceto.reuse.anatomy"
local refusal = require "boceto.refusal"
local levels = require "boceto.levels"
local tables = require "boceto.tables"

local M = {}

local STATE_FIELDS = { "description", "entry", "exit", "final", "properties" }

---@class boceto.Merging
---@field draft boceto.Draft
---@field home boceto.Place the machine that is edited: the case, or one within its tree
---@field added table<boceto.Place, true> the units that are added
---@field joins boceto.Join[] every transition of the result
---@field placed table<boceto.Place, table> by state, the last new transition that was put before the case's
---@field settled table<boceto.Join, boolean> the transitions whose conditions the sketch relies on
local Merging = {}
Merging.__index = Merging

---@param place boceto.Place
---@return boceto.Place
local function machine_of(place)
  return place.role == "state" and machine_of(assert(place.outer)) or place
end

---@param drawn boceto.Place
---@return boceto.Place
function Merging:unit(drawn)
  local units = self.draft.sketch.top.inner
  return tables.position(units, drawn) and drawn or self:unit(assert(drawn.outer))
end

---The state of the case that stands for a flat node of the sketch, if it is in the machine being edited.
---@param node integer
---@return boceto.Place?
function Merging:state_for(node)
  local image = self.draft:image(node)
  local state = image and anatomy.outermost(image)
  return state and state.role == "state" and machine_of(state) == (self.home or machine_of(state)) and state
    or nil
end

---Whether a transition of the sketch is drawn inside one unit.
---@param join boceto.Join
---@return boolean
function Merging:is_inner(join)
  return join.level.role ~= "top" and (not join.to or self:unit(join.to) == self:unit(join.level))
end

---@param unit boceto.Place
---@return boolean
function Merging:has_counterpart(unit)
  local draft = self.draft
  if not unit.inner[1] then
    local state = self:state_for(unit.first)
    return state ~= nil and (not state.folded or draft.match.node_edits[unit.first].cost == 0)
  end
  for node = unit.first, unit.last do
    local drawn = anatomy.outermost(draft.sketch.nodes[node])
    if drawn.role == "state" and machine_of(drawn) == draft.sketch.top and not self:state_for(node) then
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

---@param drawn boceto.Place
---@return string
local function title(drawn)
  local name = drawn.path[#drawn.path]:gsub("^%?", ""):gsub("(.)#%d+$", "%1")
  return name == "" and "New state" or name
end

---@param place boceto.Place
---@return string[]
local function path_of(place)
  if place.role ~= "state" then
    return { table.unpack(place.path) }
  end
  local path = path_of(assert(place.outer))
  path[#path + 1] = place.part.name ~= "" and place.part.name or place.path[#place.path]
  return path
end

---@param unit boceto.Place a leaf
function Merging:update_state(unit)
  local draft, state = self.draft, assert(self:state_for(unit.first))
  local old, new = state.part.actions, unit.part.actions
  local relabelled = draft.match.node_edits[unit.first].cost > 0
  local detailed = false
  for _, step in ipairs(state.folded and {} or new) do
    detailed = detailed or step.kind ~= "action" or next(step.args or {}) ~= nil
  end
  if relabelled or detailed and not tables.equal(old, new) then
    draft:open(assert(state.outer), unit)
    local function spell(steps)
      return table.concat(
        tables.map(steps, function(step)
          return step.action or step.kind
        end),
        ", "
      )
    end
    draft:note { edit = "change", what = "state", path = state.path, before = spell(old), after = spell(new) }
    state.part.name, state.part.actions = state.path[#state.path], new
  end
  if relabelled then -- its name and description told of what it ran before
    name_freely(state.outer.part, state.part, title(unit))
    state.part.description = nil
  end
  draft:overlay(state, unit, STATE_FIELDS)
end

---The level that holds all the counterparts that a unit has arrows with, or else the top.
---@param unit boceto.Place
---@return boceto.Place
function Merging:level_for(unit)
  local level
  for _, edge in ipairs(self.draft.sketch.flat.edges) do
    local from, to =
      self:unit(self.draft.sketch.nodes[edge.from]), self:unit(self.draft.sketch.nodes[edge.to])
    local other = from == unit and not self.added[to] and edge.to
      or to == unit and not self.added[from] and edge.from
    local outer = other and assert(self:state_for(other)).outer
    level = not outer and level or (level or outer) == outer and outer or outer and self.home
  end
  local holder = level
  while holder and holder ~= self.home do
    level, holder = holder.used and holder.outer or level, holder.outer
  end
  return level or self.home
end

---@param unit boceto.Place
function Merging:add_state(unit)
  local level, state, last = self:level_for(unit), unit.part, 0
  self.draft:open(level, unit)
  for _, parts in ipairs { level.part.states, level.part.transitions } do
    for _, part in ipairs(parts) do
      last = math.max(last, math.tointeger(tonumber(part.id)) or 0)
    end
  end
  state.id, state.initial = last + 1, nil
  name_freely(level.part, state, title(unit))
  table.insert(level.part.states, state)
  unit.outer = level
  local empty = not (unit.inner[1] or state.actions[1] or state.final)
  self.draft:note { edit = "add", what = "state", path = path_of(unit), guess = empty or nil }
end

---@param level boceto.Level
---@param from boceto.Place
---@return integer
local function first_from(level, from)
  local scope = { level = level }
  for i, transition in ipairs(level.transitions) do
    if transition.from == "*" or levels.endpoint(scope, transition, "from") == from.part then
      return i
    end
  end
  return #level.transitions + 1
end

---A new transition is tested before those that the case has from its state, unless it is always true.
---@param drawn boceto.Join
---@param from boceto.Place
---@param to? boceto.Place
function Merging:add_transition(drawn, from, to)
  local level, source = assert(from.outer), drawn.transition
  local when, guess = self.draft.conditions:complete(source.when)
  local transition = { from = levels.keys(level.part)[from.part], to = to and "", when = when }
  transition.description, transition.actions = source.description, source.actions
  local list = level.part.transitions
  local previous = self.placed[from] and tables.position(list, self.placed[from])
  table.insert(
    list,
    not when and #list + 1 or previous and previous + 1 or first_from(level.part, from),
    transition
  )
  self.placed[from] = when and transition or self.placed[from]
  table.insert(self.joins, { transition = transition, level = level, from = from, to = to })
  local change =
    { edit = "add", what = "transition", path = path_of(from), to = path_of(to or from), after = when }
  change.guess = (guess or not when) or nil
  self.draft:note(change)
end

---The widest state that leads to a flat node of the sketch and does not hold the source.
---@param drawn boceto.Place the target in the sketch
---@param from? boceto.Place
---@return boceto.Place
function Merging:target(drawn, from)
  local unit = self:unit(drawn)
  if self.added[unit] then
    return drawn
  end
  local leaf = assert(self:state_for(anatomy.entrance(drawn)))
  local state = leaf
  while state.part.initial and state.outer ~= self.home and not anatomy.within(from, assert(state.outer)) do
    state = assert(state.outer)
  end
  self.draft:open(assert(state.outer), unit)
  return state
end

---The state of the case that holds just the counterparts of what a composite state of the sketch holds.
---@param drawn boceto.Place
---@return boceto.Place?
function Merging:composite_for(drawn)
  local state = self:state_for(drawn.first)
  while state and state.role == "state" and state.last - state.first < drawn.last - drawn.first do
    state = state.outer
  end
  for node = drawn.first, drawn.last do
    if not (state and anatomy.within(self.draft:image(node), state)) then
      return nil
    end
  end
  return state and state.role == "state" and state.last - state.first == drawn.last - drawn.first and state
    or nil
end

---The case's transition for an edge of the sketch, if both ends stay and it is one.
---@param edge integer
---@return { join: boceto.Join, from: boceto.Place }?
function Merging:counterpart(edge)
  local draft, ends = self.draft, self.draft.sketch.flat.edges[edge]
  local stays = not self.added[self:unit(draft.sketch.nodes[ends.from])]
    and not self.added[self:unit(draft.sketch.nodes[ends.to])]
  return stays and draft.case.edges[draft.match.edge_edits[edge].b] or nil
end

---Gives the counterpart of an edge the drawn condition, unless another edge relies on the one it has.
---@param edge integer
---@return boolean done
function Merging:update_transition(edge)
  local draft, found, drawn = self.draft, self:counterpart(edge), self.draft.sketch.edges[edge]
  if not found then
    return false
  end
  local join, source = found.join, drawn.join.transition
  local transition = join.transition
  local when, guess = draft.conditions:complete(source.when, transition.when)
  local acts = source.actions[1] and not tables.equal(source.actions, transition.actions)
  if when ~= transition.when or acts then
    if self.settled[join] then
      return false
    end
    draft:open(join.level, self:unit(drawn.from))
    local change = { edit = "change", what = "transition", path = path_of(found.from), guess = guess }
    change.to, change.before, change.after = path_of(join.to or found.from), transition.when, when
    draft:note(change)
    transition.when, transition.description = when, source.description
    transition.actions = acts and source.actions or transition.actions
  end
  self.settled[join] = self.settled[join] or source.when ~= nil
  return true
end

---@param join boceto.Join of the sketch
---@param drawn boceto.Place the state that it leaves
---@param edges integer[] what it flattens to
function Merging:carry(join, drawn, edges)
  local draft, unit, missing = self.draft, self:unit(drawn), {}
  for _, edge in ipairs(edges) do
    missing[#missing + 1] = not self:update_transition(edge) and draft.sketch.flat.edges[edge].from or nil
  end
  local whole = self.added[unit] and drawn or #missing == #edges and edges[2] and self:composite_for(drawn)
  for _, from in
    ipairs(whole and { whole } or tables.map(missing, function(node)
      return assert(self:state_for(node))
    end))
  do
    if not self.added[unit] then
      draft:open(assert(from.outer), unit)
    end
    self:add_transition(join, from, join.to and self:target(join.to, from))
  end
end

function Merging:carry_transitions()
  local sketch, edges = self.draft.sketch, {}
  for i in ipairs(sketch.flat.edges) do
    local found = sketch.edges[i]
    if found then
      edges[found.join] = edges[found.join] or {}
      edges[found.join][found.from] = edges[found.join][found.from] or {}
      table.insert(edges[found.join][found.from], i)
      local kept = self:is_inner(found.join) and self:counterpart(i)
      if kept then
        self.settled[kept.join] = true
      end
    end
  end
  for _, join in ipairs(sketch.joins) do
    if self:is_inner(join) then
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
end

---@param unit boceto.Place the sketch's initial state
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
  while state.outer ~= self.home do
    state = assert(state.outer)
  end
  if not state.part.initial then
    self.draft:open(self.home, unit)
    for _, other in ipairs(self.home.part.states) do
      other.initial = other == state.part or nil
    end
    self.draft:note { edit = "start", what = "state", path = path_of(state) }
  end
end

---@param draft boceto.Draft
---@param marked boolean whether the sketch's initial state was chosen on purpose
function M.merge(draft, marked)
  local top, units, start = draft.case.top, draft.sketch.top.inner, nil
  local self = setmetatable({ draft = draft, added = {}, placed = {}, settled = {} }, Merging)
  self.joins = table.move(draft.case.joins, 1, #draft.case.joins, 1, {})
  if anatomy.is_level(top) then
    self.home = top
  end
  for _, unit in ipairs(units) do
    local state = self:state_for(unit.first)
    self.home, start = self.home or state and machine_of(state), unit.part.initial and unit or start
  end
  local text =
    "the sketch is a machine, and matches no state of the tree '%s' (draw a tree, or insert it as a state)"
  refusal.check(self.home or nil, text:format(draft.case.behaviour.name), "invalid")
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
  self:carry_transitions()
  self:start_at(assert(start), marked)
  draft:address(self.joins)
end

return M
