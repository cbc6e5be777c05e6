-- The words of Boceto's expressions, and of BehaviorTree.CPP's attributes.
local expressions = require "boceto.behaviour.expressions"
local identifiers = require "kit.identifiers"

local M = {}

---The attributes that any node may have a script in.
M.CONDITIONS = identifiers.set "_onHalted _while _skipIf _successIf _failureIf _onSuccess _onFailure _post"

---The port that holds the script of each node that has one.
M.SCRIPTS = { Script = "code", ScriptCondition = "code", Precondition = "if" }

local KEYWORDS = identifiers.set "and or not true false"

---@alias btcpp.Token { kind: "name"|"symbol"|"number"|"sign", value: string|number }

---@param text string
---@param at integer of a quote
---@return string value, integer after
local function quoted(text, at)
  local quote, last = text:sub(at, at), at - 1
  repeat
    last = text:find(quote, last + 2, true) or #text
  until text:sub(last + 1, last + 1) ~= quote
  return text:sub(at + 1, last - 1):gsub(quote .. quote, quote), last + 1
end

---A stored expression that is a number or a truth is that value.
---@param expression any
---@return string
function M.text(expression)
  return type(expression) == "string" and expression or expressions.spell(expression)
end

---@param stored any an expression
---@return btcpp.Token[]
function M.tokens(stored)
  local expression = M.text(stored)
  local tokens, at = {}, expression:find "%S"
  while at do
    local sign, kind = expression:sub(at, at), "sign"
    local digits = expression:match("^[%d.]+[eE][-+]?%d+", at) or expression:match("^[%d.]+", at) or ""
    local word = expression:match("^[%a_\128-\255][%w_\128-\255]*", at)
    local value, after = word or sign, at + #(word or sign) ---@type string|number, integer
    if sign == "'" or sign == "`" then
      kind, value, after = sign == "`" and "name" or "symbol", quoted(expression, at)
    elseif tonumber(digits) then
      kind, value, after = "number", assert(tonumber(digits)), at + #digits
    elseif word and not KEYWORDS[word] and not expression:find("^%s*%(", after) then
      kind = "name"
    end
    tokens[#tokens + 1], at = { kind = kind, value = value }, expression:find("%S", after)
  end
  return tokens
end

---@param symbol string
---@return boolean
function M.looks_like_entry(symbol)
  return symbol == "=" or symbol:find "^%s*{.*}%s*$" ~= nil
end

---Whether two expressions differ at most in spacing, and in how they spell numbers.
---@param a any
---@param b any
---@return boolean
function M.same(a, b)
  local first, second = M.tokens(a), M.tokens(b)
  for i, token in ipairs(#first == #second and first or {}) do
    if token.kind ~= second[i].kind or token.value ~= second[i].value then
      return false
    end
  end
  return #first == #second
end

---What an expression is, if a port can say it.
---@param expression any
---@return string? literal, string? name
function M.simple(expression)
  local text = M.text(expression):match "^[%s(]*(.*[^%s)])" or ""
  local tokens = M.tokens(text)
  local token = not tokens[2] and tokens[1] or {}
  if token.kind == "name" then
    return nil, token.value --[[@as string]]
  elseif token.kind == "symbol" then
    local symbol = token.value --[[@as string]]
    return not M.looks_like_entry(symbol) and symbol or nil
  end
  return (text == "true" or text == "false" or text:find "^%-?[%d.]" and tonumber(text)) and text or nil
end

---@param attribute string
---@return boolean
function M.is_port(attribute)
  return attribute ~= "ID" and attribute ~= "name" and not attribute:find "^_" and not attribute:find "^xmlns"
end

---@param attribute string
---@return boolean
function M.is_script(attribute)
  return M.CONDITIONS[attribute] or attribute == "code" or attribute == "if"
end

---@param element kit.Element
---@return boolean
function M.has_conditions(element)
  for name, code in pairs(element.attributes) do
    if M.CONDITIONS[name] and code:find "%S" then
      return true
    end
  end
  return false
end

---The statements of a script, trimmed.
---@param code string
---@return string[]
function M.statements(code)
  local statements, first, at = {}, 1, 1
  while at <= #code + 1 do
    local found = code:find("[;'\"]", at) or #code + 1
    local sign = code:sub(found, found)
    if sign == ";" or sign == "" then
      statements[#statements + 1], first = code:sub(first, found - 1):match "%S.*", found + 1
      at = first
    else
      at = (code:find(sign, found + 1, true) or #code) + 1
    end
  end
  for i, statement in ipairs(statements) do
    statements[i] = statement:match "^.*%S"
  end
  return statements
end

local BARE = identifiers.set "output_key key entry" -- they name an entry with no braces

---@param attribute string
---@return boolean
function M.names_entry(attribute)
  return BARE[attribute] == true
end

---Changes the entries that an attribute names.
---@param attribute string
---@param value string
---@param change fun(name: string): string?
---@return string
function M.rename(attribute, value, change)
  local function changed(name)
    local root = not change(name) and name:match "^@(.+)"
    return root and change(root) and "@" .. change(root) or change(name)
  end
  if M.is_script(attribute) then
    return (
      value:gsub("([^'\"]*)(['\"]?[^'\"]*['\"]?)", function(code, text)
        return code:gsub("%f[%w_@][%a_@][%w_]*", changed) .. text
      end)
    )
  end
  local key = value == "=" and value or value:match "^%s*{%s*(.-)%s*}%s*$"
  local bare = not key and BARE[attribute] and value:match "^%s*(.*%S)"
  local new = (key or bare) and changed(key == "=" and attribute or key or bare)
  return new and (bare and new or "{" .. new .. "}") or value
end

return M
