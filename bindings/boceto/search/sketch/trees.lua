-- Sketches of trees as text: `priority([canKick] Kick, sequence(Walk, ?))`.
local cutting = require "boceto.search.sketch.cutting"
local failure = require "boceto.host.failure"
local quoting = require "boceto.behaviour.quoting"
local spellings = require "boceto.behaviour.node_shorthand"
local tables = require "boceto.host.tables"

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

---@class boceto.TreeReader
---@field text string
---@field masked string the same with quoted names blanked
---@field at integer
---@field words boceto.SketchWords
local Reader = {}
Reader.__index = Reader

---Whether a sketch is of a tree: it has no arrow, and starts with a guard or with words and a bracket.
---@param text string
---@return boolean
function M.is_tree(text)
  local masked = cutting.mask(text)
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
  self.at, self.words.line = last + 1, self.words.line + select(2, taken:gsub("\n", ""))
  return taken
end

---@param word string a kind, perhaps after a mode
---@return table
local function node_of(word)
  local mode, kind = word:match "^(%a+) +(%a+)$"
  if mode and not (tables.position(MODES, mode) and BRANCHES[kind]) or not KINDS[kind or word] then
    local hint = failure.hint(word, tables.keys(KINDS), "put a name that has brackets in backticks")
    failure.stopf("unknown", "no kind of node '%s'%s", word, hint)
  end
  return tables.copy(KINDS[kind or word], { mode = mode })
end

---Reads what follows `word(`, up to the closing bracket.
---@param word string
---@param depth integer
---@return table
function Reader:branch(word, depth)
  local node, children, line = node_of(word), {}, self.words.line
  while not self:take "[%s,;]*%)" do
    self:take "[%s,;]*"
    if self.at > #self.text then
      self.words.line = line
      failure.stopf("syntax", "'%s(' is never closed (add a ')')", word)
    end
    children[#children + 1] = self:node(depth + 1)
  end
  if BRANCHES[node.kind] or spellings.WRAPPERS[node.kind] then
    node.children = (children[1] or word == "?") and children or { node_of "?" }
  elseif children[1] then
    failure.stopf("invalid", "'%s' is a leaf (write %s())", word, word)
  end
  return node
end

---@param depth integer
---@return table
function Reader:node(depth)
  if depth > MAX_DEPTH then
    failure.stopf("limit", "the sketch is more than %d nodes deep (draw less)", MAX_DEPTH)
  end
  local label = self:take "%[[^][\n]*%]"
  local when = label and (self.words:condition(label:match "^%[[%s?]*(.*)%]$":match "^.*%S" or "") or "true")
  local word = assert(self:take "[^][(),;\n]*"):match "%S.*"
  word = word and word:match "^.*%S"
  if not word then
    if not when then
      failure.stopf("syntax", "'%s' is out of place (%s)", self.text:sub(self.at, self.at), EXAMPLE)
    end
    return { condition = when }
  end
  local node = self:take "%(" and self:branch(word, depth)
    or word == "?" and node_of "?"
    or self.words:leaf(quoting.unquote(word, "`"))
  node.guard = when
  if not (self.masked:find("^[ \t]*[\n,;)]", self.at) or self.masked:find("^%s*$", self.at)) then
    failure.stopf("syntax", "a comma is missing after '%s' (%s)", word, EXAMPLE)
  end
  return node
end

---The root that a sketch draws, in shorthand.
---@param text string with no comments
---@param words boceto.SketchWords
---@return table
function M.read(text, words)
  local reader = setmetatable({ text = text, masked = cutting.mask(text), at = 1, words = words }, Reader)
  reader:take "%s*"
  local root = reader:node(1)
  reader:take "[%s,;]*"
  if reader.at <= #text then
    failure.stopf("syntax", "more follows the tree's root (put it all in one sequence or selector)")
  end
  return root
end

return M
