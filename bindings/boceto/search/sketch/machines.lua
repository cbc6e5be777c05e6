-- Sketches of machines as text, in the arrows and blocks of Mermaid and PlantUML: `A --> B : sensor, sensor`.
local failure = require "boceto.host.failure"
local ids = require "boceto.behaviour.ids"
local quoting = require "boceto.behaviour.quoting"
local statements = require "boceto.search.sketch.statements"
local vocabulary = require "boceto.search.sketch.words"

local M = {}

local TERMINAL = "[*]"

---The states and transitions of the top, of a block or of one of their regions.
---@class boceto.SketchLevel
---@field owner? table the state that its block is of
---@field block boceto.SketchLevel[] it and the other regions there
---@field outer? boceto.SketchLevel
---@field states table[]
---@field transitions table[]
---@field initial? table

---@class boceto.Sketching
---@field words boceto.SketchWords
---@field level boceto.SketchLevel the one being read
---@field levels table<table, boceto.SketchLevel> by state, the one that it is in
---@field named table<string, table> the states that can be named again
---@field blocks table<string, true> the keys of those that have a block
---@field sources table<string, true> the keys of those that start a statement
---@field count integer of states
---@field unmarked table<integer, true>
local Sketching = {}
Sketching.__index = Sketching

---@param word string
---@return string key, string name
local function key_of(word)
  local base, copy = word:match "^(.*%S)%s?#(%d+)$"
  local name = quoting.unquote(base or word, "`")
  return copy and copy ~= "1" and name .. "#" .. copy or name, name
end

---Whether a name that could be any is rather a mistyped arrow, label or list.
---@param word string
---@return boolean
local function is_garbled(word)
  local bare = quoting.mask(word)
  return (bare:find "^%?[%s,[]" or bare:find "[<>=]" or bare:find "%s[[|/}]" or bare:find "%s%-%-") ~= nil
end

---Starts a block, or the next region of one.
---@param owner? table
---@param outer? boceto.SketchLevel
---@param block boceto.SketchLevel[]
function Sketching:enter(owner, outer, block)
  self.level = { owner = owner, outer = outer, block = block, states = {}, transitions = {} }
  table.insert(block, self.level)
end

---@param name string
---@return table state
function Sketching:new_state(name)
  self.count = self.count + 1
  local state = { id = self.count, name = name }
  ids.loosen(state)
  return state
end

---The state that a word names, which is made on first mention.
---@param word string
---@return table
function Sketching:state_for(word)
  local key, name = key_of(word)
  local state, is_free = self.named[key], word:find "^%?" or self.blocks[key]
  if word == "" then
    failure.stopf("syntax", "a state is missing (write A --> B, with '?' for any state)")
  elseif word == "}" then
    failure.stopf("syntax", "'}' closes nothing (open a block with NAME {)")
  elseif is_free and (is_garbled(word) or self.words:seems_sensed(word:match "%sif%s+(.*)" or "")) then
    failure.stopf("syntax", "'%s' cannot be a state (%s)", word, vocabulary.ARROW)
  elseif not state then
    state = self:new_state(key)
    local role = not is_free and self.words:role(word, name)
    if role then
      state[role] = name
    end
    table.insert(self.level.states, state)
    self.levels[state], self.named[key] = self.level, word ~= "?" and state or nil
  end
  return state
end

---Stops unless a state is of the level that is being read.
---@param state table
function Sketching:expect_here(state)
  if self.levels[state] ~= self.level then
    local text = "'%s' is already drawn outside this block or region (write %s#2 for a second)"
    failure.stopf("invalid", text, state.name, state.name:match "^[^#]*")
  end
end

---Stops if a state is in another region of a block that is being read, which is nearly always a slip.
---@param state table
function Sketching:refuse_crossing(state)
  local own = self.levels[state] ---@type boceto.SketchLevel?
  while own do
    local open = self.level ---@type boceto.SketchLevel?
    while open and open.block ~= own.block do
      open = open.outer
    end
    if open and open ~= own then
      self:expect_here(state)
    end
    own = own.outer
  end
end

---@param state table
function Sketching:start_at(state)
  local level = self.levels[state]
  if level.initial and level.initial ~= state then
    local text = "both '%s' and '%s' are initial (keep one [*] arrow)"
    failure.stopf("invalid", text, level.initial.name, state.name)
  end
  level.initial = state
end

---@param from table
---@param to table
---@return table transition
function Sketching:join(from, to)
  local transition = { from = "#" .. from.id, to = "#" .. to.id }
  if self.levels[from] ~= self.levels[to] then
    transition.to = to -- whose path is known once its regions are
  end
  table.insert(self.levels[from].transitions, transition)
  return transition
end

---A state alone, or a chain of arrows whose last takes the label.
---@param chain boceto.SketchStatement
function Sketching:read_chain(chain)
  local function is_drawn(word)
    return self.named[key_of(word)] ~= nil or self.blocks[key_of(word)] ~= nil
  end
  local from
  for i, written in ipairs(chain) do
    local is_open = from ~= nil and not self.sources[key_of(written)]
    local word, trigger = statements.target(written, self.words, is_drawn, is_open)
    local state, label = word ~= TERMINAL and self:state_for(word) or nil, i == #chain and chain.label or nil
    if state then
      self:refuse_crossing(state)
    end
    if from and state then
      local transition = self:join(from, state)
      transition.on, transition.when, transition.description = statements.trigger(trigger, label, self.words)
    elseif trigger and not (from and word == TERMINAL) then
      local text = "'%s' is out of place (write it after a transition's target, as in A --> B %s)"
      failure.stopf("syntax", text, trigger, trigger)
    elseif state and chain[i - 1] == TERMINAL then
      self:start_at(state)
    elseif state and label then
      state.description = label
    end
    from = state
  end
end

---Gives the block that is being read to its state, or to the top.
---@param owner table
function Sketching:fill(owner)
  local block = self.level.block
  owner.regions, owner.states = block[2] and true, {}
  for i, level in ipairs(block) do
    local holder, initial =
      block[2] and self:new_state("Region " .. i) or owner, level.initial or level.states[1]
    if initial then
      initial.initial, self.unmarked[initial.id] = true, not level.initial or nil
    elseif block[2] then
      failure.stopf("syntax", "a region is empty (draw states on both sides of '--', or '?' for any)")
    end
    owner.states[i] = block[2] and holder
    holder.states, holder.transitions = level.states, level.transitions
  end
end

---Spells each target that is in another level than its source.
---@param top table
local function spell_targets(top)
  local paths, transitions = {}, {}
  local function survey(level, path)
    paths[level] = path
    table.move(level.transitions or {}, 1, #(level.transitions or {}), #transitions + 1, transitions)
    for _, state in ipairs(level.states or {}) do
      survey(state, path .. "/#" .. state.id)
    end
  end
  survey(top, "")
  for _, transition in ipairs(transitions) do
    transition.to = paths[transition.to] or transition.to
  end
end

---The machine that a sketch draws, in shorthand.
---@param lines string[] with no comments
---@param words boceto.SketchWords
---@return table top
---@return table<integer, true> unmarked the ids of the initial states that no `[*]` marks
function M.read(lines, words)
  local self = { words = words, levels = {}, named = {}, blocks = {}, sources = {}, count = 0, unmarked = {} }
  setmetatable(self, Sketching):enter(nil, nil, {})
  local steps, top = statements.of(lines, words), {}
  for _, step in ipairs(steps) do
    if step.opens and step.opens ~= "" then
      self.blocks[key_of(step.opens)] = true
    elseif step.chain then
      self.sources[key_of(step.chain[1])] = true
    end
  end
  for _, step in ipairs(steps) do
    local level = self.level
    words.line = step.line
    if step.opens then
      local state = self:state_for(step.opens)
      if state.states then
        failure.stopf("invalid", "'%s' has two blocks (make them one)", state.name)
      end
      self:expect_here(state)
      state.states = {}
      self:enter(state, level, {})
    elseif step.divides then
      self:enter(level.owner, level.outer, level.block)
    elseif step.closes then
      self:fill(assert(level.owner))
      self.level = assert(level.outer)
    else
      self:read_chain(assert(step.chain))
    end
  end
  self:fill(top)
  if not top.states[1] then
    words.line = 1
    failure.stop "the sketch is empty (write A --> B : sensor, with '?' for any state)"
  end
  spell_targets(top)
  return top, self.unmarked
end

return M
