-- A language's patterns: the families that it starts from, and how one is filled.
local patterns = require "kit.patterns"
local remembered = require "kit.remembered"

local M = {}

local format, type = string.format, type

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
  choose = function(test, yes, no)
    return ("%s if %s else %s"):format(yes, test, no)
  end,
}

local CURLY = {
  ["local"] = "%s %s = %s;",
  declare = "%s %s;",
  compound = "%s %s= %s;",
  tail = "return %s;",
  cases = true,
  case_block = "%s {",
  default = "default:",
  width = 100,
}

local INDENTED = {
  ["local"] = function(_, name, value)
    return name .. " = " .. value
  end,
  declare = "",
  either = PYTHON.choose,
  count = function(name, from, below)
    return ("for %s in range(%s):"):format(name, from == "0" and below or from .. ", " .. below)
  end,
  compound = "%s %s= %s",
  tail = "return %s",
  width = 88,
  breaks = "before",
  wrapped = "(%s)",
}

local ENDED = {
  ["local"] = function(_, name, value)
    return ("local %s = %s"):format(name, value)
  end,
  declare = function(_, name)
    return "local " .. name
  end,
  tail = "return %s",
  count = function(name, from, below)
    local number = math.tointeger(tonumber(below))
    return ("for %s = %s, %s do"):format(name, from, number and number - 1 or below .. " - 1")
  end,
  sqrt = "math.sqrt(%s)",
  whole = "math.floor(%s)",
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

---Fills a piece that may be a function. With no arguments to pass, a call loses the comma before them.
---@param piece string|fun(...: any): string
---@param ... any
---@return string
function M.fill(piece, ...)
  if type(piece) == "function" then
    return piece(...)
  end
  local _, second = ...
  return format(second == "" and without_comma(piece) or piece, ...)
end

return M
