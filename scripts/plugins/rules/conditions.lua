local expressions = require "boceto.behaviour.expressions"
local machines = require "boceto.solver.machines"
local steady = require "boceto.solver.steady"

local OUTCOMES = { succeeded = "success", failed = "failure" }

---Why a condition can never be true, as the end of a message, if that is so.
---@param plan boceto.Plan
---@param when boceto.Expr
---@param may_ask boolean
---@return string?
local function cause(plan, when, may_ask)
  local analysis, goals = machines.of(plan), { { when, true } }
  if analysis:impossible(goals) then
    return " (mend the condition, or remove it)"
  elseif not may_ask then
    return nil
  end
  expressions.find(when, function(expr)
    goals[#goals + 1] = steady.is_vain(plan, expr) and { expr, false } or nil
    return false
  end)
  if goals[2] and analysis:impossible(goals) then
    local leaf = goals[2][1]
    local state = plan.parts[leaf.index]
    if state.children[1] then
      local text = ": '%s' has no final state of %s (give it one, or mend the condition)"
      return text:format(state.name, OUTCOMES[leaf.op])
    end
    return (": '%s' runs nothing (give it an action, or mend the condition)"):format(state.name)
  end
end

---@type boceto.Rule
return {
  description = "Conditions that can never be true",
  behaviour = function(check)
    local function report(at, text, why)
      check.report(at, { code = "never-true", message = text .. " can never be true" .. why })
    end
    local suspects, causes = {}, {}
    for _, part in ipairs(check.plan.parts) do
      local why = part.kind == "condition"
        and part.own
        and part.value
        and cause(check.plan, part.value, false)
      if why then
        report(part, ("'%s'"):format(part.name), why)
      end
      for _, edge in ipairs(part.edges) do
        local known = causes[edge.source]
        if edge.own and edge.when and known ~= false then -- one from any state need only be true in some
          why = cause(check.plan, edge.when, machines.may_ask(edge))
          causes[edge.source] = why and (known or why) or false
          suspects[#suspects + 1] = why and not known and edge or nil
        end
      end
    end
    for _, edge in ipairs(suspects) do
      if causes[edge.source] then
        report(edge, ('"%s"'):format(edge.text), causes[edge.source])
      end
    end
  end,
}
