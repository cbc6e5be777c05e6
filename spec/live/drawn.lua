local boceto = require "boceto"
local random = require "boceto.behaviour.random"
local support = require "spec.support"
local tables = require "boceto.host.tables"

---A new repository with a random behaviour, and those that it uses. Every fourth seed leaves the features out.
---@param seed integer
---@param features string[]
---@return boceto.Repository repo, string name, string[] features those that were used
return function(seed, features)
  features = seed % 4 > 0 and features or {}
  local repo = assert(boceto.create(support.temp_folder(), random.model(seed, { features = features })))
  local kind = ({ "machine", "tree", "hybrid" })[seed % 3 + 1]
  local behaviour, library = random.behaviour(seed, { kind = kind, features = features })
  for _, used in ipairs(tables.append(library, { behaviour })) do
    assert(repo:save(used))
  end
  return repo, behaviour.name, features
end
