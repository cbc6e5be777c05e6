-- Plays a match in the repository's world, a few ticks for each request.
local charts = require "boceto.debug.chart"
local places = require "editor.try.places"
local runs = require "editor.try.runs"
local scenes = require "boceto.replay.scenes"
local tables = require "boceto.tables"

local M = {
  slow = { choices = true, start = true, advance = true },
  needs = { start = "behaviour west east", advance = "id" },
}

local MAX_TICKS, MAX_SECONDS = 500, 0.05 -- of one request, which other matches wait for

---What there is to choose from.
---@param repo boceto.Repository
function M.choices(repo)
  local world, message, code = repo:world()
  return world and {
    seconds = world.seconds,
    seed = world.seed,
    teams = repo:teams(),
    behaviours = repo:names(),
  },
    message,
    code
end

---A side's behaviours, with the one on the canvas in place of its saved self.
---@param repo boceto.Repository
---@param name any a behaviour or a line-up, never a path; "" is the behaviour on the canvas
---@param open boceto.Behaviour
---@return (string|boceto.Behaviour)[]? team, string? message, string? code
local function team(repo, name, open)
  if name == "" then
    return { open }
  elseif not (tables.position(repo:names(), name) or tables.position(repo:teams(), name)) then
    return nil, ("no team '%s' (choose a behaviour or a line-up)"):format(name), "unknown"
  end
  local members, message, code = repo:team(name)
  return members and tables.map(members, function(member)
    return member == open.name and open or member
  end),
    message,
    code
end

---@param match boceto.Match
---@return table? moment, string? message, string? code
local function report(match)
  local frame, message, code = match:frame()
  return frame and { frame = frame, innermost = match:innermost(), over = match.over }, message, code
end

---@param repo boceto.Repository
---@param match boceto.Match
---@param sides table<string, (string|boceto.Behaviour)[]>
---@return table? heading, string? message, string? code
local function describe(repo, match, sides)
  local scene, message, code = match:scene()
  local fault = scene and scenes.fault(scene)
  if fault then
    return nil, ("%s: %s"):format(match.world.path, fault), "invalid"
  elseif not scene then
    return nil, message, code
  end
  local players, counts, outlines = {}, { west = 0, east = 0 }, {}
  for i, player in ipairs(match.players) do
    counts[player.side] = counts[player.side] + 1
    local member = sides[player.side][counts[player.side]] or sides[player.side][1]
    outlines[member] = outlines[member]
      or places.list(assert(charts.new(repo, member)), type(member) == "table" and member or nil)
    players[i] = tables.copy(player, { places = outlines[member] })
  end
  local moment
  moment, message, code = report(match)
  return moment and { scene = scene, players = players, step = match.step, moment = moment }, message, code
end

---@param repo boceto.Repository
---@param params { behaviour: boceto.Behaviour, west: string, east: string, seconds?: number, seed?: integer, replaces?: string }
function M.start(repo, params)
  local sides = {}
  for _, side in ipairs { "west", "east" } do
    local members, message, code = team(repo, params[side], params.behaviour)
    if not members then
      return nil, message, code
    end
    sides[side] = members
  end
  local match, message, code =
    repo:start_match { west = sides.west, east = sides.east, seconds = params.seconds, seed = params.seed }
  if not match then
    return nil, message, code
  end
  local heading
  heading, message, code = describe(repo, match, sides)
  if not heading then
    match:close()
    return nil, message, code
  end
  runs.drop(params.replaces)
  heading.id = runs.keep(repo, "match", match)
  return heading
end

---Plays some ticks, or fewer in a slow world.
---@param repo boceto.Repository
---@param params { id: string, ticks: integer }
function M.advance(repo, params)
  local match, message, code = runs.find(repo, "match", params.id)
  if not match then
    return nil, message, code
  end
  local deadline = os.clock() + MAX_SECONDS
  for _ = 1, runs.within(params.ticks, 1, MAX_TICKS) do
    if not match:advance(1) or match.over or os.clock() > deadline then
      break
    end
  end
  return report(match) -- or the fault that ended it
end

return M
