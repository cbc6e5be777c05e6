-- Cutting up the text of a sketch, in which a name may be quoted with backticks.
local M = {}

---@param text string
---@return string
local function trim(text)
  return text:find "%S" and text:match "^%s*(.*%S)" or ""
end

---@param text string
---@return string
local function blank(text)
  return ("_"):rep(#text)
end

---The same text with quoted names blanked, so that their punctuation is not syntax.
---@param text string
---@return string
function M.mask(text)
  return (text:gsub("`[^`\n]*`", blank))
end

---Cuts at a pattern, except inside backticks, and trims the pieces.
---@param text string
---@param separator string
---@param most? integer pieces; the last has all the rest
---@return string[]
function M.split(text, separator, most)
  local masked, pieces, start = M.mask(text), {}, 1
  if separator == "," then
    masked = masked:gsub("%([^()]*%)", blank)
  end
  while true do
    local first, last = masked:find(separator, start)
    if not first or #pieces + 1 == most then
      pieces[#pieces + 1] = trim(text:sub(start))
      return pieces
    end
    pieces[#pieces + 1], start = trim(text:sub(start, first - 1)), last + 1
  end
end

---@param text string
---@param patterns string[]
---@return boolean
function M.matches(text, patterns)
  for _, pattern in ipairs(patterns) do
    if text:find(pattern) then
      return true
    end
  end
  return false
end

return M
