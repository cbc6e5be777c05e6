-- Says what a test of a generator has compared, and why it has not compared the rest.
local protocol = require "boceto.generate.conformance.protocol"
local tables = require "boceto.host.tables"

local ALWAYS = { "ticks", "deliver", "saving" }
local OF_SCENARIOS = { scenarios = true, answers = true }

---@param harness boceto.EquippedHarness
---@param met table<string, true> the features that some case had a line for
---@return string[] compared
---@return { feature: string, reason: string }[] others
return function(harness, met)
  local compared, others = {}, {}
  for _, feature in ipairs(tables.append(tables.copy(ALWAYS), protocol.EDGES)) do
    if met[feature] then
      compared[#compared + 1] = feature
    elseif not OF_SCENARIOS[feature] then
      local reason = (harness.unclaimed or {})[feature] and "the target does not claim it"
        or (harness.plays[feature] or tables.position(ALWAYS, feature)) and "no case had it"
        or "the harness does not play it"
      others[#others + 1] = { feature = feature, reason = reason }
    end
  end
  return compared, others
end
