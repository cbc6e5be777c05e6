-- The game's side of the link, through its bytes alone.
local boceto = require "boceto"
local cast = require "spec.runtime.cast"
local core = require "boceto.core"
local peers = require "spec.live.peer"
local random = require "boceto.behaviour.random"
local support = require "spec.support"
local wire = require "boceto.live.wire"

local repo = assert(boceto.create(support.temp_folder() .. "/game", {
  sensors = { { "range", "number" }, { "sees", "boolean", parameters = { { "who", "handle" } } } },
  events = { { "hit", fields = { "amount" } } },
  actions = { "Rest", "Mark", { "Aim", parameters = { { "at", direction = "out" } } } },
  queue = 2,
}))

-- Its parts are the machine, Idle, Rest, the `set`, Fight and its action. Its first variable is `wounds`.
local function sentry(fight)
  return assert(repo:compile(boceto.machine {
    name = "Sentry",
    constants = { { "reach", value = 5, min = 0, max = 9 } },
    variables = { { "wounds" }, { "spot" } },
    states = { { "Idle", action = "Rest" }, { "Fight", action = fight or { "Aim", args = { at = "spot" } } } },
    transitions = {
      { "Idle", "Fight", when = "range < reach and sees(3)" },
      { from = "Idle", on = "hit", action = { set = "wounds", value = "wounds + hit.amount" } },
      { "Fight", "Idle", when = "range >= reach" },
    },
  }))
end
local IDLE, FIGHT = 2, 5

local program = sentry()
local sensors, marks

local function crowd_of(count, mark)
  local function aim(_, args)
    args.at = 2.5
  end
  local actions = { Rest = function() end, Aim = aim, Mark = mark }
  return assert(program:crowd(count, { sensors = sensors, actions = actions }))
end

local function mark()
  marks = marks + 1
end

local function labels(record)
  local found, at = {}, 1
  while record[at] do
    local id, kind = record[at], record[at + 1]
    found[#found + 1], at = wire.text(record, at + 2)
    found[#found] = ("%d %d %s"):format(id, kind, found[#found])
  end
  return found
end

local function reset()
  sensors, marks = { range = 7, sees = true }, 0
end

describe("a game's greeting", function()
  before_each(reset)

  it("has half of the token, and nothing follows it until the welcome, in pieces of any size", function()
    local link <close> = assert(core.live.new("Game", peers.TOKEN))
    assert(core.live.add(link, crowd_of(1)))
    for byte in peers.WELCOME:gmatch "." do
      assert.is_false(core.live.is_open(link))
      assert.is_true(core.live.poll(link) and core.live.give(link, byte))
    end
    local hello = wire.record("hello", { 1, peers.TOKEN:sub(1, 16), "Game", "Lua" })
    assert.same({ true, "BOCL" .. hello }, { core.live.is_open(link), core.live.take(link) })
  end)

  it("ends the connection, and obeys nothing, unless the welcome is right", function()
    local half = peers.TOKEN:sub(17)
    for _, bytes in ipairs {
      "BOCL" .. wire.record("welcome", { 1, peers.TOKEN:sub(1, 16), "" }),
      "BOCL" .. wire.record("welcome", { 1, "", "" }),
      "BOCL" .. wire.record("welcome", { 2, half, "" }),
      "BOCL" .. wire.record("welcome", { 1, half, "another game is connected" }),
      "BOCL",
      "HTTP" .. wire.record("welcome", { 1, half, "" }),
      peers.WELCOME .. "\19\255\255\255",
    } do
      local link <close> = assert(core.live.new("Game", peers.TOKEN))
      assert.is_false(core.live.give(link, bytes .. wire.record("run", { 1, 0 })))
      assert.is_true(core.live.poll(link))
      assert.equal("hello", peers.types(peers.records(core.live.take(link))))
    end
  end)

  it("is followed by each kind once, and by the agents whenever they change", function()
    local first, second = crowd_of(2), crowd_of(1)
    local peer <close> = peers.new(first, second)
    assert.equal("hello kind agents", peers.types(peer.opening))
    assert.same(
      peers.records("BOCL" .. wire.record("kind", { 1, "Sentry", program.stamp, 1, 1 }))[1],
      peer.opening[2]
    )
    assert.same({ "1 1 Sentry 1", "2 1 Sentry 2", "3 1 Sentry 3" }, labels(peer.opening[3]))
    first:tick(16)
    assert.same({}, (peer:poll()))
    assert.equal("", (peer:command("watch", 1, 1)))
    first:close()
    assert(core.live.add(peer.link, crowd_of(1), "gate"))
    assert.same({ "3 1 Sentry 3", "4 1 gate 1" }, labels(peer:poll()[1]))
    assert.matches("no such agent", (peer:command("watch", 1, 1)))
    assert.equal("agents", peers.types((select(2, peer:command "list"))))
  end)
end)

describe("a followed agent", function()
  before_each(reset)

  it("sends the sensors that changed, and every call with its outputs", function()
    local crowd = crowd_of(2)
    local peer <close> = peers.new(crowd)
    local numbers = peers.apply({}, select(2, peer:command("watch", 2, 1))[1])
    local function answers()
      crowd:tick(16)
      local records = peer:poll()
      assert.same({ 1, 2, 16 }, { #records, records[1][1], records[1][2] })
      return (select(2, peers.apply(numbers, records[1])))
    end
    assert.same({ { 3, 1, 0, 0 }, { 2, 1, 0, 7 } }, answers())
    assert.same({ { 3, 1, 0, 0 } }, answers())
    sensors.range = 1
    assert.same({ { 3, 1, 0, 0 }, { 2, 1, 0, 1 }, { 2, 2, 1, 3, 1 } }, answers())
    assert.same({ { 3, 2, 0, 1, 2.5 } }, answers())
    assert.equal(64, numbers[0])
  end)

  it("acts and is observed as any other, and its ticks add up to its next key", function()
    for seed = 1, 8 do
      local compiled = cast.compile(cast.behaviour(seed))
      local games, logs = { cast.game(compiled, 2), cast.game(compiled, 2) }, { {}, {} }
      for i, game in ipairs(games) do
        game.crowd:observe(function(_, line)
          table.insert(logs[i], line)
        end)
      end
      local peer <close> = peers.new(games[1].crowd)
      local numbers, keys = peers.apply({}, select(2, peer:command("watch", 1, 1))[1]), {}
      for _, input in ipairs(random.inputs(seed, 260)) do
        assert.same(games[2]:tick(input), games[1]:tick(input))
        for _, record in ipairs((peer:poll())) do
          if record.type == "key" then
            keys[#keys + 1] = record[3]
            local before = wire.record("key", table.move(numbers, 0, #numbers, 1, {}))
            assert.equal(wire.record("key", table.move(record, 4, #record, 1, {})), before)
          end
          numbers = peers.apply(numbers, record)
        end
      end
      assert.same({ 256 }, keys)
      assert.equal(table.concat(logs[2]), table.concat(logs[1]))
    end
  end)

  it("drops whole ticks while nothing is taken, and then sends a key that counts them", function()
    local crowd = crowd_of(1)
    local peer <close> = peers.new(crowd)
    peer:command("watch", 1, 1)
    for tick = 1, 60001 do
      sensors.range = 7 + tick / 3
      crowd:tick(16.5)
      core.live.poll(peer.link)
    end
    local backlog = core.live.take(peer.link)
    assert.is_true(#backlog > 1000000 and #backlog <= 1 << 20)
    peers.records(backlog, peer.reader)
    local records = peer:poll()
    assert.same({ "key", 60001, 60001 * 16.5 }, { peers.types(records), records[1][3], records[1][4] })
  end)

  it("leaves a gap in its ticks while it is not followed", function()
    local crowd = crowd_of(1)
    local peer <close> = peers.new(crowd)
    peer:command("watch", 1, 1)
    crowd:tick(16)
    assert.equal("tick", peers.types((select(2, peer:command("watch", 1, 0)))))
    crowd:tick(16)
    local _, records = peer:command("watch", 1, 1)
    assert.same({ "key", 2, 32 }, { peers.types(records), records[1][3], records[1][4] })
  end)

  it("is one of at most 256", function()
    local peer <close> = peers.new(crowd_of(257))
    for id = 1, 256 do
      assert.equal("", (peer:command("watch", id, 1)))
    end
    assert.matches("at most 256", (peer:command("watch", 257, 1)))
  end)
end)

describe("a breakpoint", function()
  before_each(reset)

  ---The ticks after which the game pauses, when `range` takes these values.
  local function stops(ranges, ...)
    local crowd = crowd_of(1)
    local peer <close> = peers.new(crowd)
    peer:command("watch", 1, 1)
    assert.equal("", (peer:command("break", 1, 1, 9, ...)))
    local ticks = {}
    for tick, range in ipairs(ranges) do
      sensors.range = range
      crowd:tick(16)
      local records, goes_on = peer:poll()
      if not goes_on then
        ticks[#ticks + 1] = tick
        assert.same({ 1, 9, type = "paused" }, records[2])
        assert.same({ {}, false }, { peer:poll() })
        assert.is_true((select(3, peer:command("run", -1))))
      end
    end
    return ticks
  end

  it("is met on entering a part, or by a transition", function()
    assert.same({ 2, 5 }, stops({ 7, 1, 1, 7, 1 }, FIGHT, 0, 0))
    assert.same({ 4 }, stops({ 7, 1, 1, 7, 1 }, FIGHT, 1, 0))
    assert.same({}, stops({ 7, 1, 1, 7, 1 }, IDLE, 2, 0))
  end)

  it("is met when its test becomes true", function()
    assert.same({ 2, 5 }, stops({ 9, 7, 6, 8, 7 }, 0, 0, 5, 3, 1, 1, 8, 16)) -- range < 8
    assert.same({ 3 }, stops({ 7, 7, 7, 7 }, 0, 0, 5, 1, 48, 2, 0, 17)) -- 48 <= the clock
  end)

  it("computes with each operator", function()
    for code, expected in pairs { [4] = 0, [5] = -6.25, [6] = 6.25, [7] = 6, [8] = 2.5 } do
      assert.same({ 1 }, stops({ 7 }, 0, 0, 6, 1, 6.25, code, 1, expected, 18))
    end
    for i, expected in ipairs { 9, 5, 14, 3.5, 1, 2, 7, 0, 0, 0, 1, 1 } do
      assert.same({ 1 }, stops({ 7 }, 0, 0, 8, 1, 7, 1, 2, 8 + i, 1, expected, 18))
    end
  end)

  it("asks no sensor that its test skips", function()
    local asked = {}
    sensors.sees = function(_, args)
      asked[#asked + 1] = args.who
      return true
    end
    -- 8 < range and sees(range)
    assert.same({ 2 }, stops({ 7, 9 }, 0, 0, 12, 1, 8, 3, 1, 16, 21, 5, 3, 1, 3, 2, 19))
    assert.same({ 9 }, asked)
  end)

  it("is told of straight after its tick", function()
    local crowd = crowd_of(1)
    local peer <close> = peers.new(crowd)
    peer:command("watch", 1, 1)
    peer:command("break", 1, 1, 9, IDLE, 0, 0)
    crowd:tick(16)
    crowd:tick(16)
    assert.equal("tick paused tick", peers.types((peer:poll())))
  end)
end)

describe("a command", function()
  before_each(reset)

  it("pauses, steps and goes on", function()
    local peer <close> = peers.new()
    local paused = { { 0, 0, type = "paused" } }
    assert.same({ "", paused, false }, { peer:command("run", 0) })
    assert.same({ "", {}, true }, { peer:command("run", 2) })
    assert.same({ { {}, true }, { paused, false } }, { { peer:poll() }, { peer:poll() } })
    assert.same({ "", {}, true }, { peer:command("run", -1) })
  end)

  it("sets a variable, sends an event, and tunes every crowd of a kind", function()
    local first, second = crowd_of(2), crowd_of(1)
    local peer <close> = peers.new(first, second)
    assert.equal("", (peer:command("set", 2, 1, 1, 100)))
    assert.equal("", (peer:command("send", 2, 1, 1, 20)))
    assert.equal("", (peer:command("send", 2, 1, 1, 3)))
    assert.matches("no room", (peer:command("send", 2, 1, 1, 4)))
    assert.equal("", (peer:command("tune", 1, 1, 6)))
    assert.matches("at most 9", (peer:command("tune", 1, 1, 2, 1, 10)))
    first:tick(16)
    assert.same({ 0, 123 }, { first[1]:get "wounds", first[2]:get "wounds" })
    assert.same({ 6, 6 }, { first:get "reach", second:get "reach" })
  end)

  it("swaps the crowds that can run the program, which keep it after the link has gone", function()
    local able, unable, edited = crowd_of(1, mark), crowd_of(1), sentry "Mark"
    do
      local peer <close> = peers.new(able, unable)
      peer:command("watch", 1, 1)
      sensors.range = 1
      able:tick(16)
      local refusal, records = peer:command("swap", 1, edited.bytes)
      assert.matches("runs the action 'Mark'", refusal)
      assert.same({ "tick kind key agents", 2, 1 }, { peers.types(records), records[3][2], records[3][3] })
      assert.same({ "1 2 Sentry 1", "2 1 Sentry 2" }, labels(records[4]))
      assert.matches("has changed", (peer:command("set", 1, 1, 1, 1)))
    end
    collectgarbage()
    able:tick(16)
    assert.same({ 1, { "Fight" } }, { marks, able[1]:active() })
    assert(able:swap(program))
  end)

  it("that is malformed is refused, and changes nothing", function()
    local crowd = crowd_of(2)
    local peer <close> = peers.new(crowd)
    peer:command("watch", 1, 1)
    local before, many = crowd[1]:save(), { "break", 1, 1 }
    for id = 1, 33 do
      table.move({ id, IDLE, 0, 0 }, 1, 4, #many + 1, many)
    end
    for _, command in ipairs {
      many,
      { "watch", 0 / 0, 1 },
      { "watch", 1, 2 },
      { "break", 2, 1, 9, IDLE, 0, 0 },
      { "break", 1, 1, 9, 99, 0, 0 },
      { "break", 1, 1, 9, IDLE, 3, 0 },
      { "break", 1, 1, 9, 0, 0, 1, 9 },
      { "break", 1, 1, 9, 0, 0, 2, 2, 9999 },
      { "break", 1, 1, 9, 0, 0, 2, 3, 2 },
      { "break", 1, 1, 9, 0, 0, 4, 1, 0, 21, 1 },
      { "run", -2 },
      { "set", 1, 1, 1, 5, 99, 5 },
      { "set", 1, 1, 1 },
      { "send", 1, 1, 0 },
      { "tune", 1, 2, 1 },
      { "tune", 2, 1, 1 },
      { "swap", 1, program.bytes:sub(2) },
      { "reload", 1 },
    } do
      local refusal, records, goes_on = peer:command(table.unpack(command))
      assert.same({ true, {}, true }, { refusal ~= "", records, goes_on }, command[1])
    end
    assert.equal(before, crowd[1]:save())
  end)
end)

describe("boceto.connect", function()
  before_each(reset)

  it("records the watched agents in a file, also through the game's own swap", function()
    local path, crowd = support.temp_folder() .. "/run.bocl", crowd_of(2, mark)
    do
      local link <close> = assert(boceto.connect { file = path })
      assert.equal("unknown", (select(3, link:watch(crowd[2]))))
      assert(link:add(crowd, "gate") and link:watch(crowd[2]))
      crowd:tick(16)
      assert(crowd:swap(sentry "Mark"))
      crowd:tick(16)
    end
    assert.equal(
      "hello kind agents key tick kind key tick agents",
      peers.types(peers.records(support.read(path)))
    )
  end)

  it("refuses bad names, addresses and files, and a crowd that is in a link", function()
    assert.matches("a port and a token", (select(2, boceto.connect { address = "80 abc" })))
    assert.matches("no control character", (select(2, boceto.connect { name = "a\nb" })))
    assert.equal("io", (select(3, boceto.connect { file = support.temp_folder() })))
    local link <close> = assert(boceto.connect { file = support.temp_folder() .. "/run.bocl" })
    local crowd = crowd_of(1)
    for _, label in ipairs {
      ("x"):rep(241),
      "\127",
      "\u{85}",
      "\xc3",
      "\xc0\xa0",
      "\xed\xa0\x80",
      "\xf8\x88\x80\x80",
    } do
      assert.equal("invalid", (select(3, link:add(crowd, label))))
    end
    assert(link:add(crowd, "centinela ñ 門 \u{1f6e1}"))
    assert.matches("in a link already", (select(2, link:add(crowd))))
    assert.equal("limit", (select(3, link:add(crowd_of(65536)))))
  end)

  it("cannot be polled or closed from a callback, nor used once it is closed", function()
    local link = assert(boceto.connect { file = support.temp_folder() .. "/run.bocl" })
    local method
    sensors.range = function()
      link[method](link)
    end
    local crowd = crowd_of(1)
    assert(link:add(crowd) and link:watch(crowd[1]))
    for _, name in ipairs { "poll", "close" } do
      method = name
      assert.error_matches(function()
        crowd:tick(16)
      end, "the link is busy")
    end
    assert(link:close() and link:close())
    assert.error_matches(function()
      link:poll()
    end, "the link is closed")
  end)

  it("raises from its poll what a callback raised during a swap, which is still made", function()
    local function fail()
      error "no halting"
    end
    local actions = { Rest = function() end, Aim = { run = function() end, halt = fail }, Mark = mark }
    local crowd = assert(program:crowd(1, { sensors = { range = 1, sees = true }, actions = actions }))
    local peer <close> = peers.new(crowd)
    crowd:tick(16)
    crowd:tick(16)
    assert.error_matches(function()
      peer:command("swap", 1, sentry("Mark").bytes)
    end, "no halting")
    crowd:tick(16)
    assert.equal(1, marks)
  end)
end)
