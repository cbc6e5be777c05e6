-- Reads what attributes hold, and writes names and literals as Boceto's expressions have them.
local expressions = require "boceto.behaviour.expressions"

local M = {}

local TRUTHS = { ["true"] = true, True = true, TRUE = true, ["false"] = false, False = false, FALSE = false }
local KEYWORDS = { ["and"] = true, ["or"] = true, ["not"] = true }

---@param text string
---@return string
function M.trim(text)
  return text:match "^%s*(.*%S)" or ""
end

---@param map table<string, any>
---@return string[]
function M.keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

---@param words string
---@return table<string, true>
function M.set(words)
  local set = {}
  for word in words:gmatch "%S+" do
    set[word] = true
  end
  return set
end

---The blackboard entry that a port's value names, if it is no literal.
---@param value string
---@param port string
---@return string?
function M.entry(value, port)
  local key = value == "=" and value or value:match "^%s*{(.+)}%s*$"
  return key == "=" and port or key and M.trim(key)
end

---@param text string
---@return boolean
function M.is_word(text)
  return text:find "^[%a_][%w_]*$" ~= nil and TRUTHS[text] == nil
end

---@param name string
---@return string expression
function M.name(name)
  return M.is_word(name) and not KEYWORDS[name] and name or "`" .. name:gsub("`", "``") .. "`"
end

---@param text string
---@return boolean
function M.has_decimal_comma(text)
  return text:find "^%s*[-+]?%d+,%d+%s*$" ~= nil
end

M.DECIMAL_COMMA = "'%s' is not read as a number (if it is one, write a decimal point)"

---The value of a literal for a port of some type, if it has one.
---@param text string
---@param wanted boceto.Type
---@return boceto.Value?
function M.value(text, wanted)
  if wanted == "symbol" then
    return text
  end
  local truth = TRUTHS[M.trim(text)]
  local number = truth == nil and tonumber(text) or truth and 1 or truth == false and 0 or nil
  if not number or math.abs(number + 0.0) == math.huge or wanted == "handle" and number ~= 0 then
    return nil
  elseif wanted ~= "boolean" then
    return number
  elseif number == 0 or number == 1 then
    return number == 1
  end
end

---@param value boceto.Value
---@return string expression
function M.literal(value)
  if type(value) ~= "number" then
    return expressions.spell(value)
  end
  local short = ("%.15g"):format(value)
  return tonumber(short) == value and short or ("%.17g"):format(value)
end

---Whether a number can hold a literal. Past 2^53 it cannot hold every whole one.
---@param text string
---@return boolean
function M.is_exact(text)
  local digits, number = text:match "^%s*[-+]?0*(%d+)%s*$", tonumber(text)
  if digits then
    return ("%.0f"):format(tonumber(digits) + 0.0) == digits
  end
  return math.type(number) ~= "integer" or number + 0.0 == number
end

M.RESPELT = "%s is read as the number %s (if it is text, declare its port as a std::string)"
M.ROUNDED = "%s is rounded, since a number cannot hold it (to keep every digit, make it a string)"

---Whether a number is written the usual way, with no digit that it would lose. So is 2.0.
---@param text string
---@return boolean
function M.is_plain(text)
  text = M.trim(text)
  local decimals = text:match "^%-?%d+%.(%d*[1-9])$" or text:match "^%-?%d+%.(0)$" or ""
  return #decimals < 100 and ("%." .. #decimals .. "f"):format(tonumber(text) + 0.0) == text
end

---Whether a literal is a decimal number, and not so long a whole one that it is rather an id.
---@param text string
---@return boolean
local function is_quantity(text)
  return not text:find "[xX]" and not text:find "^[-+]?0%d" and M.is_exact(text)
end

---What a literal suggests of its type. An empty one suggests nothing, and "007" is no number.
---@param text string
---@return btcpp.Hint?
function M.hint(text)
  text = M.trim(text)
  if TRUTHS[text] ~= nil then
    return "boolean"
  elseif text == "0" or text == "1" then
    return "bit"
  elseif M.value(text, "number") and not text:find "^0%d" then
    return is_quantity(text) and "numeral" or "spelling"
  end
  return text ~= "" and "symbol" or nil
end

return M
