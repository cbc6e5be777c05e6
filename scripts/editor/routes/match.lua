-- Plays a match in the repository's world, a few ticks for each request.
local failure = require "boceto.tools.failure"
local places = require "editor.try.places"
local playing = require "boceto.tools.playing"
local runs = require "editor.try.runs"
local strings = require "boceto.tools.strings"
local tables = require "boceto.tools.tables"

local check = failure.check

local M = {
  slow = true,
  needs = { start = "behaviour west east", advance = "id ticks" },
}

local MAX_TICKS, MAX_SECONDS = 500, 0.05 -- of one request, which other matches wait for

---What there is to choose from.
---@param repo boceto.Repository
function M.choices(repo)
  local world = check(repo:world())
  return { seconds = world.seconds, seed = world.seed, teams = repo:teams(), behaviours = repo:names() }
end

---A side's behaviours, among which the one on the canvas is a table, so that its parts light up.
---@param repo boceto.Repository
---@param name string a behaviour or a line-up, never a path; "" is the behaviour on the canvas
---@param open boceto.Behaviour
---@param saved_as? string what the library calls it
---@return (string|boceto.Behaviour)[] team
local function team(repo, name, open, saved_as)
  name = strings.normalise(name) or name
  if name == "" then
    return { open }
  elseif not (tables.position(repo:names(), name) or tables.position(repo:teams(), name)) then
    failure.stop(("no team '%s' (choose a behaviour or a line-up)"):format(name), "unknown")
  end
  return tables.map(check(repo:team(name)), function(member)
    return member == saved_as and open or member
  end)
end

---@param match boceto.Match
---@return table moment
local function report(match)
  return { frame = check(match:frame()), leaves = match:leaves(), over = match.over }
end

---@param repo boceto.Repository
---@param match boceto.Match
---@param sides table<string, (string|boceto.Behaviour)[]>
---@return table heading
local function describe(repo, match, sides)
  local scene = check(match:scene())
  local _, fault = playing.checked_scene(scene)
  if fault then
    failure.stop(("%s: %s"):format(match.world.path, fault))
  end
  local players, counts, outlines = {}, { west = 0, east = 0 }, {}
  for i, player in ipairs(match.players) do
    counts[player.side] = counts[player.side] + 1
    local member = sides[player.side][counts[player.side]] or sides[player.side][1]
    outlines[member] = outlines[member] or places.of_behaviour(repo, member)
    players[i] = tables.copy(player, { places = outlines[member], ours = type(member) == "table" })
  end
  return { scene = scene, players = players, step = match.step, moment = report(match) }
end

---@param repo boceto.Repository
---@param params { behaviour: boceto.Behaviour, west: string, east: string, seconds?: number, seed?: integer, saved_as?: string, replaces?: string }
function M.start(repo, params)
  local west = team(repo, params.west, params.behaviour, params.saved_as)
  local east = team(repo, params.east, params.behaviour, params.saved_as)
  local match =
    check(repo:start_match { west = west, east = east, seconds = params.seconds, seed = params.seed })
  local heading, message, code = failure.catch(describe, repo, match, { west = west, east = east })
  if not heading then
    match:close()
    return nil, message, code
  end
  heading.id = runs.keep(repo, "match", match, params.replaces)
  return heading
end

---Plays some ticks, or fewer in a slow world.
---@param repo boceto.Repository
---@param params { id: string, ticks: integer }
function M.advance(repo, params)
  local match = check(runs.find(repo, "match", params.id))
  local deadline = os.clock() + MAX_SECONDS
  for _ = 1, math.min(params.ticks, MAX_TICKS) do
    if not match:advance(1) or match.over or os.clock() > deadline then
      break
    end
  end
  return report(match) -- or the fault that ended it
end

return M
