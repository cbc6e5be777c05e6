-- Text laid out in columns, for a terminal.
local core = require "boceto.core"

local M = {}

---Control characters in a name or a description must not drive the terminal.
---@param text string
---@return string
function M.harmless(text)
  if not core.has_control(text) or text:match "^[ -~\n]*()" > #text then -- both far quicker than a search
    return text
  end
  return (text:gsub("[\0-\8\11-\31\127]", "\u{FFFD}"):gsub("\194[\128-\159]", "\u{FFFD}"))
end

---Rows as lines, with the columns aligned. Each cell is put on one line.
---@param rows any[][]
---@param right? table<integer, boolean> the columns that align to the right
---@return string[]
function M.align(rows, right)
  local texts, widths, widest = {}, {}, {} -- the first two by cell, since a long table repeats most
  for _, row in ipairs(rows) do
    for column = 1, #row do
      local cell = tostring(row[column])
      if not texts[cell] then
        texts[cell] = cell:find "[^ -~]" and M.harmless((cell:gsub("%s*[\t\r\n]%s*", " "))) or cell
        widths[cell] = core.width(texts[cell])
      end
      if widths[cell] > (widest[column] or -1) then
        widest[column] = widths[cell]
      end
    end
  end
  local padded, lines, line = {}, {}, {}
  for column in ipairs(widest) do
    padded[column] = {}
  end
  for i, row in ipairs(rows) do
    for column = 1, #row do
      local cell = tostring(row[column])
      if not padded[column][cell] then
        local padding = (" "):rep(widest[column] - widths[cell])
        padded[column][cell] = right and right[column] and padding .. texts[cell] or texts[cell] .. padding
      end
      line[column] = padded[column][cell]
    end
    lines[i] = table.concat(line, "  ", 1, #row):match "^.*%S" or ""
  end
  return lines
end

return M
