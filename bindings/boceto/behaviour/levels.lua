-- Finds one's way about the states of a behaviour that has no shorthand.
local core = require "boceto.core"
local parts = require "boceto.behaviour.parts"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

---The states of one machine, as they were when one was first looked up. So take new sites once states
---are added, removed or renamed.
---@class boceto.StateIndex
---@field states boceto.core.States
---@field keys table<boceto.State, string>
---@field holders table<boceto.State, boceto.Level>
---@field slashed? boolean some name has a slash

---The fields that make a level: those that a node has because it is a machine.
---@type boceto.Field[]
local FIELDS = {}
for _, field in ipairs(schema.fields.machine) do
  FIELDS[#FIELDS + 1] = field.kinds and field or nil
end

---Gives a behaviour, a state or a machine node the level of another. An option that it has itself wins,
---as it does over that of a behaviour that it refers to.
---@generic T: table
---@param from table
---@param to T
---@return T to
function M.copy(from, to)
  for _, field in ipairs(FIELDS) do
    local name = field.name
    to[name] = field.type == "list" and (from[name] or {}) or to[name] or from[name]
  end
  return to
end

---The options that belong to a whole machine, and that no state has.
local OPTIONS = { "precedence", "settle" }

---Readies a behaviour for being copied into a state. As in linking, a machine whose options are not those of
---the one around the state becomes a tree.
---@param used table is changed
---@param around table the behaviour or the machine node that the state is in
function M.fit(used, around)
  local differs = false
  for _, option in ipairs(used.root and {} or OPTIONS) do
    differs = differs or used[option] ~= around[option]
  end
  if differs then
    used.root =
      tables.copy(M.take(used), { kind = "machine", on_success = {}, on_failure = {}, on_halt = {} })
  end
  used.precedence, used.settle = nil, nil
end

---Gives a behaviour that is made of a state's level the options of the machine that the state was in.
---@param body table
---@param around table
function M.inherit(body, around)
  for _, option in ipairs(OPTIONS) do
    body[option] = around[option]
  end
end

---Takes the level out of a behaviour, a state or a machine node, which is left with an empty one.
---@param from table
---@return table level
function M.take(from)
  local level = M.copy(from, {})
  for _, field in ipairs(FIELDS) do
    from[field.name] = field.type == "list" and {} or nil
  end
  return level
end

---The site of every level, an outer one before those that it holds. Every state is one, if only with
---nothing in it. Machines inside trees count too.
---@param behaviour table
---@return boceto.Site[]
function M.sites(behaviour)
  return parts.sites(behaviour, parts.DRAWN, "states")
end

---The outermost level of the machine that a level is in.
---@param site boceto.Site
---@return boceto.Site
function M.top(site)
  while site.kind == "state" do
    site = assert(site.parent)
  end
  return site
end

---The behaviour or the machine node whose machine a state is in.
---@param behaviour table
---@param state boceto.State one of its own
---@return table
function M.machine_of(behaviour, state)
  for _, site in ipairs(M.sites(behaviour)) do
    if rawequal(site.part, state) then
      return M.top(site).part
    end
  end
  return behaviour
end

---@param site boceto.Site of a level
---@return boceto.StateIndex
local function index_of(site)
  local top = M.top(site)
  if not top.machine then
    local states, keys, holders = core.states(top.part)
    top.machine = { states = states, keys = keys, holders = holders }
  end
  return top.machine
end

---@param state boceto.State
---@return string
local function id_key(state)
  return "#" .. tostring(state.id)
end

---What a trace calls a state: its name, else that of what it refers to or runs, else "#id".
---@param state boceto.State
---@return string
function M.label(state)
  local step = state.actions[1]
  return state.name ~= "" and state.name or state.use or step and step.action or id_key(state)
end

---What a transition beside it calls a state: its name if that finds it, otherwise "#id".
---@param site boceto.Site of a level of its machine
---@param state boceto.State
---@return string
function M.key(site, state)
  return index_of(site).keys[state]
end

---Follows a key, or a path of keys such as "Fight/Punch", down from a level.
---@param site boceto.Site
---@param path string
---@return boceto.State?
function M.descend(site, path)
  return index_of(site).states:find(site.part, path, "below")
end

---The state that a target means, when it is written in a level.
---@param site boceto.Site of the level
---@param key string
---@return boceto.State?
function M.target(site, key)
  return index_of(site).states:find(site.part, key, "anywhere")
end

---The state that a level starts in, if one is marked so.
---@param level boceto.Level
---@return boceto.State?
function M.initial(level)
  for _, state in ipairs(level.states) do
    if state.initial then
      return state
    end
  end
end

---Those of some states that can be active.
---@param states boceto.State[]
---@return boceto.State[]
function M.without_markers(states)
  local found = {}
  for _, state in ipairs(states) do
    found[#found + 1] = not state.marker and state or nil
  end
  return found
end

---An end of a transition: its `from`, its `to`, or a position in its `also`.
---@alias boceto.Side "from"|"to"|integer

---@type boceto.Side[]
local ENDS = { "from", "to" }

---@param transition boceto.Transition
---@return boceto.Side[]
function M.sides(transition)
  local sides = transition.also and tables.copy(ENDS) or ENDS
  for position in ipairs(transition.also or {}) do
    sides[#sides + 1] = position
  end
  return sides
end

---The table in which an end of a transition is spelt, under its side.
---@param transition boceto.Transition
---@param side boceto.Side
---@return table
function M.ends(transition, side)
  return type(side) == "number" and transition.also or transition
end

---The state that an end of a level's transition means.
---@param site boceto.Site of the level
---@param transition boceto.Transition
---@param side boceto.Side
---@return boceto.State?
function M.endpoint(site, transition, side)
  local key = M.ends(transition, side)[side]
  if type(key) ~= "string" or side == "from" and key == "*" then
    return nil
  end
  return index_of(site).states:find(site.part, key, side == "from" and "among" or "anywhere")
end

---The path down from a level to a state, if the level holds it.
---@param site boceto.Site
---@param state boceto.State
---@param spell? fun(state: boceto.State): string by default its key
---@return string?
function M.path(site, state, spell)
  local index, path = index_of(site), nil
  while index.holders[state] do
    local step = spell and spell(state) or index.keys[state]
    path = path and step .. "/" .. path or step
    if rawequal(index.holders[state], site.part) then
      return path
    end
    state = index.holders[state] --[[@as boceto.State]]
  end
end

---@param index boceto.StateIndex
---@return boolean
local function is_slashed(index)
  if index.slashed == nil then
    index.slashed = false
    for state in pairs(index.keys) do
      index.slashed = index.slashed or (state.name or ""):find "/" ~= nil
    end
  end
  return index.slashed
end

---How a transition of a level spells a state of its machine, leaving no room for doubt.
---@param site boceto.Site
---@param state boceto.State
---@return string?
function M.address(site, state)
  local function spelt(spell)
    local near = M.path(site, state, spell)
    local far = not near and M.path(M.top(site), state, spell)
    return near or far and "/" .. far or nil
  end
  local path = spelt()
  -- A state whose own name has a slash could be mistaken for a path of names.
  return path and path:find "/" and is_slashed(index_of(site)) and spelt(id_key) or path
end

---@alias boceto.Joins table<boceto.Transition, table<boceto.Side, boceto.State>>

---Notes which states each transition joins, before states are renamed or moved.
---@param behaviour boceto.Behaviour
---@param joins? boceto.Joins to add to
---@return boceto.Joins
function M.joins(behaviour, joins)
  joins = joins or {}
  for _, site in ipairs(M.sites(behaviour)) do
    for _, transition in ipairs(site.part.transitions) do
      joins[transition] = {}
      for _, side in ipairs(M.sides(transition)) do
        joins[transition][side] = M.endpoint(site, transition, side)
      end
    end
  end
  return joins
end

---Spells again the ends of transitions that no longer mean the states that they did, and removes the
---transitions that can no longer reach one.
---@param behaviour table
---@param joins boceto.Joins
---@param name? string one that a state has taken, and which may make a key that was clear ambiguous
---@return boceto.Transition[] removed
function M.rejoin(behaviour, joins, name)
  local removed = {}
  for _, site in ipairs(M.sites(behaviour)) do
    local transitions, kept = site.part.transitions, {}
    for _, transition in ipairs(transitions) do
      local reaches = true
      for side, state in pairs(joins[transition] or {}) do
        local ends = M.ends(transition, side)
        if M.endpoint(site, transition, side) ~= state or name and ends[side]:find(name, 1, true) then
          local address = M.address(site, state)
          ends[side], reaches = address or ends[side], reaches and address ~= nil
        end
      end
      table.insert(reaches and kept or removed, transition)
    end
    tables.become(transitions, kept)
  end
  return removed
end

return M
