---An arena for capture the flag and team deathmatch. README.md gives its rules.
local Arena = require "world.arena"
local map = require "world.map"

return {
  description = "Capture the flag, or a team deathmatch, among walls",
  players = 6,
  step = 250,
  seconds = 300,
  seed = 1,
  options = {
    map = { type = "string", default = "forts", description = "The name of a file in maps/, without .txt" },
    deathmatch = { type = "boolean", default = false, description = "No flags: kills score" },
  },
  new = function(match)
    local path = ("maps/%s.txt"):format(match.options.map)
    return Arena.new(map.read(assert(match.read(path)), path), {
      seed = match.seed,
      step = match.step,
      players = 6,
      flags = not match.options.deathmatch,
    })
  end,
}
