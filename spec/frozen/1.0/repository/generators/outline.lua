-- A plain generator, which reads the game model, the behaviours and their plans.
return {
  description = "One line per behaviour",
  interface = 1,
  options = { title = { type = "string", default = "Untitled", description = "The first line." } },
  generate = function(job)
    local lines = { job.options.title .. " of " .. job.model.name .. " for " .. job.targets[1] }
    for _, behaviour in ipairs(job.behaviours) do
      local plan, actions = job.plan(behaviour), {}
      for i, action in ipairs(plan.actions) do
        actions[i] = action.name .. (job.body(action.bodies) and "=" .. job.body(action.bodies) or "")
      end
      lines[#lines + 1] = ("%s %s %s: %s"):format(behaviour.kind, behaviour.name, plan.root.children[1].name, table.concat(actions, " "))
    end
    return { ["outline.txt"] = table.concat(lines, "\n") .. "\n" }
  end,
}
