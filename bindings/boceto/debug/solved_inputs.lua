-- Asks the solver what the game must report for some conditions to come out as wanted.
local expressions = require "boceto.behaviour.expressions"
local levers = require "boceto.debug.levers"
local solver = require "boceto.solver"
local tables = require "boceto.host.tables"

local M = {}

local NOUGHT = { op = "constant", type = "number", value = 0.0 }
local SHORTER = { ["<"] = true, ["<="] = true, [">"] = false, [">="] = false }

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

---The lanes of the vector whose length an expression is, if it is one.
---@param expr boceto.Expr
---@param is_inside? boolean of the root
---@return boceto.Expr[]?
local function lanes_of(expr, is_inside)
  local op, a, b = expr.op, table.unpack(expr)
  if not is_inside then
    return op == "sqrt" and lanes_of(a.op == "max" and a[2] or a, true) or nil
  elseif op == "+" then
    local first, second = lanes_of(a, true), lanes_of(b, true)
    return first and second and tables.append(first, second)
  end
  return op == "*" and tables.equal(a, b) and { a } or nil
end

---A condition that the solver can decide, and that is enough for one on lengths to come out as wanted. A vector
---is short enough if it lies along the first axis, and long enough if any lane is.
---@param expr boceto.Expr
---@param wanted boolean
---@return boceto.Expr
local function straightened(expr, wanted)
  local op, a, b = expr.op, table.unpack(expr)
  if op == "not" or op == "and" or op == "or" then
    wanted = wanted ~= (op == "not")
    return { op = op, type = "boolean", straightened(a, wanted), b and straightened(b, wanted) }
  elseif not expressions.MIRRORS[op] then
    return expr
  elseif not lanes_of(a) then
    op, a, b = expressions.MIRRORS[op], b, a
  end
  local lanes = lanes_of(a)
  if not lanes then
    return expr
  end
  local size, is_long = { op = "abs", type = "number", lanes[1] }, SHORTER[op] == not wanted
  local test = { op = op, type = "boolean", size, b }
  for i = 2, #lanes do
    if is_long then
      test[1] = { op = "max", type = "number", test[1], { op = "abs", type = "number", lanes[i] } }
    else
      local flat = { op = wanted and "==" or "~=", type = "boolean", lanes[i], NOUGHT }
      test = { op = wanted and "and" or "or", type = "boolean", test, flat }
    end
  end
  return test
end

---@param goals boceto.Goal[] that `known` gave
---@param work integer of the solver
---@return boceto.Setting[]? settings
function Puzzle:solve(goals, work)
  local straight = tables.map(goals, function(goal)
    return { goal[1] and straightened(goal[1], goal[2]), goal[2] }
  end)
  local solution = solver.solve(straight, { budget = { work = work } })
    or not tables.equal(straight, goals) and solver.solve(goals, { budget = { work = work } })
  if not solution then
    return nil
  end
  local settings = solution.others --[[@as { leaf: boceto.Expr, value: boceto.Value }[] ]]
  for name, value in pairs(solution.sensors) do
    table.insert(settings, { leaf = self.sensors[name], value = value })
  end
  for i, setting in ipairs(settings) do
    if setting.leaf.type == "symbol" then
      local symbol = self.symbols[setting.value] or ("other " .. expressions.spell(setting.value))
      settings[i] = { leaf = setting.leaf, value = symbol }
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
