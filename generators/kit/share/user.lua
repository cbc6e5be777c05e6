-- Rewrites a program to hold a used behaviour's type in a slot for each use, and to call that. The rest of the
-- program, its saving above all, goes on reading and writing what has moved there, by its own numbers for places.
--
-- A used machine's states were among those of the machine around it. Now that one's slot holds the state that
-- uses it, and the type's own slot tells where it is inside.
local Lowering = require "kit.lower.context"
local Used = require "kit.share.used"
local code = require "kit.code"
local nodes = require "kit.passes.nodes"
local titles = require "kit.lower.titles"
local uses = require "kit.share.uses"

local assign, op, order = code.assign, code.op, Lowering.order

---@class kit.Slot
---@field accessors? table<string, kit.Function> of one that is divided: those that "get" and "set" the whole

---@class kit.Function
---@field mentions? (kit.Slot|kit.Function)[]
---@field accesses? kit.Slot it is one of that one's accessors

---@class kit.Constant
---@field is_whole? boolean a state that uses a machine, which its slot holds in place of the states inside

---@class kit.Program
---@field shares? boolean some of its code has moved to the types of used behaviours

---@class kit.Usage
---@field shared table<kit.Function, kit.Function> the routines that the type stands in for, and the model's for each
---@field holder kit.Slot

---@class kit.User
---@field used kit.Used
---@field program kit.Program
---@field unfit table<kit.Usage, true> those that would cost a tick more than they did, or cannot move
---@field package usages kit.Usage[]
---@field package owners table<kit.Slot|kit.Function, kit.Usage> of the slots and the routines that move
---@field package divided table<kit.Slot, kit.Usage[]> the slots of machines that use a machine
---@field package inside table<kit.Constant, kit.Usage> by the places that those no longer hold
---@field package rewritten table<kit.Function, { body: kit.Statement[], returns: kit.Expr? }|false> all that are reached
---@field package accessors table<string, table<kit.Slot, kit.Function>>
---@field package reach "tick"|"entry"|"load" the first of these that reaches the function at hand
local User = {}
User.__index = User

---@param usage kit.Usage
---@return kit.Constant
local function first_of(usage)
  return usage.program.places[usage.first]
end

---@param usage kit.Usage
---@param slot kit.Slot
---@return kit.Slot
function User:field(usage, slot)
  return Used.field(usage.holder, self.used.slots[usage.keys[slot]])
end

---@param usage kit.Usage
---@param place kit.Expr
---@return kit.Constant? own the same among the type's places, if it is a constant that has one
function User:own_place(usage, place)
  local value = place.op == "named"
    and (
      place == code.nowhere and 0 or uses.within(usage, place --[[@as kit.Constant]])
    )
  return value and self.used:place(value) or nil
end

---@param usages kit.Usage[]
function User:note_cost(usages)
  for _, usage in ipairs(self.reach == "tick" and usages or {}) do
    self.unfit[usage] = true
  end
end

---A call of the routine that gives the whole of a divided slot, or with a value, of the one that sets it.
---@param slot kit.Slot
---@param value? kit.Expr
---@return kit.Expr
function User:access(slot, value)
  local verb = value and "set" or "get"
  local fn = self.accessors[verb][slot]
    or slot.accessors and slot.accessors[verb]
    or {
      name = (value and "set innermost " or "innermost ") .. (slot.part and slot.name or "state"),
      parameters = { value and code.parameter("place", "place") },
      body = {},
      type = not value and "integer" or nil,
      sort = not value and "place" or nil,
      accesses = slot,
    }
  self.accessors[verb][slot] = fn
  self:visit(fn)
  return value and code.invoke(fn, value) or code.invoke(fn)
end

---@param usage kit.Usage
---@return kit.Arm
function User:getting(usage)
  local slot, number = assert(usage.current), code.variable("number", "integer")
  local place = self.used:outward(usage.holder, self:field(usage, slot), usage.place)
  local body = { code.let(number, place[1]), code.result(nodes.with(place, 1, number)) }
  return { when = op(slot, "==", usage.place), body = body }
end

---@param usage kit.Usage
---@param place kit.Slot
---@return kit.Arm
function User:setting(usage, place)
  local slot, last = assert(usage.current), usage.program.places[usage.last]
  local own = self.used:inward(usage.holder, place, usage.place)
  return {
    when = code.all(order(place, ">=", usage.place), order(place, "<=", last)),
    body = { assign(slot, usage.place), assign(self:field(usage, slot), own) },
  }
end

---The body of one of those routines. It may already have arms for other uses, which are further in.
---@param fn kit.Function
---@param slot kit.Slot
---@return kit.Statement[]
function User:accessor(fn, slot)
  local place, reach = assert(fn.parameters)[1], self.reach
  self.reach = "load" -- whoever calls it first, it must be exact
  local arms = { table.unpack(self:rewrite(fn.body[1] and fn.body[1].arms or {})) }
  self.reach = reach
  for _, usage in ipairs(self.divided[slot]) do
    arms[#arms + 1] = place and self:setting(usage, place) or self:getting(usage)
  end
  return code.choose(arms, place and assign(slot, place) or code.result(slot))
end

---@param usage kit.Usage
---@param state boceto.Part
---@param set table<kit.Constant, true>
---@return boolean whether the set has every leaf of the state
local function covers(usage, state, set)
  local place = usage.places[state]
  if place.is_whole or not state.initial then
    return set[place] == true
  end
  for _, child in ipairs(state.children) do
    if not covers(usage, child, set) then
      return false
    end
  end
  return true
end

---What to test a slot of places for, in place of some constants, if it can be tested as it is.
---@param slot kit.Slot
---@param constants kit.Constant[]
---@return kit.Constant[]?
function User:tested(slot, constants)
  local set, list, owner = {}, {}, self.owners[slot]
  for _, constant in ipairs(constants) do
    set[constant] = true
  end
  for _, constant in ipairs(constants) do
    local usage = self.inside[constant]
    if owner then
      list[#list + 1] = self:own_place(owner, constant) or false
      if not list[#list] then
        return nil
      end
    elseif not (usage and usage.current == slot) then
      list[#list + 1] = constant
    elseif self.reach == "load" or not covers(usage, usage.part, set) then -- loading passes through holders
      return self:note_cost { usage }
    elseif not set[usage] then
      list[#list + 1], set[usage] = usage.place, true
    end
  end
  return list
end

---@param expr? kit.Expr
---@return kit.Slot? slot the expression, if it is a slot of places that moves or is divided
function User:changing(expr)
  return expr and expr.sort == "place" and (self.owners[expr] or self.divided[expr]) and expr --[[@as kit.Slot]]
    or nil
end

---The leaf that is written first or last in a state.
---@param usage kit.Usage
---@param is_last boolean
---@return kit.Constant
local function end_leaf(usage, is_last)
  local state = usage.part
  while state.initial and not usage.places[state].is_whole do
    state = state.children[is_last and #state.children or 1]
  end
  return usage.places[state]
end

---A comparison of a divided slot's order with a constant, if that does not fall in the middle of a use.
---@param expr kit.Expr
---@return kit.Expr?
function User:ordered(expr)
  local slot, bound = expr[1][1], expr[2][1]
  local usage, is_last = self.inside[bound], expr.op == "<=" or expr.op == ">"
  if not (usage and usage.current == slot) then
    return expr
  end
  local beyond = (bound.value - end_leaf(usage, is_last).value) * (is_last and 1 or -1)
  if self.reach == "load" or beyond < 0 then
    return self:note_cost { usage }
  end
  return op(expr[1], expr.op, code.convert(usage.place, "integer"))
end

---A test of a slot of places against constants.
---@param expr kit.Expr
---@param slot kit.Slot
---@return kit.Expr
function User:test(expr, slot)
  local constants, owner = { table.unpack(expr, 2) }, self.owners[slot]
  local tested, usage = self:tested(slot, constants), self.inside[constants[1]]
  local test = tested and code.among(owner and self:field(owner, slot) or slot, tested)
  if not (test or owner or constants[2]) then
    local own = assert(self:own_place(usage, constants[1]))
    test = code.all(op(slot, "==", usage.place), op(self:field(usage, slot), "==", own))
  end
  test = test or code.among(self:whole(slot), constants)
  return expr.op == "~=" and code.no(test) or test
end

---The value that a slot of places had in the program as it was.
---@param slot kit.Slot
---@return kit.Expr
function User:whole(slot)
  local owner = self.owners[slot]
  return owner and self.used:outward(owner.holder, self:field(owner, slot), first_of(owner))
    or self:access(slot)
end

---@param slot kit.Slot
---@param value kit.Expr
---@return kit.Statement|kit.Statement[]
function User:assignment(slot, value)
  local owner, usage = self.owners[slot], self.inside[value]
  if owner then
    if value.op == "named" and not self:own_place(owner, value) then
      self.unfit[owner] = true -- the type has no such place
    end
    local own = self:own_place(owner, value)
      or self.used:inward(owner.holder, self:rewrite(value), first_of(owner))
    return assign(self:field(owner, slot), own)
  elseif value.op ~= "named" then
    self:note_cost(self.divided[slot])
    return code.perform(self:access(slot, self:rewrite(value)))
  elseif usage and usage.current == slot then
    return { assign(slot, usage.place), assign(self:field(usage, slot), assert(self:own_place(usage, value))) }
  end
  return assign(slot, value)
end

---@param statement kit.Statement
---@param slot kit.Slot
---@return kit.Statement|kit.Statement[]
function User:switch(statement, slot)
  local owner, arms = self.owners[slot], {}
  for i, arm in ipairs(statement.arms) do
    local tested = self:tested(slot, arm.constants or { arm.constant })
    if not tested then
      return self:rewrite(nodes.with(statement, "target", self:whole(slot)))
    end
    arms[i] = nodes.with(
      nodes.with(arm, "constant", not tested[2] and tested[1] or nil),
      "constants",
      tested[2] and tested
    )
  end
  local otherwise = statement.otherwise and self:rewrite(statement.otherwise)
  return code.switch(owner and self:field(owner, slot) or slot, self:rewrite(arms), otherwise)
end

---@param call kit.Expr
---@param usage kit.Usage
---@return kit.Expr
function User:call(call, usage)
  local likeness = usage.likeness[call.fn] --[[@as kit.Likeness]]
  local fn, arguments = self.used:routine(usage.shared[call.fn]), {}
  for i, argument in ipairs(call) do
    arguments[i] = self:rewrite(argument)
  end
  for _, slot in ipairs(likeness.borrowed) do
    arguments[#arguments + 1] = Used.lent(assert(fn.parameters)[#arguments + 1].refers, self:rewrite(slot))
  end
  local made = self.used:call(usage.holder, fn, arguments, likeness)
  return select(2, code.gives(fn)) == "place" and self.used:outward(usage.holder, made, first_of(usage))
    or made
end

local TESTS = { ["=="] = true, ["~="] = true, among = true }
local ORDERS = { ["<"] = true, ["<="] = true, [">"] = true, [">="] = true }

---@param expr table
---@return kit.Expr? rewritten unless only its operands change
function User:expression(expr)
  local kind, a, b = expr.op, expr[1], expr[2]
  if self:changing(expr) then
    self:note_cost(self.divided[expr] or {})
    return self:whole(expr)
  elseif kind == "slot" then
    return expr.holder and Used.field(self:rewrite(expr.holder), expr.inner)
      or self.owners[expr] and self:field(self.owners[expr], expr)
      or expr
  elseif TESTS[kind] and self:changing(a) and b.op == "named" then
    return self:test(expr, a)
  elseif
    ORDERS[kind]
    and a.op == "convert"
    and self.divided[a[1]]
    and b.op == "convert"
    and b[1].op == "named"
  then
    return self:ordered(expr) or op(code.convert(self:whole(a[1]), "integer"), kind, b)
  elseif kind == "convert" and expr.type == "number" and self.owners[a] and a.sort == "place" then
    return code.convert(self:whole(a)[1], "number")
  elseif kind == "call" and self.owners[expr.fn] then
    return self:call(expr, self.owners[expr.fn])
  end
end

---@param node table a block, a list of arms, a statement, an arm or an expression
---@return any rewritten for a statement, perhaps several
function User:rewrite(node)
  local slot = self:changing(node.target)
  local special = slot
      and (node.kind == "assign" and self:assignment(slot, node.value) or self:switch(node, slot))
    or node.op and self:expression(node)
  local new = special or nodes.map(node, function(inner)
    return self:rewrite(inner)
  end)
  return new ~= node and not node.op and node[1] and node[1].kind and code.block(new) or new
end

---The slots and the routines that a function names. Most are untouched by any one type, so this is kept.
---@param fn kit.Function
---@return (kit.Slot|kit.Function)[]
local function mentions(fn)
  if not fn.mentions then
    local list, seen = {}, {}
    local function note(node)
      local thing = node.fn or node.op == "slot" and node
      if thing and not seen[thing] then
        list[#list + 1], seen[thing] = thing, true
      end
      code.each(node.holder and { node.holder } or node, note)
    end
    note { fn.body, fn.returns }
    fn.mentions = list
  end
  return fn.mentions
end

---@param fn kit.Function
function User:visit(fn)
  if self.rewritten[fn] ~= nil then
    return
  end
  self.rewritten[fn] = false
  local is_accessor, is_touched = self.divided[fn.accesses], false
  for _, thing in ipairs(mentions(fn)) do
    is_touched = is_touched or (self.owners[thing] or self.divided[thing]) ~= nil
    if thing.body and not self.owners[thing] then
      self:visit(thing --[[@as kit.Function]])
    end
  end
  if is_accessor or is_touched then
    self.rewritten[fn] = {
      body = is_accessor and self:accessor(fn, fn.accesses) or self:rewrite(fn.body),
      returns = fn.returns and self:rewrite(fn.returns),
    }
  end
end

---@param usage kit.Usage
function User:add(usage)
  local part = usage.part
  usage.holder = { op = "slot", name = titles.of(self.program.name, part), type = "record", part = part }
  usage.holder.used = self.used
  for fn in pairs(usage.shared) do
    self.owners[fn] = usage
  end
  for key in pairs(self.used.slots) do
    local slot = usage.slots[key]
    if key == "current" then
      self.divided[slot] = self.divided[slot] or {}
      table.insert(self.divided[slot], usage)
      for value = usage.first, usage.last do
        self.inside[self.program.places[value]] = usage
      end
    elseif slot then
      self.owners[slot] = usage
    end
  end
end

---Works out a program's new code, and changes nothing in it.
---@param used kit.Used
---@param usages kit.Usage[] all of one program
---@return kit.User
function User.new(used, usages)
  local self = setmetatable({ used = used, usages = usages, program = usages[1].program }, User)
  self.unfit, self.owners, self.divided, self.inside, self.rewritten = {}, {}, {}, {}, {}
  self.accessors = { get = {}, set = {} }
  for _, usage in ipairs(usages) do
    self:add(usage)
  end
  for _, reach in ipairs { "tick", "entry", "load" } do
    self.reach = reach
    for i, fn in ipairs(self.program.roots) do
      if reach == (i == 1 and "tick" or (fn.role or ""):find "^load" and "load" or "entry") then
        self:visit(fn)
      end
    end
  end
  return self
end

---Gives the program that code. Its lists and its flags then need the pass `effects`.
function User:commit()
  local program, slots, functions = self.program, {}, {}
  for fn, new in pairs(self.rewritten) do
    if new then
      fn.body, fn.returns, fn.mentions = new.body, new.returns, nil
    end
  end
  for _, fn in ipairs(program.functions) do
    functions[#functions + 1] = self.rewritten[fn] ~= nil and fn or nil
  end
  for verb, accessors in pairs(self.accessors) do
    for slot, fn in pairs(accessors) do
      slot.accessors = nodes.with(slot.accessors or {}, verb, fn)
    end
  end
  for _, slot in ipairs(program.slots) do
    slots[#slots + 1] = not self.owners[slot] and slot or nil
  end
  for _, usage in ipairs(self.usages) do
    slots[#slots + 1] = (self.used.has_game or self.used.program.slots[1]) and usage.holder or nil
    usage.place.is_whole = self.inside[usage.place] ~= nil
  end
  program.slots, program.functions, program.shares = slots, functions, true
end

return User
