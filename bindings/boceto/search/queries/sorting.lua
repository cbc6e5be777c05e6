-- Sorts rows by one key. A column repeats its values, so only the different ones are compared.
local core = require "boceto.core"

local M = {}

local NO_VALUE = {}

---A new list, in which ties keep their order. Numbers and lists come before text, and rows with no value last.
---@param rows table[]
---@param get boceto.Getter
---@param descending boolean
---@return table[]
function M.by(rows, get, descending)
  local keys, counts, numbers, texts = {}, { [NO_VALUE] = 0 }, {}, {}
  for i = 1, #rows do
    local key = get(rows[i])
    if not counts[key] then
      if key == nil or key ~= key then
        key = NO_VALUE
      elseif type(key) == "table" then
        key = #key
      elseif type(key) ~= "number" then
        key = tostring(key)
      end
      if not counts[key] then
        counts[key] = 0
        table.insert(type(key) == "number" and numbers or texts, key)
      end
    end
    keys[i], counts[key] = key, counts[key] + 1
  end
  table.sort(numbers)

  local last, taken = {}, 0 -- by key, the place before that of its next row
  for _, values in ipairs { numbers, core.sorted(texts), { NO_VALUE } } do
    for i = 1, #values do
      local key = values[descending and #values + 1 - i or i]
      last[key], taken = taken, taken + counts[key]
    end
  end
  local sorted = table.move(rows, 1, #rows, 1, {})
  for i = 1, #rows do
    local place = last[keys[i]] + 1
    sorted[place], last[keys[i]] = rows[i], place
  end
  return sorted
end

return M
