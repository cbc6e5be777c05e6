-- A file that is written piece by piece while something runs: a record, a log, a replay. However the
-- program ends, the file ends with a whole piece; if the disk takes only part of one, the file goes.
local files = require "boceto.files"
local lfs = require "lfs"

local M = {}

---@class boceto.Stream
---@field package path string
---@field package file file*
---@field package cause? string why a write failed
local Stream = {}
Stream.__index = Stream

---Writes one piece. After a failure it writes no more, and fails again.
---@param ... string
---@return true? ok, string? message, string? code
function Stream:write(...)
  if not self.cause then
    self.cause = select(2, self.file:write(table.concat { ... }))
    if self.cause and lfs.symlinkattributes(self.path, "mode") == "file" then
      os.remove(self.path)
    end
  end
  if self.cause then
    return files.failure(self.path, "write", self.cause)
  end
  return true
end

---Closes the file, and gives the first failure. Closing it again is harmless.
---@return true? ok, string? message, string? code
function Stream:close()
  local cause = io.type(self.file) == "file" and select(2, self.file:close()) or nil
  self.cause = self.cause or cause
  if self.cause then
    return files.failure(self.path, "write", self.cause)
  end
  return true
end
Stream.__close = Stream.close

---Begins a file, replacing any at that path.
---@param path string
---@return boceto.Stream? stream, string? message, string? code
function M.open(path)
  local file, cause = io.open(path, "wb")
  if not file then
    return files.failure(path, "write", cause)
  end
  file:setvbuf "no"
  return (setmetatable({ path = path, file = file }, Stream))
end

return M
