-- Supplies what makes a class the twin of a plain one: it tapes its ticks, tests breakpoints and obeys commands.
local Breakpoints = require "kit.supply.link.breakpoints"
local Tape = require "kit.supply.link.tape"
local code = require "kit.code"
local commands = require "kit.supply.link.commands"
local numbers = require "kit.supply.link.numbers"

---@type kit.Supply
local M = { name = "link", needs = { "local", "new_array", "length", "sqrt" } }

---A routine that makes a call of the game's, and tapes the answer.
---@param tape kit.Tape
---@param ask fun(call: kit.Expr): kit.Expr
---@param like kit.Expr such a call
---@param index integer of its sensor or action in the plan
---@return kit.Function
local function taping(tape, ask, like, index)
  local lowering, thing = tape.lowering, assert(like.sensor or like.action)
  local signature, parameters, values = lowering.signatures[thing], {}, {}
  for i, given in ipairs(signature.parameters) do
    parameters[i] = code.parameter(given.name, given.sort or given.type)
    parameters[i].fields = given.fields
    values[i] = like.sensor and numbers.of(lowering, parameters[i]) or nil
  end
  for i, output in ipairs(signature.outputs and signature.outputs.fields or {}) do
    values[i] = numbers.of(lowering, { op = "field", field = output, parameters[#parameters] })
  end
  local call = ask { op = like.op, sensor = like.sensor, action = like.action, table.unpack(parameters) }
  local fn = numbers.routine((like.sensor and "read " or "run ") .. thing.name, parameters)
  if like.action and not (signature.result or signature.raises) then
    fn.body = code.block(code.perform(call), tape:called(index, 0.0, values))
    return fn
  end
  local kind, sort = code.type_of(like)
  local answer = code.variable("answer", assert(kind), sort)
  local number = numbers.of(lowering, answer)
  values[#values + 1] = like.sensor and number
  local note = like.sensor and tape:sensed(index, values) or tape:called(index, number, values)
  fn.body, fn.returns, fn.sensor = code.block(code.let(answer, call), note), answer, like.sensor
  return fn
end

function M.prepare(lowering)
  local tape, ask, indices, routines = Tape.new(lowering), lowering.ask, {}, {}
  local points = Breakpoints.new(lowering, tape.ticking)
  lowering:one("link", { tape = tape, points = points })
  for _, things in ipairs { lowering.plan.sensors, lowering.plan.actions } do
    for index, thing in ipairs(things) do
      indices[thing] = index
    end
  end
  function lowering.ask(call)
    if call.op == "halt" then
      return ask(call)
    end
    local thing = assert(call.sensor or call.action)
    routines[thing] = routines[thing] or taping(tape, ask, call, indices[thing])
    return code.invoke(routines[thing], table.unpack(call))
  end
  table.insert(lowering.hearers, function(part, what, position)
    return (what == "enter" or what == "test" or position)
      and numbers.call(points.reach, part.number + 0.0, (position or 0) + 0.0)
  end)
end

function M.lower(lowering, program)
  local tape, points, tick = lowering.shared.link.tape, lowering.shared.link.points, program.entries[1]
  tape:fit(assert(program.saves))
  local before, after = tape:around(code.invoke(points:test(tape.now)), points.met)
  local work = { name = "link tick", parameters = tick.parameters, body = tick.body, returns = tick.returns }
  local elapsed, status = tick.parameters[1], code.variable("status", "status")
  tick.body =
    { numbers.call(before, elapsed), code.let(status, code.invoke(work, elapsed)), numbers.call(after) }
  tick.returns, tick.anchored = status, nil
  local begin, take = tape:entries(code.assign(points.count, 0))
  for _, entry in ipairs { begin, take, commands(lowering, points:replacer()) } do
    table.insert(program.entries, entry)
  end
end

return M
