-- Writes an expression again with some terms replaced. All else keeps its bytes, and what is put in gets the
-- brackets and the spaces that keep it one term.
local core = require "boceto.core"
local terms = require "boceto.behaviour.patterns.terms"

local M = {}

local operators = core.operators
local PREFIX, ATOM = operators["not"].rank, operators.name.rank

---The text of one term.
---@class boceto.TermText
---@field text string
---@field rank integer of its outermost operator
---@field is_new? boolean it is not what stood in its place

---What stands in the place of some terms. A member of a chain that has `false` is left out.
---@alias boceto.TermEdits table<boceto.WrittenTerm, boceto.TermText|false>

---@param text string
---@param term boceto.WrittenTerm
---@return integer
local function rank_of(text, term)
  if term.op == "^" or term.op == "constant" and text:find("^%-", term.first) then
    return PREFIX
  end
  return operators[term.op] and operators[term.op].rank or ATOM
end

---The least rank that an operand can have without brackets.
---@param term boceto.WrittenTerm
---@param position integer
---@return integer
local function rank_needed(term, position)
  local operator = operators[term.op]
  if term.op == "^" then
    return position == 1 and ATOM or PREFIX
  elseif term.op == "member" then
    return position == 1 and ATOM or 0
  elseif not operator or operator.notation == "call" then
    return 0
  end
  local is_comparison = operator.rank == operators["=="].rank -- a < b == c would parse, but mislead
  return operator.rank + ((is_comparison or position == 2 and not terms.CHAINS[term.op]) and 1 or 0)
end

---@param piece boceto.TermText
---@param needed integer
---@param before string what is written between it and the operand before
---@param after string
---@return string
local function fitted(piece, needed, before, after)
  if not piece.is_new then
    return piece.text
  end
  local text = piece.rank < needed and "(" .. piece.text .. ")" or piece.text
  return (before:find "[a-z]$" and not text:find "^%(" and " " or "") -- beside `and`, `or` and `not`
    .. text
    .. (after:find "^[a-z]" and not text:find "%)$" and " " or "")
end

---@param text string
---@param term boceto.WrittenTerm
---@param edits boceto.TermEdits
---@return boceto.TermText|false
local function write(text, term, edits)
  if edits[term] ~= nil then
    return edits[term]
  end
  local pieces, is_new = {}, false
  for i = 1, #term do
    pieces[i] = write(text, term[i], edits)
    is_new = is_new or not pieces[i] or pieces[i].is_new
  end
  local rank = rank_of(text, term)
  if not is_new then
    return { text = text:sub(term.first, term.last), rank = rank }
  elseif not pieces[1] or pieces[2] == false then
    local left = pieces[1] or pieces[2] or false
    return left and { text = left.text, rank = left.rank, is_new = true }
  elseif term.op == "brackets" and pieces[1].rank > rank_of(text, term[1]) then
    return pieces[1] -- they were there for what is gone
  end
  local written, before = {}, text:sub(term.first, term[1].first - 1)
  for i, piece in ipairs(pieces) do
    local after = text:sub(term[i].last + 1, term[i + 1] and term[i + 1].first - 1 or term.last)
    written[i], before = before .. fitted(piece, rank_needed(term, i), before, after), after
  end
  return { text = table.concat(written) .. before, rank = rank, is_new = true }
end

---A term or a group of an expression, fit to be put elsewhere.
---@param text string the whole expression
---@param term boceto.WrittenTerm
---@param edits boceto.TermEdits
---@return boceto.TermText
function M.piece(text, term, edits)
  local root = term.root
  if root then
    local within = setmetatable({}, { __index = edits })
    for _, member in ipairs(terms.members(root)) do
      within[member] = false
    end
    for _, member in ipairs(terms.members(term)) do
      within[member] = nil
    end
    term, edits = root, within
  end
  local piece = assert(write(text, term, edits) or nil)
  piece.is_new = true
  return piece
end

---What a hole holds, for a script: a number, the name of an action, or else text.
---@param text string
---@param term boceto.WrittenTerm
---@param edits boceto.TermEdits
---@return number|string
function M.value(text, term, edits)
  if term.type == "number" and not edits[term] then
    return math.tointeger(term.value) or term.value --[[@as number]]
  end
  return term.op == "action" and term.name or M.piece(text, term, edits).text
end

---The edits that fill the holes of a replacement.
---@param replacement boceto.Pattern with no hole that the match lacks
---@param text string
---@param match boceto.PatternMatch
---@param edits boceto.TermEdits those that were made within the match
---@return boceto.TermEdits
function M.fillings(replacement, text, match, edits)
  local fillings = {}
  for _, hole in ipairs(terms.all(replacement.term, "hole")) do
    fillings[hole] = M.piece(text, match.holes[hole.name], edits)
  end
  return fillings
end

---An expression with its matches replaced, the inner ones first. What is put in is not searched again.
---@param text string
---@param term boceto.WrittenTerm all of it
---@param matches boceto.PatternMatch[]
---@param replace fun(match: boceto.PatternMatch, edits: boceto.TermEdits): boceto.TermText? nothing leaves it
---@return string
function M.rewrite(text, term, matches, replace)
  local edits = {}
  local function edit(list)
    for _, match in ipairs(list) do
      edit(match.inner)
      local piece = replace(match, edits)
      for i, member in ipairs(piece and (match.term.root and match.term.members or { match.term }) or {}) do
        edits[member] = i == 1 and piece
      end
    end
  end
  edit(matches)
  return text:sub(1, term.first - 1) .. M.piece(text, term, edits).text .. text:sub(term.last + 1)
end

return M
