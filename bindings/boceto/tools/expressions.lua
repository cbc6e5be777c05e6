-- Expressions, and the names and symbols in them.
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local quoting = require "boceto.behaviour.quoting"

---@class boceto.tools.expressions
---@field operators table<string, boceto.Operator> The rows of the table of operators, by name.
local M = {
  is_comparison = expressions.is_comparison,
  mask = quoting.mask,
  operators = expressions.operators,
  parse = core.parse,
  quote = core.quote,
  replace = expressions.replace,
  spell = expressions.spell,
  text = expressions.text,
  unquote = quoting.unquote,
}

return M
