-- Prints a program's functions in the syntax that a language gives.
local Locals = require "kit.printer.locals"
local code = require "kit.code"
local expressions = require "kit.printer.expressions"
local identifiers = require "kit.identifiers"
local remembered = require "kit.remembered"
local statements = require "kit.printer.statements"
local syntaxes = require "kit.syntax"
local wrap = require "kit.wrap"

local M = { syntax = syntaxes.of, fill = syntaxes.fill }

local concat, find, format, type = table.concat, string.find, string.format, type
local SIMPLE, COMPOUND = statements.simple, statements.compound

---How a language spells a program. Each function returns an expression.
---@class kit.Spelling
---@field syntax? table<string, any> where it differs from C
---@field slot fun(slot: kit.Slot): string
---@field parameter fun(parameter: kit.Slot): string
---@field field fun(field: kit.Slot): string its name in its record
---@field named fun(constant: kit.Constant): string
---@field sensor fun(sensor: boceto.Sensor, arguments: string): string
---@field call fun(fn: kit.Function, arguments: string): string
---@field act fun(action: boceto.Action, arguments: string): string
---@field halt fun(action: boceto.Action, arguments: string): string
---@field log fun(arguments: string): string
---@field callee? fun(call: kit.Expr): kit.Method
---@field table? fun(table: kit.Table): string
---@field text? fun(text: string): string by default `literals.string`
---@field number? fun(value: number): string by default `literals.number`
---@field comment? fun(text: string, margin: string): string
---@field lacks? fun(pattern: string) refuses the program
---@field sorts? kit.Sorts the types and the enums; with them, an offset's value must include the origin
---@field steady? boolean each thing is spelt the same wherever it stands, so it is asked for only once

---@class kit.Printer
---@field language kit.Spelling
---@field syntax table<string, any>
---@field package pieces string[] for each line, its break and margin, then its text
---@field package count integer of those; any more are left from before
---@field said table<table, string> names, and statements of one line, which are often shared
---@field situated integer counts what has been printed whose text or meaning depends on its function
---@field calls table<string, boolean> the operators that are spelt as calls
---@field deeper fun(margin: string): string
---@field margin string with the line break before it
---@field held? table|false the slot or the sensor whose value is in a local
---@field innermost kit.Statement[] the block that is being printed
---@field position integer that of the statement in it
---@field locals? kit.Locals those of the function that is being printed
---@field kept? kit.Slot|false the local that holds its value until its end
---@field package is_entry? boolean
---@field read table<kit.Expr, true> the parameters and locals that it mentions
---@field called table<kit.Function, true> the functions that it calls
---@field from_game table<kit.Expr, boolean?> its locals that may hold an integer
local Printer = {}
Printer.__index = Printer

local FORGETFUL = setmetatable({}, { __newindex = function() end })

---@param language kit.Spelling
---@return kit.Printer
function M.new(language)
  local syntax = syntaxes.of(language.syntax)
  local self = { language = language, syntax = syntax, pieces = {}, count = 0, margin = "\n", situated = 0 }
  self.said = language.steady and {} or FORGETFUL
  self.calls, self.read, self.called, self.from_game = {}, {}, {}, {}
  for op, form in pairs(syntax) do
    self.calls[op] = type(form) == "string" and form:find "^[%w_.:]+%(.*%)$" ~= nil
  end
  self.deeper = remembered(function(margin)
    return margin .. syntax.indent
  end)
  return setmetatable(self, Printer)
end

---Adds a line as it is.
---@param text string|false
function Printer:put(text)
  if text then
    local pieces, count = self.pieces, self.count + 2
    pieces[count - 1], pieces[count], self.count = text == "" and "\n" or self.margin, text, count
  end
end
local put = Printer.put

---Adds a line: plain text, or a format and its arguments.
---@param text string|false false adds no line
---@param ... string
function Printer:line(text, ...)
  put(self, text and ... and format(text, ...) or text)
end

---Whether a line surely needs no wrapping.
---@param text string
---@return boolean
function Printer:fits(text)
  local syntax = self.syntax
  local step = syntax.indent == "\t" and 4 or 1
  return not syntax.width or #text + (#self.margin - 1) * step + syntax.margin <= syntax.width
end
local fits = Printer.fits

---Whether a line surely stays as it is.
---@param self kit.Printer
---@param text string
---@return boolean
local function is_plain(self, text)
  local syntax = self.syntax
  return not syntax.width or fits(self, text) and not (syntax.stacks and #text > syntax.stacks)
end

---Adds what a pattern gave, which may be several lines or none, and wraps it.
---@param text string
---@param expression? string the one in it
---@param opens? boolean a block follows
function Printer:code(text, expression, opens)
  if text ~= "" and is_plain(self, text) and not find(text, "\n", 1, true) then
    return put(self, text)
  end
  for margin, line in text:gmatch "([ \t]*)([^\n]+)" do
    local lines = self.syntax.width
      and wrap(line, self.syntax, self.margin:sub(2) .. margin, expression, opens)
    for _, part in ipairs(lines or { line }) do
      put(self, margin .. part)
    end
  end
end

---Adds what `write` adds, one step further in.
---@param write fun()
function Printer:indented(write)
  local margin = self.margin
  self.margin = self.deeper(margin)
  write()
  self.margin = margin
end

---Takes the lines that have been added, and starts afresh.
---@return string
function Printer:result()
  local pieces, count = self.pieces, self.count
  pieces[1], self.count = count > 0 and pieces[1]:sub(2) or "", 0
  return concat(pieces, "", 1, count)
end

Printer.expression, Printer.arguments = expressions.print, expressions.arguments

---The language's name for the type of a value, or "" if it has none.
---@param expr kit.Expr
---@return string
function Printer:type(expr)
  return self.language.sorts and self.language.sorts:type(expr) or ""
end

---The line of a statement that holds no others.
---@param statement kit.Statement
---@return string line, string? expression
function Printer:simple(statement)
  return SIMPLE[statement.kind](self, statement)
end

---The line that gives the function's value.
---@param form string|function
---@param value kit.Expr
---@return string line, string expression
function Printer:giving(form, value)
  local text, op = self:expression(value)
  if self.is_entry and select(2, code.type_of(value)) == "status" then
    text = expressions.fitted(self.syntax.returned, { text }, { op })
  end
  return syntaxes.fill(form, text), text
end

---@param block kit.Statement[]
---@param may_be_empty? boolean|string
function Printer:statements(block, may_be_empty)
  local said, count = self.said, self.count
  for i = 1, #block do
    local statement = block[i]
    local text = said[statement]
    if text and is_plain(self, text) then
      put(self, text)
    elseif statement.arms then
      self.innermost, self.position = block, i
      COMPOUND[statement.kind](self, statement)
    else
      local situated = self.situated
      self.innermost, self.position = block, i
      local line, expression = SIMPLE[statement.kind](self, statement)
      local is_steady = situated == self.situated and statement.kind ~= "result" and line ~= ""
      said[statement] = is_steady and not find(line, "\n", 1, true) and line or nil
      self:code(line, expression)
    end
  end
  if self.count == count and not may_be_empty then
    put(self, self.syntax.empty)
  end
end

---Adds statements, one step further in.
---@param block kit.Statement[]
---@param comment? string
---@param ending? string|false a line after them
function Printer:block(block, comment, ending)
  local margin, locals = self.margin, self.locals
  self.margin = self.deeper(margin)
  if comment and self.language.comment then
    for line in (self.language.comment(comment, self.margin:sub(2)) or ""):gmatch "[^\n]+" do
      put(self, line)
    end
  end
  if locals then
    locals:open()
    self:statements(block, ending)
    locals:close()
  else
    self:statements(block, ending)
  end
  put(self, ending or false)
  self.margin = margin
end

---A local variable. Those of one name in a function have one type, and are listed once.
---@class kit.Local
---@field name string its identifier
---@field kind string as of a slot
---@field type string the language's type for it, or ""

---The locals of the function that was printed last.
---@param parameters integer how many it has
---@return kit.Local[]
function Printer:declared(parameters)
  local list, locals = {}, assert(self.locals)
  for i = parameters + 1, #locals.firsts do
    local variable = locals.firsts[i]
    list[#list + 1] = { name = locals:name(variable), kind = variable.type, type = self:type(variable) }
  end
  return list
end

---Adds a function's statements and its return.
---@param fn kit.Function
---@param locals? kit.Locals its parameters, if they have been named
function Printer:body(fn, locals)
  local syntax, body, value = self.syntax, fn.body, fn.returns
  self.locals = locals or Locals.new(identifiers.snake, function() end)
  self.read, self.called, self.from_game, self.is_entry, self.kept = {}, {}, {}, fn.public, false
  local last = not (value or syntax.tail) and syntax["local"] and body[#body]
  if last and last.arms and code.gives(fn) then
    local kind, sort = code.gives(fn)
    value = code.variable("result", assert(kind), sort)
    self.kept, body = value, code.block(code.let(value, code.zero(value)), body)
  end
  self:statements(body, value ~= nil)
  if value then
    self:code(self:giving(syntax.tail or syntax["return"], value))
  end
end

return M
