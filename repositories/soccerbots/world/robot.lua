-- A robot's body: where it starts, and how it turns, drives and pushes the ball.
local field = require "field"

local atan, cos, sin, sqrt, pi = math.atan, math.cos, math.sin, math.sqrt, math.pi
local LENGTH, WIDTH, RADIUS = field.LENGTH, field.WIDTH, field.ROBOT
local CORNER_X, CORNER_Y, CLEARANCE = field.CORNER_X, field.CORNER_Y, field.CORNER + RADIUS
local TURN, TOP_SPEED, DIAMETER = 2 * pi, 0.6, 2 * RADIUS

-- The places of the east team's players 0 to 4.
local KICKING_OFF = { { 1.2, 0 }, { 0.5, 0 }, { 0.15, 0.5 }, { 0.15, 0 }, { 0.15, -0.5 } }
local RECEIVING = { { 1.2, 0 }, { 0.5, 0.25 }, { 0.15, 0.5 }, { 0.5, -0.25 }, { 0.15, -0.5 } }

---@class soccer.Robot
---@field id integer 6 to 10 for the west team, 11 to 15 for the east
---@field number integer 0 to 4
---@field side integer -1 west, 1 east
---@field x number
---@field y number
---@field radius number
---@field heading number from 0 to 2 pi
---@field steer number the heading that it wants
---@field throttle number from 0 to 1
---@field label? string
---@field others soccer.Robot[] in the order of their ids
local Robot = {}
Robot.__index = Robot

---Both teams in the order of their ids, with the west team about to kick off.
---@return soccer.Robot[]
function Robot.teams()
  local robots = {}
  for id = 6, 15 do
    local robot = { id = id, number = id % 5, side = id <= 10 and -1 or 1, steer = 0.0, throttle = 0.0 }
    robot.radius = RADIUS
    robots[#robots + 1] = setmetatable(robot, Robot)
    robot:line_up(-1)
  end
  for i, robot in ipairs(robots) do
    robot.others = { table.unpack(robots) }
    table.remove(robot.others, i)
  end
  return robots
end

---@param kicking_off integer the side that does
function Robot:line_up(kicking_off)
  local place = (self.side == kicking_off and KICKING_OFF or RECEIVING)[self.number + 1]
  self.x, self.y = self.side * place[1], place[2] + 0.0
  self.heading = atan(-self.y, -self.side * LENGTH - self.x) % TURN
end

---@param x number
---@param y number
---@param others soccer.Robot[]
---@return boolean
local function is_free(x, y, others)
  local dx, dy = (x < 0 and -x or x) - CORNER_X, (y < 0 and -y or y) - CORNER_Y
  if dx * dx + dy * dy < CLEARANCE * CLEARANCE then
    return false
  end
  for i = 1, #others do
    local other = others[i]
    dx = other.x - x
    if dx < DIAMETER and dx > -DIAMETER then
      dy = other.y - y
      if dx * dx + dy * dy < DIAMETER * DIAMETER then
        return false
      end
    end
  end
  return true
end

---@param dt number seconds
---@param ball soccer.Ball
function Robot:drive(dt, ball)
  local heading, most = self.heading, TURN * dt
  local turn = self.steer - heading
  turn = turn > pi and turn - TURN or turn < -pi and turn + TURN or turn
  heading = (heading + (turn > most and most or turn < -most and -most or turn)) % TURN
  self.heading = heading

  local x, y, speed = self.x, self.y, TOP_SPEED * self.throttle
  local vx, vy = speed * cos(heading), speed * sin(heading)
  local qx, qy = x + vx * dt, y + vy * dt
  if qx + RADIUS > LENGTH or qx - RADIUS < -LENGTH then
    vx, qx = 0.0, x
  end
  if qy + RADIUS > WIDTH or qy - RADIUS < -WIDTH then
    vy, qy = 0.0, y
  end
  if speed > 0 and is_free(qx, qy, self.others) then
    self.x, self.y = qx, qy
  end

  -- The ball is pushed from where the robot tried to go, even if it could not.
  local dx, dy = ball.x - qx, ball.y - qy
  if dx < RADIUS and dx > -RADIUS and sqrt(dx * dx + dy * dy) < RADIUS then
    local bearing = atan(dy, dx)
    ball.x, ball.y = qx + RADIUS * cos(bearing), qy + RADIUS * sin(bearing)
    ball:strike(bearing, sqrt(vx * vx + vy * vy))
  end
end

return Robot
