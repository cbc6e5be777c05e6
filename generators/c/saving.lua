-- The parts of a source file that save and load a state: see kit/layout.lua. The struct begins as it
-- did in Boceto 1.0, so that version's bytes can be read into it.
local kit = require "kit"

local BEFORE = kit.template [[
// It is saved with the state, and gives each place and each value a key that is made of its names.
static const double ${name}_layout[] = {
    @for layout.lines: ${item},
};
#define agents_moved(saved, place) agents_find(${name}_layout, ${#places}, saved, place)

static bool ${name}_upgrade(${name} *agent);

static inline bool ${name}_fits(${name} *agent) {
    return agent->_stamp == ${layout.stamp} || (agent->_stamp == 0 && ${name}_upgrade(agent));
}
]]

local AFTER = kit.template [[
// Completes a struct of Boceto 1.0, if it could be this behaviour's.
static bool ${name}_upgrade(${name} *agent) {
    memset((char *)agent + offsetof(${name}, _stamp), 0, sizeof *agent - offsetof(${name}, _stamp));
    @for layout.added: ${not zero and ("agent->%s = %s;"):format(name, value)}
    ${layout.check}(agent, NULL);
    agent->_stamp = agent->${layout.verdict} == AGENT_SUCCESS ? ${layout.stamp} : -1;
    return agent->_stamp != -1;
}

size_t ${name}_save(${name} *agent, void *bytes, size_t capacity) {
    size_t size = ${layout.size + 1} * sizeof(double);
    if (!${name}_fits(agent) || agent->_busy)
        return 0;
    if (capacity < size)
        return size;
    memcpy(bytes, ${name}_layout, sizeof ${name}_layout);
@for layout.slots
    @if size: memcpy((char *)bytes + ${address} * sizeof(double), agent->${name}, sizeof agent->${name});
    @if value: agents_put(bytes, ${address}, agent->${name});
@end
    agents_put(bytes, ${layout.size}, agents_checksum(bytes, ${layout.size}));
    return size;
}

bool ${name}_load(${name} *agent, void *game, const void *bytes, size_t size) {
    size_t count = size / sizeof(double), old_size = offsetof(${name}, ${last_of_old}) + sizeof agent->${last_of_old};
    ${name} copy;
    if (count > 2 && agents_at(bytes, count - 1) == agents_checksum(bytes, count - 1)) {
        ${name}_init(agent);
        agent->_busy = true;
        ${layout.restore}(agent, game, bytes);
        agent->_busy = false;
        return true;
    }
    if (size != sizeof copy && (size < old_size || size > offsetof(${name}, _stamp)))
        return false;
    memset(&copy, 0, sizeof copy);
    memcpy(&copy, bytes, size);
    if (size == sizeof copy ? copy._stamp != ${layout.stamp} : !${name}_upgrade(&copy))
        return false;
    copy._busy = false;
    @for slots: ${constant and ("copy.%s = %s;"):format(name, value)}
    *agent = copy;
    return true;
}
]]

---@param unit kit.Unit
---@return { before: string, after: string } texts to go around the functions
return function(unit)
  local last
  for _, slot in ipairs(unit.slots) do
    last = slot.added and last or slot.name
  end
  return { before = BEFORE(unit):sub(1, -2), after = AFTER(unit, { last_of_old = last }):sub(1, -2) }
end
