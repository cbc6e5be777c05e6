local machines = require "boceto.solver.machines"

---@type boceto.Rule
return {
  description = "States that can never be reached",
  behaviour = function(check)
    local analysis, targeted = machines.of(check.plan), {}
    for _, state in ipairs(analysis.states) do
      for _, edge in ipairs(state.edges) do
        for _, target in ipairs { edge.to, table.unpack(edge.also) } do
          for _, entered in ipairs(machines.stack(target)) do
            targeted[entered] = targeted[entered] or entered ~= state
          end
        end
      end
    end
    for _, state in ipairs(analysis.states) do
      local outermost = state.parent.kind ~= "state" or analysis:can_reach(state.parent)
      if state.own and outermost and not state.marker and not analysis:can_reach(state) then
        local cause = targeted[state] and "no transition to it can fire (mend one, or remove the state)"
          or state.parent.initial == state and "'" .. state.parent.name .. "' is entered only at other states (make one of those initial)"
          or "no transition leads to it (add one, or remove the state)"
        local message = ("the state '%s' is never reached: %s"):format(state.path, cause)
        check.report(state, { code = "unreachable-state", message = message })
      end
    end
  end,
}
