-- Finds the states that the ends of a machine's transitions mean, as linking would, though it need not link.
local captions = require "kit.captions"

---@alias kit.EndFinder fun(level: boceto.Level, path: string): boceto.State?

---The first state of a level for each name and "#id", and failing those for each caption.
---@param level boceto.Level
---@return table<string, boceto.State>
local function index_of(level)
  local index = {}
  for i = #level.states, 1, -1 do
    index[captions.name(level.states[i])] = level.states[i]
  end
  for i = #level.states, 1, -1 do
    local state = level.states[i]
    local id = "#" .. tostring(state.id)
    index[id], index[state.name or id] = state, state
  end
  return index
end

---@param top boceto.Level a machine
---@return kit.EndFinder find
---@return table<boceto.Level, boceto.Level> holders by state
return function(top)
  local indexes, holders, anywhere = {}, {}, {}
  local function enter(level)
    indexes[level] = index_of(level)
    for _, state in ipairs(level.states) do
      holders[state], anywhere[state.name or state] = level, state
      enter(state)
    end
  end
  enter(top)

  local function below(level, path)
    local found = indexes[level][path]
    for slash in path:gmatch ".()/" do
      local outer = not found and indexes[level][path:sub(1, slash - 1)]
      found = found or outer and below(outer, path:sub(slash + 1)) or nil
    end
    return found
  end

  local function find(level, path)
    if path == "*" then
      return nil
    end
    local found = below(level, path) or path:find "^/" and below(top, path:sub(2))
    while not found and holders[level] do
      level = holders[level]
      found = below(level, path)
    end
    return found or anywhere[path]
  end
  return find, holders
end
