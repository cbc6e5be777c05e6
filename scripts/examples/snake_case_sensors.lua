-- Renames every sensor from camelCase to snake_case, dropping a leading "get". One undo takes it all back.
--
--     boceto run scripts/examples/snake_case_sensors.lua
local repo = assert(_ENV.repo, "run this in a repository") --[[@as boceto.Repository]]

local lines = {}
assert(repo:transaction(function()
  for _, sensor in ipairs(repo.model.sensors) do
    local new = sensor.name:gsub("^get(%u)", "%1"):gsub("([%l%d])(%u)", "%1_%2"):lower()
    if new ~= sensor.name then
      -- A refusal, as when two names would become one, does not stop the rest.
      local done, message = repo:rename("sensor", sensor.name, new)
      lines[#lines + 1] = done and ("%s -> %s"):format(sensor.name, new)
        or ("%s stays: %s"):format(sensor.name, message)
    end
  end
end, { label = "snake_case sensors" }))
print(table.concat(lines, "\n"))
