-- Spells the tests of breakpoints for a game's postfix machine. It refuses through `failure.stop`.
local expressions = require "boceto.behaviour.expressions"
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"

local M = {}

local MAX_LENGTH, MAX_DEPTH = 256, 32
local VALUE, ADDRESS, SENSOR = 1, 2, 3
-- stylua: ignore
local CODES = {
  ["not"] = 4, negate = 5, abs = 6, floor = 7, sqrt = 8, ["+"] = 9, ["-"] = 10, ["*"] = 11, ["/"] = 12, ["%"] = 13,
  min = 14, max = 15, ["<"] = 16, ["<="] = 17, ["=="] = 18, ["and"] = 19, ["or"] = 20,
}
local SKIPS = { ["and"] = 21, ["or"] = 22 }
local ACTIVE_DEPTH = 4 -- the most that a form's test of a state needs

---@param list { name: string }[]
---@param name? string
---@return integer?
local function index_in(list, name)
  return tables.position(list, tables.by_name(list)[name])
end

---@param condition boceto.LinkedCondition
---@param plan boceto.Plan
---@param form boceto.Form
---@return number[]
function M.of(condition, plan, form)
  local test, too_long = {}, "the condition is too long for a game to test (split it into several)"
  local function put(...)
    tables.append(test, { ... })
  end
  ---@return any never
  local function refuse(expr, reason)
    return failure.stopf("invalid", "a game's breakpoint cannot read %s (%s)", expressions.text(expr), reason)
  end

  local function stand_in(leaf)
    local meaning = condition.meanings[leaf.name] or refuse(leaf, "the behaviour does not use it")
    if meaning.parts then
      put(VALUE, 0)
      for _, part in ipairs(meaning.parts) do
        tables.append(test, form.active(part) or refuse(leaf, "the game does not keep it"))
        put(CODES["or"])
      end
    else
      put(ADDRESS, form.address(meaning.what, meaning.index) or refuse(leaf, "the game does not keep it"))
    end
  end

  local function spell(expr, depth)
    local op = expr.op
    if depth + ACTIVE_DEPTH > MAX_DEPTH then
      failure.stop(too_long, "limit")
    elseif op == "constant" then
      put(VALUE, expr.value == true and 1 or expr.value or 0)
    elseif op == "variable" then
      stand_in(expr)
    elseif op == "sensor" or op == "query" then
      for i, argument in ipairs(expr[1] and expressions.arguments(expr) or {}) do
        spell(argument, depth + i - 1)
      end
      put(SENSOR, index_in(plan.sensors, expr.name) or refuse(expr, "the behaviour does not use it"))
    elseif op == "~=" then
      spell({ op = "not", { op = "==", expr[1], expr[2] } }, depth)
    elseif op == ">" or op == ">=" then
      spell({ op = expressions.MIRRORS[op], expr[2], expr[1] }, depth)
    elseif CODES[op] then
      spell(expr[1], depth)
      local skip = #test + 2
      if SKIPS[op] then
        put(SKIPS[op], 0)
      end
      if expr[2] then
        spell(expr[2], depth + 1)
      end
      put(CODES[op])
      test[skip] = SKIPS[op] and #test - skip or test[skip]
    else
      refuse(expr, "use sensors, variables, constants and active()")
    end
  end
  spell(condition.expr, 0)
  return (failure.check(#test <= MAX_LENGTH and test or nil, too_long, "limit"))
end

---Tests that never hold, and between them read each sensor that has no parameters.
---@param plan boceto.Plan
---@return number[][]
function M.readings(plan)
  local tests = {}
  for index, sensor in ipairs(plan.sensors) do
    if not (sensor.parameters or {})[1] then
      tests[#tests + 1] = (not tests[1] or #tests[#tests] + 3 > MAX_LENGTH) and { VALUE, 0 } or nil
      tables.append(tests[#tests], { SENSOR, index, CODES["and"] })
    end
  end
  return tests
end

return M
