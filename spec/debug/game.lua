-- A repository with a tree, a machine, and a hybrid that holds the tree.
local boceto = require "boceto"
local support = require "spec.support"

---@return string folder
return function()
  local folder = support.temp_folder() .. "/game"
  local repo <close> = assert(boceto.create(folder, {
    name = "game",
    sensors = { { "seen", "boolean" }, { "health", "number" } },
    actions = { "Flee", "Aim", "Shoot", "Patrol", "Rest" },
  }))
  assert(repo:save(boceto.tree {
    name = "Sentry",
    variables = { { "ammo", default = 2 } },
    root = {
      priority = {
        { "Flee", guard = "health < 20" },
        {
          name = "Fight",
          guard = "seen and ammo > 0",
          sequence = { "Aim", "Shoot", { set = "ammo", value = "ammo - 1" } },
        },
        { name = "Reload", guard = "ammo == 0", wait = 200 },
        { name = "Round", sequence = { { condition = "health > 50" }, "Patrol", { wait = 200 } } },
      },
    },
  }))
  assert(repo:save(boceto.machine {
    name = "Door",
    states = { { "Calm", action = "Rest" }, { "Alarm", action = "Flee" } },
    transitions = {
      { "Calm", "Alarm", when = "seen and health < 20" },
      { "Alarm", "Calm", when = "not seen" },
    },
  }))
  assert(repo:save(boceto.machine {
    name = "Shift",
    states = { { "Off", action = "Rest" }, { "On", use = "Sentry" } },
    transitions = { { "Off", "On", when = "health > 90" }, { "On", "Off", when = "health == 7" } },
  }))
  return folder
end
