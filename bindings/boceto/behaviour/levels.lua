-- Finds one's way about the states of a behaviour that has no shorthand.
local tables = require "boceto.host.tables"

local M = {}

---A level of states, and where it is. It remembers what is looked up through it, so make it anew
---once states are added, removed or renamed.
---@class boceto.Scope
---@field level boceto.Level
---@field outer? boceto.Scope the level that holds it, within the same machine
---@field indexes? table<boceto.Level, table<string, boceto.State|false>> kept by the outermost scope
---@field census? boceto.Census likewise

---All the states of a machine.
---@class boceto.Census
---@field holders table<boceto.State, boceto.Level>
---@field named table<string, boceto.State|false> false where several have the name
---@field slashed? boolean some name has a slash

---@param node? boceto.Node
---@param visit fun(node: boceto.Node)
local function walk_nodes(node, visit)
  if node then
    visit(node)
    walk_nodes(node.guard, visit)
    for _, child in ipairs(node.children or {}) do
      walk_nodes(child, visit)
    end
  end
end

---@param scopes boceto.Scope[]
---@param level boceto.Level
---@param outer? boceto.Scope
local function collect(scopes, level, outer)
  local function collect_machine(node)
    if node.kind == "machine" then
      collect(scopes, node)
    end
  end
  local scope = { level = level, outer = outer }
  scopes[#scopes + 1] = scope
  walk_nodes(rawget(level, "root") or rawget(level, "tree"), collect_machine)
  for _, state in ipairs(level.states) do
    collect(scopes, state, scope)
  end
end

---Every level, an outer one before those that it holds. Every state is one, if only with nothing
---in it. Machines inside trees count too.
---@param behaviour boceto.Behaviour
---@return boceto.Scope[]
function M.scopes(behaviour)
  local scopes = {}
  collect(scopes, behaviour)
  return scopes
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

---The one state of a level that each name or "#id" stands for.
---@param level boceto.Level
---@return table<string, boceto.State|false>
local function index_of(level)
  local index = {}
  for _, state in ipairs(level.states) do
    if state.name then
      index[state.name] = index[state.name] == nil and state
    end
  end
  for i = #level.states, 1, -1 do
    index[id_key(level.states[i])] = level.states[i]
  end
  return index
end

---@param index table<string, boceto.State|false>
---@param state boceto.State
---@return string
local function key_in(index, state)
  return state.name ~= "*" and index[state.name] == state and state.name or id_key(state)
end

---What a transition calls each state of a level: its name if that finds it, otherwise "#id".
---@param level boceto.Level
---@return table<boceto.State, string>
function M.keys(level)
  local index, keys = index_of(level), {}
  for _, state in ipairs(level.states) do
    keys[state] = key_in(index, state)
  end
  return keys
end

---@param scope boceto.Scope
---@return boceto.Scope
local function outermost(scope)
  local outer = scope.outer
  return outer and outermost(outer) or scope
end

---@param top boceto.Scope an outermost one
---@param level boceto.Level
---@return table<string, boceto.State|false>
local function members(top, level)
  top.indexes = top.indexes or {}
  top.indexes[level] = top.indexes[level] or index_of(level)
  return top.indexes[level]
end

---@param census boceto.Census
---@param level boceto.Level
---@return boceto.Census
local function count_in(census, level)
  for _, state in ipairs(level.states) do
    census.holders[state] = level
    if state.name then
      census.named[state.name] = census.named[state.name] == nil and state
      census.slashed = census.slashed or state.name:find "/" ~= nil
    end
    count_in(census, state)
  end
  return census
end

---@param top boceto.Scope an outermost one
---@return boceto.Census
local function census_of(top)
  top.census = top.census or count_in({ holders = {}, named = {} }, top.level)
  return top.census
end

---@param top boceto.Scope an outermost one
---@param level boceto.Level
---@param path string
---@return boceto.State?
local function descend(top, level, path)
  local index = members(top, level)
  local found = index[path] ---@type boceto.State|false|nil
  for slash in path:gmatch "()/" do -- a name may hold a slash too
    local holder = not found and index[path:sub(1, slash - 1)]
    found = found or holder and descend(top, holder, path:sub(slash + 1))
  end
  return found or nil
end

---Follows a key, or a path of keys such as "Fight/Punch", down from a scope's level.
---@param scope boceto.Scope
---@param path string
---@return boceto.State?
function M.descend(scope, path)
  return descend(outermost(scope), scope.level, path)
end

---The state that a transition's `from` or `to` means, by the rules of core/model/tier.c.
---@param scope boceto.Scope
---@param transition boceto.Transition
---@param side "from"|"to"
---@return boceto.State?
function M.endpoint(scope, transition, side)
  local key, top = transition[side], outermost(scope)
  if type(key) ~= "string" then
    return nil
  elseif side == "from" then
    return key ~= "*" and members(top, scope.level)[key] or nil
  end
  local found = descend(top, scope.level, key) or key:find "^/" and descend(top, top.level, key:sub(2))
  local outer = not key:find "^#[^/]*$" and scope.outer or nil -- an id alone is local
  while outer and not found do
    found, outer = descend(top, outer.level, key), outer.outer
  end
  return found or census_of(top).named[key] or nil
end

---The path down from a scope's level to a state, if the level holds it.
---@param scope boceto.Scope
---@param state boceto.State
---@param spell? fun(state: boceto.State): string by default its key
---@return string?
function M.path(scope, state, spell)
  local top, path = outermost(scope), nil
  local holders = census_of(top).holders
  while holders[state] do
    local step = spell and spell(state) or key_in(members(top, holders[state]), state)
    path = path and step .. "/" .. path or step
    if rawequal(holders[state], scope.level) then
      return path
    end
    state = holders[state] --[[@as boceto.State]]
  end
end

---How a transition of a level spells a state of its machine, leaving no room for doubt.
---@param scope boceto.Scope
---@param state boceto.State
---@return string?
function M.address(scope, state)
  local top = outermost(scope)
  local function spelt(spell)
    local near = M.path(scope, state, spell)
    local far = not near and M.path(top, state, spell)
    return near or far and "/" .. far or nil
  end
  local path = spelt()
  -- A state whose own name has a slash could be mistaken for a path of names.
  return path and path:find "/" and census_of(top).slashed and spelt(id_key) or path
end

---@alias boceto.Joins table<boceto.Transition, { from?: boceto.State, to?: boceto.State }>

---Notes which states each transition joins, before states are renamed or moved.
---@param behaviour boceto.Behaviour
---@param joins? boceto.Joins to add to
---@return boceto.Joins
function M.joins(behaviour, joins)
  joins = joins or {}
  for _, scope in ipairs(M.scopes(behaviour)) do
    for _, transition in ipairs(scope.level.transitions) do
      joins[transition] =
        { from = M.endpoint(scope, transition, "from"), to = M.endpoint(scope, transition, "to") }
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
  for _, scope in ipairs(M.scopes(behaviour)) do
    local transitions, kept = scope.level.transitions, {}
    for _, transition in ipairs(transitions) do
      local reaches = true
      for side, state in pairs(joins[transition] or {}) do
        if M.endpoint(scope, transition, side) ~= state or name and transition[side]:find(name, 1, true) then
          local address = M.address(scope, state)
          transition[side], reaches = address or transition[side], reaches and address ~= nil
        end
      end
      table.insert(reaches and kept or removed, transition)
    end
    tables.become(transitions, kept)
  end
  return removed
end

return M
