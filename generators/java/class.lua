-- Prints a behaviour as a Java class, of which each agent is an instance.
local bodies = require "java.bodies"
local kit = require "kit"
local source = require "java.source"

local RESERVED = source.KEYWORDS
  .. [[ yield clone equals finalize getClass hashCode notify notifyAll toString wait
  active game max min mod NAMES PARENTS ]]

local HELPERS = {
  { "%", "mod", "a - Math.floor(a / b) * b" },
  { "min", "min", "b < a ? b : a" },
  { "max", "max", "b > a ? b : a" },
}
local TYPES = { integer = "int", number = "double", boolean = "boolean", array = "double[]" }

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
---@field locals table<kit.Slot, string> the names of actions' parameters and outputs
---@field records table<kit.Slot[], string> the class of each action's outputs, by its fields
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
  return { first = first, result = result, silent = true, halt = job.body(action.halts) ~= nil }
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
  for _, constant in ipairs(self.program.constants) do
    self.constant(constant)
  end
  for _, entry in ipairs(self.program.entries) do
    self.member(entry)
  end

  local record = kit.identifiers.scope ""(kit.identifiers.pascal)
  for _, action in ipairs(self.program.actions) do
    local signature, name =
      self.program.signatures[action], kit.identifiers.scope(source.KEYWORDS)(kit.identifiers.camel)
    for _, parameter in ipairs(signature.parameters) do
      self.locals[parameter] = name(parameter)
    end
    for _, field in ipairs(signature.outputs and signature.outputs.fields or {}) do
      self.locals[field], self.records[signature.outputs.fields] = name(field), record(signature.outputs)
    end
  end
end

---@param slot kit.Slot
---@return string "double angle"
function Class:typed(slot)
  return (self.records[slot.fields] or TYPES[slot.type]) .. " " .. (self.locals[slot] or self.member(slot))
end

---@param result? string a type
---@param parameters? kit.Slot[]
---@return string signature with %s for the name
function Class:signature(result, parameters)
  local list = {}
  for i, parameter in ipairs(parameters or {}) do
    list[i] = self:typed(parameter)
  end
  return ("%s %%s(%s)"):format(TYPES[result] or "void", table.concat(list, ", "))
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
    self:declare(sensor, self.member(sensor), self:signature(sensor.type), body)
  end
  for _, action in ipairs(program.actions) do
    local body, traits = job.body(action.bodies), program.signatures[action]
    local signature = self:signature(traits.result and "integer" or nil, traits.parameters)
    local wrap = traits.result and bodies.with_result or bodies.trim
    self:declare(action, self.member(action), signature, body and wrap(body))
  end
  for _, action in ipairs(program.halts) do
    local body = job.body(action.halts)
    local about = { name = "Halts " .. action.name }
    local signature = self:signature(nil, program.signatures[action].halt_parameters)
    self:declare(about, self.halter(action), signature, body and bodies.trim(body))
  end
  self.fields[#self.fields + 1] = self.asked[1] and { type = "Game", name = "game" }
end

---@return kit.Language
function Class:language()
  return {
    syntax = { abs = "Math.abs(%s)" },
    slot = self.member,
    parameter = self.member,
    named = self.constant,
    field = function(field)
      return self.locals[field]
    end,
    sensor = function(sensor)
      return self.callees[self.member(sensor)] .. "()"
    end,
    call = function(fn)
      return self.member(fn) .. "()"
    end,
    act = function(action, arguments)
      return ("%s(%s)"):format(self.callees[self.member(action)], arguments)
    end,
    halt = function(action, arguments)
      return ("%s(%s)"):format(self.callees[self.halter(action)], arguments)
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

function Class:print_records()
  local out = self.out
  for _, action in ipairs(self.program.actions) do
    local outputs = self.program.signatures[action].outputs
    if outputs then
      out:line()
      out:text(source.comment("What " .. action.name .. " may change."))
      out:braces("public static final class " .. self.records[outputs.fields], function()
        for _, field in ipairs(outputs.fields) do
          out:text(source.comment(field.description))
          out:line("public %s;", self:typed(field))
        end
      end)
    end
  end
end

function Class:print_places()
  local out, places = self.out, self.program.places
  out:line()
  for _, place in ipairs(places) do
    out:text(place.description and source.about(place) or {})
    out:line("private static final int %s = %d;", self.constant(place), place.value)
  end
  out:line()
  out:line "private static final String[] NAMES = {"
  for _, place in ipairs(places) do
    out:line("    %s,", kit.literals.string(place.name))
  end
  out:line "};"
  out:line "private static final int[] PARENTS = {"
  for _, place in ipairs(places) do
    out:line("    %s,", self.constant(place.parent))
  end
  out:line "};"
end

function Class:print_state()
  local out = self.out
  out:line()
  for _, field in ipairs(self.fields) do
    out:line("private final %s %s;", field.type, field.name)
  end
  for _, slot in ipairs(self.program.slots) do
    local access = slot.public and "public" or slot.initial and "private" or "private final"
    local initial = slot.initial and out:expression(slot.initial)
      or slot.size and ("new double[%d]"):format(slot.size)
      or ("new %s()"):format(self.records[slot.fields])
    out:text(source.comment(slot.description))
    out:line("%s %s = %s;", access, self:typed(slot), initial)
  end
end

---@param comment string|string[]
---@param signature string
---@param body string|kit.Function
function Class:print_method(comment, signature, body)
  local out = self.out
  out:line()
  out:text(comment)
  out:braces(signature, function()
    if type(body) == "string" then
      out:text(body)
    else
      out:body(body)
    end
  end)
end

---@param fn kit.Function
---@param access string
function Class:print_function(fn, access)
  local signature = self:signature(fn.returns and fn.returns.type, fn.parameters):format(self.member(fn))
  self:print_method(source.comment(fn.description), access .. " " .. signature, fn)
end

function Class:print_public()
  local program = self.program
  local parameters, assignments = {}, {}
  for i, field in ipairs(self.fields) do
    parameters[i] = field.type .. " " .. field.name
    assignments[i] = ("this.%s = %s;"):format(field.name, field.name)
  end
  local constructor = ("public %s(%s)"):format(self.options.name, table.concat(parameters, ", "))
  self:print_method({}, constructor, table.concat(assignments, "\n"))
  for _, entry in ipairs(program.entries) do
    self:print_function(entry, entry == program.innermost and "private" or "public")
  end
  self:print_method(
    "/** The active states, or the path to the first running leaf, outermost first. */",
    "public java.util.List<String> active()",
    [[
java.util.List<String> names = new java.util.ArrayList<>();
for (int at = innermost(); at != NONE; at = PARENTS[at - 1]) {
    names.add(0, NAMES[at - 1]);
}
return names;]]
  )
end

function Class:print_private()
  local program = self.program
  for i = #program.functions, 1, -1 do
    local fn = program.functions[i]
    if not fn.public then
      self:print_function(fn, "private")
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
  self.locals, self.records = {}, {}
  self.program = kit.lower(job.plan(behaviour), {
    model = job.model,
    traits = function(action)
      return traits_of(job, action)
    end,
  })
  self:choose_names()
  self:declare_all()
  self.out = kit.printer.new(self:language())

  source.heading(self.out, job.options.package, options.imports)
  self.out:text(source.about(self.program))
  local implements = self.program.board and " implements Teamwork.Member" or ""
  self.out:braces("public final class " .. options.name .. implements, function()
    for _, constant in ipairs(self.program.constants) do
      local value = self.out:expression(kit.code.value(constant.value))
      self.out:line("public static final %s %s = %s;", TYPES[constant.type], self.constant(constant), value)
    end
    if self.asked[1] then
      self:print_interface()
    end
    self:print_records()
    self:print_places()
    self:print_state()
    self:print_public()
    self:print_private()
  end)
  return self.out
end
