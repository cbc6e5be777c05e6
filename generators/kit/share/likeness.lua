-- Describes a routine as a used behaviour sees it: places count from that behaviour's first, and a slot of the
-- user's is only the nth that it borrows. Routines with one description do the same, whoever the user is.
local code = require "kit.code"
local uses = require "kit.share.uses"

local MOST_PARAMETERS = 5 -- with the type itself and the game, linters allow no more

---@class kit.Likeness
---@field id integer the same for routines that are alike
---@field borrowed kit.Slot[] the user's slots that it needs, itself or through others
---@field changed table<kit.Slot, true> those of them that it may change
---@field keys table<string, true> the behaviour's own slots that it needs
---@field writes boolean it may change one of those

---@class kit.Describer: kit.Likeness
---@field usage kit.Usage
---@field ids table<string|integer, any>
---@field words any[]
---@field numbers table<kit.Expr, integer> of its locals, and of the slots that it borrows
---@field locals integer
---@field is_bound boolean it needs something that only its user has
local Describer = {}
Describer.__index = Describer

local ORDERS = { ["<"] = true, ["<="] = true, [">"] = true, [">="] = true }
local BOUND = { table = true, log = true }
local PRIMITIVES = { call_used = true, refer = true }

local describe

---@param ... any
function Describer:say(...)
  for i = 1, select("#", ...) do
    self.words[#self.words + 1] = tostring((select(i, ...)))
  end
end

---@param is_bound any
function Describer:bind(is_bound)
  self.is_bound = self.is_bound or is_bound and true or false
end

---@param slot kit.Slot
---@param is_changed? boolean
function Describer:slot(slot, is_changed)
  local key = self.usage.keys[slot]
  if slot.holder then
    self:say(assert(slot.inner).key)
    self:slot(slot.holder, is_changed)
  elseif key or slot.fields then -- an action's outputs mean nothing after its call, so each type has its own
    self:say(key or slot.name)
    self.keys[key or slot.name], self.writes = true, self.writes or is_changed or not key
  else
    if not self.numbers[slot] then
      table.insert(self.borrowed, slot)
      self.numbers[slot] = #self.borrowed
    end
    self:bind(slot.sort == "place" or slot.used)
    self:say("borrowed", self.numbers[slot], slot.sort or slot.type, slot.size, uses.is_steady(slot))
    self.changed[slot] = self.changed[slot] or is_changed or nil
  end
end

---@param fn kit.Function
function Describer:call(fn)
  local callee = describe(self.usage, fn, self.ids)
  self:bind(not callee)
  if callee then
    self:say(callee.id)
    for _, slot in ipairs(callee.borrowed) do
      self:slot(slot, callee.changed[slot])
    end
    for key in pairs(callee.keys) do
      self.keys[key] = true
    end
    self.writes = self.writes or callee.writes
  end
end

---@param expr kit.Expr
---@return boolean
local function is_place_number(expr)
  return expr.op == "convert" and select(2, code.type_of(expr[1])) == "place"
end

---@param expr table
---@param is_changed? boolean
function Describer:expression(expr, is_changed)
  local op, usage, callee = expr.op, self.usage, expr.sensor or expr.action
  self:bind(BOUND[op] or expr.sort == "event" or op == "primitive" and not PRIMITIVES[expr.pattern])
  if expr.kind then -- a statement that a pattern wraps, such as `attempt`
    return self:block { expr }
  elseif op == "slot" then
    return self:slot(expr, is_changed)
  elseif op == "named" and expr.sort == "place" and expr ~= code.nowhere then
    self:bind(not uses.within(usage, expr))
    return self:say("place", uses.within(usage, expr))
  elseif op == "variable" or op == "parameter" then
    self.locals = self.locals + (self.numbers[expr] and 0 or 1)
    self.numbers[expr] = self.numbers[expr] or self.locals
    return self:say(op, self.numbers[expr], expr.sort or expr.type)
  elseif ORDERS[op] and is_place_number(expr[1]) and is_place_number(expr[2]) then
    expr = { expr[1][1], expr[2][1] } -- their order is the same in any numbering
  elseif op == "convert" then
    self:bind(not expr.is_relative and (expr.sort == "place" or is_place_number(expr)))
  elseif op == "call" then
    self:call(expr.fn)
  elseif callee then
    local effects = usage.program.signatures[callee].effects
    self:bind(effects and effects[op].needs_state)
  end
  local named = callee or expr.field or expr
  self:say(op, #expr, expr.sort or expr.type, expr.used and expr.used.id, expr.given)
  self:say(("%q %q"):format(named.name, expr.value))
  for i, operand in ipairs(expr) do
    self:bind(op == "call" and operand.type == "array")
    self:expression(operand, i == 1 and (expr.writes or is_changed))
  end
end

---@param block kit.Statement[]
function Describer:block(block)
  for _, statement in ipairs(block) do
    local target, value = statement.target, statement.value
    if statement.kind ~= "mention" then
      self:say(statement.kind, target ~= nil, value ~= nil, #(statement.arms or {}))
    end
    if target then
      self:expression(target, statement.kind == "assign")
    end
    if value then
      self:bind(target and target == self.usage.current and value.op ~= "named" or false)
      self:bind(target and target == self.usage.current and value == code.nowhere)
      self:expression(value)
    end
    for _, arm in ipairs(statement.arms or {}) do
      self:expression(arm.when or arm.constant or code.list(table.unpack(arm.constants or {})))
      self:block(arm.body)
    end
    if statement.otherwise then
      self:block(statement.otherwise)
    end
  end
  self:say "end"
end

---@param usage kit.Usage
---@param fn kit.Function
---@param ids table<string|integer, any> numbers the descriptions, for all the uses of a behaviour
---@return kit.Likeness|false likeness false if the routine cannot leave its user
function describe(usage, fn, ids)
  if usage.likeness[fn] == nil then
    local self = setmetatable({ usage = usage, ids = ids, words = {}, numbers = {}, locals = 0 }, Describer)
    self.borrowed, self.changed, self.keys, self.writes, self.is_bound = {}, {}, {}, false, fn.public or false
    self:say(fn.verb, uses.within(usage, usage.places[fn.part]))
    for _, parameter in ipairs(fn.parameters or {}) do
      self:bind(parameter.sort == "place" or parameter.type == "array" or parameter.type == "paths")
      self:expression(parameter)
    end
    self:block(code.block(fn.body, fn.returns and code.result(fn.returns)))
    self:bind(#(fn.parameters or {}) + #self.borrowed > MOST_PARAMETERS)
    local text = table.concat(self.words, " ")
    if not ids[text] then
      table.insert(ids, text)
      ids[text] = #ids
    end
    local likeness = { id = ids[text], borrowed = self.borrowed, changed = self.changed, keys = self.keys }
    likeness.writes = self.writes
    usage.likeness[fn] = not self.is_bound and likeness
  end
  return usage.likeness[fn]
end

return describe
