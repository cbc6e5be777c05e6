---Random behaviours, compiled, and a game that plays random inputs to them.
local boceto = require "boceto"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local M = {}

local model = random.model()
local repo = assert(boceto.create(support.temp_folder() .. "/game", random.model()))

local STEPS = { "entry", "actions", "exit", "on_success", "on_failure", "on_halt" }

---Calls `visit(part, role)` for every state, node and step in a part. The role is "state", "node", "guard" or "step".
function M.walk(part, visit)
  local function each(list, role)
    for _, inner in ipairs(list or {}) do
      visit(inner, role)
      M.walk(inner, visit)
    end
  end
  each({ part.guard }, "guard")
  each({ part.root or part.tree }, "node")
  each(part.children, "node")
  each(part.states, "state")
  for _, field in ipairs(STEPS) do
    each(part[field], "step")
  end
  for _, transition in ipairs(part.transitions or {}) do
    each(transition.actions, "step")
  end
end

---Names every node and step as "role kind mode number", so that a path tells what it leads to.
local function label(behaviour)
  local count = 0
  M.walk(behaviour, function(part, role)
    count = count + 1
    if role ~= "state" then
      part.name = ("%s %s %s %d"):format(role, part.kind, part.mode or "plain", count)
    end
  end)
  return behaviour
end

---A machine, a tree or a hybrid, whose library is in the repository.
---@param seed integer
---@return boceto.Behaviour
function M.behaviour(seed)
  local kind = ({ "machine", "tree", "hybrid", "hybrid" })[seed % 4 + 1]
  local behaviour, library = random.behaviour(seed, { kind = kind })
  for _, used in ipairs(library) do
    assert(repo:get(used.name) or repo:save(label(used)))
  end
  return label(behaviour)
end

---@return boceto.Program
function M.compile(behaviour)
  return assert(repo:compile(behaviour))
end

---How many states, nodes and steps it has, with references expanded.
function M.size(behaviour)
  return #assert(repo:plan(behaviour)):describe().parts
end

local Game = {}
Game.__index = Game

---Has a `crowd`, or the `fault` that prevented one, and `calls`: those of actions since the last tick began.
function M.game(program, count)
  local game = setmetatable({ calls = {}, input = random.inputs(0, 1)[1] }, Game)
  local sensors, actions = {}, {}
  for _, sensor in ipairs(model.sensors) do
    sensors[sensor.name] = function()
      return game.input.sensors[sensor.name]
    end
  end
  for _, action in ipairs(model.actions) do
    local name = action.name
    actions[name] = {
      run = function(_, args, first)
        local result = game.input.results[name] or "running"
        local how = action.condition and "ask" or first and "start" or "continue"
        table.insert(game.calls, { name = name, how = how, result = result })
        for parameter, value in pairs(game.input.outputs[name] or {}) do
          args[parameter] = value
        end
        return result
      end,
      halt = function()
        table.insert(game.calls, { name = name, how = "halt" })
      end,
    }
  end
  game.crowd, game.fault = program:crowd(count or 1, { sensors = sensors, actions = actions })
  return game
end

---Ticks the agents, in the order given or else their own, and delivers their mail.
---@return table[] calls
function Game:tick(input, order)
  self.input, self.calls = input, {}
  for _, agent in ipairs(order or self.crowd) do
    for _, event in ipairs(input.events) do
      agent:send(event)
    end
    agent:tick(input.elapsed)
  end
  boceto.deliver(self.crowd)
  return self.calls
end

return M
