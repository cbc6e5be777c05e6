-- Builds the LÖVE game of the link's specs and benchmarks.
local support = require "spec.support"

---@param repo boceto.Repository gets the folder `game`
---@return string[] command
return function(repo)
  local folder = repo.path .. "/game"
  local behaviours = { "Guard", "Civilian", "Boss" } -- an Elite is a Guard that has become that variant
  local request = { target = "love", behaviours = behaviours, options = { link = true } }
  request.folder = folder .. "/agents"
  assert(repo:regenerate(request))
  for _, name in ipairs { "conf.lua", "main.lua", "yard.lua" } do
    support.write(folder .. "/" .. name, support.read("spec/live/games/love/" .. name))
  end
  return { "love", folder }
end
