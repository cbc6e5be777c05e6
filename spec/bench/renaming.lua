-- How a rename grows with the library: that of a common sensor, from opening the repository to the disk.
local bench = require "spec.bench"
local boceto = require "boceto"
local families = require "spec.support.families"

local seconds, written = {}, {}
for _, size in ipairs { 1000, 10000 } do
  local made <close> = families.library(size):repository()
  made:names() -- indexes it
  local name = families.SENSORS[1]
  local rename = bench.timed(function()
    local repo <close> = assert(boceto.open(made.path))
    written[size] = #assert(repo:rename("sensor", name, name .. "x")).behaviours
    name = name .. "x"
  end)
  seconds[size] = bench.race({ rename = rename }, { repeats = 1 }).rename
end
bench.report { "rename a sensor in 10,000 behaviours", seconds[10000], "in 1,000", seconds[1000], within = 12 }
bench.report { "behaviours that it rewrites", written[10000], "in 1,000", written[1000], unit = "files" }
