local boceto = require "boceto"
local maintenance = require "spec.support.maintenance"
local support = require "spec.support"

describe("renaming a variable", function()
  local repo
  before_each(function()
    repo = assert(boceto.create(support.temp_folder() .. "/game", {
      sensors = { { "score", "number" } },
      actions = {
        { "Run", parameters = { { "speed", default = 1 }, { "gone", "number", direction = "out" } } },
      },
      messages = { { "Order", fields = { { "speed", "number" } } } },
    }))
    assert(repo:save(boceto.tree {
      name = "Runner",
      variables = { { "speed", default = 2 }, { "far", default = 0 } },
      root = {
        sequence = {
          { kind = "condition", when = "speed  >  score" },
          { action = "Run", args = { speed = "speed + 1", gone = "far" } },
          { kind = "send", message = "Order", args = { speed = "speed" } },
          { kind = "set", variable = "speed", value = "speed * 2" },
        },
      },
    }))
    assert(repo:save(boceto.machine { name = "Team", states = { { use = "Runner", args = { speed = 3 } } } }))
    support.write(
      repo.path .. "/tests/run.jsonl",
      '{"$behaviour": "Runner"}\n{"$variables": {"speed": 5}, "$outputs": {"Run": {"gone": 1}}}\n'
    )
  end)
  after_each(function()
    repo:close()
  end)

  local function scenario()
    return support.read(repo.path .. "/tests/run.jsonl")
  end

  it("rewrites its uses, its users' arguments and scenarios, but no namesake", function()
    assert.same(
      { "Runner", "Team" },
      assert(repo:rename("variable", "speed", "my pace", { owner = "Runner" })).behaviours
    )
    local nodes = repo:get("Runner").root.children
    assert.equal("`my pace`  >  score", nodes[1].when)
    assert.same({ speed = "`my pace` + 1", gone = "far" }, nodes[2].args)
    assert.same({ "my pace", "`my pace` * 2" }, { nodes[4].variable, nodes[4].value })
    assert.same({ ["my pace"] = 3 }, repo:get("Team").states[1].args)
    assert.matches('{"my pace": 5}', scenario(), 1, true)
  end)

  it("renames a parameter, and a field, in the calls of their owner alone", function()
    assert(repo:rename("parameter", "gone", "covered", { owner = "Run" }))
    assert(repo:rename("field", "speed", "haste", { owner = "Order" }))
    local nodes = repo:get("Runner").root.children
    assert.same(
      { { speed = "speed + 1", covered = "far" }, { haste = "speed" } },
      { nodes[2].args, nodes[3].args }
    )
    assert.matches('{"speed": 5}, "$outputs": {"Run": {"covered": 1}}', scenario(), 1, true)
  end)

  it("is a command too, which needs the owner", function()
    local function run(...)
      return require("spec.support").boceto({ "-C", repo.path, "rename", ... }).status
    end
    assert.equal(2, run("parameter", "gone", "covered"))
    assert.equal(2, run("action", "Run", "Dash", "--owner", "Run"))
    assert.equal(0, run("parameter", "gone", "covered", "--owner", "Run"))
    assert.matches('{"Run": {"covered": 1}}', scenario(), 1, true)
  end)

  it("refuses what would change the meaning, and writes nothing", function()
    assert(repo:save(boceto.machine { name = "Sharer", states = { { use = "Runner", share = true } } }))
    local before = maintenance.snapshot(repo.path)
    for pattern, names in pairs {
      ["has a variable 'far' already"] = { "speed", "far" },
      ["would hide the sensor 'score'"] = { "speed", "score" },
      ["did you mean 'speed'"] = { "sped", "pace" },
      ["needs a name"] = { "speed", " " },
      ["shared by name"] = { "speed", "pace" },
    } do
      assert.matches(pattern, (select(2, repo:rename("variable", names[1], names[2], { owner = "Runner" }))))
    end
    assert.same({}, maintenance.changed(repo.path, before))
  end)
end)
