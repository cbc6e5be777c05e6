-- The arena's figures. Lengths are in units, of which a cell has 200, and times in milliseconds.
return {
  speed = 0.44, -- units a millisecond
  sight = 1800,
  health = 100,
  health_pack = 25,
  respawn = 10000,
  item_respawn = 20000,
  flag_return = 25000,
  reload = 250,
  -- The chance of a hit falls evenly from the first figure, at no distance, to the second, at the limit of sight.
  accuracy = { 0.9, 0.3 },
  -- The best first. `clip` is what the weapon comes with and what a box adds.
  weapons = {
    { name = "minigun", damage = 20, clip = 25, most = 50 },
    { name = "rifle", damage = 12, clip = 40, most = 80 },
  },
}
