-- Goes forwards through a function, knowing which locals hold constants, and leaves out what a
-- programmer would not have written.
local arms = require "kit.passes.arms"
local code = require "kit.code"
local fold = require "kit.passes.fold"
local liveness = require "kit.passes.liveness"
local nodes = require "kit.passes.nodes"
local threading = require "kit.passes.threading"

local with = nodes.with

local NOTHING = {}

---@alias kit.Known table<kit.Expr, kit.Expr> the constants that some locals hold; never changed once it is made

---@param a kit.Known
---@param b kit.Known
---@return kit.Known
local function common(a, b)
  for variable, value in pairs(a) do
    a = nodes.same(value, b[variable]) and a or with(a, variable --[[@as any]], nil)
  end
  return a
end

---What is known once a condition has had that answer.
---@param known kit.Known
---@param when? kit.Expr
---@param op "=="|"~=" the comparison that then shows a local's value
---@param rank table<kit.Expr, integer>
---@return kit.Known
local function learnt(known, when, op, rank)
  if not (when and when.op == op and rank[when[1]]) then
    return known
  end
  local is_exact = when[2].op == "named" and when[2].type == "integer"
  return is_exact and with(known, when[1] --[[@as any]], when[2]) or known
end

---The sensor that a call or a reading with no arguments stands for.
---@param expr kit.Expr
---@return boceto.Sensor?
local function sensor_of(expr)
  return not expr[1] and (expr.sensor or expr.fn and expr.fn.sensor) or nil
end

---The sensor that a chain of tests begins with and reads again, with nothing done in between.
---@param statement kit.Statement
---@return kit.Expr? first, kit.Expr[] readings
local function repeated(statement)
  local first, readings = nodes.first(assert(statement.arms[1].when)), {}
  local sensor = sensor_of(first)
  local function find(expr)
    readings[#readings + 1] = sensor_of(expr) == sensor and expr or nil
    code.each(expr, find)
  end
  for _, arm in ipairs(sensor and statement.arms or NOTHING) do
    if nodes.has_effect(assert(arm.when)) then
      return nil, readings
    end
    find(arm.when)
  end
  return readings[2] and first, readings
end

---`if x == none then x = success` gives `success`.
---@param statement kit.Statement
---@param variable kit.Expr
---@return kit.Expr?
local function default_of(statement, variable)
  local arm = statement.kind == "if" and not (statement.otherwise or NOTHING)[1] and statement.arms[1]
  local when, set = arm and arm.when, arm and not (statement.arms[2] or arm.body[2]) and arm.body[1]
  local is_test = when and when.op == "==" and when[1] == variable and when[2] == code.none
  return is_test
      and set
      and set.kind == "assign"
      and set.target == variable
      and set.value.op == "named"
      and set.value
    or nil
end

---@param status kit.Expr
---@return kit.Function
local function defaulting(status)
  local given = code.parameter("said", "status")
  return {
    name = "or " .. status.name,
    description = ("An action that says nothing counts as %s."):format(status.name),
    parameters = { given },
    default = status,
    body = code.when(code.op(given, "==", code.none), code.result(status), code.result(given)),
  }
end

---@param locals kit.Variables
---@param syntax table<string, any>
---@param language kit.Language
---@return fun(block: kit.Statement[]): kit.Statement[], kit.Known, boolean tidied
---it also gives what is known at the end, and whether it added a local
return function(locals, syntax, language)
  local holders, helpers, has_locals = {}, {}, false
  local tidy_block, is_threading

  ---Reads a sensor once for a chain of tests.
  ---@param statement kit.Statement
  ---@return kit.Statement?, kit.Statement
  local function hold(statement)
    local first, readings = repeated(statement)
    if not first then
      return nil, statement
    end
    local sensor, known = assert(sensor_of(first)), {}
    holders[sensor], has_locals =
      holders[sensor] or locals.make(
        sensor.name:match "^get[_ ]?(%u.*)" or sensor.name:match "^get[_ ](%a.*)" or sensor.name,
        first
      ),
      true
    holders[sensor].variable = true
    for _, reading in ipairs(readings) do
      known[reading] = holders[sensor]
    end
    local tests = nodes.map(statement.arms, function(arm)
      return with(arm, "when", fold.expression(assert(arm.when), known))
    end)
    return code.assign(holders[sensor], first), with(statement, "arms", tests)
  end

  ---@param statement kit.Statement
  ---@param known kit.Known
  ---@return any pieces, kit.Known known
  local function tidy_arms(statement, known)
    local target = statement.target --[[@as kit.Expr]]
    local taken = statement.kind == "switch" and arms.taken(statement, known[target] or target)
    if taken then
      return tidy_block(taken, known)
    end
    known = liveness.is_loop(statement) and NOTHING or known
    local after, is_settled = nil, false
    local function tidy_way(block, is_possible, when)
      local tidied, left = tidy_block(block, learnt(known, when, "==", locals.rank))
      known = learnt(known, when, "~=", locals.rank)
      after = is_possible and common(after or left, left) or after
      return tidied
    end
    local ways = nodes.map(statement.arms, function(arm)
      local when = arm.when and known ~= NOTHING and fold.expression(arm.when, known) or arm.when
      local value = when and when.value
      local body = tidy_way(arm.body, not is_settled and value ~= false, when)
      is_settled = is_settled or value == true
      return with(with(arm, "when", when), "body", body)
    end)
    local otherwise = tidy_way(statement.otherwise or NOTHING, not is_settled)
    statement = with(with(statement, "arms", ways), "otherwise", statement.otherwise and otherwise)
    local pieces = arms.shape(statement, syntax)
    if pieces[1] and pieces[1].kind == "if" and not pieces[2] then
      local reading, rest = hold(pieces[1])
      pieces = reading and { reading, rest } or pieces
    end
    return pieces, after or NOTHING
  end

  ---@param statement kit.Statement
  ---@param known kit.Known
  ---@return any pieces, kit.Known known
  local function tidy_plain(statement, known)
    local target, value = statement.target, statement.value
    if not value then
      return statement.kind ~= "mention" and statement, known
    elseif known ~= NOTHING then
      value = fold.expression(value, known)
      statement = with(statement, "value", value)
      statement = target and target[1] and with(statement, "target", fold.expression(target, known))
        or statement
    end
    if statement.kind == "assign" and locals.rank[target] then
      local is_exact = value.op == "named" or value.op == "constant" and value.type ~= "number"
      known = with(known, target --[[@as any]], is_exact and value or nil)
    end
    local callee = statement.kind == "do" and value.fn
    local is_idle = callee and not (callee.body[1] or callee.returns or callee.public)
    return is_idle and arms.effects(code.list(table.unpack(value))) or target ~= value and statement, known
  end

  ---Moves a test into the choice before it, if that leaves no more code.
  ---@param choice? kit.Statement
  ---@param test kit.Statement
  ---@param known kit.Known before the choice
  ---@return kit.Statement[]?, kit.Known?
  local function thread(choice, test, known)
    local joined = not is_threading and threading.joined(choice, test)
    if not joined then
      return nil
    end
    is_threading = true
    local tidied, left = tidy_block(joined, known)
    is_threading = false
    return threading.size(tidied) <= threading.size { choice, test } and tidied or nil, left
  end

  ---@param block kit.Statement[]
  ---@param known kit.Known
  ---@return kit.Statement[], kit.Known
  function tidy_block(block, known)
    local tidied, i, earlier = {}, 1, NOTHING -- what was known before the last of those
    while block[i] do
      local statement, before = block[i], known
      local status = not language.nests
        and statement.kind == "assign"
        and block[i + 1]
        and default_of(block[i + 1], statement.target)
      if status then
        helpers[status] = helpers[status] or defaulting(status)
        statement = with(statement, "value", code.invoke(helpers[status], statement.value))
      end
      local pieces
      pieces, known = (statement.arms and tidy_arms or tidy_plain)(statement, known)
      if pieces and pieces.kind then
        tidied[#tidied + 1] = pieces
      elseif pieces and pieces[1] then
        local threaded, left = nil, nil
        if not pieces[2] then
          threaded, left = thread(tidied[#tidied], pieces[1], earlier)
        end
        if threaded then
          pieces, known, before, tidied[#tidied] = threaded, assert(left), earlier, nil
        end
        table.move(pieces, 1, #pieces, #tidied + 1, tidied)
      end
      earlier = pieces and pieces[1] and not pieces[2] and before or NOTHING
      i = i + (status and 2 or 1)
    end
    return nodes.or_former(tidied, block), known
  end

  return function(block)
    has_locals = false
    local tidied, known = tidy_block(block, NOTHING)
    return tidied, known, has_locals
  end
end
