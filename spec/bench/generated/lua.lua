-- The guard's machine as the `lua` generator writes it, beside the same by hand.
local bench = require "spec.bench"
local guard = require "spec.bench.guard.subject"

local repo <close> = guard.repository()

-- An agent's game is the table that the shared sensors and actions take, with those as its methods.
local function generated(Machine, count, host)
  local games, agents = {}, {}
  for i = 1, count do
    local game = {}
    for name, read in pairs(host.sensors) do
      game[name] = read
    end
    for name, action in pairs(host.actions) do
      game[name:lower()], game["halt_" .. name:lower()] = action.method, action.halt
    end
    games[i], agents[i] = game, Machine.new(game)
  end
  return games, function()
    for i = 1, count do
      agents[i]:tick(16)
    end
  end
end

local function populating(options)
  local Machine = assert(load(assert(repo:generate("lua", "Machine", options))["machine_behaviour.lua"]))()
  return function(count, host)
    return generated(Machine, count, host)
  end
end

for _, pace in ipairs { "idle", "busy" } do
  local rows, agents, rounds = guard.inputs(pace, 1021), 100, 100
  local best = bench.race({
    generated = guard.lua_game(rows, agents, rounds, populating {}),
    uncaught = guard.lua_game(rows, agents, rounds, populating { catch = false }),
    hand = guard.lua_game(rows, agents, rounds, require "spec.bench.guard.machine"),
  }, { per = agents * rounds, repeats = 100 })
  bench.report { "generated Lua, " .. pace, best.generated, "hand-written Lua", best.hand, within = 1.15 }
  bench.report { "the same with catch=false", best.uncaught, "hand-written Lua", best.hand, within = 1.15 }
end
