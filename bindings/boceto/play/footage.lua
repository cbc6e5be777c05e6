-- What a recorded match keeps: a frame for each tick, and each player's tape in a recording, as if a game had sent it.
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local recordings = require "boceto.live.recording"
local tables = require "boceto.host.tables"
local wire = require "boceto.live.wire"
local GENERATED = require("boceto.live.forms").GENERATED

local M = { FRAME_BYTES = 32 << 20 }

---One tick: by player, how many times it has thought. A world need not let each think once a tick.
---@class boceto.Shot: integer[]
---@field frame string as JSON, which takes a fraction of a table's memory

---@class boceto.Footage
---@field recording boceto.Recording
---@field first integer the earliest tick that is kept
---@field last integer
---@field private shots table<integer, boceto.Shot>
---@field private size integer of the frames
local Footage = {}
Footage.__index = Footage

---@param recording boceto.Recording
---@param type integer
---@param values (number|string)[]
local function feed(recording, type, values)
  failure.check(recording:feed(type, wire.payload(values)))
end

---Adds the next tick. It gives up through `failure.stop`.
---@param frame boceto.Frame
---@param tapes number[][] each holds records: a type, a count, and that many numbers
function Footage:add(frame, tapes)
  for _, tape in ipairs(tapes) do
    local at = 1
    while tape[at] do
      local last = at + 1 + tape[at + 1]
      feed(self.recording, math.tointeger(tape[at]) or 0, table.move(tape, at + 2, last, 1, {}))
      at = last + 1
    end
  end
  local shot = { frame = json.encode(frame) }
  for i, reel in ipairs(self.recording.reels) do
    shot[i] = reel.last
  end
  self.last, self.size = self.last + 1, self.size + #shot.frame
  self.shots[self.last] = shot
  while self.first < self.last and (self.size > M.FRAME_BYTES or not self:has_tapes_at(self.first)) do
    self.size = self.size - #self.shots[self.first].frame
    self.shots[self.first], self.first = nil, self.first + 1
  end
end

---The recording drops its oldest ticks too.
---@private
---@param tick integer
---@return boolean
function Footage:has_tapes_at(tick)
  for i, reel in ipairs(self.recording.reels) do
    if self.shots[tick][i] < reel.first then
      return false
    end
  end
  return true
end

---It gives up through `failure.stop`.
---@param tick integer
---@return boceto.Shot
function Footage:at(tick)
  return self.shots[tick]
    or failure.stopf("invalid", "there is no tick %s (give one from %d to %d)", tick, self.first, self.last)
end

---The first tick after which a player had thought so many times, or else the last.
---@param player integer
---@param position integer
---@return integer
function Footage:tick_of(player, position)
  local low, high = self.first, self.last
  while low < high do
    local middle = (low + high) // 2
    if self.shots[middle][player] < position then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

---Player N is the agent N of the kind N. It gives up through `failure.stop`.
---@param repo boceto.Repository
---@param players boceto.MatchPlayer[]
---@param behaviours (string|boceto.Behaviour)[] one for each
---@return boceto.Footage
function M.new(repo, players, behaviours)
  local recording, agents, versions = assert(recordings.new(repo)), {}, {}
  for i, behaviour in ipairs(behaviours) do
    versions[behaviour] = versions[behaviour] or recording.versions:learn(behaviour)
    local version, player = versions[behaviour], players[i]
    recording.kinds[i] = {
      id = i,
      name = player.behaviour,
      stamp = version.stamp,
      form = GENERATED,
      renewal = 0,
      version = version,
    }
    tables.append(agents, { i, i, ("%s %d"):format(player.side, player.number) })
  end
  feed(recording, wire.TYPES.agents, agents)
  return setmetatable({ recording = recording, shots = {}, first = 0, last = -1, size = 0 }, Footage)
end

return M
