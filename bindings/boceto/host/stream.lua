-- A file that is written piece by piece while something runs: a record, a log, a replay. However the
-- program ends, the file ends with a whole piece; if the disk takes only part of one, the file goes.
local core = require "boceto.core"
local files = require "boceto.host.files"
local json_lines = require "boceto.host.json_lines"
local lfs = require "lfs"
local text_files = require "boceto.host.text_files"

local M = {}

---@alias boceto.StreamKind "junit"|"log"|"record"|"replay"

local OPENING = 512 -- bytes that tell a file's kind
local KINDS = {
  junit = { noun = "a report of 'boceto test'", opening = '^<%?xml[^>]*>%s*<testsuites name="boceto"' },
  log = { noun = "a log", opening = '^{"agent":%d+,"time":[^,]+,"what":"' },
  record = { noun = "the record of a match", opening = '^{"time": [^,]+, "score": %[' },
  replay = { noun = "a replay", opening = "^<!doctype html>.*<title>Boceto replay</title>" },
}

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

---Fails, with the code "exists", unless writing to a path would lose nothing but an earlier file of
---that kind. An empty file will do, as will a pipe or a terminal.
---@param path string
---@param kind boceto.StreamKind
---@return true? ok, string? message, string? code
function M.check(path, kind)
  local mode = files.mode(path)
  if mode == "file" or mode == "block device" then
    local file <close>, cause = io.open(path, "rb")
    if not file then
      return files.failure(path, "read", cause)
    end
    local opening = file:read(OPENING)
    if opening and not opening:find(KINDS[kind].opening) then
      local text = "%s: is there already, and is not %s (choose another name, or move it away)"
      return nil, text:format(path, KINDS[kind].noun), "exists"
    end
    local _, fault, code =
      json_lines.parse(file:seek "set" and core.read_line(file, text_files.MAX_LINE) or "")
    if code == "version" then
      return nil, ("%s:1: %s"):format(path, fault), code
    end
  elseif not mode and lfs.symlinkattributes(path, "mode") then
    return nil, path .. ": is a link that leads nowhere (choose another name, or remove it)", "exists"
  end
  return true
end

---Begins a file, unless one of another kind is there.
---@param path string
---@param kind boceto.StreamKind
---@return boceto.Stream? stream, string? message, string? code
function M.open(path, kind)
  local ok, message, code = M.check(path, kind)
  if not ok then
    return nil, message, code
  end
  local file, cause = io.open(path, "wb")
  if not file then
    return files.failure(path, "write", cause)
  end
  file:setvbuf "no"
  return (setmetatable({ path = path, file = file }, Stream))
end

return M
