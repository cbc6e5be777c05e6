-- Gives each fuzz target a few samples, and every input that once found a fault. It needs no clang.
local samples = require "spec.fuzz.samples"
local support = require "spec.support"

local SAMPLES = 6

describe("the fuzz target", function()
  local out = support.temp_folder()

  local function built(target)
    local program = out .. "/" .. target
    local flags = support.sanitized and "-fsanitize=address,undefined" or ""
    support.output {
      "make",
      "--file=spec/fuzz/Makefile",
      "BUILD=" .. support.build,
      "OUT=" .. out,
      "CFLAGS=" .. flags,
      program,
    }
    return program
  end

  for _, file in ipairs(support.list "spec/fuzz/targets") do
    local target = file:match "^(.*)%.c$"
    if target then
      it(target .. " accepts its samples, and finds no fault in its corpus", function()
        local program, corpus = built(target), "spec/fuzz/corpus/" .. target
        local sound, kept = { program }, { program }
        for seed = 1, SAMPLES do
          sound[seed + 1] = support.write(("%s.%d"):format(program, seed), samples[target](seed))
        end
        assert.equal(SAMPLES .. "\n", support.output(sound))
        for i, name in ipairs(support.list(corpus)) do
          kept[i + 1] = corpus .. "/" .. name
        end
        assert.is_true(#kept > 1)
        support.output(kept)
      end)
    end
  end
end)
