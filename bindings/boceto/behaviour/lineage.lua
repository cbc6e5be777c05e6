-- Finds which part of an earlier version each part of a behaviour is. One that was read from that
-- version says so itself; the others are known by their ids, their names and what they hold.
local ids = require "boceto.behaviour.ids"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local paths = require "boceto.behaviour.paths"
local provenance = require "boceto.behaviour.provenance"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Lineage
---@field earlier table<table, table> what each part was
---@field replaced table<table, true> parts that only stand where their `earlier` one stood
---@field trusts fun(part: table): boolean whether its id is one of the earlier version's series
---@field package edited? boolean a part that stands where another stood is that one
---@field package arrows table<table, table<string, true>> if `edited`, the triggers that lead to and from each state
---@field package claimed table<table, true>
---@field package hashes table<table, integer>
local Lineage = {}
Lineage.__index = Lineage

---@alias boceto.Likeness fun(part: table, is_new: boolean): any nil if the part cannot be known so

local INCIDENTAL = { id = true, x = true, y = true, layout = true, sources = true, initial = true }
local NODE_FIELDS, STEP_FIELDS = parts.fields("behaviour", "node"), parts.fields("behaviour", "step")
tables.append(NODE_FIELDS, STEP_FIELDS)
local PLACED_FIELDS = tables.append({ "states", "variables", "constants" }, NODE_FIELDS)
local UNNAMED = tables.copy(INCIDENTAL, { name = true })

---The parts that are left over, by their keys.
---@param older table[]
---@param key_of boceto.Likeness
---@return table<any, table> first for each key
---@return table<table, table> after for each part, the next with its key
function Lineage:unclaimed(older, key_of)
  local first, after = {}, {}
  for i = #older, 1, -1 do
    local part = older[i]
    local key = not self.claimed[part] and key_of(part, false)
    if key then
      first[key], after[part] = part, first[key]
    end
  end
  return first, after
end

---Whether a state that was typed under a new name has lost most of what the old one had: its transitions, what it
---runs or holds, and its description. Then it has only taken that one's place.
---@param part table
---@param old table
---@return boolean
function Lineage:is_another(part, old)
  if not (self.edited and old.entry and part.entry) or levels.label(part) == levels.label(old) then
    return false
  end
  local had, kept = 0, 0
  local function count(is_kept)
    had, kept = had + 1, kept + (is_kept and 1 or 0)
  end
  for trigger in pairs(self.arrows[old] or {}) do
    count((self.arrows[part] or {})[trigger])
  end
  local content, inner = self:by_content(), tables.by_name(part.states)
  for _, field in ipairs { "description", "use", "actions", "entry", "exit", "tree" } do
    if old[field] and not tables.equal(old[field], {}) then
      count(content(part[field], true) == content(old[field], false))
    end
  end
  for _, state in ipairs(old.states) do
    count(inner[state.name])
  end
  return 2 * kept < had
end

---Pairs, in order, the parts that are left over and have one key.
---@param newer table[]
---@param older table[]
---@param key_of boceto.Likeness
---@param replaced? true
function Lineage:pair(newer, older, key_of, replaced)
  local first, after
  for _, part in ipairs(newer) do
    local key = not self.earlier[part] and key_of(part, true)
    if key then
      if not first then
        first, after = self:unclaimed(older, key_of)
      end
      local old = first[key]
      if old and not self:is_another(part, old) then
        first[key] = after[old]
        self.earlier[part], self.claimed[old], self.replaced[part] = old, true, replaced
      end
    end
  end
end

---@return boceto.Likeness
function Lineage:by_content()
  return function(part)
    return ids.hash(part, self.hashes, INCIDENTAL)
  end
end

---@param also? string a field that must agree too
---@return boceto.Likeness
function Lineage:by_id(also)
  return function(part, is_new)
    local counts = part.id ~= nil and (not is_new or self.trusts(part))
    return counts and ("%s\0%s"):format(part.id, also and part[also]) or nil
  end
end

---@param part table
local function by_name(part)
  return part.name
end

---@param state boceto.State
local function by_label(state)
  return state.name or state.use or state.actions[1] and state.actions[1].action
end

---A state that was renamed elsewhere. Empty ones are all alike, so they cannot be known so.
---@param state boceto.State
local function by_all_but_name(state)
  local holds = state.actions[1] or state.states[1] or state.use or state.tree
  return holds and ids.hash(state, {}, { name = true, x = true, y = true, layout = true, sources = true })
    or nil
end

---A part that a script wrote anew, where another stood, keeps that one's comments.
---@param newer table[]
---@param older table[]
function Lineage:pair_by_place(newer, older)
  for i, part in ipairs(newer) do
    if older[i] and not provenance.source(part) and ids.is_provisional(part) then
      self:pair({ part }, { older[i] }, type, true)
    end
  end
end

---Pairs the parts that are left over with those left over in the same place, which is after the same neighbour.
---@param newer table[]
---@param older table[]
---@param likenesses boceto.Likeness[] to choose by, where there are several
---@param only_alike? boolean otherwise the rest are paired too, if there are as many of each
function Lineage:pair_between(newer, older, likenesses, only_alike)
  local gaps, stays, first = {}, {}, { {}, {} }
  for _, part in ipairs(newer) do
    stays[self.earlier[part] or false] = true
  end
  local gap, all = first, { first }
  for _, old in ipairs(older) do
    if stays[old] then
      gap = { {}, {} }
      gaps[old], all[#all + 1] = gap, gap
    elseif not self.claimed[old] then
      table.insert(gap[2], old)
    end
  end
  gap = first
  for _, part in ipairs(newer) do
    gap = gaps[self.earlier[part]] or gap
    gap[1][#gap[1] + 1] = not self.earlier[part] and part or nil
  end
  for _, both in ipairs(all) do
    for _, likeness in ipairs(likenesses) do
      self:pair(both[1], both[2], likeness)
    end
    if #both[1] == #both[2] and not only_alike then
      self:pair(both[1], both[2], type)
    end
  end
end

---Pairs the nodes at either end of a list that are as they were, so that of two that are alike, the one that
---was edited is the one left over.
---@param newer table[]
---@param older table[]
function Lineage:pair_ends(newer, older)
  local content, most = self:by_content(), math.min(#newer, #older)
  for _, at in ipairs { { 0, 0, 1 }, { #newer + 1, #older + 1, -1 } } do
    for i = at[3], at[3] * most, at[3] do
      local part, old = newer[at[1] + i], older[at[2] + i]
      if content(part, true) ~= content(old, false) then
        break
      end
      self:pair({ part }, { old }, type)
    end
  end
end

---@param part table
local function by_rest(part)
  return ids.hash(part, {}, UNNAMED)
end

---@param part table
local function by_kind(part)
  return part.kind
end

---Pairs by their places all but the transitions that a part holds.
---@param part table
function Lineage:pair_edited(part)
  for _, field in ipairs(PLACED_FIELDS) do
    if part[field] and next(part[field]) then
      self:pair_between(parts.held(part, field), parts.held(self.earlier[part], field), { by_rest, by_kind })
    end
  end
end

---Pairs the states, nodes, variables and constants that a part holds with those that it held.
---@param part table
---@param ids_first boolean an id says more than a name
function Lineage:pair_inside(part, ids_first)
  local old = self.earlier[part]
  local newer, older = parts.held(part, "states"), parts.held(old, "states")
  if newer[1] then
    self:pair(newer, older, self:by_id "name")
    self:pair(newer, older, ids_first and self:by_id() or by_name)
    self:pair(newer, older, ids_first and by_name or self:by_id())
    self:pair(newer, older, self:by_content())
    self:pair(newer, older, by_label)
    self:pair(newer, older, by_all_but_name)
  end
  self:pair(parts.held(part, "variables"), parts.held(old, "variables"), by_name)
  self:pair(parts.held(part, "constants"), parts.held(old, "constants"), by_name)
  for _, field in ipairs(NODE_FIELDS) do
    if part[field] and next(part[field]) then
      self:pair_ends(self.edited and parts.held(part, field) or {}, parts.held(old, field))
      self:pair(parts.held(part, field), parts.held(old, field), self:by_content())
      self:pair(parts.held(part, field), parts.held(old, field), paths.label)
    end
  end
end

---@param newer boceto.Transition[]
---@param older boceto.Transition[]
---@param joins boceto.Joins of both
function Lineage:pair_transitions(newer, older, joins)
  local function by_ends(transition, is_new)
    local ends = tables.map({ "from", "to" }, function(side)
      local state = joins[transition][side]
      local old = is_new and not self.replaced[state] and self.earlier[state] or state
      return old and ("%p"):format(old) or tostring(transition[side])
    end)
    return table.concat(ends, "\0")
  end
  local by_id = self:by_id()
  self:pair(newer, older, function(transition, is_new)
    local id = by_id(transition, is_new)
    return id and id .. by_ends(transition, is_new)
  end)
  self:pair(newer, older, function(transition, is_new)
    return ("%s\0%s\0"):format(table.concat(transition.on or {}, "\0"), transition.when or "")
      .. by_ends(transition, is_new)
  end)
  self:pair(newer, older, by_id)
  self:pair(newer, older, by_ends)
  if self.edited then
    local likenesses = tables.map({ "from", "to" }, function(side)
      return function(transition, is_new)
        local state = joins[transition][side]
        return is_new and self.earlier[state] or state or transition[side]
      end
    end)
    self:pair_between(newer, older, likenesses, true)
  end
end

---@param whole table
---@param old table
---@return boceto.Lineage
local function start(whole, old)
  local self = { earlier = { [whole] = old }, claimed = { [old] = true }, replaced = {}, hashes = {} }
  return setmetatable(self, Lineage)
end

---@param behaviour boceto.Behaviour with no shorthand
---@param old boceto.Behaviour likewise
---@param own? boolean the behaviour was read from, or saved as, some version of `old`
---@param edited? boolean it was edited as text, so a part that stands where another stood is that one, changed
---@return boceto.Lineage
function M.trace(behaviour, old, own, edited)
  local bytes, home = (provenance.source(old) or {}).bytes, provenance.source(behaviour)
  local self = start(behaviour, old)
  self.edited, self.arrows = edited, {}
  for transition, joined in pairs(edited and levels.joins(old, levels.joins(behaviour)) or {}) do
    for side, state in pairs(joined) do
      self.arrows[state] = self.arrows[state] or {}
      self.arrows[state][("%s %s %s"):format(side, table.concat(transition.on or {}, " "), transition.when)] =
        true
    end
  end
  function self.trusts(part)
    local source = provenance.source(part) or home
    return not ids.is_provisional(part)
      and (
        not source
        or ids.is_drawn(part.id)
        or bytes ~= nil and provenance.source(part, bytes) ~= nil
        or own == true and provenance.source(behaviour, source.bytes) ~= nil
      )
  end

  local newer, older = parts.all(behaviour), parts.all(old)
  local function by_origin(part)
    local source = bytes and provenance.source(part, bytes)
    return source and source.element
  end
  self:pair(newer, older, function(part, is_new) -- a part comes before its copies
    return not (is_new and part.id and ids.is_provisional(part)) and by_origin(part)
  end)
  self:pair(newer, older, by_origin)
  local left = false
  for _, part in ipairs(newer) do
    left = left or not self.earlier[part]
  end
  if not left then
    return self
  end

  local ids_first = home ~= nil or ids.is_detached(behaviour)
  local function pair_downward()
    for _, part in ipairs(newer) do
      if self.earlier[part] then
        self:pair_inside(part, ids_first)
      end
    end
  end
  pair_downward()
  -- What is left may have moved.
  local by_content, waiting = self:by_content(), {}
  for _, whole in ipairs(edited and { behaviour, old } or {}) do
    parts.walk(whole, function(part, holder, kind) -- a transition's steps go with it
      waiting[part] = kind == "transition" or waiting[holder]
    end)
  end
  self:pair(newer, older, function(part)
    return not waiting[part] and (part.kind and by_content(part, true) or part.entry and part.name) -- a node, or a state
  end)
  pair_downward()
  for _, part in ipairs(home and not edited and {} or newer) do
    if self.earlier[part] and edited then
      self:pair_inside(part, ids_first)
      self:pair_edited(part)
    elseif self.earlier[part] and part.states then
      self:pair_by_place(part.states, parts.held(self.earlier[part], "states"))
      self:pair_inside(part, ids_first)
    end
  end

  local joins = levels.joins(old, levels.joins(behaviour))
  for _, part in ipairs(newer) do
    local was = self.earlier[part]
    if was and part.transitions then
      self:pair_transitions(part.transitions, parts.held(was, "transitions"), joins)
      self:pair_by_place((home or edited) and {} or part.transitions, parts.held(was, "transitions"))
    elseif was and (joins[part] or waiting[part]) then
      self:pair_inside(part, ids_first)
      if edited then
        self:pair_edited(part)
      end
    end
  end
  return self
end

---The same for the declarations of a game model, which are known by their names and then by their places.
---@param model boceto.Model with no shorthand
---@param old boceto.Model likewise
---@return boceto.Lineage
function M.trace_model(model, old)
  local self = start(model, old)
  local function descend(shape, part)
    for _, field in ipairs(self.earlier[part] and schema.shapes[shape] or {}) do
      local newer, older = field.shape and part[field.name], self.earlier[part][field.name] or {}
      if newer then
        self:pair(newer, older, by_name)
        self:pair_between(newer, older, { by_rest })
        for _, declaration in ipairs(newer) do
          descend(field.shape, declaration)
        end
      end
    end
  end
  descend("game model", model)
  return self
end

return M
