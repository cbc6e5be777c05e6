-- Renames every sensor from camelCase to snake_case, dropping a leading "get". One undo takes it all back.
--
--     boceto run scripts/examples/snake_case_sensors.lua
local repo = assert(_ENV.repo, "run this in a repository") --[[@as boceto.Repository]]

local renamed = {}
assert(repo:transaction(function()
  for _, sensor in ipairs(repo.model.sensors) do
    local new = sensor.name:gsub("^get(%u)", "%1"):gsub("([%l%d])(%u)", "%1_%2"):lower()
    if new ~= sensor.name then
      assert(repo:rename("sensor", sensor.name, new))
      renamed[#renamed + 1] = ("%s -> %s"):format(sensor.name, new)
    end
  end
end, { label = "snake_case sensors" }))
print(table.concat(renamed, "\n"))
