-- One TCP connection from a game. libuv's callback only stores bytes, and stops once it has enough.
local core = require "boceto.core"
local wire = require "boceto.live.wire"

local M = {}

local MAX_UNSENT = 32 << 20

---@class boceto.Line
---@field reader boceto.WireReader has the bytes that were taken
---@field taken integer how many those are
---@field ended? boolean no more will come
---@field private tcp uv.uv_tcp_t
---@field private pieces string[]
---@field private stored integer
---@field private unsent string
local Line = {}
Line.__index = Line

---@param tcp uv.uv_tcp_t
---@return boceto.Line
function M.new(tcp)
  tcp:nodelay(true)
  local line = { tcp = tcp, reader = wire.reader(), taken = 0, pieces = {}, stored = 0, unsent = "" }
  return setmetatable(line, Line)
end

---Hands the reader what has come, and goes on reading until some more has.
---@param most integer bytes, after which it reads no more until the next call
function Line:take(most)
  if self.stored > 0 then
    self.reader:feed(table.concat(self.pieces))
    self.pieces, self.taken, self.stored = {}, self.taken + self.stored, 0
  end
  self:send ""
  self.tcp:read_stop()
  if not self.ended then
    self.tcp:read_start(function(_, bytes)
      self.pieces[#self.pieces + 1], self.stored = bytes, self.stored + #(bytes or "")
      self.ended = self.ended or not bytes
      if self.stored >= most then
        self.tcp:read_stop()
      end
    end)
  end
end

---Never waits. A game that has stopped reading is given up in the end.
---@param bytes string
function Line:send(bytes)
  local unsent = self.unsent .. bytes
  local sent = (unsent == "" or self.ended) and #unsent or core.send(assert(self.tcp:fileno()), unsent)
  self.unsent = sent and unsent:sub(sent + 1) or "" -- reading finds the end, after the game's last bytes
  self.ended = self.ended or #self.unsent > MAX_UNSENT
end

function Line:close()
  self.ended = true
  if not self.tcp:is_closing() then
    self.tcp:close()
  end
end

return M
