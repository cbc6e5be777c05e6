-- Ready-made costs that a query may choose instead of the defaults: `boceto.costs`, and `--costs NAME`.
local tables = require "boceto.host.tables"

-- The most that the sensors which a sketch leaves out of one transition can cost.
local OMISSION = 0.1

---The share of the drawn sensors that the case has, less a little for those that it has besides.
---@type boceto.LabelSimilarity
local function coverage(drawn, stored)
  local shared = 0
  for _, sensor in ipairs(drawn) do
    shared = shared + (tables.position(stored, sensor) and 1 or 0)
  end
  return shared > 0 and shared / #drawn * (1 - OMISSION * (1 - shared / #stored)) or 0
end

return {
  ---For a sketch whose transitions name only some of their sensors.
  ---@type boceto.Costs
  partial = { edge_similarity = coverage },
}
