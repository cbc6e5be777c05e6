-- Generated C beside the hand-written switch and priority list.
local bench = require "spec.bench"
local guard = require "spec.bench.guard.subject"
local support = require "spec.support"

local AGENTS, TICKS = 1000, 2000000

local repo <close> = guard.repository()
local folder = support.temp_folder(assert(repo:generate("c", { "Machine", "Tree" })))

for _, subject in ipairs { { "Machine", within = 1.25 }, { "Tree", within = 2 } } do
  local agent, kind = subject[1] .. "Agent", subject[1]:lower()
  local source = ('-DSOURCE="%s/%s.c"'):format(folder, agent)
  local generated = guard.compile("spec/bench/generated/guards.c", "-DAGENT=" .. agent, source)
  local inlined = guard.compile("spec/bench/generated/guards.c", "-DAGENT=" .. agent, source, "-DINLINED")
  local hand = guard.compile(guard.folder .. kind .. ".c")
  for _, pace in ipairs { "idle", "busy" } do
    local inputs = guard.write_inputs(guard.inputs(pace, 65521))
    local best = bench.race({
      generated = bench.program { generated, inputs, AGENTS, TICKS // AGENTS },
      inlined = bench.program { inlined, inputs, AGENTS, TICKS // AGENTS },
      hand = bench.program { hand, inputs, AGENTS, TICKS // AGENTS },
    }, { per = TICKS })
    local work = ("%s in C, %s"):format(kind, pace)
    bench.report { work, best.generated, "hand-written C", best.hand, within = subject.within }
    bench.report { work .. ", inlined", best.inlined, "hand-written C", best.hand }
  end
end
