-- Parses the expressions of ECMAScript, as far as Boceto has their like.
local M = {}

---A literal, a name with any dots in it, or an operator or a call with its operands.
---@class scxml.Term
---@field literal? boceto.Value
---@field name? string
---@field sign? string
---@field call? string
---@field lane? string of what the call gives
---@field [integer] scxml.Term

local MAX_TOKENS, MAX_CHOICES = 400, 6

---How tightly each binary operator binds.
---@type table<string, integer>
local RANKS = {}
for rank, signs in ipairs { "||", "&&", "== != === !==", "< <= > >=", "+ -", "* / %", "**" } do
  for sign in signs:gmatch "%S+" do
    RANKS[sign] = rank
  end
end
local UNARY = 8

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
  "^%*%*",
  "^%+%+",
  "^%-%-",
}
local ESCAPES = { n = "\n", r = "\r", t = "\t", ["\\"] = "\\", ["'"] = "'", ['"'] = '"' }
local CODE_WIDTHS = { x = 2, u = 4 }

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

---@param text string what is between the quotes
---@return string
local function unescape(text)
  return (
    text:gsub("\\(.)(%x*)", function(letter, digits)
      local width = CODE_WIDTHS[letter]
      local code = width and #digits >= width and tonumber(digits:sub(1, width), 16)
      if code and code >= 32 and (code < 0xD800 or code > 0xDFFF) then
        return utf8.char(code) .. digits:sub(width + 1)
      end
      return (ESCAPES[letter] or M.give_up("a string has the escape \\%s", letter)) .. digits
    end)
  )
end

---@param token string
---@return boceto.Value?
local function literal_of(token)
  if token == "true" or token == "false" then
    return token == "true"
  elseif token:find "^['\"]." then
    return unescape(token:sub(2, -2))
  end
  local number = token:find "^%.?%d" and not token:find "^0%d" and tonumber(token)
  return number and number < math.huge and number >= 0 and number or nil
end

---@param term scxml.Term
---@return scxml.Term folded one string if it joins two
local function joined(term)
  local left, right = term[1].literal, term[2].literal
  return term.sign == "+"
      and type(left) == "string"
      and type(right) == "string"
      and { literal = left .. right }
    or term
end

---@param code string
---@return scxml.Term
function M.parse(code)
  local token, after, count, choices = nil, 1, 0, 0

  ---Moves on to the next token, and gives the one that it has passed.
  local function pass(wanted)
    local passed, start = token, code:find("[^ \t\r\n]", after)
    while start and code:find("^/%*.-%*/", start) do
      start = code:find("[^ \t\r\n]", code:match("%*/()", start + 2))
    end
    if wanted and passed ~= wanted then
      M.give_up("%s", passed and ("'%s' is not understood there"):format(passed) or "it ends too soon")
    elseif count > MAX_TOKENS then
      M.give_up("it has more than %d words and signs", MAX_TOKENS)
    end
    token, count = start and token_at(code, start), count + 1
    after = start and start + #token or #code + 1
    return passed
  end

  local binary, choice

  local function call(name)
    local term = { call = name }
    pass "("
    while token ~= ")" do
      if term[1] then
        pass ","
      end
      term[#term + 1] = choice()
    end
    pass ")"
    if token == "." then
      pass()
      term.lane = pass() or pass "x"
    end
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
      if name == "_event.data" and token == "[" then
        pass()
        local field = token and literal_of(token)
        name = type(field) == "string" and pass() and name .. "." .. field
          or M.give_up "its field is computed"
        pass "]"
      end
      return token == "(" and call(name) or { name = name }
    end
    pass "("
    local term = choice()
    pass ")"
    return term
  end

  function binary(loosest)
    local term = unary()
    while token and (RANKS[token] or 0) >= loosest do
      local sign = pass()
      term = joined { sign = sign, term, binary(RANKS[sign] + (sign == "**" and 0 or 1)) }
    end
    return term
  end

  function choice()
    local test = binary(1)
    if token ~= "?" then
      return test
    elseif choices == MAX_CHOICES then
      M.give_up("it has more than %d of '?'", MAX_CHOICES)
    end
    choices = choices + 1
    local term = { sign = pass(), test, choice() }
    pass ":"
    term[3] = choice()
    return term
  end

  pass()
  local term = choice()
  while token do
    pass ";"
  end
  return term
end

---The string that some code is, if it is no more than one.
---@param code? string
---@return string?
function M.string(code)
  local term = code and M.try(M.parse, code)
  return term and type(term.literal) == "string" and term.literal or nil
end

---Takes the first `?:` out of a term, if it has one.
---@param term scxml.Term
---@return scxml.Term? test, scxml.Term if_true, scxml.Term if_false
function M.split(term)
  if term.sign == "?" then
    return term[1], term[2], term[3]
  end
  local function with(place, operand)
    local copy = table.move(term, 1, #term, 1, { sign = term.sign, call = term.call, lane = term.lane })
    copy[place] = operand
    return copy
  end
  for i, operand in ipairs(term) do
    local test, yes, no = M.split(operand)
    if test then
      return test, with(i, yes), with(i, no)
    end
  end
  return nil, term, term
end

return M
