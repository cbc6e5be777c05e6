-- Lowers the loading of a state that code for another version of the behaviour saved. The rules are the
-- runtime's for swapping, in three stages: take what still exists, halt what has lost its place, and
-- enter what is new. The halts and exits of what is gone cannot run, since their code is gone too.
local Saved = require "kit.lower.saved"
local boxes = require "kit.lower.carry_boxes"
local chart_entry = require "kit.lower.chart_entry"
local code = require "kit.code"
local dropped = require "kit.lower.carry_dropped"
local log = require "kit.lower.log"
local mail = require "kit.lower.mail"
local steps = require "kit.lower.steps"
local strands = require "kit.lower.carry_strands"
local titles = require "kit.lower.titles"

local block, assign, when, op, all, NOWHERE =
  code.block, code.assign, code.when, code.op, code.all, code.nowhere

---@class kit.Carrying
---@field lowering kit.Lowering
---@field saved kit.Saved
---@field halts kit.Statement[][] outermost first; likewise the next
---@field drops kit.Statement[][] the last is run first
---@field descents kit.Statement[][]
---@field active table<boceto.Part, kit.Expr> whether a state or a node is, before any descent
local Carrying = {}
Carrying.__index = Carrying

---@param owner table
---@return table<string, kit.Slot>
function Carrying:slots(owner)
  return self.lowering.kept[owner] or {}
end

---@param owner table
---@param ... string what the slots hold
---@return kit.Statement[]
function Carrying:carry(owner, ...)
  local statements = {}
  for _, what in ipairs { ... } do
    statements[#statements + 1] = self.saved:carry(owner, what, self:slots(owner)[what])
  end
  return statements
end

-- Data ---------------------------------------------------------------------------------------------

---A letter keeps each field that has the same name and type.
---@param name "inbox"|"outbox"
---@return kit.Statement[]
function Carrying:letters(name)
  local lowering, saved, arms = self.lowering, self.saved, {}
  local box, at = mail.box(lowering, name), lowering:temporary("old position", "number")
  local kind = lowering:temporary("old kind", "number")
  local function old(offset)
    return saved:number(false, name, 0.0, op(at, "+", offset))
  end
  for index, message in ipairs(lowering.plan.messages) do
    local number, title = mail.number(lowering, index), name .. " message " .. message.name
    saved:tell(false, title, number.value // 1 | 0)
    local write = {
      assign(mail.at(box.letters, box.used, mail.MESSAGE), number),
      assign(mail.at(box.letters, box.used, mail.MEMBER), old(mail.MEMBER + 0.0)),
    }
    for i, field in ipairs(message.fields) do
      local offset, what = mail.FIELDS + i - 1, ("%s\0%s %s"):format(title, field.type, field.name)
      local target = mail.at(box.letters, box.used, offset)
      saved:tell(false, what, offset)
      write[#write + 1] =
        when(saved:holds(false, what), assign(target, old(saved:number(false, what))), assign(target, 0.0))
    end
    local push = mail.push(lowering, name, number, write)
    arms[index] = { when = op(kind, "==", saved:number(false, title)), body = push }
  end
  saved:tell(false, name, box.letters)
  saved:tell(false, name .. " used", box.used)
  saved:tell(false, name .. " letter size", box.size)
  return saved:each_entry(name, name .. " letter size", at, kind, arms)
end

---@return kit.Statement[]
function Carrying:trail()
  local saved, trail = self.saved, self.lowering.trail
  if not trail then
    return {}
  end
  local index = code.convert(trail.count, "number")
  local source = saved:read("moved", saved:number(false, "trail", 0.0, index))
  saved:tell(false, "trail", trail.sources)
  saved:tell(false, "trail length", trail.count)
  return block(
    code.loop(
      all(op(trail.count, "<", trail.sources.size), op(index, "<", saved:number(false, "trail length"))),
      assign(code.element(trail.sources, trail.count), code.convert(source, "number")),
      code.add(trail.count, 1)
    )
  )
end

---@return kit.Statement[]
function Carrying:data()
  local lowering, saved, shared = self.lowering, self.saved, self.lowering.shared
  local statements = block(
    saved:carry(false, "stopped", lowering.stopped),
    saved:carry(false, "clock", shared.clock),
    saved:carry(false, "random", shared.random),
    saved:carry(false, "log agent", lowering.log and lowering.log.agent)
  )
  for _, variable in ipairs(lowering.variables) do
    table.insert(
      statements,
      { saved:carry(variable, "value", variable), self:carry(variable, "agreed", "round") }
    )
  end
  for _, event in ipairs(lowering.events) do
    table.insert(statements, saved:carry(false, "event " .. event.now.name, event.now))
    table.insert(statements, saved:carry(false, "sent " .. event.now.name, event.sent))
  end
  return block(
    code.call { name = "carry over values", parameters = { saved.parameter }, body = block(statements) },
    boxes(lowering, saved),
    self:trail(),
    mail.wanted(lowering)[1] and self:letters "inbox",
    shared.outbox and self:letters "outbox"
  )
end

-- Machines -----------------------------------------------------------------------------------------

---What an active state has: its running actions, its timer, and its result if its tree is the same.
---@param state boceto.Part
---@return kit.Statement[]
function Carrying:state(state)
  local lowering, saved, flags = self.lowering, self.saved, {}
  for i, step in ipairs(state.actions) do
    flags[i] = saved:carry(step, "running", self:slots(step).running) or false
  end
  return block(
    flags,
    saved:carry(state, "entered", lowering.entered[state], lowering.shared.clock),
    saved:carry(
      state.tree or state,
      state.tree and "outcome of tree" or "outcome of state",
      lowering.outcome[state]
    )
  )
end

---@param holder boceto.Part
---@return kit.Statement[]
function Carrying:history(holder)
  local memory, visited = self:slots(holder).history, self:slots(holder).visited
  if not memory then
    return {}
  end
  self.saved:tell(holder, "history", memory)
  return block(
    assign(memory, self.saved:place(holder, "history")),
    when(op(memory, "==", self.lowering.place[holder]), assign(memory, NOWHERE)),
    visited and assign(visited, op(memory, "~=", NOWHERE))
  )
end

---A tree loses its state when regions become an ordinary level.
---@param leaf boceto.Part
function Carrying:orphan(leaf)
  local tree = leaf.tree and self.lowering.nodes[leaf.tree]
  local halt = tree and log.because(self.lowering, "swap", tree.halt)
  if tree and halt then
    self.drops[#self.drops + 1] = when(all(code.no(self.active[leaf]), tree.busy), halt)
  end
end

---@param chart kit.Chart
---@return kit.Statement[]
function Carrying:chart(chart)
  local statements = { strands.carry(chart, self.saved) }
  for _, strand in ipairs(chart.strands) do
    for _, list in ipairs { strand.holders, strand.leaves } do
      for _, state in ipairs(list) do
        self.active[state] = self.active[state] or chart:is_active(state)
        local own = state ~= chart.root and when(self.active[state], self:state(state))
        table.insert(statements, { own, self:history(state) })
        self:orphan(state)
      end
    end
  end
  table.insert(self.descents, block(chart_entry.complete(chart, chart.strands[1]), chart.conclusion))
  return block(statements)
end

---Until it descends, a machine's slot holds the nearest level that is left.
---@param root boceto.Part
---@return kit.Statement[]
function Carrying:machine(root)
  local lowering, machine = self.lowering, self.lowering.machines[root]
  if machine.chart then
    return self:chart(machine.chart)
  end
  local levels, leaves, descents = {}, {}, {}
  local function visit(holder)
    local place = lowering.place[holder]
    if not holder.initial then
      self.active[holder] = op(machine.state, "==", place)
      self:orphan(holder)
      table.insert(leaves, { constant = place, body = self:state(holder) })
      return
    elseif holder ~= root then
      self.active[holder] = all(
        lowering.order(machine.state, ">=", place),
        lowering.order(machine.state, "<=", lowering.last[holder])
      )
      table.insert(levels, when(self.active[holder], self:state(holder)))
    end
    table.insert(levels, self:history(holder))
    table.insert(descents, { constant = place, body = assert(machine.descend)(holder) })
    for _, state in ipairs(holder.children) do
      visit(state)
    end
  end
  visit(root)
  table.insert(self.descents, code.switch(machine.state, descents))
  self.saved:tell(root, "state", machine.state)
  return block(
    assign(machine.state, self.saved:place(root, "state")),
    levels,
    code.switch(machine.state, leaves)
  )
end

-- Nodes --------------------------------------------------------------------------------------------

---@param node kit.Node
---@return kit.Statement[]
function Carrying:halt(node)
  return when(node.running, log.because(self.lowering, "swap", node.halt))
end

---@param part boceto.Part
function Carrying:tell_positions(part)
  for i, child in ipairs(part.children) do
    self.saved:tell(child, "position", i)
  end
end

---A rotation goes on until it comes to a child that has had its turn.
---@param part boceto.Part
---@return kit.Statement[]
function Carrying:rotation(part)
  local lowering, saved, slots, find, count = self.lowering, self.saved, self:slots(part), {}, {}
  local old, new = lowering:temporary("old position", "number"), lowering:temporary("new position", "number")
  self:tell_positions(part)
  saved:tell(part, "children", #part.children)
  saved:tell(part, "turns", slots.turns)
  for i, child in ipairs(part.children) do
    local was = saved:number(child, "position")
    find[i] = { constant = lowering.place[child], body = { assign(old, was), assign(new, i + 0.0) } }
    local ago = op(op(old, "-", was), "%", saved:number(part, "children", 1.0))
    local behind = code.convert(op(op(new, "-", i + 0.0), "%", #part.children + 0.0), "integer")
    count[i] = when(
      all(op(was, "~=", 0.0), op(ago, "<=", saved:number(part, "turns")), op(behind, ">", slots.turns)),
      assign(slots.turns, behind)
    )
  end
  return when(saved:holds(part, "running"), { code.switch(slots.child, find), count })
end

---Until it is halted, a node whose current child is gone has its own place for that child.
---@param node kit.Node
---@return kit.Statement[]
function Carrying:branch(node)
  local saved, part, slots = self.saved, node.part, self:slots(node.part)
  local current, remembers = slots.child, part.mode == "memory" or part.mode == "rotate"
  if not (remembers or node.body.can.running) then
    return {}
  end
  saved:tell(part, "child", current)
  table.insert(self.halts, when(op(current, "==", node.place), { self:halt(node), assign(current, NOWHERE) }))
  return block(
    when(remembers or saved:holds(part, "running"), assign(current, saved:place(part, "child"))),
    saved:carry(part, "passed", slots.passed, 1.0),
    slots.turns and self:rotation(part)
  )
end

---A loop's two children have fixed parts.
---@param node kit.Node
---@return kit.Statement[]
function Carrying:loop(node)
  local saved, part = self.saved, node.part
  local function is_still(position)
    local child = part.children[position]
    return child ~= nil and op(saved:number(child, "position"), "==", position + 0.0)
  end
  local halt = self:halt(node)
  self:tell_positions(part)
  table.insert(
    self.halts,
    when(saved:holds(part, "between rounds"), when(is_still(2), {}, halt), when(is_still(1), {}, halt))
  )
  return block(self:carry(part, "rounds"), part.children[2] and self:carry(part, "between rounds"))
end

---A parallel node counts again the results of the children that are left.
---@param part boceto.Part
---@return kit.Statement[]
function Carrying:parallel(part)
  local counts, statements = self:slots(part), {}
  for i, child in ipairs(part.mode ~= "reactive" and part.children or {}) do
    local slots, arms = self:slots(child), {}
    for _, pair in ipairs { { "success", "successes" }, { "failure", "failures" }, { "skipped", "skips" } } do
      local count = counts[pair[2]]
      arms[#arms + 1] = count
        and { when = op(slots.result, "==", code.status[pair[1]]), body = { code.add(count, 1) } }
    end
    statements[i] =
      { self:carry(child, "done", "result"), when(slots.done, code.choose(arms, assign(slots.done, false))) }
  end
  return block(statements)
end

---@param node kit.Node
---@return kit.Statement[]
function Carrying:node(node)
  local saved, part, slots = self.saved, node.part, self:slots(node.part)
  self.active[part] = node.running
  saved:tell(part, "running", node.running)
  if slots.held then
    saved:tell(part, "busy", assert(node.body.busy))
  end
  return block(
    slots.running and assign(slots.running, saved:holds(part, "running")),
    slots.held and assign(slots.held, saved:holds(part, "busy")),
    self:carry(part, "started", "ready", "starts", "tried"),
    slots.child and self:branch(node),
    part.kind == "loop" and self:loop(node),
    part.kind == "parallel" and self:parallel(part)
  )
end

---A new private variable of an active state or scope takes its argument.
---@param part boceto.Part
---@return kit.Statement[]
function Carrying:fill(part)
  local lowering, fills = self.lowering, {}
  for _, step in ipairs(part.entry) do
    if step.kind == "set" and lowering.plan.variables[step.variable].owner == part then
      local function lacks(otherwise)
        return op(self.saved:number(lowering.variables[step.variable], "value", otherwise), "==", otherwise)
      end
      fills[#fills + 1] = when(all(self.active[part], lacks(0.0), lacks(1.0)), steps.once(lowering, { step }))
    end
  end
  return block(fills)
end

---@param lowering kit.Lowering
---@param readers kit.Readers
---@return kit.Saved saved, kit.Function restore
return function(lowering, readers)
  local saved = Saved.new(lowering, readers)
  local self = setmetatable(
    { lowering = lowering, saved = saved, halts = {}, drops = {}, descents = {}, active = {} },
    Carrying
  )
  local takes, fills = { self:data() }, {}
  for _, place in ipairs(lowering.places) do
    local part = assert(place.part)
    takes[#takes + 1] = lowering.nodes[part] and self:node(lowering.nodes[part])
    if lowering.machines[part] then
      local position = #self.drops + 1 -- its trees are halted before their states are left
      local take = { verb = "carry over states of", part = part, parameters = { saved.parameter } }
      take.name, take.body = titles.phrase(take, lowering:title(part)), self:machine(part)
      takes[#takes + 1] = code.call(take)
      table.insert(self.drops, position, dropped(self, part))
    end
    fills[#fills + 1] = part.entry[1] and self:fill(part)
  end
  for i = #self.drops, 1, -1 do
    takes[#takes + 1] = self.drops[i]
  end
  return saved,
    {
      name = "carry over",
      description = "Takes what still exists from a state that this or another version of the behaviour saved.",
      parameters = { saved.parameter },
      body = block(takes, self.halts, fills, self.descents),
    }
end
