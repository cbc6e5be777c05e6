-- One similarity out of those of several properties. docs/properties.md has the formulas.
local M = {}

---The weights are positive and add up to 1.
---@alias boceto.Aggregation fun(similarities: number[], weights: number[], order: number): number

---@type boceto.Aggregation
function M.mean(similarities, weights)
  local sum = 0
  for i = 1, #weights do
    sum = sum + weights[i] * similarities[i]
  end
  return sum
end

---@type boceto.Aggregation
function M.geometric(similarities, weights)
  local product = 1
  for i = 1, #weights do
    product = product * similarities[i] ^ weights[i]
  end
  return product
end

---@type boceto.Aggregation
function M.minkowski(similarities, weights, order)
  -- Powers are taken of fractions of the largest, so that a high order does not round all to zero.
  local largest, sum = math.max(table.unpack(similarities)), 0
  for i = 1, largest > 0 and #weights or 0 do
    sum = sum + weights[i] * (similarities[i] / largest) ^ order
  end
  return largest * sum ^ (1 / order)
end

---@type boceto.Aggregation
function M.quadratic(similarities, weights)
  return M.minkowski(similarities, weights, 2)
end

---@type boceto.Aggregation
function M.max(similarities, weights)
  local best = 0
  for i = 1, #weights do
    best = math.max(best, weights[i] * similarities[i])
  end
  return best / math.max(table.unpack(weights))
end

---@type boceto.Aggregation
function M.min(similarities, weights)
  local worst = 0
  for i = 1, #weights do
    worst = math.max(worst, weights[i] * (1 - similarities[i]))
  end
  return 1 - worst / math.max(table.unpack(weights))
end

return M
