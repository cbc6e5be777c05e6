-- For `boceto generator test`: a program that plays the game's part, and the recipe that runs it.
-- The kit writes the bodies of its functions, with the patterns of init.lua and those below.
local kit = require "kit"

local MAIN = kit.template [[
local STATUSES = { "running", "success", "failure" }
local cells, makers, plays, agents, numbers = {}, {}, {}, {}, nil
for i = 1, ${cells} do cells[i] = 0.0 end

local function heed(cell)
  ${heed}
end
@for spaced units
makers["${name}"] = function(player)
  local game = {}
  @for asked: function game:${name}(${parameters}) ${body} end
  function game:log(line) ${note} end
  local agent = dofile("${name}.lua").new(game)
  agents[player] = agent
  return function(command, n)
    ${play}
  end
end
@end

local function obey(command, a, n)
  ${obey}
end

-- Each line of input has three integers. An error is reported, and the next line is read.
for command, a, n in io.lines(nil, "n", "n", "n") do
  local ok, message = pcall(obey, command, a, n)
  if not ok then io.write("\nraised ", message) end
end
print "\ndone"
]]

return kit.harness.program {
  recipe = { needs = { "lua5.4" }, run = { { "lua5.4", "main.lua" } } },
  syntax = {
    print_number = 'io.write((" %%.17g"):format(%s))',
    print_text = "io.write(%s)",
    print_status = 'io.write(" ", %s or "none")', -- what `tick` gave
    result = "STATUSES[%s]", -- what an action returns
    create = 'plays[%s] = makers["%s"](player)',
    play = "plays[%s](%s, %s)",
    entry = "agent:%s(%s)",
    team = "agents[1].deliver(agents)",
  },
  -- Code as a user would put it in the game model. docs/kit.md says what each must do.
  bodies = {
    doubled = "2 * self.game:x()",
    add = 'out.total = out.total + amount\nreturn first and "running" or "success"',
    halt_add = "self.game:walk(false)",
    mark = "out.total = amount",
  },
  files = function(frame)
    return { ["main.lua"] = MAIN(frame) }
  end,
}
