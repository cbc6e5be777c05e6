-- Supplies the checks that refuse a call: of a tick's time step, and that the agent is not busy with another.
local code = require "kit.code"
local errors = require "kit.supply.errors"

---@class kit.GateSupply: kit.Supply
local M = { name = "gate", needs = { "local" } }

local block, assign, when, op = code.block, code.assign, code.when, code.op

local LONGEST_STEP = 1e300
local COMPLAINTS = {
  step = "give the milliseconds since the last tick, finite and not negative",
  busy = "the agent is busy (its own sensors and actions cannot do this)",
}

---@param pattern "raise"|"report"
---@param reason "step"|"busy"
---@return kit.Statement
local function complain(pattern, reason)
  return code.perform(code.primitive(pattern, nil, code.text(COMPLAINTS[reason]), code.given(reason)))
end

---@param elapsed kit.Slot
---@return kit.Expr is_sound false for NaN too
function M.is_step(elapsed)
  return code.all(op(elapsed, ">=", 0.0), op(elapsed, "<", LONGEST_STEP))
end

---Whether an agent marks itself as busy. It cannot if an error might leave the mark behind.
---@param syntax table<string, any>
---@param options table<string, any> the generator's
---@return boolean
function M.marks(syntax, options)
  local catches = true
  for _, pattern in ipairs(errors.needs) do
    catches = catches and syntax[pattern]
  end
  local clears = not syntax.raise or syntax.ensure or syntax.defer or catches
  return clears and not syntax.exclusive and options.catch ~= false or false
end

---@class kit.Mark
---@field idle kit.Expr
---@field occupy kit.Statement
---@field release kit.Statement

---@param lowering kit.Lowering
---@return kit.Mark
local function mark_of(lowering)
  if lowering.syntax.idle then
    local function own(pattern, kind)
      local expr = code.primitive(pattern, kind, code.given(lowering.unit))
      expr.needs_state = true
      return expr
    end
    return {
      idle = own("idle", "boolean"),
      occupy = code.perform(own "occupy"),
      release = code.perform(own "release"),
    }
  end
  local busy = lowering.slot("busy", false, "Whether it is in the middle of a call.")
  busy.scratch, busy.lasting, busy.added = true, true, true
  return { idle = code.no(busy), occupy = assign(busy, true), release = assign(busy, false) }
end

---@param node table
---@param seen table<kit.Function, true>
---@return boolean
local function reaches_game(node, seen)
  local fn, found = node.fn, (node.sensor or node.action or node.needs_game or node.op == "log") and true
  if fn and not seen[fn] then
    seen[fn] = true
    found = reaches_game(fn.body, seen) or fn.returns and reaches_game(fn.returns, seen)
  end
  if not found and (node[1] or not node.op) then
    code.each(node, function(inner)
      found = found or reaches_game(inner, seen)
    end)
  end
  return found or false
end

---@param entry kit.Function
---@return kit.Slot[]? parameters those that it reads
local function parameters_read(entry)
  if not entry.parameters then
    return nil
  end
  local is_read, read = {}, {}
  local function visit(node)
    is_read[node] = true
    code.each(node, visit)
  end
  visit { entry.body, entry.returns }
  for _, parameter in ipairs(entry.parameters) do
    read[#read + 1] = is_read[parameter] and parameter or nil
  end
  return read[1] and read
end

---Moves an entry's work to a routine, and calls that with the agent marked.
---@param lowering kit.Lowering
---@param entry kit.Function
---@param mark? kit.Mark
---@return kit.Statement[]
local function occupied(lowering, entry, mark)
  local syntax, catches, kind, sort = lowering.syntax, lowering.supplied.errors, code.gives(entry)
  local work = { name = "run " .. entry.name, body = entry.body, returns = entry.returns }
  work.parameters, work.type, work.sort = parameters_read(entry), kind, sort
  local call, value = assert(code.call(work).value), kind and code.variable(sort or "result", kind, sort)
  local finish = block(mark and mark.release, catches and errors.rethrow(lowering))
  finish = (catches and not lowering.nests or syntax.defer)
      and { code.call(lowering:one("finish", { name = "finish", body = finish })) }
    or finish
  local run
  if syntax.defer then
    local last = value and code.result(call) or code.perform(call)
    return block(mark and mark.occupy, code.perform(code.primitive("defer", nil, finish[1].value)), last)
  elseif syntax.ensure then
    local statement = value and assign(value, call) or code.perform(call)
    run = { value and code.let(value) or false, code.around("ensure", { statement }, finish) }
  elseif catches then
    run =
      { value and code.let(value, code.zero(value)) or false, errors.attempt(lowering, call, value), finish }
  else
    run = { value and code.let(value, call) or code.perform(call), finish }
  end
  return block(mark and mark.occupy, run, value and code.result(value))
end

---@param lowering kit.Lowering
---@param entry kit.Function
---@param mark? kit.Mark
local function guard(lowering, entry, mark)
  local step = entry.name == "tick" and M.is_step(entry.parameters[1]) or true
  local idle = mark and mark.idle or true
  local kind, sort = code.gives(entry)
  entry.type, entry.sort = kind, sort
  if entry.calls_game and (mark or lowering.supplied.errors) and reaches_game(entry, {}) then
    entry.body, entry.returns = occupied(lowering, entry, mark), nil
  end
  if lowering.syntax.raise then
    local checks =
      block(when(code.no(step), complain("raise", "step")), when(code.no(idle), complain("raise", "busy")))
    entry.body, entry.anchored = block(checks, entry.body), nil
  elseif step ~= true or mark then
    local refusal = kind and code.result(code.zero { type = kind, sort = sort })
    local work = block(entry.body, entry.returns and code.result(entry.returns))
    if lowering.syntax.report then
      work = when(code.no(idle), block(complain("report", "busy"), refusal), work)
      entry.body = when(code.no(step), block(complain("report", "step"), refusal), work)
    else
      entry.body = kind and when(code.no(code.all(step, idle)), refusal, work) or when(idle, work)
    end
    entry.returns = nil
  end
end

function M.lower(lowering, program)
  local needs_mark = lowering.syntax.idle -- an agent that never calls the game is never seen to be busy
  for _, entry in ipairs(lowering.marks and program.entries or {}) do
    needs_mark = needs_mark or entry.calls_game and reaches_game(entry, {})
  end
  local mark = lowering.marks and needs_mark and mark_of(lowering) or nil
  for _, entry in ipairs(program.entries) do
    if entry.calls_game or entry.needs_idle then
      guard(lowering, entry, mark)
    end
  end
end

return M
