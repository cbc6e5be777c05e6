-- The game's sounds, each a few notes of a fading wave.
local love = require "love"

local RATE = 22050

-- Seconds a note, and then their pitches.
local TUNES = {
  noise = { 0.06, 130 },
  doubt = { 0.08, 440, 590 },
  alarm = { 0.08, 880, 660, 880, 660 },
  hit = { 0.05, 200, 110 },
  loot = { 0.07, 660, 990 },
  gold = { 0.09, 523, 659, 784, 1047 },
  caught = { 0.2, 330, 262, 196 },
}

local M, sources = {}, {}

local function source_of(tune)
  local length = math.floor(tune[1] * RATE)
  local data = love.sound.newSoundData(length * (#tune - 1), RATE, 16, 1)
  for i = 0, data:getSampleCount() - 1 do
    local pitch, at = tune[2 + math.floor(i / length)], i % length
    data:setSample(i, 0.2 * (1 - at / length) * math.sin(2 * math.pi * pitch * at / RATE))
  end
  return love.audio.newSource(data)
end

---@param cues table<string, true?>
function M.play(cues)
  for name in pairs(cues) do
    sources[name] = sources[name] or source_of(TUNES[name])
    sources[name]:play()
  end
end

return M
