-- Plays behaviours in a repository's world. docs/worlds.md is the manual.
local failure = require "boceto.host.failure"
local matches = require "boceto.play.match"
local worlds = require "boceto.play.world"

---@class boceto.Repository
local Repository = {}

local OPTIONS = {
  "west",
  "east",
  "substitutes: table",
  "seconds",
  "step",
  "seed",
  "options: table",
  "profile",
  "record",
  "on_start: function",
  "on_frame: function",
}

---What the repository's world.lua declares.
---@return boceto.World? world, string? message, string? code
function Repository:world()
  local box <close> = worlds.sandbox(self)
  return failure.catch(worlds.load, self, box, box:admit "boceto.play.referee")
end

---Sets a match up, for the caller to play at its own pace.
---
---    local match <close> = assert(repo:start_match { west = "KickBall", east = "KickBall" })
---    print(assert(match:advance(50)):frame().ball.x)
---@param options boceto.MatchOptions
---@return boceto.Match? match, string? message, string? code
function Repository:start_match(options)
  options = failure.options(options, OPTIONS)
  for _, side in ipairs { "west", "east" } do
    if type(options[side]) ~= "string" and type(options[side]) ~= "table" then
      failure.misuse(("'%s' must be a team: a name, or a list of behaviours"):format(side))
    end
  end
  return matches.start(self, options)
end

---Plays a match to its end. Frames are made only for an `on_frame`.
---
---    local result = assert(repo:match { west = "KickBall", east = "KickBall", seconds = 30 })
---    print(result.score[1], result.score[2])
---@param options boceto.MatchOptions
---@return boceto.MatchResult? result, string? message, string? code
function Repository:match(options)
  local match <close>, message, code = self:start_match(options)
  if not match then
    return nil, message, code
  elseif options.on_start then
    options.on_start(match)
  end
  while not match.over do
    local frame = match:advance(options.on_frame and 1) and options.on_frame and match:frame()
    if frame then
      options.on_frame(frame)
    end
  end
  return match:result() -- or the fault that ended it
end

return { methods = Repository }
