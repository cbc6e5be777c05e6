-- Builds the LÖVE game of the link's specs and benchmarks.
local live = require "spec.support.live"
local support = require "spec.support"

---@param repo boceto.Repository gets the folder `game`
---@return string[] command
return function(repo)
  local folder = repo.path .. "/game"
  assert(repo:regenerate { target = "love", behaviours = live.BEHAVIOURS, folder = folder .. "/agents" })
  for _, name in ipairs { "conf.lua", "main.lua", "yard.lua" } do
    support.write(folder .. "/" .. name, support.read("spec/live/games/love/" .. name))
  end
  return { "love", folder }
end
