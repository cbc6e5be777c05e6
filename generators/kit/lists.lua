-- Makes one list of several.
local M = {}

---One of the lists of some units, without the items whose `key` an earlier one has.
---@param units kit.Unit[]
---@param field string
---@param key string
---@return any[]
function M.union(units, field, key)
  local items, seen = {}, {}
  for _, made in ipairs(units) do
    for _, item in ipairs(made[field]) do
      items[#items + 1], seen[item[key]] = not seen[item[key]] and item or nil, true
    end
  end
  return items
end

---The texts between commas, less any that is false, nil or empty.
---@param ... string|false|nil
---@return string
function M.commas(...)
  local all = ""
  for i = 1, select("#", ...) do
    local text = select(i, ...)
    if text and text ~= "" then
      all = all == "" and tostring(text) or all .. ", " .. text
    end
  end
  return all
end

return M
