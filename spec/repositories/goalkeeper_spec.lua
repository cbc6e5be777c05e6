local json = require "dkjson"
local support = require "spec.support"

-- The active states after each tick.
local function trace(ticks)
  local lines, active = {}, {}
  for i, sensors in ipairs(ticks) do
    lines[i] = json.encode(sensors) .. "\n"
  end
  local inputs = support.write(support.temp_folder() .. "/inputs.jsonl", table.concat(lines))
  local repository = support.copy "repositories/soccerbots"
  local argv = { support.program, "-C", repository, "trace", "Goalkeeper", "--inputs", inputs, "--json" }
  for line in support.output(argv):gmatch "[^\n]+" do
    active[#active + 1] = table.concat(json.decode(line).active, "/")
  end
  return active
end

describe("Goalkeeper", function()
  it("covers the goal from the goal area, though the transition to KickBall is true as well", function()
    assert.same({ "Cover Goal" }, trace { { getAdvance = -1.2, getBallAdvance = -0.5 } })
  end)

  it("goes for a ball in our half from outside the goal area", function()
    local wide = { getAdvance = -1.2, getPositionY = -0.6, getBallAdvance = -0.5 }
    assert.same({ "KickBall/Walk Towards Ball" }, trace { wide })
  end)

  it("clears the ball, goes back, and covers the goal while the ball is in the goal area", function()
    assert.same(
      {
        "KickBall/Walk Towards Ball",
        "KickBall/Kick",
        "GoToGoal/Walk Towards Goal",
        "KickBall/Walk Towards Ball",
        "Cover Goal",
        "Cover Goal",
        "KickBall/Walk Towards Ball",
      },
      trace {
        { getAdvance = -0.8, getBallAdvance = -0.5 },
        { canKick = true },
        { canKick = false, getBallAdvance = 0.3 },
        { getBallAdvance = -0.1 },
        { getBallAdvance = -1.2 },
        { getAdvance = -1.25 },
        { getBallPositionY = -0.6 },
      }
    )
  end)
end)
