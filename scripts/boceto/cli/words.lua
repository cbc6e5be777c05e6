-- Phrases that several commands print.
local M = {}

---Such as "1 tick" or "3 ticks".
---@param count integer
---@param noun string
---@return string
function M.counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---Such as "a, b and 3 more".
---@param names (string|integer)[]
---@param most integer
---@return string
function M.some(names, most)
  local rest = #names > most and (" and %d more"):format(#names - most) or ""
  return table.concat(names, ", ", 1, math.min(#names, most)) .. rest
end

---A number with at most three decimals.
---@param number number
---@return string
function M.rounded(number)
  return (("%.3f"):format(number):gsub("%.?0+$", ""))
end

---The name of a behaviour, with the path if the hit is a part of it.
---@param hit boceto.Hit
---@return string
function M.hit(hit)
  return hit.path and hit.name .. ": " .. hit.path or hit.name
end

---@param change { before?: string, after?: string } of a file or a line
---@return "added"|"removed"|"changed"
function M.change(change)
  return not change.before and "added" or not change.after and "removed" or "changed"
end

---Paths to active leaves, as "Alive > Legs > Stand, Arms > Aim": each without what it shares with the one before.
---@param leaves string[][]
---@return string
function M.leaves(leaves)
  local texts = {}
  for i, path in ipairs(leaves) do
    local first, before = 1, leaves[i - 1] or {}
    while first < #path and path[first] == before[first] do
      first = first + 1
    end
    texts[i] = table.concat(path, " > ", first)
  end
  return table.concat(texts, ", ")
end

return M
