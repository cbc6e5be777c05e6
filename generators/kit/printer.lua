-- Prints a program's statements and expressions in the syntax that a language gives.
local code = require "kit.code"
local identifiers = require "kit.identifiers"
local literals = require "kit.literals"
local patterns = require "kit.patterns"
local remembered = require "kit.remembered"

local M = {}

local byte, concat, format, type = string.byte, table.concat, string.format, type
local MINUS = byte "-"

local WORDS = { integers = true, switch = false, assign = "%s = %s", ["do"] = "%s", ["return"] = "return %s" }
WORDS["not"], WORDS["and"], WORDS["or"] = "not %s", "%s and %s", "%s or %s"

-- What each `family` changes.
local FAMILIES = {
  c = {},
  lua = {
    WORDS,
    {
      indent = "  ",
      origin = 1,
      hold = "local %s = %s",
      ["if"] = "if %s then",
      ["elseif"] = "elseif %s then",
      ["else"] = "else",
      ["while"] = "while %s do",
      ["end"] = "end",
      ["~="] = "%s ~= %s",
      abs = "math.abs(%s)",
      sqrt = "math.sqrt(%s)",
      floor = "math.floor(%s)",
      ["round down"] = "round_down(%s)",
      choose = "%s and %s or %s",
    },
  },
  python = {
    WORDS,
    {
      ["if"] = "if %s:",
      ["elseif"] = "elif %s:",
      ["else"] = "else:",
      ["while"] = "while %s:",
      ["end"] = false,
      empty = "pass",
      choose = function(test, yes, no)
        return ("%s if %s else %s"):format(yes, test, no)
      end,
    },
  },
}

---A whole syntax: that of its `family`, by default "c", with the given changes.
---@param changes? table<string, any>
---@return table<string, any>
function M.syntax(changes)
  changes = changes or {}
  local family = FAMILIES[changes.family or "c"]
    or error(("there is no family '%s' (use c, lua or python)"):format(changes.family), 0)
  local syntax = {}
  for _, pieces in ipairs { patterns.defaults, family[1] or {}, family[2] or {}, changes } do
    for name, piece in pairs(pieces) do
      syntax[name] = piece
    end
  end
  syntax["round down"] = syntax["round down"] or syntax.floor
  return syntax
end

local without_comma = remembered(function(piece)
  return (piece:gsub(", %%s%)", "%%s)"))
end)

---Fills a piece that may be a function. With no arguments to pass, a call loses the comma before them.
---@param piece string|fun(...: string): string
---@param ... any
---@return string
function M.fill(piece, ...)
  if type(piece) == "function" then
    return piece(...)
  end
  local _, second = ...
  return format(second == "" and without_comma(piece) or piece, ...)
end
local fill = M.fill

-- For each operator, the operands that need no brackets in any language and draw no warning.
local set_of, TESTS = identifiers.set, "== ~= < <= > >= not"
local PRODUCT, SUM = set_of "* / negate", set_of "+ - * / negate"
---@type table<string, table<string, true>[]>
local BARE = {
  ["or"] = { set_of("or " .. TESTS), set_of(TESTS) },
  ["and"] = { set_of("and " .. TESTS), set_of(TESTS) },
  ["+"] = { SUM, PRODUCT },
  ["-"] = { SUM, PRODUCT },
  ["*"] = { PRODUCT, set_of "negate" },
  ["/"] = { PRODUCT, set_of "negate" },
}
for op in ("== ~= < <= > >="):gmatch "%S+" do
  BARE[op] = { SUM, SUM }
end

---How a language spells a program. Each function returns an expression.
---@class kit.Spelling
---@field syntax? table<string, any> where it differs from C
---@field slot fun(slot: kit.Slot): string
---@field parameter fun(parameter: kit.Slot): string
---@field variable fun(variable: kit.Slot): string
---@field table fun(table: kit.Table): string
---@field type fun(expr: kit.Expr): string
---@field text fun(text: string): string
---@field field fun(field: kit.Slot): string its name in its record
---@field named fun(constant: kit.Constant): string
---@field sensor fun(sensor: boceto.Sensor, arguments: string): string
---@field call fun(fn: kit.Function, arguments: string): string
---@field act fun(action: boceto.Action, arguments: string): string
---@field halt fun(action: boceto.Action, arguments: string): string
---@field log fun(arguments: string): string
---@field number? fun(value: number): string by default `literals.number`
---@field comment? fun(text: string): string
---@field steady? boolean each thing is spelt the same wherever it stands, so it is asked for only once

---@class kit.Printer
---@field package language kit.Spelling
---@field package syntax table<string, any>
---@field package pieces string[] for each line, its break and margin, then its text
---@field package count integer of those; any more are left from before
---@field package said table<table, string> names, and statements of one line, which are often shared
---@field package calls table<string, boolean> the operators that are spelt as calls
---@field package deeper fun(margin: string): string
---@field package held? table|false the slot or the sensor whose value is in a local
---@field package margin string with the line break before it
local Printer = {}
Printer.__index = Printer

local FORGETFUL = setmetatable({}, { __newindex = function() end })

---@param language kit.Spelling
---@return kit.Printer
function M.new(language)
  local syntax = M.syntax(language.syntax)
  local self = {
    language = language,
    syntax = syntax,
    pieces = {},
    count = 0,
    said = language.steady and {} or FORGETFUL,
    margin = "\n",
  }
  self.calls = {}
  for op, form in pairs(syntax) do
    self.calls[op] = type(form) == "string" and form:find "^[%w_.:]+%(.*%)$" ~= nil
  end
  self.deeper = remembered(function(margin)
    return margin .. syntax.indent
  end)
  return setmetatable(self, Printer)
end

---@param self kit.Printer
---@param text string|false
local function put(self, text)
  if text then
    local pieces, count = self.pieces, self.count + 2
    pieces[count - 1], pieces[count], self.count = text == "" and "\n" or self.margin, text, count
  end
end

---Adds a line: plain text, or a format and its arguments.
---@param text string|false false adds no line
---@param ... string
function Printer:line(text, ...)
  put(self, text and ... and format(text, ...) or text)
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

---@param expr kit.Expr
---@return string operands between commas
function Printer:arguments(expr)
  local text = expr[1] and self:expression(expr[1]) or ""
  for i = 2, #expr do
    text = text .. ", " .. self:expression(expr[i])
  end
  return text
end

---@param index kit.Expr
---@param by integer
---@return kit.Expr
local function shift(index, by)
  if by == 0 then
    return index
  elseif index.op == "constant" then
    return code.value(index.value + by)
  elseif index.op == "+" and index[2].op == "constant" then
    return code.op(index[1], "+", shift(index[2], by))
  end
  return code.op(index, "+", by)
end

local ARITHMETIC = set_of "+ - * % negate abs"
ARITHMETIC["round down"] = true

---@param expr? kit.Expr
---@return boolean?
local function may_be_integer(expr)
  return not expr or expr.op == "sensor" or expr.op == "min" or expr.op == "max" or expr.variable
end

---Makes the first operand a double, unless one of them is.
---@param expr kit.Expr
---@return kit.Expr
local function in_doubles(expr)
  if ARITHMETIC[expr.op] and may_be_integer(expr[1]) and may_be_integer(expr[2]) then
    return { op = expr.op, code.op(expr[1], "*", 1.0), expr[2] }
  end
  return expr
end

---@param self kit.Printer
---@param expr kit.Expr
---@param position integer
---@param is_call boolean
---@return string
local function operand(self, expr, position, is_call)
  local text, inner = self:expression(expr[position])
  local bare = BARE[expr.op]
  return (is_call or not inner or bare and bare[position][inner]) and text or "(" .. text .. ")"
end

---@param expr kit.Expr
---@return string text
---@return string? op its outermost operator, unless it is a name or a call
function Printer:expression(expr)
  local language, op, value = self.language, expr.op, expr.value
  if
    op == "slot"
    or op == "named"
    or op == "sensor"
    or op == "parameter"
    or op == "variable"
    or op == "table"
  then
    local text = self.held == (expr.sensor or expr) and "value" or self.said[expr]
    if not text then
      text = op == "sensor" and language.sensor(expr.sensor, self:arguments(expr)) or language[op](expr)
      self.said[expr] = text
    end
    return text
  elseif op == "call" or op == "act" or op == "halt" then
    local call = language[op](expr.fn or expr.action, expr[1] and self:arguments(expr) or "")
    return op == "act" and self.syntax.status and fill(self.syntax.status, call) or call
  elseif op == "log" then
    return language.log(self:arguments(expr))
  elseif op == "text" then
    return language.text(expr.text)
  elseif op == "type" then
    return language.type(expr)
  elseif op == "list" then
    return self:arguments(expr)
  elseif op == "convert" then
    if expr.type == "integer" and code.type_of(expr[1]) == "number" then
      return self:expression { op = "whole", expr[1] }
    end
    return self:expression(expr[1])
  elseif op == "among" then
    local tests = {}
    for i = 2, #expr do
      tests[i - 1] = code.op(expr[1], "==", expr[i])
    end
    return self:expression(code.any(table.unpack(tests)))
  elseif op == "primitive" then
    return self:primitive(expr)
  elseif op == "field" then
    return fill(self.syntax.field, self:arguments(expr), language.field(expr.field))
  elseif op == "element" then
    local index = self:expression(shift(expr[2], self.syntax.origin))
    return fill(self.syntax.element, self:expression(expr[1]), index)
  elseif value == true or value == false then
    return tostring(self.syntax[tostring(value)])
  elseif value then
    ---@cast value number
    local text = expr.type == "integer" and format("%d", value) or (language.number or literals.number)(value)
    return text, byte(text) == MINUS and "negate" or nil
  end

  local form, is_call = self.syntax[op], self.calls[op]
  expr = ARITHMETIC[op] and self.syntax.integers and in_doubles(expr) or expr
  if #expr == 2 then
    return fill(form, operand(self, expr, 1, is_call), operand(self, expr, 2, is_call)),
      not is_call and op or nil
  end
  local operands = {}
  for i = 1, #expr do
    operands[i] = operand(self, expr, i, is_call)
  end
  return fill(form, table.unpack(operands)), not is_call and op or nil
end

---@param expr kit.Expr
---@return string
function Printer:primitive(expr)
  local operands, list = {}, nil
  for i, inner in ipairs(expr) do
    if inner.op == "list" then
      list = {}
      for k, item in ipairs(inner) do
        list[k] = self:expression(item)
      end
    end
    if inner.op then
      operands[i] = operand(self, expr, i, self.calls[expr.pattern])
    else
      self:statements { inner }
      operands[i], self.count = self.pieces[self.count], self.count - 2
    end
  end
  operands[#operands + 1] = list
  return fill(self.syntax[expr.pattern], table.unpack(operands))
end

---@type table<string, fun(self: kit.Printer, statement: kit.Statement)>
local STATEMENTS = {}

STATEMENTS["assign"] = function(self, statement)
  local text =
    format(self.syntax.assign, self:expression(statement.target), (self:expression(statement.value)))
  self.said[statement] = text
  put(self, text)
end

STATEMENTS["let"] = function(self, statement)
  local variable = statement.target --[[@as kit.Slot]]
  local value = self:expression(statement.value or code.value(variable.type ~= "boolean" and 0))
  put(self, fill(self.syntax["local"], self.language.type(variable), self:expression(variable), value, true))
end

STATEMENTS["result"] = function(self, statement)
  put(self, fill(self.syntax.tail or self.syntax["return"], (self:expression(statement.value))))
end

STATEMENTS["count"] = function(self, statement)
  local variable, arm =
    statement.target, --[[@as kit.Slot]]
    statement.arms[1]
  self:statements { code.let(variable, statement.value), code.loop(arm.when, arm.body, code.add(variable, 1)) }
end

STATEMENTS["around"] = function(self, statement)
  for line in self:primitive(statement.value):gmatch "[^\n]+" do
    put(self, line)
  end
  self:block(statement.arms[1].body)
  put(self, self.syntax["end"])
end

STATEMENTS["mention"] = function() end

STATEMENTS["do"] = function(self, statement)
  local effect = statement.value --[[@as kit.Expr]]
  local text = effect.op == "act" and self.language.act(effect.action, self:arguments(effect))
  text = format(self.syntax["do"], text or (self:expression(effect)))
  self.said[statement] = text
  put(self, text)
end

---@param expr kit.Expr
---@param sensor boceto.Sensor
---@return integer
local function readings(expr, sensor)
  local count = expr.sensor == sensor and 1 or 0
  for i = 1, #expr do
    count = count + readings(expr[i], sensor)
  end
  return count
end

---What a chain of tests reads again and again: the slot of a switch, or the sensor that it begins with.
---@param statement kit.Statement
---@return kit.Expr?
local function repeated(statement)
  local arms = assert(statement.arms)
  local first, count = arms[1].when, 0
  while first and first[1] do
    first = first[1]
  end
  if statement.kind == "if" and first and first.sensor then
    for i = 1, #arms do
      count = count + readings(arms[i].when, first.sensor)
    end
  end
  return arms[3] and statement.target or count > 1 and first or nil
end

STATEMENTS["if"] = function(self, statement)
  local syntax, arms = self.syntax, statement.arms --[=[@as kit.Arm[]]=]
  local held = syntax.hold and repeated(statement)
  if held then
    self:line(syntax.hold, "value", (self:expression(held)))
  end
  for i = 1, #arms do
    local arm = arms[i]
    self.held = held and (held.sensor or held)
    local when = self:expression(arm.when or code.matches(statement.target, arm))
    self.held = false
    put(self, format(syntax[i > 1 and "elseif" or statement.kind == "while" and "while" or "if"], when))
    self:block(arm.body, arm.description)
  end
  if statement.otherwise and statement.otherwise[1] then
    put(self, syntax["else"])
    self:block(statement.otherwise)
  end
  put(self, syntax["end"])
end

STATEMENTS["while"] = STATEMENTS["if"]

STATEMENTS["switch"] = function(self, statement)
  local syntax, margin = self.syntax, self.margin
  local is_plain = not statement.otherwise
  for _, arm in ipairs(statement.arms) do
    is_plain = is_plain and not arm.constants
  end
  if not (syntax.switch and is_plain) then
    return STATEMENTS["if"](self, statement)
  end
  self:line(syntax.switch, (self:expression(statement.target)))
  local inner = self.deeper(margin)
  for _, arm in ipairs(statement.arms) do
    self.margin = inner
    self:line(syntax.case, (self:expression(arm.constant)))
    self.margin = self.deeper(inner)
    self:statements(arm.body)
    put(self, syntax["break"])
  end
  self.margin = margin
  put(self, syntax["end"])
end

---@param statements kit.Statement[]
function Printer:statements(statements)
  if not statements[1] then
    return put(self, self.syntax.empty)
  end
  local said = self.said
  for i = 1, #statements do
    local statement = statements[i]
    local text = not statement.arms and said[statement]
    if text then
      put(self, text)
    else
      STATEMENTS[statement.kind](self, statement)
    end
  end
end

---Adds a function's statements and its return.
---@param fn kit.Function
function Printer:body(fn)
  if fn.body[1] or not fn.returns then
    self:statements(fn.body)
  end
  if fn.returns then
    self:line(self.syntax["return"], (self:expression(fn.returns)))
  end
end

---Adds statements, one step further in.
---@param statements kit.Statement[]
---@param comment? string
function Printer:block(statements, comment)
  local margin = self.margin
  self.margin = self.deeper(margin)
  if comment and self.language.comment then
    for line in (self.language.comment(comment) or ""):gmatch "[^\n]+" do
      put(self, line)
    end
  end
  self:statements(statements)
  self.margin = margin
end

return M
