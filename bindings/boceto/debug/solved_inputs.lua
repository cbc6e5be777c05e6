-- Asks the solver what the game must report for some conditions to come out as wanted.
local expressions = require "boceto.behaviour.expressions"
local levers = require "boceto.debug.levers"
local solver = require "boceto.solver"

local M = {}

---Goals in which only what an input can change is unknown.
---@class boceto.Puzzle
---@field package levers boceto.Levers
---@field package sensors table<string, boceto.Expr> the leaves that the solver answers by name
---@field package symbols table<string|number, string|number> each one's number by its name, and the reverse
local Puzzle = {}
Puzzle.__index = Puzzle

---@param plan_levers boceto.Levers
---@return boceto.Puzzle
function M.new(plan_levers)
  return setmetatable({ levers = plan_levers, sensors = {}, symbols = {} }, Puzzle)
end

---The solver knows symbols as numbers. Small ones lead to no rounding.
---@param self boceto.Puzzle
---@param type string
---@param value any
---@return boceto.Expr
local function literal(self, type, value)
  if type == "symbol" and not self.symbols[value] then
    table.insert(self.symbols, value)
    self.symbols[value] = #self.symbols
  end
  value = type == "symbol" and self.symbols[value] or value
  return { op = "constant", type = type, value = math.type(value) and value + 0.0 or value }
end

---A goal, with the values that an agent has in place of all that no input can change.
---@param goal boceto.Goal
---@param read boceto.Reader
---@param passed? number the milliseconds of the tick to come that `read` already counts, if it reads in that tick
---@return boceto.Goal
function Puzzle:known(goal, read, passed)
  local function localise(part)
    if part.op == "constant" then
      return part.type == "symbol" and literal(self, "symbol", part.name or "") or part
    elseif part.op == "query" then -- it is given one answer for all its arguments
      return { op = "query", type = part.type, name = part.name, index = part.index }
    elseif part[1] then
      return nil
    elseif part.op == "elapsed" and read(part) >= (passed or 0) then
      return { op = "+", type = "number", literal(self, "number", read(part) - (passed or 0)), levers.DT }
    elseif self.levers:is_dt(part) then
      return levers.DT
    elseif part.op == "elapsed" or not self.levers:moves(part) then
      return literal(self, part.type, read(part))
    elseif part.op == "sensor" or part.op == "event" then
      self.sensors[part.name] = part
    end
    return part
  end
  return { goal[1] and expressions.replace(goal[1], localise), goal[2] }
end

---@param goals boceto.Goal[] that `known` gave
---@param work integer of the solver
---@return boceto.Setting[]? settings
function Puzzle:solve(goals, work)
  local solution = solver.solve(goals, { budget = { work = work } })
  if not solution then
    return nil
  end
  local settings = solution.others
  for name, value in pairs(solution.sensors) do
    table.insert(settings, { leaf = self.sensors[name], value = value })
  end
  for _, setting in ipairs(settings) do
    if setting.leaf.type == "symbol" then
      setting.value = self.symbols[setting.value] or "other " .. expressions.spell(setting.value)
    end
  end
  return settings
end

---As `solve`, but it gives the input.
---@param goals boceto.Goal[]
---@param work integer
---@param read boceto.Reader of the agent before the tick
---@return boceto.Input?
function Puzzle:input(goals, work, read)
  local settings = self:solve(goals, work)
  return settings and self.levers:input(settings, read)
end

return M
