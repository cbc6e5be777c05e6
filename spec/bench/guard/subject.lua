---A castle guard as a machine and as a tree, its inputs, and the games that time it in C and in Lua.
local bench = require "spec.bench"
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

M.folder = "spec/bench/guard/"

-- In the order of game.h.
M.sensors = { "health", "distance", "ammo", "enemy", "tired", "arrived" }
M.actions = { "Walk", "Look", "Rest", "Chase", "Strike", "Reload", "Flee", "Lie" }

local function leaf(name)
  return { name, action = name }
end

local function machine()
  local patrol = {
    "Patrol",
    states = { leaf "Walk", leaf "Look" },
    transitions = { { "Walk", "Look", when = "arrived" }, { "Look", "Walk", when = "not arrived" } },
  }
  local peace = {
    "Peace",
    states = { patrol, leaf "Rest" },
    transitions = { { "Patrol", "Rest", when = "tired" }, { "Rest", "Patrol", when = "not tired" } },
  }
  local attack = {
    "Attack",
    states = { leaf "Chase", leaf "Strike", leaf "Reload" },
    transitions = {
      { "Chase", "Strike", when = "distance < 2" },
      { "Strike", "Reload", when = "ammo <= 0" },
      { "Strike", "Chase", when = "distance >= 2" },
      { "Reload", "Chase", when = "ammo > 0" },
    },
  }
  local combat = {
    "Combat",
    states = { attack, leaf "Flee" },
    transitions = { { "Attack", "Flee", when = "health < 25" }, { "Flee", "Attack", when = "health >= 50" } },
  }
  return {
    name = "Machine",
    states = { peace, combat, { "Dead", action = "Lie" } },
    transitions = {
      { "Peace", "Dead", when = "health <= 0" },
      { "Peace", "Combat", when = "enemy" },
      { "Combat", "Dead", when = "health <= 0" },
      { "Combat", "Peace", when = "not enemy" },
      { "Dead", "Peace", when = "health > 0" },
    },
  }
end

-- The same with entry, exit, history, a timer and a parameter.
local function rich()
  local guard = machine()
  local peace, combat = guard.states[1], guard.states[2]
  local patrol = peace.states[1]
  patrol.states[1] = { "Walk", action = { "Pace", args = { speed = "speed" } } }
  patrol.transitions[1].when = "arrived or elapsed() >= 5000"
  peace.history, combat.entry, combat.exit = "shallow", "Draw", "Holster"
  guard.name, guard.variables = "Rich", { { "speed", default = 2 } }
  return guard
end

local function regions()
  local legs = {
    "Legs",
    states = { leaf "Walk", leaf "Look" },
    transitions = {
      { "Walk", "Look", on = "noise", when = "noise.loudness > 1.5" },
      { "Look", "Walk", on = "noise", when = "noise.loudness < 0.5" },
    },
  }
  local arms = {
    "Arms",
    states = { leaf "Rest", leaf "Strike" },
    transitions = {
      { "Rest", "Strike", on = "hit", when = "hit.amount > 50" },
      { "Strike", "Rest", on = "hit", when = "hit.amount < 25" },
    },
  }
  local mind = {
    "Mind",
    states = { "Calm", "Angry" },
    transitions = {
      { "Calm", "Angry", on = "hit", when = "hit.amount > 75", action = "Draw" },
      { "Angry", "Calm", on = "noise", when = "noise.loudness < 0.25", action = "Holster" },
    },
  }
  return { name = "Regions", regions = true, states = { legs, arms, mind } }
end

local function tree()
  local function rule(when, action)
    return { action, guard = { kind = "condition", when = when } }
  end
  local rules = {
    rule("health <= 0", "Lie"),
    rule("health < 25", "Flee"),
    rule("enemy and distance < 2", "Strike"),
    rule("enemy", "Chase"),
    rule("tired", "Rest"),
    rule("not arrived", "Walk"),
  }
  return boceto.tree { name = "Tree", root = { kind = "priority", children = rules } }
end

---A new repository with "Machine" (12 states on 3 levels) and "Tree" (six guarded actions).
---@return boceto.Repository
function M.repository()
  local sensors = {}
  for i, name in ipairs(M.sensors) do
    sensors[i] = { name, i <= 3 and "number" or "boolean" }
  end
  local model = { sensors = sensors, actions = { table.unpack(M.actions) } }
  local repo = assert(boceto.create(support.temp_folder() .. "/guard", model))
  assert(repo:save(boceto.machine(machine())))
  assert(repo:save(tree()))
  return repo
end

---The same, with the machines "Rich" and "Regions" and what they need.
---@return boceto.Repository
function M.richer_repository()
  local repo = M.repository()
  assert(repo:declare {
    actions = { { "Pace", parameters = { "speed" } }, "Draw", "Holster" },
    events = { { "hit", fields = { "amount" } }, { "noise", fields = { "loudness" } } },
  })
  assert(repo:save(boceto.machine(rich())))
  assert(repo:save(boceto.machine(regions())))
  return repo
end

---Rows of readings, one a tick. When "idle" the guard walks on, and every condition on the way to
---that is tested. When "busy" the readings are random, and most ticks change its action.
---@param pace "idle"|"busy"
---@param count integer
---@return table<string, number|boolean>[]
function M.inputs(pace, count)
  local random, rows, busy = math.random, {}, pace == "busy"
  math.randomseed(12)
  for i = 1, count do
    local fighting = busy and i % 32 < 16
    rows[i] = {
      health = random(busy and -5 or 50, 100) + 0.0,
      distance = random() * 3,
      ammo = random(0, 1) + 0.0,
      enemy = fighting and random() < 0.9,
      tired = busy and random() < 0.3,
      arrived = busy and random() < 0.5,
    }
  end
  return rows
end

---Writes rows as doubles, for game.c and xstate.js.
---@param rows table<string, number|boolean>[]
---@return string path
function M.write_inputs(rows)
  local bytes, numbers = {}, { [true] = 1, [false] = 0 }
  for _, row in ipairs(rows) do
    for _, name in ipairs(M.sensors) do
      bytes[#bytes + 1] = string.pack("d", numbers[row[name]] or row[name])
    end
  end
  return support.write(support.temp_folder() .. "/inputs", table.concat(bytes))
end

---Builds game.c around one implementation of game.h.
---@param source string
---@param ... string more files and options
---@return string path
function M.compile(source, ...)
  return bench.compile { "-I" .. M.folder, M.folder .. "game.c", source, ... }
end

-- stylua: ignore
local lua_sensors = {
  health = function(agent) return agent.row.health end,
  distance = function(agent) return agent.row.distance end,
  ammo = function(agent) return agent.row.ammo end,
  enemy = function(agent) return agent.row.enemy end,
  tired = function(agent) return agent.row.tired end,
  arrived = function(agent) return agent.row.arrived end,
}

---The Lua counterpart of game.c.
---@param rows table<string, number|boolean>[]
---@param count integer agents
---@param rounds integer
---@param populate fun(count: integer, host: boceto.Host): table[], fun() returns the agents, and what ticks them all
---@return bench.Entrant
function M.lua_game(rows, count, rounds, populate)
  local checksum
  local host = { sensors = lua_sensors, actions = {} }
  for i, name in ipairs(M.actions) do
    local code = 4 * (i - 1)
    host.actions[name] = {
      run = function(_, _, first)
        checksum = (checksum * 31 + code + (first and 1 or 0)) & 0xffffffff
        return "running"
      end,
      -- The same for generated code, which passes `first` second.
      method = function(_, first)
        checksum = (checksum * 31 + code + (first and 1 or 0)) & 0xffffffff
        return "running"
      end,
      halt = function()
        checksum = (checksum * 31 + code + 2) & 0xffffffff
      end,
    }
  end
  local ring = {} -- the rows over and over, to keep arithmetic out of the timed loop
  for i = 0, count * 61 + rounds do
    ring[i + 61] = rows[i % #rows + 1]
  end
  return bench.timed(function(crowd)
    local agents, tick = crowd[1], crowd[2]
    checksum = 0
    for round = 0, rounds - 1 do
      for i = 1, count do
        agents[i].row = ring[i * 61 + round]
      end
      tick()
    end
    return checksum
  end, function()
    return { populate(count, host) }
  end)
end

return M
