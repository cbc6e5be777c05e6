-- Supplies the statements of a constructor, for a language that does not give slots their values as it declares them.
local code = require "kit.code"

---@class kit.CreateSupply: kit.Supply
local M = { name = "create", needs = { "local" } }

---@param slot kit.Declared
---@param syntax table<string, any>
---@return kit.Expr? value unless the slot is ready as it is
local function first_value(slot, syntax)
  local source = slot.source
  if slot.size then
    return syntax.new_array and syntax.zeroed ~= "all" and code.primitive("new_array", "array", slot.size)
      or nil
  elseif source.used then
    return syntax.new_used and code.primitive("new_used", "record", code.given(slot.type)) or nil
  elseif slot.fields then
    local kind, declared = code.given(slot.type or ""), code.given(slot)
    return syntax.new_record and code.primitive("new_record", "record", kind, declared) or nil
  end
  local initial = assert(source.initial)
  return not (syntax.zeroed and slot.zero) and (source.sort and code.convert(initial, source.sort) or initial)
    or nil
end

---It is made last, as only then is it known which slots remain.
---@param slots kit.Declared[]
---@param syntax table<string, any>
---@return kit.Function
function M.routine(slots, syntax)
  local body = {}
  for _, slot in ipairs(slots) do
    local value = first_value(slot, syntax)
    body[#body + 1] = value and code.assign(slot.source, value)
  end
  return { name = "create", role = "create", body = body, needs_game = false }
end

return M
