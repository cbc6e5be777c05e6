-- Takes out of a program's lists what its code no longer names.

---@generic T
---@param list T[]
---@param is_kept table<T, any>
---@return T[]
local function only(list, is_kept)
  local kept = {}
  for _, item in ipairs(list) do
    kept[#kept + 1] = is_kept[item] and item or nil
  end
  return kept
end

---@param program kit.Program after `effects`
---@param halted table<table, any> the actions whose halts are called
return function(program, halted)
  local used, is_kept = program.used, {}
  -- A template that loads states by itself counts on having each of Boceto 1.0's slots.
  local keeps_all = program.saving and not program.supplied.saving
  for _, slot in ipairs(program.slots) do
    is_kept[slot] = keeps_all or not slot.is_local
    if is_kept[slot] and slot.initial then
      used[slot.initial] = true
    end
  end
  program.slots = only(program.slots, is_kept)
  program.sensors, program.actions = only(program.sensors, used), only(program.actions, used)
  program.halts, program.tables = only(program.halts, halted), only(program.tables, used)
end
