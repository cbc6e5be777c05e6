-- How the REPL prints results: by their own `__tostring`, as a table of rows, or as Lua.
local cli = require "cli"
local strings = require "boceto.tools.strings"
local words = require "cli.words"

local WIDTH, MAX_DEPTH, MAX_ITEMS, MAX_CELL = 100, 4, 200, 60
local MAX_ROWS, MAX_LINES = 40, 300

---@param value any
---@return boolean
local function is_query(value)
  return (debug.getmetatable(value) or {}).__name == "boceto.Rows"
end

---@param value any
---@return boolean
local function is_plain(value)
  local metatable = debug.getmetatable(value)
  return type(value) == "table" and not (metatable and (metatable.__tostring or metatable.__name))
end

---The keys that are not positions in the list: "name" first, and the rest in order.
---@param value table
---@return any[]
local function other_keys(value)
  local keys, length = {}, rawlen(value)
  for key in next, value do
    if math.type(key) ~= "integer" or key < 1 or key > length then
      keys[#keys + 1] = key
    end
  end
  table.sort(keys, function(a, b)
    if type(a) ~= type(b) then
      return type(a) < type(b)
    elseif type(a) == "number" then
      return a < b
    end
    return b ~= "name" and (a == "name" or tostring(a) < tostring(b))
  end)
  return keys
end

---@param value any
---@param depth integer
---@param open table<table, boolean> the tables that hold it
---@return string
local function literal(value, depth, open)
  if type(value) == "string" and depth > 2 and #value > 3 * WIDTH and value:find "\n" then -- such as a whole file
    return words.counted(select(2, value:gsub("[^\n]+", "")), "line") .. " of text"
  elseif type(value) == "string" then
    return (("%q"):format(value):gsub("\\\n", "\\n"))
  elseif is_query(value) then
    return words.counted(#value, "row")
  elseif not is_plain(value) then
    return tostring(value):match "[^\n]*"
  elseif next(value) == nil then
    return "{}"
  elseif open[value] or depth > MAX_DEPTH then
    return "{…}"
  end
  open[value] = true
  local items, keys, length = {}, other_keys(value), rawlen(value)
  local most = depth == 1 and MAX_ITEMS or MAX_ROWS
  for i = 1, math.min(length + #keys, most) do
    local key = i <= length and i or keys[i - length]
    local is_word = type(key) == "string" and key:find "^[%a_][%w_]*$"
    local label = i <= length and ""
      or (is_word and key or "[" .. literal(key, MAX_DEPTH + 1, open) .. "]") .. " = "
    items[i] = label .. literal(rawget(value, key), depth + 1, open)
  end
  open[value] = nil
  items[#items + 1] = length + #keys > most and ("… %d more"):format(length + #keys - most) or nil
  local line, indent = "{ " .. table.concat(items, ", ") .. " }", ("  "):rep(depth - 1)
  if #line + #indent <= WIDTH and not line:find "\n" then
    return line
  end
  return ("{\n  %s%s,\n%s}"):format(indent, table.concat(items, ",\n  " .. indent), indent)
end

---@param value any
---@param test fun(item: table): any
---@return boolean
local function is_list_of(value, test)
  if not is_plain(value) or rawlen(value) == 0 or other_keys(value)[1] ~= nil then
    return false
  end
  for i = 1, rawlen(value) do
    if not (is_plain(value[i]) and test(value[i])) then
      return false
    end
  end
  return true
end

---@param item table
local function is_hit(item)
  return item.name and item.similarity and item.scores and item.states
end

---Whether it has only named fields, each of which fits a cell.
---@param item table
local function is_row(item)
  for key, field in next, item do
    if type(key) ~= "string" or type(field) == "table" then
      return false
    end
  end
  return next(item) ~= nil
end

---@param list table[]
local function print_rows(list)
  local columns, shown = {}, math.min(#list, MAX_ITEMS)
  for i = 1, shown do
    for key in next, list[i] do
      columns[key] = true
    end
  end
  local rows = { other_keys(columns) }
  for i = 1, shown do
    rows[i + 1] = {}
    for position, column in ipairs(rows[1]) do
      local cell = list[i][column] == nil and "" or tostring(list[i][column])
      rows[i + 1][position] = strings.shortened(cell, MAX_CELL)
    end
  end
  cli.table(rows)
  if #list > shown then
    cli.print(("… %d more"):format(#list - shown))
  end
end

---@param value any
---@return string
local function brief(value)
  if is_query(value) then
    local advice = #value > MAX_ROWS and (" (print(_) shows all %d)"):format(#value) or ""
    return value:text { most = MAX_ROWS, width = WIDTH } .. advice
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local text = is_plain(value) and literal(value, 1, {}) or tostring(value)
  local cut = 0 ---@type integer?
  for _ = 1, MAX_LINES do
    cut = cut and text:find("\n", cut + 1, true)
  end
  if not cut then
    return text
  end
  local more = words.counted(select(2, text:sub(cut):gsub("\n", "")), "more line")
  local advice = is_plain(value) and "look at a part of _" or "print(_) shows them"
  return ("%s… %s (%s)"):format(text:sub(1, cut), more, advice)
end

---@param results { n: integer, [integer]: any }
return function(results)
  if results.n == 1 and is_list_of(results[1], is_hit) then
    return require("cli.searching").print_hits(results[1])
  elseif results.n == 1 and is_list_of(results[1], is_row) then
    return print_rows(results[1])
  end
  local texts = {}
  for i = 1, results.n do
    texts[i] = brief(results[i])
  end
  cli.print(cli.harmless(table.concat(texts, "\t")))
end
