-- Sketches as text, in the arrows of Mermaid and PlantUML: `A --> B : sensor, sensor`.
-- Those of trees are read by tree_sketch.lua.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local failure = require "boceto.failure"
local plain = require "boceto.plain"
local similarity = require "boceto.similarity"
local tables = require "boceto.tables"
local tree_sketch = require "boceto.tree_sketch"

local MAX_BYTES = 1 << 20
local ARROW, TERMINAL = "%f[-]%-+>", "[*]"

-- Lines that only frame a diagram, or comment on it.
local IGNORED = { "^stateDiagram$", "^stateDiagram%-v2$", "^direction %u%u$", "^@startuml", "^@enduml" }
local COMMENTS = { "^%s*['#]", "^%s*//", "^%s*```" }

---@class boceto.Sketching
---@field repo boceto.Repository
---@field states table[]
---@field transitions table[]
---@field named table<string, table> the states that can be named again
---@field initial? table
---@field root? table of a tree
---@field behaviours? string[] the library's names, once they are needed
---@field line integer

local Fault = {}

---@param code string
---@param format string
---@param ... any
local function fail(code, format, ...)
  error(setmetatable({ code = code, message = format:format(...) }, Fault))
end

---@param text string
---@return string
local function trim(text)
  return text:find "%S" and text:match "^%s*(.*%S)" or ""
end

---@param text string
---@param patterns string[]
---@return boolean
local function matches(text, patterns)
  for _, pattern in ipairs(patterns) do
    if text:find(pattern) then
      return true
    end
  end
  return false
end

---@param text string
---@return string
local function blank(text)
  return ("_"):rep(#text)
end

---Cuts at a pattern, except inside backticks, and trims the pieces.
---@param text string
---@param separator string
---@param most? integer pieces; the last has all the rest
---@return string[]
local function split(text, separator, most)
  local masked, pieces, start = text:gsub("`[^`]*`", blank), {}, 1
  if separator == "," then
    masked = masked:gsub("%([^()]*%)", blank)
  end
  while true do
    local first, last = masked:find(separator, start)
    if not first or #pieces + 1 == most then
      pieces[#pieces + 1] = trim(text:sub(start))
      return pieces
    end
    pieces[#pieces + 1], start = trim(text:sub(start, first - 1)), last + 1
  end
end

---@param declarations { name: string }[]
---@return string[]
local function names_of(declarations)
  return tables.map(declarations, function(declared)
    return declared.name
  end)
end

---Whether a name is of a basic behaviour, which wins, or of one in the library.
---@param sketch boceto.Sketching
---@param name string
---@return "action"|"use"
local function role_of(sketch, name)
  local actions = names_of(sketch.repo.model.actions)
  if tables.position(actions, name) then
    return "action"
  end
  local library = sketch.behaviours or sketch.repo:names()
  sketch.behaviours = library
  if not tables.position(library, name) then
    local known = table.move(library, 1, #library, #actions + 1, actions)
    local advice = name:find "[<>={}]" and "write a transition as A --> B : sensor"
      or "'?' stands for any state"
    fail("unknown", "no basic behaviour or library behaviour '%s'%s", name, failure.hint(name, known, advice))
  end
  return "use"
end

---The state that a word names, which is made on first mention.
---@param sketch boceto.Sketching
---@param word string
---@return table
local function state_for(sketch, word)
  if word == "" then
    fail("syntax", "a state is missing (write A --> B, with '?' for any state)")
  end
  local base, copy = word:match "^(.*%S)%s?#(%d+)$"
  local name = (base or word):match "^`(.*)`$" or base or word
  local key = copy and copy ~= "1" and name .. "#" .. copy or name
  local state = sketch.named[key]
  if not state then
    state = { id = #sketch.states + 1, name = key }
    if word:sub(1, 1) ~= "?" then
      state[role_of(sketch, name)] = name
    end
    sketch.states[state.id], sketch.named[key] = state, word ~= "?" and state or nil
  end
  return state
end

---@param name string
---@param sensors string[]
local function check_sensor(name, sensors)
  if not tables.position(sensors, name) then
    fail("unknown", "no sensor '%s'%s", name, failure.hint(name, sensors, "the game model lists them"))
  end
end

---@param expr? boceto.Expr
---@param sensors string[]
local function check_names(expr, sensors)
  if expr then
    if expr.op == "name" then
      check_sensor(expr.name, sensors)
    end
    check_names(expr[1], sensors)
    check_names(expr[2], sensors)
  end
end

---The condition for what follows a colon: sensors or conditions, with commas between.
---@param sketch boceto.Sketching
---@param label string
---@return string?
local function condition(sketch, label)
  local sensors, terms = names_of(sketch.repo.model.sensors), {}
  local pieces = split(label, ",")
  if not tables.position(sensors, label) and core.parse(label) then
    pieces = { label } -- any commas are those of min and max
  end
  for i, piece in ipairs(pieces) do
    if piece:find "^%d" and (pieces[i - 1] or ""):find "%f[%w_]%d+$" and label:find "%d,%d" then
      fail("syntax", "'%s' has a comma in a number (write a decimal point)", label)
    end
    if tables.position(sensors, piece) then
      terms[#terms + 1] = core.quote(piece)
    elseif piece ~= "" then
      local expr, message, code = core.parse(piece)
      if not expr then
        if core.guess(piece, sensors) then -- a mistyped name may have spaces
          check_sensor(piece, sensors)
        end
        fail(code or "syntax", "%s", message)
      end
      check_names(expr, sensors)
      terms[#terms + 1] = pieces[2] and piece:find "%f[%w]or%f[%W]" and "(" .. piece .. ")" or piece
    end
  end
  return terms[1] and table.concat(terms, " and ")
end

---@param sketch boceto.Sketching
---@param state table
local function start_at(sketch, state)
  if sketch.initial and sketch.initial ~= state then
    fail("invalid", "both '%s' and '%s' are initial (keep one [*] arrow)", sketch.initial.name, state.name)
  end
  sketch.initial = state
end

---A state alone, or a chain of arrows whose last takes the label.
---@param sketch boceto.Sketching
---@param statement string
local function read_statement(sketch, statement)
  local chain, label = table.unpack(split(statement, ":", 2))
  local words, from, transition = split(chain, ARROW), nil, nil
  for i, word in ipairs(words) do
    local state = word ~= TERMINAL and state_for(sketch, word) or nil
    transition = from and state and { from = "#" .. from.id, to = "#" .. state.id } or nil
    sketch.transitions[#sketch.transitions + 1] = transition
    if state and words[i - 1] == TERMINAL then
      start_at(sketch, state)
    end
    from = state
  end
  if transition and label then
    transition.when = condition(sketch, label)
  elseif from and label and not words[2] then
    from.description = label
  end
end

---@param sketch boceto.Sketching
---@param text string
local function read_tree(sketch, text)
  sketch.root = tree_sketch.read(text, {
    fail = fail,
    reach = function(line)
      sketch.line = line
    end,
    condition = function(label)
      return condition(sketch, label)
    end,
    leaf = function(name)
      local model = sketch.repo.model
      if
        tables.position(names_of(model.sensors), name) and not tables.position(names_of(model.actions), name)
      then
        return { condition = core.quote(name) }
      end
      return { [role_of(sketch, name)] = name }
    end,
  })
end

---@param sketch boceto.Sketching
---@param text string
local function read(sketch, text)
  if #text > MAX_BYTES then
    fail("limit", "the sketch is longer than %d bytes (draw less)", MAX_BYTES)
  end
  text = assert(core.normalise(text)):gsub("\u{A0}", " "):gsub("\u{2192}", "-->")
  local lines = {}
  for line in text:gmatch "[^\n]*" do
    lines[sketch.line] = matches(line, COMMENTS) and "" or split(line, "%%%%", 2)[1]
    sketch.line = sketch.line + 1
  end
  text = table.concat(lines, "\n")
  if tree_sketch.is_tree(text) then
    return read_tree(sketch, text)
  end
  for number, line in ipairs(lines) do
    sketch.line = number
    for _, statement in ipairs(split(line, ";")) do
      if statement ~= "" and not matches(statement, IGNORED) then
        read_statement(sketch, statement)
      end
    end
  end
  if not sketch.states[1] then
    sketch.line = 1
    fail("invalid", "the sketch is empty (write A --> B : sensor, with '?' for any state)")
  end
end

---@param sketch boceto.Sketching
---@return boceto.Behaviour
local function build(sketch)
  if sketch.root then
    return behaviours.tree { name = "Sketch", root = sketch.root }
  end
  local initial = sketch.initial or sketch.states[1]
  initial.initial = true
  return behaviours.machine { name = "Sketch", states = sketch.states, transitions = sketch.transitions }
end

---The lines noted for a sketch's parts would be those of a script, and not of its text.
---@param part table
local function forget_lines(part)
  core.lines[part] = nil
  for _, value in pairs(part) do
    if type(value) == "table" then
      forget_lines(value)
    end
  end
end

---@class boceto.Repository
local Repository = require("boceto.repository").Repository

---Reads text as a machine or a tree to search with, and checks its names against the repository.
---
---    repo:sketch "Go To Center --> ? : closestToBall"
---    repo:sketch "priority([canKick] Kick, ?)"
---@param text string
---@param options? { file?: string } what messages call the text; by default "sketch"
---@return boceto.Behaviour? sketch, string? message, string? code
function Repository:sketch(text, options)
  failure.expect("the sketch", text, "string")
  local file = failure.options(options, { "file" }).file or "sketch"
  local sketch = { repo = self, states = {}, transitions = {}, named = {}, line = 1 }
  local decoded, message, code = plain.text(text, file)
  if not decoded then
    return nil, message, code
  end
  local ok, fault = pcall(read, sketch, decoded)
  if getmetatable(fault) == Fault then
    ---@cast fault -nil
    return nil, ("%s:%d: %s"):format(file, sketch.line, fault.message), fault.code
  elseif not ok then
    error(fault, 0)
  end
  local drawn = build(sketch)
  forget_lines(drawn)
  core.files[drawn], similarity.sketches[drawn] = file, self
  similarity.unstarted[drawn] = not sketch.initial or nil
  return drawn
end
