-- Usage: play.lua PROGRAM [SNAPSHOT SNAPSHOT]. Plays game.lua on the runtime.
local boceto = require "boceto"
local game = require "game"

local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

local crowd <close> = assert(assert(boceto.program(read(arg[1]))):crowd(2, {
  sensors = { near = game.near, gap = game.gap },
  actions = {
    Walk = { run = function(_, args, first) return game.walk(first, args.speed) end, halt = game.halt_walk },
    Rest = function(_, _, first) return game.rest(first) end,
    Look = function(_, args, first) return game.look(first, args) end,
    Count = function(_, args, first) return game.count(first, args) end,
    Say = function(_, args, first) return game.say(first, args.mood == "angry", args.loud) end,
    Ready = game.ready,
  },
}))
for member, agent in ipairs(arg[2] and crowd or {}) do
  assert(agent:restore(read(arg[1 + member])))
end
for now = arg[2] and game.SAVED_AFTER + 1 or 1, game.TICKS do
  game.now = now
  for member, agent in ipairs(crowd) do
    if game.is_alarmed(member) then assert(agent:send "alarm") end
    agent:tick(100)
    io.write(game.line(member, agent:active(), agent:get "rounds", agent:get "heard", agent:get "alert"))
  end
  boceto.deliver(crowd)
end
