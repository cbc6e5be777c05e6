-- Writes a recording's file, at once or as the records come. It gives up through `failure.stop`.
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local reels = require "boceto.live.reel"
local uv = require "luv"
local wire = require "boceto.live.wire"

---The most bytes in a file.
local M = { MAX_FILE = 2 << 30 }

---@param path string
local function check_replaceable(path)
  local mode = files.mode(path)
  local file <close> = mode == "file" and io.open(path, "rb") or nil
  if mode and not (file and (file:read(#wire.MAGIC) or wire.MAGIC) == wire.MAGIC) then
    failure.stopf("exists", "%s: it exists, and is no recording (choose another name)", path)
  end
end

---A record for each file of a kind's version, unless it has been written.
---@param recording boceto.Recording
---@param kind boceto.GameKind
---@param written table<integer, boolean> by stamp
---@return string
local function sources(recording, kind, written)
  local records, version = {}, recording.versions:of(kind)
  if version and not written[kind.stamp] then
    written[kind.stamp] = true
    for i = 1, #version.source, 2 do
      local fits = #version.source[i + 1] < wire.MAX_RECORD - 8192
      records[#records + 1] = fits
          and wire.record("source", { kind.stamp, version.source[i], version.source[i + 1] })
        or nil
    end
  end
  return table.concat(records)
end

---@param game? { name: string, engine: string }
---@return string
local function hello(game)
  return wire.record("hello", { wire.VERSION, "", game and game.name or "", game and game.engine or "" })
end

---All the connections become one, so agents and kinds get new ids.
---@param recording boceto.Recording
---@param kept boceto.Reel[]
---@param path string
---@return true ok
function M.write(recording, kept, path)
  check_replaceable(path)
  local pieces, ids, count, written = { wire.MAGIC, hello(recording.game) }, {}, 0, {}
  local function id_of(kind)
    if not ids[kind] then
      count = count + 1
      ids[kind], pieces[#pieces + 1] = count, sources(recording, kind, written)
      pieces[#pieces + 1] = wire.record("kind", { count, kind.name, kind.stamp, kind.form, kind.renewal })
    end
    return ids[kind]
  end
  local list = {}
  for id, reel in ipairs(kept) do
    table.move({ id, id_of(reel.kind), reel.label }, 1, 3, #list + 1, list)
  end
  table.insert(pieces, wire.record("agents", list))
  for id, reel in ipairs(kept) do
    local gaps = 0
    for i, block in ipairs(reel.blocks) do
      gaps = gaps + (i > 1 and block.gap and 1 or 0)
      local records = { wire.record("key", { id, id_of(block.kind), block.base + gaps }, block.key) }
      for nth, tick in ipairs(reels.ticks(block)) do
        records[nth + 1] = wire.record("tick", { id }, tick)
      end
      table.insert(pieces, table.concat(records))
    end
  end
  local draft = ("%s.%d.new"):format(path, uv.os_getpid())
  local ok, cause = files.create(draft, pieces)
  if ok then
    ok, cause = os.rename(draft, path)
    os.remove(draft)
  end
  return ok or failure.check(files.failure(path, "write", cause))
end

---A file that gets each record as it comes.
---@class boceto.RecordingCopy
---@field fault? string why it has stopped
---@field private file? file*
---@field private path string
---@field private size integer
---@field private recording boceto.Recording
---@field private written table<integer, boolean>
local Copy = {}
Copy.__index = Copy

---@param type integer
---@param payload string
function Copy:add(type, payload)
  if not self.file then
    return
  end
  local bytes = type == wire.TYPES.hello and hello(self.recording.game) or wire.record(type, {}, payload) -- with no token
  if type == wire.TYPES.key then
    bytes = sources(self.recording, self.recording.reels[wire.first(payload)].kind, self.written) .. bytes
  end
  self.size = self.size + #bytes
  local ok, cause = false, "a recording holds at most 2 GiB" ---@type any, string?
  if self.size <= M.MAX_FILE then
    ok, cause = self.file:write(bytes)
  end
  if not ok then
    self.fault = select(2, files.failure(self.path, "write", cause))
    self:close()
  end
end

function Copy:close()
  if self.file then
    self.file:close()
  end
  self.file = nil
end

---@param recording boceto.Recording
---@param path string
---@return boceto.RecordingCopy
function M.copy(recording, path)
  check_replaceable(path)
  local file, cause = io.open(path, "wb")
  if not file then
    return (failure.check(files.failure(path, "write", cause)))
  end
  file:setvbuf "no" -- another Boceto may be reading it
  file:write(wire.MAGIC)
  return setmetatable(
    { file = file, path = path, size = #wire.MAGIC, recording = recording, written = {} },
    Copy
  )
end

return M
