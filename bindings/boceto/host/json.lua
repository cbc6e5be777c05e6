-- JSON as Boceto lays it out, and as the tables that the core reads.
local core = require "boceto.core"

local M = {}

local OBJECT, LIST = {}, {}

---What `decode` gives for null.
M.null = setmetatable({}, { __name = "null" })

---Marks a table as an object, so that it prints as {} and not [] when it is empty.
---@param map table
---@return table map
function M.object(map)
  return setmetatable(map, OBJECT)
end

---What `decode` or `object` has marked a value as.
---@param value any
---@return "object"|"list"|nil
function M.shape(value)
  local mark = getmetatable(value)
  return mark == OBJECT and "object" or mark == LIST and "list" or nil
end

---One line of JSON. Numbers read back exactly, and those that are not finite are null.
---@param value any
---@param order? string[] the keys that come first; the others follow sorted
---@return string
function M.encode(value, order)
  return core.json_text(value, order, OBJECT, M.null)
end

---Puts right what people type, outside strings: TRUE, False, and a comma after the last item.
---@param text string
---@return string text with each byte where it was
local function mended(text)
  local bare = text:gsub("\\.", "__"):gsub('"[^"]*"?', function(quoted)
    return ("_"):rep(#quoted)
  end)
  text = text:gsub("()([A-Za-z]+)", function(at, word)
    word = word:lower()
    return (word == "true" or word == "false") and bare:sub(at, at) ~= "_" and word
  end)
  return (text:gsub("(),", function(at)
    return bare:find("^,%s*[]}]", at) and " "
  end))
end

---Reads with one of the core's two readers, and gives a fault in our words.
---@param reader function
---@param text string
---@param ... any for the reader
---@return any result, string? fault
local function read(reader, text, ...)
  local result, fault, at, repeated = reader(text, ...)
  if fault then
    result, fault, at, repeated = reader(mended(text), ...)
  end
  if not fault then
    -- YAJL would read half of a surrogate pair as a question mark.
    local half = text:find("\\u", 1, true)
      and text:gsub("\\\\", "_"):gsub("\\u[dD][89abAB]%x%x\\u[dD][c-fC-F]", ""):match "\\u[dD][89a-fA-F]%x%x"
    if half then
      return nil, ("not JSON: %s is half a character"):format(half)
    elseif repeated then
      return nil, ("'%s' is given twice"):format(repeated)
    end
    return result
  elseif fault:find "trailing garbage" then
    return nil, "more follows the object"
  elseif fault:find "object key" and text:sub(1, at):find "%d,[%d.]+$" then
    return nil, "a value has no name: does a number have a comma for its decimal point?"
  end
  local cause = fault:gsub("^%a+ error: ", ""):gsub("%.?\n$", ""):gsub("premature EOF", "it ends too soon")
  return nil, ("not JSON: %s, near column %d"):format(cause, math.max(utf8.len(text, 1, at) or 0, 1))
end

---As `core.json_tokens`, with a fault in our words.
---@param text string
---@return boceto.JsonTokens? tokens, string? fault
function M.tokens(text)
  return read(core.json_tokens, text)
end

---The value in a text, with the keys of its objects in NFC and `null` for null. See `shape`.
---@param text string
---@param plain? boolean for tables without marks, keys as they are, and nil for null
---@return any value, string? message, string? code
function M.decode(text, plain)
  local value, fault
  if plain then
    value, fault = read(core.json_value, text)
  else
    value, fault = read(core.json_value, text, OBJECT, LIST, M.null)
  end
  if fault then
    return nil, fault, "syntax"
  end
  return value
end

return M
