---A small repository that has vectors, constants, events, regions, markers and a variant.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

---@return boceto.Behaviour
function M.guard()
  return boceto.machine {
    name = "Guard",
    constants = { { "speed", value = 1.5, min = 0, max = 9 }, { "post", value = { 1, 2 } } },
    variables = { { "spot", default = { 3, 4 } }, { "damage" } },
    states = {
      {
        "Alive",
        regions = true,
        states = {
          {
            "Legs",
            states = {
              { "Back", marker = "shallow" },
              "Stand",
              { "Investigate", action = { "Walk", args = { to = "spot", speed = "speed" } } },
            },
            transitions = {
              { "Back", "Stand" },
              {
                "Stand",
                "Investigate",
                on = "noise",
                when = "distance(here, noise.at) < hearing",
                action = { set = "spot", value = "noise.at" },
              },
              { "Investigate", "Stand", when = "distance(here, post) < 0.5" },
            },
          },
          {
            "Arms",
            states = {
              "Rest",
              { "Ready", action = "Aim", entry = { send = "alarm", delay = 500, guard = "damage > 0" } },
            },
            transitions = {
              { "Rest", "Ready", when = "active('Investigate') or sees(target)" },
              { "Ready", "Rest", on = "Calm", action = { cancel = "alarm" } },
            },
          },
        },
      },
      "Stunned",
    },
    transitions = {
      { from = "Alive", on = "hit", action = { set = "damage", value = "damage + hit.amount" } },
      { "Alive", "Stunned", on = "alarm" },
      { "Stunned", { "Back", "Ready" }, when = "elapsed() > 100" },
    },
  }
end

---@return boceto.Repository
function M.open()
  local repo = assert(boceto.create(support.temp_folder() .. "/game", {
    sensors = {
      { "here", "vec2" },
      { "target", "handle" },
      { "sees", "boolean", parameters = { { "who", "handle" } } },
    },
    events = { "alarm", { "noise", fields = { { "at", "vec2" } } }, { "hit", fields = { "amount" } } },
    messages = { "Calm" },
    actions = { "Aim", { "Walk", parameters = { { "to", "vec2" }, "speed" } } },
    constants = { hearing = 10 },
  }))
  assert(repo:save(M.guard()))
  assert(repo:save(boceto.variant { name = "Elite", of = "Guard", constants = { speed = 3, hearing = 20 } }))
  return repo
end

return M
