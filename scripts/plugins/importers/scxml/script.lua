-- Translates ECMAScript into Boceto's expressions, which have types.
local data = require "scxml.data"
local expressions = require "boceto.behaviour.expressions"
local parser = require "scxml.parser"

local M = {}

local give_up = parser.give_up

---Where an expression is written.
---@class scxml.Site
---@field chart scxml.Chart
---@field element boceto.Element
---@field event? string the only one that `_event` can be there

local LOGIC = { ["&&"] = "and", ["||"] = "or" }
local EQUALITY = { ["=="] = "==", ["==="] = "==", ["!="] = "~=", ["!=="] = "~=" }
local ORDER = { ["<"] = true, ["<="] = true, [">"] = true, [">="] = true }
local ARITIES = { abs = 1, floor = 1, ceil = 1, sqrt = 1, min = 2, max = 2, random = 0 }
local LITERAL_TYPES = { number = "number", boolean = "boolean", string = "symbol" }
local MAX_POWER, MAX_BASE = 8, 200 -- the second in bytes
local NOTHING = { number = 0, handle = 0, symbol = "" }

local BUILT_IN = {}
for name in ("undefined null NaN Infinity this _event _sessionid _name _ioprocessors _x"):gmatch "%S+" do
  BUILT_IN[name] = true
end

---@param value boceto.Value
---@return boceto.Expr
function M.constant(value)
  local symbol = type(value) == "string" and value or nil
  return { op = "constant", type = LITERAL_TYPES[type(value)], name = symbol, value = symbol or value }
end

---@param op string
---@param left? boceto.Expr
---@param right boceto.Expr
---@return boceto.Expr condition `right` alone if there is no `left`
function M.join(op, left, right)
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

---What a name reads. One that the document never gives a value is the game's to give.
---@param site scxml.Site
---@param name string
---@return scxml.Slot slot, table expr
local function look_up(site, name)
  local chart, field = site.chart, name:match "^_event%.data%.([^.]+)$"
  if field and site.event and chart.variables.by_name[site.event] then
    give_up("the variable '%s' hides the fields of that event", site.event)
  elseif field and site.event then
    local event = data.slot(chart.game.events, site.event)
    return data.slot(event.members, field),
      { op = "member", name = field, { op = "name", name = site.event } }
  elseif field then
    give_up("'%s' is read outside a transition that is on one event", name)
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

---A term as a test takes it: 0 and the empty string are false.
---@param site scxml.Site
---@param term scxml.Term
---@return boceto.Expr
local function truth(site, term)
  if LOGIC[term.sign] then
    return M.join(LOGIC[term.sign], truth(site, term[1]), truth(site, term[2]))
  end
  local expr = translate(site, term, "boolean")
  local nothing = NOTHING[expr.type]
  return nothing and M.join("~=", expr, M.constant(nothing)) or expr
end

---@param expr boceto.Expr
---@return boolean
local function is_draw(expr)
  return expr.op == "random"
end

---A small whole power is a product, as Boceto's own `^` is.
---@param base boceto.Expr
---@param exponent? boceto.Value
---@return boceto.Expr
local function power(base, exponent)
  local count = type(exponent) == "number" and math.tointeger(exponent)
  if
    not count
    or count > MAX_POWER
    or #expressions.text(base) > MAX_BASE
    or expressions.find(base, is_draw)
  then
    give_up("Boceto has only whole constant powers up to %d, of a plain value", MAX_POWER)
  end
  local product = count == 0 and M.constant(1) or base
  for _ = 2, count or 0 do
    product = { op = "*", type = "number", product, base }
  end
  return product
end

---@param site scxml.Site
---@param term scxml.Term
---@return boceto.Expr
local function call(site, term)
  local state = term.call == "In" and #term == 1 and term[1].literal
  if type(state) == "string" then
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
  end
  return expr
end

---@param site scxml.Site
---@param term scxml.Term
---@return boceto.Expr
local function equality(site, term)
  local first = term[1].name and not look_up(site, term[1].name).type and 2 or 1 -- whose type is known
  first = term[1].literal ~= nil and term[2].name and look_up(site, term[2].name).type and 2 or first
  local expr = { op = EQUALITY[term.sign], type = "boolean" }
  expr[first] = translate(site, term[first], "number")
  expr[3 - first] = typed(site, term[3 - first], expr[first].type)
  return expr
end

---@param site scxml.Site
---@param term scxml.Term
---@param likely string the type that a name gets, if this is its first use
---@return boceto.Expr
function translate(site, term, likely)
  local sign = term.sign
  if term.literal ~= nil then
    return M.constant(term.literal)
  elseif term.name then
    local slot, expr = look_up(site, term.name)
    slot.type = slot.type or likely
    expr.type = slot.type
    return expr
  elseif term.call then
    return call(site, term)
  elseif sign == "!" then
    return { op = "not", type = "boolean", truth(site, term[1]) }
  elseif LOGIC[sign] then
    return M.join(LOGIC[sign], typed(site, term[1], "boolean"), typed(site, term[2], "boolean"))
  elseif EQUALITY[sign] then
    return equality(site, term)
  end
  local left = typed(site, term[1], "number")
  if not term[2] and left.op == "constant" then
    return sign == "-" and M.constant(-left.value) or left
  elseif not term[2] then
    return sign == "-" and { op = "negate", type = "number", left } or left
  elseif sign == "%" then
    site.chart:note(site.element, "'%%' differs here if just one of its operands is negative")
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
