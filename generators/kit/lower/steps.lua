-- Lowers steps: actions, and the setting, sending and receiving that can stand in their place.
local code = require "kit.code"
local log = require "kit.lower.log"
local mail = require "kit.lower.mail"
local queue = require "kit.lower.queue"

local M = {}

local block, assign, when = code.block, code.assign, code.when
local RUNNING = code.status.running

---What a target's code for an action can do. The program keeps no state for what it cannot.
---@class kit.Traits
---@field first boolean it is told whether this is its first tick
---@field result boolean it returns a status, which is `none` for having said nothing
---@field halt boolean it has a halt

---@class kit.Signature: kit.Traits
---@field raises? boolean an error in it counts as failure, so its call gives a status even with no `result`
---@field parameters kit.Slot[] `first` if it wants that, its inputs, then `out` if it has outputs
---@field halt_parameters kit.Slot[] the same without `first`
---@field effects? table<"sensor"|"act"|"halt", kit.Effects> by default it needs only the game
---@field outputs? kit.Slot the record that is passed as `out`

---@param lowering kit.Lowering
---@param action boceto.Action
---@param traits kit.Traits
---@return kit.Signature
function M.signature(lowering, action, traits)
  local inputs, fields, outputs = {}, {}, nil
  for _, parameter in ipairs(action.parameters) do
    local slot = lowering.scratch(parameter.name, lowering.type_of(parameter.type), parameter.description)
    table.insert((parameter.direction or "in") == "in" and inputs or fields, slot)
  end
  if fields[1] then
    outputs =
      { op = "slot", name = action.name .. " outputs", type = "record", fields = fields, scratch = true }
    inputs[#inputs + 1] = { op = "slot", name = "out", type = "record", fields = fields }
  end
  return {
    first = traits.first,
    result = traits.result,
    raises = lowering.supplied.errors,
    halt = traits.halt and not action.condition,
    parameters = traits.first and { lowering.scratch("first", "boolean"), table.unpack(inputs) } or inputs,
    halt_parameters = inputs,
    outputs = outputs,
  }
end

---@param lowering kit.Lowering
---@param parameters boceto.Variable[] of a sensor or an event
---@return kit.Slot[]
function M.parameters(lowering, parameters)
  local slots = {}
  for i, parameter in ipairs(parameters) do
    slots[i] = code.parameter(parameter.name, lowering.type_of(parameter.type))
    slots[i].description = parameter.description
  end
  return slots
end

---One use of an action.
---@class kit.Use
---@field signature kit.Signature
---@field load kit.Statement[] fills its outputs, before a call
---@field store kit.Statement[] keeps them, after one
---@field act fun(first: kit.Operand): kit.Expr
---@field halt kit.Statement[]
---@field minds boolean whether it must be known if the action is running

---@param lowering kit.Lowering
---@param step boceto.Part
---@return kit.Use
local function use_of(lowering, step)
  local action = lowering.plan.actions[step.action]
  local signature = lowering.signatures[action]
  local args, load, store = {}, {}, {}
  for i, arg in ipairs(step.args) do
    local value = lowering:expression(arg)
    if (action.parameters[i].direction or "in") == "in" then
      args[#args + 1] = value
    else
      local field = { op = "field", field = signature.outputs.fields[#load + 1], signature.outputs }
      load[#load + 1] = assign(field, value)
      store[#store + 1] = arg.op == "variable" and assign(value, field) or nil
    end
  end
  args[#args + 1] = signature.outputs
  return {
    signature = signature,
    load = load,
    store = store,
    act = function(first)
      local act = { op = "act", action = action }
      act[1] = signature.first and code.value(not action.condition and first) or nil
      return lowering.ask(table.move(args, 1, #args, #act + 1, act))
    end,
    halt = signature.halt
        and block(load, code.perform(lowering.ask { op = "halt", action = action, table.unpack(args) }))
      or {},
    minds = signature.halt or signature.first and not action.condition or lowering.log ~= nil,
  }
end

---A step that is no action, and so ends at once.
---@param lowering kit.Lowering
---@param step boceto.Part
---@param success? kit.Statement
---@param failure? kit.Statement
---@return kit.Statement[]
local function instant(lowering, step, success, failure)
  if step.kind == "set" then
    return block(assign(lowering.variables[step.variable], lowering:expression(step.value)), success)
  elseif step.event and lowering.boxes.queue then
    return queue[step.kind](lowering, step, success, failure)
  elseif step.event then
    return block(assign(lowering.events[step.event].sent, true), success)
  end
  return mail[step.kind](lowering, step, success, failure)
end

---Runs each step once, and leaves the status alone. An action that asks to go on is halted.
---@param lowering kit.Lowering
---@param steps boceto.Part[]
---@return kit.Statement[]
function M.once(lowering, steps)
  local all = {}
  for i, step in ipairs(steps) do
    local use = step.action and use_of(lowering, step)
    if not use then
      all[i] = instant(lowering, step)
    elseif use.signature.result and (use.signature.halt or lowering.log) then
      local halt = { use.store, use.halt, log.note(lowering, step, "halt", "finish") }
      all[i] = { use.load, when(code.op(use.act(true), "==", RUNNING), halt, use.store) }
    else
      all[i] = { use.load, code.perform(use.act(true)), use.store }
    end
    if step.guard then
      all[i] = when(lowering:expression(step.guard.value), all[i])
    end
  end
  return block(all)
end

---Runs a step and sets the status.
---@param lowering kit.Lowering
---@param step boceto.Part
---@param silent boceto.Status what saying nothing means
---@param flag kit.Slot to note in, if needed, that it is running
---@return kit.Body
function M.tick(lowering, step, silent, flag)
  if not step.action then
    local run = instant(lowering, step, lowering:give "success", lowering:give "failure")
    local may_fail = step.message or step.kind == "send" and lowering.boxes.queue
    return { run = run, can = { success = true, failure = may_fail and true or false } }
  end
  local use, status = use_of(lowering, step), lowering.status
  local can = use.signature.result and { running = true, success = true, failure = true }
    or { [silent] = true, failure = use.signature.raises }
  local act = use.act(not can.running or code.no(flag))
  local run = can.failure
      and {
        assign(status, act),
        when(code.op(status, "==", code.none), lowering:give(silent)),
      }
    or { code.perform(act), lowering:give(silent) }
  return { run = block(use.load, run, use.store), can = can, flag = flag, halt = use.halt }
end

---@param lowering kit.Lowering
---@param step boceto.Part
---@param flag kit.Slot
---@param judged boolean whether to set the status
---@return kit.Statement[] run, kit.Statement[]? halt if it must be known whether it is running
---@return kit.Statement[]? bare that halt, without the flag
local function in_state(lowering, step, flag, judged)
  local use = step.action and use_of(lowering, step)
  local minds = use and use.minds
  local run
  if judged then
    local body = M.tick(lowering, step, "running", flag)
    run = block(body.run, minds and assign(flag, lowering:is(body.can, "running")))
  elseif not use then
    run = instant(lowering, step)
  elseif minds and (use.signature.result or use.signature.raises) then
    local result = lowering:temporary("result", "status", "What an action returned.")
    result.added = true
    run = block(
      use.load,
      assign(result, use.act(code.no(flag))),
      assign(flag, lowering.is_open(result)),
      use.store
    )
  else
    run = block(use.load, code.perform(use.act(code.no(flag))), use.store, minds and assign(flag, true))
  end
  if not (use and minds) then
    return run
  end
  local halt = block(use.halt, log.note(lowering, step, "halt"))
  return run, halt[1] and when(flag, { assign(flag, false), halt }) or { assign(flag, false) }, halt
end

---Runs one of a state's steps. The states that run an action in the same way share its statements.
---@param lowering kit.Lowering
---@param step boceto.Part
---@param flag kit.Slot
---@param judged boolean whether to set the status
---@return kit.Statement[] run, kit.Statement[]? halt
function M.in_state(lowering, step, flag, judged)
  local is_plain = step.action and not (step.args[1] or judged or lowering.log)
  lowering.plain_steps[flag] = lowering.plain_steps[flag] or {}
  local known = is_plain and lowering.plain_steps[flag] or {}
  local lowered = known[step.action] or { in_state(lowering, step, flag, judged) }
  if is_plain then
    known[step.action] = lowered
  end
  if lowered[2] then
    lowering:keep(step, "running", flag)
    lowering.halts[step] = lowered[3]
  end
  return lowered[1], lowered[2]
end

return M
