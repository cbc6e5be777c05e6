-- Sketches of trees as text: `priority([canKick] Kick, sequence(Walk, ?))`.
local failure = require "boceto.failure"
local spellings = require "boceto.spellings"
local tables = require "boceto.tables"

local M = {}

local MAX_DEPTH = 100
local EXAMPLE = "write a tree as selector([sensor] A, sequence(B, ?))"

---What each word before a bracket makes. Search ignores the options that a kind cannot go without.
local KINDS = {
  ["?"] = { kind = "foreign", type = "?" },
  sequence = { kind = "sequence" },
  selector = { kind = "selector" },
  priority = { kind = "priority" },
  parallel = { kind = "parallel" },
  map = { kind = "map" },
  invert = { kind = "map", success = "failure", failure = "success" },
  always = { kind = "map", success = "success", failure = "success" },
  loop = { kind = "loop" },
  retry = { kind = "loop", stop = "success" },
  timeout = { kind = "timeout", duration = 0 },
  cooldown = { kind = "cooldown", duration = 0 },
  limit = { kind = "limit", times = 1 },
  scope = { kind = "scope" },
  wait = { kind = "wait", duration = 0 },
  result = { kind = "result", status = "success" },
  set = { kind = "set", variable = "?", value = 0 },
  send = { kind = "send", message = "?" },
  receive = { kind = "receive", message = "?" },
}
local BRANCHES = { sequence = true, selector = true, priority = true, parallel = true }
local MODES = { "reactive", "pipeline", "memory", "rotate", "random", "static", "patient" }

---What the reader asks of the repository's side.
---@class boceto.TreeWords
---@field leaf fun(name: string): table
---@field condition fun(label: string): string?
---@field fail fun(code: string, format: string, ...: any)
---@field reach fun(line: integer) says which line is being read

---@class boceto.TreeReader
---@field text string
---@field masked string the same with quoted names blanked, so that their punctuation is not syntax
---@field at integer
---@field line integer
---@field words boceto.TreeWords
local Reader = {}
Reader.__index = Reader

---@param text string
---@return string
local function mask(text)
  return (text:gsub("`[^`\n]*`", function(name)
    return ("_"):rep(#name)
  end))
end

---Whether a sketch is of a tree: it has no arrow, and starts with a guard or with words and a bracket.
---@param text string
---@return boolean
function M.is_tree(text)
  local masked = mask(text)
  local head = masked:match "^[%s%a?]*%(" or ""
  return not masked:find "%->"
      and (head:find "[%a?]%($" or KINDS[head:match "(%S+) %($"] or masked:find "^%s*%[[^*]")
      and true
    or false
end

---Consumes what a pattern matches here, and returns it.
---@param pattern string
---@return string?
function Reader:take(pattern)
  local first, last = self.masked:find("^" .. pattern, self.at)
  if not first then
    return nil
  end
  local taken = self.text:sub(first, last)
  self.at, self.line = last + 1, self.line + select(2, taken:gsub("\n", ""))
  self.words.reach(self.line)
  return taken
end

---@param word string a kind, perhaps after a mode
---@return table
function Reader:kind(word)
  local mode, kind = word:match "^(%a+) +(%a+)$"
  local node = { mode = mode }
  if mode and not (tables.position(MODES, mode) and BRANCHES[kind]) or not KINDS[kind or word] then
    local hint = failure.hint(word, tables.keys(KINDS), "put a name that has brackets in backticks")
    self.words.fail("unknown", "no kind of node '%s'%s", word, hint)
  end
  for field, value in pairs(KINDS[kind or word]) do
    node[field] = value
  end
  return node
end

---Reads what follows `word(`, up to the closing bracket.
---@param word string
---@param depth integer
---@return table
function Reader:branch(word, depth)
  local node, children, line = self:kind(word), {}, self.line
  while not self:take "[%s,;]*%)" do
    self:take "[%s,;]*"
    if self.at > #self.text then
      self.words.reach(line)
      self.words.fail("syntax", "'%s(' is never closed (add a ')')", word)
    end
    children[#children + 1] = self:node(depth + 1)
  end
  if BRANCHES[node.kind] or spellings.WRAPPERS[node.kind] then
    node.children = (children[1] or word == "?") and children or { self:kind "?" }
  elseif children[1] then
    self.words.fail("invalid", "'%s' is a leaf (write %s())", word, word)
  end
  return node
end

---@param depth integer
---@return table
function Reader:node(depth)
  if depth > MAX_DEPTH then
    self.words.fail("limit", "the sketch is more than %d nodes deep (draw less)", MAX_DEPTH)
  end
  local label = self:take "%[[^][\n]*%]"
  local when = label and (self.words.condition(label:match "^%[[%s?]*(.*)%]$":match "^.*%S" or "") or "true")
  local word = assert(self:take "[^][(),;\n]*"):match "%S.*"
  word = word and word:match "^.*%S"
  if not word then
    return when and { condition = when }
      or self.words.fail("syntax", "'%s' is out of place (%s)", self.text:sub(self.at, self.at), EXAMPLE)
  end
  local node = self:take "%(" and self:branch(word, depth)
    or word == "?" and self:kind "?"
    or self.words.leaf(word:match "^`(.*)`$" or word)
  node.guard = when
  if not (self.masked:find("^[ \t]*[\n,;)]", self.at) or self.masked:find("^%s*$", self.at)) then
    self.words.fail("syntax", "a comma is missing after '%s' (%s)", word, EXAMPLE)
  end
  return node
end

---The root that a sketch draws, in shorthand.
---@param text string with no comments
---@param words boceto.TreeWords
---@return table
function M.read(text, words)
  local reader = setmetatable({ text = text, masked = mask(text), at = 1, line = 1, words = words }, Reader)
  reader:take "%s*"
  local root = reader:node(1)
  reader:take "[%s,;]*"
  if reader.at <= #text then
    words.fail("syntax", "more follows the tree's root (put it all in one sequence or selector)")
  end
  return root
end

return M
