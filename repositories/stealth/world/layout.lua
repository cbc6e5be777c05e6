-- Where everything stands in the yard, in metres.
local function at(x, y)
  return { x = x, y = y }
end

return {
  width = 40,
  height = 26,
  pillar_radius = 1.6,
  pillars = { at(9, 8), at(9, 18), at(17, 13), at(24, 7), at(24, 19), at(31, 13) },
  chests = { at(15, 2), at(15, 24), at(30, 2), at(30, 24), at(38, 17) },
  kitchen = at(21, 13),
  -- The first place of a beat is that person's post.
  people = {
    { side = "west", beat = { at(1, 11) } },
    { side = "west", beat = { at(1, 15) } },
    { side = "east", beat = { at(13, 5), at(20, 4), at(20, 10), at(13, 10) } },
    { side = "east", beat = { at(13, 21), at(13, 16), at(20, 16), at(20, 22) } },
    { side = "east", beat = { at(28, 4), at(36, 4), at(28, 10) } },
    { side = "east", beat = { at(28, 22), at(28, 16), at(35, 22) } },
    { side = "east", beat = { at(23, 16) } },
    { side = "east", beat = { at(27, 13) } },
  },
}
