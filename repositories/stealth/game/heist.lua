-- One night's robbery: the yard's rules, and what a person who plays the thief gets besides.
local Person = require "world.person"
local Yard = require "world.yard"
local agents = require "agents"
local hire = require "household"
local layout = require "world.layout"

local HOUSEHOLD = { "Rookie", "Guard", "Veteran", "Elite", "Civilian", "Boss" }
local WORTH = { 100, 100, 200, 200, 400 } -- of each chest
local WALK, RUN, LADEN_RUN = 2.8, 6, 5.2 -- metres a second
local BREATH, REST, FLIGHT, AWAY, NEWS = 3500, 7000, 500, 2500, 3000 -- milliseconds
local SIGHT, THROW, REACH = 6, 7, 1 -- metres; it is night
local LIVES, PEBBLES = 3, 3

---@alias stealth.Keys { x: number, y: number, runs: boolean?, forces: boolean?, throws: boolean? }
---@alias stealth.Chest { x: number, y: number, worth: integer, is_empty: boolean? }
---@alias stealth.Member { name: string, person: stealth.Person, agent: table, state: string }

---@class stealth.Heist
---@field yard stealth.Yard
---@field thief stealth.Person
---@field household stealth.Member[]
---@field chests stealth.Chest[]
---@field loot? stealth.Chest whose gold the thief carries
---@field is_forcing? boolean
---@field breath number from 0 to 1
---@field is_winded? boolean until it has some breath back
---@field pebbles integer
---@field pebble? { from: stealth.Point, to: stealth.Point, lands: number }
---@field shots { from: stealth.Point, to: stealth.Point, time: number }[] the last of each shooter
---@field is_hunted? boolean
---@field was_hunted? boolean since it left the gate
---@field lives integer
---@field score integer
---@field seconds number since the thief first moved
---@field news? { text: string, ends: number }
---@field outcome? "won"|"lost"
---@field cues table<string, true?> what there is to hear in this step
local Heist = { STEP = 1 / 60, FLIGHT = FLIGHT, BUSH = 1.1, GATE = { x = 1, y = 13, radius = 2 } }
Heist.__index = Heist

-- stylua: ignore
Heist.BUSHES = {
  { x = 9, y = 2.5 }, { x = 9, y = 23.5 }, { x = 17, y = 7 }, { x = 16.5, y = 19 }, { x = 23.5, y = 1.2 },
  { x = 23.5, y = 24.8 }, { x = 34.5, y = 9.5 }, { x = 35.5, y = 15.5 }, { x = 37, y = 24.8 }, { x = 37.5, y = 1.2 },
  { x = 17.5, y = 24.8 }, { x = 28.5, y = 24.8 }, { x = 39, y = 13.5 },
}

---@return stealth.Heist
function Heist.new()
  local self = { household = {}, chests = {}, shots = {}, cues = {}, score = 0, seconds = 0, breath = 1 }
  setmetatable(self, Heist)
  local places = { { side = "west", beat = { Heist.GATE } } }
  for _, place in ipairs(layout.people) do
    places[#places + 1] = place.side == "east" and place or nil
  end
  self.yard, self.lives, self.pebbles = Yard.new({ step = 1000 * Heist.STEP }, places), LIVES, PEBBLES
  self.thief = self.yard.people[1]
  self.thief.quiet_speed = WALK
  function self.thief.player.send()
    self.cues.hit = true
  end
  for i, name in ipairs(HOUSEHOLD) do
    local person = self.yard.people[i + 1]
    person.sight = SIGHT
    self.household[i] = { name = name, person = person, agent = hire(self, person, name), state = "" }
  end
  for i, place in ipairs(layout.chests) do
    self.chests[i] = { x = place.x, y = place.y, worth = WORTH[i] or WORTH[1] }
  end
  return self
end

function Heist:close()
  for _, member in ipairs(self.household) do
    agents.remove(member.agent)
  end
end

function Heist:is_home()
  return self.thief:distance(Heist.GATE) < Heist.GATE.radius
end

function Heist:is_in_bush()
  for _, bush in ipairs(Heist.BUSHES) do
    if self.thief:distance(bush) < Heist.BUSH then
      return true
    end
  end
  return false
end

---A bush hides the thief from all but those who are very near, and the gate from everyone.
---@param watcher stealth.Person
function Heist:hides_from(watcher)
  return self:is_home() or self:is_in_bush() and self.thief:distance(watcher) >= Person.NEARBY
end

---@return stealth.Chest?
function Heist:chest_in_reach()
  for _, chest in ipairs(self.chests) do
    if not (chest.is_empty or self.loot) and self.thief:distance(chest) <= REACH then
      return chest
    end
  end
end

function Heist:announce(cue, text)
  self.cues[cue], self.news = true, { text = text, ends = self.yard.time + NEWS }
end

---@param keys stealth.Keys
function Heist:force(keys)
  local chest, first = keys.forces and self:chest_in_reach(), not self.is_forcing
  self.is_forcing = chest and true
  if chest then
    self.thief.chest = chest
    if self.thief:open(first) == "success" then
      chest.is_empty, self.loot, self.is_forcing = true, chest, false
      self:announce("loot", "Now get it back to the gate!")
    end
  end
end

---@param keys stealth.Keys
function Heist:move(keys)
  local thief, moves = self.thief, (keys.x ~= 0 or keys.y ~= 0) and not self.is_forcing
  self.is_winded = self.breath == 0 or self.is_winded and self.breath < 0.3
  local runs = moves and keys.runs and not self.is_winded
  self.breath = math.max(0, math.min(1, self.breath + self.yard.tick / (runs and -BREATH or REST)))
  if moves then
    thief:walk(thief.x + keys.x, thief.y + keys.y, not runs and WALK or self.loot and LADEN_RUN or RUN)
  end
  self.seconds = self.seconds + ((moves or self.seconds > 0) and Heist.STEP or 0)
end

---Where a pebble would land.
---@return stealth.Point
function Heist:aim()
  local thief = self.thief
  return {
    x = math.max(0, math.min(layout.width, thief.x + THROW * math.cos(thief.heading))),
    y = math.max(0, math.min(layout.height, thief.y + THROW * math.sin(thief.heading))),
  }
end

function Heist:throw()
  if self.pebbles > 0 and not self.pebble then
    local from = { x = self.thief.x, y = self.thief.y }
    self.pebbles, self.pebble =
      self.pebbles - 1, { from = from, to = self:aim(), lands = self.yard.time + FLIGHT }
  end
end

---Notes what the agents have just done.
function Heist:watch()
  local is_hunted = false
  for i, member in ipairs(self.household) do
    local path, person = member.agent:active(), member.person
    local state = member.name == "Civilian" and (path[3] or "Work") or path[#path] or ""
    self.cues.doubt = state == "Suspicious" and member.state ~= state or self.cues.doubt
    member.state, is_hunted = state, is_hunted or state == "Chase" or path[1] == "Fight"
    if person.victim then
      local from, to = { x = person.x, y = person.y }, { x = self.thief.x, y = self.thief.y }
      self.shots[i] = { from = from, to = to, time = self.yard.time }
    end
  end
  self.cues.alarm = is_hunted and not self.is_hunted or nil
  self.is_hunted, self.was_hunted = is_hunted, self.was_hunted or is_hunted
end

function Heist:bank(loot)
  local gain = loot.worth * (self.was_hunted and 1 or 2)
  self.score, self.outcome = self.score + gain, self.yard.stolen == #self.chests and "won" or nil
  self:announce(
    "gold",
    ("+%d gold%s"):format(gain, self.was_hunted and "" or ", doubled since nobody chased you")
  )
end

function Heist:arrest()
  if self.loot then
    self.loot.is_empty = false
  end
  self.thief.rises, self.lives, self.is_forcing = self.yard.time + AWAY, self.lives - 1, false
  self.outcome = self.lives == 0 and "lost" or nil
  self:announce("caught", "Caught!")
end

---Plays one step, after the agents have had theirs.
---@param keys stealth.Keys
---@return table<string, true?> cues
function Heist:step(keys)
  local yard, stolen, caught = self.yard, self.yard.stolen, self.yard.caught
  local last_noise = yard.noises[#yard.noises]
  self:watch()
  if self.pebble and yard.time >= self.pebble.lands then
    yard:make_noise(self.pebble.to)
    self.pebble = nil
  end
  yard:step(function(id)
    if id == self.thief.id and not self.outcome then
      self:force(keys)
      self:move(keys)
      if keys.throws then
        self:throw()
      end
    end
  end)
  if yard.stolen > stolen then
    self:bank(self.loot)
  elseif yard.caught > caught then
    self:arrest()
  end
  self.loot = self.thief.carrying and self.loot or nil
  if self:is_home() and not self.loot then
    self.pebbles, self.was_hunted = PEBBLES, false
  end
  local cues, noise = self.cues, yard.noises[#yard.noises]
  cues.noise, self.cues = noise and noise ~= last_noise or nil, {}
  return cues
end

return Heist
