-- Reads the pieces of one line of an outline: signs, names, expressions and values.
local core = require "boceto.core"
local grammar = require "boceto.behaviour.text.grammar"
local lpeg = require "lpeg"
local quoting = require "boceto.behaviour.quoting"
local spell = require "boceto.behaviour.text.spelling"

local M = {}

---A stretch of one line, counted in characters from 1.
---@class boceto.TextRange
---@field line integer
---@field column integer
---@field length integer

---@alias boceto.TokenClass "keyword"|"sign"|"mark"|"name"|"state"|"action"|"type"|"expression"|"value"|"description"|"comment"|"code"

---@class boceto.TextToken: boceto.TextRange
---@field class boceto.TokenClass

---@class boceto.OutlineFault: boceto.Fault
---@field line integer
---@field column? integer none if the fault is the whole line's

---What could be typed at some place.
---@class boceto.TextExpectation
---@field from integer the column at which it starts
---@field words string[] the outline's own
---@field names? string the sort of name, such as "action", "state", "event", "argument" or "expression"
---@field of? string for an argument, what it is passed to

---What reading finds besides the value.
---@class boceto.TextFindings
---@field faults boceto.OutlineFault[]
---@field fields table<table, table<string, boceto.TextRange>> by part
---@field tokens? boceto.TextToken[] if they are wanted
---@field expected? boceto.TextExpectation at the end of the last line, if that is wanted

---@class boceto.TextCursor
---@field text string
---@field line integer
---@field at integer the next byte that is not blank
---@field last boceto.TextToken the piece that was just read
---@field found boceto.TextFindings
---@field watched? boolean what is expected at its end is wanted
---@field package counted integer a byte whose column is known
---@field package counted_as integer
local Cursor = {}
Cursor.__index = Cursor

---What `fail` raises.
M.STOP = {}

---@param text string valid UTF-8
---@param line integer
---@param found boceto.TextFindings
---@return boceto.TextCursor
function M.new(text, line, found)
  local at = grammar.blanks:match(text)
  return setmetatable(
    { text = text, line = line, found = found, at = at, counted = 1, counted_as = 1 },
    Cursor
  )
end

---@param at? integer by default the next piece's
---@return integer
function Cursor:column(at)
  at = at or self.at
  if at < self.counted then
    self.counted, self.counted_as = 1, 1
  end
  local _, characters = self.text:sub(self.counted, at - 1):gsub("[^\128-\191]", "")
  self.counted, self.counted_as = at, self.counted_as + characters
  return self.counted_as
end

---Notes a fault, and reads on.
---@param column integer
---@param message string
---@param code? string by default "syntax"
function Cursor:fault(column, message, code)
  table.insert(
    self.found.faults,
    { line = self.line, column = column, message = message, code = code or "syntax" }
  )
end

---Notes a fault, and gives up the line.
---@param column integer
---@param message string
---@param code? string
function Cursor:fail(column, message, code)
  self:fault(column, message, code)
  error(M.STOP)
end

---Fails at the next piece, which is not what is wanted.
---@param wanted string
---@param advice string
---@return any never
function Cursor:miss(wanted, advice)
  local seen = self.text:sub(self.at, (utf8.offset(self.text, 21, self.at) or 0) - 1):gsub("%s+$", "")
  if self:sees "`" and not self:sees(grammar.quoted) then
    self:fail(self:column(), "a backtick is left open (close it with `)")
  elseif self:sees '$"' and not self:sees(grammar.escaped) then
    self:fail(self:column(), 'a quote is left open (close it with ")')
  end
  local place = self:ended() and "" or (" at %s"):format(spell.quoted(seen, "'"))
  self:fail(self:column(), ("expected %s%s (%s)"):format(wanted, place, advice))
end

---Says what could come next.
---@param words? string[]
---@param names? string
---@param of? string
function Cursor:offer(words, names, of)
  if self.watched then
    local from, expected = self:column(), self.found.expected
    expected = expected and expected.from == from and expected or { from = from, words = {} }
    table.move(words or {}, 1, #(words or {}), #expected.words + 1, expected.words)
    expected.names, expected.of, self.found.expected = expected.names or names, expected.of or of, expected
  end
end

---Takes all before a byte as one piece.
---@param stop integer
---@param class boceto.TokenClass
---@return string
function Cursor:advance(stop, class)
  local piece, column = self.text:sub(self.at, stop - 1), self:column()
  self.last = { line = self.line, column = column, length = self:column(stop) - column, class = class }
  if self.found.tokens and piece ~= "" then
    table.insert(self.found.tokens, self.last)
  end
  self.watched = self.watched and (class == "sign" or stop <= #self.text) -- else it is still being typed
  self.at = grammar.blanks:match(self.text, stop)
  return piece
end

---@param pattern any
---@return any
function Cursor:sees(pattern)
  return lpeg.match(pattern, self.text, self.at)
end

---@param pattern any with no captures
---@param class? boceto.TokenClass by default "sign"
---@return string?
function Cursor:take(pattern, class)
  local stop = self:sees(pattern)
  return stop and self:advance(stop, class or "sign")
end

local keywords = {}

---Takes a word of the outline's own, if it comes next.
---@param word string
---@return string?
function Cursor:keyword(word)
  keywords[word] = keywords[word] or grammar.keyword(word)
  self:offer { word }
  return self:take(keywords[word], "keyword")
end

---Whether only a description or a comment is left.
---@return boolean
function Cursor:ended()
  return self:sees(grammar.ending) ~= nil
end

---Notes that the last piece gave a field of a part.
---@param part table
---@param field string
function Cursor:gave(part, field)
  local fields = self.found.fields[part] or {}
  fields[field] = { line = self.line, column = self.last.column, length = self.last.length }
  self.found.fields[part] = fields
end

---Takes `$"…"`, if it comes next.
---@param class boceto.TokenClass
---@return string?
function Cursor:escaped(class)
  local literal = self:take(grammar.escaped, class)
  local chunk = literal and load("return " .. literal:sub(2), "=", "t", {})
  local text = chunk and chunk()
  if literal and not (text and not text:find "\0" and (class == "code" or utf8.len(text))) then
    self:fail(self.last.column, 'this text has a bad escape (write \\n, \\t, \\", \\\\ or \\u{E9})')
  elseif not literal and self:sees '$"' then
    self:miss("a quote", "")
  end
  return text
end

---Takes a name, if one comes next.
---@param place boceto.NamePlace
---@param class boceto.TokenClass
---@return string?
function Cursor:name(place, class)
  local name = self:escaped(class)
  local quoted = not name and self:take(grammar.quoted, class)
  local bare = not (name or quoted) and self:take(grammar.names[place], class)
  name = name or quoted and quoting.unquote(quoted, "`") or bare and grammar.spaced:match(bare) or nil
  return name and core.normalise(name) or nil
end

---@param place boceto.RawPlace
---@param class boceto.TokenClass
---@param advice string
---@return string
function Cursor:raw(place, class, advice)
  local stop = grammar.raw(self.text, self.at, place)
  if stop == self.at then
    self:miss(class == "value" and "a value" or "an expression", advice)
  end
  return self:advance(stop, class)
end

---@param advice string for when there is none
---@param place? boceto.RawPlace
---@return string
function Cursor:expression(advice, place)
  self:offer(nil, "expression")
  local escaped = self:escaped "expression"
  local text = escaped or self:raw(place or "expression", "expression", advice)
  ---@type string|boceto.Expr|nil, string?, string?
  local term, message, code = escaped, nil, nil
  if not escaped then
    term, message, code = core.parse(text)
  end
  if not term then
    self:fault(self.last.column, assert(message), code)
  end
  self:offer(nil, self.at > #self.text and "expression" or nil) -- it may go on
  return text
end

---@param advice string for when there is none
---@param as_text? boolean it is kept as it is spelt, even if it looks like a number
---@return any
function Cursor:value(advice, as_text)
  local text = self:escaped "value"
  local symbol = not text and self:take(grammar.symbol, "value")
  if text or symbol then
    return text or quoting.unquote(symbol --[[@as string]])
  elseif self:sees(lpeg.S "'\"") then
    self:fail(
      self:column(),
      ("a quote is left open (close it with %s)"):format(self.text:sub(self.at, self.at))
    )
  end
  local _, closed = grammar.raw(self.text, self.at, "value")
  text = self:raw("value", "value", advice)
  if not closed then
    self:fail(self.last.column, "a bracket is left open (close it, or put the value in quotes)")
  elseif as_text then
    return text
  end
  return spell.meaning(text)
end

---The rest of the line, up to a comment.
---@return string
function Cursor:prose()
  self.found.expected = not self.watched and self.found.expected or nil
  return self:escaped "description" or self:take(grammar.prose, "description") or ""
end

---The rest of the line, whatever it holds.
---@param class boceto.TokenClass
---@return string
function Cursor:rest(class)
  self.found.expected = not self.watched and self.found.expected or nil
  return self:advance(#self.text + 1, class)
end

return M
