local boceto = require "boceto"
local library = require "spec.support.library"
local support = require "spec.support"

local program = assert(library.create({ library.keeper() }):compile(boceto.machine {
  states = { { "Keep", use = "Keeper" }, { "Attack", action = "Kick" } },
  transitions = { { "Keep", "Attack", when = "abs(score) * 2 > 3" }, { "Attack", "Keep" } },
}))

describe("a tick", function()
  it("allocates nothing in a game that links the runtime alone", function()
    local game = support.temp_folder() .. "/game"
    support.output {
      "cc",
      "-Icore/include",
      "spec/runtime/allocation.c",
      support.build .. "/lib/libboceto_runtime.a",
      "-o",
      game,
      "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc",
      support.sanitized and "-fsanitize=address,undefined" or nil,
    }
    assert.matches("^[1-9]%d* 0 2000\n$", support.output({ game }, { stdin = program.bytes }))
  end)

  it("allocates nothing in Lua", function()
    local sensors, runs = { canKick = false, score = 0 }, 0
    local function run()
      runs = runs + 1
      return "running"
    end
    local actions = { Kick = run, ["Cover Goal"] = { run = run, halt = function() end } }
    local agent = assert(program:agent { sensors = sensors, actions = actions })
    local function growth()
      local before = collectgarbage "count"
      for tick = 1, 500 do
        sensors.canKick, sensors.score = tick % 2 == 0, tick % 3
        agent:tick(16)
        agent.crowd:tick(16)
      end
      return collectgarbage "count" - before
    end
    collectgarbage "stop"
    growth() -- lets Lua's own stack reach its size
    local grown = growth()
    collectgarbage "restart"
    assert.same({ 0, 2000 }, { grown, runs })
  end)
end)
