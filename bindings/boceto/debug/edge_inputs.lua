-- Makes up inputs that land on, just under and just over the thresholds in a behaviour's conditions.
local Dice = require "boceto.host.random_numbers"
local expressions = require "boceto.behaviour.expressions"
local levers = require "boceto.debug.levers"
local players = require "boceto.debug.player"
local puzzles = require "boceto.debug.solved_inputs"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

local RESULTS = { "success", "failure", "running" }
local USUAL_DT, ROUNDS, SOLVER_WORK = 100, 4, 500
local NOUGHT = { op = "constant", type = "number", value = 0.0 }

---@class boceto.Aim
---@field dice boceto.Dice
---@field package player boceto.Player
---@field package conditions boceto.Expr[] those of trees
---@field package durations boceto.Expr[]
---@field package levers boceto.Levers
---@field package input boceto.Input the one being made
---@field package settings boceto.Setting[] what that is yet to be given
---@field package values table<string, boceto.Value> what that gives each leaf
---@field package actual boceto.Reader
---@field package read boceto.Reader
local Aim = {}
Aim.__index = Aim

---What the weights or the scores of a node and its siblings must come to, for their parent to prefer it.
---@param part boceto.Part
---@return boceto.Goal[]
function M.preferring(part)
  local parent, goals = part.parent, {}
  local field = schema.weight_field(parent)
  if not (parent and field) or part == parent.guard then
    return goals
  end
  local function add(a, op, b, wanted)
    local test = { op = op, type = "boolean", a, b }
    goals[#goals + 1] = expressions.leaves(test)[1] and { test, wanted } or nil
  end
  local usual = { op = "constant", type = "number", value = field.default }
  local own, competes = part.weight or usual, schema.score_field(parent)
  for _, sibling in ipairs(parent.children) do
    local other = sibling.weight or usual
    if not competes then
      add(other, ">", NOUGHT, sibling == part)
    elseif sibling ~= part then
      if parent.value then
        add(own, ">=", { op = "+", type = "number", other, parent.value }, true)
      end
      add(own, sibling.index < part.index and ">" or ">=", other, true)
    end
  end
  return goals
end

---@param player boceto.Player
---@param seed integer
---@return boceto.Aim
function M.new(player, seed)
  local self = { player = player, dice = Dice.new(seed), conditions = {}, durations = {} }
  local plan = player.chart.plan
  self.levers = levers.new(plan)
  for _, part in ipairs(plan.parts) do
    local is_timer = schema.field(part.kind, "duration")
    if part.kind == "condition" or is_timer then
      table.insert(is_timer and self.durations or self.conditions, part.value)
    end
    for _, goal in ipairs(M.preferring(part)) do
      table.insert(self.conditions, goal[1])
    end
  end
  return setmetatable(self, Aim)
end

---@param self boceto.Aim
---@param action boceto.Action
---@param result string
local function script(self, action, result)
  local input = action.condition and { [action.name] = result == "success" }
    or { ["$results"] = { [action.name] = result } }
  self.input = players.merge(self.input, input)
end

---@param self boceto.Aim
---@param leaf boceto.Expr
---@param value any
local function assign(self, leaf, value)
  if self.levers:moves(leaf) then
    table.insert(self.settings, { leaf = leaf, value = value })
    self.values[leaf.op .. leaf.index] = value
  end
end

---Moves one number of a comparison to where its sides meet, found by a secant, or to either side.
---@param self boceto.Aim
---@param expr boceto.Expr
---@param wanted boolean
local function compare(self, expr, wanted)
  local leaves = {}
  for _, leaf in ipairs(expressions.leaves(expr)) do
    leaves[#leaves + 1] = leaf.type == "number" and self.levers:moves(leaf) and leaf or nil
  end
  local leaf = self.dice:pick(leaves)
  if not leaf then
    return
  end
  local function at(x, part)
    return expressions.value(part, function(other)
      return other.op == leaf.op and other.index == leaf.index and x or self.read(other)
    end)
  end
  local function gap(x)
    return at(x, expr[1]) - at(x, expr[2])
  end
  local a = self.dice:pick { 1.0, -1.0 } * self.dice:pick { 0.25, 1, 64 }
  local b = a * 2
  for _ = 1, 12 do
    local root = b - gap(b) * (b - a) / (gap(b) - gap(a))
    if root - root ~= 0 then
      break
    end
    a, b = b, root
  end
  b = math.abs(b) < 1e-12 and 0 or tonumber(("%.12g"):format(b)) --[[@as number]]
  local near = b % 1 == 0 and 1 or 0.01
  local fitting = {}
  for _, offset in ipairs { 0, near, -near, near / 1000, -near / 1000 } do
    local x = tonumber(("%.12g"):format(b + offset))
    local fine = math.abs(offset) < near and offset ~= 0
    fitting[#fitting + 1] = x and at(x, expr) == wanted and (not fine or self.dice:chance(15)) and x or nil
  end
  assign(self, leaf, self.dice:pick(fitting) or self.dice:integer(-20, 20))
end

---@param self boceto.Aim
---@param expr boceto.Expr
---@param wanted boolean
local function steer(self, expr, wanted)
  local op, plan = expr.op, self.player.chart.plan
  if op == "constant" or expressions.value(expr, self.read) == wanted and self.dice:chance(85) then
    return
  elseif op == "not" then
    steer(self, expr[1], not wanted)
  elseif op == "and" or op == "or" then
    for _, operand in ipairs((op == "and") == wanted and expr or { self.dice:pick(expr) }) do
      steer(self, operand, wanted)
    end
  elseif op == "succeeded" or op == "failed" then
    for _, step in ipairs(plan.parts[expr.index].actions) do
      if step.action then
        script(
          self,
          plan.actions[step.action],
          not wanted and "running" or op == "failed" and "failure" or "success"
        )
      end
    end
  elseif expressions.is_leaf(expr) then
    assign(self, expr, wanted)
  elseif expr[1].type == "number" then
    compare(self, expr, wanted)
  else
    local side, same = self.dice:integer(1, 2), (op == "==") == wanted
    local other = expressions.value(expr[3 - side], self.read)
    if expr[side].type == "boolean" then
      steer(self, expr[side], other == same)
    elseif expressions.is_leaf(expr[side]) then
      assign(self, expr[side], same and other or type(other) == "number" and other + 1 or "not " .. other)
    end
  end
end

---Meets goals that moving one value at a time cannot, such as a narrow range.
---@param self boceto.Aim
---@param goals boceto.Goal[]
local function solve(self, goals)
  local puzzle = puzzles.new(self.levers)
  local known = tables.map(goals, function(goal)
    return puzzle:known(goal, self.actual)
  end)
  for _, setting in ipairs(puzzle:solve(known, SOLVER_WORK) or {}) do
    assign(self, setting.leaf, setting.value)
  end
end

---Goals that fire one of the active states' transitions, or that turn one condition of a tree.
---@param self boceto.Aim
---@param from boceto.Moment
---@return boceto.Goal[]
local function some_goals(self, from)
  local tested, goals = {}, {}
  for _, state in ipairs(from.running) do
    for _, edge in ipairs(state.edges) do
      tested[#tested + 1] = edge.when
    end
  end
  local chosen = self.dice:chance(85) and self.dice:integer(1, #tested) or #tested + 1
  for i = 1, math.min(chosen, #tested) do
    goals[i] = { tested[i], i == chosen }
  end
  for _ = 1, math.min(#self.conditions, self.dice:integer(1, 3)) do
    goals[#goals + 1] = { self.dice:pick(self.conditions), self.dice:chance(50) }
  end
  return goals
end

---An input for the tick after a moment.
---@param from boceto.Moment
---@param goals? boceto.Goal[] to meet as well, if it can
---@return boceto.Input
function Aim:input_after(from, goals)
  local state, dice, plan = assert(from.state), self.dice, self.player.chart.plan
  self.player.tracer:restore(state)
  self.input, self.settings, self.values, self.actual = {}, {}, {}, self.player:reader(state.readings)
  self.read = function(leaf)
    local value = self.values[leaf.op .. leaf.index]
    if value == nil and leaf.op ~= "event" then
      return self.actual(leaf)
    end
    return value or false
  end

  local duration = dice:chance(25) and dice:pick(self.durations)
  local dt = duration and expressions.value(duration, self.actual) - dice:integer(0, 1) or USUAL_DT
  self.input["$dt"] = dt >= 0 and dt < 1e15 and dt or USUAL_DT
  local leaf = from.running[#from.running]
  if self.player.chart.has_trees and dice:chance(50) then
    local action = dice:chance(50) and leaf and plan.actions[leaf.action] or dice:pick(plan.actions)
    if action then
      script(self, action, dice:pick(RESULTS))
    end
  end

  local all = some_goals(self, from)
  table.move(goals or {}, 1, #(goals or {}), #all + 1, all)
  local missed
  for round = 1, ROUNDS do -- meeting one goal can undo another
    missed = false
    for _, goal in ipairs(all) do
      local expr = assert(goal[1])
      if round == 1 or expressions.value(expr, self.read) ~= goal[2] then
        missed = true
        steer(self, expr, goal[2])
      end
    end
  end
  if missed and dice:chance(25) then
    solve(self, all)
  end

  local input = players.merge(self.input, self.levers:input(self.settings, self.actual))
  input["$dt"] = input["$dt"] ~= state.dt and input["$dt"] or nil
  for index in ipairs(plan.sensors) do
    local name = levers.whole(plan.sensors, index)
    if tables.equal(input[name], state.readings[name]) then
      input[name] = nil
    end
  end
  return input
end

return M
