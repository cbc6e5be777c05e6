-- Gives each behaviour that has no description one that says what it runs and what it watches.
--
--     boceto run scripts/examples/describe_library.lua
local repo = assert(_ENV.repo, "run this in a repository") --[[@as boceto.Repository]]

---@type table<string, table<string, string[]>> by behaviour and kind, the names that it uses
local used, seen = {}, {}
for _, use in ipairs(assert(repo:uses())) do
  local user, kind = use.behaviour, use.kind == "behaviour" and "action" or use.kind
  local key = table.concat({ user or "", kind, use.name }, "\n")
  if user and not seen[key] then -- a scenario or a line-up is no behaviour
    seen[key], used[user] = true, used[user] or { action = {}, sensor = {} }
    table.insert(used[user][kind] or {}, use.name)
  end
end

local report = assert(repo:set(nil, function(behaviour)
  local names = used[behaviour.name]
  if behaviour.description or not (names and names.action[1]) then
    return nil
  end
  local watched = names.sensor[1] and ", depending on " .. table.concat(names.sensor, ", ") or ""
  return { description = ("Runs %s%s."):format(table.concat(names.action, ", "), watched) }
end))
for _, name in ipairs(report.behaviours) do
  print(("%s: %s"):format(name, assert(repo:get(name)).description))
end
