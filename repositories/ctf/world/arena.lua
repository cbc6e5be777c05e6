-- The game. In each step all bots look, then think, then fire, then move, then touch what lies in their cell.
local Bot = require "world.bot"
local Terrain = require "world.terrain"
local drawing = require "world.drawing"
local rules = require "world.rules"

---@class ctf.Item: ctf.Point
---@field kind string
---@field place ctf.Place
---@field back number the time from which it is there

---@class ctf.Flag: ctf.Point
---@field base ctf.Place
---@field place ctf.Place
---@field home boolean
---@field holder? ctf.Bot
---@field back? number when it returns by itself, if dropped

---@class ctf.Team
---@field side string
---@field size integer
---@field bots ctf.Bot[]
---@field enemy ctf.Team
---@field flag ctf.Flag
---@field spawns ctf.Place[]
---@field places table<string, integer>
---@field counts table<string, integer>

---@class ctf.Arena
---@field terrain ctf.Terrain
---@field flags boolean false in a deathmatch
---@field teams ctf.Team[]
---@field bots ctf.Bot[]
---@field items ctf.Item[]
---@field players table[]
---@field time number
---@field period number
---@field state integer
local Arena = { frame = drawing.frame, scene = drawing.scene }
Arena.__index = Arena

local function put(flag, place)
  flag.place, flag.x, flag.y, flag.holder, flag.back = place, place.x, place.y, nil, nil
end

local function send_home(flag)
  put(flag, flag.base)
  flag.home = true
end

local function count(bot, what)
  bot.team.counts[what] = bot.team.counts[what] + 1
end

---@param map ctf.Map
---@param setup { seed: integer, step: number, players: integer, flags: boolean }
---@return ctf.Arena
function Arena.new(map, setup)
  local self = setmetatable({ teams = {}, bots = {}, items = {}, players = {}, time = 0 }, Arena)
  self.terrain, self.flags, self.period, self.state = Terrain.new(map), setup.flags, setup.step, setup.seed
  for _, place in ipairs(map.places) do
    if place.item then
      table.insert(self.items, { kind = place.item, place = place, x = place.x, y = place.y, back = 0 })
    end
  end
  for i, side in ipairs { "west", "east" } do
    local team = { side = side, size = setup.players, bots = {}, flag = { base = map.bases[side] } }
    team.spawns = self.flags and map.spawns[side] or map.places
    team.counts = { captures = 0, pickups = 0, returns = 0, kills = 0, shots = 0, items = 0 }
    send_home(team.flag)
    self.teams[i] = team
  end
  self.teams[1].enemy, self.teams[2].enemy = self.teams[2], self.teams[1]
  for _, team in ipairs(self.teams) do
    team.places = self.terrain:posts(team.flag.base, team.enemy.flag.base)
    for number = 1, team.size do
      local bot = setmetatable({ arena = self, team = team, number = number }, Bot)
      bot:spawn()
      team.bots[number], self.bots[#self.bots + 1] = bot, bot
      table.insert(self.players, { side = team.side, number = number, scope = { bot = bot } })
    end
  end
  return self
end

---SplitMix64, whose streams from neighbouring seeds are unrelated.
---@return number from 0 up to 1
function Arena:random()
  self.state = self.state + 0x9E3779B97F4A7C15
  local z = (self.state ~ self.state >> 30) * 0xBF58476D1CE4E5B9
  z = (z ~ z >> 27) * 0x94D049BB133111EB
  return ((z ~ z >> 31) >> 11) / 2 ^ 53
end

---@generic T
---@param list T[]
---@return T
function Arena:pick(list)
  return list[math.floor(self:random() * #list) + 1]
end

local function look(bot)
  local seen = {}
  for _, enemy in ipairs(bot.team.enemy.bots) do
    if enemy.health > 0 and bot:sees(enemy) then
      local position = #seen + 1
      while position > 1 and bot:distance(enemy) < bot:distance(seen[position - 1]) do
        position = position - 1
      end
      table.insert(seen, position, enemy)
    end
  end
  bot.enemies = seen
  if bot.target ~= bot:choose_enemy() then
    bot.target = nil
  end
end

local function fire(self, bot)
  if bot.orders.trigger ~= nil then
    bot.shooting = bot.orders.trigger
  end
  bot.ready = math.max(bot.ready, self.time)
  while bot.shooting and bot.ready < self.time + self.period and bot:has_ammo() do
    local weapon, target = assert(bot:weapon()), bot.target
    bot.ammo[weapon.name], bot.ready = bot.ammo[weapon.name] - 1, bot.ready + rules.reload
    count(bot, "shots")
    local near, far = table.unpack(rules.accuracy)
    if
      target
      and target.health > 0
      and self:random() < near + (far - near) * bot:distance(target) / rules.sight
    then
      target.health, target.hurt = math.max(target.health - weapon.damage, 0), true
      if target.health == 0 then
        count(bot, "kills")
      end
    end
  end
end

local function die(self, bot)
  bot.ready, bot.shooting = self.time + rules.respawn, false
  local flag = bot.team.enemy.flag
  if flag.holder == bot then
    put(flag, bot.place)
    flag.back = self.time + rules.flag_return
  end
end

local function move(self, bot)
  local goal, left, heading = bot.orders.goal, rules.speed * self.period, bot.heading
  while goal and goal ~= bot.place and left > 0 do
    local toward = self.terrain:next_place(bot.place, goal)
    local distance = bot:distance(toward)
    local share = math.min(left / distance, 1)
    bot:face(toward)
    bot.x, bot.y = bot.x + (toward.x - bot.x) * share, bot.y + (toward.y - bot.y) * share
    bot.place, left = self.terrain:place_at(bot), left - distance
  end
  if bot.orders.turn then
    bot.heading = (heading + bot.orders.turn) % (2 * math.pi)
  end
  local flag = bot.team.enemy.flag
  if flag.holder == bot then
    flag.place, flag.x, flag.y = bot.place, bot.x, bot.y
  end
end

local function take(self, bot, item)
  item.back = self.time + rules.item_respawn
  count(bot, "items")
  if item.kind == "health" then
    bot.health = math.min(bot.health + rules.health_pack, rules.health)
  end
  for _, weapon in ipairs(rules.weapons) do
    local rounds = bot.ammo[weapon.name]
    if item.kind == weapon.name or item.kind == "ammo" and rounds then
      bot.ammo[weapon.name] = math.min((rounds or 0) + weapon.clip, weapon.most)
    end
  end
end

local function touch_flags(bot)
  local ours, theirs = bot.team.flag, bot.team.enemy.flag
  if ours.place == bot.place and not ours.home and not ours.holder then
    send_home(ours)
    count(bot, "returns")
  end
  if theirs.place == bot.place and not theirs.holder then
    theirs.holder, theirs.home, theirs.back = bot, false, nil
    count(bot, "pickups")
  end
  if theirs.holder == bot and ours.home and bot.place == ours.base then
    send_home(theirs)
    count(bot, "captures")
  end
end

local function touch(self, bot)
  for _, item in ipairs(self.items) do
    if item.place == bot.place and bot:wants(item) then
      take(self, bot, item)
    end
  end
  if self.flags then
    touch_flags(bot)
  end
end

---@param think fun(player: integer) is not called for the dead
function Arena:step(think)
  local living = {}
  for _, bot in ipairs(self.bots) do
    if bot.health == 0 and bot.ready <= self.time then
      bot:spawn()
    end
  end
  for i, bot in ipairs(self.bots) do
    if bot.health > 0 then
      living[#living + 1], bot.orders = bot, {}
      look(bot)
      think(i)
      bot.fresh, bot.hurt = false, false
    end
  end
  -- A bot that is killed in this step still fires, so no side shoots first.
  for _, bot in ipairs(living) do
    fire(self, bot)
  end
  for _, bot in ipairs(living) do
    (bot.health > 0 and move or die)(self, bot)
  end
  -- Of two bots that reach one thing together, chance says which has it.
  local backward = self:random() < 0.5
  for i = 1, #living do
    local bot = living[backward and #living + 1 - i or i]
    if bot.health > 0 then
      if bot.target then
        bot:face(bot.target)
      end
      touch(self, bot)
    end
  end
  self.time = self.time + self.period
  for _, team in ipairs(self.teams) do
    if team.flag.back and team.flag.back <= self.time then
      send_home(team.flag)
    end
  end
end

---@return integer west captures or, in a deathmatch, kills
---@return integer east
function Arena:score()
  local what = self.flags and "captures" or "kills"
  return self.teams[1].counts[what], self.teams[2].counts[what]
end

---@return table<string, integer[]> counts each for west and east
function Arena:statistics()
  local found = {}
  for what, west in pairs(self.teams[1].counts) do
    found[what] = { west, self.teams[2].counts[what] }
  end
  return found
end

return Arena
