-- What an agent senses and holds at a moment, by name.
local levers = require "boceto.debug.levers"
local players = require "boceto.debug.player"

local M = {}

---@class boceto.Reading
---@field name string
---@field value? boceto.Value absent in a track, if the game has not read it lately
---@field next? boceto.Value what `set` has asked for
---@field owner? string the state or node that a variable is private to
---@field team? boolean
---@field stale? boolean in a track: the game did not read it in this tick

---@param player boceto.Player
---@param moment boceto.Moment
---@param asked boceto.Input for the next tick
---@return boceto.Reading[]
function M.sensors(player, moment, asked)
  local plan, readings, state = player.chart.plan, {}, assert(moment.state)
  local function add(name, value)
    readings[#readings + 1] = { name = name, value = value, next = asked[name] }
  end
  for index in ipairs(plan.sensors) do
    local name, lane = levers.whole(plan.sensors, index)
    if (lane or 1) == 1 then
      add(name, state.readings[name])
    end
  end
  player.tracer:restore(state)
  for index, event in ipairs(plan.events) do
    if not event.message then
      add(
        event.name,
        players.sends(moment, event.name)
          or player:reader {} { op = "event", type = "boolean", index = index }
      )
    end
  end
  for _, action in ipairs(plan.actions) do
    if action.condition then
      add(action.name, state.results[action.name])
    end
  end
  return readings
end

---@param chart boceto.Chart
---@param moment boceto.Moment
---@param asked table<string, boceto.Value> for the next tick
---@return boceto.Reading[]
function M.blackboard(chart, moment, asked)
  local readings = {}
  local variables, held = chart.plan.variables, moment.variables or {}
  for i, variable in ipairs(variables) do
    local name, lane, width = levers.whole(variables, i)
    if (lane or 1) == 1 and not variable.role then
      local owner = variable.owner and (chart.labels[variable.owner] or chart.plan.name)
      local value = width and table.move(held, i, i + width - 1, 1, {}) or held[i]
      local reading = { name = name, value = value, owner = owner, team = variable.team }
      if not owner then
        reading.next = asked[name]
      end
      readings[#readings + 1] = reading
    end
  end
  return readings
end

return M
