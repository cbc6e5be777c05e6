-- An arena for capture the flag and team deathmatch. README.md gives its rules.
local Arena = require "world.arena"
local map = require "world.map"

local PLAYERS = 6

return {
  description = "Capture the flag, or a team deathmatch, among walls",
  players = PLAYERS,
  step = 250,
  seconds = 300,
  seed = 1,
  options = {
    map = {
      type = "string",
      default = "forts",
      files = "maps/*.txt",
      description = "The name of a file in maps/, without .txt",
    },
    deathmatch = { type = "boolean", default = false, description = "No flags: kills score" },
  },
  new = function(match)
    local path = ("maps/%s.txt"):format(match.options.map)
    local text, message = match.read(path)
    if not text then
      error { message = message }
    end
    return Arena.new(map.read(text, path), {
      seed = match.seed,
      step = match.step,
      players = PLAYERS,
      flags = not match.options.deathmatch,
    })
  end,
}
