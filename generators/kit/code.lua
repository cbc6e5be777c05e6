-- The little language that behaviours are lowered to, and its constructors. A program has no
-- jumps, and a function gives its value only at its end. So any language can say it, no statement
-- is unreachable, and any run of statements with no locals can move to a function of its own.
--
-- Nothing is changed once it is made, so statements and expressions may be shared. A large machine
-- makes hundreds of thousands of them, which is why the code here makes no table that it can spare.
local M = {}

local type, select, math_type = type, select, math.type

---An operator of a plan with its operands, a "constant", a "sensor" with any arguments, a slot, a named constant, an
---"element" of an array, a "field" of a record, or one of the four with an effect: "call" (a
---function), "act" and "halt" (an action, with the operands that its signature lists), and "log".
---The constructors below make the rest.
---@class kit.Expr
---@field op string
---@field type? string "integer", "number", "boolean", "array", "record", "text", "texts", "paths", "members" or "error"
---@field sort? kit.Sort
---@field name? string of a slot, a constant, a parameter, a local or a table
---@field text? string of a literal
---@field pattern? string what prints a primitive
---@field writes? boolean a primitive that changes its first operand
---@field needs_game? boolean a primitive whose text uses the game
---@field needs_state? boolean or the agent
---@field lends? kit.Expr an array that a primitive passes on to be changed
---@field given? any of an operand that is not printed
---@field value? number|boolean
---@field sensor? boceto.Sensor
---@field action? boceto.Action
---@field field? kit.Slot
---@field fn? kit.Function
---@field variable? boolean a slot that the game may have given its value
---@field [integer] kit.Expr

---What an integer stands for, or for "symbol" a number. A language may give each a type of its own.
---@alias kit.Sort "status"|"place"|"event"|"offset"|"symbol"

---@class kit.Table: kit.Expr
---@field name string
---@field item string the type or the sort of its values
---@field values kit.Expr[]
---@field description? string

---A piece of an agent's state, or a parameter. An array holds numbers, indexed from 0.
---@class kit.Slot: kit.Expr, kit.Titled
---@field name string
---@field type string
---@field title? string what its identifier is made from, if not from its name
---@field former? string the name that Boceto 1.0 gave it, if that is not `name`
---@field initial? kit.Expr an array or a record starts as zeros
---@field size? integer of an array
---@field fields? kit.Slot[] of a record
---@field description? string
---@field public public? boolean a variable that the game may read and write
---@field scratch? boolean it means nothing between calls, so it need not be saved
---@field lasting? boolean a scratch slot that a nested call must see, so that it cannot be a local
---@field constant? boolean a scratch slot that holds one of the behaviour's constants, which the game may set
---@field is_local? boolean a scratch slot that the passes have made a local
---@field nth? integer among those made with its name, where two lowerings of a plan must be compared
---@field added? boolean a state that Boceto 1.0 saved lacks it
---@field edge? boceto.Edge the transition whose firings it counts
---@field owner? boceto.Part the one that a variable is private to

---@class kit.Constant: kit.Expr, kit.Titled
---@field name string
---@field type "integer"|"number"
---@field value number
---@field description? string
---@field parent? kit.Constant of a state or a node: what comes before it in a path
---@field part? boceto.Part that state or node
---@field last? integer the value of the last place inside that
---@field slot? kit.Slot of a state with children in a plain machine: the slot that holds those
---@field title? string what its identifier is made from, if not from its name

---@class kit.Function: kit.Titled
---@field name string
---@field description? string
---@field body kit.Statement[]
---@field public public? boolean an entry point
---@field calls_game? boolean an entry point that runs sensors, actions or halts
---@field minds_stop? boolean a tick whose body itself passes by a stopped agent
---@field needs_idle? boolean another entry point that a busy agent refuses
---@field sends? boolean an entry point whose parameters are an event's fields
---@field parameters? kit.Slot[] a private function is passed its caller's
---@field anchored? integer how many of an entry point's first statements read its parameters, if that is known
---@field returns? kit.Expr its value, after its body; a body that ends in `result`s needs none
---@field type? string that of its value, by default worked out from the value
---@field sort? kit.Sort likewise
---@field converts? boolean the printer made it, to turn integers into an enum or back
---@field role? string what a template knows it by, such as "tick" or "send"
---@field constant? boceto.PlanConstant the one that an entry with the role "set" sets
---@field use? string the behaviour that it came from
---@field sensor? boceto.Sensor the one that it only reads, which is no effect
---@field fresh? kit.Slot a scratch slot that it sets, and whose earlier value does not matter to it
---@field default? kit.Constant it does nothing but give its argument, or this status for `none`
---@field needs_game? boolean this and the next two are set by the pass `effects`
---@field needs_state? boolean
---@field writes? boolean

---@class kit.Arm
---@field when? kit.Expr in an "if" or a "while"
---@field constant? kit.Constant in a "switch"
---@field constants? kit.Constant[] in place of `constant`
---@field body kit.Statement[]
---@field description? string

---@class kit.Statement
---@field kind "assign"|"let"|"do"|"result"|"if"|"switch"|"while"|"count"|"around"|"mention"
---@field target? kit.Expr what is assigned, declared, switched on or counted with
---@field value? kit.Expr what is assigned, done or given, where a count starts, or what opens an "around"
---@field arms? kit.Arm[] the first that applies is taken; a switch's rise, and a loop or an "around" has one
---@field otherwise? kit.Statement[] of an "if" or a "switch"
---@field mentioned? kit.Statement[] of a "mention"
---@field weight? integer its size, once a function that has it has been weighed

---@alias kit.Operand kit.Expr|number|boolean a Lua integer is an "integer", and a float a "number"

---@param name string
---@param value number
---@param sort? kit.Sort
---@return kit.Constant
function M.named(name, value, sort)
  return {
    op = "named",
    type = math.type(value) == "integer" and "integer" or "number",
    name = name,
    value = value,
    sort = sort,
  }
end

---No status.
M.none = M.named("none", 0, "status")

---No state and no node.
M.nowhere = M.named("nowhere", 0, "place")

---@type table<string, kit.Constant>
M.status = {}
for value, name in ipairs { "running", "success", "failure", "skipped" } do
  M.status[name] = M.named(name, value, "status")
end

---The type that holds each sort.
---@type table<string, string?>
M.SORTS = { status = "integer", place = "integer", event = "integer", offset = "integer", symbol = "number" }

---Calls `visit` on what a block, a statement, an arm or an expression directly holds.
---@param node table
---@param visit fun(inner: table)
function M.each(node, visit)
  local first = node.when or node.target
  local second = node.arms or node.body
  if first then
    visit(first)
  end
  if node.kind and node.value then
    visit(node.value)
  end
  if second then
    visit(second)
  end
  if node.otherwise then
    visit(node.otherwise)
  end
  for i = 1, #node do
    visit(node[i])
  end
end

local BOOLEANS = {
  [false] = { op = "constant", type = "boolean", value = false },
  [true] = { op = "constant", type = "boolean", value = true },
}

---@param operand kit.Operand
---@return kit.Expr
local function value_of(operand)
  local kind = type(operand)
  return kind == "table" and operand --[[@as kit.Expr]]
    or BOOLEANS[operand]
    or { op = "constant", type = math_type(operand) == "integer" and "integer" or kind, value = operand }
end
M.value = value_of

---@param a kit.Operand
---@param op string
---@param b kit.Operand
---@return kit.Expr
function M.op(a, op, b)
  return { op = op, value_of(a), value_of(b) }
end

local OPPOSITE = { ["=="] = "~=", ["~="] = "==" }

---@param operand kit.Operand
---@return kit.Expr
function M.no(operand)
  local expr = M.value(operand)
  if expr.op == "constant" then
    return M.value(not expr.value)
  elseif OPPOSITE[expr.op] then
    return M.op(expr[1], OPPOSITE[expr.op], expr[2])
  end
  return expr.op == "not" and expr[1] or { op = "not", expr }
end

---@param op "and"|"or"
---@return fun(...: kit.Operand): kit.Expr
local function connective(op)
  local neutral = op == "and"
  return function(...)
    local whole
    for _, operand in ipairs { ... } do
      local expr = M.value(operand)
      if expr.op ~= "constant" then
        whole = whole and M.op(whole, op, expr) or expr
      elseif expr.value ~= neutral then
        return expr
      end
    end
    return whole or M.value(neutral)
  end
end

-- These work out what is constant, so their operands must have no effect.
M.all, M.any = connective "and", connective "or"

local TESTS = {}
for op in ("== ~= < <= > >= not and or among"):gmatch "%S+" do
  TESTS[op] = true
end

---The first value that a block ends by giving.
---@param block kit.Statement[]
---@return kit.Expr?
local function first_result(block)
  local last = block[#block]
  if not (last and last.arms) then
    return last and last.kind == "result" and last.value or nil
  end
  for _, arm in ipairs(last.arms) do
    local value = first_result(arm.body)
    if value then
      return value
    end
  end
  return last.otherwise and first_result(last.otherwise)
end

---The type and the sort of a function's value, if it has one.
---@param fn kit.Function
---@return string? type, kit.Sort? sort
function M.gives(fn)
  local value = not fn.type and (fn.returns or first_result(fn.body))
  if value then
    return M.type_of(value)
  end
  return fn.type, fn.sort
end

---@param expr kit.Expr
---@return string? type, kit.Sort? sort
function M.type_of(expr)
  local op = expr.op
  if expr.type or op == "primitive" then
    return expr.type, expr.sort
  elseif TESTS[op] then
    return "boolean"
  elseif op == "call" then
    return M.gives(expr.fn)
  elseif op == "field" then
    return M.type_of(expr.field)
  elseif op == "act" then
    return "integer", "status"
  elseif op == "sensor" then
    local declared = expr.sensor.type
    return declared == "boolean" and "boolean" or "number",
      expr.sort or declared == "symbol" and "symbol" or nil
  end
  local is_whole = (op == "+" or op == "-" or op == "*" or op == "negate") and M.type_of(expr[1]) == "integer"
  return is_whole and M.type_of(expr[#expr]) == "integer" and "integer" or "number", expr.sort
end

---@param expr kit.Expr
---@param kind? string a type or a sort
---@return any expr
local function typed(expr, kind)
  local base = kind and M.SORTS[kind]
  expr.type, expr.sort = base or kind, base and kind --[[@as kit.Sort]] or nil
  return expr
end

---@param expr kit.Expr
---@param ... any operands, or a primitive's statements
---@return kit.Expr
local function with_operands(expr, ...)
  for i = 1, select("#", ...) do
    expr[#expr + 1] = value_of((select(i, ...)))
  end
  return expr
end

---The same value as another type or sort. A number that becomes an integer must be whole.
---@param operand kit.Operand
---@param to string "integer", "number" or a sort
---@return kit.Expr
function M.convert(operand, to)
  local expr = value_of(operand)
  local from, sort = M.type_of(expr)
  if (sort or from) == to then
    return expr
  elseif expr.op == "constant" and (to == "integer" or to == "number") then
    return value_of(to == "number" and expr.value + 0.0 or math.floor(expr.value --[[@as number]]))
  end
  return typed({ op = "convert", expr }, to)
end

local ZEROS = { status = M.none, place = M.nowhere, integer = 0, number = 0.0, boolean = false }

---What a slot or a local of this type and sort holds when it holds nothing.
---@param thing { type: string?, sort: kit.Sort? }
---@return kit.Expr
function M.zero(thing)
  if thing.type == "text" then
    return M.text ""
  end
  local zero = ZEROS[thing.sort] or ZEROS[thing.type]
  return thing.sort and M.convert(zero, thing.sort) or value_of(zero ~= false and (zero or 0))
end

---Whether a value, which must have no effect, is one of the constants.
---@param expr kit.Expr
---@param constants kit.Constant[]
---@return kit.Expr
function M.among(expr, constants)
  if #constants < 2 then
    return constants[1] and M.op(expr, "==", constants[1]) or value_of(false)
  end
  return table.move(constants, 1, #constants, 2, { op = "among", expr })
end

---A local. Two that are made with one name are different, and are given different identifiers.
---@param name string
---@param kind string a type or a sort
---@param sort? kit.Sort
---@return kit.Slot
function M.variable(name, kind, sort)
  return typed({ op = "variable", name = name }, sort or kind)
end

---@param name string
---@param kind string a type or a sort
---@return kit.Slot
function M.parameter(name, kind)
  return typed({ op = "parameter", name = name }, kind)
end

---@param text string
---@return kit.Expr
function M.text(text)
  return { op = "text", type = "text", text = text }
end

---A constant array.
---@param name string
---@param item string the type or the sort of its values
---@param values (kit.Operand|string)[]
---@return kit.Table
function M.table(name, item, values)
  local exprs = {}
  for i, value in ipairs(values) do
    exprs[i] = type(value) == "string" and M.text(value) or value_of(value --[[@as kit.Operand]])
  end
  return { op = "table", type = "table", name = name, item = item, values = exprs }
end

local ITEMS = { texts = "text", paths = "texts" }

---@param array kit.Expr|kit.Table an array, a list or a table
---@param index kit.Operand from 0
---@return kit.Expr
function M.element(array, index)
  return typed({ op = "element", array, value_of(index) }, array.item or ITEMS[array.type] or "number")
end

---An expression that the language's pattern of that name prints. Under `perform`, it is a statement.
---@param pattern string
---@param kind? string a type or a sort
---@param ... kit.Operand|kit.Statement a statement must be one line. If the first is one that makes a call,
---a pattern that is a function also gets its target or false, the method that it calls, and the arguments.
---@return kit.Expr
function M.primitive(pattern, kind, ...)
  return with_operands(typed({ op = "primitive", pattern = pattern }, kind), ...)
end

---An operand of a primitive: expressions between commas. A pattern that is a function also gets their list, last.
---@param ... kit.Operand
---@return kit.Expr
function M.list(...)
  return with_operands({ op = "list" }, ...)
end

---An operand of a primitive: the language's name for a type or a sort.
---@param kind string
---@return kit.Expr
function M.type_name(kind)
  return typed({ op = "type" }, kind)
end

---An operand of a primitive: any value, which a pattern that is a function gets as it is.
---@param value any
---@return kit.Expr
function M.given(value)
  return { op = "given", given = value }
end

---An operand of a primitive: the method that a call calls, for a pattern that is a function.
---@param call kit.Expr of a function, a sensor, an action or a halt
---@return kit.Expr
function M.callee(call)
  return { op = "callee", given = call }
end

---A call, as an expression.
---@param fn kit.Function
---@param ... kit.Operand one for each of its parameters
---@return kit.Expr
function M.invoke(fn, ...)
  return with_operands({ op = "call", fn = fn }, ...)
end

---Declares a local, for the rest of its block.
---@param variable kit.Slot
---@param value? kit.Operand without one, it must be assigned before it is read
---@return kit.Statement
function M.let(variable, value)
  return { kind = "let", target = variable, value = value ~= nil and value_of(value) or nil }
end

---Gives the function's value. Nothing may follow it, and then every path must end in one.
---@param value kit.Operand
---@return kit.Statement
function M.result(value)
  return { kind = "result", value = value_of(value) }
end

---Is never printed. The slots of the block are listed as if it stood here.
---@param block kit.Statement[]
---@return kit.Statement
function M.mention(block)
  return { kind = "mention", mentioned = block }
end

---@param target kit.Expr a slot, a local, an element or a field
---@param value kit.Operand
---@return kit.Statement
function M.assign(target, value)
  return { kind = "assign", target = target, value = value_of(value) }
end

---@param target kit.Expr
---@param amount kit.Operand
---@return kit.Statement
function M.add(target, amount)
  return M.assign(target, M.op(target, "+", amount))
end

---@param effect kit.Expr
---@return kit.Statement
function M.perform(effect)
  return { kind = "do", value = effect }
end

---@param fn kit.Function
---@return kit.Statement
function M.call(fn)
  local call = { op = "call", fn = fn }
  return M.perform(fn.parameters and table.move(fn.parameters, 1, #fn.parameters, 1, call) or call)
end

---@param block kit.Statement[]
---@param count integer its length
---@param pieces table a statement, or a list as for `block`
---@return integer count
local function append(block, count, pieces)
  if pieces.kind then
    block[count + 1] = pieces
    return count + 1
  end
  for i = 1, #pieces do
    local piece = pieces[i]
    if piece and piece.kind then
      count = count + 1
      block[count] = piece
    elseif piece then
      count = append(block, count, piece)
    end
  end
  return count
end

---Joins statements and lists of them, at any depth. What is false or nil is left out.
---@param ... any
---@return kit.Statement[]
function M.block(...)
  local block, count, given = { nil, nil }, 0, select("#", ...) -- most have room then
  local a, b, c, d = ...
  count = a and append(block, count, a) or count
  count = b and append(block, count, b) or count
  count = c and append(block, count, c) or count
  count = d and append(block, count, d) or count
  for i = 5, given do
    local piece = select(i, ...)
    count = piece and append(block, count, piece) or count
  end
  return block
end

---A block that takes the first arm that holds. Arms that can make no difference are left out.
---@param arms kit.Arm[] one with no `when` always holds
---@param otherwise? any as for `block`
---@return kit.Statement[]
function M.choose(arms, otherwise)
  ---@type table<integer, any> arms, with room for two; left empty, it serves as an empty block
  local live = { nil, nil }
  local count = 0
  for i = 1, #arms do
    local arm = arms[i]
    local when = arm.when
    if when and when.op ~= "constant" then
      count = count + 1
      live[count] = arm
    elseif not when or when.value then
      otherwise = arm.body
      break
    end
  end
  otherwise = otherwise and M.block(otherwise) or {}
  while not otherwise[1] and count > 0 and not live[count].body[1] do
    live[count], count = nil, count - 1
  end
  if count == 0 then
    return otherwise
  elseif #otherwise == 1 and otherwise[1].kind == "if" then
    table.move(otherwise[1].arms, 1, #otherwise[1].arms, count + 1, live)
    otherwise = otherwise[1].otherwise
  end
  return { { kind = "if", arms = live, otherwise = otherwise } }
end

---@param condition kit.Operand
---@param body any as for `block`; likewise `otherwise`
---@param otherwise? any
---@return kit.Statement[]
function M.when(condition, body, otherwise)
  body = M.block(body)
  if condition == true then
    return body
  elseif #body == 0 then
    return M.choose { { when = M.no(condition), body = M.block(otherwise) } }
  end
  return M.choose({ { when = value_of(condition), body = body } }, otherwise)
end

---@param condition kit.Expr
---@param ... any its body, as for `block`
---@return kit.Statement
function M.loop(condition, ...)
  return { kind = "while", arms = { { when = condition, body = M.block(...) } } }
end

---Runs the body with the local at each integer from `from`, while that is below `below`.
---@param variable kit.Slot the loop declares it
---@param from kit.Operand
---@param below kit.Operand the body must not change it
---@param ... any its body, as for `block`
---@return kit.Statement
function M.count(variable, from, below, ...)
  local arm = { when = M.op(variable, "<", below), body = M.block(...) }
  return { kind = "count", target = variable, value = value_of(from), arms = { arm } }
end

---The text of a pattern, a block further in, and the language's `end`.
---@param pattern string
---@param operands (kit.Operand|kit.Statement)[]
---@param ... any its body, as for `block`
---@return kit.Statement
function M.around(pattern, operands, ...)
  local opening = M.primitive(pattern, nil, table.unpack(operands))
  return { kind = "around", value = opening, arms = { { body = M.block(...) } } }
end

---The test for an arm of a switch.
---@param target kit.Expr
---@param arm kit.Arm
---@return kit.Expr
function M.matches(target, arm)
  return arm.constant and M.op(target, "==", arm.constant) or M.among(target, arm.constants)
end

---A block that takes the arm for the target's value, or else `otherwise`.
---@param target kit.Expr it must have no effect
---@param arms kit.Arm[]
---@param otherwise? any as for `block`
---@return kit.Statement[]
function M.switch(target, arms, otherwise)
  otherwise = otherwise and M.block(otherwise)
  otherwise = otherwise and otherwise[1] and otherwise or nil
  local live = {}
  for _, arm in ipairs(arms) do
    live[#live + 1] = (otherwise or #arm.body > 0) and arm or nil
  end
  if #live == 1 then
    return M.when(M.matches(target, live[1]), live[1].body, otherwise)
  end
  return #live == 0 and (otherwise or {})
    or { { kind = "switch", target = target, arms = live, otherwise = otherwise } }
end

---A block that does what `body` does and is small enough to repeat, which keeps programs linear.
---@param name string
---@param body kit.Statement[]
---@param description? string
---@return kit.Statement[]
function M.routine(name, body, description)
  if #body == 0 or #body == 1 and not body[1].arms then
    return body
  end
  return { M.call { name = name, body = body, description = description } }
end

---Notes that a routine sets a scratch slot as if that had its first value, so no caller need pass it in.
---@param block kit.Statement[] as `routine` gives it
---@param slot kit.Slot
---@return kit.Statement[] block
function M.afresh(block, slot)
  local fn = #block == 1 and block[1].kind == "do" and block[1].value.fn
  if fn then
    fn.fresh = slot
  end
  return block
end

return M
