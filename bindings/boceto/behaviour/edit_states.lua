-- The methods that find, add, remove and rename the states and transitions of a behaviour.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local provenance = require "boceto.behaviour.provenance"
local shorthand = require "boceto.behaviour.shorthand"
local tables = require "boceto.host.tables"

---@class boceto.Behaviour
local Behaviour = {}

local SIDES = { "from", "to" }

---@param behaviour boceto.Behaviour
---@return boceto.Site[]
local function sites_of(behaviour)
  return levels.sites(shorthand.behaviour(behaviour))
end

---Iterates over a list of tuples.
---@param tuples any[][]
---@return function
local function iterate(tuples)
  local position = 0
  return function()
    position = position + 1
    return table.unpack(tuples[position] or { nil }, 1, 3)
  end
end

---Iterates over the states of every level in document order, giving each with its path.
---@return fun(): boceto.State?, string
function Behaviour:each_state()
  local found = {}
  for _, site in ipairs(sites_of(self)) do
    if site.kind == "state" then
      found[#found + 1] = { site.part, levels.path(levels.top(site), site.part) }
    end
  end
  return iterate(found)
end

---Iterates over the transitions of every level, giving each with the states that it joins.
---@return fun(): boceto.Transition?, boceto.State?, boceto.State?
function Behaviour:each_transition()
  local found = {}
  for _, site in ipairs(sites_of(self)) do
    for _, transition in ipairs(site.part.transitions) do
      local from, to = levels.endpoint(site, transition, "from"), levels.endpoint(site, transition, "to")
      found[#found + 1] = { transition, from, to }
    end
  end
  return iterate(found)
end

---Finds a state by its path, such as "Fight/Punch" or "#2", or at any depth by what a trace calls it.
---@param name string|boceto.State a state of this behaviour stands for itself
---@return boceto.State? state, string? message, string? code
function Behaviour:state(name)
  local wanted = type(name) == "string" and core.normalise(name) or name
  local found, matches, names = nil, {}, {}
  for state, path in self:each_state() do
    if state == wanted or path == wanted then
      return state
    elseif levels.label(state) == wanted then
      found, matches[#matches + 1] = state, path
    end
    names[#names + 1] = levels.label(state)
    names[#names + 1] = path
  end
  if type(wanted) ~= "string" then
    failure.expect("a state", wanted, "table")
    return nil, failure.place(self) .. "the state is not one of this behaviour's", "unknown"
  end
  found = levels.descend(parts.top(self), wanted) or #matches == 1 and found or nil
  if found then
    return found
  elseif matches[1] then
    local text = "%sseveral states are called '%s' (choose from %s)"
    return nil, text:format(failure.place(self), wanted, table.concat(matches, ", ")), "invalid"
  end
  return nil,
    ("%sno state '%s'%s"):format(failure.place(self), wanted, failure.hint(wanted, names)),
    "unknown"
end

---Finds the first transition from one state to another.
---@param from string|boceto.State
---@param to string|boceto.State
---@return boceto.Transition? transition, string? message, string? code
function Behaviour:transition(from, to)
  failure.expect("the source", from, "string|table")
  failure.expect("the target", to, "string|table")
  local ends = {}
  for i, name in ipairs { from, to } do
    local state, message, code = self:state(name)
    if not state then
      return nil, message, code
    end
    ends[i] = state
  end
  for transition, source, target in self:each_transition() do
    if source == ends[1] and target == ends[2] then
      return transition
    end
  end
  local text = "%sno transition from '%s' to '%s'"
  return nil, text:format(failure.place(self), levels.label(ends[1]), levels.label(ends[2])), "unknown"
end

---Makes an edit to the states. Transitions go on joining the same ones, or go if one of those goes.
---@param behaviour boceto.Behaviour
---@param edit fun()
---@param name? string one that a state takes
local function with_transitions_following(behaviour, edit, name)
  local joins = levels.joins(shorthand.behaviour(behaviour))
  edit()
  levels.rejoin(shorthand.behaviour(behaviour), joins, name)
end

---@param behaviour boceto.Behaviour
---@param level boceto.Level
---@return boceto.Site
local function site_of(behaviour, level)
  for _, site in ipairs(sites_of(behaviour)) do
    if site.part == level then
      return site
    end
  end
  error "the level is not in the behaviour"
end

---@param level boceto.Level
---@param initial? boceto.State
local function start_at(level, initial)
  for _, state in ipairs(level.states) do
    state.initial = state == initial or nil
  end
end

---Adds a state, written as in `boceto.machine`. The first of a level is initial.
---@param definition table|string
---@param options? { parent?: string|boceto.State } the state to put it in; by default the top level
---@return boceto.State? state, string? message, string? code
function Behaviour:add_state(definition, options)
  failure.expect("the state", definition, "table|string")
  options = failure.options(options, { "parent" })
  ---@type boceto.Level?, string?, string?
  local level, message, code = self, nil, nil
  if options.parent then
    level, message, code = self:state(options.parent)
  end
  if not level then
    return nil, message, code
  end
  local state = provenance.part("states", definition)
  with_transitions_following(self, function()
    table.insert(level.states, state)
  end, state.name)
  if state.initial or #level.states == 1 then
    start_at(level, state)
  end
  return state
end

---Removes a state, with the transitions into and out of it. If it was initial, the first one left is.
---@param name string|boceto.State
---@return boceto.State? state, string? message, string? code
function Behaviour:remove_state(name)
  local state, message, code = self:state(name)
  if not state then
    return nil, message, code
  end
  local level = site_of(self, state).parent.part
  with_transitions_following(self, function()
    table.remove(level.states, tables.position(level.states, state))
  end)
  if state.initial then
    start_at(level, level.states[1])
  end
  return state
end

---Renames a state. Transitions follow.
---@param name string|boceto.State
---@param new_name string
---@return boceto.State? state, string? message, string? code
function Behaviour:rename_state(name, new_name)
  failure.expect("the new name", new_name, "string")
  local state, message, code = self:state(name)
  if not state then
    return nil, message, code
  end
  new_name = core.normalise(new_name) or new_name
  with_transitions_following(self, function()
    state.name = new_name
  end, new_name)
  return state
end

---Makes a state the initial one of its level.
---@param name string|boceto.State
---@return boceto.State? state, string? message, string? code
function Behaviour:set_initial(name)
  local state, message, code = self:state(name)
  if not state then
    return nil, message, code
  end
  start_at(site_of(self, state).parent.part, state)
  return state
end

---Adds a transition, written as in `boceto.machine`, to the level of the state that it leaves.
---Its ends are whatever `state` finds. "*" is any state of the top level.
---@param definition table
---@param options? { position?: integer } its place in the level's order of testing; by default last
---@return boceto.Transition? transition, string? message, string? code
function Behaviour:add_transition(definition, options)
  failure.expect("the transition", definition, "table")
  options = failure.options(options, { "position: integer" })
  local transition, site = provenance.part("transitions", definition), site_of(self, self)
  for _, side in ipairs(SIDES) do
    local name = transition[side]
    if name and name ~= "*" then
      -- Of two states with one name, the source's sibling is meant.
      local state, message, code = side == "to" and levels.endpoint(site, transition, side), nil, nil
      if not state then
        state, message, code = self:state(name)
      end
      if not state then
        return nil, message, code
      end
      site = side == "from" and site_of(self, state).parent or site
      transition[side] = levels.address(site, state)
      if not transition[side] then
        return nil, ("%s'%s' is out of this transition's reach"):format(failure.place(self), name), "invalid"
      end
    end
  end
  local transitions = site.part.transitions
  local position, last = options.position or #transitions + 1, #transitions + 1
  if position < 1 or position > last then
    local text = "%sthe transitions have no position %d (use 1 to %d)"
    return nil, text:format(failure.place(self), position, last), "invalid"
  end
  table.insert(transitions, position, transition)
  shorthand.behaviour(self)
  return transition
end

---Removes a transition: the one given, or the first from one state to another.
---@param from boceto.Transition|boceto.State|string
---@param to? boceto.State|string
---@return boceto.Transition? transition, string? message, string? code
function Behaviour:remove_transition(from, to)
  failure.expect("the transition or its source", from, "string|table")
  ---@type any, string?, string?
  local transition, message, code = from, nil, nil
  if to then
    transition, message, code = self:transition(from --[[@as string]], to)
  end
  for _, site in ipairs(sites_of(self)) do
    local position = tables.position(site.part.transitions, transition)
    if position then
      return table.remove(site.part.transitions, position)
    end
  end
  return nil,
    message or failure.place(self) .. "the transition is not one of this behaviour's",
    code or "unknown"
end

return { methods = Behaviour }
