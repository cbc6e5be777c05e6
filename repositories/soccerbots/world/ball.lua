-- The ball: how it rolls, bounces and is put back in play.
local field = require "field"
local random = require "random"

local abs, atan, cos, sin, sqrt, pi = math.abs, math.atan, math.cos, math.sin, math.sqrt, math.pi
local LENGTH, WIDTH, POST, RADIUS, ROBOT = field.LENGTH, field.WIDTH, field.POST, field.BALL, field.ROBOT
local CORNER, CORNER_X, CORNER_Y = field.CORNER, field.CORNER_X, field.CORNER_Y
local DECELERATION, NOISE, SHOT_CLOCK, STALL = 0.3, 0.1, 60, 0.001

---@class soccer.Ball
---@field x number
---@field y number
---@field speed number
---@field direction number
---@field clock number seconds until a forced restart
---@field movement number a fading sum of the distances rolled
---@field restarts soccer.Random
---@field noise soccer.Random
local Ball = {}
Ball.__index = Ball

---A ball in play: a match opens with a restart.
---@param step integer milliseconds, which seed the restarts
---@param seed integer
---@return soccer.Ball
function Ball.new(step, seed)
  local ball = setmetatable({ movement = 0, restarts = random(step), noise = random(seed + 5) }, Ball)
  ball:restart()
  return ball
end

function Ball:restart()
  local y = self.restarts.float()
  y = y >= WIDTH + RADIUS and WIDTH or y
  -- Placed by its bearing, so x is a hair east of the halfway line, and a test such as x <= 0 fails.
  self.x, self.y = y * cos(pi / 2), self.restarts.boolean() and y or -y
  self.speed, self.direction = 0.4, 2 * pi * self.restarts.double()
  self.clock = SHOT_CLOCK
end

---Kicks or pushes the ball, which always strays to the left.
---@param direction number
---@param speed number
function Ball:strike(direction, speed)
  self.speed, self.direction = speed, direction + NOISE * self.noise.double()
end

---The bearing from a point to the centre of the first corner or robot that covers it.
---@param x number
---@param y number
---@param robots soccer.Robot[]
---@return number?
local function obstacle(x, y, robots)
  local dx, dy = (x < 0 and -CORNER_X or CORNER_X) - x, (y < 0 and -CORNER_Y or CORNER_Y) - y
  if dx * dx + dy * dy < CORNER * CORNER then
    return atan(dy, dx)
  end
  for i = 1, #robots do
    local robot = robots[i]
    dx = robot.x - x
    if dx < ROBOT and dx > -ROBOT then
      dy = robot.y - y
      if sqrt(dx * dx + dy * dy) < ROBOT then
        return atan(dy, dx)
      end
    end
  end
end

---@param dt number seconds
---@param robots soccer.Robot[]
---@return integer? side of the goal that the ball entered: -1 west, 1 east
function Ball:roll(dt, robots)
  local x, y, speed, direction = self.x, self.y, self.speed, self.direction
  local vx, vy = speed * cos(direction), speed * sin(direction)
  local qx, qy = x + vx * dt, y + vy * dt
  local ends, sides = abs(qy) > POST and abs(qx) + RADIUS >= LENGTH, abs(qy) + RADIUS >= WIDTH
  if ends or sides then
    vx = ends and qx * vx > 0 and -vx or vx
    vy = sides and qy * vy > 0 and -vy or vy
    qx, qy, direction = x + vx * dt, y + vy * dt, atan(vy, vx)
  end
  local bearing = obstacle(qx, qy, robots)
  if bearing then
    direction, qx, qy = (pi + 2 * bearing - direction) % (2 * pi), x, y
  end
  speed = speed - DECELERATION * dt
  self.x, self.y, self.speed, self.direction = qx, qy, speed > 0 and speed or 0.0, direction
  self.clock = self.clock - dt

  local goal = abs(qx) > LENGTH and abs(qy) < POST and (qx < 0 and -1 or 1) or nil
  if goal or self.clock <= 0 then
    self:restart()
  end
  local dx, dy = self.x - x, self.y - y
  self.movement = 0.9 * self.movement + sqrt(dx * dx + dy * dy)
  if self.movement < STALL and atan(self.y, self.x) ~= pi then
    self:restart()
  end
  return goal
end

return Ball
