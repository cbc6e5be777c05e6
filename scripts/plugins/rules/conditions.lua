local machines = require "boceto.solver.machines"

---@type boceto.Rule
return {
  description = "Conditions that can never be true",
  behaviour = function(check)
    local analysis = machines.of(check.plan)
    local function examine(at, when, text)
      if at.own and when and analysis:impossible { { when, true } } then
        local message = ("%s can never be true (mend the condition, or remove it)"):format(text)
        check.report(at, { code = "never-true", message = message })
      end
    end
    for _, part in ipairs(check.plan.parts) do
      if part.kind == "condition" then
        examine(part, part.value, ("'%s'"):format(part.name))
      end
      for _, edge in ipairs(part.edges) do
        examine(edge, edge.when, ('"%s"'):format(edge.text))
      end
    end
  end,
}
