-- The words that say nothing alone, and the thesaurus that every repository starts with.
local core = require "boceto.core"

local M = {}

M.STOP_WORDS = [[
a an the and or nor but not no if then else so as than that this these those there here of to in into on onto at by for
from with without about is are am was were be been being has have had having do does did can cannot could will would
shall should may might must it its itself he him his himself she her herself they them their we us our you your i me my
who whom whose which what when whenever while where how why until unless once also too very just only each every any
some all both either such s t don doesn isn up out off over again otherwise
el la los las un una de del al y o en que se su con por para
]]

-- A name that starts with one of these does the opposite of what follows.
M.REVERSERS = { stop = true, cease = true, cancel = true, quit = true, abort = true, ["end"] = true }

-- Those, as false, and as true the words that deny what follows them anywhere. "t" ends "can't".
M.TURNS = {}
for word in pairs(M.REVERSERS) do
  M.TURNS[word] = false
end
for word in ("not no never without cannot t nobody nothing lost lose loses"):gmatch "[a-z]+" do
  M.TURNS[word] = true
end

-- With their endings these mean something else than without: a door that is closed need not be close.
local UNSTEMMED = { closed = true, goods = true, rounds = true }

---@param word string
---@return string english, string spanish
function M.stems(word)
  if UNSTEMMED[word] then
    return word, word
  end
  return core.stems(word)
end

-- In the form of a repository's thesaurus.txt.
M.THESAURUS = [[
# Moving
move, go, goto, walk, travel, head, drive, navigate, proceed, went ~ run, approach, step, fly, swim, steer, path
run, sprint, dash, rush, hurry, ran, jog ~ charge, fast
approach, close in, advance, come, move toward, go toward, get closer ~ chase, follow
patrol, rounds, walk around, walk about, walk route, pace, beat ~ route, waypoint, wander, guard, sentry
wander, roam, stroll, amble, meander, ramble, drift, mill about, move randomly ~ explore, random, graze, idle
chase, pursue, pursuit, hunt, run after, run at, run toward, run towards, go after, run down, give chase ~ follow, track, stalk, intercept, charge
follow, trail, tail, tag along, keep up, shadow, heel, catch up ~ escort, track
escort, accompany, bodyguard, convoy ~ protect
flee, fled, run away, run off, escape, retreat, withdraw, get away, fall back, scatter ~ bolt, panic, evade, hide, back away
back away, back off, back up, backup, reverse, step back, keep distance, kite, move back ~ retreat
dodge, evade, avoid, sidestep, duck, swerve ~ roll, strafe
return, go back, come back, head back, walk back, run back, get back, go home, run home ~ home, back, resume
arrive, reach, get there ~ destination, done
jump, leap, hop, spring, vault ~ bounce, air, rise
fall, drop, fell, plummet, descend ~ air, dive
airborne, air, midair, aloft ~ fly
fly, flight, hover, glide, soar, flew
land, touch down ~ ground
ground, floor, grounded
climb, scale, clamber ~ ladder, ledge
crouch, duck, kneel, crawl
sneak, creep, stealth, tiptoe, prowl, skulk ~ quiet, stalk, crouch
turn, rotate, spin, pivot, swivel ~ face, steer
circle, orbit, strafe, go around ~ flank
teleport, warp, blink
stop, halt, brake, freeze, stand still ~ pause, stand, cancel
wait, idle, stand by, standby, pause, do nothing, stand around, stand still, linger, loiter ~ stand, stay, rest, hold, delay, stop
stay, remain, hold, keep, stand ~ post
path, route, course, trajectory ~ waypoint, plan, way
waypoint, checkpoint ~ point, marker
position, pos, place, location, spot, pose, point ~ area, post
destination, target, objective ~ goal
area, zone, region, territory ~ box, room
home, base, den, nest, lair, camp, headquarters, burrow ~ post, spawn
centre, center, middle, midfield, midfielder, mid
stuck, jammed, blocked, trapped, obstructed, wedged
obstacle, barrier, wall ~ collision
formation, line up, form up, regroup, rally ~ slot, flock
flock, swarm, herd, school, pack ~ group

# Noticing
see, saw, seen, sight, spot, notice, detect, visible, view, perceive, glimpse, vision, spotted ~ look, watch, find, sense, appear
look, watch, observe, scan, sweep, look around, survey, peer, glance ~ search, face
hear, heard, listen, audible ~ noise, sound
noise, sound, footstep, bang, racket ~ hear
search, seek, look for, hunt for, comb, sought ~ explore, investigate, find, scan
investigate, inspect, examine, check out, check, look into ~ search, suspicious, curious
find, found, locate, discover
explore, scout, recon
lose, lost, gone, vanish, disappear, missing ~ give up
suspicious, suspicion, wary, curious, uneasy, doubt, suspect ~ alert
alert, alarm, warn, siren, raise alarm ~ call, alerted, report
remember, memory, recall, memorise, memorize ~ last
near, close, nearby, adjacent, beside, next to, within, in range, in reach, nearer, closer ~ distance, range, nearest, reach
nearest, closest
far, distant, afar, remote, away, out of range, farther ~ distance
distance, dist, range, radius, reach

# Fighting
attack, fight, combat, engage, assault, battle, fought, offence, offense, offensive ~ strike, shoot, melee, charge, kill, bite, hit
strike, hit, melee, punch, slash, swing, stab, smash, slam, bite, claw, swipe, bash, whack ~ sword
shoot, fire, shot, open fire, blast, snipe, gun down ~ launch, gun, throw, burst, volley
aim, take aim, lock on, line up, target ~ track, face
reload, refill, rearm, restock ~ ammo, recharge
ammo, ammunition, bullet, round, rounds, clip, magazine, shell ~ arrow
weapon, gun, rifle, pistol, firearm, cannon, shotgun ~ sword, bow, armed, turret
sword, blade, sabre, saber ~ axe, dagger, attack
turret, tower, sentry gun, emplacement
throw, toss, hurl, lob, threw
explode, blow up, detonate, explosion, burst ~ bomb, grenade, mine
charge, ram, lunge, pounce
wind up, windup, telegraph, charge up, prepare
ambush, lurk, lie in wait ~ hide, trap
kill, slay, destroy, defeat, eliminate
defend, defence, defense, protect, guard, shield, safeguard, defensive, defender ~ cover, block, keep, hold
block, obstruct, hinder, impede, in the way, screen ~ parry, intercept
parry, deflect, counter, riposte
hide, hid, hidden, conceal, take cover, cover, shelter, cower
enemy, foe, opponent, hostile, rival, adversary, intruder, attacker ~ target, threat, player, hero, thief, predator, monster
threat, danger, hazard, peril, risk ~ predator
safe, secure, clear, safety ~ calm
boss, miniboss ~ phase
phase, stage
enrage, rage, berserk, furious, fury, angry, frenzy, mad, aggressive
summon, spawn, conjure, call in ~ minion, reinforcement
spell, cast, magic ~ mana, wizard
surrender, yield, give in, give up
give up, abandon, quit, forget, lose interest
cooldown, cool down, cool off, cool, recharge ~ overheat, recover
overheat, hot, heat

# The body
health, hp, hit points, hitpoints, life, vitality ~ hurt, heal, damage, medkit
hurt, wounded, injured, damage, harm, pain, wound, bleeding, low health ~ hit, weak, health, dying
heal, cure, mend, patch up, first aid, regenerate, get health, bandage ~ medic, medkit, recover, potion, health, revive
medic, healer, doctor, cleric, nurse
medkit, health pack, medikit, potion
die, dead, death, dying, killed, perish ~ destroyed, corpse, down
revive, resurrect, respawn
stun, stagger, daze, flinch, knocked, reel, dizzy
scared, afraid, fear, frightened, panic, terrified, startled, spooked ~ morale, coward
calm, relax, peaceful, settle, quiet
tired, sleepy, exhausted, fatigue, weary, drowsy ~ energy, stamina, sleep, rest
energy, stamina, battery, power, fuel ~ charge
sleep, nap, doze, asleep, slept, slumber, dormant, go to bed ~ rest, bed
rest, relax, take a break, sit ~ recover
wake, awake, wake up, rouse, woke
hungry, hunger, starving, appetite ~ eat, food
eat, feed, graze, nibble, munch, ate, dine, meal, devour ~ food, forage
thirsty, thirst ~ drink, water

# Who
guard, sentry, watchman, sentinel, warden, lookout, security ~ soldier, police
soldier, trooper, marine, grunt, warrior, fighter
thief, burglar, robber, thieves, bandit, pickpocket ~ steal
civilian, villager, citizen, townsfolk, bystander, peasant, pedestrian, townsperson ~ npc
companion, follower, sidekick, pet, buddy ~ ally, dog
ally, friend, teammate, team mate, mate, comrade, partner, friendly ~ team, squad
team, squad, group, party, crew, platoon
leader, captain, commander, chief, master, owner
player, hero, avatar ~ character
bot, robot, agent, npc, drone
prey, rabbit, bunny, hare, deer, sheep, herbivore, critter ~ animal
dog, hound, puppy, doggy ~ pet, wolf
cat, kitten, kitty ~ pet
bird, crow, gull, pigeon, boid ~ flock, fish
horse, steed, pony ~ mount
ghost, spirit, phantom, spectre, specter, wraith ~ undead
dragon, wyvern, drake
wizard, mage, sorcerer, witch, warlock, caster ~ necromancer, summoner
necromancer, lich, summoner ~ undead, skeleton
archer, bowman, ranger ~ bow, crossbow
sniper, marksman, sharpshooter
brute, ogre, troll, giant ~ bull, tank
minion, henchman, underling, lackey ~ helper
car, vehicle, kart, truck ~ driver, racing
missile, rocket, torpedo ~ projectile
camera, cctv ~ surveillance
predator, hunter, wolf, carnivore ~ animal, beast
monster, creature, beast, zombie, mob, baddie ~ goblin, orc, skeleton, enemy
worker, labourer, laborer, gatherer, harvester, miner, peon, lumberjack ~ builder, farmer
shopkeeper, merchant, vendor, trader, seller, storekeeper, clerk ~ shop
customer, buyer, shopper, client, visitor
veteran, experienced, seasoned, expert
rookie, novice, beginner, recruit, newbie

# Things and work
pick up, pickup, grab, take, collect, fetch, get, took, seize, grasp, pick ~ gather, loot, capture
gather, harvest, mine, chop, forage, collect, dig ~ resource
carry, haul, bring, transport, brought, carrier ~ deliver, hold
deliver, drop off, deposit, unload, hand in ~ store, drop
put down, place, drop, release, let go, put
steal, rob, loot, stole, stolen, pilfer, theft, snatch ~ capture
capture, seize, conquer, catch, caught ~ arrest
recover, retrieve, regain, reclaim, get back, take back, recovery
work, job, labour, labor, toil, task, chore
build, construct, built, craft, assemble
repair, fix, mend
resource, material, ore, wood, supplies ~ gold
item, object, thing, goods, wares ~ loot
treasure, loot, chest, gold, coin ~ money
money, cash, coin, gold, funds ~ price, pay
shop, store, market, stall
trade, sell, buy, barter, purchase, sold, bought, sale, haggle ~ pay, serve
flag, banner
door, gate, hatch, portcullis
open, ajar ~ unlock
close, shut
closed, shut ~ close
lock, bolt, latch ~ key
switch, lever, button, trigger ~ press, toggle
press, push, tap, click
lift, elevator ~ platform
dock, berth, park ~ charger
full, loaded, filled
empty, depleted, run out, exhausted, drained, none left

# Talking
talk, speak, chat, converse, conversation, dialogue, dialog, say, said ~ greet, bark
greet, welcome, hello, wave, hail
call, shout, yell, cry, radio, scream, signal ~ tell, summon, ask
tell, report, inform, notify, announce, broadcast, told ~ message, send, share
help, aid, assist, support, backup, reinforcement, rescue
order, command, instruction
answer, respond, reply, react
quest, mission, errand
silent, quiet, mute
role, duty, assignment

# Sport
goalkeeper, goalie, keeper, goaltender, netminder, keep goal, stay in goal, guard the goal ~ goal
forward, striker, attacker, scorer
defender, fullback, sweeper
kick, boot, punt ~ shoot, clear, pass, strike
score, shoot at goal ~ shoot
goal, net
mark, man mark, shadow
ball, puck
field, pitch, court, arena
win, won, lead, ahead, victory
lose, behind, trailing, defeat
selfish, greedy, hog, ballhog

# Amounts and time
low, less, little, below, under, few, small, short ~ weak, empty, critical
high, more, much, above, many, large, big, great, plenty ~ full, strong
fast, quick, rapid, swift, speedy ~ speed
slow, sluggish
start, begin, began, commence, activate, launch
done, finish, complete, end ~ success
success, succeed
fail, failure, error, fault
retry, try again, repeat, reattempt ~ loop
timeout, time out, timer, elapsed, expire, after a while, time up ~ time, delay, second
night, dark, dusk, evening, nightfall
day, dawn, morning, daytime, sunrise
random, chance, arbitrary
choose, select, pick, decide
]]

return M
