local lfs = require "lfs"
local support = require "spec.support"

local MATCH = "match --west KickBall --east KickBall --seconds 0.1 "
local WRITERS = {
  log = "trace KickBall --inputs - --log out",
  record = MATCH .. "--record out",
  replay = MATCH .. "--html out",
  program = "compile KickBall -o out",
}
local BEHAVIOUR, REPORT = "/behaviours/Relay.eco.xml", "/statistics/report.md"

describe("a file that a command is told to write #plain", function()
  local folder

  local function run(line, ...)
    local words = {}
    for word in line:gmatch "%S+" do
      words[#words + 1] = word
    end
    table.move({ ... }, 1, select("#", ...), #words + 1, words)
    return support.boceto(words, { cwd = folder, stdin = "{}\n" })
  end

  before_each(function()
    folder = support.copy "repositories/soccerbots"
  end)

  it("replaces an empty file or an earlier one of its kind, and none of another kind", function()
    local earlier = {}
    for kind, line in pairs(WRITERS) do
      support.write(folder .. "/out", "")
      assert.same({ 0, 0 }, { run(line).status, run(line).status }, kind)
      earlier[kind] = support.read(folder .. "/out")
    end
    for kind, other in pairs { log = "record", record = "log", replay = "program", program = "replay" } do
      support.write(folder .. "/out", earlier[other])
      assert.same({ 1, earlier[other] }, { run(WRITERS[kind]).status, support.read(folder .. "/out") }, kind)
    end
  end)

  it("replaces no behaviour, even through a link", function()
    local before = support.read(folder .. BEHAVIOUR)
    assert(lfs.link(folder .. BEHAVIOUR, folder .. "/out", true))
    for kind, line in pairs(WRITERS) do
      assert.matches("^out: is ", run(line).stderr, kind)
    end
    assert.equal(before, support.read(folder .. BEHAVIOUR))
    assert(os.remove(folder .. BEHAVIOUR))
    assert.matches("is a link that leads nowhere", run(WRITERS.log).stderr)
  end)

  it("replaces no record of a later format", function()
    support.write(folder .. "/out", '{"time": 20, "score": [0, 0], "$version": 2}\n')
    assert.matches("^out:1: the file is in format version 2", run(WRITERS.record).stderr)
  end)

  it("keeps an earlier page if the record is refused", function()
    run(WRITERS.replay)
    local page = support.read(folder .. "/out")
    assert.equal(1, run(WRITERS.replay .. " --record world.lua").status)
    assert.equal(2, run(WRITERS.replay .. " --record ./out").status)
    assert.equal(page, support.read(folder .. "/out"))
  end)

  it("is written by stats only when asked, and only over a report with nothing added", function()
    run "stats"
    assert.is_false(support.exists(folder .. REPORT))
    assert.same({ 0, 0 }, { run("stats --report").status, run("stats --report").status })
    local report = support.read(folder .. REPORT)
    support.write(folder .. REPORT, (report:gsub("\n", "\r\n")))
    assert.equal(0, run("stats --report").status)
    local unsealed = report:gsub("\n<!%-%-.*", "")
    support.write(folder .. REPORT, unsealed)
    assert.same({ 0, report }, { run("stats --report").status, support.read(folder .. REPORT) })
    assert.same({ 0, 0 }, { run("copy behaviour Relay Other").status, run("stats --report").status })
    local noted = report:gsub("| Relay |", "| Relay (rewrite) |")
    for _, text in ipairs { "# Statistics of mine\n", report .. "\nMy notes\n", noted, unsealed } do
      support.write(folder .. REPORT, text)
      assert.same({ 1, text }, { run("stats --report").status, support.read(folder .. REPORT) })
    end
    assert(os.remove(folder .. REPORT) and lfs.link(folder .. BEHAVIOUR, folder .. REPORT, true))
    assert.equal(1, run("stats --report").status)
  end)

  it("is not named by compile as another behaviour's is, or as a device", function()
    for _, name in ipairs { "a:b", "A_b", "nul" } do
      assert.equal(0, run("copy behaviour KickBall", name).status)
    end
    assert.equal("generated/a_b.boc\n", run("compile a:b").stdout)
    assert.matches("a_b.boc: holds 'a:b'", run("compile A_b").stderr)
    assert.equal("generated/_nul.boc\n", run("compile nul").stdout)
  end)
end)
