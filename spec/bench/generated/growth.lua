-- The whole of `boceto generate` on a machine of 10,000 states, and beside one of 1,000.
local bench = require "spec.bench"
local boceto = require "boceto"
local support = require "spec.support"

local SECONDS = 1.5

local model = { sensors = { { "a", "number" }, { "b", "number" } }, actions = { "Walk", "Run" } }
local repo <close> = assert(boceto.create(support.temp_folder(), model))

for _, count in ipairs { 1000, 10000 } do
  local states, transitions = {}, {}
  for i = 1, count do
    states[i] = { "S" .. i, action = i % 2 == 0 and "Walk" or "Run" }
    transitions[2 * i - 1] = { "S" .. i, "S" .. i % count + 1, when = "a > b" }
    transitions[2 * i] = { "S" .. i, "S" .. (i * 37 + 5) % count + 1, when = "a == " .. i }
  end
  assert(repo:save(boceto.machine { name = "M" .. count, states = states, transitions = transitions }))
end

local function generating(target, count)
  return function()
    local command = { "generate", target, "M" .. count, "--once", "-o", support.temp_folder() }
    local cost = bench.cost { support.program, "-C", repo.path, table.unpack(command) }
    assert(cost.status == 0, cost.output)
    return cost.seconds
  end
end

for _, target in ipairs { "lua", "java", "c", "cpp", "csharp", "gdscript", "javascript", "python" } do
  local best = bench.race(
    { small = generating(target, 1000), large = generating(target, 10000) },
    { repeats = 2 }
  )
  bench.report { target .. " from 10,000 states", best.large, within = SECONDS }
  bench.report { target .. " from 10,000 states", best.large, "from 1,000", best.small, within = 12 }
end
