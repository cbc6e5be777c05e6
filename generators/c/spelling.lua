-- How C spells names, literals and the heads of functions.
local kit = require "kit"
local mentions = require("kit.bodies").mentions

local snake, set_of = kit.identifiers.snake, kit.identifiers.set

local M = {}

-- Those of C and C++, then macros that compilers and the standard headers define.
M.keywords = [[alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await
  co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default
  delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int
  long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
  reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct
  switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual union
  unsigned using virtual void volatile while xor xor_eq
  complex errno far i386 linux math_errhandling near stderr stdin stdout unix]]

local STATUSES = set_of "NONE RUNNING SUCCESS FAILURE SKIPPED"
local TEMPLATES_OWN = set_of "init active leaf share member save load layout fits upgrade"
local PRIVATE = set_of "innermost offer adopt post accept"
PRIVATE["innermost at"] = true

---@param name string
---@param unit string
---@return string
local function function_name(name, unit)
  return unit .. "_" .. snake(name) .. (TEMPLATES_OWN[snake(name)] and "_" or "")
end

-- A unit's name has no "_" but before a number, so no name of one unit is also another's.
M.names = {
  entry = function_name,
  routine = function_name,
  default = function(name)
    return (snake(name):gsub("_t$", "_t_")) -- the C library's types end so
  end,
  unit = "{pascal}Agent",
  constant = function(name, unit)
    return unit .. "_" .. kit.identifiers.upper(name)
  end,
  type = "Game{pascal}",
  game = "game_{snake}",
}

M.syntax = {
  call = "%s(agent, game, %s)",
  ask = "%s(game, %s)",
  ["%"] = "agents_mod(%s, %s)",
  min = "agents_min(%s, %s)",
  max = "agents_max(%s, %s)",
  sqrt = "sqrt(%s)",
  abs = "fabs(%s)",
  recall = "agents_recall(%s, %s, %s, %s)",
  moved = "agents_moved(%s, %s)",
  slot = function(name, kind)
    return (kind == "record" and "&agent->" or "agent->") .. name
  end,
  field = function(address, name)
    return address:sub(2) .. "." .. name
  end,
  parameter = function(type, name, kind)
    return type .. (kind == "record" and " *" or type:find "%*$" and "" or " ") .. name
  end,
  named = function(name)
    local word = name:match "^%w+[_%d]*_(%u+)$"
    return STATUSES[word] and "AGENT_" .. word or name
  end,
}

---Keeps clear of trigraphs, and of the marks of direction that compilers warn about.
---@param text string
---@return string
function M.string(text)
  local literal = kit.literals.string(text):gsub("%?%?+", function(marks)
    return ("?"):rep(#marks, "\\")
  end)
  return (
    literal:gsub("\xE2[\x80\x81].", function(mark)
      return ("\\%o\\%o\\%o"):format(mark:byte(1, 3))
    end)
  )
end

---@param value number
---@return string
function M.number(value)
  return kit.literals.number(value, { infinity = "HUGE_VAL", nan = "(double)NAN" })
end

---@param texts string[]
---@return integer
function M.longest(texts)
  local most = 0
  for _, text in ipairs(texts) do
    most = math.max(most, #text)
  end
  return most
end

---@param method kit.Method
---@return boolean
function M.is_public(method)
  return method.kind == "entry" and not PRIVATE[method.source.name]
end

---Whether no header defines a constant, as they do the statuses and the symbols.
---@param constant kit.Declared
---@return boolean
function M.is_private(constant)
  local name = constant.source.name
  return not (STATUSES[name:upper()] or name:find "^symbol ")
end

---@param method kit.Method
---@return boolean
local function takes_game(method)
  return method.kind ~= "entry" or method.calls_game == true
end

---@param unit string
---@param method kit.Method
---@return string
function M.signature(unit, method)
  local linkage, game = M.is_public(method) and "" or "static ", takes_game(method) and ", void *game" or ""
  return ("%s%s %s(%s *agent%s%s)"):format(linkage, method.type, method.name, unit, game, method.more)
end

-- Comments, strings and fields, each with how it begins.
local IGNORED =
  { { "//", "//[^\n]*" }, { "/*", "/%*.-%*/" }, { '"', '%b""' }, { "->", "%->[%w_]+" }, { ".", "%.[%w_]+" } }

---What a body needs before it: a `game` to pass on, and a use of each parameter that it may lack.
---@param method kit.Method
---@return string
function M.opening(method)
  local code, lines = method.body or "", {}
  for _, ignored in ipairs(IGNORED) do
    code = code:find(ignored[1], 1, true) and code:gsub(ignored[2], " ") or code
  end
  if not takes_game(method) and mentions(code, "game") then
    lines[1] = "void *game = NULL; // Nothing from here calls the game."
  end
  for _, parameter in ipairs { { name = "agent" }, { name = "game" }, table.unpack(method.inputs) } do
    local is_used = mentions(code, parameter.name) or parameter.name == "game" and not takes_game(method)
    lines[#lines + 1] = not is_used and ("(void)%s;"):format(parameter.name) or nil
  end
  return table.concat(lines, "\n")
end

return M
