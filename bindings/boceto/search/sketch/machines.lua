-- Sketches of machines as text, in the arrows of Mermaid and PlantUML: `A --> B : sensor, sensor`.
local failure = require "boceto.host.failure"
local grammar = require "boceto.search.sketch.grammar"
local ids = require "boceto.behaviour.ids"
local quoting = require "boceto.behaviour.quoting"

local M = {}

local TERMINAL = "[*]"

---@class boceto.Sketching
---@field words boceto.SketchWords
---@field states table[]
---@field transitions table[]
---@field named table<string, table> the states that can be named again
---@field initial? table

---The state that a word names, which is made on first mention.
---@param sketch boceto.Sketching
---@param word string
---@return table
local function state_for(sketch, word)
  if word == "" then
    failure.stopf("syntax", "a state is missing (write A --> B, with '?' for any state)")
  end
  local base, copy = word:match "^(.*%S)%s?#(%d+)$"
  local name = quoting.unquote(base or word, "`")
  local key = copy and copy ~= "1" and name .. "#" .. copy or name
  local state = sketch.named[key]
  if not state then
    state = { id = #sketch.states + 1, name = key }
    ids.loosen(state)
    if word:sub(1, 1) ~= "?" then
      state[sketch.words:role(name)] = name
    end
    sketch.states[state.id], sketch.named[key] = state, word ~= "?" and state or nil
  end
  return state
end

---@param sketch boceto.Sketching
---@param state table
local function start_at(sketch, state)
  if sketch.initial and sketch.initial ~= state then
    local text = "both '%s' and '%s' are initial (keep one [*] arrow)"
    failure.stopf("invalid", text, sketch.initial.name, state.name)
  end
  sketch.initial = state
end

---A state alone, or a chain of arrows whose last takes the label.
---@param sketch boceto.Sketching
---@param words boceto.SketchStatement
local function read_statement(sketch, words)
  local label, from, transition = words.label, nil, nil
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
    transition.when = sketch.words:condition(label)
  elseif from and label and not words[2] then
    from.description = label
  end
end

---The states and transitions that a sketch draws, in shorthand.
---@param lines string[] with no comments
---@param words boceto.SketchWords
---@return table[] states, table[] transitions
---@return boolean started whether `[*]` marks the initial state
function M.read(lines, words)
  local sketch = { words = words, states = {}, transitions = {}, named = {} }
  for number, line in ipairs(lines) do
    words.line = number
    for _, statement in ipairs(grammar.statements:match(line)) do
      read_statement(sketch, statement)
    end
  end
  local initial = sketch.initial or sketch.states[1]
  if not initial then
    words.line = 1
    failure.stop "the sketch is empty (write A --> B : sensor, with '?' for any state)"
  end
  initial.initial = true
  return sketch.states, sketch.transitions, sketch.initial ~= nil
end

return M
