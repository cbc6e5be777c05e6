-- Makes the program of a used behaviour's own type, from the slots and the routines that one of its uses has.
local code = require "kit.code"
local effects = require "kit.passes.effects"
local nodes = require "kit.passes.nodes"
local titles = require "kit.lower.titles"
local uses = require "kit.share.uses"

---@class kit.Expr
---@field used? kit.Used the type that a slot holds, or that a constant is a place of
---@field holder? kit.Slot of a slot in such a type, as its user refers to it
---@field inner? any that slot or that place, as the type itself has it
---@field key? string of such a slot of the type's: see kit.Usage
---@field held? table<kit.Slot, kit.Slot> of a holder: its slots as the user refers to them
---@field refers? "read"|"changed"|false a parameter that stands for a slot of the user's; a "referent" is that slot
---@field is_relative? boolean a conversion of a place that means the same in any numbering

---@class kit.Function
---@field home? kit.Used the type that has it

---@class kit.Program
---@field home? kit.Used the type that it is of

---@class kit.Used
---@field id string
---@field model kit.Usage the use that it is made from
---@field program kit.Program
---@field slots table<string, kit.Slot> by key
---@field mentioned table<kit.Constant, true> the places that its users name
---@field has_game boolean it keeps the game, so its users hold it even if it has no slots
---@field context kit.UnitContext once it is printed; likewise the next
---@field unit kit.Unit
---@field package exclusive? boolean
---@field package made table<any, any> its routines, and its places as users spell them
---@field package listed table<kit.Expr, true> the constants and the records in its program
local Used = {}
Used.__index = Used

---A slot of a used behaviour, for the code of whoever holds that.
---@param holder kit.Slot
---@param inner kit.Slot
---@return kit.Slot
function Used.field(holder, inner)
  holder.held = holder.held or {}
  holder.held[inner] = holder.held[inner]
    or {
      op = "slot",
      name = inner.name,
      type = inner.type,
      sort = inner.sort ~= "place" and inner.sort or nil, -- its places are not the holder's
      size = inner.size,
      used = inner.used,
      holder = holder,
      inner = inner,
    }
  return holder.held[inner]
end

---A copy of something that is named after a part. Here it needs no title that it had from the state or the node
---that uses the behaviour.
---@param thing table
---@param field "name"|"title"
---@param plain? string what it is then called
---@return any
function Used:retitled(thing, field, plain)
  local copy, part = nodes.with(thing, "home", self), thing.part
  if part and titles.of("", part) == titles.of("", self.model.part) then
    copy[field], copy.part = plain or self.program.name, nil
  end
  return copy
end

---@param key string
function Used:add_slot(key)
  local slot = self.model.slots[key]
  local own = self:retitled(slot, "name", slot.noun)
  own.key, own.held, own.initial = key, nil, slot.initial and self:moved(slot.initial, {})
  if key == "current" then
    own.name, own.part = key, nil
  end
  self.slots[key] = own
  table.insert(self.program.slots, own)
end

---@param model kit.Usage
---@param keys table<string, true> the slots that it is to have
---@param id string
---@param syntax table<string, any>
---@return kit.Used
function Used.new(model, keys, id, syntax)
  local user = model.program
  local self = setmetatable({ id = id, model = model, slots = {}, made = {}, listed = {} }, Used)
  self.mentioned, self.has_game, self.exclusive = {}, syntax.new_used and true, syntax.exclusive
  self.program = setmetatable({
    name = model.part.use,
    description = "what the behaviours that use it have in common.",
    home = self,
    entries = {},
    roots = {},
    places = {},
    slots = {},
    constants = {},
    texts = {},
    supplied = { create = user.supplied.create },
    saves = false,
    log = false,
    board = false,
    shares = false,
  }, { __index = user })
  for _, constant in ipairs(user.constants) do
    self:list((constant.sort == "status" or constant.sort == "symbol") and constant, "constants") -- for bodies
  end
  for value = model.first, model.last do
    local place = user.places[value]
    local own = self:retitled(place, "title", value > model.first and place.part.kind or nil)
    own.value, own.description = value - model.first + 1, value > model.first and place.description or nil
    table.insert(self.program.places, own)
  end
  for _, slot in ipairs(user.slots) do
    if keys[model.keys[slot]] then
      self:add_slot(model.keys[slot])
    end
  end
  return self
end

---@param thing kit.Expr|false
---@param list "constants"|"slots"
function Used:list(thing, list)
  if thing and not self.listed[thing] then
    self.listed[thing] = true
    table.insert(self.program[list], thing)
  end
end

---One of its places, for its users' code.
---@param value integer 0 is nowhere
---@return kit.Constant
function Used:place(value)
  local own = self.program.places[value] or code.nowhere
  self.mentioned[own] = true
  self.made[own] = self.made[own]
    or { op = "named", type = "integer", name = own.name, value = value, used = self, inner = own }
  return self.made[own]
end

---What a caller passes for a slot that the callee borrows.
---@param refers? "read"|"changed"|false that of the callee's parameter
---@param slot kit.Expr
---@return kit.Expr
function Used.lent(refers, slot)
  if not refers then
    return slot
  elseif slot.op == "referent" or slot.op == "parameter" then
    return slot[1] or slot
  end
  local reference = code.primitive("refer", nil, slot, code.given(refers == "changed"))
  reference.writes = refers == "changed"
  return reference
end

---Code of the model, as the type has it.
---@param node table
---@param borrowed table<kit.Slot, kit.Expr> what stands for each slot of the user's
---@return any
function Used:moved(node, borrowed)
  local op, model = node.op, self.model
  local function move(inner)
    return self:moved(inner, borrowed)
  end
  if op == "slot" then
    self:list(node.fields ~= nil and node, "slots")
    return node.holder and Used.field(move(node.holder), node.inner)
      or borrowed[node]
      or self.slots[model.keys[node]]
      or node
  elseif op == "named" then
    self:list(node.sort ~= "place" and not node.used and node, "constants")
    return node.sort == "place" and self.program.places[uses.within(model, node)] or node
  elseif node.pattern == "refer" then
    return Used.lent(node.writes and "changed" or "read", move(node[1]))
  end
  local moved = nodes.map(node, move)
  if op == "call" then
    moved = nodes.with(moved, "fn", self:routine(node.fn))
    for _, slot in
      ipairs((model.likeness[node.fn] --[[@as kit.Likeness]]).borrowed)
    do
      moved[#moved + 1] = Used.lent(moved.fn.parameters[#moved + 1].refers, move(slot))
    end
  elseif node.body then
    moved = nodes.with(moved, "constant", node.constant and move(node.constant))
    moved = nodes.with(moved, "constants", node.constants and move(node.constants))
  end
  return moved
end

---Its copy of a routine of the model. What that borrows follows its own parameters: by value, if nothing can
---change it before the routine ends.
---@param fn kit.Function
---@return kit.Function
function Used:routine(fn)
  if not self.made[fn] then
    local likeness = self.model.likeness[fn] --[[@as kit.Likeness]]
    local own = self:retitled(fn, "name", fn.verb and (fn.verb:gsub(" of$", ""):gsub(" in$", "")))
    local parameters, borrowed = { table.unpack(fn.parameters or {}) }, {}
    for _, slot in ipairs(likeness.borrowed) do
      local parameter = code.parameter(slot.title or slot.noun or slot.name, slot.sort or slot.type)
      local is_steady = not slot.size and (self.exclusive or not fn.needs_game or uses.is_steady(slot))
      parameter.size, parameter.refers =
        slot.size, likeness.changed[slot] and "changed" or not is_steady and "read"
      borrowed[slot] = parameter.refers
          and not slot.size
          and { op = "referent", type = slot.type, sort = slot.sort, parameter }
        or parameter
      table.insert(parameters, parameter)
    end
    own.parameters, own.body = parameters, self:moved(fn.body, borrowed)
    own.returns = fn.returns and self:moved(fn.returns, borrowed)
    own.needs_state, own.writes, self.made[fn] = nil, nil, own
  end
  return self.made[fn]
end

---A call of one of its routines, by whoever holds it.
---@param holder kit.Slot
---@param fn kit.Function
---@param arguments kit.Expr[]
---@param likeness? kit.Likeness unless it needs no slot
---@return kit.Expr
function Used:call(holder, fn, arguments, likeness)
  if not fn.role then
    fn.role = "called"
    table.insert(self.program.roots, fn)
  end
  local kind, sort = code.gives(fn)
  local list = code.list(table.unpack(arguments))
  local receiver = (self.has_game or likeness and next(likeness.keys)) and holder or code.given ""
  local call = code.primitive("call_used", sort ~= "place" and sort or kind, receiver, code.given(fn), list)
  call.writes, call.needs_game = likeness and likeness.writes, fn.needs_game
  return call
end

---@param first kit.Constant
---@return kit.Expr
local function number_of(first)
  return nodes.with(code.convert(first, "integer"), "is_relative", true)
end

---One of its places as a user's.
---@param holder kit.Slot
---@param value kit.Expr
---@param first kit.Constant the user's place for its first
---@return kit.Expr
function Used:outward(holder, value, first)
  local place, from = code.parameter("place", "place"), code.parameter("first", "integer")
  local number = code.op(code.op(from, "+", code.convert(place, "integer")), "-", 1)
  self.made.outward = self.made.outward
    or {
      name = "place number",
      home = self,
      description = "The number that a user has for a place, given the one that it has for the first.",
      parameters = { place, from },
      body = code.when(code.op(place, "==", code.nowhere), code.result(0), code.result(number)),
    }
  local call = self:call(holder, self.made.outward, { value, number_of(first) })
  return nodes.with(code.convert(call, "place"), "is_relative", true)
end

---A user's place as one of its own.
---@param holder kit.Slot
---@param value kit.Expr
---@param first kit.Constant
---@return kit.Expr
function Used:inward(holder, value, first)
  local number, from = code.parameter("number", "integer"), code.parameter("first", "integer")
  local is_own =
    code.all(code.op(number, ">=", from), code.op(number, "<", code.op(from, "+", #self.program.places)))
  local place = code.convert(code.op(code.op(number, "-", from), "+", 1), "place")
  self.made.inward = self.made.inward
    or {
      name = "place at",
      home = self,
      description = "The place that a user has this number for, if it is one of these.",
      parameters = { number, from },
      body = code.when(is_own, code.result(place), code.result(code.nowhere)),
    }
  return self:call(holder, self.made.inward, { code.convert(value, "integer"), number_of(first) })
end

---Lists what its users' calls reach. Call it before their programs change.
function Used:finish()
  effects(self.program)
  titles.settle(self.program)
end

return Used
