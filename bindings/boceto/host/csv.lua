-- Values as the fields of a CSV file, in which text stays text when a spreadsheet opens it.
local core = require "boceto.core"

local M = {}

-- A spreadsheet converts these even between quotes. They are set against the text in lower case.
local CONVERTED = {
  "^[\t\r\n']", -- and the mark itself, so that taking one off always gives the text back
  "^[=+@-]", -- a formula
  "^\239\188[\139\141\157\160]", -- likewise, in the full-width forms of + - = @
  "^[ .,($]*%d[%d%p eapmt\128-\255]*$", -- a number, an amount, a date or a time
  "^\194[\163\165][%d%p ]+$", -- in pounds or yen
  "^€[%d%p ]+$",
  "^true *$",
  "^false *$",
  "^#[a-z][a-z/0]+[!?]? *$", -- an error, such as #N/A
}
local MONTHS = " january february march april may june july august september october november december"

---@param text string
---@return boolean
local function is_converted(text)
  local bare = text:lower():match "^ *(.*)"
  for _, pattern in ipairs(CONVERTED) do
    if bare:find(pattern) then
      return true
    end
  end
  local word = bare:find "%d" and bare:match "^[%d ,./-]*([a-z][a-z][a-z]+)[%d ,./-]*$" -- such as "Mar 1"
  return word and MONTHS:find(" " .. word, 1, true) ~= nil or false
end

---Text is always in quotes, and numbers and booleans never are. Nothing, or an empty text, is an empty field.
---@param value any
---@return string
function M.field(value)
  if value == nil or value == "" then
    return ""
  elseif type(value) == "number" and value - value == 0 then
    return math.type(value) == "float" and core.number(value) or tostring(value)
  elseif type(value) == "boolean" then
    return tostring(value)
  end
  local text = tostring(value)
  return (is_converted(text) and "\"'" or '"') .. text:gsub('"', '""') .. '"'
end

return M
