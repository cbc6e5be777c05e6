-- Makes the repository `guard` that the pages of this folder use: boceto run guard.lua
local boceto = require "boceto"

local repo <close> = assert(boceto.create("guard", {
  sensors = { { "sees enemy", "boolean" }, { "alarm", "boolean", event = true } },
  actions = { "Patrol", "Shoot" },
}))
assert(repo:save(boceto.machine {
  name = "Guard",
  description = "Patrols until it has a reason to shoot",
  variables = { { "ammo", default = 0 } },
  states = { { "Calm", action = "Patrol" }, { "Angry", states = { { "Fire", action = "Shoot" } } } },
  transitions = {
    { "Calm", "Angry", when = "(`sees enemy` or alarm) and ammo > 0" },
    { "Angry", "Calm", when = "not `sees enemy`" },
  },
}))
