-- What the parts of the lowering share: slots, the names of states and nodes, and expressions.
local code = require "kit.code"
local lengths = require "kit.lower.lengths"
local titles = require "kit.lower.titles"

---@class kit.Lowering
---@field plan boceto.Plan
---@field model boceto.Model
---@field signatures table<boceto.Action, kit.Signature>
---@field node fun(self: kit.Lowering, part: boceto.Part): kit.Node
---@field places kit.Constant[] the states and nodes, each before those inside it
---@field place table<boceto.Part, kit.Constant>
---@field last table<boceto.Part, kit.Constant> the last place inside a part
---@field sensors kit.Expr[]
---@field ask fun(call: kit.Expr): kit.Expr what stands for a call of a sensor, an action or a halt
---@field supplied table<string, true> the supplies that the program gets
---@field syntax table<string, any> the language's patterns
---@field unit string the identifier of what is generated
---@field marks boolean the gate marks the agent as busy
---@field variables kit.Slot[]
---@field events { now: kit.Slot, sent: kit.Slot }[]
---@field settings kit.Slot[] the plan's constants
---@field boxes table<kit.BoxName, kit.Box?> none unless events are queued
---@field event kit.Slot the one that a machine is taking a step with
---@field fired kit.Slot
---@field waiting table<integer, kit.Slot> counts of letters, for the messages that are asked about
---@field entered table<boceto.Part, kit.Slot> for the states whose time is asked about
---@field outcome table<boceto.Part, kit.Slot> likewise for their result
---@field active table<boceto.Part, kit.Expr|true> likewise for whether they are active, which chart.lua gives
---@field shared table<string, any> what there is one of, made when first needed
---@field kept table<table, table<string, kit.Slot>> the slots of a part or a variable, by what they hold
---@field plain_steps table<kit.Slot, table[]> actions with no arguments as states run them, by flag and action
---@field halts table<boceto.Part, kit.Statement[]?> of the actions of states, for when they are known to be running
---@field nodes table<boceto.Part, kit.Node>
---@field machines table<boceto.Part, kit.LoweredMachine>
---@field carries? boolean saved states are carried over to edited behaviours
---@field nests? boolean as in kit.LowerOptions; likewise the next two
---@field has_locals? boolean
---@field is_typed? boolean
---@field steps_watch? boolean something other than a transition's condition asks which states are active
---@field trail? kit.Trail if a machine settles
---@field log? kit.Log
---@field hearers kit.Hearer[] of the supplies that want to know what happens
---@field tallies? table<boceto.Edge, kit.Slot>
---@field stopped kit.Slot
---@field status kit.Slot
---@field found kit.Slot
---@field package symbols table<string, kit.Constant>
local Lowering = {}
Lowering.__index = Lowering

-- What a scratch slot starts as, by its type or its sort.
local ZERO = {
  integer = 0,
  number = 0.0,
  boolean = false,
  status = code.none,
  place = code.nowhere,
  event = code.named("no event", 0, "event"),
  symbol = { op = "constant", type = "number", sort = "symbol", value = 0.0 },
}

---Handles are numbers.
---@param declared string
---@return "boolean"|"number"|"symbol"
function Lowering.type_of(declared)
  return declared == "boolean" and "boolean" or declared == "symbol" and "symbol" or "number"
end

---Compares two places by the order in which they are written.
---@param a kit.Expr
---@param op "<"|"<="|">"|">="
---@param b kit.Expr
---@return kit.Expr
function Lowering.order(a, op, b)
  return code.op(code.convert(a, "integer"), op, code.convert(b, "integer"))
end

---@param name string
---@param initial kit.Operand it gives the type and the sort
---@param description? string
---@return kit.Slot
function Lowering.slot(name, initial, description)
  local value = code.value(initial)
  return {
    op = "slot",
    name = name,
    type = value.type,
    sort = value.sort,
    initial = value,
    description = description,
  }
end

---@param name string
---@param type "integer"|"number"|"boolean"|kit.Sort
---@param description? string
---@return kit.Slot
function Lowering.scratch(name, type, description)
  local slot = Lowering.slot(name, ZERO[type], description)
  slot.scratch = true
  return slot
end

---What a part is called: the designer's name, or else one made from what it reads or is in.
---@param part boceto.Part
---@return string
function Lowering:title(part)
  return titles.of(self.plan.name, part)
end

---Names a slot after a part. The name that it was made with is the one that Boceto 1.0 gave it.
---@param part boceto.Part a machine that is the whole behaviour adds nothing
---@param noun string
---@param slot kit.Slot
---@return kit.Slot slot
function Lowering:call_after(part, noun, slot)
  slot.former, slot.noun = slot.former or slot.name, noun
  slot.part = (part.parent or part.kind ~= "machine") and part or nil
  slot.name = slot.part and titles.phrase(slot, self:title(part)) or noun
  return slot
end

---Like `code.routine`, for one that is named after a part.
---@param verb string
---@param part boceto.Part
---@param body kit.Statement[]
---@param description? string
---@param is_inside? boolean it does only what the behaviour that the part uses does
---@return kit.Statement[]
function Lowering:routine(verb, part, body, description, is_inside)
  local call = code.routine(verb, body, description)
  if call ~= body then
    local fn, user = call[1].value.fn, is_inside and part or part.parent
    while user and not user.use do
      user = user.parent
    end
    fn.name, fn.verb, fn.part, fn.use = verb .. " " .. self:title(part), verb, part, user and user.use
  end
  return call
end

---Notes what a slot holds, which names it in a saved state.
---@param owner table a part, or a variable's slot
---@param what string
---@param slot kit.Slot
---@return kit.Slot slot
function Lowering:keep(owner, what, slot)
  self.kept[owner] = self.kept[owner] or {}
  self.kept[owner][what] = slot
  return slot
end

---A slot that belongs to one part, and is named after it.
---@param part boceto.Part
---@param what string
---@param initial kit.Operand
---@param description? string
---@return kit.Slot
function Lowering:own(part, what, initial, description)
  return self:keep(
    part,
    what,
    self:call_after(part, what, self.slot(part.name .. " " .. what, initial, description))
  )
end

---The same, for what matters only in carrying a saved state over. There is none unless that is asked for.
---@param part boceto.Part
---@param what string
---@param initial kit.Operand
---@return kit.Slot|false
function Lowering:for_carrying(part, what, initial)
  local slot = self.carries and self:own(part, what, initial) or false
  if slot then
    slot.added = true
  end
  return slot
end

---The one thing that has this key, which is `fresh` if there was none.
---@generic T
---@param key string
---@param fresh T
---@return T
function Lowering:one(key, fresh)
  self.shared[key] = self.shared[key] or fresh
  return self.shared[key]
end

---The one scratch slot that has this name.
---@param name string
---@param type "integer"|"number"|"boolean"|kit.Sort
---@param description? string
---@return kit.Slot
function Lowering:temporary(name, type, description)
  return self.shared[name] or self:one(name, self.scratch(name, type, description))
end

---@return kit.Slot
function Lowering:clock()
  return self.shared.clock
    or self:one("clock", self.slot("clock", 0.0, "Milliseconds since the agent was made."))
end

---A number that the game passed. Without types, the product makes an integer a double, and refuses what is no number.
---@param given kit.Expr
---@return kit.Expr
function Lowering:double(given)
  return self.is_typed and given or code.op(code.convert(given, "number"), "*", 1.0)
end

---@param name boceto.Status
---@return kit.Statement
function Lowering:give(name)
  return code.assign(self.status, code.status[name])
end

---Whether the status is one of those named, when it is known to be one of `can`.
---@param can table<string, boolean?>
---@param ... boceto.Status
---@return kit.Expr
function Lowering:is(can, ...)
  local wanted, yes, no = {}, {}, {}
  for _, name in ipairs { ... } do
    wanted[name] = true
  end
  for _, name in ipairs { "running", "success", "failure", "skipped" } do
    if can[name] then
      table.insert(
        wanted[name] and yes or no,
        code.op(self.status, wanted[name] and "==" or "~=", code.status[name])
      )
    end
  end
  return #yes <= #no and code.any(table.unpack(yes)) or code.all(table.unpack(no))
end

---Whether a status that may be `none` tells of no ending.
---@param status kit.Slot
---@return kit.Expr
function Lowering.is_open(status)
  return code.among(status, { code.status.running, code.none })
end

---@param expr boceto.Expr
---@return kit.Expr
function Lowering:expression(expr)
  local op, index = expr.op, expr.index
  if op == "constant" and expr.type == "symbol" then
    local name = tostring(expr.name)
    self.symbols[name] = self.symbols[name]
      or code.named("symbol " .. name, expr.value --[[@as number]], "symbol")
    return self.symbols[name]
  elseif op == "constant" then
    return code.value(expr.value)
  elseif op == "sensor" then
    ---@cast index -?
    self.sensors[index] = self.sensors[index] or self.ask { op = "sensor", sensor = self.plan.sensors[index] }
    return self.sensors[index]
  elseif op == "query" then
    local query, rest = { op = "sensor", sensor = self.plan.sensors[index] }, expr[1]
    while rest do
      table.insert(query, 1, self:expression(rest.op == "," and rest[2] or rest))
      rest = rest.op == "," and rest[1] or nil
    end
    return self.ask(query)
  elseif op == "setting" then
    return self.settings[index]
  elseif op == "variable" then
    return self.variables[index]
  elseif op == "event" then
    return self.events[index].now
  elseif op == "waiting" then
    return self.waiting[index]
  elseif op == "active" then
    return self.active[self.plan.parts[index]] --[[@as kit.Expr]]
  elseif op == "elapsed" then
    return code.op(self:clock(), "-", self.entered[self.plan.parts[index]])
  elseif op == "succeeded" or op == "failed" then
    local status = code.status[op == "failed" and "failure" or "success"]
    return code.op(self.outcome[self.plan.parts[index]], "==", status)
  end
  local squared = op == "sqrt" and self.has_locals and lengths.lanes(expr)
  if squared then
    return lengths.invoke(self, squared)
  end
  op = op == "floor" and "round down" or op -- a language's `floor` may give an integer
  return { op = op, self:expression(expr[1]), expr[2] and self:expression(expr[2]) }
end

---A slot that all the states at one depth of a machine or a region share, since only one of them is active.
---It is named after that machine or region, unless only one state needs it.
---@param state boceto.Part
---@param fresh kit.Slot
---@return kit.Slot
function Lowering:at_depth(state, fresh)
  local root, depth, noun = state, 0, fresh.name
  while root.kind == "state" and not assert(root.parent).regions do
    root, depth = assert(root.parent), depth + 1
  end
  fresh.name = noun .. " " .. depth
  local slot = self:one(fresh.name .. " of " .. root.index, fresh)
  return self:call_after((slot == fresh or slot.part == state) and state or root, noun, slot)
end

---@param state boceto.Part
---@return kit.Slot
function Lowering:keep_outcome(state)
  self.outcome[state] =
    self:at_depth(state, self.slot("outcome", code.none, "How the state at this depth ended."))
  return self.outcome[state]
end

---Makes the slots that an expression needs others to keep up to date.
---@param expr? boceto.Expr
function Lowering:survey(expr)
  local op = expr and expr.op
  if not expr or op == "sensor" or op == "constant" then
    return
  end
  local state = self.plan.parts[expr.index]
  if op == "elapsed" then
    self.entered[state] =
      self:at_depth(state, self.slot("entered", 0.0, "When the state at this depth was entered."))
  elseif op == "succeeded" or op == "failed" then
    self:keep_outcome(state)
  elseif op == "active" then
    self.active[state] = true
  elseif op == "waiting" then
    self.waiting[expr.index] = self.waiting[expr.index]
      or self.slot("waiting " .. expr.name, 0.0, "How many of these are in the inbox.")
  end
  self:survey(expr[1])
  self:survey(expr[2])
end

---A machine that is a whole behaviour has no name of its own in a path.
---@param part boceto.Part
---@return boolean
function Lowering.is_hidden(part)
  return part.kind == "machine" and (not part.parent or part.parent.name == part.name)
end

---@param part boceto.Part
---@param parent kit.Constant
function Lowering:number(part, parent)
  local value, inside = #self.places + 1, self.is_hidden(part) and parent
  ---@type kit.Constant
  local place = {
    op = "named",
    type = "integer",
    sort = "place",
    name = part.name,
    title = self:title(part),
    value = value,
    description = part.description,
    parent = parent,
    part = part,
  }
  self.places[value], self.place[part] = place, place
  if part.guard then
    self:number(part.guard, inside or place)
  end
  if part.tree then
    self:number(part.tree, inside or place)
  end
  for i = 1, #part.children do
    self:number(part.children[i], inside or place)
  end
  self.last[part], place.last = self.places[#self.places], #self.places
end

---@param plan boceto.Plan
---@return kit.Lowering
function Lowering.new(plan)
  local self = setmetatable({ plan = plan }, Lowering)
  if plan.queue then
    local made = {}
    function self.slot(name, ...)
      local slot = Lowering.slot(name, ...)
      made[name] = (made[name] or 0) + 1
      slot.nth = made[name]
      return slot
    end
  end
  self.places, self.place, self.last, self.variables, self.events = {}, {}, {}, {}, {}
  self.waiting, self.entered, self.outcome, self.shared, self.symbols, self.signatures =
    {}, {}, {}, {}, {}, {}
  self.kept, self.nodes, self.machines, self.sensors, self.plain_steps = {}, {}, {}, {}, {}
  self.halts, self.hearers = {}, {}
  self.active = {}
  self.stopped = self.slot("stopped", false, "Whether ticks pass it by.")
  self.stopped.added = true
  self.status = self.scratch("status", "status", "The result of what ran last.")
  self.found = self.scratch("found", "place", "The innermost running state or node so far.")
  self.event = self.scratch("event", "event", "The event that is being taken.")
  self.fired = self:temporary("fired", "boolean", "Whether an outer transition fired.")
  self.fired.added = true
  self.boxes, self.settings, self.supplied, self.syntax, self.ask = {}, {}, {}, {}, code.value
  self:number(plan.root, code.nowhere)
  for i, constant in ipairs(plan.constants) do
    local slot =
      self.slot(constant.name, self:expression(constant.value), "A constant, which is never loaded.")
    slot.public, slot.variable, slot.scratch, slot.constant = true, true, true, true
    self.settings[i] = slot
  end
  for i, variable in ipairs(plan.variables) do
    self.variables[i] = self.slot(variable.name, self:expression(variable.initial), variable.description)
    self.variables[i].public, self.variables[i].variable = not (variable.owner or variable.role), true
    self.variables[i].owner = variable.owner
    self.variables[i].title = variable.role == "dt" and "time step" or nil
  end
  for i, event in ipairs(plan.events) do
    self.events[i] = {
      now = self.slot(event.name, false, event.description),
      sent = self.slot(event.name .. " sent", false, "Whether the event holds on the next tick."),
    }
  end
  for _, part in ipairs(plan.parts) do
    self:survey(part.value)
    self:survey(part.weight)
    self:survey(part.delay)
    for i = 1, #part.args do
      self:survey(part.args[i])
    end
  end
  self.steps_watch = next(self.active) ~= nil
  for _, part in ipairs(plan.parts) do
    for i = 1, #part.edges do
      self:survey(part.edges[i].when)
    end
  end
  return self
end

return Lowering
