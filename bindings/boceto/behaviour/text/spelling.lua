-- Writes names, expressions and values so that they read back. Each is left bare if the grammar takes it whole.
local core = require "boceto.core"
local grammar = require "boceto.behaviour.text.grammar"
local source = require "boceto.behaviour.lua_source"
local tables = require "boceto.host.tables"
local words = require "boceto.behaviour.text.words"

local M = { no_args = " ()" }

---Whether text can stand on a line as it is. A line break would end that, and a terminal obeys other controls.
---@param text string
---@return boolean
function M.is_printable(text)
  return not (text:find "[\0-\31\127]" or text:find "\194[\128-\159]") and utf8.len(text) ~= nil
end

---`$"…"`
---@param text string
---@return string
function M.escaped(text)
  local literal = source
    .literal(text)
    :gsub(utf8.len(text) and "\194[\128-\159]" or "[\128-\255]", function(bytes)
      return #bytes == 1 and "\\" .. bytes:byte() or ("\\u{%X}"):format(utf8.codepoint(bytes))
    end)
  return "$" .. literal
end

---@param text string
---@param mark? string by default a backtick
---@return string
function M.quoted(text, mark)
  mark = mark or "`"
  return M.is_printable(text) and mark .. text:gsub(mark, mark .. mark) .. mark or M.escaped(text)
end

---@param text string
---@param place? boceto.NamePlace
---@return string
function M.name(text, place)
  if text:find "^[A-Z][A-Za-z0-9_]*$" then -- as most are, and no keyword is
    return text
  end
  local is_bare = grammar.names[place or "name"]:match(text) == #text + 1
    and grammar.spaced:match(text) == text
    and M.is_printable(text)
    and not (text == "*" and place ~= "event")
  return is_bare and text or M.quoted(text)
end

M.key = M.name

---A line of a description, or a reason.
---@param text string
---@return string
function M.prose(text)
  local is_bare = grammar.prose:match(text) == #text + 1 and M.is_printable(text) and not text:find '^%$"'
  return (is_bare or text == "") and text or M.escaped(text)
end

---@param text string
---@param place boceto.RawPlace
---@return boolean
local function is_raw(text, place)
  local stop, closed = grammar.raw(text, 1, place)
  return stop == #text + 1
    and closed
    and text ~= ""
    and grammar.blanks:match(text) == 1
    and not text:find '^%$"'
    and M.is_printable(text)
end

---An expression. One that does not parse is escaped, and so reads back without being judged.
---@param value boceto.Expression
---@param place? boceto.RawPlace
---@return string
function M.expression(value, place)
  if type(value) ~= "string" then
    return source.literal(value)
  end
  local term, line = core.parse(value), value
  if term and (value:find "[\t\r\n]" or value:find "^ " or value:find " $") then
    local joined = value:gsub("%s+", " "):match "^ ?(.-) ?$"
    line = tables.equal(term, (core.parse(joined))) and joined or value
  end
  return term and is_raw(line, place or "expression") and line or M.escaped(value)
end

---What bare text means as a value: a truth, a number, a vector, or else itself.
---@param text string
---@return boceto.Value|number[]
function M.meaning(text)
  local function number(word)
    return word:find "^%s*[-+]?[0-9.][0-9.eE+-]*%s*$" and tonumber(word) or nil
  end
  local inside = text:match "^%((.*)%)$" or text:match "^vec[23]%s*%((.*)%)$"
  if text == "true" or text == "false" then
    return text == "true"
  elseif not inside then
    return number(text) or text
  end
  local lanes = {}
  for lane in (inside .. ","):gmatch "([^,]*)," do
    lanes[#lanes + 1] = number(lane) or false
  end
  return (#lanes == 2 or #lanes == 3) and not tables.position(lanes, false) and lanes or text
end

---@param value boceto.Value|number[]
---@return string
local function literal(value)
  if type(value) == "table" then
    return "(" .. table.concat(tables.map(value, literal), ", ") .. ")"
  elseif type(value) ~= "string" then
    return source.literal(value)
  end
  local is_bare = is_raw(value, "value") and M.meaning(value) == value and not value:find "^['\"]"
  return is_bare and value or M.quoted(value, "'")
end

---The value of a field, or of one item of a map.
---@param field boceto.Field
---@param value any
---@param part table
---@return string
function M.value(field, value, part)
  if field.expression and not (part.kind == "foreign" and field.name == "args") then
    return M.expression(value)
  elseif field.type == "texts" then
    local names = tables.map(value, function(name)
      return M.name(name, "word")
    end)
    return table.concat(names, " ")
  elseif field.type ~= "text" then
    return literal(value)
  end
  local is_keyword = field.name == "action" and words.kind_at(value)
    or field.name == "name" and part.kind and words.is_no_label(value)
  return is_keyword and M.quoted(value) or M.name(value)
end

return M
