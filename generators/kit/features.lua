-- The features of the language that the lowering has, and the refusal of a plan that has others.
local refuse = require "kit.refuse"

local M = {}

---@type string[]
M.lowered = {
  "functions",
  "vectors",
  "sensors",
  "constants",
  "events",
  "precedence",
  "settle",
  "regions",
  "markers",
}

---@param plan boceto.Plan
---@param known string[]
---@param who string what has only those
function M.check(plan, known, who)
  local lacking = {}
  for feature in pairs(plan.features) do
    lacking[feature] = true
  end
  for _, feature in ipairs(known) do
    lacking[feature] = nil
  end
  local words = {}
  for feature in pairs(lacking) do
    words[#words + 1] = feature
  end
  table.sort(words)
  if words[1] then
    local text = "'%s' uses %s, which %s cannot generate (choose another target, or do without)"
    refuse(text:format(plan.name, table.concat(words, " and "), who), plan.root)
  end
end

return M
