-- For `boceto generator test`: a program that plays the game's part, and the recipe that runs it.
-- The kit writes the bodies of its functions. docs/generator-tests.md has the patterns.
local kit = require "kit"

local MAIN = kit.template [[
package.path = "./?.lua"
local STATUSES = { "running", "success", "failure" }
local cells, kinds, plays, agents = {}, {}, {}, {}
local kept, numbers
for i = 1, ${cells} do cells[i] = 0.0 end

-- Plain data is numbers, booleans and tables of them.
local function plain(value)
  if type(value) ~= "table" then return type(value) == "number" and value or value == true end
  local copy = {}
  for key, inner in pairs(value) do copy[key] = plain(inner) end
  return copy
end

local function heed(cell)
  ${heed}
end
@for spaced units
kinds["${name}"] = function(player)
  local game = {}
  @for asked
  function game:${name}(${parameters})
    ${body}
  end
  @end
  function game:log(line)
    ${note}
  end
  agents[player] = require("${name}").new(game)
  return function(command, n)
    local agent = agents[player]
    ${play}
  end
end
@end

local function obey(command, a, n)
  ${obey}
end

for line in io.lines() do
  local command, a, n = line:match "(%S+) (%S+) (%S+)"
  local ok, fault = pcall(obey, tonumber(command), tonumber(a), tonumber(n))
  if not ok then io.write("\nraised ", tostring(fault)) end
end
print "\ndone"
]]

local INTERPRETERS, runs = { "lua5.4", "lua5.3", "lua5.2", "lua5.1", "luajit" }, {}
for i, interpreter in ipairs(INTERPRETERS) do
  runs[i] = { interpreter, "main.lua" }
end

return kit.harness.program {
  recipe = { optional = INTERPRETERS, run = runs },
  language = require("lua").language,
  syntax = {
    ["local"] = function(_, name, value)
      return ("local %s = %s"):format(name, value)
    end,
    length = "#%s",
    print_number = 'io.write((" %%.17g"):format(%s))',
    print_text = "io.write(%s)",
    print_boolean = 'io.write(" ", tostring(%s))',
    print_status = 'io.write(" ", %s or "none")',
    result = "STATUSES[%s]",
    create = 'plays[%s] = kinds["%s"](player)',
    play = "plays[%s](%s, %s)",
    entry = "agent:%s(%s)",
    team = "agents[1].deliver(agents)",
    keep = "kept = plain(agent.state)",
    restore = "agents[player] = agent.new(game, kept)",
    no_step = "nil",
    throw = "error(tostring(%s), 0)",
    despite = "pcall(function() %s end)",
  },
  bodies = {
    doubled = "2 * game:x()",
    add = 'out.total = out.total + amount\nreturn first and "running" or "success"',
    halt_add = "game:walk(false)",
    mark = "out.total = amount",
  },
  files = function(frame)
    return { ["main.lua"] = MAIN(frame) }
  end,
}
