-- Usage: play_printed.lua MODULE. Plays game.lua on what the generator `printed` wrote.
local game = require "game"
local Sentry = dofile(arg[1])

local host = { near = game.near, gap = game.gap, ready = game.ready, halt_walk = game.halt_walk }
function host:walk(first, speed) return game.walk(first, speed) end
function host:rest(first) return game.rest(first) end
function host:look(first, out) return game.look(first, out) end
function host:count(first, out) return game.count(first, out) end
function host:say(first, mood, _, loud) return game.say(first, mood == Sentry.SYMBOL_ANGRY, loud) end

local team = { Sentry.new(host), Sentry.new(host) }
team[2]:seed(2)
for now = 1, game.TICKS do
  game.now = now
  for member, agent in ipairs(team) do
    if game.is_alarmed(member) then agent:send_alarm() end
    agent:tick(100)
    io.write(game.line(member, agent:active(), agent.state.rounds, agent.state.heard, agent.state.alert))
  end
  Sentry.deliver(team)
end
