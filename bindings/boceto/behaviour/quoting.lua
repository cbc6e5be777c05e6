-- Quotes in the text of an expression: backticks around a name, and either quote around a symbol. In
-- each, the mark itself is written twice.
local M = {}

---What is inside a quoted word. Any other text is given as it is.
---@param word string
---@param marks? string those that count; by default all three
---@return string
function M.unquote(word, marks)
  local mark, inside = word:match("^([" .. (marks or "`'\"") .. "])(.*)%1$")
  return mark and (inside:gsub(mark .. mark, mark)) or word
end

---The same text with all that is quoted blanked, so that its punctuation is not syntax.
---@param text string
---@return string
function M.mask(text)
  local pieces, kept, open = {}, 1, text:find "[`'\"]"
  while open do
    local close = text:find(text:sub(open, open), open + 1, true)
    if close then
      pieces[#pieces + 1], kept = text:sub(kept, open - 1) .. ("_"):rep(close - open + 1), close + 1
    end
    open = text:find("[`'\"]", (close or open) + 1)
  end
  return table.concat(pieces) .. text:sub(kept)
end

return M
