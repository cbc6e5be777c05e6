-- What conditions come to while the sensors stay as they are, no event comes, and only some of a plan's
-- steps run. Goals that are met in those terms are met on every tick, whatever those steps write.
local expressions = require "boceto.behaviour.expressions"
local machines = require "boceto.solver.machines"
local solver = require "boceto.solver"

local M = {}

---@class boceto.Steady
---@field package plan boceto.Plan
---@field package changing table<string, true> the leaves that the steps change, by operator and index
local Steady = {}
Steady.__index = Steady

---@class boceto.Expr
---@field stands_for? boceto.Expr internal: the leaf whose value in one tick this is
---@field is_unknown? true internal: see `steady.unknown`

local IN_THE_END =
  { [">"] = true, [">="] = true, ["~="] = true, ["<"] = false, ["<="] = false, ["=="] = false }
local OUTCOMES = { succeeded = "success", failed = "failure" }

---@param value boolean|number
---@return boceto.Expr
function M.constant(value)
  return { op = "constant", type = type(value), value = value }
end

---Whether an expression is `succeeded()` or `failed()`.
---@param expr boceto.Expr
---@return boolean
function M.is_outcome(expr)
  return OUTCOMES[expr.op] ~= nil
end

---Whether an expression asks for an outcome that its state has no actions, tree or final state to give.
---@param plan boceto.Plan
---@param expr boceto.Expr
---@return boolean
function M.is_vain(plan, expr)
  local wanted = OUTCOMES[expr.op]
  local state = wanted and plan.parts[expr.index]
  if not state or state.tree or state.actions[1] or state.regions then
    return false
  end
  for _, inner in ipairs(state.children) do
    if inner.final == wanted then
      return false
    end
  end
  return true
end

---A stand-in for a leaf, which no solution may count on.
---@param leaf boceto.Expr
---@return boceto.Expr
function M.unknown(leaf)
  return { op = "variable", type = leaf.type, index = "?" .. leaf.op .. leaf.index, is_unknown = true }
end

---A comparison of `elapsed()` with something, turned so that the timer comes first.
---@param expr boceto.Expr
---@return string? operator, boceto.Expr? bound
function M.timing(expr)
  if IN_THE_END[expr.op] ~= nil and expr[1].op == "elapsed" then
    return expr.op, expr[2]
  elseif IN_THE_END[expr.op] ~= nil and expr[2].op == "elapsed" then
    return expressions.MIRRORS[expr.op], expr[1]
  end
end

---@param plan boceto.Plan
---@param runs fun(step: boceto.Part): boolean
---@return boceto.Steady
function M.new(plan, runs)
  local changing, heard = {}, {}
  for index, variable in ipairs(plan.variables) do
    changing["variable" .. index] = variable.role and true
  end
  for index, event in ipairs(plan.events) do
    heard[event.message or 0] = { op = "event", index = index }
  end
  for _, part in ipairs(plan.parts) do
    if (part.variable or part.action or part.message or part.event) and runs(part) then
      local receives = part.kind == "receive"
      local outputs = { receives and part.value or nil }
      for i, arg in ipairs(part.args) do
        local writes = receives
          or part.action and (plan.actions[part.action].parameters[i].direction or "in") ~= "in"
        outputs[#outputs + 1] = writes and arg.op == "variable" and arg or nil
      end
      outputs[#outputs + 1] = part.variable and { op = "variable", index = part.variable }
      outputs[#outputs + 1] = part.event and { op = "event", index = part.event }
      outputs[#outputs + 1] = part.kind == "send" and heard[part.message] or nil
      outputs[#outputs + 1] = receives and { op = "waiting", index = part.message } or nil
      for _, leaf in ipairs(outputs) do
        changing[leaf.op .. leaf.index] = true
      end
    end
  end
  return setmetatable({ plan = plan, changing = changing }, Steady)
end

---Whether a leaf keeps whatever value it has.
---@param leaf boceto.Expr
---@return boolean
function Steady:keeps(leaf)
  if OUTCOMES[leaf.op] then -- a tree or an inner level stays ended, and an action starts again
    return not self.plan.parts[leaf.index].actions[1]
  end
  return leaf.op ~= "elapsed"
    and leaf.op ~= "active"
    and not leaf.is_unknown
    and not self.changing[leaf.op .. leaf.index]
end

---What `succeeded()`, `failed()` or `active()` is while a state is active, if that settles it.
---@param leaf boceto.Expr
---@param active boceto.Part
---@return boceto.Expr?
function Steady:outcome(leaf, active)
  local state, wanted = self.plan.parts[leaf.index], OUTCOMES[leaf.op]
  for _, inner in ipairs(leaf.op == "active" and machines.stack(active) or {}) do
    if inner.parent == state.parent and (inner == state or not inner.parent.regions) then
      return M.constant(inner == state)
    end
  end
  if not wanted or state.tree or state.actions[1] or state.regions then
    return nil
  end
  for _, inner in ipairs(machines.stack(active)) do
    if inner.parent == state then
      return M.constant(inner.final == wanted)
    end
  end
  return M.is_vain(self.plan, leaf) and M.constant(false) or nil
end

---What a comparison of `elapsed()` settles on, if it does.
---@param expr boceto.Expr
---@return boceto.Expr?
function Steady:in_the_end(expr)
  local op, bound = M.timing(expr)
  local moves = expressions.find(bound, function(part)
    return expressions.is_leaf(part) and not self:keeps(part)
  end)
  return op and not moves and M.constant(IN_THE_END[op]) or nil
end

---@param leaf boceto.Expr
---@return boceto.Expr? value false, for an event that nothing sends
function Steady:silence(leaf)
  return leaf.op == "event" and self:keeps(leaf) and M.constant(false) or nil
end

---A condition once a state has been active for long, with its actions running.
---@param when? boceto.Expr
---@param active boceto.Part
---@return boceto.Expr?
function Steady:lasting(when, active)
  return when
    and expressions.replace(when, function(part)
      for _, step in ipairs(OUTCOMES[part.op] and self.plan.parts[part.index].actions or {}) do
        if step.action and not self.plan.actions[step.action].condition then
          return M.constant(false)
        end
      end
      return self:in_the_end(part) or self:silence(part) or self:outcome(part, active)
    end)
end

---The same in some one tick, in which events may come, and all that changes may be anything.
---@param when? boceto.Expr
---@param active boceto.Part
---@return boceto.Expr?
function Steady:once(when, active)
  return when
    and expressions.replace(when, function(part)
      if not expressions.is_leaf(part) or self:keeps(part) then
        return self:in_the_end(part) or self:outcome(part, active)
      end
      local is_call = part.op ~= "variable" and part.op ~= "event"
      local name = is_call and ("%s(%s)"):format(part.op, part.name or "") or part.name
      return {
        op = "variable",
        type = part.type,
        index = part.op .. part.index,
        name = name,
        stands_for = part,
      }
    end)
end

---Values that meet the goals whatever the rest are. No state has both succeeded and failed in them.
---@param goals boceto.Goal[]
---@return boceto.Solution?
function Steady:solve(goals)
  local seen, all = { succeeded = {}, failed = {} }, table.move(goals, 1, #goals, 1, {})
  for _, goal in ipairs(goals) do
    expressions.find(goal[1], function(part)
      local leaf = part.stands_for or part
      if seen[leaf.op] and not seen[leaf.op][leaf.index] then
        seen[leaf.op][leaf.index] = part
        local other = seen[leaf.op == "failed" and "succeeded" or "failed"][leaf.index]
        all[#all + 1] = other and { { op = "and", type = "boolean", part, other }, false }
      end
    end)
  end
  local function given(leaf) -- a constant has a value of its own, and two queries may be one
    return self:keeps(leaf) and leaf.op ~= "setting" and leaf.op ~= "query"
  end
  return (solver.solve(all, { budget = machines.of(self.plan).budget, given = given }))
end

return M
