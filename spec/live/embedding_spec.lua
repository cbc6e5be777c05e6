-- The link in a C game's build.
local boceto = require "boceto"
local peers = require "spec.live.peer"
local support = require "spec.support"
local wire = require "boceto.live.wire"

local LIB = support.build .. "/lib/libboceto_"

describe("the libraries #plain", function()
  it("leave the link out of the runtime, and sockets out of the link", function()
    local function has(library, pattern)
      return support.output({ "nm", LIB .. library .. ".a" }):find(pattern) ~= nil
    end
    for _, name in ipairs { "bo_live_", "bo_wire_", "bo_tape_" } do
      assert.same({ false, true }, { has("runtime", name), has("live", name) })
    end
    local CALL = "U connect\n"
    assert.same({ false, false, true }, { has("runtime", CALL), has("live", CALL), has("socket", CALL) })
  end)
end)

describe("a followed agent in C", function()
  it("allocates nothing in its ticks, sends all its readings, and outlives any failed allocation", function()
    local folder = support.temp_folder()
    local repo <close> =
      assert(boceto.create(folder .. "/game", { sensors = { { "range", "number" } }, actions = { "Rest" } }))
    local function compile(when)
      local states, transitions = { { "A", action = "Rest" }, "B" }, { { "B", "A", when = when } }
      return assert(
        repo:compile(boceto.machine { name = "Idler", states = states, transitions = transitions })
      ).bytes
    end
    local commands = peers.WELCOME
      .. wire.record("watch", { 1, 1, 1 })
      .. wire.record("swap", { 2, 1, compile "range > 2" })
      .. wire.record("break", { 3, 1, 2, 9, 2, 0, 0 })
    support.output {
      "cc",
      "-Icore/include",
      "spec/live/games/frugal.c",
      LIB .. "live.a",
      LIB .. "runtime.a",
      "-o",
      folder .. "/frugal",
      "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc",
      support.sanitized and "-fsanitize=address,undefined" or nil,
    }
    local argv = { folder .. "/frugal", support.write(folder .. "/in", commands), folder .. "/out" }
    assert.matches("^%d%d+ 0\n$", support.output(argv, { stdin = compile "range > 1" }))

    local records = peers.records(support.read(folder .. "/out"))
    local opening = "hello kind agents key done kind key agents done done tick paused"
    assert.equal(opening .. (" tick"):rep(255) .. " key" .. (" tick"):rep(44), peers.types(records))
    assert.same({ { 2, 1, 0, 1 }, { 3, 1, 1, 0 } }, select(2, peers.apply({}, records[13])))
  end)
end)
