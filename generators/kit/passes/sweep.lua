-- Goes backwards through a function. It drops the values that are never read, and writes one that is
-- read only by the next statement in that statement.
local arms = require "kit.passes.arms"
local code = require "kit.code"
local fold = require "kit.passes.fold"
local liveness = require "kit.passes.liveness"
local nodes = require "kit.passes.nodes"
local results = require "kit.passes.results"

local NOTHING, reading, union, with = liveness.NOTHING, liveness.reading, liveness.union, nodes.with

---@class kit.Sweep: kit.Flow
---@field has_shrunk? boolean the body of some loop has
---@field syntax table<string, any>

---Whether an expression does nothing before it reads the local.
---@param expr kit.Expr
---@param variable kit.Slot
---@return boolean
local function begins_with(expr, variable)
  local op = expr.op
  local is_test = (op == "==" or op == "~=") and fold.constant(expr[2]) ~= nil
  local is_ordered = is_test or op == "not" or op == "and" or op == "or"
  return expr == variable or is_ordered and begins_with(expr[1], variable)
end

local NAMES = { slot = true, variable = true, parameter = true }

---Whether a value is a mere name, which a call can take as it is, since its arguments do nothing.
---@param call kit.Expr
---@param value kit.Expr
---@return boolean
local function is_passed(call, value)
  return call.fn ~= nil and NAMES[value.op] and not nodes.has_effect(code.list(table.unpack(call))) or false
end

---A statement with the local's value in the place of its one reading, if that is the first thing that it does.
---@param statement kit.Statement
---@param variable kit.Slot
---@param value kit.Expr
---@return kit.Statement?
local function forwarded(statement, variable, value)
  local arm = statement.kind == "if" and statement.arms[1]
  local is_plain = statement.kind == "result" or statement.kind == "assign" and not statement.target[1]
  local head = arm and arm.when or is_plain and statement.value
  head = head or statement.kind == "do" and statement.value
  if
    not (
      head
      and (begins_with(head, variable) or is_passed(head, value))
      and nodes.count(head, variable) == 1
    )
  then
    return nil
  end
  head = fold.expression(head, { [variable] = value })
  return arm and with(statement, "arms", with(statement.arms, 1, with(arm, "when", head)))
    or with(statement, "value", head)
end

local sweep

---@param flow kit.Sweep
---@param statement kit.Statement
---@param live kit.Live after it
---@return kit.Statement statement, kit.Live rest what is live after its first condition
local function sweep_arms(flow, statement, live)
  local after = liveness.is_loop(statement) and liveness.around_loop(flow, statement.arms[1], live) or live
  local otherwise, ways = statement.otherwise, assert(statement.arms)
  live = after
  if otherwise then
    otherwise, live = sweep(flow, otherwise, after)
  end
  for i = #ways, 1, -1 do
    local body, needed = sweep(flow, ways[i].body, after)
    ways, live = with(ways, i, with(ways[i], "body", body)), union(live, needed)
    live = i > 1 and ways[i].when and reading(flow, ways[i].when, live) or live
  end
  flow.has_shrunk = flow.has_shrunk or liveness.is_loop(statement) and ways ~= statement.arms
  return with(with(statement, "arms", ways), "otherwise", otherwise), live
end

---@param flow kit.Sweep
---@param block kit.Statement[]
---@param live kit.Live after it
---@return kit.Statement[] block, kit.Live before
function sweep(flow, block, live)
  local pending, reversed, rest = table.move(block, 1, #block, 1, {}), {}, NOTHING
  while pending[1] do
    local statement = table.remove(pending)
    local target, value = statement.target, statement.value
    local is_set = statement.kind == "assign" and flow.tracked[target]
    local instead
    if flow.quiet[statement] then
      rest = live
    elseif is_set then
      value = results.settled(value, live[target] or false)
      local joined = reversed[1] and not rest[target] and forwarded(reversed[#reversed], target, value)
      if not live[target] then
        instead = arms.effects(value)
      elseif joined then
        table.remove(reversed)
        statement, live = joined, liveness.with(live, target, nil)
      else
        statement, live = with(statement, "value", value), liveness.with(live, target, nil)
        rest = live
      end
    elseif statement.arms then
      local swept, needed = sweep_arms(flow, statement, live)
      local shaped = swept ~= statement and arms.shape(swept, flow.syntax)
      if shaped and (shaped[1] ~= swept or shaped[2]) then
        instead = shaped
      else
        statement, live, rest = swept, needed, needed
      end
    else
      rest = live
    end
    if instead then
      table.move(instead, 1, #instead, #pending + 1, pending)
    elseif flow.quiet[statement] then
      reversed[#reversed + 1] = statement
    else
      local when = statement.arms and statement.arms[1].when
      live = when and reading(flow, when, live) or live
      live = target and not is_set and reading(flow, target, live) or live
      live = statement.value and reading(flow, statement.value, live) or live
      reversed[#reversed + 1] = statement
    end
  end
  local swept = {}
  for i, statement in ipairs(reversed) do
    swept[#reversed + 1 - i] = statement
  end
  return nodes.or_former(swept, block), live
end

---A loop keeps alive all that its body read before the sweep, so one that has shrunk is swept again.
---@param flow kit.Sweep
---@param body kit.Statement[]
---@return kit.Statement[] body, kit.Live live at its start
return function(flow, body)
  local live
  repeat
    flow.has_shrunk = false
    body, live = sweep(flow, body, NOTHING)
  until not flow.has_shrunk
  return body, live
end
