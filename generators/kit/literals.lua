-- Values and text as source code spells them.
local M = {}

local format = string.format

local BY_DIVIDING = { infinity = "(1.0 / 0.0)", nan = "(0.0 / 0.0)" }

---A double that reads back exactly, and never as an integer.
---@param value number
---@param special? { infinity: string, nan: string } for a language that cannot divide by zero
---@return string
function M.number(value, special)
  special = special or BY_DIVIDING
  if value % 1 == 0 and 1 / value ~= -math.huge and -1e15 < value and value < 1e15 then -- but not -0
    return format("%d.0", value)
  elseif value ~= value then
    return special.nan
  elseif math.abs(value) == math.huge then
    return (value < 0 and "-" or "") .. special.infinity
  end
  local text
  for digits = 15, 17 do
    text = ("%." .. digits .. "g"):format(value):gsub(",", ".")
    if tonumber(text) == value then
      break
    end
  end
  return text:find "[.e]" and text or text .. ".0"
end

---Writes what is not ASCII as \uXXXX in UTF-16, as Java, C# and JavaScript read it.
---@param text string UTF-8
---@return string
function M.ascii(text)
  if utf8.len(text) == #text then -- which is much quicker than a pattern
    return text
  end
  return (
    text:gsub("[\x80-\xFF][\x80-\xBF]*", function(character)
      local point = utf8.len(character) and utf8.codepoint(character) or 0xFFFD
      if point < 0x10000 then
        return ("\\u%04x"):format(point)
      end
      return ("\\u%04x\\u%04x"):format(0xD7C0 + (point >> 10), 0xDC00 + (point & 0x3FF))
    end)
  )
end

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

---A string in double quotes.
---@param text string
---@param control? string the format of a control character's code; by default "\\%03o"
---@return string
function M.string(text, control)
  if text:find '^[^%c"\\]*$' then
    return '"' .. text .. '"'
  end
  local escaped = text:gsub('[%c"\\]', function(character)
    return ESCAPES[character] or (control or "\\%03o"):format(character:byte())
  end)
  return '"' .. escaped .. '"'
end

---The functions that spell a language's literals. It may give only their second arguments.
---@param language kit.Language
---@return fun(value: number): string
---@return fun(text: string): string
function M.of(language)
  local function speller(plain, given)
    return type(given) == "function" and given or function(value)
      return plain(value, given)
    end
  end
  return speller(M.number, language.number), speller(M.string, language.string)
end

---Breaks prose into lines with no control characters, for a comment.
---@param text string
---@param width integer
---@return string[]
function M.wrap(text, width)
  local lines = {}
  -- Unicode's line breaks end a comment in some languages, and its direction marks draw warnings.
  text = text:gsub("\xC2\x85", " "):gsub("\xE2\x80[\xA8-\xAE]", " "):gsub("\xE2\x81[\xA6-\xA9]", " ")
  for word in text:gmatch "[^%s%c]+" do
    if #lines > 0 and #lines[#lines] + #word < width then
      lines[#lines] = lines[#lines] .. " " .. word
    else
      lines[#lines + 1] = word
    end
  end
  return lines
end

-- Java reads \u even in a comment, and Javadoc and JSDoc read tags.
local ENTITIES = { ["\\"] = "&#92;", ["@"] = "&#64;", ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }

---@param text string
---@param opening string
---@param width integer
---@return string
local function block_comment(text, opening, width)
  local lines = M.wrap(text:gsub("[\\@&<>]", ENTITIES):gsub("%*/", "*&#47;"):gsub("/%*", "&#47;*"), width)
  if #lines <= 1 then
    return ("%s %s */"):format(opening, lines[1] or "")
  end
  return ("%s\n * %s\n */"):format(opening, table.concat(lines, "\n * "))
end

---Prose as a comment.
---@param text string
---@param opening string "/*", "/**", or what starts a line comment
---@param width? integer of the prose; by default 88
---@return string
function M.comment(text, opening, width)
  width = width or 88
  if opening:find "^/%*" then
    return block_comment(text, opening, width)
  end
  local lines = M.wrap(text, width)
  for i, line in ipairs(lines) do
    -- C joins the next line to one that ends in a backslash, which it also spells ??/.
    lines[i] = opening .. " " .. line .. ((line:find "\\$" or line:find "%?%?/$") and " ." or "")
  end
  return table.concat(lines, "\n")
end

return M
