local boceto = require "boceto"
local dkjson = require "dkjson"
local families = require "spec.support.families"
local support = require "spec.support"

local function chase(...)
  return {
    nodes = { { actions = { "ChaseBall" } }, { actions = { "GuardGoal" } } },
    edges = { { from = 1, to = 2, sensors = { ... } } },
  }
end

describe("the partial costs", function()
  it("charge in full for a drawn sensor that is missing, and little for one left out", function()
    local options = { costs = boceto.costs.partial }
    assert.near(0.075, boceto.distance(chase "a", chase("a", "b", "c", "d"), options), 1e-9)
    assert.near(0.75, boceto.distance(chase("a", "b", "c", "d"), chase "a", options), 1e-9)
    assert.equal(1, boceto.distance(chase "a", chase(), options))
    assert.equal(1, boceto.distance(chase(), chase "a", options))
  end)

  it("are chosen with --costs, and put first the case that has all that was drawn", function()
    local repo <close> = families.library(0):repository()
    assert(repo:save(families.machine(chase "nearBall", "Less")))
    assert(
      repo:save(families.machine(chase("nearBall", "seesGoal", "lostBall", "nearMate", "seesWing"), "More"))
    )
    local function run(...)
      local result = support.boceto { "-C", repo.path, ... }
      assert.equal("", result.stderr)
      return dkjson.decode(result.stdout)
    end
    local sketch = "ChaseBall --> GuardGoal : nearBall, seesGoal"
    assert.equal("Less", run("search", sketch, "--json")[1].name)
    assert.equal("More", run("search", sketch, "--json", "--costs", "partial")[1].name)
    assert.near(0.06, run("compare", sketch, "More", "--json", "--costs", "partial").distance, 1e-9)
  end)
end)
