local boceto = require "boceto"
local support = require "spec.support"
local trees = require "spec.support.trees"

local repo = trees.create {
  trees.sentry(),
  boceto.tree {
    name = "Scout",
    variables = { "range", "reach" },
    root = {
      selector = {
        { "Flee", guard = "alarm" },
        {
          sequence = { "Armed", { "Look", args = { range = "range" } }, { "Shoot", guard = "range < reach" } },
        },
      },
    },
  },
  boceto.machine {
    name = "Hybrid",
    states = { { "Work", tree = { name = "Steps", sequence = { "A", "B" } } }, { "Rest", action = "C" } },
    transitions = { { "Work", "Rest", when = "succeeded() or seen" }, { "Rest", "Work" } },
  },
}

local function trace(name, inputs, ...)
  local result = support.boceto({ "-C", repo.path, "trace", name, "--inputs", "-", ... }, { stdin = inputs })
  assert.equal("", result.stderr)
  return result.stdout
end

describe("boceto trace", function()
  local INPUTS = [[
{"health": 50}
{"$dt": 200}
{"seen": true, "$results": {"Aim": "running"}}
{"health": 10}
{"health": 50, "$results": {"Aim": "failure"}}
]]

  it("gives a tree's status, its path to the running leaf, and its halts", function()
    assert.equal(
      [=[
{"tick": 1, "actions": ["Patrol"], "active": ["priority", "loop", "sequence", "wait"], "leaves": [["priority", "loop", "sequence", "wait"]], "status": "running", "halted": []}
{"tick": 2, "actions": [], "active": ["priority", "loop"], "leaves": [["priority", "loop"]], "status": "running", "halted": []}
{"tick": 3, "actions": ["Aim"], "active": ["priority", "Fight", "Aim"], "leaves": [["priority", "Fight", "Aim"]], "status": "running", "halted": []}
{"tick": 4, "actions": ["Flee"], "active": [], "leaves": [], "status": "success", "halted": ["Aim"]}
{"tick": 5, "actions": ["Aim"], "active": [], "leaves": [], "status": "failure", "halted": []}
]=],
      trace("Sentry", INPUTS, "--json")
    )
    assert.equal(
      [[
tick  ran                then in
   1  Patrol             priority > loop > sequence > wait
   2  -                  priority > loop
   3  Aim                priority > Fight > Aim
   4  Flee (halted Aim)  success
   5  Aim                failure
]],
      trace("Sentry", INPUTS)
    )
  end)

  it("scripts conditions, outputs, variables and events", function()
    local inputs = [[
{}
{"Armed": true, "$outputs": {"Look": {"range": 3}}, "$variables": {"reach": 2}}
{"$variables": {"reach": 4}}
{"alarm": true}
{}
]]
    assert.equal(
      [[
tick  ran          then in
   1  -            failure
   2  Look         failure
   3  Look, Shoot  success
   4  Flee         success
   5  Look, Shoot  success
]],
      trace("Scout", inputs)
    )
  end)

  it("follows a machine into the tree of its state", function()
    local inputs = '{"$results": {"B": "running"}}\n{"$results": {"B": "success"}}\n{}\n'
      .. '{"$results": {"B": "running"}, "seen": true}\n'
    assert.equal(
      [[
tick  ran   then in
   1  A, B  Work > Steps > B
   2  B     Rest
   3  C     Work
   4  A, B  Rest
]],
      trace("Hybrid", inputs)
    )
  end)
end)
