-- Lowers the actions that a state runs on every tick.
local code = require "kit.code"

---@param flags kit.Slot[]
---@param position integer
---@return kit.Slot
local function flag_at(flags, position)
  flags[position] = flags[position]
    or {
      name = "running " .. position,
      type = "boolean",
      initial = code.boolean(false),
      description = ("Whether action %d of the innermost state is running."):format(position),
    }
  return flags[position]
end

---@param action boceto.Action
---@param traits kit.Traits
---@param running kit.Slot
---@return kit.Statement[]
local function run(action, traits, running)
  local act = { op = "act", action = action, traits.first and { op = "not", code.slot(running) } or nil }
  if action.condition then -- it has no start, so it is never running
    act[1] = act[1] and code.boolean(true)
    return { code.perform(act) }
  elseif not (traits.first or traits.halt) then
    return { code.perform(act) }
  elseif traits.result then
    return { code.assign(running, { op = "==", act, code.named(code.status.running) }) }
  end
  return { code.perform(act), code.assign(running, code.boolean(true)) }
end

---@param action boceto.Action
---@param traits kit.Traits
---@param running kit.Slot
---@return kit.Statement[]
local function halt(action, traits, running)
  local clear = code.assign(running, code.boolean(false))
  if action.condition or not (traits.first or traits.halt) then
    return {}
  elseif not traits.halt then
    return { clear }
  end
  local body = { clear, code.perform { op = "halt", action = action } }
  return code.choose { { when = code.slot(running), body = body } }
end

---@param lowering kit.Lowering
---@param steps boceto.Part[]
---@param flags kit.Slot[] by position; the leaves of a machine share them, since one is active
---@return kit.Statement[] run, kit.Statement[] halt
return function(lowering, steps, flags)
  local runs, halts = {}, {}
  for i, step in ipairs(steps) do
    if step.kind ~= "action" then
      lowering:refuse(("a '%s' step"):format(step.kind), step)
    elseif #step.args > 0 then
      lowering:refuse("an action with parameters", step)
    end
    local action = lowering.plan.actions[step.action]
    local traits = lowering.traits[action]
    runs[i] = run(action, traits, flag_at(flags, i))
    halts[i] = halt(action, traits, flag_at(flags, i))
  end
  return code.join(runs), code.join(halts)
end
