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

---Text of at most so many characters, which ends in "…" if it was cut.
---@param text string
---@param most integer
---@return string
function M.shortened(text, most)
  local is_long = #text > most and (utf8.len(text) or 0) > most
  return is_long and text:sub(1, utf8.offset(text, math.max(most, 1)) - 1) .. "…" or text
end

---Pads the cells of one column to one width, and puts each on one line. Most repeat, so each is done once.
---@param cells string[] changed in place
---@param to_right? boolean
local function pad(cells, to_right)
  local texts, widths, widest = {}, {}, 0
  for i = 1, #cells do
    local cell = cells[i]
    if not texts[cell] then
      local is_plain = not cell:find "[^ -~]"
      texts[cell] = is_plain and cell or M.harmless((cell:gsub("%s*[\t\r\n]%s*", " ")))
      widths[cell] = is_plain and #cell or core.width(texts[cell])
      widest = math.max(widest, widths[cell])
    end
  end
  for cell, text in pairs(texts) do
    local padding = (" "):rep(widest - widths[cell])
    texts[cell] = to_right and padding .. text or text .. padding
  end
  for i = 1, #cells do
    cells[i] = texts[cells[i]]
  end
end

---Columns of one length, as lines.
---@param columns string[][] used up
---@param right? table<integer, boolean> those that align to the right
---@return string[]
function M.side_by_side(columns, right)
  for at, cells in ipairs(columns) do
    pad(cells, right and right[at])
  end
  local lines, line = {}, {}
  for i = 1, #(columns[1] or lines) do
    for at = 1, #columns do
      line[at] = columns[at][i]
    end
    lines[i] = table.concat(line, "  "):match "^.*%S" or ""
  end
  return lines
end

---Rows as lines, with the columns aligned. Each cell is put on one line.
---@param rows any[][]
---@param right? table<integer, boolean> the columns that align to the right
---@return string[]
function M.align(rows, right)
  local columns, count = {}, 1
  for _, row in ipairs(rows) do
    count = math.max(count, #row)
  end
  for at = 1, count do
    columns[at] = {}
    for i, row in ipairs(rows) do
      columns[at][i] = at <= #row and tostring(row[at]) or ""
    end
  end
  return M.side_by_side(columns, right)
end

return M
