-- Tests the condition of a breakpoint. It is linked apart from the behaviour, so each of that one's variables
-- and constants, and each question about a state, stands in it as a variable.
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local failure = require "boceto.host.failure"
local levers = require "boceto.debug.levers"
local mentions = require "boceto.behaviour.mentions"
local players = require "boceto.debug.player"
local repository = require "boceto.store.repository"
local tables = require "boceto.host.tables"

local SENSED = { sensor = true, query = true, event = true }

---@alias boceto.Gauge fun(moment: boceto.Moment): boceto.Value

---@param player boceto.Player
---@param leaf boceto.Expr of the behaviour's plan
---@return boceto.Gauge
local function gauge_of(player, leaf)
  return function(moment)
    player.tracer:restore(moment.state)
    return player:reader {}(leaf)
  end
end

---@param player boceto.Player
---@return table[] variables for the condition to be linked with
---@return table<string, boceto.Gauge> gauges by the names of their lanes
local function stand_ins(player)
  local plan, variables, gauges = player.chart.plan, {}, {}
  local function declare(list, index)
    local name, lane, width = levers.whole(list, index)
    if not gauges[list[index].name] and (lane or 1) == 1 then
      table.insert(variables, { name, width and "vec" .. width or list[index].type })
    end
  end
  for index, variable in ipairs(plan.variables) do
    if not (variable.team or variable.role) then
      declare(plan.variables, index)
    end
    if not (gauges[variable.name] and variable.owner) then
      gauges[variable.name] = function(moment)
        return assert(moment.variables)[index]
      end
    end
  end
  for index, constant in ipairs(plan.constants) do
    declare(plan.constants, index)
    gauges[constant.name] = gauges[constant.name]
      or gauge_of(player, { op = "setting", type = constant.type, name = constant.name, index = index })
  end
  return variables, gauges
end

---Call it within `failure.catch`.
---@param repo boceto.Repository
---@param player boceto.Player
---@param condition string
---@return boceto.Gauge holds
return function(repo, player, condition)
  local variables, gauges = stand_ins(player)
  local text = mentions.respell(condition, function(term)
    if term.op == "active" then
      local name, parts = condition:sub(term.first, term.last), player.chart:find(assert(term[1].name))
      variables[#variables + 1] = not gauges[name] and { name, "boolean" } or nil
      gauges[name] = function(moment)
        return players.is_in(moment, parts)
      end
      return term, core.quote(name)
    end
  end)
  local tree = { name = "the breakpoint", variables = variables, root = { condition = text } }
  local plan <close>, message, code, faults = repository.plan(repo, tree)
  local described = failure.check(plan, faults and faults[1].message or message, code):describe()
  local expr, messages = assert(described.root.value), player.chart.plan.messages
  local counters = {}
  for _, leaf in ipairs(expressions.leaves(expr)) do
    local index = leaf.op == "waiting" and tables.position(messages, tables.by_name(messages)[leaf.name])
    if index then
      counters[leaf.name] = gauge_of(player, { op = "waiting", type = "number", index = index })
    elseif not SENSED[leaf.op] and not (leaf.op == "variable" and gauges[leaf.name]) then
      local refusal = "a breakpoint cannot read %s (use sensors, and what else the behaviour uses)"
      failure.stopf("invalid", refusal, expressions.text(leaf))
    end
  end
  return function(moment)
    local function read(leaf)
      if leaf.op == "event" then
        return players.sends(moment, leaf.name)
      elseif SENSED[leaf.op] then
        return players.sensed(described, assert(moment.state).readings, leaf, read)
      end
      return (leaf.op == "waiting" and counters or gauges)[leaf.name](moment)
    end
    return expressions.value(expr, read)
  end
end
