---Boceto's end of a link, played by hand: it sends commands, and reads what the game sends.
local core = require "boceto.core"
local wire = require "boceto.live.wire"

local M = {}

M.TOKEN = "0123456789abcdefFEDCBA9876543210"
M.WELCOME = wire.MAGIC .. wire.record("welcome", { 1, M.TOKEN:sub(17), "" })

local NAMES = {}
for name, number in pairs(wire.TYPES) do
  NAMES[number] = name
end

---The whole records that some more bytes complete, each as its numbers with its `type`.
function M.records(bytes, reader)
  reader = reader or wire.reader()
  reader:feed(bytes)
  local records = {}
  for kind, payload in reader.next, reader do
    records[#records + 1] = assert(wire.numbers(assert(kind and payload, payload)))
    records[#records].type = NAMES[kind]
  end
  return records
end

---The types of some records, with spaces between.
function M.types(records)
  local types = {}
  for i, record in ipairs(records) do
    types[i] = record.type
  end
  return table.concat(types, " ")
end

---Adds a key or a tick to an agent's numbers, which count from 0 as addresses do.
---@return table numbers, table answers the tick's `sensed` and `called` items
function M.apply(numbers, record)
  if record.type == "key" then
    return table.move(record, 4, #record, 0, {}), {}
  end
  local at, answers = 3, {}
  while record[at] do
    local item, size = record[at], 3
    if item == wire.ITEMS.sensed or item == wire.ITEMS.called then
      size = 4 + record[at + (item == wire.ITEMS.sensed and 2 or 3)]
      answers[#answers + 1] = table.move(record, at, at + size - 1, 1, {})
    else
      numbers[record[at + 1]] = record[at + 2]
    end
    at = at + size
  end
  return numbers, answers
end

local Peer = {}
Peer.__index = Peer

---Polls the game, and reads what it sent.
---@return table[] records, boolean goes_on
function Peer:poll()
  local goes_on = core.live.poll(self.link)
  return M.records(core.live.take(self.link), self.reader), goes_on
end

---@return string refusal empty if it obeyed
---@return table[] records the others of that poll
---@return boolean goes_on
function Peer:command(name, ...)
  assert(core.live.give(self.link, wire.record(name, { 7, ... })))
  local records, goes_on = self:poll()
  local done = table.remove(records)
  assert(done.type == "done" and done[1] == 7)
  return assert(wire.text(done, 2)), records, goes_on
end

function Peer:__close()
  core.live.close(self.link)
end

---A link that has some crowds, and has been welcomed. `opening` is what its first poll sent.
function M.new(...)
  local peer = setmetatable({ link = assert(core.live.new("Game", M.TOKEN)), reader = wire.reader() }, Peer)
  for _, crowd in ipairs { ... } do
    assert(core.live.add(peer.link, crowd))
  end
  assert(core.live.give(peer.link, M.WELCOME))
  peer.opening = peer:poll()
  return peer
end

return M
