-- Draws the yard and those in it, in metres.
local Heist = require "heist"
local Person = require "world.person"
local graphics = require("love").graphics
local layout = require "world.layout"
local paint = require "paint"

local circle, box, label = paint.circle, paint.box, paint.label

local RAYS = 90
local MOODS = { Patrol = "calm", Return = "calm", Watch = "calm", Work = "calm", Eat = "calm", Rest = "calm" }
MOODS.Investigate, MOODS.Search, MOODS.Suspicious, MOODS.Flee = "wary", "wary", "wary", "wary"

local function toward(from, angle, distance)
  return { x = from.x + distance * math.cos(angle), y = from.y + distance * math.sin(angle) }
end

---How far someone sees in one direction.
local function sight(person, angle)
  local reach = person.sight
  for _, pillar in ipairs(layout.pillars) do
    local along = (pillar.x - person.x) * math.cos(angle) + (pillar.y - person.y) * math.sin(angle)
    local inside = layout.pillar_radius ^ 2 - person:distance(pillar) ^ 2 + along ^ 2
    reach = along > 0 and inside > 0 and math.min(reach, along - math.sqrt(inside)) or reach
  end
  return reach
end

local function draw_sight(person, mood)
  local last
  paint.colour(mood, mood == "calm" and 0.14 or 0.18)
  for ray = 0, 2 * RAYS do
    local angle = person.heading + math.pi * (ray / RAYS - 0.5)
    local point = toward(person, angle, math.max(Person.NEARBY, ray <= RAYS and sight(person, angle) or 0))
    if last then
      graphics.polygon("fill", person.x, person.y, last.x, last.y, point.x, point.y)
    end
    last = point
  end
end

local function draw_ground()
  paint.colour "ground"
  graphics.rectangle("fill", -0.4, -0.4, layout.width + 0.8, layout.height + 0.8)
  for x = 0, layout.width - 2, 2 do
    for y = 0, layout.height - 2, 2 do
      box(x + 0.06, y + 0.06, 1.88, 1.88, "stone", 0.04 + (x * x * 7 + y * 13 + x * y) % 11 / 250)
    end
  end
end

local function draw_things(heist)
  circle("fill", Heist.GATE, Heist.GATE.radius, "night")
  circle("fill", Heist.GATE, Heist.GATE.radius, "thief", 0.15)
  circle("line", Heist.GATE, 1, heist.loot and "gold" or "thief", 0.6 + 0.3 * math.sin(heist.yard.time / 200))
  label("gate", Heist.GATE, 1.1, 12, "thief")
  circle("fill", layout.kitchen, 0.6, "wood")
  circle("fill", layout.kitchen, 0.3 + 0.04 * math.sin(heist.yard.time / 90), "wary")
  for _, pillar in ipairs(layout.pillars) do
    circle("fill", { x = pillar.x + 0.15, y = pillar.y + 0.2 }, layout.pillar_radius, "night", 0.5)
    circle("fill", pillar, layout.pillar_radius - 0.1, "stone")
    circle("fill", pillar, layout.pillar_radius - 0.45, "white", 0.1)
  end
  for _, bush in ipairs(Heist.BUSHES) do
    for leaf = 1, 7 do
      circle("fill", toward(bush, leaf * 0.9 + bush.x, 0.65), Heist.BUSH - 0.55, "leaf")
    end
    circle("fill", bush, 0.6, "leaf")
    circle("fill", bush, 0.6, "calm", 0.08)
  end
  for _, chest in ipairs(heist.chests) do
    box(chest.x - 0.6, chest.y - 0.42, 1.2, 0.84, "wood", chest.is_empty and 0.4 or 1)
    if not chest.is_empty then
      box(chest.x - 0.6, chest.y - 0.12, 1.2, 0.12, "gold")
      circle("fill", chest, 0.17, "gold")
      label(tostring(chest.worth), chest, 0.5, 12, "gold")
    end
  end
end

local function draw_body(person, colour, alpha)
  circle("fill", person, 0.52, "night", alpha)
  circle("fill", person, 0.44, colour, alpha)
  for side = -1, 1, 2 do
    circle("fill", toward(person, person.heading + side * 0.6, 0.26), 0.085, "night")
  end
end

local function draw_ring(at, share, colour)
  paint.colour(colour)
  graphics.setLineWidth(0.16)
  graphics.arc("line", "open", at.x, at.y, 0.75, -math.pi / 2, math.pi * (2 * math.min(share, 1) - 0.5), 30)
  graphics.setLineWidth(0.07)
end

local function draw_member(member, mood)
  draw_body(member.person, mood)
  local suspicion = member.agent.state.suspicion or 0
  if suspicion > 0 and mood ~= "angry" then
    draw_ring(member.person, suspicion, "angry")
  end
  label(member.name .. "\n" .. member.state:lower(), member.person, 0.7, 12, mood)
  label(mood == "angry" and "!" or mood == "wary" and "?" or "", member.person, -1.9, 22, mood)
end

local function draw_thief(heist)
  local thief = heist.thief
  if heist.pebbles > 0 then
    circle("line", heist:aim(), 0.2, "thief", 0.4)
  end
  draw_body(thief, "thief", heist:is_in_bush() and 0.45 or 1)
  if heist.loot then
    circle("fill", toward(thief, thief.heading, -0.5), 0.32, "gold")
  elseif heist.is_forcing then
    draw_ring(thief, 1 - (thief.opened - heist.yard.time) / Person.OPENING, "gold")
  elseif heist:chest_in_reach() then
    label("hold Space", thief, -1.4, 14, "white")
  end
end

local function draw_effects(heist)
  local time, pebble = heist.yard.time, heist.pebble
  for _, noise in ipairs(heist.yard.noises) do
    local age = (time - noise.time) / 520
    circle("line", noise, 0.4 + 5 * age, "noise", 1 - age)
    circle("line", noise, 0.2 + 3 * age, "noise", 1 - age)
  end
  for _, shot in pairs(heist.shots) do
    paint.colour("angry", 1 - (time - shot.time) / 250)
    graphics.line(shot.from.x, shot.from.y, shot.to.x, shot.to.y)
    circle("fill", shot.to, 0.8, "angry", 0.7 - (time - shot.time) / 300)
  end
  if pebble then
    local left, from, to = (pebble.lands - time) / Heist.FLIGHT, pebble.from, pebble.to
    local at =
      { x = to.x + (from.x - to.x) * left, y = to.y + (from.y - to.y) * left - 4 * left * (1 - left) }
    circle("fill", at, 0.15, "white")
  end
end

---@param heist stealth.Heist
return function(heist)
  graphics.setLineWidth(0.07)
  graphics.setLineStyle "rough" -- a smooth line's edge would be a metre wide
  draw_ground()
  for _, member in ipairs(heist.household) do
    draw_sight(member.person, MOODS[member.state] or "angry")
  end
  draw_things(heist)
  for _, member in ipairs(heist.household) do
    draw_member(member, MOODS[member.state] or "angry")
  end
  if not heist.thief.rises then
    draw_thief(heist)
  end
  draw_effects(heist)
end
