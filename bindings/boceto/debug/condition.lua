-- Links the condition of a breakpoint. It is linked apart from the behaviour, so each of that one's variables
-- and constants, and each question about a state, stands in it as a variable.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local levers = require "boceto.debug.levers"
local mentions = require "boceto.behaviour.mentions"
local repository = require "boceto.store.repository"

local M = {}

---A variable or a constant, by its index in the behaviour's plan, or whether any of some parts is active.
---@alias boceto.NameMeaning { what?: "variable"|"constant", index?: integer, parts?: boceto.Part[] }

---@class boceto.LinkedCondition
---@field expr boceto.Expr
---@field plan boceto.Plan its own, whose sensors the expression counts
---@field meanings table<string, boceto.NameMeaning> of its variables, by the names of their lanes

---@param plan boceto.Plan
---@return table[] variables for the condition to be linked with
---@return table<string, boceto.NameMeaning> meanings
local function stand_ins(plan)
  local variables, meanings = {}, {}
  local function declare(list, index)
    local name, lane, width = levers.whole(list, index)
    if not meanings[list[index].name] and (lane or 1) == 1 then
      table.insert(variables, { name, width and "vec" .. width or list[index].type })
    end
  end
  for index, variable in ipairs(plan.variables) do
    if not (variable.team or variable.role) then
      declare(plan.variables, index)
    end
    if not (meanings[variable.name] and variable.owner) then
      meanings[variable.name] = { what = "variable", index = index }
    end
  end
  for index, constant in ipairs(plan.constants) do
    declare(plan.constants, index)
    meanings[constant.name] = meanings[constant.name] or { what = "constant", index = index }
  end
  return variables, meanings
end

---Call it within `failure.catch`.
---@param repo boceto.Repository
---@param chart boceto.Chart
---@param condition string
---@return boceto.LinkedCondition
function M.link(repo, chart, condition)
  local variables, meanings = stand_ins(chart.plan)
  local text = mentions.respell(condition, function(term)
    if term.op == "active" then
      local name, parts = condition:sub(term.first, term.last), chart:find(assert(term[1].name))
      variables[#variables + 1] = not meanings[name] and { name, "boolean" } or nil
      meanings[name] = { parts = parts }
      return term, core.quote(name)
    end
  end)
  local tree = { name = "the breakpoint", variables = variables, root = { condition = text } }
  local plan <close>, message, code, faults = repository.plan(repo, tree)
  local described = failure.check(plan, faults and faults[1].message or message, code):describe()
  return { expr = assert(described.root.value), plan = described, meanings = meanings }
end

return M
