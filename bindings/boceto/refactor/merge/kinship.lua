-- Finds which part of the base each part of a side is. A wrong pair would put the other side's edit in the wrong
-- place, so the surest likeness is tried everywhere before a looser one is tried anywhere.
local ids = require "boceto.behaviour.ids"
local pairing = require "boceto.refactor.diff.pairing"
local paths = require "boceto.behaviour.paths"
local sequences = require "boceto.refactor.merge.sequences"
local tables = require "boceto.host.tables"
local versions = require "boceto.refactor.merge.versions"

local M = {}

---@class boceto.Kinship
---@field side boceto.MergeVersion
---@field base boceto.MergeVersion
---@field twin table<boceto.MergeEntry, boceto.MergeEntry> in both directions
---@field guesses boolean a declaration that has the content and the place of another is that one, renamed
local Kinship = {}
Kinship.__index = Kinship

---@alias boceto.EntryKey fun(entry: boceto.MergeEntry): any

local content = versions.content
local MOVES = { children = true, root = true, tree = true } -- where a node can move to and from

---@type boceto.EntryKey
local function name(entry)
  return entry.part.name
end

---@type boceto.EntryKey
local function id(entry)
  return entry.part.id and tostring(entry.part.id)
end

---@type boceto.EntryKey
local function drawn_id(entry)
  return ids.is_drawn(entry.part.id) and entry.part.id
end

---@type boceto.EntryKey
local function label(entry)
  return entry.part.kind .. "\0" .. (entry.part.variable or entry.part.message or paths.label(entry.part))
end

---Empty states are all alike, so they cannot be known by what they hold.
---@type boceto.EntryKey
local function body(entry)
  return (next(entry.inner) or entry.part.use) and content(entry, "name")
end

---Many states run the same action, so one is known by that only together with the transitions that join it.
---@type boceto.EntryKey
local function role(entry)
  local held, triggers = body(entry), {}
  for transition, joined in
    pairs(held and not entry.part.description and not entry.inner.states and entry.version.joins or {})
  do
    for side, state in pairs(joined) do
      triggers[#triggers + 1] = state == entry.part and side .. versions.trigger(entry.version.of[transition])
        or nil
    end
  end
  table.sort(triggers)
  return held and held .. table.concat(triggers, "\0")
end

---@param ... boceto.EntryKey
---@return boceto.EntryKey
local function both(...)
  local first, second = ...
  return function(entry)
    local a = first(entry)
    local b = a and second(entry)
    return b and a .. "\0" .. b
  end
end

---@param new boceto.MergeEntry
---@param old boceto.MergeEntry
function Kinship:join(new, old)
  self.twin[new], self.twin[old] = old, new
end

---@param list boceto.MergeEntry[]
---@param wanted? fun(entry: boceto.MergeEntry): any
---@return boceto.MergeEntry[]
function Kinship:left(list, wanted)
  local found = {}
  for _, entry in ipairs(list) do
    found[#found + 1] = not self.twin[entry] and (not wanted or wanted(entry)) and entry or nil
  end
  return found
end

---Pairs what is left of two lists, by each key in turn.
---@param newer boceto.MergeEntry[]
---@param older boceto.MergeEntry[]
---@param keys boceto.EntryKey[]
---@param unique? boolean a key that two of one list share pairs neither
function Kinship:pair(newer, older, keys, unique)
  for _, key_of in ipairs(keys) do
    newer, older = self:left(newer), self:left(older)
    if not (newer[1] and older[1]) then
      return
    end
    local function key(entry)
      return key_of(entry) or false
    end
    for j, i in pairs((pairing.pair(older, newer, { unique and pairing.unshared(key, older, newer) or key }))) do
      self:join(newer[j], older[i])
    end
  end
end

---Pairs what is left anywhere, as having moved.
---@param wanted fun(entry: boceto.MergeEntry): any
---@param keys boceto.EntryKey[]
function Kinship:pair_anywhere(wanted, keys)
  self:pair(self:left(self.side.entries, wanted), self:left(self.base.entries, wanted), keys, true)
end

---A key for what has the same paired neighbour before it.
---@param newer boceto.MergeEntry[]
---@param older boceto.MergeEntry[]
---@return boceto.EntryKey
function Kinship:gap(newer, older)
  local gaps = {}
  for _, list in ipairs { newer, older } do
    local last = 0
    for _, entry in ipairs(list) do
      local twin = self.twin[entry]
      if twin and self.twin[entry.holder] == twin.holder then
        last = (list == older and entry or twin).index
      end
      gaps[entry] = last
    end
  end
  return function(entry)
    return gaps[entry]
  end
end

---What a node can turn into and stay itself.
---@param entry boceto.MergeEntry
---@return string
function M.build(entry)
  return entry.inner.children and "parent" or entry.inner.states and "machine" or "leaf"
end

---Another tool may number a level anew. So a name says more than an id, unless a part that has it is known to be new.
---@param newer boceto.MergeEntry[]
---@param older boceto.MergeEntry[]
function Kinship:pair_states(newer, older)
  local function unless_new(key_of)
    return function(entry)
      return not (entry.version == self.side and drawn_id(entry)) and key_of(entry)
    end
  end
  self:pair(newer, older, { both(id, name), drawn_id, both(id, body), unless_new(name), id })
end

---@param newer boceto.MergeEntry[]
---@param older boceto.MergeEntry[]
---@param looseness integer
function Kinship:pair_nodes(newer, older, looseness)
  local new, old = self:left(newer), self:left(older)
  if not (new[1] and old[1]) then
    return
  end
  for i, j in pairs(sequences.matches(tables.map(old, content), tables.map(new, content))) do
    self:join(new[j], old[i])
  end
  self:pair(newer, older, { content, both(name, M.build) })
  if looseness >= 2 then
    self:pair(newer, older, { both(self:gap(newer, older), label), label, body })
  end
  if looseness >= 3 then
    local gap = self:gap(newer, older)
    local function kind(entry)
      return entry.part.kind
    end
    self:pair(newer, older, { both(gap, kind), both(gap, M.build) })
  end
end

---Pairs what paired parts hold, but for transitions.
---@param looseness integer from 1 to 3
function Kinship:descend(looseness)
  for _, entry in ipairs(self.side.entries) do
    local old = self.twin[entry]
    for field, newer in pairs(old and entry.inner or {}) do
      local older, shape = old.inner[field] or {}, newer[1].shape
      if shape == "node" then
        self:pair_nodes(newer, older, looseness)
      elseif shape == "state" then
        self:pair_states(newer, older)
        self:pair(newer, older, looseness >= 2 and { name } or {})
        self:pair(newer, older, looseness >= 3 and { role } or {}, true)
      elseif shape ~= "transition" then
        self:pair(newer, older, { name })
        self:pair(newer, older, self.guesses and { both(self:gap(newer, older), M.declared) } or {}, true)
      end
    end
  end
end

---Whether a declaration holds something that an unrelated one would not have too.
---@param declared table
---@return boolean
function M.is_telling(declared)
  return (declared.description or "") ~= "" or next(declared.bodies or {}) ~= nil
end

---What a declaration keeps when it is renamed, if that tells it from others.
---@type boceto.EntryKey
function M.declared(entry)
  return M.is_telling(entry.part) and content(entry, "name")
end

---Pairs each node that is left with one of its kind that had at least half of its children.
function Kinship:pair_by_children()
  local holders = {}
  for _, old in ipairs(self:left(self.base.entries)) do
    for _, child in ipairs(old.inner.children or {}) do
      holders[content(child)] = holders[content(child)] or {}
      table.insert(holders[content(child)], old)
    end
  end
  for _, new in ipairs(self:left(self.side.entries)) do
    local children, votes, best, most = new.inner.children or {}, {}, nil, 0
    for _, child in ipairs(children) do
      for _, old in ipairs(holders[content(child)] or {}) do
        votes[old] = (votes[old] or 0) + 1
        local is_near = self.twin[new.holder] == old.holder
        local fits = not self.twin[old] and old.part.kind == new.part.kind
        local score = votes[old] + (is_near and 0.5 or 0)
        if fits and 2 * votes[old] >= math.max(#children, #old.inner.children) and score > most then
          best, most = old, score
        end
      end
    end
    if best then
      self:join(new, best)
    end
  end
end

function Kinship:pair_transitions()
  local function at(side)
    return function(entry)
      local state = versions.endpoint(entry, side)
      local old = state and entry.version == self.side and self.twin[state] or state
      return old and ("%p"):format(old) or "?" .. tostring(entry.part[side])
    end
  end
  local from, to, trigger = at "from", at "to", versions.trigger
  local ends = both(from, to)
  local function in_levels(keys, unique)
    for _, entry in ipairs(self.side.entries) do
      if entry.inner.transitions and self.twin[entry] then
        self:pair(entry.inner.transitions, self.twin[entry].inner.transitions or {}, keys, unique)
      end
    end
  end
  local function is_transition(entry)
    return entry.shape == "transition"
  end
  in_levels {
    both(id, both(ends, trigger)),
    drawn_id,
    both(ends, content),
    both(ends, trigger),
    both(id, ends),
  }
  local newer, older =
    self:left(self.side.entries, is_transition), self:left(self.base.entries, is_transition)
  self:pair(newer, older, { both(ends, trigger) })
  in_levels { both(id, from), both(id, to), both(id, trigger), ends }
  self:pair_anywhere(is_transition, { ends })
  in_levels({ both(from, trigger), id }, true)
end

---@param side boceto.MergeVersion
---@param base boceto.MergeVersion
---@param guesses? boolean
---@return boceto.Kinship
function M.trace(side, base, guesses)
  local self = setmetatable({ side = side, base = base, twin = {}, guesses = guesses or false }, Kinship)
  local function is_state(entry)
    return entry.shape == "state"
  end
  local function can_move(entry)
    return entry.field and MOVES[entry.field.name]
  end
  self:join(side.entries[1], base.entries[1])
  self:descend(1)
  self:pair_anywhere(is_state, { drawn_id, both(name, content), name })
  self:pair_anywhere(function(entry)
    return can_move(entry) and M.build(entry) ~= "leaf"
  end, { content, name })
  self:descend(1)
  self:pair_by_children()
  self:descend(2)
  self:pair_anywhere(can_move, { content, name, label })
  self:pair_anywhere(is_state, { both(name, content), name, role })
  self:descend(3)
  self:pair_transitions()
  self:descend(3)
  return self
end

return M
