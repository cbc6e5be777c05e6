/* An agent's memory as a list of numbers: its slots, its cells, and its crowd's constants. An
 * address is a position in that list, from 0. */
#include "handles.h"

static void set_address(lua_State *L, const char *key, size_t base, size_t index) {
    if (index)
        bo_lua_set_number(L, key, (double)(base + index));
}

static void set_box(lua_State *L, const char *key, size_t cells, bo_queue box) {
    if (!box.count)
        return;
    lua_newtable(L);
    set_address(L, "count", cells, box.count);
    set_address(L, "fields", 0, box.slot);
    set_address(L, "due", 0, box.due);
    lua_setfield(L, -2, key);
}

static void push_unit(lua_State *L, size_t cells, const bo_unit *unit) {
    bool is_state = unit->kind == BO_STATE;
    lua_newtable(L);
    set_address(L, "cell", cells, is_state ? unit->strand->cell : unit->cell);
    set_address(L, "place", cells, unit->place);
    set_address(L, "mark", cells, unit->mark);
    set_address(L, "slot", 0, unit->slot);
    set_address(L, "record", cells, unit->record);
    bo_lua_set_number(L, "record_size", unit->record_size);
    bo_lua_set_number(L, "first", is_state ? (double)unit->number : 1);
    bo_lua_set_number(L, "last", is_state ? (double)unit->last : UINT16_MAX);
    if (unit->kind == BO_MACHINE)
        bo_lua_set_number(L, "states", (double)unit->states.count);
}

static void append_number(lua_State *L, double value) {
    bo_lua_push_number(L, value);
    bo_lua_append(L);
}

int bo_lua_layout(lua_State *L) {
    bo_lua_unwrap(L, 1);
    const bo_program *program = bo_lua_check_program(L, 1);
    size_t cells = program->slot_count;
    lua_newtable(L);
    set_address(L, "size", cells, program->cell_limits.count);
    set_address(L, "stopped", cells, BO_CELL_STOPPED);
    set_address(L, "lost", cells, program->lost);
    set_address(L, "random", 0, program->random_slot);
    bo_lua_set_number(L, "entry_size", (double)program->entry_size);
    bo_lua_set_number(L, "letter_size", (double)program->letter_size);
    set_box(L, "queue", cells, program->queue);
    set_box(L, "timers", cells, program->timers);
    set_box(L, "raised", cells, program->raised);
    set_box(L, "inbox", cells, (bo_queue){program->inbox.count, program->inbox.slot, 0});
    set_box(L, "outbox", cells, (bo_queue){program->outbox.count, program->outbox.slot, 0});
    lua_newtable(L);
    for (size_t i = 0; i < program->variables.count; i++)
        append_number(L, program->variables.items[i].slot);
    lua_setfield(L, -2, "variables");
    lua_newtable(L);
    for (size_t i = 0; i < program->events.count && !program->capacity; i++)
        append_number(L, program->events.items[i].flag + BO_EVENT_NEXT);
    lua_setfield(L, -2, "sent");
    lua_newtable(L);
    for (size_t i = 0; i < program->units.count; i++) {
        push_unit(L, cells, program->units.items[i]);
        bo_lua_append(L);
    }
    lua_setfield(L, -2, "parts");
    return 1;
}

int bo_lua_numbers(lua_State *L) {
    bo_run run = bo_run_of(bo_lua_agent_at(L, 1));
    const bo_program *program = run.crowd->program;
    size_t slots = program->slot_count, size = slots + program->cell_limits.count;
    size_t count = size + program->constants.count;
    lua_createtable(L, (int)count, 0);
    /* Making the list can run a finaliser, which may close or swap the crowd. */
    run = bo_run_of(bo_lua_agent_at(L, 1));
    luaL_argcheck(L, run.crowd->program == program, 1, "the crowd was swapped meanwhile");
    for (size_t i = 0; i < count; i++) {
        bo_lua_push_number(L, i < slots  ? run.slots[i]
                              : i < size ? run.cells[i - slots]
                                         : run.crowd->constants[i - size]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* The runtime checks the numbers as it does a snapshot's, so they become one in a spare crowd. */
int bo_lua_snapshot(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    bo_lua_unwrap(L, 1);
    const bo_program *program = bo_lua_check_program(L, 1);
    size_t slots = program->slot_count, size = slots + program->cell_limits.count;
    bo_crowd spare = {.program = program, .back = slots};
    spare.memory = lua_newuserdatauv(L, program->agent_size, 0);
    bo_agent agent = {&spare, 0};
    bo_run run = bo_run_of(agent);
    for (size_t i = 0; i < size; i++) {
        bool is_number = lua_rawgeti(L, 2, (lua_Integer)i + 1) == LUA_TNUMBER;
        double value = lua_tonumber(L, -1);
        lua_pop(L, 1);
        if (is_number && i < slots)
            run.slots[i] = value;
        else if (is_number && value >= 0 && value <= UINT16_MAX && value == (uint16_t)value)
            run.cells[i - slots] = (uint16_t)value;
        else
            return 0;
    }
    size_t length = bo_agent_save(agent, BO_SNAPSHOT_COMPACT, NULL, 0);
    luaL_Buffer bytes;
    bo_agent_save(agent, BO_SNAPSHOT_COMPACT, luaL_buffinitsize(L, &bytes, length), length);
    luaL_pushresultsize(&bytes, length);
    return 1;
}

int bo_lua_symbol(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING)
        bo_lua_push_number(L, bo_lua_check_value(L, 1, BO_TYPE_SYMBOL, "symbol"));
    else
        bo_lua_push_value(L, BO_TYPE_SYMBOL, luaL_checknumber(L, 1));
    return 1;
}
