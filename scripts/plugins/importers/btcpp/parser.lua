-- Parses BehaviorTree.CPP's script language.
local text = require "btcpp.text"
local trouble = require "btcpp.trouble"

local M = {}

---@class btcpp.Term a name, a literal, or an operator with its operands
---@field name? string
---@field literal? string
---@field hint? btcpp.Hint of a literal
---@field is_text? boolean the literal is a string to the library, whatever it reads as
---@field op? string
---@field [integer] btcpp.Term

local MAX_TOKENS = 500
local ASSIGNMENT, CHOICE, COMPARISON, PREFIX = 1, 2, 5, 10

---@type table<string, integer>
local LEVELS = {}
for level, operators in ipairs {
  ":= = += -= *= /=",
  "?",
  "||",
  "&&",
  "== != < > <= >=",
  "| ^",
  "&",
  "+ - ..",
  "* /",
} do
  for operator in operators:gmatch "%S+" do
    LEVELS[operator] = level
  end
end

local TOKENS = {
  "^'[^']*'",
  '^"[^"]*"',
  "^0[xX]%x+",
  "^%d+%.?%d*[eE][-+]?%d+",
  "^%d+%.%d+",
  "^%d+",
  "^@?[%a_\128-\255][%w_\128-\255]*",
  "^[-+*/:=!<>]=",
  "^&&",
  "^||",
  "^%.%.",
  "^.",
}

---@param code string
---@return string[]
local function tokens_of(code)
  local tokens, at = {}, code:find "%S"
  while at do
    local token
    for _, pattern in ipairs(TOKENS) do
      token = token or code:match(pattern, at)
    end
    tokens[#tokens + 1], at = token, code:find("%S", at + #token)
    if #tokens > MAX_TOKENS then
      trouble.refuse("its script has more than %d words and signs", MAX_TOKENS)
    end
  end
  return tokens
end

---Parses a script, or refuses it.
---@param code string
---@return btcpp.Term[] statements at least one
function M.parse(code)
  local tokens, at = tokens_of(code), 1
  local expression

  local function unexpected()
    if text.has_decimal_comma(("%s%s%s"):format(tokens[at - 1], tokens[at], tokens[at + 1])) then
      trouble.refuse("its script has a comma for a decimal point")
    end
    trouble.refuse("its script %s", tokens[at] and ("has a stray '%s'"):format(tokens[at]) or "ends too soon")
  end

  local function accept(token)
    local found = tokens[at] == token
    at = found and at + 1 or at
    return found
  end

  local function closed_by(token)
    local term = expression(ASSIGNMENT)
    return accept(token) and term or unexpected()
  end

  local function operand()
    local token = tokens[at] or ""
    if accept "(" then
      return closed_by ")"
    elseif accept "-" or accept "!" or accept "~" then
      return { op = token, expression(PREFIX) }
    elseif not (token:find "^@?[%w_\128-\255]" or token:find "^['\"].") then
      unexpected()
    end
    at = at + 1
    if token:find "^['\"]" then
      return { literal = token:sub(2, -2), hint = "symbol", is_text = true }
    end
    local hint = text.hint(token)
    if token:find "^%d" then
      return {
        literal = token,
        hint = hint == "bit" and hint or text.is_exact(token) and "number" or "spelling",
      }
    end
    return hint == "boolean" and { literal = token, hint = hint } or { name = token }
  end

  function expression(loosest)
    local left, compared = operand(), nil
    while (LEVELS[tokens[at]] or 0) >= loosest do
      local op, level = tokens[at], LEVELS[tokens[at]]
      at = at + 1
      if level == CHOICE then
        left = { op = op, left, closed_by ":", expression(CHOICE) }
      else
        local right = expression(level + 1)
        local chained = level == COMPARISON and compared -- a < b < c means both
        left = chained and { op = "&&", left, { op = op, compared, right } } or { op = op, left, right }
        compared = level == COMPARISON and right
      end
    end
    return left
  end

  local statements = {}
  repeat
    statements[#statements + 1] = expression(ASSIGNMENT)
    if tokens[at] and tokens[at] ~= ";" then
      unexpected()
    end
    while accept ";" do
    end
  until not tokens[at]
  return statements
end

return M
