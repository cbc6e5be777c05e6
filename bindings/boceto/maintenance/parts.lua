-- What extracting and inlining share: finding a part, and moving what it holds.
local failure = require "boceto.failure"
local levels = require "boceto.levels"
local references = require "boceto.maintenance.references"
local refusal = require "boceto.refusal"

local M = {}

---What a node has by virtue of its place, and so stays with a reference that stands for it.
M.HOOKS = { "on_success", "on_failure", "on_halt" }

---@param behaviour boceto.Behaviour
---@param part table
---@param format string
---@param ... any
function M.refuse(behaviour, part, format, ...)
  refusal.raise(failure.place(behaviour, part) .. format:format(...))
end

---Empties a table and fills it from another, so that whatever holds it holds the new content.
---@param part table
---@param content table
function M.become(part, content)
  for field in pairs(part) do
    part[field] = nil
  end
  for field, value in pairs(content) do
    part[field] = value
  end
end

---The states and nodes within a part that share their variables with a behaviour that they use.
---@param part table
---@return table[]
function M.sharers(part)
  local found = {}
  references.parts(part, function(inner)
    found[#found + 1] = inner.use and inner.share and inner or nil
  end)
  return found
end

---@alias boceto.Joins table<boceto.Transition, { from?: boceto.State, to?: boceto.State }>

---Notes which states each transition joins.
---@param behaviour boceto.Behaviour
---@param joins? boceto.Joins
---@return boceto.Joins
function M.joins(behaviour, joins)
  joins = joins or {}
  for transition, from, to in behaviour:each_transition() do
    joins[transition] = { from = from, to = to }
  end
  return joins
end

---Spells again the ends of transitions that no longer mean the states that they did.
---@param behaviour table
---@param joins boceto.Joins
---@return boceto.Transition? lost the first whose target is now out of reach
function M.rejoin(behaviour, joins)
  for _, scope in ipairs(levels.scopes(behaviour)) do
    for _, transition in ipairs(scope.level.transitions) do
      for side, state in pairs(joins[transition]) do
        if levels.endpoint(scope, transition, side) ~= state then
          local address = levels.address(scope, state)
          if not address then
            return transition
          end
          transition[side] = address
        end
      end
    end
  end
end

return M
