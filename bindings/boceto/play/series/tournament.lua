-- Every team against every other, and who is better beyond luck.
local confidence = require "boceto.host.confidence"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local repository = require "boceto.store.repository"
local series = require "boceto.play.series.rounds"
local tables = require "boceto.host.tables"

---@class boceto.Repository
local Repository = {}

local POINTS = { won = 1, drawn = 0.5, lost = 0 }

---@class boceto.Standing
---@field team string
---@field against? string in a pairing, the other team
---@field matches integer
---@field won integer
---@field drawn integer
---@field lost integer
---@field points boceto.Estimate a match: 1 for a win, and a half for a draw
---@field scored boceto.Estimate a match
---@field margin boceto.Estimate scored less conceded, a match

---@class boceto.Fixture: boceto.Round
---@field west string
---@field east string
---@field score number[] west's and east's
---@field statistics? table

---@class boceto.Tournament
---@field rounds integer
---@field standings boceto.Standing[] best first
---@field pairings boceto.Standing[] each from the side of the team that stands higher
---@field matches boceto.Fixture[]

---@param matches boceto.Fixture[]
---@param team string
---@param against? string
---@return boceto.Standing
local function standing(matches, team, against)
  local row = { team = team, against = against, matches = 0, won = 0, drawn = 0, lost = 0 }
  local played = {}
  for _, match in ipairs(matches) do
    local ours, theirs, other = match.score[1], match.score[2], match.east
    if match.east == team then
      ours, theirs, other = theirs, ours, match.west
    end
    if (match.west == team or match.east == team) and other == (against or other) then
      local outcome = ours > theirs and "won" or ours < theirs and "lost" or "drawn"
      row.matches, row[outcome] = row.matches + 1, row[outcome] + 1
      local values = { points = POINTS[outcome], scored = ours, margin = ours - theirs }
      table.insert(played, { round = match.round, values = values })
    end
  end
  row.points = confidence.share(series.by_round(played, "points"))
  row.scored = confidence.mean(series.by_round(played, "scored"))
  row.margin = confidence.mean(series.by_round(played, "margin"))
  return row
end

---@param a boceto.Standing
---@param b boceto.Standing
---@return boolean
local function is_above(a, b)
  local lead = (a.won - a.lost) - (b.won - b.lost)
  if lead ~= 0 then
    return lead > 0
  end
  return a.margin.mean > b.margin.mean or a.margin.mean == b.margin.mean and core.precedes(a.team, b.team)
end

---@param repo boceto.Repository
---@param options boceto.TournamentOptions
---@return boceto.Tournament
local function play(repo, options)
  local teams, matches = options.teams, {}
  if #teams < 2 then
    failure.stop("boceto: a tournament needs two teams or more (name them)", "usage")
  end
  for i, team in ipairs(teams) do
    if tables.position(teams, team) ~= i then
      failure.stop(("boceto: the team '%s' is there twice (remove one)"):format(team), "usage")
    end
  end
  local rounds = series.rounds(repo, options, #teams * (#teams - 1))
  for _, round in ipairs(rounds) do
    for _, west in ipairs(teams) do
      for _, east in ipairs(teams) do
        matches[#matches + 1] = west ~= east and tables.copy(round, { west = west, east = east }) or nil
      end
    end
  end
  series.play(repo, matches, options, function(match)
    local result = series.match(repo, match, options)
    return { score = result.score, statistics = result.statistics }
  end, function(result, match)
    match.score, match.statistics = result.score, json.object(result.statistics)
  end)

  local standings, pairings = {}, {}
  for i, team in ipairs(teams) do
    standings[i] = standing(matches, team)
  end
  table.sort(standings, is_above)
  for i, row in ipairs(standings) do
    for j = i + 1, #standings do
      pairings[#pairings + 1] = standing(matches, row.team, standings[j].team)
    end
  end
  return { rounds = #rounds, standings = standings, pairings = pairings, matches = matches }
end

---@class boceto.TournamentOptions: boceto.SeriesOptions
---@field teams string[] each a line-up, a behaviour, or behaviours separated by commas

---Plays every pairing on both sides in each round. The result does not depend on `workers`.
---
---    local result = assert(repo:tournament { teams = { "Forward", "KickBall" }, rounds = 11 })
---    print(result.standings[1].team, result.pairings[1].margin.low)
---@param options boceto.TournamentOptions
---@return boceto.Tournament? result, string? message, string? code
function Repository:tournament(options)
  repository.opened(self)
  options = failure.options(options, { "teams", table.unpack(series.OPTIONS) })
  failure.expect("teams", options.teams, "table")
  for _, team in ipairs(options.teams) do
    failure.expect("a team", team, "string")
  end
  return failure.catch(play, self, options)
end

return { methods = Repository }
