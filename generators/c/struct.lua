-- An agent's struct, and the check of its stamp. The struct begins as it did in Boceto 1.0, so that
-- version's bytes can be read into it. They leave the stamp 0, and are then loaded as numbers.
local kit = require "kit"

local STAMP = {
  name = "_stamp",
  type = "long long",
  comment = "// Tells this struct from that of any other version. It is negated during a call.",
  size = false,
}

local CHECKS = kit.template [[
@if layout.former
static bool ${name}_upgrade(${name} *agent);

@end
static inline bool ${name}_is_idle(${name} *agent) {
    return AGENT_LIKELY(agent->_stamp == ${name}_stamp)${layout.former and (" || %s_upgrade(agent)"):format(name)};
}

static inline bool ${name}_fits(${name} *agent) {
    return agent->_stamp == -${name}_stamp || ${name}_is_idle(agent);
}
]]

local UPGRADE = kit.template [[

// The struct of Boceto 1.0 was this one's first fields, and perhaps some padding.
static const size_t ${name}_old_size =
    offsetof(${name}, ${last_old}) + sizeof ((${name} *)0)->${last_old};

bool ${name}_load_struct(${name} *agent, const void *bytes, size_t size) {
    ${name} old, loaded;
    double numbers[${name}_saved_size];
    if (size < ${name}_old_size || size >= ${name}_old_size + sizeof(double))
        return false;
    memcpy(&old, bytes, size);
    ${name}_init(&loaded);
    ${name}_save(&loaded, numbers);
@for layout.former
    @if address and slot and size: memcpy(numbers + ${address}, old.${slot.name}, sizeof old.${slot.name});
    @if address and slot and not size: numbers[${address}] = old.${slot.name};
@end
    if (!${name}_load_former(&loaded, NULL, numbers, ${name}_saved_size))
        return false;
    *agent = loaded;
    return true;
}

static bool ${name}_upgrade(${name} *agent) {
    return agent->_stamp == 0 && ${name}_load_struct(agent, agent, ${name}_old_size);
}
]]

---@param unit kit.Unit
---@return table scope for the templates
return function(unit)
  local layout = unit.layout --[[@as kit.SavedLayout]]
  local members, placed = {}, {}
  for i, old in ipairs(layout.former or {}) do
    local reserved =
      { name = "_reserved_" .. i, comment = "", kind = old.kind, type = old.type, size = old.size }
    members[i], placed[old.source] = old.slot or reserved, true
  end
  local last_old = members[1] and members[#members].name
  for _, slot in ipairs(unit.slots) do
    members[#members + 1] = not placed[slot.source] and slot or nil
  end
  members[#members + 1] = STAMP
  return { members = members, last_old = last_old, checks = CHECKS, upgrade = UPGRADE }
end
