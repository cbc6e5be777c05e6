-- Lowers `play`, which does to one agent what a command says. It uses only the unit's public API.
local code = require "kit.code"
local names = require "kit.names"

local block, op, convert = code.block, code.op, code.convert
local COMMAND, N = code.variable("command", "integer"), code.variable("n", "integer")

---@class kit.Player
---@field writer kit.HarnessWriter
---@field unit kit.Unit
---@field entries table<string, kit.Method> by the kit's name for each
local Player = {}
Player.__index = Player

---@param name string the kit's; a template may have written that method itself
---@return kit.Method
function Player:method(name)
  local written = { name = names.style(self.writer.language, "entry", self.unit.name)(name), role = name }
  return self.entries[name] or written --[[@as kit.Method]]
end

---@param name string
---@param kind string of its value
---@param ... kit.Expr
---@return kit.Expr
function Player:call(name, kind, ...)
  local method = self:method(name)
  return self.writer:use("entry", kind, method.name, code.list(...), method, self.unit)
end

---@param name string
---@param ... kit.Expr
---@return kit.Statement
function Player:perform(name, ...)
  return code.perform(self:call(name, "boolean", ...))
end

---@param slot kit.Declared
---@return kit.Expr
function Player:variable(slot)
  return self.writer:use("variable", self.writer.kind_of(slot), slot.name, slot, self.unit)
end

---Calls the Nth of some entries, with the held numbers for its arguments.
---@param entries kit.Method[]
---@param tag? string of the line for its value, if it has one
---@return kit.Statement[]
function Player:nth(entries, tag)
  local writer, cases = self.writer, {}
  for n, entry in ipairs(entries) do
    local arguments = {}
    for i, input in ipairs(entry.inputs) do
      arguments[i] = writer.as(writer:get("held", i), writer.kind_of(input))
    end
    local call =
      writer:use("entry", "boolean", entry.name, code.list(table.unpack(arguments)), entry, self.unit)
    cases[n] = writer.on(N, n, tag and entry.returns and writer:report(tag, call) or code.perform(call))
  end
  return block(cases)
end

---@param prefix string
---@return kit.Method[] entries those whose names begin so
function Player:all(prefix)
  local found = {}
  for _, entry in ipairs(self.unit.entries) do
    found[#found + 1] = entry.source.name:sub(1, #prefix) == prefix and entry or nil
  end
  return found
end

---@param tag string
---@param role "active"|"leaves"|"trail"
---@return kit.Statement[]
function Player:paths(tag, role)
  local writer = self.writer
  if writer.syntax.print_paths then
    return { writer:perform("print_paths", code.text(tag), self:method(role).name, role, self.unit) }
  end
  local function each(name, list, write)
    local index = code.variable(name, "integer")
    return code.count(
      index,
      0,
      writer:use("length", "integer", list, list.type),
      write(code.element(list, index), index)
    )
  end
  local function line(path)
    return block(
      writer:print(("\n%s "):format(tag)),
      each("depth", path, function(name, depth)
        return { code.when(op(depth, ">", 0), writer:print "/"), writer:perform("print_text", name) }
      end)
    )
  end
  local kind = role == "leaves" and "paths" or "texts"
  local given = code.variable(role, kind)
  return block(
    code.let(given, self:call(role, kind)),
    kind == "paths" and each("leaf", given, line) or line(given)
  )
end

---@return kit.Statement[]
function Player:show()
  local writer, values, lost = self.writer, {}, self.unit.lost and self.entries.lost
  for i, slot in ipairs(assert(self.unit.variables)) do
    values[i] = self:variable(slot)
  end
  return block(writer:say("variables", values), lost and writer:say("lost", {
    self:call("lost", lost.returns --[[@as string]]),
  }), self:paths("path", "active"), writer.plays.leaves and self:paths("leaf", "leaves"))
end

---Every kind of tick goes through one call, which keeps the harness small where a tick is inlined.
---@return kit.Statement[]
function Player:ticks()
  local C = self.writer.commands
  local writer, dt = self.writer, code.variable("dt", "number")
  local function is(command)
    return op(COMMAND, "==", command)
  end
  local steps = {}
  for n, step in ipairs { code.value(0.0), writer:nan(), code.value(-10.0), writer:infinity() } do
    steps[n] = writer.on(N, n, code.assign(dt, step))
  end
  local status = code.variable("status", writer.status)
  local ticks = code.when(code.any(is(C.TICK), is(C.STEP), is(C.HELD_TICK), is(C.SILENT_TICK)), {
    code.let(dt, convert(N, "number")),
    writer.on(COMMAND, C.HELD_TICK, code.assign(dt, writer:get("held", 1))),
    writer.on(COMMAND, C.STEP, steps),
    code.let(status, self:call("tick", writer.status, dt)),
    code.when(code.no(is(C.SILENT_TICK)), writer:say("status", { status })),
  })
  if not writer.syntax.no_step then
    return ticks
  end
  local bare = writer:report("status", self:call("tick", writer.status, writer:use("no_step", "number")))
  return code.when(code.all(is(C.STEP), op(N, "==", 1)), bare, ticks)
end

---@return kit.Statement[]
function Player:assignments()
  local C = self.writer.commands
  local writer, cases, first = self.writer, {}, assert(self.unit.variables)[1]
  for n, settable in ipairs(assert(self.unit.settable)) do
    local variable = self:variable(settable.slot)
    cases[n] =
      writer.on(N, n, code.assign(variable, writer.as(writer:get("held", 1), writer.kind_of(settable.slot))))
  end
  local takes_numbers = writer.plays.integers and first and writer.kind_of(first) == "number"
  return block(
    writer.on(COMMAND, C.ASSIGN, cases),
    takes_numbers and writer.on(COMMAND, C.GIVE, code.assign(self:variable(first), convert(N, "number")))
  )
end

---@return kit.Statement[]
function Player:saving()
  local C = self.writer.commands
  local writer, on = self.writer, self.writer.on
  local own = writer.syntax.keep
    and {
      on(COMMAND, C.KEEP, writer:perform("keep", self.unit)),
      on(COMMAND, C.RESTORE, writer:perform("restore", self.unit)),
    }
  if own and not writer.plays.saves then
    return block(own)
  end
  local numbers = writer:use("numbers", "array")
  local damage = {
    code.assign(code.element(numbers, 0), 0.5),
    code.assign(code.element(numbers, 1), writer:get("held", 1)),
  }
  local save = code.assign(numbers, self:call("save", "array")) ---@type table
  local load = self:call("load", "boolean", numbers)
  if writer.syntax.bare_arrays then
    save = { self:perform("save", numbers), writer:set("saved", 0, assert(self.unit.layout).size) }
    load = self:call("load", "boolean", numbers, convert(writer:get "saved", "integer"))
  end
  return block(
    own,
    on(COMMAND, C.KEEP_NUMBERS, save),
    on(COMMAND, C.DAMAGE, damage),
    on(COMMAND, C.RESTORE_NUMBERS, code.when(code.no(load), writer:say("misfit", {})))
  )
end

---The body of a function of the integers `command` and `n`.
---@param writer kit.HarnessWriter
---@param unit kit.Unit
---@return string
return function(writer, unit)
  local C = writer.commands
  local self, on, plays =
    setmetatable({ writer = writer, unit = unit, entries = {} }, Player), writer.on, writer.plays
  for _, entry in ipairs(unit.entries) do
    self.entries[entry.source.name] = entry
  end
  local spun = plays.trail and self.entries.spun
  return writer:body(
    block(
      self:ticks(),
      on(COMMAND, C.SEED, self:perform("seed", convert(N, "number"))),
      writer.scripted and on(COMMAND, C.HELD_SEED, self:perform("seed", writer:get("held", 1))),
      on(COMMAND, C.SEND, self:nth(assert(unit.events), plays.events and "sent" or nil)),
      on(COMMAND, C.SHOW, self:show()),
      on(COMMAND, C.STOP, self:perform "stop"),
      on(COMMAND, C.START, self:perform "start"),
      self:assignments(),
      self:saving(),
      plays.tuning and on(COMMAND, C.TUNE, self:nth(self:all "set ", "tuned")),
      plays.become and on(COMMAND, C.BECOME, self:nth(self:all "become ")),
      spun
        and on(
          COMMAND,
          C.TRAIL,
          writer:say("spun", { self:call("spun", "boolean") }),
          self:paths("trail", "trail")
        )
    )
  )
end
