-- Lowers priority lists, utility nodes and parallel nodes.
local code = require "kit.code"
local family = require "kit.lower.children"
local log = require "kit.lower.log"

local block, assign, when, op, no = code.block, code.assign, code.when, code.op, code.no
local all, any, NOWHERE, STATUS = code.all, code.any, code.nowhere, code.status

---@type table<string, kit.Kind>
local M = {}

---Halts the current child, for one that overtakes it or because its guard failed.
---@param lowering kit.Lowering
---@param overtaken kit.Expr
---@param halt kit.Statement[]
---@return kit.Statement[]
local function replace(lowering, overtaken, halt)
  return block(
    halt[1] and when(overtaken, log.reason(lowering, "preemption"), log.reason(lowering, "guard")),
    halt
  )
end

---A priority list whose guards are all bare conditions is one chain of ifs.
---@param lowering kit.Lowering
---@param part boceto.Part
---@param children kit.Node[]
---@param current kit.Slot
---@param can table<string, boolean?>
---@return kit.Body
local function by_conditions(lowering, part, children, current, can)
  local halt, arms = family.halt(lowering, part, children, current), {}
  for i, child in ipairs(children) do
    local test, is_current = child.guard and child.guard.test or true, op(current, "==", child.place)
    if part.mode == "static" and can.running then
      test = any(is_current, all(op(current, "==", NOWHERE), test))
    end
    local leave = part.mode ~= "static" and replace(lowering, lowering.order(current, ">", child.place), halt)
    local take = can.running and when(no(is_current), block(leave, assign(current, child.place)))
    arms[i] = { when = code.value(test), body = block(take, child.run) }
  end
  local clear = can.running and assign(current, NOWHERE)
  return {
    run = block(
      code.choose(arms, { log.because(lowering, "guard", halt), lowering:give "failure" }),
      when(no(lowering:is(can, "running")), clear)
    ),
    can = can,
    running = op(current, "~=", NOWHERE),
    halt = block(halt, clear),
  }
end

---Finds the first child whose guard holds or is undecided, which the status tells apart.
---@param lowering kit.Lowering
---@param children kit.Node[]
---@param chosen kit.Slot
---@return kit.Statement[]
local function ask_guards(lowering, children, chosen)
  local ask = family.each(children, function(child)
    local guard, open, take = child.guard, op(chosen, "==", NOWHERE), assign(chosen, child.place)
    if not guard or guard.test then
      return when(all(open, not guard or guard.test), { take, lowering:give "success" })
    end
    return when(open, { guard.tick, when(lowering:is(guard.can, "running", "success"), take) })
  end)
  local preempt = family.each(children, function(child, i)
    return i > 1 and child.guard and when(lowering.order(chosen, "<", child.place), child.guard.halt)
  end)
  local holds = op(lowering.status, "==", STATUS.success)
  return block(
    ask,
    when(
      op(chosen, "==", NOWHERE),
      lowering:give "failure",
      when(holds, log.because(lowering, "preemption", preempt))
    )
  )
end

---Runs the child that has been chosen. When that ends the node, the guards that are undecided halt.
---@param lowering kit.Lowering
---@param part boceto.Part
---@param children kit.Node[]
---@param current kit.Slot
---@param can table<string, boolean?>
---@return kit.Statement[] run, kit.Statement[] halt
local function run_chosen(lowering, part, children, current, can)
  local halt = block(family.halt(lowering, part, children), assign(current, NOWHERE))
  local run = family.switch(current, children, function(child)
    return child.run
  end)
  return block(run, when(no(lowering:is(can, "running")), log.because(lowering, "finish", halt))), halt
end

function M.priority(lowering, part, children, flag)
  local current, can = lowering:own(part, "child", NOWHERE), family.can(children)
  can.failure = true
  local bare, undecided = true, false
  for _, child in ipairs(children) do
    bare = bare and (not child.guard or child.guard.test ~= nil)
    undecided = undecided or child.guard and child.guard.can.running or false
  end
  if bare then
    return by_conditions(lowering, part, children, current, can)
  end
  local chosen = lowering:call_after(part, "choice", lowering.scratch(part.name .. " choice", "place"))
  local overtaken = all(op(chosen, "~=", NOWHERE), lowering.order(chosen, "<", current))
  local leave = replace(lowering, overtaken, family.halt(lowering, part, children, current))
  local choose = block(
    assign(chosen, NOWHERE),
    ask_guards(lowering, children, chosen),
    -- Under an undecided guard the current child goes on, unless its own guard has just failed.
    when(
      undecided and op(lowering.status, "==", STATUS.running),
      when(lowering.order(chosen, "<=", current), assign(chosen, current), assign(chosen, NOWHERE))
    ),
    when(op(chosen, "~=", current), { leave, assign(current, chosen) })
  )
  local run, finish = run_chosen(lowering, part, children, current, can)
  return {
    run = block(when(part.mode ~= "static" or op(current, "==", NOWHERE), choose), run),
    can = can,
    running = not undecided and op(current, "~=", NOWHERE) or nil,
    flag = flag,
    halt = finish,
  }
end

---Asks every guard of a utility node. Bare conditions change nothing, so if all are, they can wait until needed.
---@param lowering kit.Lowering
---@param children kit.Node[]
---@param current kit.Slot
---@return kit.Statement[] ask
---@return kit.Operand[] admitted whether each child takes part
---@return kit.Statement[] wait gives "running" if a guard is undecided
local function ask_every_guard(lowering, children, current)
  local bare, admitted, wait = true, {}, {}
  for _, child in ipairs(children) do
    bare = bare and (not child.guard or child.guard.test ~= nil)
  end
  local ask = family.each(children, function(child, i)
    local guard = child.guard
    if not guard or bare then
      admitted[i] = not guard or guard.test
      return nil
    end
    local verdict =
      lowering:call_after(child.part, "verdict", lowering.scratch(child.part.name .. " verdict", "status"))
    local undecided = guard.can.running and op(verdict, "==", STATUS.running) or false
    admitted[i] = any(op(verdict, "==", STATUS.success), all(undecided, op(current, "==", child.place)))
    wait[#wait + 1] = when(undecided, lowering:give "running")
    return { guard.tick, assign(verdict, lowering.status) }
  end)
  return ask, admitted, block(wait)
end

function M.utility(lowering, part, children, flag)
  local current, can = lowering:own(part, "child", NOWHERE), family.can(children)
  can.failure = true
  local chosen, stays = lowering:temporary("best child", "place"), lowering:temporary("can stay", "boolean")
  local score, best = lowering:temporary("new score", "number"), lowering:temporary("best score", "number")
  local held = lowering:temporary("held score", "number")
  local ask, admitted, wait = ask_every_guard(lowering, children, current)
  local weigh = family.each(children, function(child, i)
    return when(admitted[i], {
      assign(score, child.part.weight and lowering:expression(child.part.weight) or 0.0),
      when(any(op(score, ">=", 0.0), op(score, "<", 0.0)), { -- which NaN is not
        when(op(current, "==", child.place), { assign(stays, true), assign(held, score) }),
        when(
          any(op(chosen, "==", NOWHERE), op(score, ">", best)),
          { assign(chosen, child.place), assign(best, score) }
        ),
      }),
    })
  end)
  local by_margin = not part.value or op(best, ">=", op(held, "+", lowering:expression(part.value)))
  local leave = replace(lowering, stays, family.halt(lowering, part, children, current))
  local run, finish = run_chosen(lowering, part, children, current, can)
  return {
    run = block(
      ask,
      { assign(chosen, NOWHERE), assign(stays, false), weigh },
      when(all(stays, no(all(op(best, ">", held), by_margin))), assign(chosen, current)),
      when(op(chosen, "~=", current), { leave, assign(current, chosen) }),
      when(op(current, "==", NOWHERE), { lowering:give "failure", wait }),
      run
    ),
    can = can,
    running = not wait[1] and op(current, "~=", NOWHERE) or nil,
    flag = flag,
    halt = finish,
  }
end

---Counts a child's result, and replaces it with that of the whole.
---@param lowering kit.Lowering
---@param part boceto.Part
---@param can table<string, boolean?> what the children can give
---@return kit.Statement[] judge, kit.Statement[] clear
---@return kit.Statement[] verdict gives the result of the whole, and counts nothing
local function tally(lowering, part, can)
  local won, lost = lowering:own(part, "successes", 0), lowering:own(part, "failures", 0)
  local skips = can.skipped and lowering:own(part, "skips", 0)
  local taking_part = skips and op(#part.children, "-", skips) or #part.children
  local successes = (part.successes or 0) > 0 and part.successes
  local most_failures = math.max(part.failures or 1, 1)
  local too_many_failed = op(lost, ">=", most_failures)
  local running, success, failure = lowering:give "running", lowering:give "success", lowering:give "failure"
  local verdict
  if part.mode == "patient" then
    local failed = any(too_many_failed, successes and op(won, "<", successes))
    verdict = when(op(op(won, "+", lost), "<", taking_part), running, when(failed, failure, success))
  else
    local needed = successes or taking_part
    local failed = skips and any(too_many_failed, op(op(taking_part, "-", lost), "<", needed))
      or op(lost, ">=", math.min(most_failures, #part.children - (successes or #part.children) + 1))
    verdict = when(op(won, ">=", needed), success, when(failed, failure, running))
  end
  verdict = when(skips and op(skips, "==", #part.children) or false, lowering:give "skipped", verdict)
  local ended = { success = can.success, failure = can.failure, skipped = can.skipped }
  local judge = block(
    when(lowering:is(ended, "success"), code.add(won, 1)),
    when(lowering:is(ended, "failure"), code.add(lost, 1)),
    skips and when(lowering:is(ended, "skipped"), code.add(skips, 1)),
    verdict
  )
  return lowering:routine("judge", part, judge),
    block(assign(won, 0), assign(lost, 0), skips and assign(skips, 0)),
    verdict
end

function M.parallel(lowering, part, children, flag)
  local can, reactive = family.can(children), part.mode == "reactive"
  local judge, clear, verdict = tally(lowering, part, can)
  local rejudges = lowering.carries and not reactive -- an edit may have decided it
  local undecided = op(lowering.status, "==", STATUS.running)
  local run = family.each(children, function(child, i)
    local done = not reactive and lowering:own(child.part, "done", false)
    local result = done and lowering:for_carrying(child.part, "result", code.none)
    local note = block(done and assign(done, true), result and assign(result, lowering.status))
    clear[#clear + 1] = done and assign(done, false) or nil
    local ends = when(no(lowering:is(child.can, "running")), block(note, judge))
    return when(all(i == 1 and not rejudges or undecided, no(done)), { child.tick, ends })
  end)
  local halt = family.halt(lowering, part, children)
  return {
    run = block(
      when(reactive or no(flag), clear),
      rejudges and verdict or lowering:give "running",
      run,
      when(no(undecided), log.because(lowering, "finish", halt))
    ),
    can = { running = true, success = true, failure = true, skipped = can.skipped },
    flag = flag,
    halt = halt,
  }
end

return M
