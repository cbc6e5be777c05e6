-- A rule, which also asks the solver.
local machines = require "boceto.solver.machines"
local solver = require "boceto.solver"

return {
  description = "States that can be left say what they are for",
  behaviour = function(check)
    for _, part in ipairs(check.plan.parts) do
      local edge = part.kind == "state" and part.own and not part.description and part.edges[1]
      local found = edge and machines.of(check.plan):can_reach(part) and solver.solve { { edge.when, true } }
      if found then
        check.report(part, { message = "it has no description", values = found.sensors })
      end
    end
  end,
}
