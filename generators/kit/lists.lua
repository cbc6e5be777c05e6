-- Lists that are made from those of several units.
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

return M
