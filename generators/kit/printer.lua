-- Prints a program's statements and expressions in the syntax that a language gives.
local code = require "kit.code"
local identifiers = require "kit.identifiers"
local literals = require "kit.literals"

local M = {}

---Each `%s` is filled in order. A piece that is false is left out.
---@type table<string, any>
local C_FAMILY = {
  slot = "%s", -- its name, then its kind
  record = false, -- the same for a record, if it is kept elsewhere
  named = "%s", -- a constant's name, then its value
  parameter = "%s %s", -- its type, its name, then its kind
  call = "%s(%s)", -- one of the program's own functions, and the arguments
  ask = "game.%s(%s)", -- one of the game's
  ask_halt = false, -- the statement for a halt of the game's, if `ask` will not do
  status = false, -- turns what an action returned, which may be nothing, into an integer
  integers = false, -- a number from the game may be an integer, whose arithmetic is not a double's
  origin = 0, -- an array's first index
  indent = "    ",
  assign = "%s = %s;",
  ["do"] = "%s;",
  ["if"] = "if (%s) {",
  ["elseif"] = "} else if (%s) {",
  ["else"] = "} else {",
  ["while"] = "while (%s) {",
  ["end"] = "}",
  ["return"] = "return %s;",
  element = "%s[%s]",
  field = "%s.%s",
  empty = false, -- stands for a block with no statements
  switch = "switch (%s) {", -- with none, a switch is printed as an if
  hold = false, -- declares a local, for what a chain of tests would read again and again
  case = "case %s:",
  ["break"] = "break;",
  ["true"] = "true",
  ["false"] = "false",
  ["not"] = "!%s",
  ["and"] = "%s && %s",
  ["or"] = "%s || %s",
  negate = "-%s",
  ["~="] = "%s != %s",
  ["%"] = "mod(%s, %s)",
  min = "min(%s, %s)",
  max = "max(%s, %s)",
  abs = "abs(%s)",
  recall = "recall(%s, %s, %s, %s)", -- these three are only for carrying a saved state over
  moved = "moved(%s, %s)",
  whole = "(int) %s",
  floor = "floor(%s)", -- these two are only for a unit's helpers
  choose = "%s ? %s : %s",
}
for op in ("== < <= > >= + - * /"):gmatch "%S+" do
  C_FAMILY[op] = "%s " .. op .. " %s"
end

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
      floor = "math.floor(%s)",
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
  for _, pieces in ipairs { C_FAMILY, family[1] or {}, family[2] or {}, changes } do
    for name, piece in pairs(pieces) do
      syntax[name] = piece
    end
  end
  return syntax
end

---Fills a piece that may be a function. With no arguments to pass, a call loses the comma before them.
---@param piece string|fun(...: string): string
---@param ... any
---@return string
function M.fill(piece, ...)
  if type(piece) == "function" then
    return piece(...)
  end
  return (select(2, ...) == "" and piece:gsub(", %%s%)", "%%s)") or piece):format(...)
end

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
---@field field fun(field: kit.Slot): string its name in its record
---@field named fun(constant: kit.Constant): string
---@field sensor fun(sensor: boceto.Sensor): string
---@field call fun(fn: kit.Function): string
---@field act fun(action: boceto.Action, arguments: string): string
---@field halt fun(action: boceto.Action, arguments: string): string
---@field log fun(arguments: string): string
---@field number? fun(value: number): string by default `literals.number`
---@field comment? fun(text: string): string

---@class kit.Printer
---@field package language kit.Spelling
---@field package syntax table<string, any>
---@field package lines string[]
---@field package held? table the slot or the sensor whose value is in a local
---@field package margin string
local Printer = {}
Printer.__index = Printer

---@param language kit.Spelling
---@return kit.Printer
function M.new(language)
  local syntax = M.syntax(language.syntax)
  return setmetatable({ language = language, syntax = syntax, lines = {}, margin = "" }, Printer)
end

---Adds a line: plain text, or a format and its arguments.
---@param text string|false false adds no line
---@param ... string
function Printer:line(text, ...)
  if text then
    text = ... and text:format(...) or text
    self.lines[#self.lines + 1] = text == "" and "" or self.margin .. text
  end
end

---Adds what `write` adds, one step further in.
---@param write fun()
function Printer:indented(write)
  local margin = self.margin
  self.margin = margin .. self.syntax.indent
  write()
  self.margin = margin
end

---Takes the lines that have been added, and starts afresh.
---@return string
function Printer:result()
  local text = table.concat(self.lines, "\n")
  self.lines = {}
  return text
end

---@param expr kit.Expr
---@return string operands between commas
function Printer:arguments(expr)
  local texts = {}
  for i, operand in ipairs(expr) do
    texts[i] = self:expression(operand)
  end
  return table.concat(texts, ", ")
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

local ARITHMETIC = { ["+"] = true, ["-"] = true, ["*"] = true, ["%"] = true, negate = true, abs = true }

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

---@param expr kit.Expr
---@return string text
---@return string? op its outermost operator, unless it is a name or a call
function Printer:expression(expr)
  local language, op, value = self.language, expr.op, expr.value
  if (expr.sensor or expr) == self.held then
    return "value"
  elseif op == "slot" or op == "parameter" or op == "named" then
    return language[op](expr)
  elseif op == "sensor" or op == "call" or op == "act" or op == "halt" then
    local call = language[op](expr.sensor or expr.fn or expr.action, self:arguments(expr))
    return op == "act" and self.syntax.status and M.fill(self.syntax.status, call) or call
  elseif op == "log" then
    return language.log(self:arguments(expr))
  elseif op == "field" then
    return M.fill(self.syntax.field, self:arguments(expr), language.field(expr.field))
  elseif op == "element" then
    local index = self:expression(shift(expr[2], self.syntax.origin))
    return M.fill(self.syntax.element, self:expression(expr[1]), index)
  elseif type(value) == "boolean" then
    return tostring(self.syntax[tostring(value)])
  elseif value then
    local text = expr.type == "integer" and ("%d"):format(value)
      or (language.number or literals.number)(value)
    return text, text:find "^%-" and "negate" or nil
  end

  local form = self.syntax[op]
  local is_call = type(form) == "string" and form:find "^[%w_.:]+%(.*%)$"
  local operands = {}
  for i, operand in ipairs(self.syntax.integers and in_doubles(expr) or expr) do
    local text, inner = self:expression(operand)
    local bare = is_call or not inner or BARE[op] and BARE[op][i][inner]
    operands[i] = bare and text or "(" .. text .. ")"
  end
  return M.fill(form, table.unpack(operands)), not is_call and op or nil
end

---@type table<string, fun(self: kit.Printer, statement: kit.Statement)>
local STATEMENTS = {}

STATEMENTS["assign"] = function(self, statement)
  self:line(self.syntax.assign, self:expression(statement.target), (self:expression(statement.value)))
end

STATEMENTS["do"] = function(self, statement)
  local effect = statement.value --[[@as kit.Expr]]
  local text = effect.op == "act" and self.language.act(effect.action, self:arguments(effect))
  self:line(self.syntax["do"], text or (self:expression(effect)))
end

---What a chain of tests reads again and again: the slot of a switch, or the sensor that it begins with.
---@param statement kit.Statement
---@return kit.Expr?
local function repeated(statement)
  local first, count = statement.arms[1].when, 0
  while first and first[1] do
    first = first[1]
  end
  local function visit(expr)
    count = count + (first and first.sensor and expr.sensor == first.sensor and 1 or 0)
    code.each(expr, visit)
  end
  for _, arm in ipairs(statement.kind == "if" and statement.arms or {}) do
    visit(arm.when)
  end
  return statement.arms[3] and statement.target or count > 1 and first or nil
end

STATEMENTS["if"] = function(self, statement)
  local held = self.syntax.hold and repeated(statement)
  if held then
    self:line(self.syntax.hold, "value", (self:expression(held)))
  end
  for i, arm in ipairs(statement.arms) do
    self.held = held and (held.sensor or held)
    local when = self:expression(arm.when or { op = "==", statement.target, arm.constant })
    self.held = nil
    self:line(self.syntax[i > 1 and "elseif" or statement.kind == "while" and "while" or "if"], when)
    self:block(arm.body, arm.description)
  end
  if statement.otherwise and #statement.otherwise > 0 then
    self:line(self.syntax["else"])
    self:block(statement.otherwise)
  end
  self:line(self.syntax["end"])
end

STATEMENTS["while"] = STATEMENTS["if"]

STATEMENTS["switch"] = function(self, statement)
  if not self.syntax.switch then
    return STATEMENTS["if"](self, statement)
  end
  self:line(self.syntax.switch, (self:expression(statement.target)))
  self:indented(function()
    for _, arm in ipairs(statement.arms) do
      self:line(self.syntax.case, self.language.named(arm.constant))
      self:block(arm.body)
      self:indented(function()
        self:line(self.syntax["break"])
      end)
    end
  end)
  self:line(self.syntax["end"])
end

---@param statements kit.Statement[]
function Printer:statements(statements)
  self:line(#statements == 0 and self.syntax.empty)
  for _, statement in ipairs(statements) do
    STATEMENTS[statement.kind](self, statement)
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
  self:indented(function()
    local text = comment and self.language.comment and self.language.comment(comment) or ""
    for line in text:gmatch "[^\n]+" do
      self:line(line)
    end
    self:statements(statements)
  end)
end

return M
