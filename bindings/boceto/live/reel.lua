-- What has been recorded of one agent: blocks, each a key and the ticks that follow it, still as bytes.
local failure = require "boceto.host.failure"

local M = {}

local MAX_TICKS = 1024 -- of a block; a game sends a key after each 256
local BLOCK_COST, RECORD_COST = 640, 64 -- the bytes that Lua takes beyond the text

---@class boceto.Block
---@field reel boceto.Reel
---@field kind boceto.GameKind
---@field base integer the position of its key
---@field count integer of its ticks
---@field key string the numbers that follow the key's tick
---@field gap? boolean
---@field swapped? boolean
---@field size integer the memory that it takes
---@field ticks string[] each one's numbers after the agent's id; empty if they are left in a file
---@field fetch? fun(block: boceto.Block): string[] reads them from there
---@field id? number the agent's there
---@field from? integer where they begin there
---@field to? integer

---@class boceto.Reel
---@field id? number the game's, while the agent is in it
---@field label string
---@field kind boceto.GameKind the latest
---@field blocks boceto.Block[]
---@field first integer the earliest position. Positions count the ticks that were recorded, so a gap takes none.
---@field last integer
---@field open? boceto.Block the one that the next tick belongs to
---@field tick? number the game's count of the last one
---@field track? boceto.Track
local Reel = {}
Reel.__index = Reel

---Starts a block. One that has no ticks yet is used again.
---@param kind boceto.GameKind
---@param tick integer
---@param key string
---@return boceto.Block block, boolean is_new
function Reel:begin(kind, tick, key)
  local previous = self.blocks[#self.blocks]
  if not previous and self.last == 0 then
    self.first, self.last, self.tick = tick, tick, tick
    if self.track then
      self.track.position = tick
    end
  end
  local is_new = not previous or previous.count > 0
  local block = is_new and { reel = self, base = self.last, count = 0, ticks = {} } or previous
  self.blocks[#self.blocks + 1] = is_new and block or nil
  local earlier = self.blocks[#self.blocks - 1]
  block.kind, block.key, block.size = kind, key, BLOCK_COST + #key
  block.gap = (block.gap or self.tick ~= tick) and earlier ~= nil or nil
  block.swapped = earlier and earlier.kind.stamp ~= kind.stamp or nil
  self.kind, self.open, self.tick = kind, block, tick
  return block, is_new
end

---Adds a tick to the open block. It refuses through `failure.stop`.
---@param numbers? string nil if they are left in a file
---@return integer size that this adds
function Reel:add(numbers)
  local block, size = assert(self.open), numbers and #numbers + RECORD_COST or 0
  if block.count == MAX_TICKS then
    failure.stopf("damaged", "'%s' has had %d ticks with no key", self.label, MAX_TICKS)
  end
  block.count, block.size, self.last, self.tick =
    block.count + 1, block.size + size, self.last + 1, self.tick + 1
  block.ticks[block.count] = numbers
  return size
end

---Forgets the oldest block.
function Reel:drop()
  local block = table.remove(self.blocks, 1)
  self.first, self.open = block.base + block.count, self.open ~= block and self.open or nil
  if self.track then
    self.track.position = math.max(self.track.position, self.first)
  end
end

---The block that holds a tick, or the first.
---@param position integer
---@return boceto.Block? block, integer index
function Reel:block_at(position)
  local low, high = 1, #self.blocks
  while low < high do
    local middle = (low + high + 1) // 2
    if self.blocks[middle].base < position then
      low = middle
    else
      high = middle - 1
    end
  end
  return self.blocks[low], low
end

---@param block boceto.Block
---@return string[]
function M.ticks(block)
  return block.fetch and block:fetch() or block.ticks
end

---@param label string
---@param kind boceto.GameKind
---@return boceto.Reel
function M.new(label, kind)
  return setmetatable({ label = label, kind = kind, blocks = {}, first = 0, last = 0 }, Reel)
end

return M
