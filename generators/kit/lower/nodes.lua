-- Lowers leaves and decorators.
local code = require "kit.code"
local log = require "kit.lower.log"
local machine = require "kit.lower.machine"
local steps = require "kit.lower.steps"

local block, assign, when, op, no = code.block, code.assign, code.when, code.op, code.no

---@type table<string, kit.Kind>
local M = {}

function M.action(lowering, part, _, flag)
  return steps.tick(lowering, part, "success", flag)
end

M.set, M.send, M.receive, M.cancel = M.action, M.action, M.action, M.action

function M.condition(lowering, part)
  local test = log.tested(lowering, part, lowering:expression(part.value))
  local run = when(test, lowering:give "success", lowering:give "failure")
  return { run = run, can = { success = true, failure = true }, test = test }
end

function M.result(lowering, part, _, flag)
  return { run = { lowering:give(part.status) }, can = { [part.status] = true }, flag = flag }
end

---@param lowering kit.Lowering
---@param part boceto.Part
---@return kit.Statement start, kit.Expr is_up
local function timer(lowering, part)
  local started, clock = lowering:own(part, "started", 0.0), lowering:clock()
  return assign(started, clock), op(op(clock, "-", started), ">=", lowering:expression(part.value))
end

function M.wait(lowering, part, _, flag)
  local start, is_up = timer(lowering, part)
  local run = block(when(no(flag), start), when(is_up, lowering:give "success", lowering:give "running"))
  return { run = run, can = { running = true, success = true }, flag = flag }
end

function M.machine(lowering, part)
  local inner = machine(lowering, part)
  local finish = log.because(lowering, "finish", inner.leave)
  local run = block(inner.tick, inner.judge, when(no(lowering:is(inner.can, "running")), finish))
  return { run = run, can = inner.can, running = inner.running, halt = inner.leave, locate = inner.locate }
end

---@class kit.Decorated: kit.Node
---@field held kit.Slot|false

---A decorator's child. It counts as running while the decorator is `held`, which is from the loading
---of a saved state to the next tick: the decorator goes on even if an edit has halted the child.
---@param lowering kit.Lowering
---@param part boceto.Part
---@param child kit.Node
---@return kit.Decorated
local function decorated(lowering, part, child)
  local held = child.can.running and lowering:for_carrying(part, "held", false) or false
  local running = held and code.any(child.running, held) or child.running
  local busy = child.busy == child.running and running or code.any(child.busy, held)
  local decorated_child = setmetatable({ held = held, running = running, busy = busy }, { __index = child })
  return decorated_child --[[@as kit.Decorated]]
end

---A decorator is running just when its child is, unless it can say so of its own accord.
---@param child kit.Decorated|kit.Node
---@param flag kit.Slot
---@param run kit.Statement[]
---@param ... boceto.Status what it can give besides its child's results
---@return kit.Body
local function decorator(child, flag, run, ...)
  local can = {}
  for _, name in ipairs { ... } do
    can[name] = true
  end
  local running = not can.running and child.busy == child.running and child.running or nil
  for name, possible in pairs(child.can) do
    can[name] = can[name] or possible
  end
  local release = child.held and assign(child.held, false)
  local halt = block(child.halt, release)
  return {
    run = block(run, release),
    can = can,
    running = running,
    busy = child.busy,
    flag = flag,
    halt = halt,
    passes_halt = running ~= nil,
  }
end

function M.map(lowering, part, children, flag)
  local child, arms = decorated(lowering, part, children[1]), {}
  for _, name in ipairs { "success", "failure" } do
    if (part[name] or name) ~= name then
      arms[#arms + 1] = { when = lowering:is(child.can, name), body = { lowering:give(part[name]) } }
    end
  end
  return decorator(
    child,
    flag,
    block(child.tick, code.choose(arms)),
    part.success or "success",
    part.failure or "failure"
  )
end

function M.scope(lowering, part, children, flag)
  local child = decorated(lowering, part, children[1])
  return decorator(child, flag, block(when(no(child.busy), steps.once(lowering, part.entry)), child.tick))
end

function M.timeout(lowering, part, children, flag)
  local child = decorated(lowering, part, children[1])
  if not child.can.running then
    return decorator(child, flag, child.tick)
  end
  local start, is_up = timer(lowering, part)
  local run = when(
    code.all(child.busy, is_up),
    { log.because(lowering, "timeout", child.halt), lowering:give "failure" },
    { when(no(child.busy), start), child.tick }
  )
  return decorator(child, flag, run, "failure")
end

function M.cooldown(lowering, part, children, flag)
  local child, otherwise = decorated(lowering, part, children[1]), part.otherwise or "failure"
  local clock, ready = lowering:clock(), lowering:own(part, "ready", 0.0, "When it may run again.")
  local rest = assign(ready, op(clock, "+", lowering:expression(part.value)))
  local run = block(child.tick, when(lowering:is(child.can, "success", "failure"), rest))
  return decorator(child, flag, when(op(clock, "<", ready), lowering:give(otherwise), run), otherwise)
end

function M.limit(lowering, part, children, flag)
  local child, otherwise = decorated(lowering, part, children[1]), part.otherwise or "failure"
  local starts = lowering:own(part, "starts", 0.0)
  local allowed = code.any(child.busy, op(starts, "<", lowering:expression(part.value)))
  local run = block(when(no(child.busy), code.add(starts, 1.0)), child.tick)
  return decorator(child, flag, when(allowed, run, lowering:give(otherwise)), otherwise)
end

---A loop yields after each round. Its second child, if it has one, runs between rounds.
function M.loop(lowering, part, children, flag)
  local child, pause = children[1], children[2]
  local rounds = part.value and lowering:own(part, "rounds", 0.0)
  local done = rounds and op(rounds, ">=", lowering:expression(part.value)) or false
  local between = lowering:own(part, "between rounds", false)
  local again = code.all(no(lowering:is(child.can, part.stop)), no(done))
  local run = block(
    child.tick,
    when(lowering:is(child.can, "success", "failure"), {
      rounds and code.add(rounds, 1.0) or {},
      when(again, pause and assign(between, true) or lowering:give "running"),
    })
  )
  if again.value and not (pause or rounds or child.can.skipped) then
    run = block(child.tick, lowering:give "running")
  elseif pause then
    run = block(
      when(no(between), run),
      when(between, {
        pause.tick,
        assign(between, lowering:is(pause.can, "running")),
        when(no(lowering:is(pause.can, "failure")), lowering:give "running"),
      })
    )
  end
  if rounds then
    run =
      block(when(no(flag), assign(rounds, 0.0)), when(code.all(no(flag), done), lowering:give "success", run))
  end
  local body = decorator(child, flag, run, "running", "success", "failure")
  body.halt = block(child.halt, pause and { pause.halt, assign(between, false) })
  return body
end

return M
