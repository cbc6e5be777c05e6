-- Sketches of trees as text: `priority([canKick] Kick, sequence(Walk, ?))`.
local failure = require "boceto.host.failure"
local grammar = require "boceto.behaviour.text.grammar"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

local MAX_DEPTH = 100
local EXAMPLE = "write a tree as selector([sensor] A, sequence(B, ?))"

---A node with a stand-in for each field that it cannot go without, since search ignores those.
---@param kind string
---@param given table
---@return table? node nil if a field has none
local function stand_in(kind, given)
  local node = tables.copy(given, { kind = kind })
  for _, field in ipairs(schema.fields[kind]) do
    if node[field.name] == nil and schema.needs(kind, field) then
      if field.stand_in == nil then
        return nil
      end
      node[field.name] = field.stand_in
    end
  end
  return node
end

---What each word before a bracket makes.
local KINDS = { ["?"] = { kind = "foreign", type = "?" }, map = { kind = "map" } }
for _, spelling in ipairs(schema.spellings) do
  local given = tables.copy(spelling.implies)
  if spelling.also then
    given[spelling.field], given[spelling.also] = spelling.sample, spelling.sample
  end
  KINDS[spelling.key] = spelling.kind ~= "machine" and stand_in(spelling.kind, given) or nil
end
local BRANCHES, MODES = schema.of_class "branch", assert(schema.field("sequence", "mode")).words or {}

---@class boceto.TreeReader
---@field text string
---@field at integer
---@field words boceto.SketchWords
local Reader = {}
Reader.__index = Reader

---Whether a sketch is of a tree: it has no arrow, and starts with a guard or with words and a bracket.
---@param text string
---@return boolean
function M.is_tree(text)
  local head = text:match "^[%s%a?]*%(" or ""
  local starts = head:find "[%a?]%($" or KINDS[head:match "%f[%a?]([%a?]+) %($"] or text:find "^%s*%[[^*]"
  return starts ~= nil and not grammar.has_arrow:match(text)
end

---@return boceto.SketchItem? item nil at the end
function Reader:next()
  local item
  item, self.at = grammar.item:match(self.text, self.at)
  self.words.line = self.words.line + select(2, item.gap:gsub("\n", ""))
  return (item.guard or item.word or item.stray) and item
end

---@param word string a kind, perhaps after a mode
---@return table
local function node_of(word)
  local mode, kind = word:match "^(%a+) +(%a+)$"
  if mode and not (tables.position(MODES, mode) and BRANCHES[kind]) or not KINDS[kind or word] then
    local hint = failure.hint(word, tables.keys(KINDS), "put a name that has brackets in backticks")
    failure.stopf("unknown", "no kind of node '%s'%s", word, hint)
  elseif mode and not schema.field(kind, "mode") then
    failure.stopf("invalid", "a %s node has no modes (leave out '%s')", kind, mode)
  end
  return tables.copy(KINDS[kind or word], { mode = mode })
end

---Reads what follows `word(`, up to the closing bracket.
---@param word string
---@param depth integer
---@return table node, boceto.SketchItem closing
function Reader:branch(word, depth)
  local node, children, line = node_of(word), {}, self.words.line
  local item = self:next()
  while item and item.stray ~= ")" do
    children[#children + 1] = self:node(item, depth + 1)
    item = self:next()
  end
  if not item then
    self.words.line = line
    failure.stopf("syntax", "'%s(' is never closed (add a ')')", word)
  end
  if schema.kinds[node.kind].most ~= 0 then
    node.children = (children[1] or word == "?") and children or { node_of "?" }
  elseif children[1] then
    failure.stopf("invalid", "'%s' is a leaf (write %s())", word, word)
  end
  return node, assert(item)
end

---@param item boceto.SketchItem
---@param depth integer
---@return table
function Reader:node(item, depth)
  if depth > MAX_DEPTH then
    failure.stopf("limit", "the sketch is more than %d nodes deep (draw less)", MAX_DEPTH)
  elseif item.stray then
    failure.stopf("syntax", "'%s' is out of place (%s)", item.stray, EXAMPLE)
  end
  local guard
  if item.guard then
    local when, own = self.words:condition(item.guard)
    guard = { condition = when or "true", description = own }
  end
  local word, last = item.word, item
  if not word then
    return guard
  end
  local node
  if item.opens then
    node, last = self:branch(word, depth)
  else
    node = word == "?" and node_of "?" or self.words:leaf(word)
  end
  node.guard = guard
  if last.crowded then
    failure.stopf("syntax", "a comma is missing after '%s' (%s)", word, EXAMPLE)
  end
  return node
end

---The root that a sketch draws, in shorthand.
---@param text string with no comments
---@param words boceto.SketchWords
---@return table
function M.read(text, words)
  local reader = setmetatable({ text = text, at = 1, words = words }, Reader)
  local root = reader:node(assert(reader:next()), 1)
  if reader:next() then
    failure.stopf("syntax", "more follows the tree's root (put it all in one sequence or selector)")
  end
  return root
end

return M
