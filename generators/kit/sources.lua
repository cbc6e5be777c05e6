-- Tables of text as one line, for what an importer keeps in a part's `sources` and a generator reads back:
-- `Wait (msec=5 name='a b')` is { "Wait", { msec = "5", name = "a b" } }.
local M = {}

local MAX_DEPTH = 600
local BARE = "[^\0-\32\127-\255()='\\]+"

---@param text string
---@return string
local function word(text)
  if text:find("^" .. BARE .. "$") then
    return text
  end
  local escaped = text:gsub("[\0-\31\127'\\]", function(character)
    return ("\\%d;"):format(character:byte())
  end)
  return "'" .. escaped .. "'"
end

---@param value table whose keys are positions or text
---@return string
function M.encode(value)
  local items, keys = {}, {}
  local function item(inner)
    return type(inner) == "table" and "(" .. M.encode(inner) .. ")" or word(tostring(inner))
  end
  for i, inner in ipairs(value) do
    items[i] = item(inner)
  end
  for key in pairs(value) do
    keys[#keys + 1] = type(key) == "string" and key or nil
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    items[#items + 1] = word(key) .. "=" .. item(value[key])
  end
  return table.concat(items, " ")
end

---@param text string
---@param at integer
---@return string? word, integer? after
local function read_word(text, at)
  local quoted, after = text:match("^'([^']*)'()", at)
  if not quoted then
    return text:match("^(" .. BARE .. ")()", at)
  end
  return quoted:gsub("\\(%d%d?%d?);", function(code)
    return tonumber(code) < 128 and string.char(code) or nil
  end),
    after
end

---@param text? string
---@return table? value nil if the text is damaged. All that is not a table in it is text.
function M.decode(text)
  local open, at = { {} }, text and text:find "[^ ]"
  while text and at do
    local top, found, after = open[#open], read_word(text, at)
    local key = #top + 1 ---@type string|integer
    if found and after and text:sub(after, after) == "=" then
      key, at = found, after + 1
      found, after = read_word(text, at)
    end
    local sign = text:sub(at, at)
    if found then
      top[key] = found
    elseif sign == "(" and #open < MAX_DEPTH then
      top[key] = {}
      open[#open + 1] = top[key]
    elseif sign == ")" and open[2] and type(key) == "number" then
      open[#open] = nil
    else
      return nil
    end
    at = text:find("[^ ]", after or at + 1)
  end
  return text and not open[2] and open[1] or nil
end

return M
