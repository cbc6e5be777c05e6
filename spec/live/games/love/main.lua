-- The game of game.c in LÖVE, with no window. It ends when its standard input does, or after two minutes.
local agents = require "agents"
local yard = require "yard"

local all, drawn, due = {}, 0, 0
for _, name in ipairs(yard.BEHAVIOURS) do
  for number = 0, yard.EACH - 1 do
    all[#all + 1] = agents.new(name, yard.game(number), { team = number })
  end
end

local reader = love.thread.newThread "io.read '*a'\n"
reader:start()
print "ready"
io.stdout:flush()

function love.update()
  drawn, due = drawn + 1, math.max(due + 1 / 60, love.timer.getTime())
  love.timer.sleep(due - love.timer.getTime())
  if agents.update(0.016) then
    yard.frame = yard.frame + 1
    for _, agent in ipairs(all) do
      if agent.send_noise and agent.game:phase() == 40 then
        agent:send_noise { x = 6, y = agent.game.number }
      end
    end
  end
  if drawn > 120 * 60 or not reader:isRunning() then
    os.exit(0)
  end
end
