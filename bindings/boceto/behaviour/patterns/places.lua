-- The places of a behaviour in which a pattern can match: its expressions, and its calls of actions.
local core = require "boceto.core"
local mentions = require "boceto.behaviour.mentions"
local tables = require "boceto.host.tables"

local M = {}

---@alias boceto.PlaceKind "expression"|"call"

---@param value boceto.Expression
---@return string
function M.text(value)
  return math.type(value) and core.number(value --[[@as number]]) or tostring(value)
end

---A call, as a pattern would spell it.
---@param action string
---@param args table<string, boceto.Expression>
---@return string
function M.call(action, args)
  local arguments = tables.keys(args)
  for i, name in ipairs(arguments) do
    arguments[i] = core.quote(name) .. " = " .. M.text(args[name])
  end
  local is_function = core.operators[action] and core.operators[action].notation == "call"
  return (is_function and "`" .. action .. "`" or core.quote(action))
    .. "("
    .. table.concat(arguments, ", ")
    .. ")"
end

---Visits the places of one kind, always in the same order. Text that `visit` returns replaces an expression.
---@param sites boceto.Site[]
---@param kind boceto.PlaceKind
---@param visit fun(text: string, site: boceto.Site, field: string, argument?: string): string?
function M.each(sites, kind, visit)
  local site ---@type boceto.Site
  local function visit_expression(value, _, field, argument)
    return visit(M.text(value), site, field, argument)
  end
  for i = 1, #sites do
    site = sites[i]
    if kind == "expression" then
      mentions.each_expression(site.part, visit_expression, true)
    elseif site.part.kind == "action" then
      visit(M.call(site.part.action, site.part.args), site, "action")
    end
  end
end

return M
