-- The syntax of outlines and of sketches. Each pattern matches in time that is linear in the length of the
-- text, and leaves mistakes to its reader. None is recursive, so no nesting can overflow LPeg's stack.
local lpeg = require "lpeg"

local P, R, S, C, Cc, Cg, Cp, Ct = lpeg.P, lpeg.R, lpeg.S, lpeg.C, lpeg.Cc, lpeg.Cg, lpeg.Cp, lpeg.Ct

local M = {}

-- The rules that both share --------------------------------------------------------------------------

local blank = S " \t\v\f\r" + "\u{A0}"
local blanks = blank ^ 0
local inline = 1 - P "\n"
local comment = P "%%"
local dashes = P "-" ^ 1
local arrow = dashes * ">" + "\u{2192}"

---@param mark string
---@return any pattern
local function between(mark)
  return mark * (inline - mark) ^ 0 * mark
end

local quoted = between "`" -- a name, whose punctuation is not syntax

-- Outlines -------------------------------------------------------------------------------------------

local letter = R("az", "AZ", "09") + "_" + (R "\128\255" - blank - arrow)

---Matches one of some words, if it stands whole. No word may start with an earlier one.
---@param ... string
---@return any pattern
function M.keyword(...)
  local any = P(false)
  for _, word in ipairs { ... } do
    any = any + word
  end
  return any * -(letter + S ".'" + dashes * letter)
end

M.blanks, M.arrow, M.comment = blanks, arrow, comment

---A name in backticks. In it, as in a symbol, the mark itself is written twice.
M.quoted = quoted ^ 1
M.symbol = between "'" ^ 1 + between '"' ^ 1

---Any text, with Lua's escapes.
M.escaped = '$"' * ("\\" * P(1) + (1 - P '"')) ^ 0 * '"'

---What starts a description.
M.note = P "--" - arrow

---Where a line has no more to say of its part.
M.ending = M.note + comment + -1

---The rest of a line, as a description or a reason.
M.prose = ((1 - blank) ^ 1 - comment) * (blank ^ 1 * ((1 - blank) ^ 1 - comment)) ^ 0

---A bare name of one word or more.
---@param inside any a pattern that ends it anywhere
---@param ahead any one that ends it at the start of a word
---@return any pattern
local function bare(inside, ahead)
  local piece = dashes + 1 - (blank + S "()[],:=`" + arrow + comment + inside)
  local word = piece ^ 1 - (M.note + '$"' + ahead)
  return word * (blank ^ 1 * word) ^ 0
end

---@alias boceto.NamePlace "name"|"state"|"step"|"event"|"variant"|"word"|"tag"

---A bare name, by where it stands. A "step" is one of a path in an arrow.
---@type table<boceto.NamePlace, any>
M.names = {
  name = bare(false, false),
  state = bare(false, "#"),
  step = bare("/", "#" + M.keyword("and", "on", "when", "do")),
  event = bare(false, M.keyword("when", "do")),
  variant = bare(false, M.keyword "of"),
  word = (letter + S ".") ^ 1,
  tag = (letter + S "." + dashes * letter) ^ 1,
}

local any_name = M.quoted + M.escaped + M.names.name

---A name and a colon.
M.labelled = C(any_name) * blanks * ":"

---A name and an equals sign.
M.assignment = any_name * blanks * "=" * -P "="

---The bracket that opens a part's options.
M.options = "(" * blanks * letter ^ 1 * blanks * "=" * -P "="

---Matches a line of an outline that is a transition.
M.transition = (M.quoted + M.escaped + (dashes + 1 - arrow - S "(:[" - M.ending)) ^ 0 * arrow

local opening, closing = S "([{", S ")]}"

---The patterns for a stretch of raw text outside all brackets, and for one inside some.
---@param whole any a pattern for what is never cut
---@param stop any
---@return { outside: any, inside: any }
local function raw(whole, stop)
  local last = opening + closing + comment + "--" * (blank + -1)
  local atom = whole + (letter + ".") ^ 1 + 1 - blank - last
  return {
    outside = (blanks * (atom - "," - stop)) ^ 0 * Cp() * blanks * Cp(),
    inside = (blanks * atom) ^ 0 * Cp() * blanks * Cp(),
  }
end

---@alias boceto.RawPlace "expression"|"trigger"|"value"
local RAW = {
  expression = raw(quoted + M.symbol, false),
  trigger = raw(quoted + M.symbol, M.keyword "do"),
  value = raw(P(false), false),
}

---@param text string
---@param stop integer
---@return boolean
local function wants_operand(text, stop)
  local tail = " " .. text:sub(math.max(stop - 4, 1), stop - 1)
  local word = tail:match "[^A-Za-z0-9_]([a-z]+)$"
  return tail:find "[-+*/<>=^]$" ~= nil or word == "and" or word == "or" or word == "not"
end

---Where an expression or a value ends: at a comma or a closing bracket that is not its own, at a part's
---options, or with what the line has to say.
---@param text string
---@param start integer
---@param place boceto.RawPlace
---@return integer stop just past its last byte
---@return boolean closed it leaves no bracket open
function M.raw(text, start, place)
  local depth, at = 0, start
  while true do
    local stop, ahead = RAW[place][depth == 0 and "outside" or "inside"]:match(text, at)
    local change = opening:match(text, ahead) and 1 or depth > 0 and closing:match(text, ahead) and -1
    local is_options = change and depth == 0 and stop > start and M.options:match(text, ahead)
    if not change or is_options and not wants_operand(text, stop) then
      return stop, depth == 0
    end
    depth, at = depth + change, ahead + 1
  end
end

---A name with each run of blanks as one space.
M.spaced = lpeg.Cs((blank ^ 1 / " " + 1) ^ 0)

-- Sketches, whose patterns match any text unless they say otherwise ------------------------------------

local empty_lines = (blanks * (comment * inline ^ 0) ^ -1 * "\n") ^ 0

---Captures the text before `stop` or the end of the line, trimmed.
---@param stop any a pattern
---@param whole? any a pattern for more that is never cut
---@return any pattern
local function before(stop, whole)
  local piece = (whole or P(false)) + quoted + dashes + inline
  return blanks * C((blanks * (piece - stop)) ^ 0) * blanks
end

---@param item any a pattern
---@param separator any
---@return any pattern
local function list(item, separator)
  return Ct(item * (separator * item) ^ 0)
end

---The first line of a text, if it could start an outline and an indented one follows.
M.header = empty_lines
  * blanks
  * #M.keyword("machine", "tree", "variant")
  * before(comment)
  * inline ^ 0
  * "\n"
  * empty_lines
  * blank ^ 1
  * inline

---The lines of a sketch, without their comments.
M.lines = list((blanks * (S "'#" + "//" + "```") * Cc "" + before(comment)) * inline ^ 0, "\n")

---Matches only if there is an arrow.
M.has_arrow = (quoted + 1 - "->") ^ 0 * "->"

local bracketed = P(false)
for _ = 1, 8 do -- levels of brackets
  bracketed = "(" * (bracketed + (quoted + 1 - S "()")) ^ 0 * ")"
end

---The parts of the label on an arrow or a guard. The commas in a call do not part it.
M.label = list(before(",", bracketed), ",")

---The words of a chain of arrows.
---@class boceto.SketchStatement: { [integer]: string }
---@field label? string

local frame = "stateDiagram" * P "-v2" ^ -1
  + "direction " * R "AZ" * R "AZ"
  + (P "@startuml" + "@enduml") * (before ";" / 0)
local ignored = blanks * frame ^ -1 * blanks * #(P ";" + -1)
local state = before(arrow + S ":;")
local statement = Ct(state * (arrow * state) ^ 0 * (":" * Cg(before ";", "label")) ^ -1)

---The statements on a line of a machine, but for those that only frame a diagram.
M.statements = list(ignored + statement, ";")

---The state whose block a word opens, and the rest of the word. Matches only if it has a brace.
M.opening = blanks * ("state" * S " \t" ^ 1 * -P "{") ^ -1 * before "{" * "{" * blanks * C(P(1) ^ 0)

local keyword = S " \t" * (P "on" + "when") * (S " \t" + -1)

---Where each `on` and `when` starts that is a word of its own.
M.keywords = Ct((#keyword * Cp() * 1 + quoted + 1) ^ 0)

---What comes next in a tree. Past the end it has only its `gap`.
---@class boceto.SketchItem
---@field gap string what parts it from the item before
---@field guard? string
---@field word? string
---@field opens? string the bracket after the word
---@field stray? string a sign that starts no node, such as ")"
---@field crowded? true nothing parts it from the item after

local sign = S "[](),;"
local guard = "[" * S " \t\v\f\r?" ^ 0 * Cg(before(S "[]"), "guard") * "]"
local word = #(blanks * (inline - sign)) * Cg(before(sign), "word") * Cg("(", "opens") ^ -1
local node = guard * word ^ -1 + word
local crowded = -(S " \t" ^ 0 * (S "\n,;)" + -1)) * Cg(Cc(true), "crowded")

---An item of a tree, and where the next starts.
M.item = Ct(Cg(S " \t\v\f\r\n,;" ^ 0, "gap") * (node + Cg(1, "stray")) ^ -1 * crowded ^ -1) * Cp()

return M
