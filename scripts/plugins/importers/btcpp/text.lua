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

---What a literal suggests of its type. An empty one suggests nothing, and "007" is no number.
---@param text string
---@return btcpp.Hint?
function M.hint(text)
  text = M.trim(text)
  if TRUTHS[text] ~= nil then
    return "boolean"
  elseif text == "0" or text == "1" then
    return "bit"
  elseif text ~= "" then
    return M.value(text, "number") and not text:find "^0%d" and "number" or "symbol"
  end
end

return M
