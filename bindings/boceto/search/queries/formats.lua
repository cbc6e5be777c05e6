-- Rows as text: a table for people, CSV and JSON.
local columns = require "boceto.host.columns"
local core = require "boceto.core"
local csv = require "boceto.host.csv"
local json = require "boceto.host.json"
local tables = require "boceto.host.tables"

local M = {}

---Some columns of some rows.
---@class boceto.Grid
---@field rows table[]
---@field names string[]
---@field getters boceto.Getter[] one for each name

local NO_VALUE, MAX_DEPTH = {}, 8

---@param cell any
---@param depth? integer
---@return string
local function spell(cell, depth)
  if type(cell) ~= "table" then
    return math.type(cell) == "float" and core.number(cell) or cell == nil and "" or tostring(cell)
  elseif depth == MAX_DEPTH then -- a script's own rows may hold themselves
    return "…"
  end
  local items, inner = {}, (depth or 0) + 1
  for i = 1, #cell do
    items[i] = spell(cell[i], inner)
  end
  for _, key in ipairs(tables.keys(cell)) do
    items[#items + 1] = key .. " = " .. spell(cell[key], inner)
  end
  return table.concat(items, ", ")
end

---Makes a function that gives the text of a row's cell. Most cells repeat, so each is converted once.
---@param get boceto.Getter
---@param convert fun(cell: any): string
---@return fun(row: table): string
local function converter(get, convert)
  local known = { [NO_VALUE] = convert(nil) }
  local empty = convert {}
  return function(row)
    local cell = get(row)
    local text = known[cell == nil and NO_VALUE or cell]
    if text then
      return text
    elseif type(cell) == "table" then
      return next(cell) == nil and not getmetatable(cell) and empty or convert(cell)
    elseif cell == cell then
      known[cell] = convert(cell)
    end
    return known[cell] or convert(cell)
  end
end

---@param grid boceto.Grid
---@param separator string
---@param convert fun(cell: any, name: string): string
---@return string[] lines one for each row
local function lines_of(grid, separator, convert)
  local converters, lines, cells = {}, {}, {}
  for at, name in ipairs(grid.names) do
    converters[at] = converter(grid.getters[at], function(cell)
      return convert(cell, name)
    end)
  end
  for i = 1, #grid.rows do
    local row = grid.rows[i]
    for at = 1, #converters do
      cells[at] = converters[at](row)
    end
    lines[i] = table.concat(cells, separator)
  end
  return lines
end

---@param grid boceto.Grid
---@param most? integer rows
---@param width? integer characters in a cell
---@return string
function M.text(grid, most, width)
  local count, all, right = math.max(math.min(most or #grid.rows, #grid.rows), 0), {}, {}
  for at, name in ipairs(grid.names) do
    local cells, rows = { name }, grid.rows
    local text_of = converter(grid.getters[at], function(cell)
      right[at] = right[at] or type(cell) == "number"
      return width and columns.shortened(spell(cell), width) or spell(cell)
    end)
    for i = 1, count do
      cells[i + 1] = text_of(rows[i])
    end
    all[at] = cells
  end
  local aligned = columns.side_by_side(all, right)
  aligned[#aligned + 1] = count < #grid.rows and ("… %d more"):format(#grid.rows - count) or nil
  return grid.rows[1] and table.concat(aligned, "\n") or "(none)"
end

---@param grid boceto.Grid
---@return string
function M.csv(grid)
  local field = converter(spell, csv.field)
  local lines = lines_of(grid, ",", function(cell)
    return type(cell) == "table" and field(cell) or csv.field(cell)
  end)
  table.insert(lines, 1, table.concat(tables.map(grid.names, csv.field), ","))
  return table.concat(lines, "\n") .. "\n"
end

---@param grid boceto.Grid
---@return string
function M.json(grid)
  local lines = lines_of(grid, ", ", function(cell, name)
    local is_opaque = type(cell) == "function" or type(cell) == "userdata" or type(cell) == "thread"
    return json.encode(name) .. ": " .. json.encode(is_opaque and tostring(cell) or cell)
  end)
  return lines[1] and "[\n{" .. table.concat(lines, "},\n{") .. "}\n]\n" or "[]\n"
end

return M
