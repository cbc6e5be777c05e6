-- The result of a query: a list of plain rows that can be narrowed, and prints as a table.
local columns = require "boceto.host.columns"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local filters = require "boceto.search.queries.filter"
local methods = require "boceto.host.methods"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Heading
---@field shown string[] the columns that print
---@field others string[] those that can be asked for too; each may be a key of a row's `properties`

---A list of rows. Its methods leave it as it is, and those that give rows can be chained.
---@class boceto.Rows
---@field [integer] table
local Rows = {}

local metatable = { __name = "boceto.Rows", __index = Rows }

-- Kept apart, so that the list holds only its rows.
---@type table<boceto.Rows, boceto.Heading>
local headings = setmetatable({}, { __mode = "k" })

---@param list table[]
---@param heading boceto.Heading
---@return boceto.Rows
function M.new(list, heading)
  headings[list] = heading
  return (setmetatable(list, metatable))
end

---@param self boceto.Rows
---@return boceto.Heading
local function heading_of(self)
  return headings[self] or failure.misuse "not the rows of a query (call their methods with a colon)"
end

---@param self boceto.Rows
---@param name string
---@return boceto.Getter
local function column(self, name)
  local heading = heading_of(self)
  local known = table.move(heading.others, 1, #heading.others, #heading.shown + 1, tables.copy(heading.shown))
  name = type(name) == "string" and core.normalise(name) or tostring(name)
  failure.choice("column", name, known)
  return function(row)
    local cell = row[name]
    if cell == nil and row.properties then
      return row.properties[name]
    end
    return cell
  end
end

---@param cell any
---@return string
local function spell(cell)
  if type(cell) == "table" then
    local items = tables.map(cell, spell)
    for _, key in ipairs(tables.keys(cell)) do
      items[#items + 1] = key .. " = " .. spell(cell[key])
    end
    return table.concat(items, ", ")
  end
  return math.type(cell) == "float" and core.number(cell) or cell == nil and "" or tostring(cell)
end

---The rows that pass a test. A list equals each of its members, and counts as its length.
---
---    repo:behaviours():where "states > 3 and actions == 'Kick'"
---    repo:states():where { kind = "empty" }
---    repo:nodes():where(function(node) return node.path:find "^Fight" end)
---@param filter boceto.Filter
---@return boceto.Rows
function Rows:where(filter)
  local heading, kept = heading_of(self), {}
  local test = filters.test(filter, function(name)
    return column(self, name)
  end)
  for i = 1, #self do
    if test(self[i]) then
      kept[#kept + 1] = self[i]
    end
  end
  return M.new(kept, heading)
end

---Sorts by columns, or by functions of a row. "-" before a name puts the greatest first. Rows with no
---value go last, and ties keep their order.
---
---    repo:behaviours():sort("-states", "name")
---@param ... string|boceto.Getter
---@return boceto.Rows
function Rows:sort(...)
  local heading, keys, order = heading_of(self), {}, {}
  for i, key in ipairs { ... or heading.shown[1], select(math.min(2, select("#", ...) + 1), ...) } do
    local descending = type(key) == "string" and key:match "^%-(.+)"
    local get = type(key) == "function" and key or column(self, descending or key --[[@as string]])
    keys[i] = { descending = descending and true or false }
    for position, row in ipairs(self) do
      local cell = get(row)
      keys[i][position] = filters.amount(cell) or cell ~= nil and tostring(cell) or nil
    end
  end
  for position in ipairs(self) do
    order[position] = position
  end
  table.sort(order, function(first, second)
    for _, key in ipairs(keys) do
      local a, b = key[first], key[second]
      if type(a) ~= type(b) then
        return b == nil or a ~= nil and type(a) == "number"
      elseif a ~= b then
        return core.precedes(a, b) ~= key.descending
      end
    end
    return first < second
  end)
  return M.new(
    tables.map(order, function(position)
      return self[position]
    end),
    heading
  )
end

---A row for each value of a column, with its `count` and its `rows`, the commonest first. A row whose
---cell is a list joins the group of each member.
---
---    repo:transitions():group "sensors"
---@param key string|boceto.Getter a function's results go in the column `value`
---@return boceto.Rows
function Rows:group(key)
  local heading, none = heading_of(self), {}
  local get = type(key) == "function" and key or column(self, key --[[@as string]])
  local name = type(key) == "string" and key ~= "count" and key ~= "rows" and key or "value"
  local groups, by_value = {}, {}
  for _, row in ipairs(self) do
    local cell = get(row)
    for _, value in ipairs(type(cell) == "table" and cell or { cell == nil and none or cell }) do
      local group = by_value[value]
      if not group then
        group = { count = 0, rows = M.new({}, heading) }
        if value ~= none then
          group[name] = value
        end
        groups[#groups + 1], by_value[value] = group, group
      end
      group.count = group.count + 1
      group.rows[group.count] = row
    end
  end
  return M.new(groups, { shown = { name, "count" }, others = { "rows" } }):sort("-count", name)
end

---How many rows there are, or how many pass a test.
---@param filter? boceto.Filter
---@return integer
function Rows:count(filter)
  heading_of(self)
  return #(filter and self:where(filter) or self)
end

---The first rows.
---@param count? integer by default 10
---@return boceto.Rows
function Rows:top(count)
  local heading = heading_of(self)
  failure.expect("the count", count, "number?")
  return M.new(table.move(self, 1, math.floor(math.min(count or 10, #self)), 1, {}), heading)
end

---The rows with only these columns, which are then the ones that print.
---
---    repo:behaviours():select("name", "Attacker")
---@param ... string
---@return boceto.Rows
function Rows:select(...)
  local names, selected = ... and { ... } or heading_of(self).shown, {}
  for i in ipairs(self) do
    selected[i] = {}
  end
  for _, name in ipairs(names) do
    local get, key = column(self, name), core.normalise(name)
    for i = 1, #self do
      selected[i][key] = get(self[i])
    end
  end
  return M.new(selected, { shown = tables.map(names, core.normalise), others = {} })
end

---The different values of a column as a plain list, in the order of the rows.
---
---    repo:uses("sensor", "canKick"):values "behaviour"
---@param name string
---@return any[]
function Rows:values(name)
  local get, values, seen = column(self, name), {}, {}
  for _, row in ipairs(self) do
    local cell = get(row)
    for _, value in ipairs(type(cell) == "table" and cell or { cell }) do
      if not seen[value] then
        values[#values + 1], seen[value] = value, true
      end
    end
  end
  return values
end

---The total of a column.
---@param name string
---@return number
function Rows:sum(name)
  local get, total = column(self, name), 0
  for _, row in ipairs(self) do
    total = total + (filters.amount(get(row)) or 0)
  end
  return total
end

---@param self boceto.Rows
---@return string
function metatable.__tostring(self)
  local shown, right = heading_of(self).shown, {}
  local lines, getters = { shown }, {}
  for position, name in ipairs(shown) do
    getters[position] = column(self, name)
  end
  for i, row in ipairs(self) do
    local line = { table.unpack(shown) }
    for position = 1, #shown do
      local cell = getters[position](row)
      if type(cell) ~= "string" then
        cell, right[position] = spell(cell), right[position] or type(cell) == "number"
      end
      line[position] = cell
    end
    lines[i + 1] = line
  end
  return self[1] and table.concat(columns.align(lines, right), "\n") or "(none)"
end

methods.guard(Rows)

return M
