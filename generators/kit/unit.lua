-- Turns a behaviour into a unit: its lowered program as pieces of text in one language, ready for
-- a template. A field that does not apply is "" or false, so a loop never sees an outer one.
local bodies = require "kit.bodies"
local code = require "kit.code"
local features = require "kit.features"
local layout = require "kit.layout"
local literals = require "kit.literals"
local lower = require "kit.lower"
local names = require "kit.names"
local passes = require "kit.passes"
local printer = require "kit.printer"
local refuse = require "kit.refuse"
local supply = require "kit.supply"

local OBSERVE = { name = "observe" }

---@class kit.Job
---@field tally? boolean for worlds only: see kit.LowerOptions

---A constant, a place, a slot, a parameter or a field of a record.
---@class kit.Declared
---@field name string
---@field label string the designer's name, as a string literal
---@field comment string
---@field kind string "integer", "number", "boolean", "array" or "record"
---@field type string|false that in the language
---@field value string|false what it starts as; false for an array or a record, which start as zeros
---@field zero boolean whether that is 0 or false
---@field size integer|false of an array
---@field fields kit.Declared[]|false of a record
---@field parent string|false of a place: the value of the one before it in a path, or 0
---@field public public boolean it is one of the behaviour's variables
---@field constant boolean it is public, but one of the constants, and so also scratch
---@field scratch boolean it means nothing between calls
---@field added boolean a state that Boceto 1.0 saved lacks it
---@field address? integer|false of a slot: where a saved state's numbers have it
---@field source kit.Slot|kit.Constant

---@class kit.Method
---@field name string
---@field comment string
---@field kind "entry"|"routine"|"sensor"|"action"|"halt"
---@field returns string|false "integer", "number" or "boolean"
---@field type string|false that in the language
---@field inputs kit.Declared[]
---@field parameters string those, declared, between commas
---@field more string the same after a comma, to follow a parameter of the language's own
---@field body string|false
---@field calls_game? boolean of an entry
---@field source kit.Function|boceto.Sensor|boceto.Action

---A private function that calls a sensor, an action or a halt, and catches what that raises.
---@class kit.Attempt: kit.Method
---@field callee kit.Method
---@field body string the call, and the return of its result
---@field fallback string|false the return for when it raises
---@field outputs { name: string, path: string, type: string|false }[] to put back then

---@class kit.Unit
---@field name string
---@field unit string the same, for use inside a loop
---@field comment string
---@field constants kit.Declared[]
---@field symbols kit.Declared[] among the constants
---@field places kit.Declared[]
---@field slots kit.Declared[]
---@field records kit.Declared[] the slots that hold actions' outputs
---@field asked kit.Method[] what the game provides
---@field routines kit.Method[] bodies and private functions, each after all that it calls
---@field entries kit.Method[]
---@field leaf string|false the entry that gives the nth leaf, if there can be several
---@field stopped string the slot that says so
---@field catches boolean
---@field attempts kit.Attempt[]
---@field layout kit.Layout|false
---@field methods kit.Method[] the entries and the routines, callers first
---@field uses table<string, true> the ops of its expressions
---@field helpers { name: string, value: string }[] functions of the numbers `a` and `b`
---@field log string|false the name of the routine that writes a line of the log
---@field texts string[] its pieces, as string literals
---@field tables { name: string, comment: string, type: string|false, size: integer, lines: string[] }[]
---@field supplied table<string, true> the parts that the kit supplies
---@field lacking table<string, string> for each other part, a pattern that it needs
---@field board integer|false
---@field options table<string, any>
---@field preamble string
---@field program kit.Program

---@class kit.UnitBuilder
---@field job kit.Job
---@field language kit.Language
---@field catches boolean
---@field program kit.Program
---@field names kit.Names
---@field syntax table<string, any>
---@field spelling kit.Spelling
---@field out kit.Printer
---@field bodies table<kit.Statement[], string|false> as printed, since functions may share one
---@field callees table<string, table<table, kit.Method>> by kind, then by sensor or action
---@field attempts table<kit.Method, kit.Attempt> by callee
---@field records table<kit.Slot[], string> the type of each action's outputs, by its fields
---@field vectors table<string?, true> the names of the sensors that are vectors
local Builder = {}
Builder.__index = Builder

---@param text? string
---@param inner? boolean it is among statements
---@return string
function Builder:comment(text, inner)
  if not (text and text:find "%S") then
    return ""
  end
  local comment = self.language.comment or "//"
  if type(comment) == "function" then
    return comment(text, inner)
  end
  return literals.comment(text, inner and comment == "/**" and "/*" or comment)
end

---@param thing { name: string, description: string? }
---@return string
function Builder:about(thing)
  local described = thing.description and thing.description:find "%S"
  return self:comment(described and thing.name .. ": " .. thing.description or thing.name)
end

---@param things (kit.Slot|kit.Constant)[]
---@param name fun(thing: any): string
---@return kit.Declared[]
function Builder:declare(things, name)
  local list, types = {}, self.language.types or {}
  for i, thing in ipairs(things) do
    local value = thing.op == "named" and code.value(thing.value) or thing.initial
    list[i] = {
      name = name(thing),
      label = (self.language.string or literals.string)(thing.name),
      comment = thing.parent and thing.description and self:about(thing) or self:comment(thing.description),
      kind = thing.type,
      type = self.records[thing.fields]
        or types[thing.type]
        or thing.type == "saved" and types.array
        or false,
      value = value and self.out:expression(value) or false,
      zero = not value or not value.value or value.value == 0 and 1 / value.value > 0,
      size = thing.size or false,
      fields = thing.fields and self:declare(thing.fields, self.names.parameter) or false,
      parent = thing.parent and tostring(thing.parent.value) or false,
      public = thing.public or false,
      constant = thing.constant or false,
      scratch = thing.scratch or false,
      added = thing.added or false,
      source = thing,
    }
  end
  return list
end

---@param method table a kit.Method without what follows from its `returns` and the parameters
---@param inputs kit.Declared[]
---@return any method
function Builder:method(method, inputs)
  local more, types = "", self.language.types
  for i = 1, #inputs do
    local input = inputs[i]
    more = more
      .. ", "
      .. (types and printer.fill(self.syntax.parameter, input.type, input.name, input.kind) or input.name)
  end
  method.inputs, method.parameters, method.more = inputs, more:sub(3), more
  method.returns = method.returns or false
  method.type = types and types[method.returns or "void"] or false
  return method
end

---The statements of a sensor. Each lane of a vector takes its member from the body's value.
---@param sensor table
---@param body string
---@return string
function Builder:reading(sensor, body)
  local statement, vector, axis = self.syntax["return"], sensor.name:match "^(.*)%.([xyz])$"
  if not self.vectors[vector] then
    return bodies.sensor(body, self.language, statement)
  elseif bodies.returns(body, self.language) then
    local text = "the body of the vector '%s' has a 'return' (write one expression, whose value has x and y)"
    refuse(text:format(vector), sensor)
  end
  return bodies.lane(body, self.language, statement, axis)
end

---@param kind "sensor"|"action"|"halt"
---@param thing table a sensor or an action
---@return kit.Method
function Builder:callee(kind, thing)
  local signature, body =
    self.program.signatures[thing], self.job.body(thing[kind == "halt" and "halts" or "bodies"])
  local method = { kind = kind, source = thing, comment = self:about(thing) }
  local parameters, title = signature and signature.parameters, thing.name
  if kind == "sensor" then
    method.returns = thing.type == "boolean" and "boolean" or "number"
    body = body and body:find "%S" and self:reading(thing, body)
  elseif kind == "halt" then
    parameters, title = signature.halt_parameters, "halt " .. title
    method.comment = self:comment("Halts " .. thing.name .. ".")
  elseif signature.result then
    method.returns = "integer"
    body = body and bodies.with_result(body, self.language, self.spelling.named(code.none))
  end
  method.body = body and (body:find "%S" and bodies.trim(body) or self.syntax.empty or "") or false
  method.name = body and self.names.routine { name = title } or self.names.game[kind][thing.name]
  self.callees[kind][thing] = method
  for _, input in ipairs(self:method(method, self:declare(parameters or {}, self.names.parameter)).inputs) do
    if body and bodies.misnames(body, self.language, input.source.name, input.name) then
      local text = "the body of '%s' uses '%s', but here that parameter is '%s' (write that, or rename it)"
      refuse(text:format(thing.name, input.source.name, input.name), thing)
    end
  end
  return method
end

---@param method kit.Method a sensor, an action or a halt
---@param arguments string
---@return string
function Builder:call(method, arguments)
  local syntax = self.syntax
  local pattern = method.body and syntax.call or method.kind == "halt" and syntax.ask_halt or syntax.ask
  return printer.fill(pattern, method.name, arguments)
end

local FALLBACKS = { boolean = code.value(false), number = code.value(0.0), integer = code.status.failure }

---@param callee kit.Method
---@return kit.Attempt
function Builder:attempt(callee)
  local syntax, inputs, arguments, outputs = self.syntax, {}, {}, {}
  local function give(expr)
    return syntax["return"]:format((self.out:expression(expr)))
  end
  for i, input in ipairs(callee.inputs) do
    arguments[i] = input.name .. "_" -- so that it hides nothing that the catching needs
    inputs[i] = setmetatable({ name = arguments[i] }, { __index = input })
    for k, field in ipairs(input.fields or {}) do
      outputs[k] =
        { name = "_" .. k, path = printer.fill(syntax.field, arguments[i], field.name), type = field.type }
    end
  end
  local call, returns = self:call(callee, table.concat(arguments, ", ")), callee.returns
  local convert = syntax[returns == "integer" and "status" or "as_" .. tostring(returns)] or "%s"
  local body = returns and syntax["return"]:format(printer.fill(convert, call)) or syntax["do"]:format(call)
  if callee.kind == "action" and not returns then
    body, returns = body .. "\n" .. give(code.none), "integer"
  end
  self.attempts[callee] = self:method({
    kind = callee.kind,
    name = self.names.routine {
      name = (callee.kind == "halt" and "try halt " or "try ") .. callee.source.name,
    },
    returns = returns,
    callee = callee,
    body = body,
    fallback = returns and give(FALLBACKS[returns]),
    outputs = callee.kind == "action" and outputs or {},
  }, inputs)
  return self.attempts[callee]
end

---@param fn kit.Function
---@return kit.Method
function Builder:lowered(fn)
  local body = not fn.returns and self.bodies[fn.body]
  if not body then
    self.out:body(fn)
    body = self.out:result()
    self.bodies[fn.body] = not fn.returns and body
  end
  return self:method({
    kind = fn.public and "entry" or "routine",
    name = (fn.public and self.names.entry or self.names.routine)(fn),
    comment = self:comment(fn.description),
    returns = code.gives(fn),
    body = body,
    calls_game = fn.calls_game or false,
    source = fn,
  }, fn.parameters and self:declare(fn.parameters, self.spelling.parameter) or {})
end

---@return { name: string, value: string }[]
function Builder:helpers()
  local syntax, fill, helpers = self.syntax, printer.fill, {}
  local zero = syntax.integers and " + 0.0" or "" -- a floor that is an integer has lost the sign of -0
  for _, helper in ipairs {
    { "%", ("a - %s * b%s"):format(fill(syntax.floor, fill(syntax["/"], "a", "b")), zero) },
    { "min", fill(syntax.choose, "b < a", "b", "a") },
    { "max", fill(syntax.choose, "b > a", "b", "a") },
    syntax["round down"] ~= syntax.floor
        and { "round down", fill(syntax.choose, "a == 0", "a", fill(syntax.floor, "a") .. zero) }
      or nil,
  } do
    local name = self.program.uses[helper[1]] and fill(syntax[helper[1]], "a", "b"):match "([%w_]+)%("
    helpers[#helpers + 1] = name and { name = name, value = helper[2] } or nil
  end
  return helpers
end

---@return kit.Spelling
function Builder:spell()
  local syntax, name, fill = self.syntax, self.names, printer.fill
  local function caller(kind)
    return function(thing, arguments)
      local method = self.callees[kind][thing]
      local attempt = self.attempts[method]
      return attempt and fill(syntax.call, attempt.name, arguments) or self:call(method, arguments)
    end
  end
  local printed = printer.syntax(syntax)
  printed.status = not self.catches and syntax.status -- or else an attempt has given one
  return {
    syntax = printed,
    steady = true,
    number = self.language.number,
    parameter = function(parameter)
      return parameter.type == "saved" and parameter.name or name.parameter(parameter)
    end,
    field = name.parameter,
    variable = name.parameter,
    table = name.constant,
    text = self.language.string or literals.string,
    type = function(expr)
      local types = self.language.types or {}
      return types[expr.sort] or types[expr.type] or ""
    end,
    sensor = caller "sensor",
    act = caller "action",
    halt = caller "halt",
    slot = function(slot)
      return fill(slot.fields and syntax.record or syntax.slot, name.slot(slot), slot.type, slot)
    end,
    named = function(constant)
      constant = constant == code.nowhere and code.none or constant
      return fill(syntax.named, name.constant(constant), (self.out:expression(code.value(constant.value))))
    end,
    call = function(fn, arguments)
      return fill(syntax.call, name.routine(fn), arguments)
    end,
    log = function(arguments)
      return fill(syntax.call, name.routine(OBSERVE), arguments)
    end,
    comment = function(text)
      return self:comment(text, true)
    end,
  }
end

---@param job kit.Job
---@param behaviour boceto.Behaviour
---@param language kit.Language
---@param catches boolean
---@param parts kit.Supply[]
---@return kit.Program
local function program_of(job, behaviour, language, catches, parts)
  local plan = job.plan(behaviour, features.lowered)
  return lower(plan, {
    model = job.model,
    variants = plan.constants[1] and not job.tally and job.variants(plan.name) or nil,
    log = job.options.log,
    tally = job.tally,
    supply = parts,
    carries = language.carries and not job.tally,
    checks_step = language.checks_step,
    traits = function(action)
      local body, first, result = job.body(action.bodies), true, true
      if body then
        first, result = bodies.traits(body, language)
      end
      local halt = not body or job.body(action.halts) ~= nil
      return { first = first, result = result, halt = halt, raises = catches }
    end,
  })
end

---@param job kit.Job
---@param behaviour boceto.Behaviour
---@param language kit.Language
---@param name string the unit's identifier
---@return kit.Unit
return function(job, behaviour, language, name)
  local catches = language.catches and not job.tally and job.options.catch ~= false or false
  local syntax = printer.syntax(language.syntax)
  local parts, lacking = supply.choose(syntax)
  local program = program_of(job, behaviour, language, catches, parts)
  for _, pass in ipairs(passes) do
    pass(program, syntax, language)
  end
  local self = setmetatable({ job = job, language = language, program = program, records = {} }, Builder)
  self.names, self.syntax = names.choose(language, program, job.model, name), syntax
  self.attempts, self.catches, self.bodies, self.vectors = {}, catches, {}, {}
  for _, sensor in ipairs(job.model.sensors) do
    if sensor.width then
      self.vectors[sensor.name:sub(1, -3)] = true
    end
  end
  self.callees, self.spelling = { sensor = {}, action = {}, halt = {} }, self:spell()
  self.out = printer.new(self.spelling)

  local unit = { name = name, unit = name, comment = self:about(program), program = program }
  unit.options, unit.preamble = job.options, bodies.trim(job.preamble)
  unit.uses, unit.board, unit.helpers = program.uses, program.board or false, self:helpers()
  unit.log, unit.texts = job.options.log and self.names.routine(OBSERVE) or false, {}
  for i, text in ipairs(program.texts) do
    unit.texts[i] = (language.string or literals.string)(text)
  end
  unit.records, unit.asked, unit.routines, unit.entries, unit.attempts = {}, {}, {}, {}, {}
  for _, action in ipairs(program.actions) do
    local outputs = program.signatures[action].outputs
    if outputs then
      self.records[outputs.fields] = self.names.type(outputs)
      table.insert(unit.records, self:declare({ outputs }, self.names.slot)[1])
    end
  end
  unit.constants = self:declare(program.constants, self.names.constant)
  unit.symbols = {}
  for _, constant in ipairs(unit.constants) do
    unit.symbols[#unit.symbols + 1] = constant.source.name:find "^symbol " and constant or nil
  end
  unit.places = self:declare(program.places, self.names.constant)
  unit.slots = self:declare(program.slots, self.names.slot)
  for _, kind in ipairs { "sensor", "action", "halt" } do
    for _, thing in ipairs(program[kind .. "s"]) do
      local method = self:callee(kind, thing)
      table.insert(method.body and unit.routines or unit.asked, method)
      unit.attempts[#unit.attempts + 1] = catches and self:attempt(method) or nil
    end
  end
  for _, fn in ipairs(program.functions) do
    table.insert(fn.public and unit.entries or unit.routines, self:lowered(fn))
  end
  unit.supplied, unit.lacking, unit.tables = program.supplied, lacking, {}
  for i, constant in ipairs(program.tables) do
    local lines = {}
    for k, value in ipairs(constant.values) do
      lines[k] = self.out:expression(value)
    end
    unit.tables[i] = {
      name = self.names.constant(constant),
      comment = self:comment(constant.description),
      type = self.spelling.type(code.type_name(constant.item)),
      size = #lines,
      lines = lines,
    }
  end
  unit.leaf = false
  for _, entry in ipairs(unit.entries) do
    unit.leaf = entry.source.name == "innermost at" and entry.name or unit.leaf
  end
  unit.stopped = self.names.slot(program.stopped)
  unit.catches = catches
  unit.layout = program.saving and layout(program, unit.slots, self.names) or false
  unit.methods = table.move(unit.entries, 1, #unit.entries, 1, {})
  for i = #unit.routines, 1, -1 do
    table.insert(unit.methods, unit.routines[i])
  end
  return unit
end
