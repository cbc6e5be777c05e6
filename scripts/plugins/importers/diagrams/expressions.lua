-- Translates the expressions of labels, in Boceto's spelling or in that of C and its relatives. Their text is known
-- only once every type is, so each becomes a function that gives it.
local expressions = require "boceto.behaviour.expressions"
local names = require "namespace"
local text = require "text"

local M = {}

---@alias diagrams.Later fun(): string

---@class diagrams.Context
---@field drawing diagrams.Drawing
---@field names diagrams.Names
---@field line integer
---@field events table[] the declarations of the triggers in hand

local SIGNS = {
  ["&&"] = " and ",
  ["||"] = " or ",
  ["!"] = " not ",
  ["==="] = "==",
  ["!=="] = "!=",
  ["->"] = ".",
  ["::"] = ".",
}
local WORDS =
  { AND = "and", OR = "or", NOT = "not", True = "true", TRUE = "true", False = "false", FALSE = "false" }
local BARE_CALLS = text.set "elapsed dt random succeeded failed"
local ESCAPES = { n = "\n", t = "\t", ["\\"] = "\\", ["'"] = "'", ['"'] = '"' }
local OWNERS = { "sm%.vars%.", "this%.vars%.", "self%.vars%.", "vars%.", "this%.", "self%." }

---@param code string with no strings in it
---@return string
local function respell(code)
  if code:find "[%^?]" or code:find "%-%-" or code:find "%+%+" then -- they mean something else to us
    names.give_up()
  end
  code = code
    :gsub("[!=]==?", SIGNS)
    :gsub("&&", SIGNS)
    :gsub("||", SIGNS)
    :gsub("!%f[^!=]", SIGNS)
    :gsub("%->", SIGNS)
    :gsub("::", SIGNS)
  for _, owner in ipairs(OWNERS) do
    code = code:gsub("%f[%w_.]" .. owner, "")
  end
  code = code:gsub("%f[%w_.][Mm]ath%.(%a+%s*%()", "%1"):gsub("%f[%w_.]0[xX]%x+", function(digits)
    return #digits <= 15 and tostring(tonumber(digits)) or nil
  end)
  code = code:gsub("%f[%w_.]([%d.]+)[fFuUlL]+%f[^%w_]", "%1"):gsub("[%w_]+", WORDS)
  return (
    code:gsub("%f[%w_]([%w_]+)%s*%(%s*%)", function(name)
      return not BARE_CALLS[name] and name or nil
    end)
  )
end

---Code of C or one of its relatives, as Boceto would write it.
---@param code string
---@return string
function M.respell(code)
  local pieces, at = {}, 1
  while at <= #code do
    local first = code:find("['\"`]", at) or #code + 1
    local last = first <= #code and (text.closing(code, first) or names.give_up()) or #code
    local quoted = code:sub(first, last)
    if quoted:find "^['\"]" then
      quoted = expressions.spell((quoted:sub(2, -2):gsub("\\(.)", function(letter)
        return ESCAPES[letter] or names.give_up()
      end)))
    end
    pieces[#pieces + 1], at = respell(code:sub(at, first - 1)) .. quoted, last + 1
  end
  return table.concat(pieces)
end

---@param expr boceto.Expr
---@return string? name with its dots, if it is no more than that
local function dotted(expr)
  local owner = expr.op == "member" and dotted(expr[1])
  return owner and owner .. "." .. expr.name or expr.op == "name" and expr.name or nil
end

---@param list? table[]
---@param name string
---@return table?
local function named(list, name)
  for _, item in ipairs(list or {}) do
    if item.name == name then
      return item
    end
  end
end
M.named = named

local NONE = { number = 0, handle = 0, symbol = "" }

---A typed expression, which `build` gives once every type is known.
---@class diagrams.Term
---@field cell diagrams.Cell
---@field build fun(): boceto.Expr

---@param value boceto.Value
---@return boceto.Expr
local function constant(value)
  local is_text = type(value) == "string"
  return { op = "constant", name = is_text and value or nil, value = not is_text and value or false }
end

---As in C, a number is true unless it is 0.
---@param context diagrams.Context
---@param term diagrams.Term
---@return diagrams.Term
local function tested(context, term)
  context.names:test(term.cell)
  return {
    cell = { type = "boolean" },
    build = function()
      local none = NONE[names.type_of(term.cell)]
      return none and { op = "~=", term.build(), constant(none) } or term.build()
    end,
  }
end

---@param cell diagrams.Cell
---@param expr boceto.Expr
---@return diagrams.Term
local function fixed(cell, expr)
  return {
    cell = cell,
    build = function()
      return expr
    end,
  }
end

---@param name string
---@return boceto.Expr expr as the parser gives it, before linking finds its type
local function untyped_name(name)
  local expr = { op = "name", name = name }
  return expr --[[@as boceto.Expr]]
end

---@param context diagrams.Context
---@param event table
---@param name string
---@return diagrams.Term
local function field_of(context, event, name)
  local field = named(event.fields, name) or name == "from" and not event.event and { type = "number" }
  if not field then
    field = { name = name }
    context.names:add_field(event, field)
  end
  local member = { op = "member", name = name, untyped_name(event.name) }
  return fixed(context.names:cell(field), member --[[@as boceto.Expr]])
end

---@param context diagrams.Context
---@param name string
---@return diagrams.Term
local function name_term(context, name)
  local known = context.names
  for _, event in ipairs(context.events) do
    if named(event.fields, name) and not known.own[name] then
      return #context.events == 1 and field_of(context, event, name) or names.give_up()
    end
  end
  local declaration, list = known:value(name)
  if (declaration.parameters or {})[1] then
    names.give_up()
  elseif declaration.event and known.new[declaration] then
    context.drawing:note(
      context.line,
      "'%s' is an event, so here it is true only in a tick in which it arrives",
      name
    )
  end
  return {
    cell = (declaration.event or list == "messages") and { type = "boolean" } or known:cell(declaration),
    build = function()
      return known:is_symbol(declaration) and constant(name:match "[^.]*$") or { op = "name", name = name }
    end,
  }
end

local term_of

---@param context diagrams.Context
---@param expr boceto.Expr
---@param operands diagrams.Term[] filled in
---@return diagrams.Cell
local function query_cell(context, expr, operands)
  local known, arguments = context.names, expressions.arguments(expr)
  local sensor, list = known:find(expr.name)
  if not sensor and not known.guessed[expr.name] then
    sensor, list = known:declare("sensors", { name = expr.name, parameters = {} }), "sensors"
    for i in ipairs(arguments) do
      sensor.parameters[i] = { name = "arg" .. i }
    end
  end
  if not sensor or list ~= "sensors" or #(sensor.parameters or {}) ~= #arguments then
    return names.give_up()
  end
  for i, argument in ipairs(arguments) do
    operands[i] = term_of(context, argument)
    known:join(operands[i].cell, known:cell(sensor.parameters[i]))
  end
  return known:cell(sensor)
end

---@param context diagrams.Context
---@param expr boceto.Expr
---@param operands diagrams.Term[] filled in
---@return diagrams.Cell
local function operator_cell(context, expr, operands)
  local operator, vector = expressions.operators[expr.op], nil
  for i, operand in ipairs(expr) do
    operands[i] = term_of(context, operand)
    vector = vector or names.type_of(operands[i].cell):match "^vec%d"
  end
  for i, operand in ipairs(vector and {} or operands) do -- the linker judges what is done with vectors
    if operator.takes == "boolean" then
      operands[i] = tested(context, operand)
    elseif operator.takes or operator.notation == "infix" then
      context.names:join(operand.cell, operator.takes and { type = operator.takes } or operands[1].cell)
    else
      names.give_up()
    end
  end
  local keeps_vector = vector and operator.notation ~= "call" and operator.gives == "number"
  return { type = keeps_vector and vector or operator.gives or expr.op:match "^vec%d" or "number" }
end

---@param context diagrams.Context
---@param expr boceto.Expr
---@return diagrams.Term
function term_of(context, expr)
  local name, operands = dotted(expr), {}
  local owner = expr.op == "member" and dotted(expr[1])
  local declared, list = context.names:find(owner or "")
  if expr.op == "constant" then
    return fixed({ type = expr.type }, expr)
  elseif declared and (declared.event or list == "messages") then
    return field_of(context, declared, expr.name)
  elseif name and not (declared and (declared.type or ""):find "^vec") then
    return name_term(context, name)
  end
  local cell = (expr.op == "query" and query_cell or operator_cell)(context, expr, operands)
  return {
    cell = cell,
    build = function()
      local built = { op = expr.op, name = expr.name }
      for i, operand in ipairs(operands) do
        local is_chained = expr.op == "query" and i > 1
        built[is_chained and 1 or i] = is_chained and { op = ",", built[1], operand.build() }
          or operand.build()
      end
      return built
    end,
  }
end

---Whether an expression that Boceto wrote can stay as it is.
---@param context diagrams.Context
---@param code string
---@return boolean
local function is_kept(context, code)
  local expr = context.drawing.own and context.drawing.job.parse(code)
  for _, name in ipairs(expr and expressions.names(expr) or {}) do
    if not context.names:find(name) then
      return false
    end
  end
  return expr and true or false
end

---Translates an expression, or gives up.
---@param context diagrams.Context
---@param code string
---@param cell? diagrams.Cell its type; nil for a condition
---@return diagrams.Later
function M.translate(context, code, cell)
  local drawing = context.drawing
  if is_kept(context, code) and (not cell or cell.type) then
    return function()
      return code
    end
  end
  local expr = drawing.own and drawing.job.parse(code)
    or drawing.job.parse(M.respell(code))
    or names.give_up()
  local term = term_of(context, expr)
  if cell then
    context.names:join(term.cell, cell)
  else
    term = tested(context, term)
  end
  if drawing.statesmith and expressions.find(expr, function(part)
    return part.op == "/"
  end) then
    drawing:note(context.line, "this division keeps its fraction (use floor, if it was of integers)")
  end
  return function()
    return expressions.text(term.build())
  end
end

---A guard. One that cannot be translated becomes a sensor, so none is ever dropped.
---@param context diagrams.Context
---@param code string
---@return diagrams.Later
function M.guard(context, code)
  local later = context.names:attempt(function()
    return M.translate(context, code)
  end)
  if later then
    return later
  end
  local name = context.names:stand_in("sensors", code)
  context.drawing:note(
    context.line,
    "the guard is not an expression of Boceto's, so the game must answer it, as the sensor '%s'",
    name
  )
  return function()
    return expressions.text(untyped_name(name))
  end
end

---Joins conditions by `and`.
---@param context diagrams.Context
---@param conditions diagrams.Later[]
---@return diagrams.Later?
function M.all(context, conditions)
  return conditions[2]
      and function()
        local texts = {}
        for i, condition in ipairs(conditions) do
          local written = condition()
          texts[i] = (context.drawing.job.parse(written) or {}).op == "or" and "(" .. written .. ")"
            or written
        end
        return table.concat(texts, " and ")
      end
    or conditions[1]
end

return M
