-- Draws a behaviour as boxes, groups and arrows, for a diagram language to print. It reads the
-- behaviour and not its plan, so a reference stays one box and an unfinished behaviour can be drawn.
local captions = require "kit.captions"
local ends = require "kit.ends"
local schema = require "kit.schema"

---@class kit.Box
---@field id string
---@field shape "state"|"final"|"start"|"alias"|"branch"|"decorator"|"leaf"|"condition"|"use"|"group"
---@field title? string
---@field lines string[] what it does
---@field note string[] the lines of its description
---@field parent? kit.Box
---@field boxes kit.Box[] what a group holds; the first is where it starts
---@field alias? kit.Box stands for a group inside it

---@class kit.Arrow
---@field from kit.Box
---@field to kit.Box
---@field lines string[]
---@field style "transition"|"child"|"guard"

---@class kit.Diagram: kit.Box
---@field arrows kit.Arrow[]
---@field package count integer
---@field package drawn table<table, kit.Box> by state
local Diagram = {}

local LEAVES = { condition = "condition", use = "use", machine = "group" }

---@param parent kit.Box
---@param shape string
---@param title? string
---@param lines? string[]
---@param description? string
---@return kit.Box
function Diagram:box(parent, shape, title, lines, description)
  self.count = self.count + 1
  local box = { id = "n" .. self.count, shape = shape, parent = parent, boxes = {} }
  box.title, box.lines = title and captions.line(title), captions.wrap(lines or {})
  box.note = captions.wrap { description }
  table.insert(parent.boxes, box)
  return box
end

---@param from kit.Box
---@param to kit.Box
---@param style string
---@param lines? string[]
function Diagram:arrow(from, to, style, lines)
  table.insert(self.arrows, { from = from, to = to, style = style, lines = captions.wrap(lines or {}) })
end

---@param group kit.Box
---@param box? kit.Box
---@return boolean
local function holds(group, box)
  return box ~= nil and (box == group or holds(group, box.parent))
end

---No layout joins a group to itself or to what it holds, so a box inside stands for it.
---@param box kit.Box
---@param other kit.Box
---@return kit.Box
function Diagram:end_at(box, other)
  if box.shape ~= "group" or not holds(box, other) then
    return box
  end
  box.alias = box.alias or self:box(box, "alias", box.title)
  return box.alias
end

---@param group kit.Box
---@param level boceto.Level
function Diagram:states(group, level)
  local initial = level.states[1]
  local start = initial and self:box(group, "start")
  for _, state in ipairs(level.states) do
    local shape = (state.states[1] or state.tree) and "group" or state.final and "final"
    shape = shape or state.use and "use" or "state"
    local box = self:box(group, shape, captions.name(state), captions.state(state), state.description)
    self.drawn[state], initial = box, state.initial and state or initial
    self:states(box, state)
    if state.tree then
      self:node(box, state.tree)
    end
  end
  for _, state in ipairs(level.states) do
    if level.regions and not state.marker or not level.regions and state == initial then
      self:arrow(assert(start), self.drawn[state], "transition", captions.start(level))
    end
  end
end

---@param group kit.Box
---@param level boceto.Level
---@param find kit.EndFinder
function Diagram:transitions(group, level, find)
  local boxes = {}
  for _, state in ipairs(level.states) do
    self:transitions(self.drawn[state], state, find)
  end
  local function box_of(path)
    if not boxes[path] then
      boxes[path] = self.drawn[find(level, path)]
        or self:box(group, "alias", path == "*" and "any state" or path)
    end
    return boxes[path]
  end
  local counts, ranks = {}, {}
  for _, transition in ipairs(level.transitions) do
    counts[box_of(transition.from)] = (counts[box_of(transition.from)] or 0) + 1
  end
  for i, transition in ipairs(level.transitions) do
    local from, to = box_of(transition.from), box_of(transition.to or transition.from)
    ranks[from] = (ranks[from] or 0) + 1
    -- A transition from any state takes its turn among those of every state.
    local rank = boxes["*"] and level.transitions[2] and i or counts[from] > 1 and ranks[from] or nil
    local lines = captions.transition(transition, rank)
    self:arrow(self:end_at(from, to), self:end_at(to, from), "transition", lines)
    for _, path in ipairs(transition.also or {}) do
      local other = box_of(path)
      self:arrow(self:end_at(from, other), self:end_at(other, from), "transition", { lines[1], "(also)" })
    end
  end
end

---@param group kit.Box
---@param node boceto.Node
---@return kit.Box
function Diagram:node(group, node)
  local children, title, lines = node.children or {}, captions.node(node)
  local shape = LEAVES[node.kind]
    or schema.branches[node.kind] and "branch"
    or children[1] and "decorator"
    or "leaf"
  shape = shape == "group" and not node.states[1] and "leaf" or shape
  local box = self:box(group, shape, title, lines, node.description)
  if node.kind == "machine" then
    self:states(box, node --[[@as boceto.Level]])
    self:transitions(
      box,
      node --[[@as boceto.Level]],
      (
        ends(node --[[@as boceto.Level]])
      )
    )
  end
  if node.guard and not captions.guard(node) then
    self:arrow(box, self:node(group, node.guard), "guard", { "guard" })
  end
  for i, child in ipairs(children) do
    self:arrow(box, self:node(group, child), "child", { children[2] and tostring(i) })
  end
  return box
end

---@param behaviour boceto.Behaviour
---@return kit.Diagram
return function(behaviour)
  local self = setmetatable(
    { count = 0, drawn = {}, arrows = {}, boxes = {}, lines = {} },
    { __index = Diagram }
  )
  self.title, self.note = captions.line(behaviour.name or ""), captions.wrap({ behaviour.description }, 80)
  if behaviour.of then
    self:box(self, "use", "variant of " .. behaviour.of, captions.constants(behaviour))
  elseif behaviour.root then
    self:node(self, behaviour.root)
  else
    self:states(self, behaviour)
    self:transitions(self, behaviour, (ends(behaviour)))
  end
  return self
end
