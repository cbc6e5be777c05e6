-- Translates scripts into Boceto's expressions and `set` nodes, and refuses what those cannot say.
local compose = require "btcpp.compose"
local enums = require "btcpp.enums"
local expressions = require "boceto.behaviour.expressions"
local parser = require "btcpp.parser"
local templates = require "btcpp.templates"
local text = require "btcpp.text"
local trouble = require "btcpp.trouble"
local types = require "btcpp.types"
local values = require "btcpp.values"

local M = {}

local OURS = expressions.operators
local COMPARISON, PREFIX = OURS["=="].rank, OURS["not"].rank
local ATOM = PREFIX + 1

---Our operator for each of theirs.
local BINARY = { ["||"] = "or", ["&&"] = "and", ["!="] = "~=" }
for same in ("== < > <= >= + - * /"):gmatch "%S+" do
  BINARY[same] = same
end

---The slot that holds a term's type.
---@param tree btcpp.Tree
---@param term btcpp.Term
---@return btcpp.Slot
local function slot_of(tree, term)
  if term.name then
    return tree.sensor(term.name) or tree.variable(term.name)
  elseif term.op == "?" then
    return slot_of(tree, term[2])
  end
  local binary = OURS[BINARY[term.op]]
  local logical = term.op == "!" or binary and binary.gives == "boolean"
  local hint = term.hint or term.op == ".." and "symbol" or term.op and (logical and "boolean" or "number")
  return { name = "", hints = hint and { [hint] = true } or {} }
end

---Learns that two terms have one type.
---@param tree btcpp.Tree
---@param a btcpp.Term
---@param b btcpp.Term
---@return boceto.Type
local function match(tree, a, b)
  if b.name and not a.name then
    a, b = b, a
  end
  local first, second = slot_of(tree, a), slot_of(tree, b)
  if b.name then
    tree.types:join(first, second)
    return types.of(first)
  end
  local hint = next(second.hints) or b.op and types.of(second) --[[@as btcpp.Hint?]]
  if a.name then
    tree.types:hint(first, hint)
  elseif hint then
    first = { name = "", hints = { [hint] = true, [next(first.hints) or hint] = true } }
  end
  return types.of(first)
end

---@param tree btcpp.Tree
---@param term btcpp.Term
---@return string expression, boceto.Type type, integer level
local function operation(tree, term)
  local op = term.op
  if op == "!" then
    return "not " .. M.expression(tree, term[1], "boolean", PREFIX), "boolean", PREFIX
  elseif op == "-" and not term[2] then
    return "-" .. M.expression(tree, term[1], "number", ATOM), "number", PREFIX
  elseif not BINARY[op] then
    trouble.refuse("Boceto's expressions have no '%s'", op)
  end
  local ours = OURS[BINARY[op]]
  local level = ours.rank
  local operands = ours.takes or match(tree, term[1], term[2])
  local left = M.expression(tree, term[1], operands, level == COMPARISON and level + 1 or level)
  local right = M.expression(tree, term[2], operands, level + 1)
  return ("%s %s %s"):format(left, ours.spelling, right), assert(ours.gives), level
end

---@param tree btcpp.Tree
---@param term btcpp.Term
---@param wanted boceto.Type
---@param loosest? integer the lowest rank that needs no brackets; by default none does
---@return string
function M.expression(tree, term, wanted, loosest)
  local written, found, level
  if term.literal then
    local value = text.value(term.literal, wanted)
    if value == nil then
      trouble.refuse("'%s' is not a %s", term.literal, wanted)
    elseif wanted == "number" and not text.is_exact(term.literal) then
      tree.note(text.ROUNDED, term.literal)
    end
    return text.literal(value --[[@as boceto.Value]])
  elseif term.name then
    local slot = slot_of(tree, term)
    tree.types:hint(slot, (wanted == "number" or wanted == "boolean") and wanted --[[@as btcpp.Hint]] or nil)
    written, found, level = text.name(slot.name), types.of(slot), ATOM
  elseif term.op == "?" and wanted == "boolean" then
    local otherwise = { op = "&&", { op = "!", term[1] }, term[3] }
    written, found, level = operation(tree, { op = "||", { op = "&&", term[1], term[2] }, otherwise })
  else
    written, found, level = operation(tree, term)
  end
  if wanted == "boolean" and (found == "number" or found == "handle") then
    written, level = written .. " ~= 0", COMPARISON
  elseif found ~= wanted then
    trouble.refuse("%s is a %s, where a %s is needed", written, found, wanted)
  end
  return level < (loosest or 0) and "(" .. written .. ")" or written
end

---@param tree btcpp.Tree
---@param term btcpp.Term
---@return btcpp.Node
function M.test(tree, term)
  return compose.condition(M.expression(tree, term, "boolean"))
end

---A `set`, or for `x := c ? a : b` a choice between two.
---@param tree btcpp.Tree
---@param name string
---@param value btcpp.Term
---@return btcpp.Node
function M.set(tree, name, value)
  if value.op == "?" then
    local first, second = M.set(tree, name, value[2]), M.set(tree, name, value[3])
    first.guard = M.test(tree, value[1])
    return { kind = "priority", children = { first, second } }
  end
  local wanted, slot = match(tree, { name = name }, value), tree.variable(name)
  local negated = value.op == "-" and not value[2] and value[1].literal
  slot.is_written = true
  if value.name then
    values.feed(tree.types, slot, slot_of(tree, value))
  elseif value.literal or negated then
    values.give(tree.types, slot, value.literal or ("-" .. negated), value.is_text and "text" or "script")
  end
  if value.is_text and types.respelling(slot, value.literal) then
    tree.note("%s", types.respelling(slot, value.literal))
  end
  return compose.set(slot.name, M.expression(tree, value, wanted))
end

---Parses a script. A name that nothing ever sets may be an enum of the C++ program.
---@param tree btcpp.Tree
---@param code string
---@return btcpp.Term[]
local function parse(tree, code)
  local function find_enums(term)
    local is_unset = term.name and not tree.is_known(term.name)
    if is_unset and enums.is_enum(tree, term.name) then
      tree.note("guessed that %s is an enum, and made it a symbol (set it, if it is an entry)", term.name)
      term.literal, term.hint, term.name = term.name, "symbol", nil
    elseif is_unset and enums.looks_like_one(term.name) then
      tree.note(
        "guessed that %s is an entry that the game sets (if it is an enum, write its number)",
        term.name
      )
    end
    for _, operand in ipairs(term) do
      find_enums(operand)
    end
    return term
  end
  return find_enums(parser.parse(code))
end

---@param tree btcpp.Tree
---@param code string
---@param attribute string that has it
---@return btcpp.Node
function M.condition(tree, code, attribute)
  local statements = parse(tree, code)
  if statements[2] then
    trouble.refuse "its condition has several statements"
  end
  return templates.scripted(M.test(tree, statements[1]), attribute)
end

---@param tree btcpp.Tree
---@param code string
---@param attribute string that has it
---@return btcpp.Node[] nodes one for each statement
function M.statements(tree, code, attribute)
  local nodes = {}
  for i, term in ipairs(parse(tree, code)) do
    local sign = (term.op or ""):match "^([-+*/:]?)=$"
    if not (sign and term[1].name) then
      trouble.refuse "its script has a statement that assigns nothing"
    end
    nodes[i] = M.set(tree, term[1].name, BINARY[sign] and { op = sign, term[1], term[2] } or term[2])
    templates.scripted(nodes[i], attribute)
  end
  return nodes
end

return M
