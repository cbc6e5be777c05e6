-- JBT pastes the text of a string between quotes in Java, so its escapes are Java's.
local M = {}

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", s = " ", t = "\t" }
for same in ([["'\]]):gmatch "." do
  ESCAPES[same] = same
end

---@param text string
---@param at integer just after a backslash
---@return string? character, integer? next
local function escape(text, at)
  local high, low, after = text:match("^u+([dD][89abAB]%x%x)\\u+([dD][c-fC-F]%x%x)()", at)
  if high then
    return utf8.char((tonumber(high, 16) - 0xD7C0 << 10) + (tonumber(low, 16) & 0x3FF)), after
  end
  local hex, after_hex = text:match("^u+(%x%x%x%x)()", at)
  local octal = text:match("^[0-3][0-7][0-7]", at) or text:match("^[0-7][0-7]?", at)
  local point = hex and tonumber(hex, 16) or octal and tonumber(octal, 8)
  if point then
    return utf8.char(point), after_hex or at + #octal
  end
  return ESCAPES[text:sub(at, at)], at + 1
end

---@param character string
---@return boolean
local function fits_xml(character)
  local point = utf8.len(character) and utf8.codepoint(character) or 0
  return point >= 32 and point ~= 0xFFFE and point ~= 0xFFFF or character:find "[\t\n\r]" ~= nil
end

---The string that JBT's leaf is given. What is no escape, or is one that no file can hold, stays as written.
---@param text string
---@return string
function M.unescape(text)
  local pieces, at = {}, 1
  while true do
    local backslash = text:find("\\", at, true)
    if not backslash then
      return table.concat(pieces) .. text:sub(at)
    end
    local character, after = escape(text, backslash + 1)
    if not (character and after and fits_xml(character)) then
      character, after = "\\", backslash + 1
    end
    pieces[#pieces + 1], at = text:sub(at, backslash - 1) .. character, after
  end
end

return M
