-- Five-a-side robot soccer by the rules of SBTournament: its constants, order of updates and random streams.
local Ball = require "ball"
local Robot = require "robot"
local field = require "field"
local scope = require "api"

---@class soccer.Match
---@field step integer milliseconds, as are `length` and `time`
---@field length number
---@field time integer
---@field ball soccer.Ball
---@field goals table<integer, integer> scored by each side: -1 west, 1 east
---@field conceded? integer the side that let in a goal on the last step

local function new(settings)
  local ball, robots, dt = Ball.new(settings.step, settings.seed), Robot.teams(), settings.step / 1000
  ---@type soccer.Match
  local match = {
    step = settings.step,
    length = settings.seconds * 1000,
    time = 0,
    ball = ball,
    goals = { [-1] = 0, [1] = 0 },
  }

  -- Players are listed by number, but take their turns by id: 1, 2, 3, 4, 0.
  local game, turns = { players = {} }, {}
  for i, robot in ipairs(robots) do
    local west = robot.side < 0
    turns[i] = robot.number + (west and 1 or 6)
    game.players[turns[i]] =
      { side = west and "west" or "east", number = robot.number, scope = scope(robot, match) }
  end

  function game.step(_, think)
    for i = 1, #turns do
      think(turns[i])
    end
    local conceded = ball:roll(dt, robots)
    for i = 1, #robots do
      robots[i]:drive(dt, ball)
      if conceded then
        robots[i]:line_up(conceded)
      end
    end
    if conceded then
      match.goals[-conceded] = match.goals[-conceded] + 1
    end
    match.time, match.conceded = match.time + match.step, conceded
  end

  function game.score()
    return match.goals[-1], match.goals[1]
  end

  function game.frame()
    local agents = {}
    for i, robot in ipairs(robots) do
      agents[turns[i]] = { x = robot.x, y = robot.y, heading = robot.heading, label = robot.label }
    end
    return { agents = agents, ball = { x = ball.x, y = ball.y, radius = field.BALL } }
  end

  game.scene = field.scene
  return game
end

return {
  description = "Five-a-side robot soccer by the rules of SBTournament",
  players = 5,
  step = 20,
  seconds = 120,
  seed = 3,
  steps = { 15, 25 },
  new = new,
}
