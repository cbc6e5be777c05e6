local boceto = require "boceto"
local support = require "spec.support"

describe("the soccer world", function()
  local repo = assert(boceto.open(support.copy "repositories/soccerbots"))
  teardown(function()
    repo:close()
  end)

  it("moves the ball as the real simulator did, with KickBall on both sides", function()
    local measured, compared = {}, 0
    for line in io.lines(support.shared "reference/soccerbots.md") do
      local time, x, y = line:match "^| (%d+) | (%-?%d%.%d+) | (%-?%d%.%d+) |$"
      if time then
        measured[tonumber(time)] = { x = tonumber(x), y = tonumber(y) }
      end
    end
    local function on_frame(frame)
      local ball = measured[frame.time]
      if ball then
        assert.near(ball.x, frame.ball.x, 1e-6)
        assert.near(ball.y, frame.ball.y, 1e-6)
        compared = compared + 1
      end
    end
    local result = assert(
      repo:match { west = "KickBall", east = "KickBall", step = 11, seconds = 30, on_frame = on_frame }
    )
    assert.equal(5, compared)
    assert.same({ 0, 0 }, result.score)
  end)

  it("restarts the ball a hair east of the halfway line, as the real simulator does", function()
    local match <close> = assert(repo:start_match { west = "KickBall", east = "KickBall", step = 11 })
    local ball = assert(match:frame()).ball
    assert.near(0.730340660, ball.y, 1e-9)
    assert.near(4.472e-17, ball.x, 1e-20)
  end)

  it("plays every behaviour of the library", function()
    for _, name in ipairs(repo:names()) do
      assert.equal(100, assert(repo:match { west = name, east = "Thesis", seconds = 2 }).ticks)
    end
  end)

  it("answers every sensor that a condition can use", function()
    local tests = {}
    for _, sensor in ipairs(repo.model.sensors) do
      assert.is_string(sensor.bodies.world)
      local test = ({ boolean = "(%s or not %s)", number = "%s + 1 > %s" })[sensor.type]
      tests[#tests + 1] = test and test:format(sensor.name, sensor.name)
    end
    local probe = boceto.machine {
      name = "Probe",
      states = { { "Asking", action = "Wait" }, { "Answered", action = "Wait" } },
      transitions = { { "Asking", "Answered", when = table.concat(tests, " and ") } },
    }
    local match <close> = assert(repo:start_match { west = { probe }, east = "Thesis" })
    assert.same({ "Answered" }, assert(assert(match:advance(1)):frame()).agents[1].active)
  end)

  it("gives the kick-off to the team that conceded", function()
    local match <close> = assert(repo:start_match { west = "Relay", east = "GoToGoal" })
    local frame
    repeat
      frame = assert(assert(match:advance(1)):frame())
    until frame.score[1] + frame.score[2] > 0
    assert.same({ 1, 0 }, frame.score)
    assert.same({ -0.5, -0.25 }, { frame.agents[4].x, frame.agents[4].y })
    assert.same({ 0.15, 0 }, { frame.agents[9].x, frame.agents[9].y })
  end)

  it("lets Relay beat the thesis's line-up from either side", function()
    local west = assert(repo:match { west = "Relay", east = "Thesis" }).score
    local east = assert(repo:match { west = "Thesis", east = "Relay" }).score
    assert.is_true(west[1] > west[2] and east[2] > east[1])
  end)
end)
