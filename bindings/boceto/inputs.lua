-- Reads the inputs of a trace: JSON Lines, an object a tick.
local dkjson = require "dkjson"

local M = {}

local MAX_LINE = 1 << 20
local EXAMPLE = 'write one object a line, as {"canKick": true, "x": 0.5}'

---@param line string
---@return boceto.Input? input nil for a line with nothing in it
---@return string? fault
function M.parse(line)
  if line:find "^%s*$" or line:find "^\u{FEFF}%s*$" then
    return nil
  elseif #line > MAX_LINE then
    return nil, ("the line is longer than %d bytes (%s)"):format(MAX_LINE, EXAMPLE)
  elseif line:find "\0" or not utf8.len(line) then
    return nil, "the text is not UTF-8 (save the file as UTF-8)"
  elseif line:find "^<<<<<<< " then
    return nil, "git has left a conflict here (resolve it)"
  end
  local ok, input, after, fault = pcall(dkjson.decode, line, 1, dkjson.null)
  if not ok or fault then
    fault = ok and tostring(fault):gsub(" at line %d+,", " at") or "it is nested too deeply"
    return nil, ("not JSON: %s (%s)"):format(fault, EXAMPLE)
  elseif type(input) ~= "table" or getmetatable(input).__jsontype ~= "object" then
    return nil, ("not an object (%s)"):format(EXAMPLE)
  elseif not line:find("^%s*$", after) then
    return nil, ("more follows the object (%s)"):format(EXAMPLE)
  end
  return input
end

---Iterates over the lines of a file as they come, each with its end: LF, CRLF or CR.
---@param file file*
---@return fun(): string?, string? lines a line, or nothing and perhaps why it cannot be read
function M.lines(file)
  local text, at = "", 1
  return function()
    if at > #text then
      local more, cause = file:read "L"
      if not more then
        return nil, cause
      end
      text, at = more, 1
    end
    local line = text:match("^[^\r]*\r?\n?", at)
    at = at + #line
    return line
  end
end

---Iterates over the inputs in a file as they come: a line's number, then its input or what is wrong
---with it. Blank lines are passed over.
---@param file file*
---@return fun(): integer?, boceto.Input?, string?
function M.each(file)
  local number, next_line = 0, M.lines(file)
  return function()
    while true do
      local line, cause = next_line()
      number = number + 1
      if not line then
        return cause and number, nil, cause and "cannot read it: " .. cause
      end
      local input, fault = M.parse(line:match "^[^\r\n]*")
      if input or fault then
        return number, input, fault
      end
    end
  end
end

return M
