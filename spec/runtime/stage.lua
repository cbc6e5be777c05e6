---Plays small behaviours and tells all that happens, as one line of words: +Name and -Name for entering and
---leaving a state, a! for an action's first tick, a for a later one, and ~a for its halt.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

local ACTIONS = { "a", "b", "c", "hello", "bye" }

M.repo = assert(boceto.create(support.temp_folder() .. "/game", {
  sensors = {
    { "p", "boolean" },
    { "q", "boolean" },
    { "x", "number" },
    { "alarm", "boolean", event = true },
  },
  actions = {
    { "say", parameters = { { "what" } } },
    { "double", parameters = { { "value", direction = "inout" }, { "big", "boolean", direction = "out" } } },
    table.unpack(ACTIONS),
  },
  messages = { { "Order", fields = { { "amount" } } }, { "Noise" } },
  team = { { "target" } },
  mailbox = 3,
}))

---@param definition table of a machine or a tree
---@return boceto.Program
function M.compile(definition)
  return assert(M.repo:compile((definition.root and boceto.tree or boceto.machine)(definition)))
end

---A step that logs a number.
function M.say(what)
  return { kind = "action", action = "say", args = { what = what } }
end

---Gives a function that calls a method of the agent, by default `tick` with 10 ms, with the sensors named true,
---and returns what happened. The method may also be a function.
---@param definition table
---@param results? table<string, string> what each action returns; it may be changed between ticks
function M.play(definition, results)
  local log, sensors, actions = {}, { p = false, q = false, x = 7 }, {}
  for _, name in ipairs(ACTIONS) do
    actions[name] = {
      run = function(_, _, first)
        log[#log + 1] = name .. (first and "!" or "")
        return results and results[name]
      end,
      halt = function()
        log[#log + 1] = "~" .. name
      end,
    }
  end
  function actions.say(_, args)
    log[#log + 1] = ("%g"):format(args.what)
    return "success"
  end
  function actions.double(_, args)
    args.value, args.big = args.value * 2, args.value * 2 > 5
    return "success"
  end
  local agent = assert(M.compile(definition):agent { sensors = sensors, actions = actions })
  agent.crowd:observe(function(seen)
    local sign, name = ({ enter = "+", exit = "-" })[seen.what], seen.path[#seen.path]
    log[#log + 1] = sign and name:find "^%u" and sign .. name or nil
  end)
  return function(truths, method)
    sensors.p, sensors.q, log = (truths or ""):find "p" ~= nil, (truths or ""):find "q" ~= nil, {}
    local call = type(method) == "function" and method or agent[method or "tick"]
    call(agent, 10)
    return table.concat(log, " ")
  end,
    agent
end

return M
