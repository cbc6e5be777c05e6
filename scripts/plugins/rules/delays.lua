local expressions = require "boceto.behaviour.expressions"

---@type boceto.Rule
return {
  description = "Delays below zero, and cancelling what is never delayed",
  behaviour = function(check)
    local plan, is_delayed, cancels = check.plan, {}, {}
    for _, part in ipairs(plan.queue and plan.parts or {}) do
      local delay = part.delay
      if delay then
        is_delayed[part.event] = true
        if part.own and not expressions.leaves(delay)[1] and expressions.value(delay, error) < 0 then
          local message = ("the delay of '%s' is below 0"):format(plan.events[part.event].name)
          local advice = "write 0 for the next tick, or else the milliseconds to wait"
          check.report(part, { code = "negative-delay", message = message, advice = advice })
        end
      elseif part.kind == "cancel" and part.own then
        cancels[#cancels + 1] = part
      end
    end
    for _, part in ipairs(cancels) do
      if not is_delayed[part.event] and not check.is_used() then -- a user of it may send the event
        local message = ("'%s' is cancelled, but never sent with a delay"):format(
          plan.events[part.event].name
        )
        local advice = "cancel the event that is delayed, or remove this"
        check.report(part, { code = "idle-cancel", message = message, advice = advice })
      end
    end
  end,
}
