-- A frame of generated Lua whose link is connected over TCP and follows nobody, beside the same with no link.
local bench = require "spec.bench"
local generated = require "spec.bench.guard.generated"
local guard = require "spec.bench.guard.subject"
local support = require "spec.support"

local repo <close> = guard.repository()
local folder = support.temp_folder(assert(repo:generate("lua", "Machine", { link = true })))
local Linked, Link = dofile(folder .. "/machine_behaviour.lua"), dofile(folder .. "/boceto_link.lua")
local Plain = assert(load(assert(repo:generate("lua", "Machine"))["machine_behaviour.lua"]))()
local listener <close> = assert(repo:listen())
local link

local function linked(count, host)
  local games, tick, agents = generated(Linked, count, host)
  if link then
    link:close()
    assert(listener:wait(function()
      return not listener.game
    end))
  end
  link = Link.new { address = listener.address }
  for _, agent in ipairs(agents) do
    link:add(agent)
  end
  assert(listener:wait(function()
    return link:poll() and #listener:agents() == count
  end))
  return games, function()
    if link:poll() then
      tick()
    end
  end
end

local function plain(count, host)
  return generated(Plain, count, host)
end

local rows, agents, rounds = guard.inputs("busy", 1021), 100, 100
local best = bench.race({
  linked = guard.lua_game(rows, agents, rounds, linked),
  plain = guard.lua_game(rows, agents, rounds, plain),
}, { per = rounds, repeats = 50 })
bench.report { "generated Lua, a poll and 100 ticks", best.linked, "no link", best.plain, within = 1.05 }
link:close()
