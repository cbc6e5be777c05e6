-- The simulator's RobotAPI of 2013, which bodies see as `robot`. Nothing is sensed until it is asked for.
-- A vector is two results, x and y, from the robot unless stated; one to another robot ends at its rim.
-- A list holds tables { x =, y =, r = } with their lengths, which the next call for that list fills again.
local field = require "field"

local abs, atan, cos, sin, sqrt, pi = math.abs, math.atan, math.cos, math.sin, math.sqrt, math.pi
local LENGTH, RADIUS = field.LENGTH, field.ROBOT
local TURN, KICK_SPEED, KICK_RANGE, BLOCKING, TOUCHING = 2 * pi, 1.1, 0.02, 0.09, 0.084

local function length(x, y)
  return sqrt(x * x + y * y)
end

local function wrap(angle)
  return angle > pi and pi - (pi - angle) % TURN or angle < -pi and (angle + pi) % TURN - pi or angle
end

local function to_rim(me, other)
  local x, y = other.x - me.x, other.y - me.y
  local scale = 1 - RADIUS / sqrt(x * x + y * y)
  return x * scale, y * scale
end

-- The vector to the nearest of some robots.
local function nearest(me, robots)
  local x, y, least, found = me.x, me.y, math.huge, nil
  for i = 1, #robots do
    local other = robots[i]
    local dx, dy = other.x - x, other.y - y
    local square = dx * dx + dy * dy
    if square < least then
      least, found = square, other
    end
  end
  return to_rim(me, found)
end

local function closest_to(list, x, y)
  local least, found = math.huge, list[1]
  for i = 1, #list do
    local point = list[i]
    local dx, dy = point.x - x, point.y - y
    local square = dx * dx + dy * dy
    if square < least then
      least, found = square, point
    end
  end
  return found.x, found.y
end

-- Makes the function that lists the vectors to some robots or corners.
local function lister(me, discs)
  local list = {}
  for i = 1, #discs do
    list[i] = { x = 0.0, y = 0.0, r = 0.0 }
  end
  return function()
    local my_x, my_y = me.x, me.y
    for i = 1, #discs do
      local point, disc = list[i], discs[i]
      local x, y = disc.x - my_x, disc.y - my_y
      local centre = sqrt(x * x + y * y)
      local rim = centre - disc.radius
      point.x, point.y, point.r = x * rim / centre, y * rim / centre, rim
    end
    return list
  end
end

local function sorter(list)
  local function nearer(a, b)
    return a.r < b.r
  end
  return function()
    local points = list()
    table.sort(points, nearer)
    return points
  end
end

local function constant(value)
  return function()
    return value
  end
end

---@param api table
---@param me soccer.Robot
---@param match soccer.Match
local function add_match(api, me, match)
  api.getID, api.getPlayerNumber, api.getFieldSide = constant(me.id), constant(me.number), constant(me.side)
  api.getTimestep, api.getMatchTotalTime = constant(match.step), constant(match.length)
  api.getPlayerRadius = constant(RADIUS)
  function api.getTimeStamp()
    return match.time
  end
  function api.getMatchRemainingTime()
    return match.length - match.time
  end
  function api.getMyScore()
    return match.goals[me.side]
  end
  function api.getOpponentScore()
    return match.goals[-me.side]
  end
  function api.getJustScored()
    return -me.side * (match.conceded or 0)
  end
end

---@param api table
---@param me soccer.Robot
---@param ball soccer.Ball
local function add_places(api, me, ball)
  local home = me.side * LENGTH
  function api.getPosition()
    return me.x, me.y
  end
  function api.getSteerHeading()
    return me.heading
  end
  function api.getBall()
    return ball.x - me.x, ball.y - me.y
  end
  function api.getOurGoal()
    return home - me.x, -me.y
  end
  function api.getOpponentsGoal()
    return -home - me.x, -me.y
  end
  function api.canKick()
    local x, y = ball.x - me.x, ball.y - me.y
    return x * x + y * y < 0.01 -- most calls end here
      and length(x - RADIUS * cos(me.heading), y - RADIUS * sin(me.heading)) <= KICK_RANGE
  end
  -- As in the simulator, the differences of angles are not wrapped.
  function api.alignedToBallandGoal()
    local x, y = api.getBall()
    local bearing = atan(y, x)
    return abs(bearing - me.heading) <= pi / 12
      and abs(atan(-me.y, -home - me.x) - bearing) <= pi / 2
      and abs(me.y + y / x * (-home - me.x)) <= field.POST
  end
end

---@param api table
---@param me soccer.Robot
local function add_players(api, me)
  local mates, opponents, obstacles = {}, {}, {}
  for x = -1, 1, 2 do
    for y = -1, 1, 2 do
      obstacles[#obstacles + 1] = { x = x * field.CORNER_X, y = y * field.CORNER_Y, radius = field.CORNER }
    end
  end
  for _, other in ipairs(me.others) do
    table.insert(other.side == me.side and mates or opponents, other)
    table.insert(obstacles, other)
  end
  api.getTeammates, api.getSortedTeammates = lister(me, mates), sorter(lister(me, mates))
  api.getOpponents, api.getSortedOpponents = lister(me, opponents), sorter(lister(me, opponents))
  api.getObstacles = lister(me, obstacles)

  local function none_nearer(x, y)
    local mine = x * x + y * y
    for i = 1, #mates do
      local dx, dy = to_rim(me, mates[i])
      dx, dy = dx - x, dy - y
      if dx * dx + dy * dy < mine then
        return false
      end
    end
    return true
  end
  function api.closestToBall()
    return none_nearer(api.getBall())
  end
  function api.behindEverybody()
    return none_nearer(api.getOurGoal())
  end
  function api.getClosestMate()
    return nearest(me, mates)
  end
  function api.getClosestOpponent()
    return nearest(me, opponents)
  end
  -- From our goal, not from the robot.
  function api.getGoalkeeper()
    local goal_x, goal_y = api.getOurGoal()
    local x, y = closest_to(api.getTeammates(), goal_x, goal_y)
    return x - goal_x, y - goal_y
  end
  function api.isBlocking(x, y, other_x, other_y)
    return length(x - (other_x or 0), y - (other_y or 0)) < BLOCKING
  end
  function api.teammateBlocking()
    return length(nearest(me, mates)) < BLOCKING
  end
  function api.opponentBlocking()
    return length(nearest(me, opponents)) < BLOCKING
  end
  function api.blocked()
    return length(nearest(me, me.others)) < BLOCKING
  end
end

---@param api table
---@param me soccer.Robot
---@param ball soccer.Ball
local function add_commands(api, me, ball)
  function api.setSpeed(speed)
    me.throttle = speed >= 1 and 1.0 or speed > 0 and speed or 0.0
  end
  function api.setSteerHeading(angle)
    local steer = angle % TURN
    if steer ~= steer then
      error("the heading is not a finite number", 2)
    end
    me.steer = steer
  end
  function api.setDisplayString(text)
    me.label = text
  end
  function api.kick()
    if api.canKick() then
      ball:strike(me.heading, KICK_SPEED)
    end
  end
end

---@param api table
---@param me soccer.Robot
local function add_manoeuvres(api, me)
  local function run(x, y)
    api.setSteerHeading(atan(y, x))
    me.throttle = 1.0
  end
  function api.surroundPoint(x, y, side_x, side_y)
    local size = length(side_x, side_y)
    if size == 0 then
      side_x, size = 1, 1
    end
    local qx, qy = x + 0.018 * side_x / size, y + 0.018 * side_y / size
    local turn = 0
    if x * qx + y * qy > 0 then
      local sine = RADIUS / length(x, y)
      turn = 1.2 * math.asin(sine < 1 and sine or 1)
    elseif length(qx, qy) < RADIUS and me.side * x > 0 then
      turn = 0.4
    end
    local c, s = cos(turn), sin(x * qy - y * qx > 0 and turn or -turn)
    return qx * c - qy * s, qx * s + qy * c
  end
  function api.setBehindBall(to_x, to_y)
    local x, y = api.getBall()
    run(api.surroundPoint(x, y, x - to_x, y - to_y))
  end
  function api.avoidCollisions()
    local x, y = api.getClosestMate()
    if length(x, y) >= TOUCHING then
      x, y = api.getClosestOpponent()
    end
    if length(x, y) < TOUCHING then
      run(-x, -y)
    else
      me.throttle = 0.0
    end
  end

  local function block(sign, goal_x, goal_y)
    local opponents = api.getOpponents()
    local found = opponents[1]
    for i = 2, #opponents do
      found = opponents[i].x * sign > found.x * sign and opponents[i] or found
    end
    run(api.surroundPoint(found.x, found.y, goal_x - found.x, goal_y - found.y))
  end
  -- As in the simulator, these two pick each other's target.
  function api.blockGoalKeeper()
    block(me.side, api.getOpponentsGoal())
  end
  function api.blockForward()
    block(-me.side, api.getOurGoal())
  end
  function api.blockClosest()
    local x, y = api.getClosestOpponent()
    run(api.surroundPoint(x, y, -x, -y))
  end
end

---What one player's bodies see as globals.
---@param me soccer.Robot
---@param match soccer.Match
---@return table
return function(me, match)
  local api = { normalizeZero = wrap, closestTo = closest_to }
  add_match(api, me, match)
  add_places(api, me, match.ball)
  add_players(api, me)
  add_commands(api, me, match.ball)
  add_manoeuvres(api, me)
  return {
    robot = api,
    length = length,
    angle = function(x, y)
      return atan(y, x)
    end,
  }
end
