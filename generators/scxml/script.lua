-- Writes a plan's expressions in ECMAScript.
local export = require "kit.export"
local gauges = require "scxml.gauges"

local M = {}

local refuser = export.refuser "SCXML"

---Refuses what SCXML has no way to say.
---@param part boceto.Part
---@param feature string
---@param advice? string
---@return any
function M.cannot(part, feature, advice)
  return refuser(part, feature, advice or "do without it, or generate code instead")
end

---Where an expression is written.
---@class scxml.Place
---@field chart scxml.Export
---@field part boceto.Part
---@field event? integer the only one that `_event` can be there

M.AND, M.TIGHTEST = 2, 7

local SIGNS = { ["or"] = "||", ["and"] = "&&", ["=="] = "===", ["~="] = "!==" }
local RANKS = {}
for rank, operators in ipairs { "or", "and", "== ~=", "< <= > >=", "+ -", "* / %" } do
  for operator in operators:gmatch "%S+" do
    RANKS[operator] = rank
  end
end
local MATH = { abs = true, min = true, max = true, sqrt = true, floor = true }
local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ["'"] = "\\'", ["\\"] = "\\\\" }

---@param value? boceto.Value
---@return string
function M.literal(value)
  if type(value) ~= "string" then
    return export.text(value or false)
  end
  local escaped = value:gsub("[%c'\\]", function(character)
    return ESCAPES[character] or ("\\x%02x"):format(character:byte())
  end)
  return "'" .. escaped:gsub("\u{2028}", "\\u2028"):gsub("\u{2029}", "\\u2029") .. "'"
end

---Where a sensor, a constant or a variable is. A vector is an object, with a property for each lane.
---@param chart scxml.Export
---@param lane table
---@param call? string the arguments of a sensor, in brackets
---@return string
function M.location(chart, lane, call)
  local whole = chart.wholes[lane]
  return chart.datum(whole) .. (call or "") .. (whole[2] and lane.name:sub(-2) or "")
end

---@param place scxml.Place
---@param index integer of a variable
---@return string
local function variable(place, index)
  local plan = place.chart.plan
  local declared, event = plan.variables[index], plan.events[place.event]
  if declared.role == "draw" then
    return "Math.random()"
  elseif declared.role == "dt" then
    return gauges.read(place.chart, "dt")
  elseif not declared.role then
    return M.location(place.chart, declared)
  end
  for _, kept in ipairs(event and event.kept or {}) do
    if kept.variable == index then
      local name = assert(event.fields)[kept.field].name
      return "_event.data"
        .. (name:find "^[A-Za-z_][A-Za-z0-9_]*$" and "." .. name or "[" .. M.literal(name) .. "]")
    end
  end
  local feature = ("'%s' outside a transition that is on its event alone"):format(declared.name)
  return M.cannot(place.part, feature, "copy it to a variable there")
end

---succeeded() and failed() of a state that holds others ask which of those is active.
---@param place scxml.Place
---@param expr boceto.Expr
---@return string
local function outcome(place, expr)
  local state, tests = place.chart.plan.parts[expr.index], {}
  local wanted = expr.op == "succeeded" and "success" or "failure"
  if state.regions then
    return M.cannot(place.part, expr.op .. "() of regions", "have an event tell it")
  elseif not state.children[1] then
    return ("(%s === '%s')"):format(gauges.read(place.chart, "result", state), wanted)
  end
  for _, child in ipairs(state.children) do
    if child.final == wanted then
      tests[#tests + 1] = ("In(%s)"):format(M.literal(place.chart.id(child)))
    end
  end
  return tests[2] and "(" .. table.concat(tests, " || ") .. ")" or tests[1] or "false"
end

---@param place scxml.Place
---@param expr boceto.Expr
---@return string
local function leaf(place, expr)
  local chart, op = place.chart, expr.op
  if op == "variable" then
    return variable(place, assert(expr.index))
  elseif op == "sensor" or op == "setting" then
    return M.location(chart, chart.plan[op == "sensor" and "sensors" or "constants"][expr.index])
  elseif op == "query" then
    return M.location(chart, chart.plan.sensors[expr.index], "(" .. M.write(place, expr[1]) .. ")")
  elseif op == "," then
    return M.write(place, expr[1]) .. ", " .. M.write(place, expr[2])
  elseif op == "active" then
    return ("In(%s)"):format(M.literal(chart.id(chart.plan.parts[expr.index])))
  elseif op == "succeeded" or op == "failed" then
    return outcome(place, expr)
  elseif op == "elapsed" then
    return ("(%s - %s)"):format(
      gauges.read(chart, "now"),
      gauges.read(chart, "since", chart.plan.parts[expr.index])
    )
  elseif op == "event" then
    return M.cannot(place.part, ("a test of the event '%s'"):format(expr.name), "name it in 'on'")
  end
  return M.cannot(place.part, op .. "()")
end

---Whether a number is plainly never negative.
---@param expr boceto.Expr
---@return boolean
local function is_unsigned(expr)
  local value = export.constant(expr)
  return expr.op == "abs"
    or expr.op == "max" and is_unsigned(expr[2])
    or type(value) == "number" and value >= 0
end

---@param place scxml.Place
---@param expr boceto.Expr
---@param around? integer the rank of the operator around it
---@return string
function M.write(place, expr, around)
  local op, value, rank = expr.op, export.constant(expr), RANKS[expr.op] or M.TIGHTEST
  local text
  if value ~= nil then
    text = M.literal(value)
  elseif op == "%" and not (is_unsigned(expr[1]) and is_unsigned(expr[2])) then -- ours is floored
    local whole = { op = "floor", type = "number", { op = "/", type = "number", expr[1], expr[2] } }
    local product = { op = "*", type = "number", whole, expr[2] }
    return M.write(place, { op = "-", type = "number", expr[1], product }, around)
  elseif RANKS[op] then
    text = ("%s %s %s"):format(
      M.write(place, expr[1], rank),
      SIGNS[op] or op,
      M.write(place, expr[2], rank + 1)
    )
  elseif op == "not" or op == "negate" then
    local operand = M.write(place, expr[1], rank)
    text = (op == "not" and "!" or operand:find "^%-" and "- " or "-") .. operand
  elseif MATH[op] then
    text = ("Math.%s(%s)"):format(
      op,
      M.write(place, expr[1]) .. (expr[2] and ", " .. M.write(place, expr[2]) or "")
    )
  else
    text = leaf(place, expr)
  end
  return rank < (around or 0) and "(" .. text .. ")" or text
end

return M
