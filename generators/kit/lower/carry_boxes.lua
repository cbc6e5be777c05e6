-- Lowers the carrying of queued events to an edited behaviour. An entry stays if its event does, and keeps
-- each field that has the same name and type. One that finds no room is lost.
local code = require "kit.code"
local mail = require "kit.lower.mail"
local queue = require "kit.lower.queue"

local block, assign, when, op = code.block, code.assign, code.when, code.op

---@param lowering kit.Lowering
---@param saved kit.Saved
---@param name kit.BoxName
---@return kit.Statement[]
local function carry_box(lowering, saved, name)
  local own, at, arms = lowering.boxes[name], lowering:temporary("old position", "number"), {}
  local box = own or name == "raised" and lowering.boxes.queue or nil
  local kind = lowering:temporary("old kind", "number")
  local function old(offset)
    return saved:number(false, name, 0.0, op(at, "+", offset))
  end
  for index, event in ipairs(lowering.plan.events) do
    local title = name .. " event " .. event.name
    local stage = { assign(queue.staged(lowering, queue.EVENT), queue.stored(lowering, index)) }
    stage[2] = name == "timers" and assign(queue.staged(lowering, queue.DUE), old(queue.DUE + 0.0)) or nil
    for i, kept in ipairs(box and event.kept or {}) do
      local variable, offset = lowering.variables[kept.variable], assert(box).fields + i - 1
      local what = ("%s\0%s %s"):format(title, lowering.plan.variables[kept.variable].type, variable.name)
      local target = queue.staged(lowering, offset)
      if own then
        saved:tell(false, what, offset)
      end
      stage[#stage + 1] = when(
        saved:holds(false, what),
        assign(target, old(saved:number(false, what))),
        mail.put(target, variable.initial, variable.type)
      )
    end
    if own then
      saved:tell(false, title, index)
    end
    local body = box and block(stage, box.push) or queue.lose(lowering)
    arms[index] = { when = op(kind, "==", saved:number(false, title)), body = body }
  end
  if own then
    saved:tell(false, name, own.entries)
    saved:tell(false, name .. " used", own.used)
    saved:tell(false, name .. " entry size", own.size)
  end
  return saved:each_entry(name, name .. " entry size", at, kind, arms)
end

---The flags that say what was sent have been carried already.
---@param lowering kit.Lowering
---@param saved kit.Saved
---@return kit.Statement[]
return function(lowering, saved)
  local spun = saved:carry(false, "spun", lowering.shared.spun)
  if not lowering.boxes.queue then
    return block(spun)
  end
  return block(
    spun,
    saved:carry(false, "lost", queue.lost(lowering)),
    carry_box(lowering, saved, "raised"),
    when(
      saved:holds(false, "queue entry size"),
      carry_box(lowering, saved, "queue"),
      queue.post_flags(lowering)
    ),
    carry_box(lowering, saved, "timers")
  )
end
