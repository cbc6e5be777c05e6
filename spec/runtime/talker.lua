---A game with events, vectors, constants and sensors of every sort, whose action `say` notes a number.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

local repo = assert(boceto.create(support.temp_folder() .. "/game", {
  sensors = {
    { "here", "vec2" },
    { "stance", "symbol" },
    { "target", "handle" },
    { "sees", "boolean", parameters = { { "who", "handle" } } },
    { "way", "vec2", parameters = { { "from", "vec2" }, "pace" } },
  },
  events = {
    "alarm",
    "bell",
    { "hit", fields = { { "amount", default = 5 }, { "hard", "boolean" }, { "by", "symbol" } } },
    { "noise", fields = { { "at", "vec2" }, "loudness" } },
  },
  actions = {
    { "say", parameters = { "what" } },
    { "move", parameters = { { "to", "vec3", direction = "inout" }, "speed" } },
  },
  messages = { { "Order", fields = { "amount" } } },
  team = { { "rally", "vec2" } },
  mailbox = 2,
  queue = 3,
}))

function M.say(what)
  return { kind = "action", action = "say", args = { what = what } }
end

---@param definition table of a tree, or of a machine, which by default has the one state A
---@return boceto.Program
function M.compile(definition)
  definition.name = "Talker"
  definition.states = not definition.root and (definition.states or { "A" }) or nil
  return assert(repo:compile((definition.root and boceto.tree or boceto.machine)(definition)))
end

---A program with all that the third compiled format can hold.
---@return boceto.Program
function M.rich()
  local say = M.say
  local legs = {
    "Legs",
    states = {
      { "Start", marker = "initial" },
      { "Back", marker = "deep" },
      { "Stand", action = say "way(here, speed).x + random()" },
      {
        "Walk",
        states = { "Slow", { "Fast", action = { "move", args = { to = "spot", speed = "dt()" } } } },
      },
    },
    transitions = {
      { "Start", "Back", action = say(1) },
      { "Back", "Stand" },
      {
        "Stand",
        "Walk/Fast",
        on = { "noise", "Order" },
        when = "distance(here, noise.at) < Order.amount + 9",
      },
      { "Walk", "Walk/Slow", on = "bell", inside = true },
    },
  }
  local arms = {
    "Arms",
    states = {
      { "Rest", entry = { send = "hit", args = { amount = 2 }, delay = 15 }, exit = { cancel = "hit" } },
      {
        "Aim",
        entry = { { send = "bell", guard = "sees(target)" }, { send = "Order", args = { amount = 1 } } },
      },
    },
    transitions = {
      { "Rest", "Aim", when = "active('/Up/Legs/Walk')", action = { set = "rally", value = "here" } },
      { from = "Rest", on = "hit", action = say "floor(hit.amount)" },
    },
  }
  return M.compile {
    settle = true,
    precedence = "inner",
    constants = { { "speed", value = 2, min = 0 } },
    variables = { { "spot", "vec3" } },
    states = { { "Up", regions = true, states = { legs, arms } }, "Down" },
    transitions = {
      { "Up", "Down", on = "alarm" },
      { from = "Down", to = { "Up/Legs/Back", "Up/Arms/Aim" }, on = "*" },
    },
  }
end

---@param program boceto.Program
---@param count integer
---@param sensors? table
---@return boceto.Crowd
function M.crowd(program, count, sensors)
  local actions = {}
  function actions.say(agent, args)
    agent.said = (agent.said and agent.said .. " " or "") .. ("%g"):format(args.what)
    return "success"
  end
  function actions.move(_, args)
    args.to = { args.to[3], args.to[1], args.to[2] + args.speed }
  end
  return assert(program:crowd(count, { sensors = sensors, actions = actions }))
end

---@param definition table
---@param sensors? table
---@return boceto.Agent
function M.agent(definition, sensors)
  return M.crowd(M.compile(definition), 1, sensors)[1]
end

---What an agent says in a tick, by default of 10 ms.
---@param agent boceto.Agent
---@param elapsed? number
---@return string
function M.tick(agent, elapsed)
  agent.said = nil
  agent:tick(elapsed or 10)
  return agent.said or ""
end

return M
