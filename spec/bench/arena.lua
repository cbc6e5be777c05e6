-- The experiments of repositories/ctf/README.md.
local bench = require "spec.bench"
local boceto = require "boceto"
local intervals = require "boceto.host.confidence"
local support = require "spec.support"

local MAPS, SECONDS = { "forts", "warren" }, 180
local MATCHES = math.tointeger(tonumber(os.getenv "ARENA_MATCHES")) or 20
local MACHINE, TREE, PROMPT = "Deathmatch Machine", "Deathmatch Tree", "Prompt Machine"

local folder = support.temp_folder() .. "/ctf"
support.copy("repositories/ctf", folder)
local repo <close> = assert(boceto.open(folder))

-- A machine acts and then changes state, so it answers a tick later than a tree. This one also acts on entry.
local prompt = assert(repo:get(MACHINE))
prompt.name = PROMPT
for state in prompt:each_state() do
  table.insert(
    state.entry,
    { action = state.actions[1].action, kind = "action", args = state.actions[1].args }
  )
end
assert(repo:save(prompt))

local function shown(estimate, format, scale)
  local pattern = ("%s (%s to %s)"):format(format, format, format)
  return pattern:format(estimate.mean * scale, estimate.low * scale, estimate.high * scale)
end

---Plays each seed once, with the teams changing sides from one to the next, so that matches are independent.
local function contest(team, rival, deathmatch)
  for _, map in ipairs(MAPS) do
    local points, ours, theirs, leads, tally = {}, {}, {}, {}, { [0] = 0, [0.5] = 0, [1] = 0 }
    for seed = 1, MATCHES do
      local side = seed % 2 + 1
      local score = assert(repo:match {
        west = side == 1 and team or rival,
        east = side == 1 and rival or team,
        seed = seed,
        seconds = SECONDS,
        options = { map = map, deathmatch = deathmatch },
      }).score
      ours[seed], theirs[seed] = score[side], score[3 - side]
      leads[seed] = ours[seed] - theirs[seed]
      points[seed] = leads[seed] > 0 and 1 or leads[seed] < 0 and 0 or 0.5
      tally[points[seed]] = tally[points[seed]] + 1
    end
    print(table.concat({
      ("%-18s  %-15s  %-6s"):format(team, rival, map),
      ("%d-%d-%d"):format(tally[1], tally[0.5], tally[0]),
      "points " .. shown(intervals.share(points), "%.0f%%", 100),
      ("score %.1f : %.1f"):format(intervals.mean(ours).mean, intervals.mean(theirs).mean),
      "lead " .. shown(intervals.mean(leads), "%+.1f", 1),
    }, "  "))
    io.stdout:flush()
  end
end

---Ticks a behaviour alone, with actions that do nothing. Its sensors are drawn anew every `hold` ticks.
local function ticking(name, hold, ticks)
  local program = assert(repo:compile(name))
  local function run()
    return "running"
  end
  return bench.timed(function(prepared)
    for tick = 0, ticks - 1, hold do
      for sensor, value in pairs(prepared.situations[tick // hold % 500 + 1]) do
        prepared.sensors[sensor] = value
      end
      for _ = 1, hold do
        prepared.crowd:tick(250)
      end
    end
  end, function()
    local situations, sensors, actions = {}, {}, {}
    math.randomseed(1)
    for i = 1, 500 do
      local seen = math.random() < 0.25 and 1 or 0
      situations[i] = {
        enemiesInSight = seen,
        enemyPlace = seen * math.random(9),
        here = math.random(9),
        health = math.random(100),
        hasAmmo = math.random() < 0.9,
        healthAvailable = math.random() < 0.5,
        itemInSight = math.random() < 0.2,
        shooting = math.random() < 0.1,
        beingShot = math.random() < 0.1,
        justSpawned = math.random() < 0.02,
      }
    end
    for sensor, value in pairs(situations[1]) do
      sensors[sensor] = value
    end
    for _, action in ipairs(repo.model.actions) do
      actions[action.name] = run
    end
    local crowd = assert(program:crowd(100, { sensors = sensors, actions = actions }))
    return { situations = situations, sensors = sensors, crowd = crowd }
  end)
end

print(("%d matches of %d s a row; won-drawn-lost; 95%% intervals"):format(MATCHES, SECONDS))
contest("Team Player", "Flag Runner", false)
contest("Team Player", "Armed Runner", false)
contest("Team Player", "Silent Player", false)
contest(MACHINE, TREE, true)
contest(PROMPT, TREE, true)

local tree_nodes = repo:nodes({ behaviour = TREE }):count() + repo:nodes({ behaviour = "Actions" }):count()
local states, transitions = repo:states { behaviour = MACHINE }, repo:transitions { behaviour = MACHINE }
print(("machine: %d states, %d transitions; tree: %d nodes"):format(#states, #transitions, tree_nodes))
local machine, tree = assert(repo:compile(MACHINE)), assert(repo:compile(TREE))
bench.report { "compiled machine", #machine.bytes, "tree", #tree.bytes, unit = "B" }
local best = bench.race(
  { machine = ticking(MACHINE, 8, 2000), tree = ticking(TREE, 8, 2000) },
  { per = 200000 }
)
bench.report { "a tick of the machine", best.machine, "tree", best.tree }
