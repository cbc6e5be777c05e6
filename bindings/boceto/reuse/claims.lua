-- What an English phrase says of its subject: that it is so or not, that it is low or high, or how it compares
-- with a number. Which sensor the subject is, is for `wording` to find.
local core = require "boceto.core"
local english = require "boceto.search.meaning.english"
local expressions = require "boceto.behaviour.expressions"
local tables = require "boceto.host.tables"

local M = {}

-- Each row: an operator, the ways to say it, and what the subject is then about. The first that is found counts.
local COMPARISONS = {
  { "<=", "<=, at most, no more than, or less, or fewer, or lower, drops to, falls to, down to" },
  { ">=", ">=, at least, no less than, or more, or higher, rises to" },
  { "~=", "~=" },
  { "<", "<, less than, fewer than, lower than, below, under" },
  { ">", ">, more than, greater than, higher than, above, over, exceeds" },
  { "==", "==, =, exactly, equals" },
  { "<", "closer than, nearer than", "distance" },
  { "<=", "within", "distance" },
  { ">", "farther than, further than, beyond", "distance" },
}

-- Likewise without a number. Some imply one.
local DEGREES = {
  {
    ">",
    "out of range, out of reach, far away, far, distant, gets away, walks away, moves away, leaves",
    "distance",
  },
  { "<", "in range, in reach, close enough, near enough, close, near, nearby, approaches", "distance" },
  { "<", "hurt, wounded, injured, dying", "health" },
  { ">", "healthy, healed", "health" },
  { "<=", "dead, dies, killed", "health", 0 },
  { "<=", "runs out, ran out, run out, out of, empty, depleted", nil, 0 },
  { "<", "low, little, few, weak" },
  { ">", "high, full, many, plenty, lots, enough" },
}

local NEGATIONS = "no longer, out of, gone"
for _, word in ipairs(tables.keys(english.TURNS)) do
  NEGATIONS = english.TURNS[word] and NEGATIONS .. ", " .. word or NEGATIONS
end
local NUMBERS = { zero = 0, half = 50, twenty = 20, thirty = 30, forty = 40, fifty = 50, hundred = 100 }
for number, word in ipairs { "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten" } do
  NUMBERS[word] = number
end
local MILLISECONDS = { ms = 1, millisecond = 1, s = 1000, sec = 1000, second = 1000, minute = 60000 }
local FILLERS =
  "badly, very, really, quite, nearly, almost, away, percent, %, metres, meters, m, left, drops, falls, gets, goes, reaches, running"
local OPPOSITES = { ["<"] = ">=", ["<="] = ">", [">"] = "<=", [">="] = "<", ["=="] = "~=", ["~="] = "==" }

-- Whom a name can be about.
local PARTIES = {}
for party, words in pairs {
  enemy = "enemy enemies foe opponent hostile intruder",
  player = "player hero avatar",
  ally = "ally allies friend teammate mate",
} do
  for word in words:gmatch "%S+" do
    PARTIES[word] = party
  end
end

---@class boceto.Claim
---@field plain string the phrase without its negation
---@field negated boolean
---@field subject string what is compared, if the phrase is about a number
---@field op? string how, with any negation worked in
---@field number? number
---@field wait? number milliseconds, if it is only about time

---@param text string with a space at each end
---@param wordings string with commas between
---@return string rest, integer count
local function without(text, wordings)
  local count = 0
  for wording in wordings:gmatch "[^, ][^,]*" do
    local first, last = text:find(" " .. wording .. " ", 1, true)
    if first then
      text, count = text:sub(1, first) .. text:sub(last + 1), count + 1
    end
  end
  return text, count
end

---@param text string
---@param rows table[]
---@return table? row, string rest
local function find(text, rows)
  for _, row in ipairs(rows) do
    local rest, count = without(text, row[2])
    if count > 0 then
      return row, rest
    end
  end
  return nil, text
end

---@param phrase string or a name
---@return string words in lower case, with a space round each
local function spaced(phrase)
  local text = phrase
    :gsub("(%l)(%u)", "%1 %2")
    :lower()
    :gsub("’", "'")
    :gsub("can't", "cannot")
    :gsub("n't%f[%A]", " not")
    :gsub("[<>=~]=?", " %0 ")
  text = " " .. text:gsub("(%d)([%a%%])", "%1 %2") .. " "
  return (text:gsub("[%s_]+", " "))
end

---Whether a phrase or a name says that something is not so.
---@param phrase string
---@return boolean
function M.is_negated(phrase)
  return select(2, without(spaced(phrase), NEGATIONS)) > 0
end

---Whom a name or a phrase is about, if it says.
---@param phrase string
---@return ("enemy"|"player"|"ally")? party, string? word
function M.party(phrase)
  for word in spaced(phrase):gmatch "%S+" do
    if PARTIES[word] then
      return PARTIES[word], word
    end
  end
end

---@param phrase string
---@return boceto.Claim
function M.of(phrase)
  local text, number, unit = spaced(phrase), nil, nil
  local claim = { plain = without(text, NEGATIONS), negated = M.is_negated(phrase) }
  for first, word, last in text:gmatch "()(%S+)()" do
    local value = NUMBERS[word] or word:find "^%-?[%d.]+$" and tonumber(word)
    if value and not number and not (word == "one" and claim.negated) then
      local following = text:match("^ (%S*)", last)
      number, unit = value, MILLISECONDS[following] or MILLISECONDS[following:gsub("s$", "")]
      claim.subject = text:sub(1, first - 1) .. text:sub(last + 1 + (unit and #following or 0))
    end
  end
  local row, rest = find(claim.subject or text, number and COMPARISONS or {})
  if not row then
    row, rest = find(rest, DEGREES)
  end
  local subject, negations = without(without(rest, FILLERS), NEGATIONS)
  claim.subject, claim.number = subject .. (row and row[3] or ""), number or row and row[4]
  claim.op = row and row[1] or number and ((number == 0 or text:find " half ") and "<=" or "==") or nil
  claim.op = claim.op and negations > 0 and OPPOSITES[claim.op] or claim.op
  if unit and not without(subject, "after, for, wait, a, later, pass, passed, have, has"):find "%S" then
    claim.wait = math.floor(number * unit + 0.5)
  end
  return claim
end

---A way in which a condition tests a sensor.
---@class boceto.SensorTest
---@field sense boolean|string whether it must hold, or the operator that compares it
---@field bound? string what it is compared with

---The tests of one name in a condition, with each `not` worked in.
---@param when? string
---@param name string
---@return boceto.SensorTest[]
function M.tests(when, name)
  local found = {}
  local function visit(expr, holds)
    local side = expressions.MIRRORS[expr.op]
      and (
        expr[1].op == "name" and expr[1].name == name and 1
        or expr[2].op == "name" and expr[2].name == name and 2
      )
    if side then
      local op = side == 1 and expr.op or expressions.MIRRORS[expr.op]
      found[#found + 1] = { sense = holds and op or OPPOSITES[op], bound = expressions.text(expr[3 - side]) }
    elseif tables.position({ "not", "and", "or", "brackets" }, expr.op) then
      for _, operand in ipairs(expr) do
        visit(operand, holds == (expr.op ~= "not"))
      end
    elseif tables.position(expressions.names(expr), name) then
      found[#found + 1] = { sense = holds }
    end
  end
  visit(core.parse(when or "true") or assert(core.parse "true"), true)
  return found
end

---Whether a test leans the way that an operator does. A bound of 0 is "none" or "some", and not "low" or "high".
---@param test boceto.SensorTest
---@param op string
---@return boolean
function M.leans(test, op)
  return tostring(test.sense):sub(1, 1) == op:sub(1, 1) and test.bound ~= "0"
end

return M
