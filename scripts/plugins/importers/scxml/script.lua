-- Translates ECMAScript into Boceto's expressions, which have types.
local data = require "scxml.data"
local expressions = require "boceto.behaviour.expressions"
local parser = require "scxml.parser"
local vectors = require "scxml.vectors"

local M = {}

local give_up = parser.give_up

---Where an expression is written.
---@class scxml.Site
---@field chart scxml.Chart
---@field element boceto.Element
---@field event? string the only one that `_event` can be there
---@field steps? table[] those that run just before it, if any can

local LOGIC = { ["&&"] = "and", ["||"] = "or" }
local EQUALITY = { ["=="] = "==", ["==="] = "==", ["!="] = "~=", ["!=="] = "~=" }
local ORDER = { ["<"] = true, ["<="] = true, [">"] = true, [">="] = true }
local ARITIES = { abs = 1, floor = 1, ceil = 1, round = 1, sqrt = 1, min = 2, max = 2, random = 0 }
local LITERAL_TYPES = { number = "number", boolean = "boolean", string = "symbol" }
local MAX_POWER, MAX_PLAIN = 8, 200 -- the second in bytes
local OUTCOMES = { success = "succeeded", failure = "failed" }
local NOTHING = { number = 0, handle = 0, symbol = "" }

local AS_NUMBER = { [true] = 1, [false] = 0, [""] = 0 }
local NUMBERS = { ["Math.PI"] = math.pi, ["Math.E"] = math.exp(1), ["Math.SQRT2"] = math.sqrt(2) }

local BUILT_IN = {}
for name in ("undefined null NaN Infinity this _event _sessionid _name _ioprocessors _x"):gmatch "%S+" do
  BUILT_IN[name] = true
end

---@param value boceto.Value
---@return boceto.Expr
function M.constant(value)
  local symbol = type(value) == "string" and value or nil
  return { op = "constant", type = M.type_of(value), name = symbol, value = symbol or value }
end

---@param value? boceto.Value
---@return string?
function M.type_of(value)
  return LITERAL_TYPES[type(value)]
end

---@param op string
---@param left? boceto.Expr
---@param right boceto.Expr
---@return boceto.Expr condition `right` alone if there is no `left`
function M.join(op, left, right)
  if left and (op == "and" or op == "or") and left.op == "constant" then
    return left.value == (op == "or") and left or right
  elseif left and (op == "and" or op == "or") and right.op == "constant" then
    return right.value == (op == "or") and right or left
  end
  return left and { op = op, type = "boolean", left, right } or right
end

---The variable of a name, if it can be one.
---@param chart scxml.Chart
---@param name string
---@return scxml.Slot?
function M.variable(chart, name)
  local is_plain = name:find "^[A-Za-z_$\128-\255][A-Za-z0-9_$\128-\255]*$" and not BUILT_IN[name]
  return is_plain and data.slot(chart.variables, name) or nil
end

---What a name reads, if that has been declared as a vector.
---@param site scxml.Site
---@param name string
---@return table? expr
function M.vector(site, name)
  local chart, field = site.chart, name:match "^_event%.data%.(.+)"
  local event = field and (chart.game.messages[site.event] or chart.game.events.by_name[site.event])
  local slot = event and event.members.by_name[field]
    or chart.variables.by_name[name]
    or chart.sensors[name]
    or chart.game.sensors.by_name[name]
  if slot and vectors.LANES[slot.type] then
    local holder = event and { op = "name", name = event.name } or nil
    return { op = holder and "member" or "name", type = slot.type, name = slot.name, holder }
  end
end

---What a name reads. One that the document never gives a value is the game's to give.
---@param site scxml.Site
---@param name string
---@return scxml.Slot slot, table expr
local function look_up(site, name)
  local chart, field = site.chart, name == "_event.data" and "data" or name:match "^_event%.data%.([^.]+)$"
  local whole, lane = name:match "^(.*)%.([xyz])$"
  local vector = whole and M.vector(site, whole)
  if vector and vectors.position(vector.type, lane) then
    return { type = "number" }, --[[@as scxml.Slot]]
      vectors.lane(vector, lane)
  elseif chart.gauges and chart.gauges[name] then
    if chart.gauges[name].kind ~= "dt" then
      give_up("'%s' is read in a way that is not elapsed(), succeeded() or failed() of this state", name)
    end
    return { type = "number" }, --[[@as scxml.Slot]]
    { op = "dt" }
  elseif field and site.event and chart.variables.by_name[site.event] then
    give_up("the variable '%s' hides the fields of that event", site.event)
  elseif field and site.event then
    local message = chart.game.messages[site.event]
    local members = (message or data.slot(chart.game.events, site.event)).members
    local sender = message and field == "from" and not members.by_name.from and { type = "number" }
    return sender or data.slot(members, field),
      { op = "member", name = field, { op = "name", name = site.event } }
  elseif field or name == "_event.name" then
    give_up("'%s' is read where the event is not known", name)
  elseif BUILT_IN[name] or name:find "%." then
    give_up("Boceto has no '%s'", name)
  end
  local slot = chart.variables.by_name[name] or chart.sensors[name] or chart.game.sensors.by_name[name]
  if not slot and chart.game.events.by_name[name] then
    give_up("'%s' is an event, and has no value", name)
  elseif not slot then
    chart:note(site.element, "nothing gives '%s' a value, so it is taken for a sensor", name)
    slot = data.slot(chart.game.sensors, name)
  end
  return slot, { op = "name", name = slot.name }
end

---The value of a literal, or of a name that is as good as one.
---@param site scxml.Site
---@param term scxml.Term
---@return boceto.Value?
local function fixed(site, term)
  local chart = site.chart
  if term.name == "_event.name" then
    return chart.aliases[site.event] or site.event
  elseif term.name == "_name" then
    return chart.root.attributes.name
  end
  return NUMBERS[term.name] or term.literal
end

local translate

---@param site scxml.Site
---@param term scxml.Term
---@param wanted string
---@return boceto.Expr
local function typed(site, term, wanted)
  local expr = translate(site, term, wanted)
  if expr.type ~= wanted and not (wanted == "handle" and type(term.literal) == "number") then
    give_up("it has a %s where Boceto needs a %s", expr.type, wanted)
  end
  return expr
end

---@param expr boceto.Expr
---@return boolean
local function is_draw(expr)
  return expr.op == "random"
end

---Whether an expression may be written several times.
---@param expr boceto.Expr
---@return boolean
local function is_plain(expr)
  return #expressions.text(expr) <= MAX_PLAIN and not expressions.find(expr, is_draw)
end

---@param test boceto.Expr
---@return boceto.Expr
local function deny(test)
  return test.op == "constant" and M.constant(not test.value) or { op = "not", type = "boolean", test }
end

---A term as a test takes it: 0 and the empty string are false.
---@param site scxml.Site
---@param term scxml.Term
---@return boceto.Expr
local function truth(site, term)
  if LOGIC[term.sign] then
    local left = truth(site, term[1])
    local is_decided = left.op == "constant" and left.value == (term.sign == "||")
    return is_decided and left or M.join(LOGIC[term.sign], left, truth(site, term[2]))
  end
  local first, yes, no = parser.split(term)
  if first and not site.steps then
    local test = truth(site, first)
    if not is_plain(test) then
      give_up "what is before a '?' is long or random"
    end
    return M.join("or", M.join("and", test, truth(site, yes)), M.join("and", deny(test), truth(site, no)))
  end
  local expr = translate(site, term, "boolean")
  local nothing = NOTHING[expr.type]
  if expr.type == "number" and expr.op ~= "constant" and is_plain(expr) then -- NaN is false too
    return M.join(">", { op = "abs", type = "number", expr }, M.constant(0))
  end
  return nothing and M.join("~=", expr, M.constant(nothing)) or expr
end

---Boceto has no `?:`, so steps put its value in a variable.
---@param site scxml.Site
---@param term scxml.Term
---@param likely string
---@return boceto.Expr
local function pick(site, term, likely)
  local steps = assert(site.steps or give_up "it chooses between values where no step can run")
  local test, yes = truth(site, term[1]), translate(site, term[2], likely)
  local no = typed(site, term[3], yes.type)
  local name = site.chart:private(("_pick%d"):format(#site.chart.variables + 1), yes.type)
  for i, value in ipairs { no, yes } do
    local guard = i == 2 and { kind = "condition", when = M.text(test) } or nil
    table.insert(
      steps,
      { kind = "set", variable = name, value = M.text(value), guard = guard, line = site.element.line }
    )
  end
  return { op = "name", type = yes.type, name = name }
end

---Whether a number is plainly never negative.
---@param expr boceto.Expr
---@return boolean
local function is_unsigned(expr)
  return expr.op == "abs"
    or expr.op == "max" and is_unsigned(expr[2])
    or expr.op == "constant" and expr.value >= 0
end

---ECMAScript's `%` has the sign of its left operand, and Boceto's that of its right.
---@param site scxml.Site
---@param left boceto.Expr
---@param right boceto.Expr
---@return boceto.Expr
local function remainder(site, left, right)
  if is_unsigned(left) and is_unsigned(right) then
    return { op = "%", type = "number", left, right }
  elseif not (is_plain(left) and is_plain(right)) then
    site.chart:note(site.element, "'%%' differs here if just one of its operands is negative")
    return { op = "%", type = "number", left, right }
  end
  local size = right.op == "constant" and M.constant(math.abs(right.value --[[@as number]]))
    or { op = "abs", right }
  local function part(value)
    return { op = "%", { op = "max", value, M.constant(0) }, size }
  end
  return { op = "-", type = "number", part(left), part { op = "negate", left } }
end

---A small whole power is a product, as Boceto's own `^` is.
---@param base boceto.Expr
---@param exponent? boceto.Value
---@return boceto.Expr
local function power(base, exponent)
  local count = type(exponent) == "number" and math.tointeger(exponent)
  if not count or count > MAX_POWER or not is_plain(base) then
    give_up("Boceto has only whole constant powers up to %d, of a plain value", MAX_POWER)
  end
  local product = count == 0 and M.constant(1) or base
  for _ = 2, count or 0 do
    product = { op = "*", type = "number", product, base }
  end
  return product
end

---A call of a sensor with parameters, which takes a vector as its lanes.
---@param site scxml.Site
---@param term scxml.Term
---@param sensor scxml.Slot
---@return boceto.Expr
local function query(site, term, sensor)
  local count, arguments = 0, nil
  local function take(type)
    count = count + 1
    return typed(site, term[count] or give_up("%s() lacks an argument", term.call), type)
  end
  for _, parameter in ipairs(sensor.members) do
    local type, lanes = parameter.type or "number", {}
    for i in ipairs(vectors.LANES[type] or {}) do
      lanes[i] = take "number"
    end
    local argument = lanes[1] and vectors.join(type, lanes) or take(type)
    arguments = arguments and { op = ",", arguments, argument } or argument
  end
  if count < #term or term.lane and not vectors.position(sensor.type, term.lane) then
    give_up("Boceto has no such call of %s()", term.call)
  end
  local expr = { op = "query", type = sensor.type, name = sensor.name, arguments }
  return term.lane and vectors.lane(expr, term.lane) or expr
end

---What a term asks about its own state, if it does so as our own exports do.
---@param site scxml.Site
---@param term scxml.Term
---@return boceto.Expr?
local function gauged(site, term)
  local gauges = site.chart.gauges or {}
  local function is(operand, kind)
    local gauge = operand and gauges[operand.name]
    return gauge
      and gauge.kind == kind
      and (not gauge.state or gauge.state == site.chart:state_of(site.element))
  end
  if term.sign == "-" and is(term[1], "now") and is(term[2], "since") then
    return { op = "elapsed", type = "number" }
  end
  local op = term.sign == "===" and is(term[1], "result") and OUTCOMES[term[2].literal]
  return op and { op = op, type = "boolean" } or nil
end

---@param site scxml.Site
---@param term scxml.Term
---@return boceto.Expr
local function call(site, term)
  local state = term.call == "In" and #term == 1 and term[1].literal
  local sensor = site.chart.sensors[term.call] or site.chart.game.sensors.by_name[term.call]
  if sensor and sensor.members[1] then
    return query(site, term, sensor)
  elseif term.lane then
    give_up("%s() gives no vector", term.call)
  elseif type(state) == "string" then
    if site.chart.named[state] then
      return { op = "active", type = "boolean", name = state }
    end
    site.chart:note(site.element, "there is no state '%s', so In('%s') is false", state, state)
    return M.constant(false)
  elseif term.call == "Math.pow" and #term == 2 then
    return power(typed(site, term[1], "number"), term[2].literal)
  end
  local op = assert(term.call):match "^Math%.(.*)"
  if ARITIES[op] ~= #term and not (ARITIES[op] == 2 and #term > 2) then
    give_up("Boceto has no such call of %s()", term.call)
  end
  local expr = { op = op, type = "number" }
  for i, operand in ipairs(term) do
    expr[i] = typed(site, operand, "number")
  end
  if op == "ceil" then
    return { op = "negate", type = "number", { op = "floor", { op = "negate", expr[1] } } }
  elseif op == "round" then
    return { op = "floor", type = "number", { op = "+", expr[1], M.constant(0.5) } }
  elseif op == "sqrt" and not (expr[1].op == "max" and is_unsigned(expr[1][1])) then
    site.chart:note(site.element, "the root of a negative number is 0 here, and not NaN")
  end
  return expr
end

---@param site scxml.Site
---@param term scxml.Term
---@return boceto.Expr
local function equality(site, term)
  local left = term[1]
  if left.sign == "%" and term[2].literal == 0 then -- either `%` gives 0 for the same
    local rest = { op = "%", typed(site, left[1], "number"), typed(site, left[2], "number") }
    return M.join(EQUALITY[term.sign], rest, M.constant(0))
  end
  local function is_open(operand) -- a name whose type is not known yet
    return operand.name and fixed(site, operand) == nil and not look_up(site, operand.name).type
  end
  local is_named = term[2].name and not is_open(term[2])
  local first = (is_open(term[1]) or term[1].literal ~= nil and is_named) and 2 or 1
  local expr = { op = EQUALITY[term.sign], type = "boolean" }
  expr[first] = translate(site, term[first], "number")
  local other = term[3 - first]
  if #term.sign == 2 and expr[first].type == "number" and other.literal ~= nil then -- `==` converts
    other = { literal = AS_NUMBER[other.literal] or tonumber(other.literal) or other.literal }
  end
  expr[3 - first] = typed(site, other, expr[first].type)
  if expr[1].op == "constant" and expr[2].op == "constant" then
    return M.constant((expr[1].value == expr[2].value) == (expr.op == "=="))
  end
  return expr
end

---@param site scxml.Site
---@param term scxml.Term
---@param likely string the type that a name gets, if this is its first use
---@return boceto.Expr
function translate(site, term, likely)
  local sign, value, asked = term.sign, fixed(site, term), gauged(site, term)
  if asked then
    return asked
  elseif value ~= nil then
    return M.constant(value)
  elseif term.name then
    local slot, expr = look_up(site, term.name)
    slot.type = slot.type or likely
    expr.type = slot.type
    return expr
  elseif term.call then
    return call(site, term)
  elseif sign == "!" then
    return deny(truth(site, term[1]))
  elseif sign == "?" then
    return pick(site, term, likely)
  elseif LOGIC[sign] then
    local left = translate(site, term[1], likely == "number" and "boolean" or likely)
    if left.type == "boolean" then
      return M.join(LOGIC[sign], left, typed(site, term[2], "boolean"))
    elseif not is_plain(left) then
      give_up("what is before a '%s' is long or random", sign)
    end
    local yes = sign == "||" and 1 or 2 -- each gives one of its operands
    return pick(site, { term[1], term[yes], term[3 - yes] }, left.type)
  elseif EQUALITY[sign] then
    return equality(site, term)
  end
  local left = typed(site, term[1], "number")
  if not term[2] and left.op == "constant" then
    return sign == "-" and M.constant(-left.value) or left
  elseif not term[2] then
    return sign == "-" and { op = "negate", type = "number", left } or left
  elseif sign == "%" then
    return remainder(site, left, typed(site, term[2], "number"))
  elseif sign == "**" then
    return power(left, term[2].literal)
  end
  return { op = sign, type = ORDER[sign] and "boolean" or "number", left, typed(site, term[2], "number") }
end

---Translates a condition, or gives up.
---@param site scxml.Site
---@param code string
---@return boceto.Expr
function M.condition(site, code)
  return truth(site, parser.parse(code))
end

---Translates a value for a slot, which takes its type if it has none yet, or gives up.
---@param site scxml.Site
---@param term scxml.Term
---@param slot { type?: string }
---@return boceto.Expr
function M.value(site, term, slot)
  local expr = slot.type and typed(site, term, slot.type) or translate(site, term, "number")
  slot.type = slot.type or expr.type
  return expr
end

M.text = expressions.text

return M
