-- Takes states to another level of their machine, and keeps how it runs.
--
-- The composites that they leave or come into are the *chain*. The machine runs as it did if no state of
-- the chain has steps or a history that counts, each state tests the same transitions in the same order,
-- whatever entered the chain lands where it did, and the level around the chain ends when it did.
local actives = require "boceto.behaviour.actives"
local charts = require "boceto.behaviour.relocation_charts"
local core = require "boceto.core"
local exits = require "boceto.behaviour.exits"
local expressions = require "boceto.behaviour.expressions"
local flattening = require "boceto.behaviour.flattening"
local levels = require "boceto.behaviour.levels"
local mentions = require "boceto.behaviour.mentions"
local tables = require "boceto.host.tables"

local M = {}

local label = levels.label
local CHANGE = "this changes how it runs: "
local OUTCOMES = { succeeded = "success", failed = "failure" }

---@class boceto.Relocation
---@field exits boceto.Exits
---@field remarks boceto.Remarks
---@field states boceto.State[] siblings
---@field to boceto.Level
---@field dissolves? boolean the composite that they leave goes
---@field position? integer where they have to arrive, if that matters
---@field is_of_regions boolean
---@field deepened boceto.State[] the shallow markers that have to become deep
---@field from boceto.Level
---@field common boceto.Level the innermost that holds them before and after
---@field left boceto.State[] the outermost first
---@field entered boceto.State[] likewise
---@field composites boceto.State[] both of those
---@field chain table<table, true>
---@field may_cross? boolean the border of a region, if it is forced
---@field crosses boolean it does, so nothing is worked out, and it cannot be made with `make`
---@field moved table<boceto.State, true>
---@field package initials table<table, boceto.State> as they will be
local Move = {}
Move.__index = Move

---@param text? string
---@return string? question the first that an expression asks about its state
local function question_in(text)
  local found = expressions.find(text and text:find "%(" and core.parse(text) or nil, function(part)
    return part.op == "elapsed" or OUTCOMES[part.op]
  end)
  return found and found.op .. "()"
end

---What an exit's condition or steps ask about the state that it leaves, if anything.
---@param exit boceto.Exit
---@return string?
function M.question(exit)
  local found = question_in(exit.when)
  for _, step in ipairs(exit.transition.actions) do
    for _, part in ipairs { step, step.guard } do
      mentions.each_expression(part, function(text)
        found = found or question_in(text)
      end)
    end
  end
  return found
end

---A condition of a composite, for while it is in a state with this `final`.
---@param expr boceto.Expr
---@param final? string
---@return boceto.Expr
local function given(expr, final)
  return expressions.replace(expr, function(part)
    if OUTCOMES[part.op] then
      return { op = "constant", value = OUTCOMES[part.op] == final }
    elseif part.op == "not" then
      local a = given(part[1], final)
      return a.op == "constant" and { op = "constant", value = not a.value } or { op = "not", a }
    elseif part.op == "and" or part.op == "or" then
      local a, b, decisive = given(part[1], final), given(part[2], final), part.op == "or"
      if b.op == "constant" then
        a, b = b, a
      end
      return a.op ~= "constant" and { op = part.op, a, b } or a.value == decisive and a or b
    end
  end)
end

---The event that a condition waits for, as `on` would. With no game model, any name may be one.
---@param expr boceto.Expr
---@param model? boceto.Model
---@return string?
local function awaited(expr, model)
  local sensors, messages =
    tables.by_name(model and model.sensors or {}), tables.by_name(model and model.messages or {})
  local function is_event(part)
    return part.op == "name" and (not model or (sensors[part.name] or {}).event or messages[part.name])
  end
  local function conjunct(part)
    return part.op == "and" and (conjunct(part[1]) or conjunct(part[2])) or is_event(part) and part.name
  end
  local name = conjunct(expr)
  local other = expressions.find(expr, function(part)
    return model and is_event(part) and part.name ~= name
  end)
  return not other and name or nil
end

---A composite's exit as one of its states would test it; nil if it cannot fire from there.
---@param exit boceto.Exit
---@param state boceto.State
---@return boceto.Exit?
function Move:seen_from(exit, state)
  local copy, parsed = tables.copy(exit), exit.when and core.parse(exit.when)
  local function is_outcome(part)
    return OUTCOMES[part.op]
  end
  copy.inside = nil -- the composite has no steps, so it may as well be left
  if parsed and expressions.find(parsed, is_outcome) then
    local known, home = given(parsed, state.final), flattening.home(self.exits.behaviour)
    local event = not exit.transition.on and awaited(known, home and home.model)
    if event and event ~= awaited(parsed, home and home.model) then -- it would get a step of its own
      known = { op = "or", type = "boolean", known, { op = "constant", type = "boolean", value = false } }
    end
    copy.when = known.op ~= "constant" and expressions.text(known) or nil
    return (copy.when or known.value) and copy or nil
  end
  return copy
end

---Hands some exits of a composite down to one of its states.
---@param list boceto.Exit[]
---@param composite boceto.State
---@param state boceto.State
---@param into boceto.Exit[] gains them
function Move:hand_down(list, composite, state, into)
  for _, exit in ipairs(list) do
    local seen = self:seen_from(exit, state)
    local question = seen and M.question(seen)
    if question then
      local text = CHANGE .. "%s in %s is no longer about '%s', but about a state that was in it"
      local title = self.exits:title(exit.transition)
      self.remarks.object(exit.transition, "ask a variable instead", text, question, title, label(composite))
    end
    into[#into + 1] = seen
  end
end

---A "*" that leads to a state will spare the composite that it goes into, so its other states take that over.
---@param composite boceto.State
---@param state boceto.State
function Move:spare(composite, state)
  local kept, lowered = {}, {}
  for _, exit in ipairs(self.exits.of[composite]) do
    local is_lowered = self.exits:is_any(exit.transition) and self.exits:within(self.from, exit.to) == state
    table.insert(is_lowered and lowered or kept, exit)
    if lowered[1] and not is_lowered then
      local text = CHANGE .. "%s is now tested before %s"
      local first, second = self.exits:titles(exit.transition, lowered[1].transition)
      self.remarks.object(exit.transition, "put them in that order first", text, first, second)
    end
  end
  for _, inner in ipairs(lowered[1] and levels.without_markers(composite.states) or {}) do
    local list = {}
    self:hand_down(lowered, composite, inner, list)
    self.exits.of[inner], self.exits.heirs[composite] = tables.append(list, self.exits.of[inner]), true
  end
  self.exits.of[composite] = kept
end

---Takes from a state's exits one that a composite around it will test.
---@param state boceto.State
---@param exit boceto.Exit
function Move:give_up(state, exit)
  local list, title, question = self.exits.of[state], self.exits:title(exit.transition), M.question(exit)
  for i, own in ipairs(question and {} or list) do
    if exits.alike(own, exit) then
      if i > 1 then
        local text = CHANGE .. "'%s' now tests %s before %s"
        local first, second = self.exits:titles(exit.transition, list[1].transition)
        self.remarks.object(own.transition, "put them in that order first", text, label(state), first, second)
      end
      self.exits.covered[table.remove(list, i).transition] = exit.transition
      return
    end
  end
  local way_out = "write that transition for the states inside instead"
  self.remarks.object(exit.transition, way_out, CHANGE .. "%s now applies to '%s' too", title, label(state))
end

---Has a state test what it did: it takes the exits of what it leaves, and gives up those of what it enters.
---@param state boceto.State
function Move:carry_exits(state)
  local list = {}
  for i, composite in ipairs(self.left) do
    self:hand_down(self.exits.of[composite], composite, self.left[i + 1] or state, list)
  end
  self.exits.of[state] = tables.append(list, self.exits.of[state])
  for i, composite in ipairs(self.entered) do
    self:spare(composite, state)
    for _, exit in ipairs(self.exits.of[composite]) do
      local seen = self:seen_from(exit, self.entered[i + 1] or state)
      if seen then
        self:give_up(state, seen)
      end
    end
  end
end

---Where entering a level leads, once past the chain, and the first state on the way that has a history.
---@param level boceto.Level
---@param initials table<table, boceto.State>
---@return boceto.State landing, boceto.State? remembering
function Move:landing(level, initials)
  local state = level --[[@as boceto.State]]
  local remembering
  while (self.chain[state] or rawequal(state, self.common)) and initials[state] do
    remembering = remembering or self.chain[state] and state.history and state or nil
    state = initials[state]
  end
  return state, remembering
end

---Chooses initial states, so that the level around the chain starts where it did.
---@return table<table, boceto.State> old
function Move:choose_initials()
  local old = { [self.common] = levels.initial(self.common) }
  for composite in pairs(self.chain) do
    old[composite] = levels.initial(composite)
  end
  local new, start = tables.copy(old), self:landing(self.common, old)
  if self.moved[old[self.from]] then
    new[self.from] = nil
    for _, state in ipairs(levels.without_markers(self.from.states)) do
      new[self.from] = new[self.from] or not self.moved[state] and state or nil
    end
  end
  new[self.to] = new[self.to] or not self.to.states[1] and levels.without_markers(self.states)[1] or nil
  for i = 0, self.moved[start] and #self.entered or -1 do
    new[self.entered[i] or self.common] = self.entered[i + 1] or start
  end
  self.initials = new
  return old
end

---@param level boceto.Level
function Move:object_to_history(level)
  local text = CHANGE .. "the history of %s no longer returns to the same states"
  local name = self.exits.holders[level] and ("'%s'"):format(label(level --[[@as boceto.State]]))
  self.remarks.object(level, "remove that history first", text, name or "the machine")
end

---Where a transition must lead, to land where entering a level did.
---@param level boceto.Level
---@param old table<table, boceto.State>
---@return boceto.State
function Move:entrance(level, old)
  local before, remembered = self:landing(level, old)
  local after, remembering = self:landing(level, self.initials)
  if (remembered or remembering) and not (rawequal(level, self.common) and level.history) then
    self:object_to_history(remembered or remembering --[[@as boceto.State]])
  end
  if before ~= after and self.chain[before] then
    local text = CHANGE .. "entering '%s', which was empty, now enters '%s'"
    self.remarks.object(before, "group the state instead", text, label(before), label(after))
  end
  return before ~= after and before or level --[[@as boceto.State]]
end

---Has all that enters the chain land where it did.
function Move:keep_entrances()
  local old = not self.is_of_regions and self:choose_initials()
  if old then
    self:entrance(self.common, old)
  end
  for _, composite in ipairs(self.composites) do
    if composite.entry[1] or composite.exit[1] then
      local text = CHANGE .. "the entry and exit steps of '%s' %s"
      local fate = composite == self.from and #self.states == #composite.states and "no longer run"
      local way_out = "move them to its states or to transitions"
      self.remarks.object(composite, way_out, text, label(composite), fate or "run at other times")
    end
    if old and self.common.history == "shallow" and composite.history ~= "shallow" then
      self:object_to_history(self.common)
    end
  end
  local function follow(target)
    local first = self.dissolves and rawequal(target, self.from) and levels.without_markers(self.states)[1]
    return self.chain[target] and (old and self:entrance(target, old) or first) or target
  end
  self.exits:each(function(exit)
    exit.to, exit.also = follow(exit.to), tables.map(exit.also, follow)
  end)
end

---Objects to a move that alters what is asked of the chain.
function Move:keep_questions()
  local asker, asked = actives.asking(self.exits.behaviour, self.chain, self.dissolves)
  if asker and asked then
    local text = CHANGE .. "active('%s') no longer holds at the same times"
    self.remarks.object(asker, "ask about its states instead", text, label(asked))
  end
end

---Works out the move, and objects to what it cannot keep. Only the exits change.
---@param move { exits: boceto.Exits, remarks: boceto.Remarks, states: boceto.State[], to: boceto.Level, dissolves?: boolean, may_cross?: boolean }
---@return boceto.Relocation
function M.plan(move)
  local self, holders = setmetatable(move, Move), move.exits.holders --[[@as boceto.Relocation]]
  self.from, self.left, self.entered, self.chain, self.moved = holders[self.states[1]], {}, {}, {}, {}
  self.common = self.from
  while not (rawequal(self.common, self.to) or self.exits:within(self.common, self.to)) do
    self.common = holders[self.common]
  end
  for list, level in pairs { [self.left] = self.from, [self.entered] = self.to } do
    while not rawequal(level, self.common) do
      table.insert(list, 1, level)
      self.chain[level], level = true, holders[level]
    end
  end
  for _, state in ipairs(self.states) do
    self.moved[state] = true
  end
  self.composites, self.initials, self.deepened = tables.append(tables.copy(self.left), self.entered), {}, {}
  local is_of_regions = charts.is_of_regions(self)
  self.is_of_regions, self.crosses = is_of_regions or false, is_of_regions == nil
  if self.crosses then
    return self
  elseif self.is_of_regions then
    charts.keep_regions(self, M.question)
  end
  self:keep_questions()
  self:keep_entrances()
  charts.keep_markers(self)
  for _, state in ipairs(levels.without_markers(self.states)) do
    self:carry_exits(state)
    local was, will = (self.left[1] or state).final, self.entered[1]
    if will and will.final ~= was and not self.is_of_regions then
      local text = CHANGE .. "entering '%s' %s ends the level around '%s' with %s"
      local way_out, how = "leave final states where they are", was and "no longer" or "now"
      self.remarks.object(state, way_out, text, label(state), how, label(will), was or will.final)
    end
  end
  return self
end

---Moves the states. Their transitions are still to be written.
---@param position integer among the states that they join
function Move:make(position)
  local staying, arriving = {}, {}
  for _, state in ipairs(self.from.states) do
    table.insert(self.moved[state] and arriving or staying, state)
  end
  tables.become(self.from.states, staying)
  table.move(self.to.states, position, #self.to.states, position + #arriving)
  table.move(arriving, 1, #arriving, position, self.to.states)
  for _, state in ipairs(arriving) do
    self.exits.holders[state], state.initial = self.to, nil
    if not (self.entered[1] or state.marker or self.is_of_regions) and state.final ~= self.left[1].final then
      state.final = self.left[1].final
      local text = state.final and "'%s' is now final, as '%s' is" or "'%s' is no longer final: it ended '%s'"
      self.remarks.note(text, label(state), label(self.left[state.final and 1 or #self.left]))
    end
  end
  self.to.regions = self.is_of_regions or nil
  for _, marker in ipairs(self.deepened) do
    marker.marker = "deep"
    self.remarks.note("the marker '%s' is now deep, so that it returns to the same states", label(marker))
  end
  for level, initial in pairs(self.initials) do
    for _, state in ipairs(level.states) do
      state.initial = state == initial or nil
    end
  end
end

return M
