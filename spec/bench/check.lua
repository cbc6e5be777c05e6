-- `repo:check` on a library, beside one of a tenth of the size.
local bench = require "spec.bench"
local boceto = require "boceto"
local families = require "spec.support.families"

local function entrant(size)
  local made <close> = families.library(size, 1):repository()
  local path = made.path
  made:names() -- the index is built once, as after any command
  return bench.timed(function()
    local repo <close> = assert(boceto.open(path))
    for _, finding in ipairs(assert(repo:check())) do
      assert(finding.severity ~= "error" and finding.code ~= "incomplete", finding.message)
    end
  end)
end

local best = bench.race({ small = entrant(1000), large = entrant(10000) }, { repeats = 1 })
bench.report { "check, 10,000 behaviours", best.large, "1,000 behaviours", best.small, within = 12 }
