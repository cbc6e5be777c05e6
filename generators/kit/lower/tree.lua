-- Lowers what all nodes do: guards, endings and halts. A node leaves its result in the status slot.
-- Each knows which results it can give, so nothing is kept or tested for what cannot happen.
local branches = require "kit.lower.branches"
local code = require "kit.code"
local log = require "kit.lower.log"
local nodes = require "kit.lower.nodes"
local sequence = require "kit.lower.sequence"
local steps = require "kit.lower.steps"

local block, assign, when = code.block, code.assign, code.when

---What a kind of node makes of a part. One that can be running gives `running` or `flag`.
---@class kit.Body
---@field run kit.Statement[]
---@field can table<string, boolean?> the statuses that it can give
---@field running? kit.Expr
---@field busy? kit.Expr of a decorator: whether it has let its child start
---@field flag? kit.Slot is kept true while it is running
---@field halt? kit.Statement[] for when it is running
---@field passes_halt? boolean that is harmless when it is not
---@field locate? kit.Statement[] if its children do not tell
---@field test? kit.Expr if all that it does is to succeed or fail by this

---A lowered node. Only `halt` and the expressions may be used more than once.
---@class kit.Node
---@field part boceto.Part
---@field place kit.Constant
---@field tick kit.Statement[]
---@field can table<string, boolean?>
---@field run kit.Statement[] the same as `tick`, once its guard has been dealt with
---@field guard? kit.Node
---@field test? kit.Expr
---@field running kit.Expr
---@field busy kit.Expr it or its guard is running
---@field body kit.Body
---@field halt kit.Statement[] halts whatever is running in it or in its guard
---@field locate kit.Statement[] finds the innermost running node, if this one is running

---@alias kit.Kind fun(lowering: kit.Lowering, part: boceto.Part, children: kit.Node[], flag: kit.Slot): kit.Body

---@type table<string, kit.Kind>
local KINDS = { sequence = sequence, selector = sequence }

---While its guard is undecided, a node goes on if it had started, and otherwise waits.
---@param lowering kit.Lowering
---@param node kit.Node
---@param guard kit.Node
local function add_guard(lowering, node, guard)
  local can = node.can
  node.guard, node.test, node.busy = guard, nil, code.any(node.running, guard.busy)
  node.can = {
    running = can.running or guard.can.running,
    success = can.success,
    failure = true,
    skipped = can.skipped,
  }
  local refuse = block(log.because(lowering, "guard", node.halt), lowering:give "failure")
  if guard.test then
    node.tick = when(guard.test, node.run, refuse)
    return
  end
  local finish = log.because(lowering, "finish", guard.halt)
  local run = block(node.run, when(code.no(lowering:is(can, "running")), finish))
  local allowed = not guard.can.running or code.any(lowering:is(guard.can, "success"), node.running)
  node.tick =
    block(guard.tick, when(lowering:is(guard.can, "failure", "skipped"), refuse, when(allowed, run)))
  if guard.halt[1] then
    node.halt = lowering:routine("stop guarded", node.part, block(node.halt, guard.halt))
  end
end

---@param lowering kit.Lowering
---@param part boceto.Part
---@param children kit.Node[]
---@return kit.Statement[]
local function locate(lowering, part, children)
  local arms = {}
  for i, child in ipairs(children) do
    arms[i] = { when = child.running, body = child.locate }
  end
  return code.choose(arms, assign(lowering.found, lowering.place[part]))
end

---@param lowering kit.Lowering
---@param part boceto.Part
---@return kit.Node
local function lower(lowering, part)
  local children = {}
  for i, child in ipairs(part.kind ~= "machine" and part.children or {}) do
    children[i] = lower(lowering, child)
  end
  local kind = KINDS[part.kind] or branches[part.kind] or nodes[part.kind]
  local fresh = lowering:call_after(part, "running", lowering.slot(part.name .. " running", false))
  local body = kind(lowering, part, children, fresh)
  local can = body.can
  local flag = can.running and not body.running and body.flag
  if flag then
    lowering:keep(part, "running", flag)
  end
  local running = code.value(can.running and (body.running or flag) or false)
  local on_success, on_failure = steps.once(lowering, part.on_success), steps.once(lowering, part.on_failure)
  local logged, goes_on = part.kind ~= "condition", lowering:is(can, "running")
  local run = block(
    logged and when(code.no(running), log.note(lowering, part, "enter", "start")),
    body.run,
    flag and assign(flag, goes_on),
    logged and when(code.no(goes_on), log.note(lowering, part, "exit", "finish", lowering.status)),
    when(lowering:is(can, "success"), on_success, when(lowering:is(can, "failure"), on_failure))
  )
  local parent = part.parent -- the root of a used behaviour has the routine, and the description, of its use
  if part.children[1] and parent and not (part.use and part.children[1].children[1]) then
    run = lowering:routine("tick", part, run, part.description or parent.use and parent.description)
  end
  code.afresh(run, lowering.status)
  local own = block(log.note(lowering, part, "halt"), steps.once(lowering, part.on_halt))
  local halt = block(body.halt, flag and assign(flag, false), own)
  local is_harmless = not own[1] and can.running and (flag and not halt[2] or not flag and body.passes_halt)
  local node = {
    part = part,
    place = lowering.place[part],
    tick = run,
    run = run,
    can = can,
    test = not on_success[1] and not on_failure[1] and body.test or nil,
    running = running,
    busy = running,
    body = body,
    halt = lowering:routine("stop", part, is_harmless and halt or when(running, halt)),
    locate = lowering:routine("locate", part, body.locate or locate(lowering, part, children)),
  }
  if part.guard then
    add_guard(lowering, node, lower(lowering, part.guard))
  end
  lowering.nodes[part] = node
  return node
end

return lower
