-- Watches and steers a running game, or walks through a file that one left. A request with an `id` is about
-- that file, and one without is about the game.
local failure = require "boceto.tools.failure"
local files = require "boceto.tools.files"
local lfs = require "lfs"
local places = require "editor.try.places"
local playing = require "boceto.tools.playing"
local replays = require "editor.try.replays"
local runs = require "editor.try.runs"
local stations = require "editor.try.station"
local tables = require "boceto.tools.tables"
local uploads = require "editor.uploads"

local check = failure.check

local RECORDINGS = "recordings"

local M = {
  slow = true,
  on_files = true,
  lane = { idle = stations.serve_all },
  needs = {
    open = "path",
    follow = "agent",
    run = "ticks",
    add_breakpoint = "track text",
    remove_breakpoint = "track breakpoint",
    set = "track input",
    send = "track name",
    tune = "name input",
    keep = "name",
    revert = "name",
    save_scenario = "track name",
    save_recording = "name",
  },
}

---@param repo boceto.Repository
---@return boceto.Link
local function link_of(repo)
  return check(stations.find(repo)).link
end

---@param repo boceto.Repository
---@param params { id?: string }
---@return boceto.editor.Station|boceto.editor.Replay
local function source_of(repo, params)
  if params.id then
    return (check(runs.find(repo, "replay", params.id)))
  end
  return (check(stations.find(repo)))
end

---@param repo boceto.Repository
---@param params { id?: string, track?: integer }
---@param method? string that it must have, which a log may not
---@return boceto.Track
local function track_of(repo, params, method)
  local track = source_of(repo, params).tracks[params.track]
  check(track, "that agent is not followed (choose it again)", "closed")
  check(not method or track[method], "a log holds no values (record the game over the link)")
  return track --[[@as boceto.Track]]
end

---@param repo boceto.Repository
function M.listen(repo)
  return { port = stations.listen(repo).link.port }
end

---@param repo boceto.Repository
function M.stop(repo)
  stations.stop(repo)
  return true
end

---@param repo boceto.Repository
---@param params { path: string, name?: string, text?: string, bytes?: string, replaces?: string }
function M.open(repo, params)
  local file = { path = params.path, name = params.name, text = params.text, bytes = params.bytes }
  return { id = runs.keep(repo, "replay", replays.open(repo, file), params.replaces) }
end

---Follows an agent in place of the one whose `track` is given.
---@param repo boceto.Repository
---@param params { id?: string, agent: integer, track?: integer }
function M.follow(repo, params)
  local source = source_of(repo, params)
  local track = source:follow(params.agent, source.tracks[params.track or 0])
  local number = tables.position(source.tracks, track) or #source.tracks + 1
  source.tracks[number] = track
  return { track = number }
end

---@param readings boceto.Reading[]
---@return boceto.Reading[] readings with words for the numbers that JSON lacks
local function spelled(readings)
  for _, reading in ipairs(readings) do
    local value = reading.value
    if type(value) == "number" and value - value ~= 0 then
      reading.value = value ~= value and "nan" or value > 0 and "inf" or "-inf"
    end
  end
  return readings
end

---@param track boceto.Track|boceto.Log
---@param position? integer by default the newest
---@return table
local function report(track, position)
  local view = assert(track:go(math.max(track.first, math.min(position or math.huge, track:length()))))
  local moment = places.moment(track)
  moment.first, moment.breakpoints, moment.met = track.first, track.breakpoints, (view.breakpoint or {}).id
  moment.events, moment.diverged, moment.gap, moment.swapped =
    view.events, view.diverged, view.gap, view.swapped
  if track.statuses then
    ---@cast track boceto.Track
    moment.sensors, moment.variables = spelled(track:sensors()), spelled(track:blackboard())
    moment.statuses = tables.map(track:statuses(), function(node)
      return { part = node.part, status = node.status, tick = node.tick }
    end)
  end
  return {
    behaviour = track.name,
    label = track.label,
    places = places.list(playing.places(track)),
    moment = moment,
  }
end

---All that the panel shows, at a tick. The game's agents and news are those since a `revision`.
---@param repo boceto.Repository
---@param params { id?: string, track?: integer, position?: integer, revision?: integer }
function M.look(repo, params)
  local source, seen = source_of(repo, params), {}
  local link, track = source.link, params.track and track_of(repo, params)
  if link then
    source:serve()
    seen = { game = link.game, paused = link.paused, revision = source.revision, news = {} }
    for _, news in ipairs(params.revision and source.news or {}) do
      seen.news[#seen.news + 1] = news.revision > params.revision and news or nil
    end
    seen.constants = track and link:constants(track.name)
  else
    source.refresh(track)
  end
  seen.agents = (not link or params.revision ~= source.revision) and source:agents() or nil
  seen.run = track and report(track, params.position)
  seen.agent = link and track and track.id
  return seen
end

---Lets the game play so many frames: 0 pauses it, and -1 has it go on.
---@param repo boceto.Repository
---@param params { ticks: integer }
function M.run(repo, params)
  local link = link_of(repo)
  if params.ticks > 0 then
    return link:step(params.ticks)
  end
  return (params.ticks == 0 and link.pause or link.resume)(link)
end

---@param repo boceto.Repository
---@param params { id?: string, track: integer, text: string }
function M.add_breakpoint(repo, params)
  return playing.add_breakpoint(track_of(repo, params), params.text)
end

---@param repo boceto.Repository
---@param params { id?: string, track: integer, breakpoint: integer }
function M.remove_breakpoint(repo, params)
  return track_of(repo, params):clear(params.breakpoint)
end

---Sets variables.
---@param repo boceto.Repository
---@param params { track: integer, input: table<string, boceto.Value> }
function M.set(repo, params)
  local track = track_of(repo, params, "set")
  for _, name in ipairs(tables.keys(params.input)) do
    check(track:set(name, params.input[name]))
  end
  return true
end

---@param repo boceto.Repository
---@param params { track: integer, name: string, input?: table<string, boceto.Value> } `input` has its fields
function M.send(repo, params)
  return track_of(repo, params, "send"):send(params.name, params.input)
end

---@param repo boceto.Repository
---@param params { name: string, input: table<string, boceto.Value> } a behaviour, and values for its constants
function M.tune(repo, params)
  local link = link_of(repo)
  for _, name in ipairs(tables.keys(params.input)) do
    check(link:tune(params.name, name, params.input[name]))
  end
  return true
end

---@param repo boceto.Repository
---@param params { name: string, constant?: string }
function M.keep(repo, params)
  return link_of(repo):keep(params.name, params.constant)
end

---@param repo boceto.Repository
---@param params { name: string, constant?: string }
function M.revert(repo, params)
  return link_of(repo):revert(params.name, params.constant)
end

---Saves the ticks from `first` to `position`.
---@param repo boceto.Repository
---@param params { id?: string, track: integer, name: string, first?: integer, position?: integer }
function M.save_scenario(repo, params)
  local scenario =
    check(track_of(repo, params, "scenario"):scenario { from = params.first, to = params.position })
  local path = check(repo:save_scenario(params.name, scenario))
  return { path = path:sub(#repo.path + 2) }
end

---@param repo boceto.Repository
---@param params { name: string }
function M.save_recording(repo, params)
  local link, folder = link_of(repo), files.join(repo.path, RECORDINGS)
  uploads.check_name(params.name)
  local file = files.join(RECORDINGS, params.name:gsub("%.bocl$", "") .. ".bocl")
  lfs.mkdir(folder)
  local path = files.join(repo.path, file)
  if lfs.symlinkattributes(folder, "mode") ~= "directory" then
    failure.stop(folder .. ": is not a plain folder (move it away)", "io")
  elseif lfs.symlinkattributes(path) then
    failure.stop(file .. ": it exists already (choose another name)", "exists")
  end
  check(link:save(path))
  return { path = file }
end

return M
