-- Steps through the behaviour on the canvas, with `repo:debugger`.
local failure = require "boceto.tools.failure"
local places = require "editor.try.places"
local playing = require "boceto.tools.playing"
local runs = require "editor.try.runs"

local check = failure.check

local M = {
  slow = true,
  needs = { start = "behaviour", step = "id", seek = "id position", places = "behaviour" },
}

---@param debugger boceto.Debugger
---@return table
local function report(debugger)
  local moment = places.moment(debugger)
  moment.sensors, moment.variables, moment.results =
    debugger:sensors(), debugger:blackboard(), playing.results(debugger)
  return moment
end

---Starts a run. One that `replaces` another plays its inputs again, if the behaviour takes them.
---@param repo boceto.Repository
---@param params { behaviour: boceto.Behaviour, replaces?: string, again?: boolean }
function M.start(repo, params)
  local debugger = check(repo:debugger(params.behaviour))
  local old = params.again and runs.find(repo, "debugger", params.replaces)
  if old then
    debugger:play(old:inputs())
  end
  return {
    id = runs.keep(repo, "debugger", debugger, params.replaces),
    places = places.list(playing.places(debugger), params.behaviour),
    moment = report(debugger),
  }
end

---Plays a tick. An input replaces the ticks ahead.
---@param repo boceto.Repository
---@param params { id: string, input?: boceto.Input }
function M.step(repo, params)
  local debugger = check(runs.find(repo, "debugger", params.id))
  if params.input and next(params.input) then
    check(debugger:set(params.input))
  end
  check(debugger:step())
  return report(debugger)
end

---Moves among the ticks that have been played.
---@param repo boceto.Repository
---@param params { id: string, position: integer }
function M.seek(repo, params)
  local debugger = check(runs.find(repo, "debugger", params.id))
  check(debugger:go(math.max(0, math.min(params.position, debugger:length()))))
  return report(debugger)
end

---The places of a behaviour, by which a game's agent lights up the drawing.
---@param repo boceto.Repository
---@param params { behaviour: boceto.Behaviour }
function M.places(repo, params)
  return places.list(check(playing.places_of(repo, params.behaviour)), params.behaviour)
end

return M
