-- The one reader of text that is not XML: UTF-8, or UTF-16 with its byte order mark. It gives UTF-8
-- with no mark and with LF line ends, or says which line is not fit to read.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"

local M = {}

---The bytes in a line that `lines` reads whole. Of a longer one it first gives more than that.
M.MAX_LINE = 1 << 20

local LONGEST_CHARACTER = 4

---Makes a function that takes a file's bytes piece by piece, then nil, and gives their text.
---What cannot be decoded comes out as a zero byte, which `checked` finds.
---@return fun(bytes?: string): string
function M.decoder()
  local opening, rest, after_cr = nil, "", false
  return function(bytes)
    opening = opening or bytes
    local text
    text, rest = core.decode(rest .. (bytes or ""), opening)
    if #rest >= (bytes and LONGEST_CHARACTER or 1) then
      text, rest = text .. "\0\n", ""
    end
    local from = text:match "^\u{FEFF}()" or after_cr and text:match "^\n()" or 1
    after_cr = text:sub(-1) == "\r"
    return text:find("\r", 1, true) and text:sub(from):gsub("\r\n?", "\n") or text:sub(from)
  end
end

---@class boceto.TextFault: boceto.Fault
---@field conflict boolean it is text, but has git's conflict markers

---Decoded text, if it is fit to read.
---@param text string
---@param path? string names the file in messages
---@return string? text, string? message, string? code, boceto.TextFault? fault
function M.checked(text, path)
  local zero = text:find("\0", 1, true)
  local broken = select(2, utf8.len(text, 1, zero or -1)) or zero
  local at = broken or ("\n" .. text):find("\n<<<<<<< ", 1, true)
  if not at then
    return text
  end
  return failure.of {
    file = path,
    line = select(2, text:sub(1, at - 1):gsub("\n", "")) + 1,
    code = "syntax",
    message = broken and "the text is not UTF-8 (save the file as UTF-8)"
      or "the file has git conflict markers (resolve the merge conflict)",
    conflict = not broken,
  }
end

---The text in a file's bytes.
---@param bytes string
---@param path string names the file in messages
---@return string? text, string? message, string? code, boceto.TextFault? fault
function M.text(bytes, path)
  local decode = M.decoder()
  return M.checked(decode(bytes) .. decode(), path)
end

---The text in a file.
---@param path string
---@param read? fun(path: string): string?, string?, string? by default `files.read`
---@return string? text, string? message, string? code
function M.read(path, read)
  local bytes, message, code = (read or files.read)(path)
  if not bytes then
    return nil, message, code
  end
  return M.text(bytes, path)
end

---Iterates over the lines of an open file as they come, or of its bytes, without their ends. Give each to `checked`.
---@param file file*|string
---@return fun(): string?, string? lines a line, or nothing and perhaps why it cannot be read
function M.lines(file)
  local decode, text, at, ended = M.decoder(), "", 1, false
  if type(file) == "string" then
    text, ended = decode(file) .. decode(), true
  end
  return function()
    local stop = text:find("\n", at, true)
    while not stop and not ended and #text - at < M.MAX_LINE do
      local bytes, cause = core.read_line(file --[[@as file*]], M.MAX_LINE)
      if cause then
        return nil, cause
      end
      text, at, ended = text:sub(at) .. decode(bytes), 1, not bytes
      stop = text:find("\n", 1, true)
    end
    local line = (stop or at <= #text) and text:sub(at, (stop or 0) - 1) or nil
    at = (stop or #text) + 1
    return line
  end
end

---Compiles a trusted Lua script, as `loadfile` does.
---@param path? string nil for standard input
---@return function? chunk, string? message
function M.load(path)
  local source, message
  if path then
    source, message = M.read(path)
  else
    source, message = M.text(io.stdin:read "a" or "", "stdin")
  end
  if not source then
    return nil, message
  end
  return load((source:gsub("^#", "-- ")), path and "@" .. path or "=stdin", "t")
end

return M
