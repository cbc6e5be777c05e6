-- What changed between two versions of a behaviour: states and nodes first, then transitions.
local core = require "boceto.core"
local fields = require "boceto.refactor.diff.fields"
local outline = require "boceto.behaviour.outline"
local pairing = require "boceto.refactor.diff.pairing"
local parts = require "boceto.behaviour.parts"
local paths = require "boceto.behaviour.paths"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Diffing
---@field note boceto.DiffListener
---@field sites table<table, boceto.Site> by their tables, in both versions
---@field arrows table<boceto.Transition, boceto.TransitionEnds> likewise
---@field known table<table, string> the essences worked out so far
---@field successors table<boceto.State, boceto.State> what each old state has become
---@field levels { old?: table, new?: table }[] whose transitions are still to be compared
local Comparison = {}
Comparison.__index = Comparison

---@param part table
---@param known table<table, string>
---@return string
local function whole_of(part, known)
  return pairing.essence(part, false, nil, known)
end

-- Ids are reused, so they tell only of a state that has no name, or that holds much else.
local STATE_KEYS = {
  whole_of,
  pairing.name,
  pairing.content,
  function(state)
    return (not state.name or state.states[1] or state.tree) and state.id
  end,
}

local NODE_FIELDS = parts.fields("behaviour", "node")

local NODE_KEYS = {
  whole_of,
  pairing.name,
  outline.heading,
  function(node)
    return node.kind .. " " .. (node.action or "")
  end,
}

---@param part table
---@return { part: string, path: string, line?: integer }
function Comparison:place(part)
  return { part = self.sites[part].kind, path = self.sites[part].path, line = core.lines[part] }
end

---@param part table
---@param earlier table what now comes before it, and used not to
function Comparison:moved(part, earlier)
  self.note(tables.copy(self:place(part), { change = "moved", follows = self.sites[earlier].path }))
end

---@param old table[]
---@param new table[]
---@param keys function[]
---@param ordered? boolean
function Comparison:lists(old, new, keys, ordered)
  if not (old[1] or new[1]) then
    return
  end
  keys = { pairing.unshared(pairing.name, old, new), table.unpack(keys) }
  local partners, gone = pairing.pair(old, new, keys, self.known)
  for _, part in ipairs(gone) do
    self:parts(part, nil)
  end
  local latest -- of those so far, the one that used to come last
  for position, part in ipairs(new) do
    local was = partners[position]
    self:parts(old[was], part)
    if ordered and was and latest and was < partners[latest] then
      self:moved(part, new[latest])
    elseif was then
      latest = position
    end
  end
end

---Compares a behaviour, a state or a node. Either version may be missing.
---@param old? table
---@param new? table
function Comparison:parts(old, new)
  fields.compare(self.note, self:place(new or old --[[@as table]]), old, new)
  if old then
    self.successors[old] = new
  end
  local before, after = old or {}, new or {}
  for _, field in ipairs(NODE_FIELDS) do
    self:lists(parts.held(before, field), parts.held(after, field), NODE_KEYS, true)
  end
  self.levels[#self.levels + 1] = { old = before.transitions or {}, new = after.transitions or {} }
  self:lists(before.states or {}, after.states or {}, STATE_KEYS)
end

---One end of a transition, as a text that an old state shares with what it has become.
---@param transition boceto.Transition
---@param side "source"|"target"
---@return string
function Comparison:endpoint(transition, side)
  local state = self.arrows[transition][side]
  return state and ("%p"):format(self.successors[state] or state)
    or ("%q"):format(transition[side == "source" and "from" or "to"])
end

---@param transition? boceto.Transition
---@return table?
local function without_ends(transition)
  local copy = transition and tables.copy(transition)
  if copy then
    copy.from, copy.to = nil, nil
  end
  return copy
end

---@param old boceto.Transition[]
---@param new boceto.Transition[]
function Comparison:transitions(old, new)
  if not (old[1] or new[1]) then
    return
  end
  local function key(with_target, describe)
    return function(transition)
      local target = with_target and self:endpoint(transition, "target") or ""
      return table.concat({ self:endpoint(transition, "source"), target, describe(transition) }, " ")
    end
  end
  local function whole(transition)
    return pairing.essence(without_ends(transition))
  end
  local function condition(transition)
    return pairing.essence(transition.when, true) .. table.concat(transition.on or {}, "\0")
  end
  local function nothing()
    return ""
  end
  local ends = key(true, nothing)
  local keys =
    { pairing.unshared(ends, old, new), key(true, whole), key(true, condition), ends, key(false, condition) }
  local partners, gone = pairing.pair(old, new, keys)
  for _, transition in ipairs(gone) do
    fields.compare(self.note, self:place(transition), without_ends(transition), nil)
  end

  -- Order counts only among those that one state tests: its own, and those from any state.
  local latest, ANY, ALL = {}, ("%q"):format "*", {}
  for position, transition in ipairs(new) do
    local was = partners[position]
    if was and self:endpoint(old[was], "target") ~= self:endpoint(transition, "target") then
      local before, after = self.arrows[old[was]].to, self.arrows[transition].to
      local change = { change = "changed", field = "to", before = before, after = after }
      self.note(tables.copy(self:place(transition), change))
    end
    if not tables.equal(old[was], transition) then
      fields.compare(self.note, self:place(transition), without_ends(old[was]), without_ends(transition))
    end
    if was then
      local source = self:endpoint(transition, "source")
      for _, rivals in ipairs(source == ANY and { ALL } or { source, ANY }) do
        if latest[rivals] and was < partners[latest[rivals]] then
          self:moved(transition, new[latest[rivals]])
          break
        end
      end
      for _, rivals in ipairs { source, ALL } do
        latest[rivals] = latest[rivals] and partners[latest[rivals]] > was and latest[rivals] or position
      end
    end
  end
end

---@param note boceto.DiffListener
---@param old? boceto.Behaviour
---@param new? boceto.Behaviour
function M.compare(note, old, new)
  if
    old
    and new
    and tables.equal({ old.transitions, old.states, old.root }, { new.transitions, new.states, new.root })
  then
    return fields.compare(note, { part = "behaviour", path = "", line = core.lines[new] }, old, new)
  end
  local comparison = setmetatable(
    { note = note, sites = {}, arrows = {}, known = {}, successors = {}, levels = {} },
    Comparison
  )
  for _, behaviour in pairs { old, new } do
    local sites, arrows = paths.with_arrows(behaviour)
    tables.copy(arrows, comparison.arrows)
    for _, site in ipairs(sites) do
      comparison.sites[site.part] = site
    end
  end
  comparison:parts(old, new)
  for _, level in ipairs(comparison.levels) do
    comparison:transitions(level.old, level.new)
  end
end

return M
