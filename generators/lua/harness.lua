-- For `boceto generator test`: a program that plays the game's part, and the recipe that runs it.
-- It reads commands as numbers and prints what the agents do. docs/generators.md has the protocol.
local kit = require "kit"

-- No name of a designer's begins with "_", so no parameter hides _cells or _say.
local MAIN = kit.template [[
package.path = "./?.lua"
local _cells, held, troubles, agents, kinds, agent = {}, {}, {}, {}, {}, nil
local zero = 0.0
local STEPS, SPECIALS = { nil, 0 / zero, -10, 1 / zero }, { 1 / zero, -1 / zero, 0 / zero, -zero }

local function _heed(cell)
  local trouble = troubles[cell] or 0
  if trouble == 1 then error(tostring(cell), 0)
  elseif trouble == 5 then pcall(agent.deliver, agents)
  elseif trouble > 1 then pcall(agent[({ "tick", "stop", "start" })[trouble - 1] ], agent, 10) end
end

local function _say(tag, ...)
  local words = { ... }
  for i, value in ipairs(words) do
    words[i] = type(value) == "number" and ("%.17g"):format(value) or tostring(value)
  end
  print(tag .. " " .. table.concat(words, " "))
end

-- Plain data is numbers, booleans and tables of them.
local function saved(value)
  if type(value) ~= "table" then
    return type(value) == "number" and value or value == true
  end
  local copy = {}
  for key, inner in pairs(value) do copy[key] = saved(inner) end
  return copy
end
@for units

kinds[${number}] = function(state)
  local game = {}
  @for asked
  function game:${name}(${parameters})
    @if kind == "sensor"
    _heed(${cell})
    return _cells[${cell}]${join(values, " + $path", "")}${returns == "boolean" and " ~= 0"}
    @else
    _say("${kind == "halt" and "halt" or "act"}", ${cell}${join(values, ", $path", "")})
      @for outputs
    ${path} = _cells[${cell}]${kind == "boolean" and " ~= 0"}
      @end
    _heed(${cell})
    return ({ "running", "success", "failure" })[ _cells[${cell}] ]
    @end
  end
  @end
  local function show(s)
    _say("variables"${join(variables, ", s.$name", "")})
    @if lost: _say("lost", agent:${lost}())
  end
  local events = {
    @for events: function() ${tells and '_say("sent", '}agent:${name}(${join(lanes, "held[$number]$test")})${tells and ")"} end,
  }
  function events.assign(n)
    @for settable: if n == ${index} then agent.state.${name} = held[1]${test} end
  end
  return require("${name}").new(game, state), events, show, "${variables[1] and variables[1].name or ""}"
end
@end

local events, show, first = {}, {}, {}
local function obey(command, a, n)
  agent = agents[a]
  if command == 1 then _cells[a] = n${not plays.integers and " + 0.0"}
  elseif command == 2 then agents[a], events[a], show[a], first[a] = kinds[n]()
  elseif command == 3 then agent:seed(n)
  elseif command == 4 then events[a][n]()
  elseif command == 5 then _say("status", agent:tick(n) or "none")
  elseif command == 6 then show[a](agent.state) _say("path", table.concat(agent:active(), "/"))
    @if plays.leaves: for _, leaf in ipairs(agent:leaves()) do _say("leaf", table.concat(leaf, "/")) end
  elseif command == 7 then agent:stop()
  elseif command == 8 then agent:start()
  elseif command == 9 then agents[a] = agent.new(agent.game, saved(agent.state))
  elseif command == 10 then agents[1].deliver(agents)
  elseif command == 11 then _say("status", agent:tick(STEPS[n]) or "none")
  elseif command == 12 then troubles[a] = n
  elseif command == 13 then _cells[a] = SPECIALS[n]
  elseif command == 14 then agent.state[ first[a] ] = n
  elseif command == 16 then held[a] = n
  elseif command == 17 then held[a] = held[a] * 65536.0 + n
  elseif command == 18 then held[a] = held[a] / n
  elseif command == 19 then _cells[a] = held[n]
  elseif command == 20 then events[a].assign(n)
  else agents[a], events[a], show[a], first[a] = kinds[n](saved(agent.state)) end
end

for line in io.lines() do
  local command, a, n = line:match "(%S+) (%S+) (%S+)"
  local ok, fault = pcall(obey, tonumber(command), tonumber(a), tonumber(n))
  if not ok then _say("raised", fault) end
end
print "done"
]]

local INTERPRETERS, runs = { "lua5.4", "lua5.3", "lua5.2", "lua5.1", "luajit" }, {}
for i, interpreter in ipairs(INTERPRETERS) do
  runs[i] = { interpreter, "main.lua" }
end

---@type kit.Harness
return {
  plays = kit.edges,
  recipe = { optional = INTERPRETERS, run = runs },
  generate = function(job)
    return { ["main.lua"] = MAIN(kit.harness(job)) }
  end,
}
