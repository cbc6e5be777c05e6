-- The words of an unfinished command line, read and written by the quoting rules of a shell.
local M = {}

---Splits a line and takes its quoting off. Nothing is expanded, but for "~/" in a finished word.
---@param line string
---@return string[] words the last is the one being typed, and may be empty
---@return string? quote the one that is still open
function M.split(line)
  local words, word, quote, escaped, is_home = {}, nil, nil, false, false
  for at = 1, #line do
    local char = line:sub(at, at)
    if escaped then
      local literal = quote and not char:find '[$`"\\\n]' and "\\" or ""
      word, escaped = char == "\n" and word or (word or "") .. literal .. char, false
    elseif char == "\\" and quote ~= "'" then
      escaped = true
    elseif char == quote then
      quote = nil
    elseif not quote and char:find "['\"]" then
      word, quote = word or "", char
    elseif not quote and char:find "[ \t\n]" then
      words[#words + 1] = word and is_home and (os.getenv "HOME" or "~") .. word:sub(2) or word
      word, is_home = nil, false
    else
      is_home = is_home or not word and line:sub(at, at + 1) == "~/"
      word = (word or "") .. char
    end
  end
  words[#words + 1] = word or ""
  return words, quote
end

---Text for readline to insert, so that bash reads it as it is.
---@param text string
---@param quote? string the one that is open there, which readline closes
---@return string
function M.quote(text, quote)
  if not quote then
    return (text:gsub("[^%w_%-+.,/%%\128-\255]", "\\%0"))
  end
  text = quote == "'" and text:gsub("'", [['\'']]) or text:gsub('[$`"\\]', "\\%0"):gsub("!", [["\!"]])
  -- Readline takes a quote at either end for the one that opens or closes the word.
  return (text:sub(1, 1) == quote and quote or "") .. text .. (text:sub(-1) == quote and quote or "")
end

return M
