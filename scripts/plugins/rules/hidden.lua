local machines = require "boceto.solver.machines"

---As few of the rivals as still keep a transition from firing.
---@param analysis boceto.Machines
---@param edge boceto.Edge
---@param rivals boceto.Edge[]
---@return boceto.Edge[]
local function culprits(analysis, edge, rivals)
  for i = #rivals, 1, -1 do
    local rival = table.remove(rivals, i)
    if not analysis:hide(rivals, edge) then
      table.insert(rivals, i, rival)
    end
  end
  return rivals
end

---Those of the edges that are, or are not, the behaviour's own.
---@param edges boceto.Edge[]
---@param own? true
---@return boceto.Edge[]
local function only(edges, own)
  local kept = {}
  for _, edge in ipairs(edges) do
    kept[#kept + 1] = edge.own == own and edge or nil
  end
  return kept
end

---@param check boceto.Check
---@param state boceto.Part
---@param edge boceto.Edge
---@return boolean reported
local function examine(check, state, edge)
  local analysis, rivals = machines.of(check.plan), machines.rivals(state, edge)
  -- What is dead without this behaviour's transitions is another rule's finding, or another behaviour's.
  if analysis:hide(only(rivals, nil), edge) then
    return false
  end
  rivals = culprits(analysis, edge, rivals)
  local names = {}
  for i, rival in ipairs(rivals) do
    names[i] = rival.label
  end
  local at = edge.own and edge or only(rivals, true)[1]
  local values = analysis:sensors { { edge.when, true } }
  check.report(at, {
    code = "hidden-transition",
    message = ("%s%s never fires: %s is tested first, and is true whenever it is"):format(
      edge.label,
      edge.own and "" or ", in a behaviour used here,",
      table.concat(names, " or ")
    ),
    advice = "reorder the transitions, or narrow a condition",
    values = values,
    inputs = values and analysis:inputs(state, values),
  })
  return true
end

---@type boceto.Rule
return {
  description = "Transitions hidden by earlier or outer ones",
  behaviour = function(check)
    local analysis, useful, dead = machines.of(check.plan), {}, {}
    for _, state in ipairs(analysis.states) do
      for _, edge in ipairs(analysis:can_reach(state) and state.edges or {}) do
        if analysis:can_fire(state, edge) then
          useful[edge.source] = true
        else
          dead[#dead + 1] = { state, edge }
        end
      end
    end
    for _, found in ipairs(dead) do
      local state, edge = found[1], found[2]
      if not useful[edge.source] then -- one from any state need only fire from some
        useful[edge.source] = examine(check, state, edge)
      end
    end
  end,
}
