-- A player, as the bodies of sensors and actions see it: the global `bot`.
-- Actions only leave orders, which the arena carries out once everyone has thought.
local Terrain = require "world.terrain"
local rules = require "world.rules"

---@class ctf.Bot: ctf.Point
---@field arena ctf.Arena
---@field team ctf.Team
---@field number integer
---@field place ctf.Place
---@field heading number
---@field health number 0 while dead
---@field ammo table<string, integer> for each weapon that it has
---@field enemies ctf.Bot[] those in sight, the nearest first
---@field fresh boolean
---@field hurt boolean
---@field shooting boolean
---@field orders { goal?: ctf.Place, turn?: number, trigger?: boolean }
---@field target? ctf.Bot
---@field wander? ctf.Place
---@field ready number when it can next fire or, if dead, respawn
local Bot = {}
Bot.__index = Bot

Bot.distance = Terrain.distance

---Starts a life at one of the team's spawn points, facing the enemy's base.
function Bot:spawn()
  local place, base = self.arena:pick(self.team.spawns), self.team.enemy.flag.base
  local weapon = rules.weapons[#rules.weapons]
  self.place, self.x, self.y = place, place.x, place.y
  self:face(base)
  self.health, self.ammo = rules.health, { [weapon.name] = weapon.clip }
  self.fresh, self.hurt, self.shooting = true, false, false
  self.enemies, self.orders, self.target, self.wander = {}, {}, nil, nil
  self.ready = self.arena.time
end

---@param point ctf.Point
function Bot:face(point)
  self.heading = math.atan(point.y - self.y, point.x - self.x)
end

---A bot sees what is in its own cell, and the half of the arena before it up to walls and the limit of sight.
---@param thing ctf.Bot|ctf.Flag|ctf.Item
---@return boolean
function Bot:sees(thing)
  local dx, dy = thing.x - self.x, thing.y - self.y
  return thing.place == self.place
    or dx * dx + dy * dy <= rules.sight ^ 2
      and dx * math.cos(self.heading) + dy * math.sin(self.heading) > -1e-6
      and self.arena.terrain:clear(self, thing)
end

---@return table? weapon the best that has ammunition
function Bot:weapon()
  for _, weapon in ipairs(rules.weapons) do
    if (self.ammo[weapon.name] or 0) > 0 then
      return weapon
    end
  end
end

---@return boolean
function Bot:has_ammo()
  return self:weapon() ~= nil
end

---@param thing? ctf.Bot|ctf.Flag
---@return integer id 0 for nothing
function Bot:place_of(thing) -- luacheck: ignore self
  return thing and thing.place.id or 0
end

---@param flag ctf.Flag
---@return ctf.Flag? flag if the bot can tell where it is
function Bot:known(flag)
  return (flag.home or self:sees(flag)) and flag or nil
end

---Whether an item is there, and would do the bot some good.
---@param item ctf.Item
---@return boolean
function Bot:wants(item)
  if item.back > self.arena.time then
    return false
  elseif item.kind == "health" then
    return self.health < rules.health
  end
  for _, weapon in ipairs(rules.weapons) do
    local rounds = self.ammo[weapon.name]
    if (item.kind == weapon.name or item.kind == "ammo" and rounds) and (rounds or 0) < weapon.clip then
      return true
    end
  end
  return false
end

local function nearest(bot, accepts)
  local best, least = nil, math.huge
  for _, item in ipairs(bot.arena.items) do
    local distance = accepts(item) and bot.arena.terrain:distances_to(item.place)[bot.place.id]
    if distance and distance < least then
      best, least = item, distance
    end
  end
  return best
end

---@param kind string
---@return ctf.Item? item the nearest that is there, in sight or not
function Bot:nearest_item(kind)
  return nearest(self, function(item)
    return item.kind == kind and item.back <= self.arena.time
  end)
end

---@return ctf.Item? item the nearest that it sees and wants
function Bot:visible_item()
  return nearest(self, function(item)
    return self:wants(item) and self:sees(item)
  end)
end

---@param id number
---@param than number
---@return boolean near whether the place `id` is nearer to the bot than to the place `than`
function Bot:is_near(id, than)
  local places = self.arena.terrain.map.places
  local place, other = places[id], places[than]
  return place ~= nil and other ~= nil and self:distance(place) < Terrain.distance(place, other)
end

---Orders a move for this tick, in place of any earlier one.
---@param id number
---@return string status
function Bot:go_to_place(id)
  local goal = self.arena.terrain.map.places[id]
  if not goal then
    return "failure"
  end
  self.orders.goal = goal
  return goal == self.place and "success" or "running"
end

---@param thing? ctf.Bot|ctf.Flag|ctf.Item
---@return string status
function Bot:go_to(thing)
  return self:go_to_place(thing and thing.place.id or 0)
end

function Bot:roam()
  if not self.wander or self.wander == self.place then
    self.wander = self.arena:pick(self.arena.terrain.map.places)
  end
  self.orders.goal = self.wander
end

---@param degrees number anticlockwise
function Bot:turn(degrees)
  self.orders.turn = math.rad(degrees)
end

---@return ctf.Bot? enemy its target while that stays in sight, else the nearest in sight
function Bot:choose_enemy()
  for _, enemy in ipairs(self.enemies) do
    if enemy == self.target then
      return enemy
    end
  end
  return self.enemies[1]
end

---Holds the trigger, which spends ammunition until `stop_shooting`, and follows an enemy while it is in sight.
---@param enemy ctf.Bot
function Bot:shoot(enemy)
  self.target, self.orders.trigger = enemy, true
end

function Bot:stop_shooting()
  self.target, self.orders.trigger = nil, false
end

return Bot
