-- A language's patterns: the families that it starts from, and how one is filled.
local patterns = require "kit.patterns"
local remembered = require "kit.remembered"

local M = {}

local format, type = string.format, type

---@param operator string
---@return function pattern for `join`
local function joining(operator)
  return function(_, texts)
    return table.concat(texts, operator)
  end
end

local WORDS = { integers = true, switch = false, assign = "%s = %s", ["do"] = "%s", ["return"] = "return %s" }
WORDS["not"], WORDS["and"], WORDS["or"] = "not %s", "%s and %s", "%s or %s"

local LUA = {
  indent = "  ",
  origin = 1,
  hold = "local %s = %s",
  ["if"] = "if %s then",
  ["elseif"] = "elseif %s then",
  ["else"] = "else",
  ["while"] = "while %s do",
  ["end"] = "end",
  ["~="] = "%s ~= %s",
  abs = "math.abs(%s)",
  floor = "math.floor(%s)",
  ["round down"] = "round_down(%s)",
  choose = "%s and %s or %s",
}

local PYTHON = {
  ["if"] = "if %s:",
  ["elseif"] = "elif %s:",
  ["else"] = "else:",
  ["while"] = "while %s:",
  ["end"] = false,
  empty = "pass",
  choose = "%2 if %1 else %3",
}

local CURLY = {
  ["local"] = "%s %s = %s;",
  declare = "%s %s;",
  compound = "%s %s= %s;",
  tail = "return %s;",
  cases = true,
  case_block = "%s {",
  default = "default:",
  count = "for (int %1 = %2; %1 < %3; %1++) {",
  either = "%s ? %s : %s",
  join = joining " + ",
  caught = "error",
  no_error = "null",
  has_error = "%s != null",
  rethrow = "throw %s",
  width = 100,
}

local INDENTED = {
  ["local"] = "%2 = %3",
  declare = "",
  either = PYTHON.choose,
  count = function(name, from, below)
    return ("for %s in range(%s):"):format(name, from == "0" and below or from .. ", " .. below)
  end,
  compound = "%s %s= %s",
  tail = "return %s",
  join = joining " + ",
  width = 88,
  breaks = "before",
  wrapped = "(%s)",
}

local ENDED = {
  ["local"] = "local %2 = %3",
  declare = "local %2",
  tail = "return %s",
  count = function(name, from, below)
    local number = math.tointeger(tonumber(below))
    return ("for %s = %s, %s do"):format(name, from, number and number - 1 or below .. " - 1")
  end,
  sqrt = "math.sqrt(%s)",
  whole = "math.floor(%s)",
  join = joining " .. ",
  width = 120,
}

-- What each `family` changes. Generators for other languages are built on the first three, so those
-- must gain no statement.
local FAMILIES = {
  c = {},
  lua = { WORDS, LUA },
  python = { WORDS, PYTHON },
  curly = { CURLY },
  indented = { WORDS, PYTHON, INDENTED },
  ended = { WORDS, LUA, ENDED },
}

---A whole syntax: that of its `family`, by default "c", with the given changes.
---@param changes? table<string, any>
---@return table<string, any>
function M.of(changes)
  changes = changes or {}
  local family = FAMILIES[changes.family or "c"]
    or error(
      ("there is no family '%s' (use curly, indented, ended, c, lua or python)"):format(changes.family),
      0
    )
  local syntax = {}
  for _, layers in ipairs { { patterns.defaults }, family, { changes } } do
    for _, pieces in ipairs(layers) do
      for name, piece in pairs(pieces) do
        syntax[name] = piece
      end
    end
  end
  syntax["round down"] = syntax["round down"] or syntax.floor
  return syntax
end

local without_comma = remembered(function(piece)
  return (piece:gsub(", %%s%)", "%%s)"))
end)

---For a format such as "%2 = %1", a function that fills it. Any other is Lua's own, and is left as it is.
local numbered = remembered(function(piece)
  local holes = piece:gsub("%%%%", "")
  if not holes:find "%%[1-9]" or holes:find "%%[%d.-]*s" then
    return piece
  end
  local order = {}
  local plain = piece:gsub("%%([%%1-9]?)", function(hole)
    order[#order + 1] = tonumber(hole)
    return tonumber(hole) and "%s" or "%%"
  end)
  return function(...)
    local arguments = {}
    for i = 1, #order do
      arguments[i] = select(order[i], ...)
    end
    return format(plain, table.unpack(arguments, 1, #order))
  end
end)

---Fills a piece: see kit.Pattern. With no arguments to pass, a call loses the comma before them.
---@param piece string|table<any, string>|fun(...: any): string
---@param ... any
---@return string
function M.fill(piece, ...)
  if type(piece) == "table" then
    piece = piece[select(-1, ...)] or piece[1]
  end
  local form = type(piece) == "string" and numbered(piece) or piece
  if type(form) == "function" then
    return form(...)
  end
  local _, second = ...
  return format(second == "" and without_comma(form) or form --[[@as string]], ...)
end

return M
