---A repository for specs of trees, and a tree that has a little of everything.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

---@return boceto.Behaviour
function M.sentry()
  return boceto.layers {
    name = "Sentry",
    variables = { { "ammo", default = 2 } },
    rules = {
      { when = "health < 20", action = "Flee" },
      {
        when = "seen and ammo > 0",
        name = "Fight",
        sequence = { "Aim", { "Shoot", cooldown = 500 }, { set = "ammo", value = "ammo - 1" } },
      },
      { loop = true, { sequence = { "Patrol", { wait = 200 } } } },
    },
  }
end

---@param behaviours? boceto.Behaviour[]
---@return boceto.Repository
function M.create(behaviours)
  local repo = assert(boceto.create(support.temp_folder() .. "/game", {
    sensors = {
      { "seen", "boolean" },
      { "near", "boolean" },
      { "health", "number" },
      { "alarm", "boolean", event = true },
    },
    actions = {
      "A",
      "B",
      "C",
      "Aim",
      "Shoot",
      "Flee",
      "Patrol",
      { "Armed", condition = true },
      { "Look", parameters = { { "range", "number", direction = "out" } } },
    },
  }))
  for _, behaviour in ipairs(behaviours or {}) do
    assert(repo:save(behaviour))
  end
  return repo
end

return M
