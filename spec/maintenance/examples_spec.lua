local boceto = require "boceto"
local maintenance = require "spec.support.maintenance"
local support = require "spec.support"

describe("the maintenance example", function()
  local folder, repo

  local function run(script, ...)
    return support.output { support.program, "-C", folder, "run", "scripts/examples/" .. script .. ".lua", ... }
  end

  local function actions(name, sensor)
    local opened <close> = assert(boceto.open(folder))
    local found = {}
    for i, tick in
      ipairs(assert(opened:trace(name, { {}, { [sensor] = true }, {}, { [sensor] = false }, {} })))
    do
      found[i] = tick.actions
    end
    return found
  end

  before_each(function()
    folder = support.copy "repositories/soccerbots"
    repo = assert(boceto.open(folder))
  end)
  after_each(function()
    repo:close()
  end)

  it("describe_library describes only what has no description", function()
    assert(repo:set("KickBall", { description = "" }))
    local before = maintenance.snapshot(folder)
    assert.equal("KickBall: Runs Walk Towards Ball, Kick, depending on canKick.\n", run "describe_library")
    assert.same({ "behaviours/KickBall.eco.xml" }, maintenance.changed(folder, before))
  end)

  it("snake_case_sensors renames them all in one transaction", function()
    local before, expected = maintenance.snapshot(folder), actions("KickBall", "canKick")
    assert.matches("getMyScore -> my_score", run "snake_case_sensors", 1, true)
    assert.same(expected, actions("KickBall", "can_kick"))
    assert.matches('"can_kick"', support.read(folder .. "/tests/kicks-in-reach.jsonl"))
    assert(repo:undo())
    assert.same({}, maintenance.changed(folder, before))
  end)

  it("snake_case_sensors passes over a name that is taken", function()
    assert(repo:add("sensor", "can_kick"))
    local output = run "snake_case_sensors"
    assert.matches("canKick stays: .*exists already", output)
    assert.matches("getMyScore -> my_score", output, 1, true)
  end)

  it("prune_model deletes what nothing needs, and keeps what code mentions", function()
    local before = maintenance.snapshot(folder)
    local output = run "prune_model"
    assert.matches("deleted the sensor getBallX", output)
    assert.not_matches("getID", output) -- which a module of the world defines
    assert.not_matches("canKick", output)
    assert.not_matches("setSpeed", output)
    assert.same({ "soccerbots.gm.xml" }, maintenance.changed(folder, before))
  end)

  it("rate_by_action declares a property and stores it everywhere", function()
    run("rate_by_action", "Shooter", "Kick")
    assert.equal(3, assert(repo:get "KickBall").properties.Shooter)
    assert.equal(0, assert(repo:get "Block").properties.Shooter)
  end)

  it("fold_single_uses inlines and deletes", function()
    assert(repo:copy("behaviour", "KickBall", "Once"))
    assert(repo:add("behaviour", "Host", { states = { { "Play", use = "Once" } } }))
    local expected = actions("Host", "canKick")
    assert.matches("folded Once into Host", run "fold_single_uses")
    assert.is_nil(repo:get "Once")
    assert.same(expected, actions("Host", "canKick"))
    assert.equal(5, #assert(repo:team "Thesis"))
  end)
end)
