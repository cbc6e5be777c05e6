-- A recording that is opened from a file. Its ticks stay there until they are looked at.
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local methods = require "boceto.host.methods"
local recordings = require "boceto.live.recording"
local wire = require "boceto.live.wire"
local writing = require "boceto.live.recording_writer"

local CHUNK = 256 << 10
local REWRITTEN = "%s: the recording has been started again (open it again)"

---@class boceto.Recording
---@field package offset integer where the next record of its file begins
local File = setmetatable({}, { __index = recordings.Recording })

---@param self boceto.Recording
---@return file*
local function opened(self)
  return self.file or failure.misuse "the recording is closed"
end

---Iterates over the whole records between two offsets, and gives where each ends.
---@param self boceto.Recording
---@param from integer
---@param to integer
---@return fun(): integer?, string?, integer?
local function records(self, from, to)
  local reader, read, file = wire.reader(), from, opened(self)
  reader:feed(wire.MAGIC)
  return function()
    local type, payload = reader:next()
    while type == nil and read < to do
      file:seek("set", read)
      local bytes = file:read(math.min(CHUNK, to - read)) or failure.stopf("conflict", REWRITTEN, self.path)
      read = read + #bytes
      reader:feed(bytes)
      type, payload = reader:next()
    end
    if type == false then
      failure.stopf("damaged", "%s: at byte %d: %s (cut the file there)", self.path, from, payload)
    elseif type then
      from = from + 4 + #payload
      return type, payload, from
    end
  end
end

---@param self boceto.Recording
---@param block boceto.Block
---@return string[]
local function fetch(self, block)
  local ticks = {}
  for type, payload in records(self, assert(block.from), assert(block.to)) do
    local id, after = wire.first(payload)
    ticks[#ticks + 1] = type == wire.TYPES.tick and id == block.id and payload:sub(after) or nil
  end
  if #ticks ~= block.count then
    failure.stopf("conflict", REWRITTEN, self.path)
  end
  return ticks
end

---Reads what has been added to the file. A last record that is cut is left for later.
---@return integer? count of the new ticks
---@return string? message, string? code
function File:refresh()
  return failure.catch(function()
    local size, count, place = opened(self):seek "end", 0, {}
    if size < self.offset then
      failure.stopf("conflict", REWRITTEN, self.path)
    elseif size > writing.MAX_FILE then
      failure.stopf("limit", "%s: a recording holds at most 2 GiB (cut the file)", self.path)
    end
    function place.fetch(block)
      return fetch(self, block)
    end
    for type, payload, after in records(self, self.offset, size) do
      place.after = after
      local ok, message, code = self:feed(type, payload, place)
      if not ok then
        local where = code == "version" and "" or (" at byte %d (cut the file there)"):format(self.offset)
        failure.stopf(assert(code), "%s: %s%s", self.path, message, where)
      end
      self.offset, count = after, count + (type == wire.TYPES.tick and 1 or 0)
    end
    return count
  end)
end

methods.guard(File)

local metatable = { __name = "boceto.Recording", __index = File, __close = recordings.Recording.close }

---@class boceto.Repository
local Repository = {}

---Opens a recording that a game or Boceto wrote.
---
---    local recording <close> = assert(repo:open_recording "run.bocl")
---    local track = assert(recording:follow "guard 1")
---    print(track:go(track:length()).active[1], track:why()[1].reason)
---@param path string
---@return boceto.Recording? recording, string? message, string? code "syntax" if the file is no recording
function Repository:open_recording(path)
  failure.expect("the path", path, "string")
  if (files.mode(path) or "file") ~= "file" then
    return nil, path .. ": not a file (give a recording)", "io"
  end
  local file, cause = io.open(path, "rb")
  if not file then
    return files.failure(path, "read", cause)
  elseif file:read(#wire.MAGIC) ~= wire.MAGIC then
    file:close()
    return nil, path .. ": not a recording (give a file that the link wrote)", "syntax"
  end
  local recording = setmetatable(assert(recordings.new(self, { limit = math.huge })), metatable)
  recording.path, recording.file, recording.offset = path, file, #wire.MAGIC
  local count, message, code = recording:refresh()
  if not count then
    recording:close()
  end
  return count and recording, message, code
end

return { methods = Repository }
