-- Text laid out in columns, for a terminal.
local core = require "boceto.core"

local M = {}

---Control characters in a name or a description must not drive the terminal.
---@param text string
---@return string
function M.harmless(text)
  return (text:gsub("[\0-\8\11-\31\127]", "\u{FFFD}"):gsub("\194[\128-\159]", "\u{FFFD}"))
end

---Rows as lines, with the columns aligned. Each cell is put on one line.
---@param rows any[][]
---@param right? table<integer, boolean> the columns that align to the right
---@return string[]
function M.align(rows, right)
  local cells, widths, lines = {}, {}, {}
  for i, row in ipairs(rows) do
    cells[i] = {}
    for column, cell in ipairs(row) do
      cells[i][column] = M.harmless((tostring(cell):gsub("%s*[\t\r\n]%s*", " ")))
      widths[column] = math.max(widths[column] or 0, core.width(cells[i][column]))
    end
  end
  for i, row in ipairs(cells) do
    for column, cell in ipairs(row) do
      local padding = (" "):rep(widths[column] - core.width(cell))
      row[column] = right and right[column] and padding .. cell or cell .. padding
    end
    lines[i] = table.concat(row, "  "):match "^.*%S" or ""
  end
  return lines
end

return M
