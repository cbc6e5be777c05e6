-- Plays one recorded tick again, from the game's own numbers. It gives up through `failure.stop`.
local atlases = require "boceto.run.atlas"
local boxes = require "boceto.run.situation_boxes"
local core = require "boceto.core"
local cursors = require "boceto.live.cursor"
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"
local traces = require "boceto.run.trace"

local M = {}

local NONE = {}

---An event or a message that a tick got.
---@class boceto.TickEvent
---@field name string
---@field fields? table<string, boceto.Value> those that the behaviour reads, unless they have their defaults
---@field from? number the team-mate that sent it

---@class boceto.TrackMoment: boceto.Moment
---@field version boceto.BehaviourVersion
---@field from? boceto.Moment what the tick was played from
---@field known table<string, boolean> the sensors and conditions that have a value, and whether the tick read each
---@field asked? table<string, true> the tick's calls of sensors that have parameters

---@param player boceto.Player
---@param box string
---@return any[]
local function waiting(player, box)
  return boxes.read(atlases.of(traces.role(player.tracer)), core.inspect.numbers(player.tracer.agent), box)
    or {}
end

---@param item string|table
---@param from? number
---@return boceto.TickEvent
local function arrival(item, from)
  local name, fields = item, nil ---@type any, any
  if type(item) == "table" then
    name, fields = next(item)
  end
  return { name = name, fields = fields, from = from }
end

---@param player boceto.Player
---@param dt number
---@return boceto.TickEvent[] events that are queued, or will come due
local function coming(player, dt)
  local events, clock =
    tables.map(waiting(player, "events"), arrival), core.inspect.peek(player.tracer.agent, "clock")
  for _, timer in ipairs(waiting(player, "timers")) do
    events[#events + 1] = atlases.number("due", timer.due) <= clock + dt and arrival(timer.event) or nil
  end
  return events
end

---Adds the letters that have left the inbox.
---@param events boceto.TickEvent[]
---@param before table[]
---@param after table[]
local function add_letters(events, before, after)
  for _, letter in ipairs(before) do
    if tables.equal(letter, after[1]) then
      table.remove(after, 1)
    else
      events[#events + 1] = arrival(letter.message, letter.from)
    end
  end
end

---@param plan boceto.Plan
---@param played boceto.Moment
---@param actual boceto.Moment
---@return boolean
local function differ(plan, played, actual)
  local ours, theirs = assert(played.variables), assert(actual.variables)
  for i, variable in ipairs(plan.variables) do
    local a, b = ours[i], theirs[i]
    if
      a ~= b
      and (a == a or b == b)
      and not variable.role
      and (not variable.owner or tables.position(actual.running, variable.owner))
    then
      return true
    end
  end
  for i = 1, math.max(#played.running, #actual.running) do
    if played.running[i] ~= actual.running[i] then
      return true
    end
  end
  return false
end

---@param version boceto.BehaviourVersion
---@param tick boceto.Tick
---@param input boceto.Input
---@return boceto.TrackMoment
local function present(version, tick, input)
  local player = version.player
  local moment = player:moment(input) --[[@as boceto.TrackMoment]]
  moment.tick, moment.version, moment.chart, moment.known, moment.events =
    tables.copy(tick), version, player.chart, {}, {}
  moment.tick.active, moment.tick.leaves = player.tracer.agent:active(), player.tracer.agent:leaves()
  return moment
end

---The agent between ticks. With no numbers it is a new one.
---@param version boceto.BehaviourVersion
---@param position integer
---@param form? boceto.Form
---@param numbers? number[]
---@return boceto.TrackMoment
function M.still(version, position, form, numbers)
  local player = version.player
  player.tracer:restore(player.start.state)
  if form and numbers then
    form.put(numbers)
  end
  local moment = present(version, { tick = position, actions = {}, active = {}, leaves = {} }, {})
  moment.happenings, moment.state.last = {}, moment.tick
  return moment
end

---What happened comes from the replay, and where it ended from the game.
---@param version boceto.BehaviourVersion
---@param position integer
---@param form boceto.Form
---@param tick boceto.RecordedTick
---@return boceto.TrackMoment
function M.tick(version, position, form, tick)
  local player, told = version.player, cursors.untold()
  local from, input = M.still(version, position - 1, form, tick.before), cursors.input(tick, told)
  local events, inbox = coming(player, tick.dt), waiting(player, "inbox")
  traces.take_read(player.tracer)
  local played = failure.check(player:play(from, input))
  local read, asked = traces.take_read(player.tracer)
  form.put(tick.after)
  local moment = present(version, played.tick, input)
  add_letters(events, inbox, inbox[1] and waiting(player, "inbox") or NONE)
  moment.from, moment.events, moment.fault, moment.asked = from, events, played.fault, asked
  moment.diverged = differ(player.chart.plan, played, moment) or nil
  for name in pairs(told.sensors) do
    moment.known[name] = read[name] or tick.sent[name] or false
  end
  for _, turn in ipairs(tick.turns) do
    if turn.action and turn.action.condition then
      moment.known[turn.action.name] = true
    end
  end
  return moment
end

return M
