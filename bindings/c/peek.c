/* Reads the insides of an agent, for the debugger. */
#include "crowd.h"

static void push_running(lua_State *L, const bo_run *run, bo_units units) {
    lua_newtable(L);
    for (size_t i = 0; i < units.count; i++) {
        if (bo_unit_is_active(run, units.items[i])) {
            lua_pushinteger(L, (lua_Integer)i + 1);
            bo_lua_append(L);
        }
    }
}

static size_t check_index(lua_State *L, size_t count) {
    lua_Integer number = luaL_checkinteger(L, 3);
    luaL_argcheck(L, number >= 1 && (size_t)number <= count, 3, "out of range");
    return (size_t)number - 1;
}

void bo_lua_push_peek(lua_State *L, bo_agent agent) {
    enum { RUNNING, CLOCK, VARIABLE, EVENT, WAITING, ELAPSED, OUTCOME };
    static const char *const subjects[] = {"running", "clock",   "variable", "event",
                                           "waiting", "elapsed", "outcome",  NULL};
    const bo_program *program = agent.crowd->program;
    const bo_units units = program->units;
    bo_run run = bo_run_of(agent);
    (void)luaL_optinteger(L, 3, 0);
    switch (luaL_checkoption(L, 2, NULL, subjects)) {
    case RUNNING:
        push_running(L, &run, units);
        break;
    case CLOCK:
        lua_pushnumber(L, run.slots[BO_SLOT_CLOCK]);
        break;
    case VARIABLE: {
        const bo_stored *stored =
            &program->variables.items[check_index(L, program->variables.count)];
        bo_lua_push_value(L, stored->type, run.slots[stored->slot]);
        break;
    }
    case EVENT: {
        size_t slot = program->events.items[check_index(L, program->events.count)].flag;
        lua_pushboolean(L, slot && run.slots[slot] != 0);
        break;
    }
    case WAITING: {
        uint32_t message = (uint32_t)check_index(L, program->messages.count);
        lua_pushnumber(L, (double)bo_mail_waiting(&run, message));
        break;
    }
    case ELAPSED: {
        const bo_unit *state = units.items[check_index(L, units.count)];
        lua_pushnumber(L, run.slots[BO_SLOT_CLOCK] - run.slots[state->slot]);
        break;
    }
    default:
        lua_pushstring(L,
                       bo_result_names[run.cells[units.items[check_index(L, units.count)]->mark]]);
    }
}
