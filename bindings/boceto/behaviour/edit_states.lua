-- The methods that find, add, remove and rename the states and transitions of a behaviour.
local actives = require "boceto.behaviour.actives"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local paths = require "boceto.behaviour.paths"
local provenance = require "boceto.behaviour.provenance"
local shorthand = require "boceto.behaviour.shorthand"
local tables = require "boceto.host.tables"

---@class boceto.Behaviour
local Behaviour = {}

---@param behaviour boceto.Behaviour
---@return boceto.Site[]
local function sites_of(behaviour)
  return levels.sites(shorthand.behaviour(behaviour))
end

---@param behaviour boceto.Behaviour
---@return boceto.Site[] sites of its states, each with its path in its machine
local function state_sites(behaviour)
  local sites = {}
  for _, site in ipairs(sites_of(behaviour)) do
    if site.kind == "state" then
      sites[#sites + 1], site.path = site, levels.path(levels.top(site), site.part)
    end
  end
  return sites
end

---@param behaviour boceto.Behaviour
---@param name string|boceto.State
---@param sites? boceto.Site[] of its states
---@return boceto.Site
local function locate(behaviour, name, sites)
  return paths.find(behaviour, "state", sites or state_sites(behaviour), name, function(path)
    for _, site in ipairs(paths.sites(behaviour, parts.DRAWN)) do -- it may lead through a tree
      if site.kind == "state" and site.path == path then
        return site.part
      end
    end
    return levels.descend(parts.top(behaviour), path)
  end)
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
  return iterate(tables.map(state_sites(self), function(site)
    return { site.part, site.path }
  end))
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
  return failure.catch(function()
    return locate(self, name).part
  end)
end

---Finds the first transition from one state to another.
---@param from string|boceto.State
---@param to string|boceto.State
---@return boceto.Transition? transition, string? message, string? code
function Behaviour:transition(from, to)
  failure.expect("the source", from, "string|table")
  failure.expect("the target", to, "string|table")
  return failure.catch(function()
    local first, second = locate(self, from).part, locate(self, to).part
    for transition, source, target in self:each_transition() do
      if source == first and target == second then
        return transition
      end
    end
    local text = "no transition from '%s' to '%s'"
    failure.stop_at(self, nil, "unknown", text, levels.label(first), levels.label(second))
  end)
end

---Makes an edit to the states. Transitions go on joining the same ones, or go if one of those goes, and each
---`active` goes on asking about the same one.
---@param behaviour boceto.Behaviour
---@param edit fun()
---@param name? string one that a state takes
local function with_transitions_following(behaviour, edit, name)
  local joins = levels.joins(shorthand.behaviour(behaviour))
  local questions = actives.note(behaviour)
  edit()
  levels.rejoin(shorthand.behaviour(behaviour), joins, name)
  actives.follow(behaviour, questions)
end

---@param level boceto.Level
---@param initial? boceto.State
local function start_at(level, initial)
  for _, state in ipairs(level.states) do
    state.initial = state == initial or nil
  end
end

---@param level boceto.Level
---@return boceto.State? first that is no marker
local function first_of(level)
  for _, state in ipairs(level.states) do
    if not state.marker then
      return state
    end
  end
end

---Adds a state, written as in `boceto.machine`. The first of a level is initial.
---@param definition table|string
---@param options? { parent?: string|boceto.State } the state to put it in; by default the top level
---@return boceto.State? state, string? message, string? code
function Behaviour:add_state(definition, options)
  failure.expect("the state", definition, "table|string")
  options = failure.options(options, { "parent" })
  return failure.catch(function()
    local level = options.parent and locate(self, options.parent).part or self
    local state = provenance.part("states", definition)
    with_transitions_following(self, function()
      table.insert(level.states, state)
    end, state.name)
    if state.initial or not level.regions and first_of(level) == state and not levels.initial(level) then
      start_at(level, state)
    end
    return state
  end)
end

---Removes a state, with the transitions into and out of it. If it was initial, the first one left is.
---@param name string|boceto.State
---@return boceto.State? state, string? message, string? code
function Behaviour:remove_state(name)
  return failure.catch(function()
    local site = locate(self, name)
    local state, level = site.part, site.parent.part
    with_transitions_following(self, function()
      table.remove(level.states, site.position)
    end)
    if state.initial then
      start_at(level, first_of(level))
    end
    return state
  end)
end

---Renames a state. Transitions and `active` follow.
---@param name string|boceto.State
---@param new_name string
---@return boceto.State? state, string? message, string? code
function Behaviour:rename_state(name, new_name)
  failure.expect("the new name", new_name, "string")
  new_name = core.normalise(new_name) or new_name
  return failure.catch(function()
    local state = locate(self, name).part
    with_transitions_following(self, function()
      state.name = new_name
    end, new_name)
    return state
  end)
end

---Makes a state the initial one of its level.
---@param name string|boceto.State
---@return boceto.State? state, string? message, string? code
function Behaviour:set_initial(name)
  return failure.catch(function()
    local site = locate(self, name)
    start_at(site.parent.part, site.part)
    return site.part
  end)
end

---Spells the ends of a new transition for the level of the state that it leaves.
---@param behaviour boceto.Behaviour
---@param transition boceto.Transition
---@return boceto.Level
local function aim(behaviour, transition)
  local site = parts.top(shorthand.behaviour(behaviour))
  for _, side in ipairs(levels.sides(transition)) do
    local ends = levels.ends(transition, side)
    local name = ends[side]
    if name and name ~= "*" then
      local state
      if side == "from" then
        local source = locate(behaviour, name)
        state, site = source.part, assert(source.parent)
      else -- of two states with one name, the source's sibling is meant
        state = levels.endpoint(site, transition, side) or locate(behaviour, name).part
      end
      ends[side] = levels.address(site, state)
      if not ends[side] then
        failure.stop_at(behaviour, nil, "invalid", "'%s' is out of this transition's reach", name)
      end
    end
  end
  return site.part
end

---Adds a transition, written as in `boceto.machine`, to the level of the state that it leaves.
---Its ends are whatever `state` finds. "*" is any state of the top level.
---@param definition table
---@param options? { position?: integer } its place in the level's order of testing; by default last
---@return boceto.Transition? transition, string? message, string? code
function Behaviour:add_transition(definition, options)
  failure.expect("the transition", definition, "table")
  options = failure.options(options, { "position: integer" })
  local transition = provenance.part("transitions", definition)
  return failure.catch(function()
    local transitions = aim(self, transition).transitions
    local position, last = options.position or #transitions + 1, #transitions + 1
    if position < 1 or position > last then
      failure.stop_at(
        self,
        nil,
        "invalid",
        "the transitions have no position %d (use 1 to %d)",
        position,
        last
      )
    end
    table.insert(transitions, position, transition)
    shorthand.behaviour(self)
    return transition
  end)
end

---Removes a transition: the one given, or the first from one state to another.
---@param from boceto.Transition|boceto.State|string
---@param to? boceto.State|string
---@return boceto.Transition? transition, string? message, string? code
function Behaviour:remove_transition(from, to)
  failure.expect("the transition or its source", from, "string|table")
  return failure.catch(function()
    local transition = to and failure.check(self:transition(from --[[@as string]], to)) or from
    for _, site in ipairs(sites_of(self)) do
      local position = tables.position(site.part.transitions, transition)
      if position then
        return table.remove(site.part.transitions, position)
      end
    end
    failure.stop_at(self, nil, "unknown", "the transition is not one of this behaviour's")
  end)
end

return { methods = Behaviour, locate = locate, sites = state_sites }
