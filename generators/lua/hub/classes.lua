-- The part of boceto_link.lua that pairs classes with their twins, and moves agents between them.
return [==[
-- Classes -------------------------------------------------------------------------------------------------------------

local function run_file(path)
  local files = (rawget(_G, "love") or {}).filesystem
  return assert((files and files.getInfo(path) and files.load or loadfile)(path))()
end

-- Joins a class with its twin, if they are of one version. Both run the same bodies, which may keep data.
local function pair(plain, twin, path)
  local version, others = plain.linking, twin.linking
  for i = 1, math.max(#version.kinds, #others.kinds) do
    if (version.kinds[i] or {}).stamp ~= (others.kinds[i] or {}).stamp then return nil end
  end
  for _, name in ipairs(version.bodies) do others.own[name] = version.own[name] end
  version.plain, version.twin, version.path, version.probe = plain, setmetatable(twin, plain), path, twin.new()
  twin.linking = version
  return version
end

local function twin_of(path)
  return run_file((path:gsub("%.lua$", "_linked.lua")))
end

-- Reads both files again. What the game added to the class stays, and an event that is no longer used is ignored.
local function renew(old, path)
  local plain = run_file(path)
  local source = debug.getinfo(old.new, "S").source
  for name, value in pairs(old) do
    local is_ours = type(value) ~= "function" or debug.getinfo(value, "S").source == source
    if plain[name] == nil then
      plain[name] = not is_ours and value or tostring(name):find "^send_" and function() return false end or nil
    end
  end
  return pair(plain, twin_of(path), path) or error(path .. " and its twin differ (generate them again)", 0)
end

local function kind_of(agent)
  local version = agent.linking
  return version.kinds[1 + (version.variant and agent.state[version.variant] or 0)]
end

-- The state of a new agent of that variant, or of the behaviour itself if there is no such variant.
local function first_state(version, name)
  local kind = version.kinds[1]
  for _, other in ipairs(version.kinds) do kind = other.name == name and other or kind end
  if not kind.state then
    local agent = version.plain.new()
    if kind.become then kind.become(agent) end
    kind.state = agent.state
  end
  return kind.state
end

local function allows(version, position, value)
  return version.probe:link_obey { TUNE, position, value == true and 1.0 or value or 0.0 }
end

-- Gives an agent another class. It and its state stay the same tables. A constant keeps the value that the game gave
-- it, unless its file has changed it too. A twin's own slots are hidden, so that the state can be saved as ever.
local function move(agent, class)
  local was, now, state, fresh = agent.linking, class.linking, agent.state, class.new(agent.game)
  if not fresh:load(agent:save()) then error("the agent's state does not fit the code", 0) end
  local before, after, hidden = first_state(was, kind_of(agent).name), first_state(now, kind_of(agent).name), {}
  for i, name in ipairs(now.constants) do
    local is_kept = before[name] == after[name] and (was == now or allows(now, i, state[name]))
    fresh.state[name] = (is_kept and state or after)[name]
  end
  if now.variant then fresh.state[now.variant] = after[now.variant] end
  for name in pairs(before) do setmetatable(state, nil)[name] = nil end
  for name, value in pairs(fresh.state) do (after[name] == nil and hidden or state)[name] = value end
  local function write(_, name, value) rawset(hidden[name] == nil and state or hidden, name, value) end
  setmetatable(state, next(hidden) and { __index = hidden, __newindex = write } or nil)
  setmetatable(agent, class).tick = class.tick
end

]==]
