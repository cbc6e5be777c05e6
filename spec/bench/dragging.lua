-- Dragging a state of a 200-state machine in Chromium, beside one of 10: the CPU time of the page's main
-- thread for each step of the pointer, which must fit in a frame at 60 Hz.
local bench = require "spec.bench"
local support = require "spec.support"

local SCRIPT = [[
  cd scripts/editor/page &&
  node_modules/.bin/esbuild tests/dragging.bench.ts --bundle --packages=external --platform=node --format=esm \
    --log-level=error --outfile=node_modules/.tests/dragging.mjs &&
  node node_modules/.tests/dragging.mjs 10 200]]

local small, large = support.output({ "sh", "-c", SCRIPT }):match "^(%S+)\n(%S+)\n$"
small, large = assert(tonumber(small)), assert(tonumber(large))
bench.report { "a step of a drag, 200 states", large, "10 states", small }
bench.report { "the same, against a frame", large, within = 1 / 60 }
