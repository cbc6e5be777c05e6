-- Values of properties as text, which is how files and the command line hold them.
local core = require "boceto.core"
local tables = require "boceto.host.tables"

local M = {}

---@param text string
---@return string
function M.trim(text)
  return text:match(".*%S", text:find "%S" or #text + 1) or ""
end

---The members of `a, b` or `{a, b}`. One that holds a comma is in double quotes, with its own doubled.
---@param text string
---@return string[]? members nil if a quote is left open
function M.members(text)
  text = M.trim(text)
  local members, held, quotes = {}, {}, 0
  for piece in ((text:match "^{(.*)}$" or text:match "^%[(.*)%]$" or text) .. ","):gmatch "([^,]*)," do
    held[#held + 1], quotes = piece, quotes + select(2, piece:gsub('"', ""))
    if quotes % 2 == 0 or #held == 1 and M.trim(piece):sub(1, 1) ~= '"' then
      local member = M.trim(table.concat(held, ","))
      local quoted = member:match '^"(.*)"$'
      members[#members + 1] = quoted and quoted:gsub('""', '"') or member ~= "" and member or nil
      held, quotes = {}, 0
    end
  end
  return not held[1] and members or nil
end

---@param value any
---@return string? text nil unless it is a string, a boolean or a finite number
function M.word(value)
  if type(value) == "number" then
    return value - value == 0 and core.number(value) or nil
  end
  return (type(value) == "string" or type(value) == "boolean") and tostring(value) or nil
end

---A word as it is, a list as `a, b`, and `{ min = 1, max = 3 }` as `1..3`.
---@param value any
---@return string? text nil for anything else
function M.write(value)
  if type(value) ~= "table" then
    return M.word(value)
  elseif type(value.min) == "number" and type(value.max) == "number" then
    local min, max = M.word(value.min), M.word(value.max)
    return #tables.keys(value) + #value == 2 and min and max and min .. ".." .. max or nil
  end
  local words = {}
  for _ in pairs(value) do
    local word = M.word(value[#words + 1])
    if not word then
      return nil
    end
    words[#words + 1] = word:find '[,"{[]' and '"' .. word:gsub('"', '""') .. '"' or word
  end
  return table.concat(words, ", ")
end

return M
