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
  ---@param into kit.Box
  local function stage(into, index, title)
    local kept = lowering.plan.events[index].kept
    local body = block(
      assign(queue.staged(lowering, into, queue.EVENT), queue.stored(lowering, index)),
      name == "timers" and assign(queue.staged(lowering, into, queue.DUE), old(queue.DUE + 0.0))
    )
    for offset = into.fields, into.size - 1 do
      local field, target = kept[offset - into.fields + 1], queue.staged(lowering, into, offset)
      if field then
        local variable = lowering.variables[field.variable]
        local what = ("%s\0%s %s"):format(title, lowering.plan.variables[field.variable].type, variable.name)
        if own then
          saved:tell(false, what, offset)
        end
        body[#body + 1] = when(
          saved:holds(false, what),
          assign(target, old(saved:number(false, what))),
          mail.put(target, variable.initial, variable.type)
        )
      else
        body[#body + 1] = assign(target, 0.0)
      end
    end
    return body
  end
  for index, event in ipairs(lowering.plan.events) do
    local title = name .. " event " .. event.name
    local body = box and block(stage(box, index, title), box.push) or queue.lose(lowering)
    if own then
      saved:tell(false, title, index)
    end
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
