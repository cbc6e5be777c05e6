-- Prints a behaviour as a Java class, of which each agent is an instance.
local bodies = require "java.bodies"
local kit = require "kit"
local source = require "java.source"

local RESERVED = source.KEYWORDS
  .. [[ yield clone equals finalize getClass hashCode notify notifyAll toString wait
  active game max min mod NAMES ]]

local HELPERS = {
  { "%", "mod", "a - Math.floor(a / b) * b" },
  { "min", "min", "b < a ? b : a" },
  { "max", "max", "b > a ? b : a" },
}
local STATUSES = { kit.code.status.running, kit.code.status.success, kit.code.status.failure }
local TYPES = { integer = "int", number = "double", boolean = "boolean" }

---@class java.ClassOptions
---@field name string
---@field imports string
---@field fields? { type: string, name: string }[] for bodies to use; the constructor takes them
---@field closed? boolean there is no game to ask, so whatever is used must have a body

---@alias java.Method { thing: table, signature: string, body: string? }

---@class java.Class
---@field job kit.Job
---@field options java.ClassOptions
---@field program kit.Program
---@field out kit.Printer
---@field fields { type: string, name: string }[]
---@field ours java.Method[] sensors, actions and halts that have a body
---@field asked java.Method[] those that the game provides
---@field callees table<string, string> how each of them is called, by its name
---@field member fun(thing: table): string
---@field halter fun(action: boceto.Action): string
---@field constant fun(constant: kit.Constant): string
local Class = {}
Class.__index = Class

---@param job kit.Job
---@param action boceto.Action
---@return kit.Traits
local function traits_of(job, action)
  local body = job.body(action.bodies)
  if not body then
    return { first = true, result = true, halt = true }
  end
  local first, result = bodies.traits(body)
  return { first = first, result = result, halt = job.body(action.halts) ~= nil }
end

function Class:choose_names()
  local reserved = RESERVED
  for i, field in ipairs(self.options.fields or {}) do
    self.fields[i], reserved = field, reserved .. " " .. field.name
  end
  local members = kit.identifiers.scope(reserved)
  self.member, self.halter = members(kit.identifiers.camel), members(kit.identifiers.camel, "halt ")
  self.constant = kit.identifiers.scope(reserved)(kit.identifiers.upper)
  -- These come first, so they keep their names whatever a designer calls a state or an action.
  for _, own in ipairs { self.program.none, table.unpack(STATUSES) } do
    self.constant(own)
  end
  self.member(self.program.tick)
  self.member(self.program.stop)
end

---@param thing { name: string, description: string? }
---@param name string
---@param signature string with %s for the name
---@param body? string
function Class:declare(thing, name, signature, body)
  if not body and self.options.closed then
    local message = "'%s' uses '%s', which has no body for %s (give it one in the game model)"
    kit.refuse(message:format(self.program.name, thing.name, self.job.targets[1]), thing)
  end
  table.insert(
    body and self.ours or self.asked,
    { thing = thing, signature = signature:format(name), body = body }
  )
  self.callees[name] = body and name or "game." .. name
end

function Class:declare_all()
  local job, program = self.job, self.program
  for _, sensor in ipairs(program.sensors) do
    local body = job.body(sensor.bodies)
    body = body and body:find "%S" and bodies.sensor(body) or nil
    self:declare(sensor, self.member(sensor), TYPES[sensor.type] .. " %s()", body)
  end
  for _, action in ipairs(program.actions) do
    local body, traits = job.body(action.bodies), traits_of(job, action)
    local signature = (traits.result and "int" or "void")
      .. (traits.first and " %s(boolean first)" or " %s()")
    local wrap = traits.result and bodies.with_result or bodies.trim
    self:declare(action, self.member(action), signature, body and wrap(body))
  end
  for _, action in ipairs(program.halts) do
    local body = job.body(action.halts)
    local about = { name = "Halts " .. action.name }
    self:declare(about, self.halter(action), "void %s()", body and bodies.trim(body))
  end
  self.fields[#self.fields + 1] = self.asked[1] and { type = "Game", name = "game" }
end

---@return kit.Language
function Class:language()
  return {
    syntax = { abs = "Math.abs(%s)" },
    slot = self.member,
    named = self.constant,
    sensor = function(sensor)
      return self.callees[self.member(sensor)] .. "()"
    end,
    call = function(fn)
      return self.member(fn) .. "()"
    end,
    act = function(action, first)
      return ("%s(%s)"):format(self.callees[self.member(action)], first or "")
    end,
    halt = function(action)
      return self.callees[self.halter(action)] .. "()"
    end,
    comment = function(text)
      return source.comment(text, "/*")
    end,
  }
end

function Class:print_interface()
  local out = self.out
  out:line()
  out:line "/** What the game provides. An action returns RUNNING, SUCCESS or FAILURE. */"
  out:braces("public interface Game", function()
    for i, method in ipairs(self.asked) do
      out:line(i > 1 and "")
      out:text(source.about(method.thing))
      out:line("%s;", method.signature)
    end
  end)
end

function Class:print_state()
  local out, program = self.out, self.program
  out:line()
  out:line("private static final int %s = 0;", self.constant(program.none))
  for _, state in ipairs(program.states) do
    out:text(state.description and source.about(state) or {})
    out:line("private static final int %s = %d;", self.constant(state), state.value)
  end
  out:line()
  out:line "private static final String[] NAMES = {"
  for _, state in ipairs(program.states) do
    out:line("    %s,", kit.literals.string(state.name))
  end
  out:line "};"
  out:line()
  for _, field in ipairs(self.fields) do
    out:line("private final %s %s;", field.type, field.name)
  end
  for _, slot in ipairs(program.slots) do
    out:text(source.comment(slot.description))
    out:line("private %s %s = %s;", TYPES[slot.type], self.member(slot), (out:expression(slot.initial)))
  end
end

---@param comment string|string[]
---@param signature string
---@param body string|kit.Statement[]
function Class:print_method(comment, signature, body)
  local out = self.out
  out:line()
  out:text(comment)
  out:braces(signature, function()
    if type(body) == "string" then
      out:text(body)
    else
      out:statements(body)
    end
  end)
end

function Class:print_public()
  local program = self.program
  local parameters, assignments, active = {}, {}, {}
  for i, field in ipairs(self.fields) do
    parameters[i] = field.type .. " " .. field.name
    assignments[i] = ("this.%s = %s;"):format(field.name, field.name)
  end
  local constructor = ("public %s(%s)"):format(self.options.name, table.concat(parameters, ", "))
  self:print_method({}, constructor, table.concat(assignments, "\n"))
  self:print_method(
    "/** Runs one tick, dt milliseconds after the last. */",
    "public void tick(double dt)",
    program.tick.body
  )
  self:print_method(
    "/** Halts what is running. The next tick starts afresh. */",
    "public void stop()",
    program.stop.body
  )
  for i, slot in ipairs(program.stack) do
    active[i] = self.member(slot)
  end
  self:print_method(
    "/** The names of the active states, outermost first. */",
    "public java.util.List<String> active()",
    ([[
java.util.List<String> names = new java.util.ArrayList<>();
for (int state : new int[] {%s}) {
    if (state != NONE) {
        names.add(NAMES[state - 1]);
    }
}
return names;]]):format(table.concat(active, ", "))
  )
end

function Class:print_private()
  local program = self.program
  for i = #program.functions, 1, -1 do
    local fn = program.functions[i]
    if fn ~= program.tick and fn ~= program.stop then
      self:print_method(
        source.comment(fn.description),
        ("private void %s()"):format(self.member(fn)),
        fn.body
      )
    end
  end
  for _, method in ipairs(self.ours) do
    self:print_method(source.about(method.thing), "private " .. method.signature, method.body)
  end
  for _, helper in ipairs(HELPERS) do
    if program.uses[helper[1]] then
      self:print_method(
        {},
        ("private static double %s(double a, double b)"):format(helper[2]),
        "return " .. helper[3] .. ";"
      )
    end
  end
end

---@param job kit.Job
---@param behaviour boceto.Behaviour
---@param options java.ClassOptions
---@return kit.Printer
return function(job, behaviour, options)
  local self =
    setmetatable({ job = job, options = options, fields = {}, ours = {}, asked = {}, callees = {} }, Class)
  self.program = kit.lower(job.plan(behaviour), {
    traits = function(action)
      return traits_of(job, action)
    end,
  })
  self:choose_names()
  self:declare_all()
  self.out = kit.printer.new(self:language())

  source.heading(self.out, job.options.package, options.imports)
  self.out:text(source.about(self.program))
  self.out:braces("public final class " .. options.name, function()
    for _, status in ipairs(STATUSES) do
      self.out:line("public static final int %s = %d;", self.constant(status), status.value)
    end
    if self.asked[1] then
      self:print_interface()
    end
    self:print_state()
    self:print_public()
    self:print_private()
  end)
  return self.out
end
