-- What the parts of the link's supply share: its slots, and routines on plain numbers.
local code = require "kit.code"

local M = {}

local op, all, when = code.op, code.all, code.when

---A slot that lasts between calls, but is never saved.
---@param name string
---@param initial kit.Operand
---@param description string
---@return kit.Slot
function M.slot(name, initial, description)
  local value = code.value(initial)
  local slot = { op = "slot", name = "link " .. name, type = value.type, initial = value }
  slot.description, slot.scratch, slot.lasting, slot.added = description, true, true, true
  return slot
end

---The same for an array.
---@param name string
---@param size integer
---@param description string
---@return kit.Slot
function M.array(name, size, description)
  local slot = M.slot(name, 0, description)
  slot.type, slot.size, slot.initial = "array", math.max(size, 1), nil
  return slot
end

---@param name string
---@param parameters kit.Slot[]
---@param ... any its body, as for `code.block`
---@return kit.Function
function M.routine(name, parameters, ...)
  return { name = "link " .. name, parameters = parameters[1] and parameters, body = code.block(...) }
end

---@param fn kit.Function
---@param ... kit.Operand
---@return kit.Statement
function M.call(fn, ...)
  return code.perform(code.invoke(fn, ...))
end

---@param array kit.Expr
---@return kit.Expr
function M.length(array)
  return code.primitive("length", "integer", array, code.given "array")
end

---@param number kit.Expr that is whole
---@return kit.Expr
function M.integer(number)
  return code.convert(number, "integer")
end

---A number as a value of the type and the sort of `like`.
---@param number kit.Expr
---@param like kit.Slot
---@return kit.Expr
function M.as(number, like)
  return like.type == "boolean" and op(number, "~=", 0.0) or code.convert(number, like.sort or "number")
end

---Any value as a number.
---@param lowering kit.Lowering
---@param value kit.Expr
---@return kit.Expr
function M.of(lowering, value)
  if code.type_of(value) ~= "boolean" then
    return code.convert(value, "number")
  end
  local flag = code.parameter("flag", "boolean")
  local fn = M.routine("number", { flag }, when(flag, code.result(1.0), code.result(0.0)))
  return code.invoke(lowering:one(fn.name, fn), value)
end

---Whether two numbers are the same. All NaNs are, and the two zeros are not.
---@param lowering kit.Lowering
---@param first kit.Expr
---@param second kit.Expr
---@return kit.Expr
function M.same(lowering, first, second)
  local a, b = code.parameter("a", "number"), code.parameter("b", "number")
  local signs_agree = code.any(op(a, "~=", 0.0), op(op(1.0, "/", a), "==", op(1.0, "/", b)))
  local function is_nan(number)
    return code.no(code.any(op(number, "<", 0.0), op(number, ">=", 0.0)))
  end
  local body = when(op(a, "==", b), code.result(signs_agree), code.result(all(is_nan(a), is_nan(b))))
  return code.invoke(lowering:one("link same", M.routine("same", { a, b }, body)), first, second)
end

---Whether a number is whole, and from `low` to `high`.
---@param lowering kit.Lowering
---@param number kit.Expr
---@param low kit.Operand
---@param high kit.Operand
---@return kit.Expr
function M.is_whole(lowering, number, low, high)
  local value, from, to =
    code.parameter("value", "number"), code.parameter("low", "integer"), code.parameter("high", "integer")
  local test = all(
    op(value, ">=", code.convert(from, "number")),
    op(value, "<=", code.convert(to, "number")),
    op({ op = "round down", value }, "==", value)
  )
  local fn = M.routine("is whole", { value, from, to }, code.result(test))
  return code.invoke(lowering:one(fn.name, fn), number, low, high)
end

return M
