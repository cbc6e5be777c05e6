-- The method that pastes states and transitions into a machine.
local actives = require "boceto.behaviour.actives"
local edit_states = require "boceto.behaviour.edit_states"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local shorthand = require "boceto.behaviour.shorthand"
local tables = require "boceto.host.tables"

---@class boceto.Behaviour
local Behaviour = {}

---What is pasted. Its parts may come from several levels.
---@class boceto.Clip
---@field states boceto.State[] none of which holds another
---@field transitions boceto.Transition[] that none of those holds
---@field held table<table, true> those states, and all that is in them
---@field homes table<boceto.Transition, boceto.Site> the level of each transition of the original

---The selected states, and the transitions that are selected or belong with them: those from any state into
---them, and those that leave them, unless for a state beside them that stays behind.
---@param original boceto.Behaviour
---@param selected table<table, true>
---@param joins boceto.Joins
---@return boceto.Clip
local function clip_of(original, selected, joins)
  local clip, sites = { states = {}, transitions = {}, held = {}, homes = {} }, levels.sites(original)
  for _, site in ipairs(sites) do
    if site.kind == "state" and selected[site.part] and not clip.held[site.part] then
      table.insert(clip.states, site.part)
      parts.walk(site.part, function(part)
        clip.held[part] = true
      end)
    end
  end
  for _, site in ipairs(sites) do
    for _, transition in ipairs(site.part.transitions) do
      local from, to = joins[transition].from, joins[transition].to
      local outermost = to
      for _, state in ipairs(transition.from == "*" and to and site.part.states or {}) do
        outermost = levels.path({ kind = "state", part = state, parent = site }, to) and state or outermost
      end
      local enters = transition.from == "*"
        and clip.held[outermost]
        and tables.position(site.part.states, outermost)
      local leaves = clip.held[from] and (clip.held[to] or not tables.position(site.part.states, to))
      if not clip.held[transition] and (selected[transition] or enters or leaves) then
        table.insert(clip.transitions, transition)
      end
      clip.homes[transition] = site
    end
  end
  return clip
end

---Aims each end that is outside the clip at the state of the same path in the other machine. With no such
---state it keeps the path, and shows as a finding until the user aims it.
---@param clip boceto.Clip
---@param joins boceto.Joins
---@param target boceto.Site
local function aim_loose_ends(clip, joins, target)
  for transition, home in pairs(clip.homes) do
    local is_pasted = clip.held[transition] or tables.position(clip.transitions, transition)
    for side, state in pairs(is_pasted and joins[transition] or {}) do
      if not clip.held[state] then
        local old, new = home, target
        transition.layout = nil -- which is measured from both its ends
        if side ~= "from" then
          old, new = levels.top(home), levels.top(target)
        end
        local path = assert(levels.path(old, state, levels.label))
        local twin = levels.descend(new, assert(levels.path(old, state)))
        joins[transition][side] = twin and levels.path(new, twin, levels.label) == path and twin or nil
        local ends = levels.ends(transition, side)
        ends[side] = joins[transition][side] and ends[side] or (side ~= "from" and "/" or "") .. path
      end
    end
  end
end

---A level keeps its initial state. An empty one takes the clip's.
---@param level boceto.Level
---@param clip boceto.Clip
local function append(level, clip)
  local initial, taken = nil, {}
  for _, state in ipairs((level.states[1] or level.regions) and {} or clip.states) do
    initial = state.initial and not (initial and initial.initial) and state or initial or state
  end
  for _, state in ipairs(level.states) do
    taken[levels.label(state)] = true
  end
  for _, state in ipairs(clip.states) do
    state.id, state.initial = nil, state == initial or nil
    state.name = state.name and edit_states.free_name(state.name, taken)
    taken[levels.label(state)] = true
    table.insert(level.states, state)
  end
  for _, transition in ipairs(clip.transitions) do
    transition.id = nil
    table.insert(level.transitions, transition)
  end
end

---A copy of a behaviour, and the parts of it that stand for some of the original's.
---@param original boceto.Behaviour
---@param chosen (string|table)[]
---@return boceto.Behaviour copy, table<table, true> selected
local function copy_of(original, chosen)
  local copy, twins, selected = original:copy(), {}, {}
  local copies = parts.sites(copy)
  for i, site in ipairs(parts.sites(original)) do
    twins[site.part] = (site.kind == "state" or site.kind == "transition") and copies[i].part or nil
  end
  for _, part in ipairs(chosen) do
    selected[twins[part] or twins[edit_states.locate(original, part).part]] = true
  end
  return copy, selected
end

---Adds copies of states and transitions, of any levels of any behaviour, to one level. States bring the transitions
---among them, those from any state, and those to other levels. A name that is taken gains a number.
---
---    guard:paste(sentry, { "Aim", "Shoot" }, { parent = "Fight" })
---@param original boceto.Behaviour which may be this one
---@param chosen (string|boceto.State|boceto.Transition)[] parts of it
---@param options? { parent?: string|table } the state or machine node to put them in; by default the top level
---@return table[]? copies the states, and then the transitions that are not inside them
---@return string? message, string? code
function Behaviour:paste(original, chosen, options)
  failure.expect("the original", original, "boceto.Behaviour")
  failure.expect("the parts", chosen, "table")
  options = failure.options(options, { "parent" })
  return failure.catch(function()
    local target, copy, selected = edit_states.level(self, options.parent), copy_of(original, chosen)
    local joins = levels.joins(copy, levels.joins(self))
    local questions = actives.note(copy, actives.note(self))
    local clip = clip_of(copy, selected, joins)
    aim_loose_ends(clip, joins, target)
    append(target.part, clip)
    levels.rejoin(shorthand.behaviour(self), joins)
    actives.follow(self, questions)
    return tables.append(clip.states, clip.transitions)
  end)
end

return { methods = Behaviour }
