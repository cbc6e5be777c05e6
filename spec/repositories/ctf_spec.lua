-- The capture-the-flag repository's behaviours, traced and played.
local boceto = require "boceto"
local support = require "spec.support"

describe("the capture-the-flag repository", function()
  local repo
  setup(function()
    local folder = support.temp_folder() .. "/ctf"
    support.copy("repositories/ctf", folder)
    repo = assert(boceto.open(folder))
  end)
  teardown(function()
    repo:close()
  end)

  ---An agent whose sensors are given values, and whose actions run for ever and note where they lead.
  local function member(name, readings)
    local sensors, actions = {}, {}
    for _, sensor in ipairs(repo.model.sensors) do
      sensors[sensor.name] = sensor.type == "number" and 0
    end
    for _, values in ipairs {
      { teamSize = 6, health = 100, ownFlagHome = true, guardPost = 2, patrolStart = 3 },
      readings,
    } do
      for sensor, value in pairs(values) do
        sensors[sensor] = value
      end
    end
    for _, action in ipairs(repo.model.actions) do
      actions[action.name] = function(agent, args)
        agent.did = args and args.place or action.name
        return action.condition and "success" or "running"
      end
    end
    return assert(assert(repo:compile(name)):agent { sensors = sensors, actions = actions })
  end

  local function team_does(name, size, caller)
    local team, did = {}, {}
    for i = 1, size do
      local seen = i == caller and 2 or 0
      team[i] = member(name, {
        playerNumber = i,
        teamSize = size,
        enemyFlagPlace = 9,
        enemyBase = 9,
        here = 7,
        enemiesInSight = seen,
      })
    end
    for _ = 1, 2 do
      for i, agent in ipairs(team) do
        agent:tick(250)
        did[i] = agent.did == "Go To Flag" and "raid"
          or ({ [2] = "guard", [3] = "patrol", [7] = "help" })[agent.did]
      end
      boceto.deliver(team)
    end
    return table.concat(did, " ")
  end

  it("has nothing for check to find", function()
    assert.same({}, assert(repo:check()))
  end)

  it("shares out roles, with the odd one in defence", function()
    assert.equal("raid guard guard", team_does("Team Player", 3))
    assert.equal("raid raid guard guard patrol", team_does("Team Player", 5))
    assert.equal("raid raid raid guard guard patrol", team_does("Team Player", 6))
  end)

  it("answers a call by the roles of caller and hearer", function()
    assert.equal("raid help help guard guard help", team_does("Team Player", 6, 1))
    assert.equal("raid raid raid guard help help", team_does("Team Player", 6, 4))
    assert.equal("raid raid raid raid guard guard patrol help", team_does("Team Player", 8, 7))
    assert.equal("raid raid raid guard guard patrol", team_does("Silent Player", 6, 4))
  end)

  it("settles on the same action as a machine and as a tree", function()
    local sensors =
      { "enemiesInSight", "hasAmmo", "shooting", "beingShot", "health", "healthAvailable", "itemInSight" }
    for bits = 0, 127 do
      local readings = {}
      for i, sensor in ipairs(sensors) do
        readings[sensor] = bits >> i - 1 & 1 == 1
      end
      readings.enemiesInSight, readings.health =
        readings.enemiesInSight and 1 or 0, readings.health and 100 or 20
      local machine, tree = member("Deathmatch Machine", readings), member("Deathmatch Tree", readings)
      for _ = 1, 2 do
        machine:tick(250)
        tree:tick(250)
      end
      assert.equal(tree.did, machine.did)
    end
  end)

  it("plays a match in which the full team captures a flag", function()
    local result = assert(
      repo:match { west = "Team Player", east = "Flag Runner", seconds = 90, options = { map = "warren" } }
    )
    assert.is_true(result.score[1] > result.score[2])
  end)

  it("plays a deathmatch that repeats", function()
    local match =
      { west = "Deathmatch Machine", east = "Deathmatch Tree", seconds = 20, options = { deathmatch = true } }
    local result = assert(repo:match(match))
    assert.is_true(result.score[1] > 0 and result.score[2] > 0)
    assert.same(result.statistics, assert(repo:match(match)).statistics)
  end)

  it("names the line of a broken map", function()
    support.write(repo.path .. "/maps/bad.txt", "\u{FEFF}W.E\r\n.?.\r\n")
    local _, message = repo:match { west = "Flag Runner", east = "Flag Runner", options = { map = "bad" } }
    assert.matches('maps/bad.txt:2: "?" is no kind of cell', message, 1, true)
  end)
end)
