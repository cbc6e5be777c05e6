-- Works out what is *live* at a point of a function: what may yet be read before it is assigned.
local code = require "kit.code"
local results = require "kit.passes.results"

local M = {}

---It is never changed once it is made.
---@alias kit.Live table<kit.Slot, true>

---@type kit.Live
M.NOTHING = {}

---@param live kit.Live
---@param slot kit.Slot
---@param is_live? true
---@return kit.Live
function M.with(live, slot, is_live)
  if live[slot] == is_live then
    return live
  end
  local copy = {}
  for other in pairs(live) do
    copy[other] = true
  end
  copy[slot] = is_live
  return copy
end
local with = M.with

---@param a kit.Live
---@param b kit.Live
---@return kit.Live
function M.union(a, b)
  if a == b then
    return a
  end
  local both = a
  for slot in pairs(b) do
    if both == a then
      both = with(a, slot, true)
    else
      both[slot] = true
    end
  end
  return both
end
local union = M.union

---@class kit.Flow
---@field tracked table<kit.Slot, any>
---@field quiet table<kit.Statement, boolean> those that have nothing to do with it
---@field reads table<kit.Function, kit.Live> what each may read before it assigns it
---@field kills table<kit.Function, kit.Live> what each surely assigns first
---@field after? fun(fn: kit.Function, live: kit.Live) is told what is live after each call

---@param flow kit.Flow
---@param node table a statement, or a part of one that is no expression
---@param live kit.Live
---@return kit.Live
local function reading_inside(flow, node, live)
  code.each(node, function(inner)
    live = M.reading(flow, inner, live)
  end)
  return live
end

---@param flow kit.Flow
---@param expr kit.Expr or a statement that is a primitive's operand
---@param live kit.Live after it
---@return kit.Live before
function M.reading(flow, expr, live)
  if flow.tracked[expr] then
    return with(live, expr --[[@as kit.Slot]], true)
  elseif expr.fn then
    if flow.after then
      flow.after(expr.fn, live)
    end
    live = union(live, flow.reads[expr.fn] or M.NOTHING)
  elseif not expr.op then
    return reading_inside(flow, expr, live)
  end
  for i = #expr, 1, -1 do
    live = M.reading(flow, expr[i], live)
  end
  return live
end
local reading = M.reading

---@param statement kit.Statement
---@return boolean
function M.is_loop(statement)
  return statement.kind == "while" or statement.kind == "count"
end

---What is live each time that a loop's condition is tested.
---@param flow kit.Flow
---@param arm kit.Arm
---@param live kit.Live after the loop
---@return kit.Live
function M.around_loop(flow, arm, live)
  local after = flow.after
  flow.after = nil
  live = reading(flow, assert(arm.when), union(live, M.before(flow, arm.body, M.NOTHING)))
  flow.after = after
  return live
end

---@param flow kit.Flow
---@param statement kit.Statement one that has arms
---@param live kit.Live
---@return kit.Live
local function before_arms(flow, statement, live)
  local arms, after = assert(statement.arms), live
  if M.is_loop(statement) then
    after = M.around_loop(flow, arms[1], live)
    if not flow.after then
      return after
    end
  end
  live = statement.otherwise and M.before(flow, statement.otherwise, after) or after
  for i = #arms, 1, -1 do
    live = union(live, M.before(flow, arms[i].body, after))
    live = arms[i].when and reading(flow, arms[i].when, live) or live
  end
  return live
end

---@param flow kit.Flow
---@param statement kit.Statement
---@param live kit.Live after it
---@return kit.Live before
function M.through(flow, statement, live)
  if flow.quiet[statement] then
    return live
  end
  local target, value = statement.target, statement.value
  if statement.arms then
    live = before_arms(flow, statement, live)
  end
  if statement.kind == "assign" and flow.tracked[target] then
    value = results.settled(assert(value), live[target] or false)
    live = with(live, target --[[@as kit.Slot]], nil)
  elseif target then
    live = reading(flow, target, live)
  end
  if value and value.fn and flow.kills[value.fn] then
    if flow.after then
      flow.after(value.fn, live)
    end
    for slot in pairs(flow.kills[value.fn]) do
      live = with(live, slot, nil)
    end
  end
  return value and reading(flow, value, live) or live
end

---@param flow kit.Flow
---@param block kit.Statement[]
---@param live kit.Live after it
---@return kit.Live before
function M.before(flow, block, live)
  for i = #block, 1, -1 do
    live = M.through(flow, block[i], live)
  end
  return live
end

return M
