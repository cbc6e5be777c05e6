-- Supplies the catching of what a sensor, an action or a halt raises. Each is called through a routine that
-- notes the first error and goes on. The gate raises that error once its entry has run to the end.
local code = require "kit.code"

---@class kit.ErrorSupply: kit.Supply
local M = { name = "errors", needs = { "local", "attempt", "caught", "no_error", "has_error", "rethrow" } }

local block, assign, when, primitive = code.block, code.assign, code.when, code.primitive
local NO_ERROR = primitive("no_error", "error")

---The option `catch`, for a language to offer.
---@type boceto.Option
M.option = {
  type = "boolean",
  default = true,
  description = "Finish a tick in which a sensor, an action or a halt raises. Without it, ticks are quicker.",
}

function M.is_wanted(job)
  return not job.tally and job.options.catch ~= false
end

---@param lowering kit.Lowering
---@return kit.Slot fault, kit.Expr is_set
local function fault_of(lowering)
  local fault = lowering:one("first error", lowering.slot("first error", NO_ERROR))
  fault.description = "What the game has raised during this call."
  fault.scratch, fault.lasting, fault.added = true, true, true
  return fault, primitive("has_error", "boolean", fault)
end

---Makes a call, and notes its error if that is the first.
---@param lowering kit.Lowering
---@param call kit.Expr
---@param target? kit.Slot takes its value, unless it raises
---@param undo? kit.Statement[] runs if it does
---@return kit.Statement
function M.attempt(lowering, call, target, undo)
  local fault, is_set = fault_of(lowering)
  local raised, callee = code.parameter("raised", "error"), code.callee(call)
  local is_first = lowering.syntax.lacks_error and primitive("lacks_error", "boolean", fault)
    or code.no(is_set)
  local note = lowering:one("note error", {
    name = "note error",
    parameters = { raised },
    body = when(is_first, assign(fault, raised)),
  })
  local statement = target and assign(target, call) or code.perform(call)
  return code.around(
    "attempt",
    { statement },
    code.perform(code.invoke(note, primitive("caught", "error", callee))),
    undo
  )
end

---Raises the first error, if there was one, and forgets it.
---@param lowering kit.Lowering
---@return kit.Statement[]
function M.rethrow(lowering)
  local fault, is_set = fault_of(lowering)
  local raised = code.variable("raised", "error")
  local raise = {
    code.let(raised, fault),
    assign(fault, NO_ERROR),
    code.perform(primitive("rethrow", nil, raised)),
  }
  -- Where calls are dear, each entry has the test itself.
  return when(
    is_set,
    lowering.nests and code.call(lowering:one("raise", { name = "raise first error", body = raise })) or raise
  )
end

---An action that raises has failed, and its outputs are as they were.
---@param lowering kit.Lowering
---@param call kit.Expr
---@param signature kit.Signature
---@return kit.Statement[] body, kit.Slot status
local function act(lowering, call, signature)
  local status, keep, undo = code.variable("status", "status"), {}, {}
  for i, output in ipairs(signature.outputs and signature.outputs.fields or {}) do
    local field = { op = "field", field = output, call[#call] }
    local before = code.variable("old " .. output.name, output.type, output.sort)
    keep[i], undo[i] = code.let(before, field), assign(field, before)
  end
  undo[#undo + 1] = not signature.result and assign(status, code.status.failure) or nil
  local start = code.let(status, signature.result and code.status.failure or code.none)
  return block(keep, start, M.attempt(lowering, call, signature.result and status or nil, undo)), status
end

---@param lowering kit.Lowering
---@param like kit.Expr a call of the game's
---@return kit.Function
local function routine_for(lowering, like)
  local thing = assert(like.sensor or like.action)
  local signature, parameters = lowering.signatures[thing], {}
  for i, given in ipairs(like.op == "halt" and signature.halt_parameters or signature.parameters) do
    parameters[i] = code.parameter(given.name, given.sort or given.type)
    parameters[i].fields = given.fields
  end
  local call = { op = like.op, sensor = like.sensor, action = like.action, table.unpack(parameters) }
  local fn = { name = (like.op == "halt" and "try halt " or "try ") .. thing.name, sensor = like.sensor }
  fn.parameters = parameters[1] and parameters
  if like.op == "halt" then
    fn.body = { M.attempt(lowering, call) }
  elseif like.op == "act" then
    fn.body, fn.returns = act(lowering, call, signature)
  else
    local kind, sort = code.type_of(call)
    local value = code.variable("reading", assert(kind), sort)
    fn.body, fn.returns = { code.let(value, code.zero(value)), M.attempt(lowering, call, value) }, value
  end
  return fn
end

function M.prepare(lowering)
  local routines = { sensor = {}, act = {}, halt = {} }
  function lowering.ask(call)
    local known, thing = routines[call.op], call.sensor or call.action
    known[thing] = known[thing] or routine_for(lowering, call)
    return code.invoke(known[thing], table.unpack(call))
  end
end

return M
