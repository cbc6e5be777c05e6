-- Finds one's way about the states of a behaviour that has no shorthand.
local M = {}

---A level of states, and where it is.
---@class boceto.Scope
---@field level boceto.Level
---@field outer? boceto.Scope the level that holds it, within the same machine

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

---The one state of a level that a name or "#id" stands for.
---@param level boceto.Level
---@param key string
---@return boceto.State?
local function member(level, key)
  local named, is_id = {}, key:sub(1, 1) == "#"
  for _, state in ipairs(level.states) do
    if is_id and id_key(state) == key then
      return state
    elseif state.name == key then
      named[#named + 1] = state
    end
  end
  return #named == 1 and named[1] or nil
end

---What a transition calls a state of a level: its name if that finds it, otherwise "#id".
---@param level boceto.Level
---@param state boceto.State
---@return string
function M.key(level, state)
  return state.name and state.name ~= "*" and member(level, state.name) == state and state.name
    or id_key(state)
end

---Follows a key, or a path of keys such as "Fight/Punch", down from a level.
---@param level boceto.Level
---@param path string
---@return boceto.State?
function M.descend(level, path)
  local found = member(level, path)
  for slash in path:gmatch "()/" do -- a name may hold a slash too
    local holder = not found and member(level, path:sub(1, slash - 1))
    found = found or holder and M.descend(holder, path:sub(slash + 1)) or nil
  end
  return found
end

---@param level boceto.Level
---@param name? string nil for any
---@param found boceto.State[]
---@return boceto.State[] found with the states of that name, at any depth
local function named_within(level, name, found)
  for _, state in ipairs(level.states) do
    found[#found + 1] = (not name or state.name == name) and state or nil
    named_within(state, name, found)
  end
  return found
end

---The top level of the machine that a level is part of.
---@param scope boceto.Scope
---@return boceto.Level
function M.top(scope)
  return scope.outer and M.top(scope.outer) or scope.level
end

---The state that a transition's `from` or `to` means, by the rules of core/model/link_machine.c.
---@param scope boceto.Scope
---@param transition boceto.Transition
---@param side "from"|"to"
---@return boceto.State?
function M.endpoint(scope, transition, side)
  local key = transition[side]
  if type(key) ~= "string" then
    return nil
  elseif side == "from" then
    return key ~= "*" and member(scope.level, key) or nil
  end
  local found = M.descend(scope.level, key) or key:find "^/" and M.descend(M.top(scope), key:sub(2))
  local outer = not key:find "^#[^/]*$" and scope.outer or nil -- an id alone is local
  while outer and not found do
    found, outer = M.descend(outer.level, key), outer.outer
  end
  if found then
    return found
  end
  local anywhere = named_within(M.top(scope), key, {})
  return #anywhere == 1 and anywhere[1] or nil
end

---How a transition of a level spells a state of its machine, leaving no room for doubt.
---@param scope boceto.Scope
---@param state boceto.State
---@return string?
function M.address(scope, state)
  local function spelt(spell)
    local near = M.path(scope.level, state, spell)
    local far = not near and M.path(M.top(scope), state, spell)
    return near or far and "/" .. far or nil
  end
  local path = spelt(M.key)
  -- A state whose own name has a slash could be mistaken for a path of names.
  for _, other in ipairs(path and path:find "/" and named_within(M.top(scope), nil, {}) or {}) do
    if other.name and other.name:find "/" then
      return spelt(function(_, step)
        return id_key(step)
      end)
    end
  end
  return path
end

---The path down from a level to a state, if the level holds it.
---@param level boceto.Level
---@param wanted boceto.State
---@param spell? fun(level: boceto.Level, state: boceto.State): string by default `key`
---@return string?
function M.path(level, wanted, spell)
  for _, state in ipairs(level.states) do
    local rest = state ~= wanted and M.path(state, wanted, spell)
    if state == wanted or rest then
      return (spell or M.key)(level, state) .. (rest and "/" .. rest or "")
    end
  end
end

return M
