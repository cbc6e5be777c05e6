local boceto = require "boceto"
local dkjson = require "dkjson"
local game = require "spec.debug.game"
local support = require "spec.support"

describe("a saved scenario", function()
  local folder, repo, scenario
  before_each(function()
    folder = game()
    repo = assert(boceto.open(folder))
    local run = assert(repo:debugger "Door")
    assert(run:play { { seen = true } })
    scenario = run:scenario()
  end)
  after_each(function()
    repo:close()
  end)

  it("is reported as JSON, and held to --min-coverage", function()
    assert(repo:save_scenario("a", scenario))
    assert.equal(0, support.boceto({ "-C", folder, "test", "--min-coverage", "75" }).status)
    local result = support.boceto { "-C", folder, "test", "--json", "--min-coverage", "76" }
    assert.equal(1, result.status)
    assert.matches("Door: 75% is covered", result.stderr, 1, true)
    local report = dkjson.decode(result.stdout)
    assert.same({ 1, 0, { "Sentry", "Shift" } }, { report.passed, report.failed, report.untested })
    assert.equal(1, report.coverage[1].transitions.covered)
  end)

  it("counts for its behaviour even when that cannot run", function()
    assert(repo:save_scenario("a", scenario))
    assert(repo:delete("sensor", "seen", { force = true }))
    local report = assert(repo:test { behaviours = { "Door" } })
    assert.same({ 1, {} }, { report.failed, report.untested })
  end)

  it("is shown by a dry run line by line, also when lines come or go", function()
    local function undoing()
      return support.output { support.program, "-C", folder, "undo", "--dry-run" }
    end
    assert(repo:save_scenario("a", scenario))
    assert.matches("^tests/a.jsonl\n  %- line 1: {[^\n]*Door[^\n]*\n  %- line 2: {[^\n]*\n$", undoing())
    scenario.ticks = {}
    assert(repo:save_scenario("a", scenario, { replace = true }))
    assert.matches('^tests/a.jsonl\n  %+ line 2: {"seen": true[^\n]*\n$', undoing())
  end)

  it("is undone, and is not written by a transaction that fails", function()
    local path = assert(repo:save_scenario("deep/a", scenario))
    assert.equal("exists", select(3, repo:save_scenario("deep/a", scenario)))
    assert(repo:save_scenario("deep/a", scenario, { replace = true }))
    assert(repo:undo())
    local _, _, code = repo:transaction(function()
      assert(repo:save_scenario("deep/a", scenario))
      return repo:save_scenario("deep/a", scenario)
    end)
    assert.equal("exists", code)
    assert.is_falsy(support.exists(path))
  end)

  it("follows a rename in the same transaction, and with CR line ends", function()
    local text = '{"$behaviour": "Door"}\r{"seen": true, "$expect": {"active": ["Alarm"]}}\r'
    support.write(folder .. "/tests/cr.jsonl", text)
    assert(repo:transaction(function()
      assert(repo:save_scenario("a", scenario))
      assert(repo:rename("sensor", "seen", "spotted"))
    end))
    assert.equal(2, repo:test().passed)
    assert.equal(text:gsub("seen", "spotted"), support.read(folder .. "/tests/cr.jsonl"))
  end)
end)
