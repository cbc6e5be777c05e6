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
  return (text:gsub("(([`'\"]).-%2)", function(quoted)
    return ("_"):rep(#quoted)
  end))
end

return M
