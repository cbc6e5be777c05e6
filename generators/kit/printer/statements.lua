-- Prints statements. Where a language lacks the pattern for one, plainer statements say the same.
local changes = require "kit.printer.changes"
local code = require "kit.code"
local expressions = require "kit.printer.expressions"
local patterns = require "kit.patterns"
local fill = require("kit.syntax").fill

local M = {}

local expression = expressions.print

---Whether two expressions surely stand for the same place or value.
---@param a kit.Expr
---@param b kit.Expr
---@return boolean
local function is_same(a, b)
  if a == b or a.op ~= b.op then
    return a == b
  elseif a.op == "constant" then
    return a.value == b.value
  elseif a.op == "field" then
    return a.field == b.field and is_same(a[1], b[1])
  end
  return (a.op == "element" or a.op == "+") and is_same(a[1], b[1]) and is_same(a[2], b[2])
end

---Whether an expression runs no code that could change a slot.
---@param expr kit.Expr
---@return boolean
local function is_inert(expr)
  for i = 1, #expr do
    if not is_inert(expr[i]) then
      return false
    end
  end
  return not (expr.sensor or expr.fn or expr.action or expr.writes)
end

-- The operators of a compound assignment, and whether their operands may change places.
local COMMUTES = { ["+"] = true, ["*"] = true, ["-"] = false, ["/"] = false }

---The `y` of `x = x op y`, if a compound assignment means the same.
---@param self kit.Printer
---@param target kit.Expr
---@param value kit.Expr
---@return kit.Expr?
local function amount_of(self, target, value)
  local op = value.op
  if
    COMMUTES[op] == nil
    or self.syntax[op] ~= patterns.defaults[op]
    or expressions.in_doubles(self, value) ~= value
  then
    return nil
  end
  local amount = is_same(target, value[1]) and value[2]
    or COMMUTES[op] and is_same(target, value[2]) and value[1]
  return amount and is_inert(amount) and amount or nil
end

---Each gives the line of a statement that holds no others, and the expression in it.
---@type table<string, fun(self: kit.Printer, statement: any): string, string?>
M.simple = {}

function M.simple.assign(self, statement)
  local syntax, target, value = self.syntax, statement.target, statement.value
  if target.op == "variable" then
    self.from_game[target] = self.from_game[target] or expressions.may_be_integer(self, value)
  end
  local amount = syntax.compound and amount_of(self, target, value)
  local left, right = expression(self, target), expression(self, amount or value)
  return amount and fill(syntax.compound, left, value.op, right) or fill(syntax.assign, left, right), right
end

M.simple["do"] = function(self, statement)
  local effect = statement.value
  local text = effect.op == "act" and self.language.act(effect.action, expressions.arguments(self, effect))
  return fill(self.syntax["do"], text or (expression(self, effect)))
end

function M.simple.result(self, statement)
  if self.kept then
    return M.simple.assign(self, code.assign(self.kept, statement.value))
  end
  return self:giving(self.syntax.tail or self.syntax["return"], statement.value)
end

function M.simple.let(self, statement)
  local syntax, variable, value = self.syntax, statement.target, statement.value
  local is_unset = not value and syntax.declare and true
  local text = not is_unset and expression(self, value or code.zero(variable))
  local name = assert(self.locals):declare(variable)
  self.situated, self.from_game[variable] =
    self.situated + 1, value and expressions.may_be_integer(self, value)
  local block = self.innermost
  local changed = changes.of(table.move(block, self.position + 1, #block, 1, {}), variable, is_unset)
  if not text then
    return fill(syntax.declare, self:type(variable), name, changed, variable.type)
  elseif not syntax["local"] then
    return fill(syntax.hold, name, text), text
  end
  return fill(syntax["local"], self:type(variable), name, text, changed, variable.type), text
end

function M.simple.mention()
  return ""
end

---Whether every path through a block ends by giving the function's value.
---@param block kit.Statement[]
---@return boolean
local function gives(block)
  local last = block[#block]
  if not (last and last.otherwise) then
    return last ~= nil and last.kind == "result"
  end
  for _, arm in ipairs(last.arms) do
    if not gives(arm.body) then
      return false
    end
  end
  return gives(last.otherwise)
end

---Whether a block that gives the value also leaves the function there.
---@param self kit.Printer
---@param block kit.Statement[]
---@return boolean
local function leaves(self, block)
  return self.syntax.tail == self.syntax["return"] and gives(block)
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
  return arms[3] and statement.target and statement.target.op == "slot" and statement.target
    or count > 1 and first
    or nil
end

---@param self kit.Printer
---@param pattern string
---@param expr kit.Expr
local function open(self, pattern, expr)
  local text = expression(self, expr)
  self:code(fill(self.syntax[pattern], text), text, true)
end

---Each prints a statement that holds others.
---@type table<string, fun(self: kit.Printer, statement: any)>
M.compound = {}

M.compound["if"] = function(self, statement)
  local syntax, arms, target = self.syntax, statement.arms, statement.target
  local held = syntax.hold and repeated(statement)
  if held and syntax["local"] then
    if held == target then
      target = code.variable(held.name, held.type, held.sort)
      self:code(M.simple.let(self, code.let(target, held)))
    end
    held = nil
  elseif held then
    self:line(syntax.hold, "value", (expression(self, held)))
  end
  local is_open = false -- an arm that leaves the function needs no `else` after it
  for i = 1, #arms do
    local arm = arms[i]
    self.held = held and (held.sensor or held)
    open(self, is_open and "elseif" or "if", arm.when or code.matches(target, arm))
    self.held = false
    self:block(arm.body, arm.description)
    is_open = is_open or not leaves(self, arm.body)
    if not is_open then
      self:put(syntax["end"])
    end
  end
  local otherwise = statement.otherwise and statement.otherwise[1] and statement.otherwise
  if not is_open then
    return otherwise and self:statements(otherwise)
  elseif otherwise then
    self:put(syntax["else"])
    self:block(otherwise)
  end
  self:put(syntax["end"])
end

M.compound["while"] = function(self, statement)
  local arm = statement.arms[1]
  open(self, "while", arm.when)
  self:block(arm.body, arm.description)
  self:put(self.syntax["end"])
end

function M.compound.count(self, statement)
  local variable, arm, locals = statement.target, statement.arms[1], assert(self.locals)
  if not self.syntax.count then
    return self:statements {
      code.let(variable, statement.value),
      code.loop(arm.when, arm.body, code.add(variable, 1)),
    }
  end
  local from, from_op = expression(self, statement.value)
  local below, below_op = expression(self, arm.when[2])
  locals:open()
  local ops = { nil, from_op ~= "negate" and from_op or nil, below_op == "other" and below_op or nil }
  self:code(expressions.fitted(self.syntax.count, { locals:declare(variable), from, below }, ops), nil, true)
  self:block(arm.body)
  locals:close()
  self:put(self.syntax["end"])
end

function M.compound.around(self, statement)
  self:code((expression(self, statement.value)))
  self:block(statement.arms[1].body)
  self:put(self.syntax["end"])
end

---@param self kit.Printer
---@param statement kit.Statement
---@return boolean
local function can_switch(self, statement)
  local syntax, arms = self.syntax, assert(statement.arms)
  if not syntax.switch or statement.otherwise and not syntax.default then
    return false
  end
  for i = 1, syntax.cases and 0 or #arms do
    if arms[i].constants then
      return false
    end
  end
  return code.type_of(statement.target) == "integer"
end

---The lines that open an arm of a switch.
---@param self kit.Printer
---@param arm kit.Arm
---@return string
local function heading(self, arm)
  local syntax, sorts, labels, names, lines = self.syntax, self.language.sorts, {}, {}, {}
  for i, constant in ipairs(arm.constants or { arm.constant }) do
    labels[i] = expression(self, constant)
    names[i] = sorts and sorts:member(constant) or labels[i]
    lines[i] = fill(syntax.case, labels[i], names[i])
  end
  if labels[2] and syntax.cases ~= true then
    return fill(syntax.cases, table.concat(labels, ", "), labels, names)
  end
  return table.concat(lines, "\n")
end

---@param block kit.Statement[]
---@return boolean
local function declares(block)
  for _, statement in ipairs(block) do
    if
      statement.kind == "let"
      or statement.kind == "count"
      or statement.otherwise and gives(block) and declares(statement.otherwise)
    then
      return true
    end
  end
  return false
end

---@param self kit.Printer
---@param head string
---@param body kit.Statement[]
local function case(self, head, body)
  local syntax, only = self.syntax, not body[2] and body[1]
  if syntax.short_case and only and not only.arms and only.kind ~= "let" and only.kind ~= "mention" then
    local line = fill(syntax.short_case, head, (self:simple(only)))
    if line and self:fits(line) then
      return self:put(line)
    end
  end
  local is_block = syntax["break"] and syntax.case_block and declares(body)
  self:code(is_block and fill(syntax.case_block, head) or head, nil, true)
  self:block(body, nil, not leaves(self, body) and syntax["break"])
  self:put(is_block and syntax["end"] or syntax.case_end)
end

function M.compound.switch(self, statement)
  local syntax, margin = self.syntax, self.margin
  if not can_switch(self, statement) then
    return M.compound["if"](self, statement)
  end
  open(self, "switch", statement.target)
  self.margin = syntax.flush and margin or self.deeper(margin)
  for _, arm in ipairs(statement.arms) do
    case(self, heading(self, arm), arm.body)
  end
  if statement.otherwise then
    case(self, syntax.default, statement.otherwise)
  else
    self:code(syntax.no_default or "")
  end
  self.margin = margin
  self:put(syntax.switch_end or syntax["end"])
end

return M
