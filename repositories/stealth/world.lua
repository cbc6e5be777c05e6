-- A guarded yard, which thieves rob. README.md gives its rules.
local Yard = require "world.yard"

return {
  description = "Two thieves rob a guarded yard",
  west = "Thief",
  east = "Household",
  step = 100,
  seconds = 120,
  seed = 1,
  new = Yard.new,
}
