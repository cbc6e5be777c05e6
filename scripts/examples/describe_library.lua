-- Gives each behaviour that has no description one that says what it runs and what it watches.
--
--     boceto run scripts/examples/describe_library.lua
local repo = assert(_ENV.repo, "run this in a repository") --[[@as boceto.Repository]]

---@type table<string, table<string, string[]>> by behaviour and kind, the names that it uses
local used, seen = {}, {}
for _, use in ipairs(assert(repo:uses())) do
  local kind = use.kind == "behaviour" and "action" or use.kind
  local key = table.concat({ use.behaviour, kind, use.name }, "\n")
  used[use.behaviour] = used[use.behaviour] or { action = {}, sensor = {} }
  if used[use.behaviour][kind] and not seen[key] then
    seen[key] = true
    table.insert(used[use.behaviour][kind], use.name)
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
