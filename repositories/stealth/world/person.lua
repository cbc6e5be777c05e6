-- Someone in the yard. The game model's bodies know it as `me`.
local layout = require "world.layout"

local NEARBY, ARRIVED = 2, 0.4 -- metres
local RELOAD, OPENING, FOOTFALL = 1000, 2000, 1000 -- milliseconds

local atan2 = rawget(math, "atan2") or math.atan -- the game in LÖVE runs this on LuaJIT

---@class stealth.Point
---@field x number
---@field y number

---@class stealth.Person: stealth.Point
---@field yard stealth.Yard
---@field id integer its handle
---@field side string
---@field route stealth.Point[]
---@field heading number
---@field health number
---@field sight number how far it sees
---@field quiet_speed number the most metres a second at which a thief makes no noise
---@field chest stealth.Point the one that a thief is after
---@field carrying? boolean
---@field opened number when the chest will be open
---@field loaded number when it can attack again
---@field stepped number when it was last heard running
---@field rises? number when it will get up
---@field victim? stealth.Person whom it has hit in this step
---@field player table
local Person = { NEARBY = NEARBY, OPENING = OPENING, sight = 8, quiet_speed = 2 }
Person.__index = Person

local function distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end
Person.distance = distance

local function is_hidden(from, to)
  local dx, dy = to.x - from.x, to.y - from.y
  for _, pillar in ipairs(layout.pillars) do
    local along = ((pillar.x - from.x) * dx + (pillar.y - from.y) * dy) / (dx * dx + dy * dy)
    local nearest = { x = from.x + along * dx, y = from.y + along * dy }
    if along > 0 and along < 1 and distance(nearest, pillar) < layout.pillar_radius then
      return true
    end
  end
  return false
end

---@return stealth.Person
function Person.new(yard, id, side, route)
  local self = { yard = yard, id = id, side = side, route = route, opened = 0, loaded = 0, stepped = 0 }
  setmetatable(self, Person):begin()
  return self
end

---Puts it at its post, unhurt and with empty hands.
function Person:begin()
  self.x, self.y, self.health, self.carrying = self.route[1].x, self.route[1].y, 100, false
  self.heading = self.side == "west" and 0 or math.pi
  self.chest = layout.chests[math.random(#layout.chests)]
end

---The places of its beat come round again and again, from 0.
function Person:beat(leg)
  return self.route[math.floor(leg) % #self.route + 1]
end

---The handle of the nearest opponent who is standing, or 0.
function Person:target()
  local nearest
  for _, other in ipairs(self.yard.people) do
    if other.side ~= self.side and other.health > 0 then
      nearest = nearest and distance(self, nearest) <= distance(self, other) and nearest or other
    end
  end
  return nearest and nearest.id or 0
end

---@return stealth.Point
function Person:position(who)
  return self.yard.people[who] or self
end

---It sees the half of the yard before it, and notices anyone who is very near.
function Person:sees(who)
  local other = self.yard.people[who]
  if not other or distance(self, other) > self.sight then
    return false
  end
  local ahead = (other.x - self.x) * math.cos(self.heading) + (other.y - self.y) * math.sin(self.heading)
  return distance(self, other) < NEARBY or ahead > 0 and not is_hidden(self, other)
end

function Person:face(x, y)
  if x ~= self.x or y ~= self.y then
    self.heading = atan2(y - self.y, x - self.x)
  end
end

function Person:look_around()
  self.heading = (self.heading + 2 * self.yard.tick / 1000) % (2 * math.pi)
end

---Takes a step, and slides round any pillar in its way.
---@return "running"|"success"
function Person:walk(x, y, speed)
  local yard = self.yard
  local goal = { x = math.max(0, math.min(layout.width, x)), y = math.max(0, math.min(layout.height, y)) }
  local stride = math.min(speed * yard.tick / 1000, distance(self, goal))
  self:face(goal.x, goal.y)
  self.x, self.y = self.x + stride * math.cos(self.heading), self.y + stride * math.sin(self.heading)
  for _, pillar in ipairs(layout.pillars) do
    if distance(self, pillar) < layout.pillar_radius then
      local bearing = atan2(self.y - pillar.y, self.x - pillar.x)
      bearing = bearing
        + (math.sin(self.heading - bearing) < 0 and -0.5 or 0.5) * stride / layout.pillar_radius
      self.x = pillar.x + layout.pillar_radius * math.cos(bearing)
      self.y = pillar.y + layout.pillar_radius * math.sin(bearing)
    end
  end
  if self.side == "west" and speed > self.quiet_speed and yard.time >= self.stepped + FOOTFALL then
    self.stepped = yard.time
    yard:make_noise(self)
  end
  return distance(self, goal) < ARRIVED and "success" or "running"
end

function Person:attack(who, damage)
  local victim, time = self.yard.people[who], self.yard.time
  if victim then
    self:face(victim.x, victim.y)
  end
  if victim and time >= self.loaded and self:sees(who) then
    self.loaded, self.victim, victim.health = time + RELOAD, victim, math.max(0, victim.health - damage)
    victim.player.send("hit", { amount = damage })
  end
end

---@return "running"|"success"|"failure"
function Person:open(first)
  if distance(self, self.chest) > 1 then
    return "failure"
  elseif first then
    self.opened = self.yard.time + OPENING
    self.yard:make_noise(self)
  end
  self.carrying = self.yard.time >= self.opened
  return self.carrying and "success" or "running"
end

return Person
