-- The game: who is in the yard, what scores, and what a replay shows.
local Person = require "world.person"
local layout = require "world.layout"

local RECOVERY, ECHO = 15000, 500 -- milliseconds

---@class stealth.Yard
---@field people stealth.Person[]
---@field players table[]
---@field tick number milliseconds
---@field time number
---@field stolen integer
---@field caught integer
---@field noises { x: number, y: number, time: number }[] the recent ones
local Yard = {}
Yard.__index = Yard

---@param places? table[] of its people, if not the layout's
---@return stealth.Yard
function Yard.new(match, places)
  local self = { people = {}, players = {}, noises = {}, tick = match.step, time = 0, stolen = 0, caught = 0 }
  for id, place in ipairs(places or layout.people) do
    local person = Person.new(self, id, place.side, place.beat)
    person.player = { side = place.side, scope = { me = person, kitchen = layout.kitchen } }
    self.people[id], self.players[id] = person, person.player
  end
  return setmetatable(self, Yard)
end

---All the household is told. Each behaviour decides how far it hears.
---@param source stealth.Point
function Yard:make_noise(source)
  table.insert(self.noises, { x = source.x, y = source.y, time = self.time })
  for _, person in ipairs(self.people) do
    if person.side == "east" then
      person.player.send("noise", { at = { source.x, source.y } })
    end
  end
end

---@param person stealth.Person
function Yard:judge(person)
  local thief = person.side == "west"
  if person.health == 0 and not person.rises then
    person.rises, person.carrying = self.time + RECOVERY, false
    self.caught = self.caught + (thief and 1 or 0)
  elseif person.rises and self.time >= person.rises then
    person.rises, person.health = nil, 100
    if thief then
      person:begin()
    end
  elseif person.carrying and person:distance(person.route[1]) < 1 then
    self.stolen = self.stolen + 1
    person:begin()
  end
end

---A thief who has been caught is out of the yard for a while.
local function is_away(person)
  return person.side == "west" and person.rises ~= nil
end

function Yard:step(think)
  self.time = self.time + self.tick
  while self.noises[1] and self.noises[1].time + ECHO < self.time do
    table.remove(self.noises, 1)
  end
  for id, person in ipairs(self.people) do
    person.victim = nil
    if not is_away(person) then
      think(id)
    end
  end
  for _, person in ipairs(self.people) do
    self:judge(person)
  end
end

function Yard:score()
  return self.stolen, self.caught
end

local function circle(point, radius, fill, stroke)
  return { kind = "circle", x = point.x, y = point.y, radius = radius, fill = fill, stroke = stroke }
end

function Yard.scene()
  local shapes = { circle(layout.kitchen, 0.8, "#9cc59a") }
  for _, pillar in ipairs(layout.pillars) do
    shapes[#shapes + 1] = circle(pillar, layout.pillar_radius, "#4a505c")
  end
  for _, chest in ipairs(layout.chests) do
    shapes[#shapes + 1] = circle(chest, 0.5, "#c99a1c")
  end
  local bounds = { left = 0, bottom = 0, right = layout.width, top = layout.height }
  return { bounds = bounds, background = "#e9e6df", radius = 0.4, shapes = shapes }
end

function Yard:frame()
  local agents, things = {}, {}
  for _, noise in ipairs(self.noises) do
    things[#things + 1] = circle(noise, 0.5 + 2 * (self.time - noise.time) / ECHO, nil, "#8a4fd0")
  end
  for id, person in ipairs(self.people) do
    local x, y, victim = person.x, person.y, person.victim
    agents[id] =
      { x = x, y = y, heading = person.heading, health = person.health, dead = person.health == 0 or nil }
    things[#things + 1] = person.carrying and circle(person, 0.6, nil, "#c99a1c") or nil
    things[#things + 1] = victim
      and { kind = "line", x1 = x, y1 = y, x2 = victim.x, y2 = victim.y, stroke = "#222" }
  end
  return { agents = agents, things = things }
end

return Yard
