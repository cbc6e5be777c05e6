-- Refusing a machine of 61,000 states, by each way in, with no index to help.
local bench = require "spec.bench"
local shapes = require "spec.support.shapes"
local support = require "spec.support"

local SECONDS, MEGABYTES = 0.5, 100

local folder = shapes.repository(shapes.states(61000))
local file = folder .. "/behaviours/B1.eco.xml"
local scratch = support.temp_folder { ["load.lua"] = "assert(boceto.load(arg[1]))" }

for _, way in ipairs {
  { "list", { "list" } },
  { "show", { "show", "B1" } },
  { "check", { "check" } },
  { "search", { "search", "Walk --> Run" } },
  { "generate", { "generate", "lua", "B1" } },
  { "import", { "import", file } },
  { "boceto.load", { "run", scratch .. "/load.lua", file } },
  { "a query", { "uses", "near" } },
} do
  local megabytes = 0
  local best = bench.race({
    refusing = function()
      support.output { "rm", "-rf", folder .. "/.boceto" }
      local cost = bench.cost { support.program, "-C", folder, table.unpack(way[2]) }
      assert(cost.output:find("B1.eco.xml:30002: .*'B1' has more than 60000 states"), cost.output)
      megabytes = math.max(megabytes, cost.megabytes)
      return cost.seconds
    end,
  }, { repeats = 3 })
  bench.report { way[1] .. " refuses 61,000 states", best.refusing, within = SECONDS }
  bench.report { "  its peak memory", megabytes, unit = "MB", within = MEGABYTES }
end
