-- The syntax of sketches. Each pattern matches any text, in time that is linear in its length, and leaves
-- mistakes to its reader. None is recursive, so no nesting can overflow LPeg's stack.
local lpeg = require "lpeg"

local P, R, S, C, Cc, Cg, Cp, Ct = lpeg.P, lpeg.R, lpeg.S, lpeg.C, lpeg.Cc, lpeg.Cg, lpeg.Cp, lpeg.Ct

local blanks = S " \t\v\f\r" ^ 0
local inline = 1 - P "\n"
local quoted = "`" * (inline - "`") ^ 0 * "`" -- a name, whose punctuation is not syntax
local dashes = P "-" ^ 1
local arrow = dashes * ">"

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

local M = {}

---The lines of a sketch, without their comments.
M.lines = list((blanks * (S "'#" + "//" + "```") * Cc "" + before "%%") * inline ^ 0, "\n")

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
