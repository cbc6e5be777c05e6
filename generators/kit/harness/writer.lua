-- The statements and expressions that a lowered harness is made of, in one language.
local Locals = require "kit.printer.locals"
local Sorts = require "kit.unit.sorts"
local code = require "kit.code"
local literals = require "kit.literals"
local names = require "kit.names"
local printer = require "kit.printer"

-- All that a harness remembers is in one array of numbers, so that a language declares only that.
-- The cells of the protocol come first, from 1.
local AREAS = { "held", "troubles", "arguments", "kinds", "playing", "saved", "zero", "answers" }

-- Commands that a harness gives only to its own players.
local OWN = { KEEP = 101, RESTORE = 102, KEEP_NUMBERS = 103, RESTORE_NUMBERS = 104, SILENT_TICK = 105 }

---@class kit.HarnessWriter
---@field commands table<string, integer> the protocol's and its own
---@field language kit.Language
---@field syntax table<string, any>
---@field plays boceto.Plays
---@field scripted? boolean
---@field status string the type or the sort of what `tick` gives
---@field size integer of the array
---@field style kit.Style that of locals and parameters
---@field locals kit.Local[] those of the last body
---@field package areas table<string, integer> where each begins
---@field package uses integer of patterns, so far
---@field package out kit.Printer
local Writer = {}
Writer.__index = Writer

local function refuse_converter()
  error {
    message = "the pattern 'convert' has no text for a status (give the harness 'result' and 'print_status')",
  }
end

---@param language kit.Language
---@param syntax table<string, any> the language's, with the harness's own
---@param job kit.TestJob
---@param unit kit.Unit whose types it uses
---@return kit.HarnessWriter
function Writer.new(language, syntax, job, unit)
  local count, sorts = job.cells.count, Sorts.new(language, unit.program, unit.name)
  local self = {
    language = language,
    syntax = syntax,
    plays = job.plays,
    scripted = job.scripted,
    areas = {},
    locals = {},
  }
  local sizes = { kinds = job.team, playing = 0, saved = 0, zero = 0, answers = job.answers or 0 }
  self.size, self.uses, self.status = count + 1, 0, sorts:distinct "returned" or "status"
  self.commands = setmetatable({}, {
    __index = function(_, name)
      return OWN[name] or job.commands[name]
    end,
  })
  for _, area in ipairs(AREAS) do
    self.areas[area], self.size = self.size, self.size + (sizes[area] or count) + 1
  end
  local spelling = { syntax = syntax, sorts = sorts }
  spelling.number, spelling.text = literals.of(language)
  self.style, spelling.call = names.style(language, "local", unit.name), refuse_converter
  function spelling.parameter(variable)
    return self.style(variable.name)
  end
  self.out = printer.new(spelling --[[@as kit.Spelling]])
  return setmetatable(self, Writer)
end

---@param statements any as for `code.block`
---@param returns? kit.Expr
---@return string
function Writer:body(statements, returns)
  local fn = { name = "harness", body = code.block(statements), returns = returns }
  self.out:body(fn, Locals.new(self.style, function() end, self.language.ignores_case))
  self.locals = self.out:declared(0)
  return self.out:result()
end

---The expression that a pattern gives. It gets the text of each expression, and any other argument as it is.
---@param pattern string
---@param kind string a type or a sort
---@param ... any
---@return kit.Expr
function Writer:use(pattern, kind, ...)
  local form, given, operands, places = self.syntax[pattern], { ... }, {}, {}
  if not form then
    error { message = ("the harness lacks the pattern '%s' (add it to its syntax)"):format(pattern) }
  end
  for i, argument in ipairs(given) do
    if type(argument) == "table" and argument.op then
      operands[#operands + 1], places[#places + 1] = argument, i
    end
  end
  self.uses = self.uses + 1
  local name = "use " .. self.uses
  self.out.syntax[name] = function(...)
    for k, i in ipairs(places) do
      given[i] = select(k, ...)
    end
    return printer.fill(form, table.unpack(given))
  end
  return code.primitive(name, kind, table.unpack(operands))
end

---@param pattern string
---@param ... any
---@return kit.Statement
function Writer:perform(pattern, ...)
  return code.perform(self:use(pattern, "boolean", ...))
end

---@param area? string by default the protocol's cells
---@param index? kit.Operand
---@return kit.Expr
function Writer:address(area, index)
  local start, offset = self.areas[area] or 0, code.value(index or 0)
  return offset.op == "constant" and code.value(start + offset.value)
    or start == 0 and offset
    or code.op(offset, "+", start)
end

---@param area? string
---@param index? kit.Operand
---@return kit.Expr
function Writer:get(area, index)
  return self:use("cell", "number", self:address(area, index))
end

---@param area? string
---@param index? kit.Operand
---@param value kit.Operand
---@return kit.Statement[]
function Writer:set(area, index, value)
  local expr = code.value(value)
  if code.type_of(expr) == "boolean" then
    return code.when(expr, self:set(area, index, 1.0), self:set(area, index, 0.0))
  end
  expr = code.convert(expr, "number")
  return {
    self.syntax.set_cell and self:perform("set_cell", self:address(area, index), expr)
      or code.assign(self:get(area, index), expr),
  }
end

---The type or the sort of a variable, a parameter or a field.
---@param declared kit.Declared
---@return string
function Writer.kind_of(declared)
  return declared.source.sort or declared.kind
end

---A number as a value of some type or sort.
---@param number kit.Expr
---@param kind string
---@return kit.Expr
function Writer.as(number, kind)
  return kind == "boolean" and code.op(number, "~=", 0.0) or code.convert(number, kind)
end

---Infinity, which is worked out as the program runs, since languages spell it in so many ways.
---@return kit.Expr
function Writer:infinity()
  return code.op(code.op(self:get "zero", "+", 1e300), "*", 1e300)
end

---@return kit.Expr
function Writer:nan()
  return code.op(self:infinity(), "*", self:get "zero")
end

---@param text string
---@return kit.Statement
function Writer:print(text)
  return self:perform("print_text", code.text(text))
end

---Begins a line. Its values must have no effect, since that could print.
---@param tag string
---@param values kit.Expr[]
---@return kit.Statement[]
function Writer:say(tag, values)
  local function number(value)
    return self:perform("print_number", code.convert(value, "number"))
  end
  local statements = { self:print("\n" .. tag) } ---@type table[]
  for i, value in ipairs(values) do
    local kind, sort = code.type_of(value)
    local own = kind == "returned" and "print_status" or "print_" .. (sort or kind)
    statements[i + 1] = (own == "print_boolean" or own == "print_status")
        and self.syntax[own]
        and self:perform(own, value)
      or kind == "boolean" and code.when(value, number(1.0), number(0.0))
      or number(sort == "status" and code.convert(value, "integer") or value)
  end
  return code.block(statements)
end

---Prints a line with the value of a call.
---@param tag string
---@param call kit.Expr
---@return kit.Statement[]
function Writer:report(tag, call)
  local value = code.variable(tag, call.sort or call.type or "boolean")
  return code.block(code.let(value, call), self:say(tag, { value }))
end

---Runs the body for one value of an integer. Cases stand side by side, since some compilers nest a chain.
---@param subject kit.Expr
---@param value integer
---@param ... any its body, as for `code.block`
---@return kit.Statement[]
function Writer.on(subject, value, ...)
  return code.when(code.op(subject, "==", value), code.block(...))
end

return Writer
