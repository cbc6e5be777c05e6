-- Joins each of the household to its agent: these are all the sensors and actions that the game gives.
local agents = require "agents"
local layout = require "world.layout"

local MERCY = 0.6 -- the share of each blow that the player takes

local Senses = {}
Senses.__index = Senses

function Senses:here()
  return self.me
end

function Senses:health()
  return self.me.health
end

function Senses:target()
  return self.me:target()
end

function Senses:sees(who)
  return self.me:sees(who) and not self.heist:hides_from(self.me)
end

function Senses:position(who)
  return self.me:position(who)
end

function Senses:beat(leg)
  return self.me:beat(leg)
end

function Senses.kitchen()
  return layout.kitchen
end

function Senses:walk(_, to, speed)
  return self.me:walk(to.x, to.y, speed)
end

function Senses:face(_, to)
  self.me:face(to.x, to.y)
end

function Senses:look_around()
  self.me:look_around()
end

function Senses:attack(_, who, damage)
  if self:sees(who) then
    self.me:attack(who, MERCY * damage)
  end
end

---@param heist stealth.Heist
---@param person stealth.Person
---@param behaviour string
---@return table agent
return function(heist, person, behaviour)
  local senses = setmetatable({ heist = heist, me = person }, Senses)
  local agent = agents.new(behaviour, senses, { label = behaviour, team = heist })
  function person.player.send(event, fields)
    if event == "noise" and agent.send_noise then
      agent:send_noise { x = fields.at[1], y = fields.at[2] }
    end
  end
  return agent
end
