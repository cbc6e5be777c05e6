-- The game that script.lua, program.c and the generated code all play: two agents of Sentry, on
-- inputs that depend only on the tick. saved/log.txt is what they must print.
local game = { now = 0, TICKS = 90, SAVED_AFTER = 30 }
local calls = {}

local function note(name, first, status)
  calls[#calls + 1] = " " .. name .. (first and "!" or "")
  return status
end

function game.near() return game.now % 7 < 3 end
function game.gap() return game.now % 11 end
function game.is_alarmed(member) return game.now == (member == 1 and 8 or 50) end

function game.walk(first, speed) return note(("Walk(%g)"):format(speed), first, first and "running" or "success") end
function game.halt_walk() note("halt") end
function game.rest(first) return note("Rest", first, "success") end
function game.look(first, out) out.distance = game.now; return note("Look", first, "success") end
function game.count(first, out) out.n = out.n + 1; return note("Count", first, "success") end
function game.say(first, angry, loud)
  return note("Say" .. (angry and "(angry)" or "") .. (loud and "(loud)" or ""), first, game.now % 2 == 1 and "success" or "failure")
end
function game.ready() return game.now % 3 ~= 0 and "success" or "failure" end

-- The line of one agent's tick.
function game.line(member, active, rounds, heard, alert)
  local line = ("%d.%d%s | %s | %g %g %g\n"):format(game.now, member, table.concat(calls), table.concat(active, "/"), rounds, heard, alert)
  calls = {}
  return line
end

return game
