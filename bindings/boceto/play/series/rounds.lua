-- Many matches in rounds, on every core: what tournaments and profiles share.
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"
local workers = require "boceto.host.workers"

local M = {}

M.OPTIONS = { "rounds", "seed", "step", "seconds", "options", "workers" }

local ROUNDS, MAX_MATCHES, MAX_SEED = 22, 100000, 1 << 30

---@class boceto.SeriesOptions
---@field rounds? integer by default 22
---@field seed? integer the first round's, by default the world's; each round adds 1
---@field step? integer in ms; by default the rounds go through the world's `steps`
---@field seconds? number of a match
---@field options? table the world's
---@field workers? integer processes; by default one a core

---@class boceto.Round
---@field round integer
---@field seed integer
---@field step integer

---@param name string
---@param value any
---@param least integer
---@param most integer
---@return integer
local function whole(name, value, least, most)
  local number = math.type(value) and math.tointeger(value)
  if not number or number < least or number > most then
    local text = "boceto: %s cannot be %s (give a whole number from %d to %d)"
    failure.stop(text:format(name, value, least, most), "usage")
  end
  return number --[[@as integer]]
end

---@param repo boceto.Repository
---@param options boceto.SeriesOptions
---@param size integer how many matches a round has
---@return boceto.Round[]
function M.rounds(repo, options, size)
  local world, rounds = failure.check(repo:world()), {}
  local steps = not options.step and world.steps
  local ends = type(steps) == "table" and tables.map(steps, math.tointeger) or {}
  if steps and not (ends[1] and ends[2] and ends[1] <= ends[2]) then
    failure.stop(world.path .. ": 'steps' is no range (give the least and the greatest, as { 15, 25 })")
  end
  local seed = whole("the seed", options.seed or world.seed, -MAX_SEED, MAX_SEED)
  for i = 1, whole("the number of rounds", options.rounds or ROUNDS, 1, MAX_MATCHES // size) do
    local step = steps and ends[1] + (i - 1) % (ends[2] - ends[1] + 1) or options.step or world.step
    rounds[i] = { round = i, seed = seed + i - 1, step = step }
  end
  return rounds
end

---@param repo boceto.Repository
---@param settings boceto.MatchOptions
---@param every? number
---@return table
local function play_out(repo, settings, every)
  local match <close> = failure.check(repo:start_match(settings))
  local frames = {}
  repeat
    failure.check(match:advance(every and math.max(math.floor(every / match.step), 1)))
    frames[#frames + 1] = every and failure.check(match:frame())
  until match.over
  return tables.copy(failure.check(match:result()), { frames = frames })
end

---Plays one match. A failure says which, so that it can be played again alone.
---@param repo boceto.Repository
---@param match { west: string, east: string, seed: integer, step: integer }
---@param options boceto.SeriesOptions
---@param every? number asks for the players' profiles, and for `frames` at most so many ms apart
---@return table result that of `repo:match`
function M.match(repo, match, options, every)
  local settings = { west = match.west, east = match.east, seed = match.seed, step = match.step }
  settings.seconds, settings.options, settings.profile = options.seconds, options.options, every ~= nil
  local result, message, code = failure.catch(play_out, repo, settings, every)
  local which = "%s\n  in the match --west %s --east %s --seed %s --step %s"
  return failure.check(result, which:format(message, match.west, match.east, match.seed, match.step), code)
end

---Runs `work` for each match in a worker, and `take` here with the results in order.
---@generic Match
---@param repo boceto.Repository
---@param matches Match[]
---@param options boceto.SeriesOptions
---@param work fun(match: Match): table
---@param take fun(result: table, match: Match)
function M.play(repo, matches, options, work, take)
  local count = options.workers and whole("the number of workers", options.workers, 1, workers.MAX)
  repo:names() -- brings the index up to date once, and not in every worker
  local progress = repo.on_progress or function(_, _, _) end
  progress("playing", 0, #matches)
  workers.each(matches, count, function(match)
    repo.on_progress = nil
    return work(match)
  end, function(result, match, position)
    take(result, match)
    progress("playing", position, #matches)
  end)
end

---The matches of a round share their luck, so the mean of each round is one independent sample.
---@param rows { round: integer, values: table<string, number> }[] as many of each round
---@param key string which of the values
---@return number[] means
function M.by_round(rows, key)
  local sums = {}
  for _, row in ipairs(rows) do
    sums[row.round] = (sums[row.round] or 0) + row.values[key]
  end
  return tables.map(sums, function(sum)
    return sum / (#rows / #sums)
  end)
end

return M
