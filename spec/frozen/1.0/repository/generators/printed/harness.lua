local kit = require "kit"

local MAIN = kit.template [[
package.path = "./?.lua"
local _cells, agents, kinds = {}, {}, {}

local function _say(tag, ...)
  local words = { ... }
  for i, value in ipairs(words) do
    words[i] = type(value) == "number" and ("%.17g"):format(value) or tostring(value)
  end
  print(tag .. " " .. table.concat(words, " "))
end

local function saved(value)
  if type(value) ~= "table" then
    return type(value) == "number" and value or value == true
  end
  local copy = {}
  for key, inner in pairs(value) do copy[key] = saved(inner) end
  return copy
end
@for units

kinds[${number}] = function()
  local game = {}
  @for asked
  function game:${name}(${parameters})
    @if kind == "sensor"
    return _cells[${cell}]${returns == "boolean" and " ~= 0"}
    @else
    _say("${kind == "halt" and "halt" or "act"}", ${cell}${join(values, ", $path", "")})
      @for outputs
    ${path} = _cells[${cell}]${kind == "boolean" and " ~= 0"}
      @end
    return ({ "running", "success", "failure" })[ _cells[${cell}] ]
    @end
  end
  @end
  local agent = require("${name}").new(game)
  return agent, { ${join(events, '"$name"')} }, function(s) _say("variables"${join(variables, ", s.$name", "")}) end
end
@end

local events, show = {}, {}
for line in io.lines() do
  local command, a, n = line:match "(%S+) (%S+) (%S+)"
  command, a, n = tonumber(command), tonumber(a), tonumber(n)
  local agent = agents[a]
  if command == 1 then _cells[a] = n + 0.0
  elseif command == 2 then agents[a], events[a], show[a] = kinds[n]()
  elseif command == 3 then agent:seed(n)
  elseif command == 4 then agent[ events[a][n] ](agent)
  elseif command == 5 then _say("status", agent:tick(n))
  elseif command == 6 then show[a](agent.state) _say("path", table.concat(agent:active(), "/"))
  elseif command == 7 then agent:stop()
  elseif command == 8 then agent:start()
  elseif command == 9 then agents[a] = agent.new(agent.game, saved(agent.state))
  else agents[1].deliver(agents) end
end
print "done"
]]

return {
  recipe = { needs = { "lua5.4" }, run = { { "lua5.4", "main.lua" } } },
  generate = function(job)
    return { ["main.lua"] = MAIN(kit.harness(job)) }
  end,
}
