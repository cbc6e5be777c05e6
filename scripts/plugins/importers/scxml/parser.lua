-- Parses the expressions of ECMAScript, as far as Boceto has their like.
local M = {}

---A literal, a name with any dots in it, or an operator or a call with its operands.
---@class scxml.Term
---@field literal? boceto.Value
---@field name? string
---@field sign? string
---@field call? string
---@field [integer] scxml.Term

local MAX_TOKENS = 400

---How tightly each binary operator binds.
---@type table<string, integer>
local RANKS = {}
for rank, signs in ipairs { "||", "&&", "== != === !==", "< <= > >=", "+ -", "* / %" } do
  for sign in signs:gmatch "%S+" do
    RANKS[sign] = rank
  end
end
local UNARY = 7

local NAME = "^[A-Za-z_$\128-\255][A-Za-z0-9_$.\128-\255]*"
local SHAPES = {
  NAME,
  "^0[xX]%x+",
  "^%d*%.?%d+[eE][-+]?%d+",
  "^%d+%.?%d*",
  "^%.%d+",
  "^[=!<>]=*",
  "^&&",
  "^||",
  "^%+%+",
  "^%-%-",
}
local ESCAPES = { n = "\n", r = "\r", t = "\t", ["\\"] = "\\", ["'"] = "'", ['"'] = '"' }

---Gives up on what is being translated. `M.try` says why.
---@param format string
---@param ... any
function M.give_up(format, ...)
  error { reason = format:format(...) }
end

---@param translate function
---@param ... any
---@return any result, string? reason
function M.try(translate, ...)
  local finished, outcome = pcall(translate, ...)
  if not finished and not (type(outcome) == "table" and outcome.reason) then
    error(outcome, 0)
  end
  return finished and outcome or nil, not finished and outcome.reason or nil
end

---@param code string
---@param at integer where a token starts
---@return string
local function token_at(code, at)
  local first = code:sub(at, at)
  if first == "'" or first == '"' then
    local last = at + 1
    while last <= #code and code:sub(last, last) ~= first do
      last = last + (code:sub(last, last) == "\\" and 2 or 1)
    end
    return last <= #code and code:sub(at, last) or first
  end
  for _, shape in ipairs(SHAPES) do
    local token = code:match(shape, at)
    if token then
      return token
    end
  end
  return first
end

---@param token string
---@return boceto.Value?
local function literal_of(token)
  if token == "true" or token == "false" then
    return token == "true"
  elseif token:find "^['\"]." then
    return (
      token:sub(2, -2):gsub("\\(.)", function(letter)
        return ESCAPES[letter] or M.give_up("a string has the escape \\%s", letter)
      end)
    )
  end
  local number = token:find "^%.?%d" and not token:find "^0%d" and tonumber(token)
  return number and number < math.huge and number >= 0 and number or nil
end

---@param code string
---@return scxml.Term
function M.parse(code)
  local token, after, count = nil, 1, 0

  ---Moves on to the next token, and gives the one that it has passed.
  local function pass(wanted)
    local passed, start = token, code:find("[^ \t\r\n]", after)
    if wanted and passed ~= wanted then
      M.give_up("%s", passed and ("'%s' is not understood there"):format(passed) or "it ends too soon")
    elseif count > MAX_TOKENS then
      M.give_up("it has more than %d words and signs", MAX_TOKENS)
    end
    token, count = start and token_at(code, start), count + 1
    after = start and start + #token or #code + 1
    return passed
  end

  local binary

  local function call(name)
    local term = { call = name }
    pass "("
    while token ~= ")" do
      if term[1] then
        pass ","
      end
      term[#term + 1] = binary(1)
    end
    pass ")"
    return term
  end

  local function unary()
    local literal = token and literal_of(token)
    if literal ~= nil then
      pass()
      return { literal = literal }
    elseif token == "!" or token == "-" or token == "+" then
      return { sign = pass(), binary(UNARY) }
    elseif token and token:find(NAME) then
      local name = pass()
      return token == "(" and call(name) or { name = name }
    end
    pass "("
    local term = binary(1)
    pass ")"
    return term
  end

  function binary(loosest)
    local term = unary()
    while token and (RANKS[token] or 0) >= loosest do
      local sign = pass()
      term = { sign = sign, term, binary(RANKS[sign] + 1) }
    end
    return term
  end

  pass()
  local term = binary(1)
  while token do
    pass ";"
  end
  return term
end

return M
