-- Puts the merged parts together, and finds where that breaks a shape.
local actives = require "boceto.behaviour.actives"
local conflicts = require "boceto.refactor.merge.conflicts"
local fields = require "boceto.refactor.merge.fields"
local ids = require "boceto.behaviour.ids"
local levels = require "boceto.behaviour.levels"
local ordering = require "boceto.refactor.merge.ordering"
local schema = require "boceto.behaviour.schema"
local survival = require "boceto.refactor.merge.survival"
local tables = require "boceto.host.tables"
local versions = require "boceto.refactor.merge.versions"

local M = {}

local ORDERED = { node = true, transition = true, parameter = true }

---A part that has no place, or with `field` one that cannot hold what it was given.
---@alias boceto.Breach { item: boceto.MergeItem, field?: string }

---@class boceto.Assembly
---@field value table
---@field parts table<boceto.MergeItem, table> those that live
---@field breaches boceto.Breach[] while there are any, the value is unfinished
---@field package decided boceto.Survival
---@field package imposed table<boceto.MergeItem, true>
---@field package bodies table<boceto.MergeItem, true>
---@field package merged table<boceto.MergeItem, boceto.MergedFields>
---@field package lists table<boceto.MergeItem, table<string, boceto.MergeItem[]>>
---@field package orders { holder: table, field: string, order: table[] }[] theirs, where it is a conflict
local Assembly = {}
Assembly.__index = Assembly

---@param shape string
---@param part table
---@return string? field that holds too much or too little
local function misshapen(shape, part)
  local row = shape == "node" and schema.kinds[part.kind]
  local count, has_states = #(part.children or {}), (part.states or {})[1] ~= nil
  if row and (count < row.least or count > (row.most or count)) then
    return "children"
  end
  local bodies = has_states and 1 or 0
  for _, body in pairs(row and {} or { part.tree, part.root, part.use, part.of, part.marker }) do
    bodies = bodies + (body and 1 or 0)
  end
  bodies = bodies + (shape == "state" and part.actions[1] and 1 or 0)
  local needs = shape == "behaviour" or part.kind == "machine"
  return (bodies > 1 or needs and bodies == 0 or (part.transitions or {})[1] and not has_states) and "states"
    or nil
end

---The state that an end of a merged transition means.
---@param item boceto.MergeItem
---@param side boceto.Side
---@return boceto.MergeItem?
function Assembly:endpoint(item, side)
  local source = self.merged[item].sources[type(side) == "number" and "also" or side]
  local state = source and versions.endpoint(source, side)
  return state and state.item
end

---Parts of one list that have come to share a name keep apart, as a conflict.
---@param list boceto.MergeItem[]
function Assembly:part_namesakes(list)
  local holders = {}
  for _, item in ipairs(list) do
    local name = self.parts[item].name
    holders[name or item] = item.ours and item.ours.part.name == name and item or holders[name or item]
  end
  for _, item in ipairs(list) do
    local part = self.parts[item]
    local name = part.name
    local first = holders[name]
    local in_ours = item.ours and item.ours.part.name == name
    if first and not in_ours and not (first.theirs and first.theirs.part.name == name) then
      local old = item.ours and item.ours.part.name
      part.name = not (old and holders[old]) and item.ours and old
        or conflicts.spare_name(
          name,
          tables.by_name(tables.map(list, function(member)
            return { name = self.parts[member].name or "" }
          end))
        )
      conflicts.add(part, "name", name)
    end
  end
end

---Leaves a level with one initial state, unless a side had it otherwise.
---@param holder boceto.MergeItem
---@param list boceto.MergeItem[]
function Assembly:choose_initial(holder, list)
  local marked, own = {}, {}
  for _, side in ipairs(versions.SIDES) do
    local count, states = 0, holder[side] and holder[side].inner.states or {}
    for _, state in ipairs(states) do
      count = count + (state.part.initial and 1 or 0)
      own[#own + 1] = state.part.initial and tables.position(list, state.item) and state.item or nil
    end
    if states[1] and count ~= 1 and not holder[side].part.regions then
      return
    end
  end
  for _, item in ipairs(list) do
    marked[#marked + 1] = self.parts[item].initial and item or nil
  end
  if #marked == 1 or self.parts[holder].regions then
    return
  end
  local chosen = own[1] or marked[1] or list[1]
  for _, item in ipairs(marked) do
    if item ~= chosen then
      self.parts[item].initial = nil
      conflicts.add(self.parts[item], "initial", true)
    end
  end
  self.parts[chosen].initial = true
  if not (own[1] or marked[1]) then
    conflicts.add(self.parts[chosen], "initial", nil)
  end
end

---Draws anew the ids that two parts of a list have. Ours keeps its own.
---@param holder boceto.MergeItem
---@param list boceto.MergeItem[]
function Assembly:part_ids(holder, list)
  local taken, owners = {}, {}
  for _, item in ipairs(list) do
    local id = tostring(self.parts[item].id)
    local is_at_home = item.ours and item.ours.holder.item == holder and tostring(item.ours.part.id) == id
    taken[id], owners[id] = true, is_at_home and item or owners[id] or item
  end
  for _, item in ipairs(list) do
    local part = self.parts[item]
    if part.id and owners[tostring(part.id)] ~= item then
      part.id = ids.draw(ids.hash((item.theirs or item.ours).part, {}) + item.number, taken)
    end
  end
end

---Whether a part could not hold what is left, once its own conflicts or those of what it holds are settled.
---@param item boceto.MergeItem
---@return string? field
function Assembly:endangered(item)
  local part, decided = self.parts[item], self.decided
  for _, slot in ipairs(self.merged[item].lost) do
    if slot.name == "kind" and not self.bodies[item] then
      local other = { kind = item.theirs.part.kind, children = part.children, states = part.states }
      if misshapen("node", other) then
        return "children"
      end
    end
  end
  for _, field in ipairs { "children", "states", "root" } do
    for _, side in ipairs(versions.SIDES) do
      local list, going = self.lists[item][field] or {}, 0
      for _, member in ipairs(list) do
        going = going + (decided.contested[member] and decided.removers[member] == side and 1 or 0)
      end
      local is_needed = item.shape ~= "state"
        and (field ~= "children" or schema.kinds[part.kind or "state"].least > 0)
      if going > 0 and going == #list and is_needed then
        return field
      end
    end
  end
end

---Whether a list of a part that both sides added has a member that only one of them gave it.
---@param item boceto.MergeItem
---@param list boceto.MergeItem[]
---@return boolean
function Assembly:is_fused(item, list)
  for _, member in ipairs(versions.is_added_twice(item) and list or {}) do
    local is_settled = member.base or self.imposed[member] or self.decided.contested[member]
    if not (is_settled or member.ours and member.theirs) then
      return true
    end
  end
  return false
end

---Gives a part those that it holds, and so on down.
---@param item boceto.MergeItem
---@param reached table<boceto.MergeItem, true>
function Assembly:fill(item, reached)
  local part, lists = self.parts[item], self.lists[item]
  reached[item] = true
  for _, field in ipairs(versions.fields(item.shape, part)) do
    if field.shape then
      local list, theirs = ordering.merge(lists[field.name] or {}, item, field.name)
      local function part_of(member)
        return self.parts[member]
      end
      local held = tables.map(list, part_of)
      if
        theirs and (ORDERED[field.shape] or field.name == "fields" or field.shape == "state" and part.regions)
      then
        table.insert(self.orders, { holder = part, field = field.name, order = tables.map(theirs, part_of) })
      end
      if field.type == "one" and list[2] or self:is_fused(item, list) then
        table.insert(self.breaches, { item = item, field = field.name })
      end
      for _, member in ipairs(list) do
        self:fill(member, reached)
      end
      if field.shape ~= "node" and list[1] then
        self:part_namesakes(list)
        self:part_ids(item, list)
      end
      if field.shape == "state" and list[1] then
        self:choose_initial(item, list)
      end
      part[field.name] = field.type == "list" and held or held[1]
    end
  end
  local field = misshapen(item.shape, part)
  for _, side in ipairs(field and versions.SIDES or {}) do
    field = not (item[side] and misshapen(item.shape, item[side].part)) and field or nil
  end
  field = field or self:endangered(item)
  self.breaches[#self.breaches + 1] = field and { item = item, field = field } or nil
end

---Spells each transition's ends and each `active` for where the states now are.
---@param items boceto.MergeItem[] those that live
function Assembly:respell(items)
  local joins, questions, item_of = {}, {}, {}
  for _, item in ipairs(items) do
    local part = self.parts[item]
    item_of[part] = item
    for _, side in ipairs(item.shape == "transition" and levels.sides(part) or {}) do
      local state = self:endpoint(item, side)
      joins[part] = joins[part] or {}
      joins[part][side] = state and (self.parts[state] or { actions = {} }) -- which nothing reaches
    end
    for slot, source in pairs(self.merged[item].sources) do
      for nth, state in ipairs((source.version.questions[source.part] or {})[slot] or {}) do
        questions[part] = questions[part] or {}
        questions[part][slot] = questions[part][slot] or {}
        questions[part][slot][nth] = state and self.parts[source.version.of[state].item] or false
      end
    end
  end
  for _, transition in ipairs(levels.rejoin(self.value, joins)) do
    table.insert(self.breaches, { item = item_of[transition] })
  end
  actives.follow(self.value, questions)
end

---Their value of a field, with states spelt as the merge has them.
---@param item boceto.MergeItem
---@param slot boceto.MergeSlot
---@param levels_of table<table, boceto.Site> by transition
---@return any
function Assembly:their_value(item, slot, levels_of)
  local theirs, site = assert(item.theirs), levels_of[self.parts[item]]
  local function address(side)
    local state = versions.endpoint(theirs, side)
    state = state and self.parts[state.item]
    return state and levels.address(site, state) or levels.ends(theirs.part, side)[side]
  end
  local value = tables.deep_copy(fields.value(theirs, slot))
  for position in ipairs(site and slot.name == "also" and value or {}) do
    value[position] = address(position)
  end
  return site and (slot.name == "from" or slot.name == "to") and address(slot.name) or value
end

---@param items boceto.MergeItem[] those that live
function Assembly:note_conflicts(items)
  local decided, levels_of = self.decided, {}
  for _, site in ipairs(items[1].shape == "behaviour" and levels.sites(self.value) or {}) do
    for _, transition in ipairs(site.part.transitions) do
      levels_of[transition] = site
    end
  end
  for _, item in ipairs(items) do
    local part = self.parts[item]
    for _, slot in ipairs(self.merged[item].lost) do
      local key = slot.field.name == "conflicts" and slot.key
      if not key then
        conflicts.add(part, slot.name, self:their_value(item, slot, levels_of))
      elseif fields.value(item.theirs, slot) then
        conflicts.add_text(part, key, fields.value(item.theirs, slot))
      end
    end
    if decided.contested[item] then
      conflicts.add(part, "removed", decided.removers[item])
    end
    if decided.elsewhere[item] then
      conflicts.add(part, "place", conflicts.paths(self.value)[self.parts[decided.elsewhere[item]]])
    end
  end
  for _, other in ipairs(self.orders) do
    conflicts.add_order(other.holder, other.field, other.order)
  end
end

---@param all boceto.MergeItem[]
---@param fallbacks boceto.Fallbacks
---@param winner boceto.MergeSide whose shape those have
---@return boceto.Assembly
function M.build(all, fallbacks, winner)
  local self = setmetatable({ parts = {}, breaches = {}, merged = {}, lists = {}, orders = {} }, Assembly)
  local decided, items = survival.decide(all, fallbacks.imposed, winner), {}
  self.decided, self.bodies, self.imposed = decided, fallbacks.bodies, fallbacks.imposed
  for _, item in ipairs(decided.broken) do
    table.insert(self.breaches, { item = item })
  end
  for _, item in ipairs(all) do
    if decided.places[item] then
      local imposed = fallbacks.imposed[item] and "all" or fallbacks.bodies[item] and "body" or nil
      items[#items + 1], self.lists[item], self.merged[item] = item, {}, fields.merge(item, winner, imposed)
      self.parts[item] = self.merged[item].part
    end
  end
  for _, item in ipairs(items) do
    local source = item.shape == "transition" and decided.places[self:endpoint(item, "from")]
    local holder, field = (source or decided.places[item]).holder, decided.places[item].field
    local lists = holder and self.lists[holder.item]
    if lists and field then
      lists[field.name] = lists[field.name] or {}
      table.insert(lists[field.name], item)
    end
  end
  local reached = {}
  self.value = self.parts[items[1]]
  self:fill(items[1], reached)
  for _, item in ipairs(items) do -- in a cycle of moves, or held by a node of a kind that holds none
    self.breaches[#self.breaches + 1] = not reached[item] and { item = item } or nil
  end
  if items[1].shape == "behaviour" then
    self:respell(items)
  end
  self:note_conflicts(items)
  return self
end

return M
