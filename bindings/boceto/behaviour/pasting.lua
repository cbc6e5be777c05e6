-- Pastes states and transitions into a machine.
local actives = require "boceto.behaviour.actives"
local levels = require "boceto.behaviour.levels"
local shorthand = require "boceto.behaviour.shorthand"
local tables = require "boceto.host.tables"

local M = {}

---@param behaviour boceto.Behaviour
---@param level table
---@return boceto.Site?
local function site_of(behaviour, level)
  for _, site in ipairs(levels.sites(behaviour)) do
    if rawequal(site.part, level) then
      return site
    end
  end
end

---Whether a state is one of some, or inside one.
---@param states boceto.State[]
---@param state? boceto.State
---@return boolean
local function holds(states, state)
  for _, other in ipairs(states) do
    if other == state or holds(other.states, state) then
      return true
    end
  end
  return false
end

---The selected states, and the transitions that are selected or belong with them: those from any state into
---them, and those that leave them, unless for a state beside them that stays behind.
---@param level boceto.Level
---@param selected table<table, true>
---@param joins boceto.Joins
---@return boceto.Level
local function clip_of(level, selected, joins)
  local clip = { states = {}, transitions = {} }
  for _, state in ipairs(level.states) do
    clip.states[#clip.states + 1] = selected[state] and state
  end
  for _, transition in ipairs(level.transitions) do
    local from, to = joins[transition].from, joins[transition].to
    local enters = transition.from == "*" and holds(clip.states, to)
    local leaves = selected[from] and (selected[to] or not tables.position(level.states, to))
    clip.transitions[#clip.transitions + 1] = (selected[transition] or enters or leaves) and transition or nil
  end
  return clip
end

---Aims each end that is outside the clip at the state of the same path in the other machine. With no such
---state it keeps the path, and shows as a finding until the user aims it.
---@param clip boceto.Level
---@param joins boceto.Joins
---@param source boceto.Site
---@param target boceto.Site
local function aim_loose_ends(clip, joins, source, target)
  local function visit(level)
    for _, transition in ipairs(level.transitions) do
      for side, state in pairs(joins[transition]) do
        if not holds(clip.states, state) then
          local old, new = source, target
          if side ~= "from" then
            old, new = levels.top(source), levels.top(target)
          end
          local path = assert(levels.path(old, state, levels.label))
          local twin = levels.descend(new, assert(levels.path(old, state)))
          joins[transition][side] = twin and levels.path(new, twin, levels.label) == path and twin or nil
          local ends = levels.ends(transition, side)
          ends[side] = joins[transition][side] and ends[side] or (side ~= "from" and "/" or "") .. path
        end
      end
    end
    for _, state in ipairs(level.states) do
      visit(state)
    end
  end
  visit(clip)
end

---@param level boceto.Level
---@param wanted string
---@return string
local function free_name(level, wanted)
  local taken, name, count = tables.map(level.states, levels.label), wanted, 1
  while tables.position(taken, name) do
    count = count + 1
    name = ("%s %d"):format(wanted:gsub(" %d+$", ""), count)
  end
  return name
end

---A level keeps its initial state. An empty one takes the clip's.
---@param level boceto.Level
---@param clip boceto.Level
local function append(level, clip)
  local initial
  for _, state in ipairs((level.states[1] or level.regions) and {} or clip.states) do
    initial = state.initial and state or initial or state
  end
  for _, state in ipairs(clip.states) do
    state.id, state.initial = nil, state == initial or nil
    state.name = state.name and free_name(level, state.name)
    table.insert(level.states, state)
  end
  for _, transition in ipairs(clip.transitions) do
    transition.id = nil
    table.insert(level.transitions, transition)
  end
end

---Adds states and transitions of one behaviour to a level of another. Every transition, old or pasted,
---goes on joining what it did.
---@param behaviour boceto.Behaviour
---@param into table the behaviour itself, or one of its states or machine nodes
---@param original boceto.Behaviour a copy, which this uses up
---@param from table the level of it that holds the parts
---@param parts table[] its states and transitions to paste
---@return true? ok, string? message, string? code
function M.paste(behaviour, into, original, from, parts)
  local target, source, selected = site_of(behaviour, into), site_of(original, from), {}
  if not (target and source) then
    return nil, "there is no level of a machine at that address", "unknown"
  end
  for _, part in ipairs(parts) do
    selected[part] = true
  end
  local joins = levels.joins(original, levels.joins(behaviour))
  local questions = actives.note(original, actives.note(behaviour))
  local clip = clip_of(source.part, selected, joins)
  aim_loose_ends(clip, joins, source, target)
  append(target.part, clip)
  levels.rejoin(shorthand.behaviour(behaviour), joins)
  actives.follow(behaviour, questions)
  return true
end

return M
