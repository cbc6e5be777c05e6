require "boceto"
local dkjson = require "dkjson"
local replay = require "boceto.play.replay"
local support = require "spec.support"

local HOSTILE =
  "</script><!--<script><img src=x onerror=\"document.title='run'\">{{script}}%1 &amp; ñ\u{2028}"

local function heading(name)
  return {
    west = name,
    east = "Others",
    about = name,
    players = { { side = "west", number = 1, behaviour = name }, { side = "east", number = 1 } },
    scene = {
      bounds = { left = 0, bottom = 0, right = 100, top = 50 },
      background = "#000000",
      radius = 4,
      shapes = {
        { kind = "rect", x = 0, y = 40, width = 10, height = 10, fill = "#00ff00" },
        { kind = "text", x = 50, y = 2, text = name },
      },
    },
  }
end

-- West's agent crosses the field in eight seconds, and scores half way.
local function frame(tick, name)
  local late = tick >= 40
  return {
    time = tick * 100,
    score = { late and 1 or 0, 0 },
    agents = {
      {
        x = 10 + tick,
        y = 25,
        heading = 0,
        active = { "Attack", late and name or "Run" },
        health = 100 - tick,
      },
      {
        x = 90,
        y = 10,
        active = { "Wait" },
        leaves = not late and { { "Wait" }, { "Arms", "Aim" } } or nil,
        hidden = late or nil,
        dead = tick == 30 or nil,
      },
    },
    ball = not late and { x = 50, y = 45 } or nil,
    things = late and { { kind = "circle", x = 70, y = 40, radius = 3, fill = "#ff00ff" } } or nil,
  }
end

local function write(name, last, fault)
  local path = support.temp_folder() .. "/match.html"
  local page = assert(replay.open(path, heading(name)))
  for tick = 0, last do
    page:add(frame(tick, name))
  end
  assert(page:close(fault))
  return path
end

-- Runs spec/replay/probe.js in the page, after the page's own script.
local function probe(path)
  local script = support.read(support.root .. "/spec/replay/probe.js")
  support.write(path, support.read(path) .. '<script type="module">' .. script .. "</script>")
  local argv = { "chromium", "--user-data-dir=" .. support.temp_folder(), "--dump-dom", "file://" .. path }
  local flags = [[--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1200,800]]
  for flag in flags:gmatch "%S+" do
    argv[#argv + 1] = flag
  end
  argv[#argv + 1] = support.output { "id", "-u" } == "0\n" and "--no-sandbox" or nil
  local found = assert(support.output(argv):match 'data%-found="(%S-)"', "the page's script failed")
  return dkjson.decode((found:gsub("%%(%x%x)", function(code)
    return string.char(tonumber(code, 16))
  end)))
end

describe("#plain a replay in a browser", function()
  local found
  setup(function()
    found = probe(write(HOSTILE, 80, HOSTILE))
  end)

  it("shows the score, states and details of the slider's time, forward and back", function()
    assert.same({ "0:06.0 / 0:08.0", "1 – 0", "Attack › " .. HOSTILE, "health 40" }, found.late.texts)
    assert.same({ "0:01.0 / 0:08.0", "0 – 0", "Attack › Run", "health 90" }, found.early.texts)
  end)

  it("gives each active leaf a line", function()
    assert.same({ { "", "Wait", "Arms › Aim" }, { "", "Wait", "" } }, { found.early.east, found.late.east })
  end)

  it("draws the scene, and what the frame has at that time", function()
    local none = "#000000"
    assert.same(
      { wall = "#00ff00", at20 = "#2b6fe0", at70 = none, east = "#d9442b", thing = none },
      found.early.pixels
    )
    assert.same(
      { wall = "#00ff00", at20 = none, at70 = "#2b6fe0", east = none, thing = "#ff00ff" },
      found.late.pixels
    )
  end)

  it("shows a dead agent as a cross, and not in the state that it was left in", function()
    assert.same({ "", "dead", "" }, found.dead.east)
    assert.same({ "#d9442b", "#000000" }, { found.dead.centre, found.dead.pixels.east })
  end)

  it("obeys the keyboard", function()
    assert.same({ 1100, 6100, 6000, 8000, 0 }, found.times)
    assert.same({ "Pause", "Play" }, found.buttons)
  end)

  it("heats only where the team went", function()
    assert.are_not.equal("#000000", found.heat.path)
    assert.equal("#000000", found.heat.elsewhere)
  end)

  it("keeps names as text", function()
    assert.same({ HOSTILE, HOSTILE, HOSTILE, HOSTILE }, found.names)
    assert.equal(0, found.images)
  end)
end)

describe("writing a replay", function()
  it("is what match --html does, with a row for each tick", function()
    local path, repo =
      support.temp_folder() .. "/match.html", support.copy(support.root .. "/repositories/soccerbots")
    local teams = { "--west", "Thesis", "--east", "KickBall" }
    support.output { support.program, "-C", repo, "match", "--seconds", 1, "--html", path, table.unpack(teams) }
    local first, rows = support.read(path):match 'x%-ndjson">\n(.-)\n(.*)</script>'
    assert.equal("Goalkeeper", dkjson.decode(first).players[1].behaviour)
    assert.equal(50, select(2, rows:gsub("%[20[^\n]*\n", "")))
  end)

  it("keeps nothing of past ticks", function()
    local page <close> = assert(replay.open(support.temp_folder() .. "/long.html", heading "A"))
    local function kilobytes_after(first, last)
      for tick = first, last do
        page:add(frame(tick, "Shoot"))
      end
      collectgarbage()
      collectgarbage()
      return collectgarbage "count"
    end
    local early = kilobytes_after(0, 100)
    assert.is_true(kilobytes_after(101, 5000) - early < 20)
  end)

  it("writes a state only when something about its agent changes", function()
    local _, count = support.read(write("A", 80)):gsub('"active": ?%["Wait"', "")
    assert.equal(4, count) -- at first, as it dies, as it rises, and as it hides
  end)

  it("says what is wrong with a scene, and leaves the file alone", function()
    local path = support.write(support.temp_folder() .. "/old.html", "old")
    local function fault(key, value)
      local wrong = heading "A"
      wrong.scene[key] = value
      return (select(2, replay.open(path, wrong)))
    end
    assert.matches("no usable bounds", fault("bounds", { left = 0, bottom = 0, right = 0, top = 1 }))
    assert.matches("shape 1 .* no known kind", fault("shapes", { { kind = "star" } }))
    assert.matches("a circle has x, y, radius", fault("shapes", { { kind = "circle", x = 1, y = 1, r = 1 } }))
    assert.equal("old", support.read(path))
  end)

  it("names a file that it cannot write", function()
    local path = support.temp_folder() .. "/missing/match.html"
    assert.same(
      { nil, path .. ": cannot write it: no such file or directory", "io" },
      { replay.open(path, heading "A") }
    )
  end)
end)
