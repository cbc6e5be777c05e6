-- Scans the text of labels, in which brackets and quotes hide what they hold.
local M = {}

M.NAME = "[A-Za-z_\128-\255][0-9A-Za-z_\128-\255]*"

---@param text string
---@return string
function M.trim(text)
  local first = text:find "[^ \t\r\n]"
  return first and text:match(".*[^ \t\r\n]", first) or ""
end

---@param text string
---@return string line with single spaces
function M.flatten(text)
  return M.trim((text:gsub("[ \t\r\n]+", " ")))
end

---@param text string
---@return string[]
function M.lines(text)
  local lines = {}
  for line in (text .. "\n"):gmatch "([^\n]*)\n" do
    lines[#lines + 1] = line
  end
  return lines
end

---@param words string
---@return table<string, true?>
function M.set(words)
  local set = {}
  for word in words:gmatch "%S+" do
    set[word] = true
  end
  return set
end

---The character of an entity, unless a file cannot hold it.
---@param code? integer
---@return string?
function M.character(code)
  local is_text = code
    and (code >= 32 or code == 9 or code == 10 or code == 13)
    and (code < 0xD800 or code > 0xDFFF and code < 0xFFFE or code > 0xFFFF and code <= 0x10FFFF)
  return is_text and utf8.char(code --[[@as integer]]) or nil
end

---Where the quote that opens at a position closes. An apostrophe in a word opens none.
---@param text string
---@param at integer
---@param plain? boolean a backslash escapes nothing, as in Boceto's own expressions
---@return integer?
function M.closing(text, at, plain)
  local mark = text:sub(at, at)
  if mark == "'" and at > 1 and text:find("^[0-9A-Za-z]", at - 1) then
    return nil
  end
  local stops = "[" .. mark .. ((plain or mark == "`") and "" or "\\") .. "]"
  local stop = text:find(stops, at + 1)
  while stop and (text:sub(stop, stop) == "\\" or text:sub(stop + 1, stop + 1) == mark) do
    stop = text:find(stops, stop + 2)
  end
  return stop
end

local DEPTHS = { ["("] = 1, ["["] = 1, ["{"] = 1, [")"] = -1, ["]"] = -1, ["}"] = -1 }

---A text of the same length, with `~` for all that is inside brackets or quotes. Patterns then see only its top level.
---@param text string
---@param plain? boolean see `closing`
---@return string mask, boolean is_balanced
function M.mask(text, plain)
  local pieces, depth, done, unclosed = {}, 0, 0, {}
  local function pass(last, hidden)
    pieces[#pieces + 1], done = hidden and ("~"):rep(last - done) or text:sub(done + 1, last), last
  end
  local at = text:find "[][(){}'\"`]"
  while at do
    local mark = text:sub(at, at)
    pass(at - 1, depth > 0)
    if DEPTHS[mark] then
      local before = depth
      depth = math.max(depth + DEPTHS[mark], 0)
      pass(at, before > 0 and depth > 0)
    else
      local stop = not unclosed[mark] and M.closing(text, at, plain)
      unclosed[mark] = not stop and mark ~= "'"
      pass(at, depth > 0)
      if stop then
        pass(stop - 1, true)
        pass(stop, depth > 0)
      end
    end
    at = text:find("[][(){}'\"`]", done + 1)
  end
  pass(#text, depth > 0)
  return table.concat(pieces), depth == 0
end

---The pieces between the top-level matches of a pattern, trimmed, without empty ones.
---@param text string
---@param separator string
---@param plain? boolean
---@return string[]
function M.split(text, separator, plain)
  local mask, pieces, from = M.mask(text, plain), {}, 1
  while from <= #text do
    local first, last = mask:find(separator, from)
    local piece = M.trim(text:sub(from, (first or #text + 1) - 1))
    pieces[#pieces + 1], from = piece ~= "" and piece or nil, (last or #text) + 1
  end
  return pieces
end

---Matches a pattern against the top level of a text. Each pair of `()` in it gives the text between them, trimmed.
---@param text string
---@param pattern string
---@param plain? boolean
---@return string? ...
function M.match(text, pattern, plain)
  local places, pieces = { M.mask(text, plain):match(pattern) }, {}
  for i = 2, #places, 2 do
    pieces[i // 2] = M.trim(text:sub(places[i - 1], places[i] - 1))
  end
  return table.unpack(pieces)
end

---A name without its backticks.
---@param text string
---@return string name, boolean was_quoted
function M.unquote(text)
  local inner = M.mask(text):find "^`~+`$" and text:sub(2, -2)
  return inner and inner:gsub("``", "`") or text, inner ~= nil
end

return M
