-- Writes a machine as a UML state diagram, in the syntax that PlantUML and Mermaid nearly share. It imports again.
local captions = require "kit.captions"
local ends = require "kit.ends"
local escape = require "kit.statechart.escape"
local labels = require "kit.statechart.labels"
local remarks = require "kit.statechart.remarks"

---How one tool differs from the other.
---@class kit.Notation: kit.Escapes
---@field comment string what starts one
---@field heading fun(id: string, title?: string, kind?: string): string declares a state, a "frame", a "fork" or a marker
---@field plain_frames? boolean a state that holds others can have no lines, and a line hides a state's id
---@field draws_history? boolean `heading` shows what a history marker is

---@class kit.Statechart
---@field notation kit.Notation
---@field find kit.EndFinder
---@field holders table<boceto.Level, boceto.Level>
---@field ids table<table, string> of states, of the forks of transitions, and by its `transitions`, of a level's "*"
---@field taken table<string, true> ids, in lower case
---@field far table<boceto.Level|integer, boceto.Level|true> the levels with an arrow to another, as a list and a set
---@field crossed table<boceto.Level, true> those that hold an end of one of their arrows
---@field stays table<table, true> the states that have a transition with no target
---@field said string[] what may mention a declaration
---@field any_event? boolean
---@field direction? string
---@field out string[]
local Chart = {}

local RESERVED = {}
for word in
  ([[accdescr acctitle as caption class classdef click default end footer frame header hide href left legend
  note partition remove restore root scale set show skinparam state statediagram style title together top]]):gmatch "%S+"
do
  RESERVED[word] = true
end

---@param thing table
---@param name string
function Chart:identify(thing, name)
  local stem = name:gsub("[^0-9A-Za-z]+", "_"):gsub("^_", ""):gsub("_$", "")
  stem = stem:find "^[A-Za-z]" and stem or "S" .. stem
  local lower = stem:lower()
  -- Mermaid takes the first two endings for its dots, and the last for a command.
  local is_reserved = RESERVED[lower] or lower:find "_start$" or lower:find "_end$" or lower:find "direction$"
  local id, count = is_reserved and stem .. "_1" or stem, 1
  while self.taken[id:lower()] do
    count = count + 1
    id = stem .. "_" .. count
  end
  self.ids[thing], self.taken[id:lower()] = id, true
end

---@param level boceto.Level
---@param transition boceto.Transition
---@return boceto.State[]? joined its source, unless that is "*", and its targets; nil if one is not there
function Chart:joined(level, transition)
  local paths = { transition.from ~= "*" and transition.from or nil }
  paths[#paths + 1] = transition.to
  table.move(transition.also or {}, 1, #(transition.also or {}), #paths + 1, paths)
  local states = {}
  for i, path in ipairs(paths) do
    states[i] = self.find(level, path)
    if not states[i] then
      return nil
    end
  end
  return states
end

---Gives out ids, and finds which arrows leave their level.
---@param level boceto.Level
---@return boolean can_be_drawn
function Chart:survey(level)
  local joined = { level.states[1] }
  for _, state in ipairs(level.states) do
    self:identify(state, captions.name(state))
  end
  for _, transition in ipairs(level.transitions) do
    local states = self:joined(level, transition)
    if not states then
      return false
    elseif transition.from == "*" and not self.ids[level.transitions] then
      self:identify(level.transitions, "any")
    elseif transition.from ~= "*" and not transition.to then
      self.stays[states[1]] = true
    end
    if transition.also and transition.also[1] then
      self:identify(transition, "fork")
    end
    for _, state in ipairs(states) do
      joined[#joined + 1] = state
      if self.holders[state] ~= level and not self.far[level] then
        self.far[#self.far + 1], self.far[level] = level, true
      end
    end
  end
  for _, state in ipairs(self.far[level] and joined or {}) do
    local inner = state ---@type boceto.Level
    while self.holders[inner] do
      inner = self.holders[inner]
      self.crossed[inner] = true
    end
  end
  for _, state in ipairs(level.states) do
    if state.tree or not self:survey(state) then
      return false
    end
  end
  return true
end

---@param indent string
---@param line? string
function Chart:add(indent, line)
  self.out[#self.out + 1] = line and indent .. line
end

---@param indent string
---@param remark? string
function Chart:remark(indent, remark)
  self:add(indent, remark and self.notation.comment .. " " .. remark)
end

---@param text string
---@return string escaped
function Chart:label(text)
  self.said[#self.said + 1] = text
  return escape(text, self.notation)
end

---@param indent string
---@param from string
---@param to string
---@param label? string
function Chart:arrow(indent, from, to, label)
  self:add(
    indent,
    ("%s --> %s%s"):format(from, to, label and label ~= "" and " : " .. self:label(label) or "")
  )
end

---@param indent string
---@param level boceto.Level
function Chart:transitions(indent, level)
  for _, transition in ipairs(level.transitions) do
    local source, fork = self.find(level, transition.from), self.ids[transition]
    local from = self.ids[source or level.transitions]
    local to = transition.to and self.ids[self.find(level, transition.to)]
    local fields = {
      description = transition.description,
      allow = transition.allow,
      actions = remarks.steps(transition.actions),
    }
    self:remark(indent, remarks.of("transition", fields))
    if to or source and source.states[1] and self.notation.plain_frames then
      self:arrow(indent, from, fork or to or from, labels.transition(transition))
    else
      self:add(indent, ("%s : %s"):format(from, self:label(labels.transition(transition, true))))
    end
    for i = 0, fork and #transition.also or -1 do
      self:arrow(indent, fork, self.ids[self.find(level, transition.also[i] or transition.to)])
    end
    for _, event in ipairs(transition.on or {}) do
      self.any_event = self.any_event or event == "*"
    end
  end
end

---What a state and a machine both have.
---@param part boceto.State|boceto.Behaviour
---@return table
function Chart:fields(part)
  for name in pairs(part.properties or {}) do
    self.said[#self.said + 1] = name
  end
  return {
    properties = part.properties,
    allow = part.allow,
    history = (part.regions or not part.states[1]) and part.history or nil,
  }
end

---@param indent string
---@param state boceto.State
---@param has_twin boolean another in its level has its name
function Chart:state(indent, state, has_twin)
  local notation, id, name = self.notation, self.ids[state], captions.name(state)
  local fields, lines, is_frame = self:fields(state), labels.state(state), state.states[1] ~= nil
  fields.unnamed, fields.id = not state.name or nil, (has_twin or not state.name) and state.id or nil
  fields.entry, fields.actions, fields.exit =
    remarks.steps(state.entry), remarks.steps(state.actions), remarks.steps(state.exit)
  if state.marker and (state.marker == "initial" or not notation.draws_history) then
    lines[#lines + 1] = state.marker .. " marker"
  end
  local needs_title = name ~= id or notation.plain_frames and not is_frame and (lines[1] or self.stays[state])
  local heading =
    notation.heading(id, needs_title and escape(name, notation) or nil, is_frame and "frame" or state.marker)
  self:add(indent, heading .. (is_frame and " {" or ""))
  if is_frame then
    self:level(indent .. "  ", state)
    self:add(indent, "}")
  end
  self:remark(indent, remarks.of("state " .. id, fields))
  local in_note = is_frame and notation.plain_frames and lines[1]
  self:add(indent, in_note and "note left of " .. id or nil)
  for _, line in ipairs(lines) do
    self:add(indent, (in_note and "  " or id .. " : ") .. self:label(line))
  end
  self:add(indent, in_note and "end note" or nil)
  if (state.description or "") ~= "" then
    self:add(indent, ("note right of %s : %s"):format(id, escape(state.description, notation)))
  end
  if state.final then
    self:arrow(indent, id, "[*]", state.final == "failure" and "failure" or nil)
  end
end

---Whether dashed lines can part a level's regions. PlantUML lets no arrow cross those.
---@param level boceto.Level
---@return boolean
function Chart:is_ruled(level)
  local is_inner = self.holders[level] ~= nil
  return level.regions == true
    and is_inner
    and #level.states > 1
    and not (level.transitions[1] or self.crossed[level])
end

---@param indent string
---@param level boceto.Level
function Chart:level(indent, level)
  local is_ruled, counts = self:is_ruled(level), {}
  for _, state in ipairs(level.states) do
    counts[state.name or state] = (counts[state.name or state] or 0) + 1
  end
  self:add(indent, not is_ruled and self.direction or nil)
  for i, state in ipairs(level.states) do
    self:add(indent, is_ruled and i > 1 and "--" or nil)
    self:state(indent, state, counts[state.name or state] > 1)
  end
  local any = self.ids[level.transitions]
  self:add(indent, any and self.notation.heading(any, "any state"))
  self:remark(indent, any and remarks.of("state " .. any, { any = true }))
  for _, transition in ipairs(level.transitions) do
    self:add(indent, self.ids[transition] and self.notation.heading(self.ids[transition], nil, "fork"))
  end
  for _, state in ipairs(is_ruled and {} or level.states) do
    if level.regions and not state.marker then
      self:arrow(indent, "[*]", self.ids[state], "region")
    elseif state.initial and not level.regions then
      self:arrow(indent, "[*]", self.ids[state], level.history and level.history .. " history")
    end
  end
  if not self.far[level] then
    self:transitions(indent, level)
  end
end

---@param machine boceto.Behaviour
---@param model boceto.Model
---@param notation kit.Notation
---@param direction? string a line for each level
---@return string? text nil for what is no machine, holds a tree, or has an arrow to nowhere
return function(machine, model, notation, direction)
  if machine.of or machine.root or not machine.states[1] then
    return nil
  end
  local self = {
    notation = notation,
    direction = direction,
    ids = {},
    taken = {},
    far = {},
    crossed = {},
    stays = {},
    said = {},
    out = {},
  }
  setmetatable(self, { __index = Chart })
  self.find, self.holders = ends(machine)
  if not self:survey(machine) then
    return nil
  end
  self:level("  ", machine)
  -- Both tools put a state where an arrow mentions it, unless that is at the top.
  for _, level in ipairs(self.far) do
    self:transitions("  ", level)
  end
  local fields = self:fields(machine)
  fields.name, fields.description =
    (machine.name or ""):find "%c" and machine.name or nil, machine.description
  fields.precedence, fields.settle = machine.precedence, machine.settle
  self:remark("  ", remarks.of("machine", fields) or "boceto: machine {}")
  for _, remark in ipairs(remarks.declarations(machine, model, self.said, self.any_event == true)) do
    self:remark("  ", remark)
  end
  return table.concat(self.out, "\n") .. "\n"
end
