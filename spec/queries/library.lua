-- A small library with a machine, a tree and a hybrid, which uses every kind of name.
local boceto = require "boceto"
local support = require "spec.support"

return function()
  local repo = assert(boceto.create(support.temp_folder() .. "/game", {
    sensors = {
      { "seen", "boolean" },
      { "hit points", "number" },
      { "spare", "number" },
      { "alarm", "boolean", event = true },
    },
    actions = {
      "Walk",
      "Rest",
      "Idle",
      { "Aim", parameters = { { "at", "number" }, { "got", "number", direction = "out" } } },
    },
    properties = { { "Bravery", min = 0, max = 5, default = 1 } },
    messages = { { "Order", fields = { { "amount", "number" } } } },
    team = { { "goal", "number" } },
  }))
  for _, behaviour in ipairs {
    boceto.tree {
      name = "Fight",
      variables = { { "spare", default = 0 } },
      root = {
        sequence = {
          { "Aim", args = { at = "spare", got = "goal" }, guard = "seen" },
          { wait = "`hit points` * 2" },
          { send = "alarm" },
          { receive = "Order", args = { amount = "spare" } },
        },
      },
    },
    boceto.machine {
      name = "Guard",
      properties = { Bravery = 4 },
      states = {
        {
          "Patrol",
          states = { { "North", action = "Walk" }, { "South", action = "Walk", exit = "Rest" } },
          transitions = { { "North", "South", when = "`hit points` > 1 and `hit points` < 9" } },
        },
        { "Attack", use = "Fight" },
        { name = "Done" },
      },
      transitions = {
        { "Patrol", "Attack", when = "seen" },
        { "*", "Patrol/South", when = "waiting(Order) > goal" },
      },
    },
    boceto.tree { name = "Nested", root = { name = "Inner", states = { { "Only", action = "Walk" } } } },
  } do
    assert(repo:save(behaviour))
  end
  return repo
end
