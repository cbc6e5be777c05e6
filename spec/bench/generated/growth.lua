-- Generating from a machine of 10,000 states, beside one of 1,000.
local bench = require "spec.bench"
local boceto = require "boceto"
local support = require "spec.support"

local model = { sensors = { { "a", "number" }, { "b", "number" } }, actions = { "Walk", "Run" } }
local repo <close> = assert(boceto.create(support.temp_folder(), model))

local function generating(target, count)
  local states, transitions = {}, {}
  for i = 1, count do
    states[i] = { "S" .. i, action = i % 2 == 0 and "Walk" or "Run" }
    transitions[2 * i - 1] = { "S" .. i, "S" .. i % count + 1, when = "a > b" }
    transitions[2 * i] = { "S" .. i, "S" .. (i * 37 + 5) % count + 1, when = "a == " .. i }
  end
  local machine = boceto.machine { name = "Large", states = states, transitions = transitions }
  return bench.timed(function()
    assert(repo:generate(target, { machine }))
  end)
end

for _, target in ipairs { "lua", "java" } do
  local best = bench.race(
    { small = generating(target, 1000), large = generating(target, 10000) },
    { repeats = 2 }
  )
  bench.report { target .. " from 10,000 states", best.large, "from 1,000", best.small, within = 12 }
end
