-- Lowers the entry by which a twin obeys Boceto. A command is checked whole before it changes anything.
local code = require "kit.code"
local mail = require "kit.lower.mail"
local numbers = require "kit.supply.link.numbers"
local queue = require "kit.lower.queue"
local tuning = require "kit.supply.tuning"

local block, assign, when, op, element = code.block, code.assign, code.when, code.op, code.element

local BREAK, SET, SEND, TUNE = 18.0, 20.0, 21.0, 22.0
local COMMAND = code.parameter("command", "array")
local WHICH, VALUE = code.parameter("which", "number"), code.parameter("value", "number")

---A command that holds pairs of a slot's position and its value.
---@param lowering kit.Lowering
---@param noun string
---@param slots kit.Slot[]
---@param constants? boceto.PlanConstant[] those of the slots, for their ranges
---@return kit.Function
local function assigner(lowering, noun, slots, constants)
  local stores, ranges = {}, {}
  for i, slot in ipairs(slots) do
    local is_it, fits = op(WHICH, "==", i + 0.0), constants and tuning.fits(constants[i], VALUE)
    stores[i] = { when = is_it, body = { assign(slot, numbers.as(VALUE, slot)) } }
    ranges[#ranges + 1] = fits and { when = is_it, body = { code.result(fits) } } or nil
  end
  local is_known = code.result(numbers.is_whole(lowering, WHICH, 1, #slots))
  local allows = numbers.routine("allows " .. noun, { WHICH, VALUE }, code.choose(ranges, is_known))
  local store = numbers.routine("store " .. noun, { WHICH, VALUE }, code.choose(stores))
  local at, size = code.variable("at", "integer"), code.variable("size", "integer")
  local which, value = element(COMMAND, at), element(COMMAND, op(at, "+", 1))
  local is_sound = op(op(op(at, "+", 1), "<", size), "and", code.invoke(allows, which, value))
  local storing = slots[1]
    and { assign(at, 1), code.loop(op(at, "<", size), numbers.call(store, which, value), code.add(at, 2)) }
  return numbers.routine(
    "set " .. noun,
    { COMMAND },
    { code.let(size, numbers.length(COMMAND)), code.let(at, 1) },
    code.loop(is_sound, code.add(at, 2)),
    when(op(at, "==", size), storing),
    code.result(op(at, "==", size))
  )
end

---@param lowering kit.Lowering
---@param index integer in the plan's messages
---@param field fun(position: integer): kit.Expr
---@return kit.Statement[]
local function receiving(lowering, index, field)
  local inbox, number, letter =
    mail.box(lowering, "inbox"), mail.number(lowering, index), mail.letter(lowering)
  local message = lowering.plan.messages[index]
  local function at(offset)
    return mail.at(inbox.letters, inbox.used, offset)
  end
  local write = { assign(at(letter.message), number), assign(at(letter.member), 0.0) }
  for i, declared in ipairs(message.fields) do
    write[#write + 1] = mail.put(at(letter.field(message, i)), field(i), declared.type)
  end
  local push = { mail.push(lowering, "inbox", number, write), code.result(true) }
  return when(op(inbox.used, "<", inbox.room), push, code.result(false))
end

---The command `send` numbers the events, and after them the messages.
---@param lowering kit.Lowering
---@return kit.Function
local function sender(lowering)
  local plan, arms = lowering.plan, {}
  local function add(number, signal, lower)
    local fields = signal.fields or {}
    local body = lower(function(position)
      local value = fields[position] and element(COMMAND, position + 1)
      return value and fields[position].type == "boolean" and op(value, "~=", 0.0) or value
    end)
    local is_it =
      code.all(op(numbers.length(COMMAND), ">", #fields + 1), op(element(COMMAND, 1), "==", number + 0.0))
    local send = numbers.routine("send " .. signal.name, { COMMAND }, body)
    arms[#arms + 1] = { when = is_it, body = { code.result(code.invoke(send, COMMAND)) } }
  end
  for index, event in ipairs(plan.events) do
    add(index, plan.messages[event.message] or event, function(field)
      if not lowering.boxes.queue then
        return { assign(lowering.events[index].sent, true), code.result(true) }
      end
      local post, taken = queue.from_game(lowering, index, field)
      return block(post, code.result(taken))
    end)
  end
  for _, index in ipairs(mail.wanted(lowering)) do
    add(#plan.events + index, plan.messages[index], function(field)
      return receiving(lowering, index, field)
    end)
  end
  return numbers.routine("send", { COMMAND }, code.choose(arms, code.result(false)))
end

---@param lowering kit.Lowering
---@param replace kit.Function obeys `break`
---@return kit.Function
return function(lowering, replace)
  local arms = { { when = op(numbers.length(COMMAND), "==", 0), body = { code.result(false) } } }
  for _, way in ipairs {
    { BREAK, replace },
    { SET, assigner(lowering, "variables", lowering.variables) },
    { SEND, sender(lowering) },
    { TUNE, assigner(lowering, "constants", lowering.settings, lowering.plan.constants) },
  } do
    local body = { code.result(code.invoke(way[2], COMMAND)) }
    arms[#arms + 1] = { when = op(element(COMMAND, 0), "==", way[1]), body = body }
  end
  local obey = numbers.routine("obey", { COMMAND }, code.choose(arms, code.result(false)))
  obey.description = "Takes a command's type, and what follows its kind. Returns whether it obeyed."
  obey.needs_idle = true
  return obey
end
