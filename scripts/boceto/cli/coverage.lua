-- Coverage as text, for `debug`, `test` and `profile`.
local M = { GROUPS = { "states", "transitions", "nodes" } }

---A state's or a node's label, or a transition as an arrow.
---@param item boceto.Covered|boceto.Verdict
---@return string
function M.title(item)
  return item.transition and item.label .. " --> " .. (item.target or "(stays)") or item.label
end

---Such as "2/2 states, 1/2 transitions".
---@param coverage boceto.Coverage
---@return string
function M.summary(coverage)
  local parts = {}
  for _, group in ipairs(M.GROUPS) do
    local tally = coverage[group]
    parts[#parts + 1] = tally.total > 0 and ("%d/%d %s"):format(tally.covered, tally.total, group) or nil
  end
  return table.concat(parts, ", ")
end

---Such as "  never fired: A --> B when seen".
---@param verb string
---@param item boceto.Covered
---@return string
function M.gap(verb, item)
  local on = item.on and " on " .. table.concat(item.on, ", ") or ""
  local when = item.when and " when " .. item.when:gsub("%s+", " ") or ""
  return "  never " .. verb .. ": " .. M.title(item) .. on .. when
end

---A line for each thing that was not covered.
---@param coverage boceto.Coverage
---@return string[]
function M.gaps(coverage)
  local lines, verbs = {}, { states = "entered", transitions = "fired", nodes = "ran" }
  for _, group in ipairs(M.GROUPS) do
    for _, item in ipairs(coverage[group].items) do
      lines[#lines + 1] = item.count == 0 and M.gap(verbs[group], item) or nil
    end
  end
  return lines
end

return M
