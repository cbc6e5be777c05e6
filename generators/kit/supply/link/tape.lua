-- Lowers a twin's tape: the records `key`, `tick` and `paused` of docs/protocol.md, each as its type, a count and
-- that many numbers. The game's answers are noted as they come. All else is found by comparing with a copy.
local code = require "kit.code"
local numbers = require "kit.supply.link.numbers"

local block, assign, when, op, element = code.block, code.assign, code.when, code.op, code.element
local routine, call = numbers.routine, numbers.call

local KEY, TICK, PAUSED = 4.0, 5.0, 6.0
local BEFORE, SENSED, CALLED, AFTER = 1.0, 2.0, 3.0, 4.0
local TICKS_A_KEY = 256.0
local LEAST_ROOM, ROOM_A_NUMBER = 8192, 8 -- it may be in a key, before and after a tick, and in another key
local PAUSED_SIZE = 4 -- there is always room for that record
local INDEX = code.variable("i", "integer")

---@class kit.Tape
---@field lowering kit.Lowering
---@field ticking kit.Slot
---@field now kit.Slot the agent's numbers, as `look` last found them
---@field look kit.Function
---@field private slots table<string, kit.Slot>
---@field private offsets table<boceto.Sensor, integer> in the slot `sensed`
---@field private put_one kit.Function
local Tape = {}
Tape.__index = Tape

---The sizes that depend on `save` are set by `fit`.
---@param lowering kit.Lowering
---@return kit.Tape
function Tape.new(lowering)
  local self, size = setmetatable({ lowering = lowering, offsets = {} }, Tape), 0
  for _, sensor in ipairs(lowering.plan.sensors) do
    self.offsets[sensor], size = size, size + 2 + #(sensor.parameters or {})
  end
  self.ticking = numbers.slot("ticking", false, "Whether a tick is being taped.")
  self.now = numbers.array("now", 0, "What `save` gives, and then the constants.")
  self.slots = {
    tape = numbers.array("tape", 0, "The records that have not been taken."),
    used = numbers.slot("used", 0, "How much of the tape they fill, or would."),
    start = numbers.slot("start", 0, "Where the last record begins."),
    told = numbers.array("told", 0, "The agent's numbers, as the records tell them."),
    sensed = numbers.array(
      "sensed",
      size,
      "For each sensor: whether it was told, its arguments and its value."
    ),
    id = numbers.slot("id", 0.0, "The agent's in the link, or 0 if it is not followed."),
    kind = numbers.slot("kind", 0.0, "Its kind's."),
    ticks = numbers.slot("ticks", 0.0, "The number of its last tick."),
    keyless = numbers.slot("keyless", false, "Whether a record was dropped since the last key."),
    met = numbers.slot("met", false, "Whether the tape tells of a breakpoint."),
  }
  self.put_one = routine("put", { code.parameter("number", "number") })
  return self
end

---@param ... kit.Operand numbers
---@return kit.Statement[]
function Tape:put(...)
  local statements = {}
  for i, number in ipairs { ... } do
    statements[i] = call(self.put_one, number)
  end
  return statements
end

---Notes a reading, unless it is the last that was noted of that sensor.
---@param index integer in the plan's sensors
---@param values kit.Expr[] its arguments and its value, as numbers
---@return kit.Statement[]
function Tape:sensed(index, values)
  local sensed, offset = self.slots.sensed, self.offsets[self.lowering.plan.sensors[index]]
  local known, keep = { op(element(sensed, offset), "~=", 0.0) }, { assign(element(sensed, offset), 1.0) }
  for i, value in ipairs(values) do
    known[i + 1] = numbers.same(self.lowering, element(sensed, offset + i), value)
    keep[i + 1] = assign(element(sensed, offset + i), value)
  end
  local item = self:put(SENSED, index + 0.0, #values - 1.0, table.unpack(values))
  return when(code.all(self.ticking, code.no(code.all(table.unpack(known)))), { keep, item })
end

---@param index integer in the plan's actions
---@param result kit.Operand
---@param outputs kit.Expr[]
---@return kit.Statement[]
function Tape:called(index, result, outputs)
  return when(self.ticking, self:put(CALLED, index + 0.0, result, #outputs + 0.0, table.unpack(outputs)))
end

---@param saves kit.Saves
function Tape:fit(saves)
  local slots, settings = self.slots, self.lowering.settings
  self.now.size = saves.size + #settings
  slots.told.size, slots.tape.size = self.now.size, LEAST_ROOM + ROOM_A_NUMBER * self.now.size
  self.put_one.body = block(
    when(
      op(slots.used, "<", slots.tape.size),
      assign(element(slots.tape, slots.used), self.put_one.parameters[1])
    ),
    code.add(slots.used, 1)
  )
  local constants = {}
  for i, setting in ipairs(settings) do
    constants[i] = assign(element(self.now, saves.size + i - 1), numbers.of(self.lowering, setting))
  end
  self.look = routine("look", {}, saves.fill(self.now), constants)
end

---@private
---@param type number
---@return kit.Statement[]
function Tape:open(type)
  return block(assign(self.slots.start, self.slots.used), self:put(type, 0.0, self.slots.id))
end

---Takes back the last record.
---@private
---@return kit.Statement[]
function Tape:drop()
  return { assign(self.slots.used, self.slots.start), assign(self.slots.keyless, true) }
end

---Ends the last record. It is dropped if it had no room, or if one before it was.
---@private
---@return kit.Statement
function Tape:close()
  local slots = self.slots
  local count = code.convert(op(op(slots.used, "-", slots.start), "-", 2), "number")
  local is_lost = code.any(slots.keyless, op(slots.used, ">", slots.tape.size - PAUSED_SIZE))
  local body = when(is_lost, self:drop(), assign(element(slots.tape, op(slots.start, "+", 1)), count))
  return call(self.lowering:one("link close", routine("close", {}, body)))
end

---@private
---@return kit.Statement
function Tape:key()
  local slots, number = self.slots, element(self.now, INDEX)
  local key = routine(
    "key",
    {},
    call(self.look),
    assign(slots.keyless, false),
    code.count(INDEX, 0, slots.sensed.size, assign(element(slots.sensed, INDEX), 0.0)),
    self:open(KEY),
    self:put(slots.kind, slots.ticks),
    code.count(INDEX, 0, self.now.size, self:put(number), assign(element(slots.told, INDEX), number)),
    self:close()
  )
  return call(self.lowering:one(key.name, key))
end

---@private
---@param which number the item
---@return kit.Statement
function Tape:changes(which)
  local item, now, told =
    code.parameter("item", "number"), element(self.now, INDEX), element(self.slots.told, INDEX)
  local tell = { self:put(item, code.convert(INDEX, "number"), now), assign(told, now) }
  local compare =
    code.count(INDEX, 0, self.now.size, when(code.no(numbers.same(self.lowering, now, told)), tell))
  return call(self.lowering:one("link changes", routine("changes", { item }, compare)), which)
end

---An error may have cut the last tick short.
---@private
---@return kit.Statement[]
function Tape:mend()
  return when(self.ticking, { assign(self.ticking, false), self:drop() })
end

---What precedes and follows a tick.
---@param test kit.Expr tests the breakpoints, and gives whether one was met
---@param breakpoint kit.Expr that one
---@return kit.Function before takes the time step
---@return kit.Function after
function Tape:around(test, breakpoint)
  local slots, elapsed, is_met =
    self.slots, code.parameter("dt", "number"), code.variable("is met", "boolean")
  local before = when(op(slots.id, "~=", 0.0), {
    self:mend(),
    when(slots.keyless, self:key()),
    self:open(TICK),
    self:put(elapsed),
    call(self.look),
    self:changes(BEFORE),
    assign(self.ticking, true),
  })
  local after = when(self.ticking, {
    call(self.look),
    code.let(is_met, test),
    self:changes(AFTER),
    assign(self.ticking, false),
    self:close(),
    when(
      code.all(is_met, code.no(slots.met)),
      { self:put(PAUSED, 2.0, slots.id, breakpoint), assign(slots.met, true) }
    ),
    code.add(slots.ticks, 1.0),
    when(op(op(slots.ticks, "%", TICKS_A_KEY), "==", 0.0), self:key()),
  })
  return routine("before", { elapsed }, before), routine("after", {}, after)
end

---@param forget kit.Statement drops the breakpoints
---@return kit.Function begin, kit.Function take
function Tape:entries(forget)
  local slots, records = self.slots, code.variable("records", "array")
  local id, kind, tick =
    code.parameter("id", "number"), code.parameter("kind", "number"), code.parameter("last tick", "number")
  local empty = { assign(slots.used, 0), assign(slots.met, false) }
  local begin = routine(
    "begin",
    { id, kind, tick },
    { assign(slots.id, id), assign(slots.kind, kind), assign(slots.ticks, tick), assign(self.ticking, false) },
    empty,
    when(op(id, "~=", 0.0), self:key(), forget)
  )
  local take = routine(
    "take",
    {},
    self:mend(),
    code.let(records, code.primitive("new_array", "array", slots.used)),
    code.count(INDEX, 0, slots.used, assign(element(records, INDEX), element(slots.tape, INDEX))),
    empty,
    code.result(records)
  )
  begin.description = "Starts a new tape, with a key. The id 0 ends taping, and drops the breakpoints."
  take.description =
    "Gives the tape's records, and forgets them. Each is its type, a count, and that many numbers."
  begin.needs_idle, take.needs_idle = true, true
  return begin, take
end

return Tape
