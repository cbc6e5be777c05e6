/* The methods of one agent. */
#include "handles.h"

static int l_tick(lua_State *L) {
    double elapsed = bo_lua_check_elapsed(L);
    bo_lua_crowd *self = NULL;
    bo_result result = bo_agent_tick(bo_lua_begin_agent(L, &self), elapsed);
    bo_lua_end(L, self);
    lua_pushstring(L, bo_result_names[result]);
    return 1;
}

static int act(lua_State *L, void (*what)(bo_agent agent)) {
    bo_lua_crowd *self = NULL;
    what(bo_lua_begin_agent(L, &self));
    bo_lua_end(L, self);
    return 0;
}

static int l_start(lua_State *L) {
    return act(L, bo_agent_start);
}

static int l_stop(lua_State *L) {
    return act(L, bo_agent_stop);
}

static int l_reset(lua_State *L) {
    return act(L, bo_agent_reset);
}

static int l_restore(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);
    bo_lua_crowd *self = NULL;
    bo_error err;
    bo_agent agent = bo_lua_begin_agent(L, &self);
    self->moving = true;
    bo_status status = bo_agent_restore(agent, bytes, size, &err);
    self->moving = false;
    bo_lua_end(L, self);
    return bo_lua_outcome(L, status, &err);
}

static int l_status(lua_State *L) {
    lua_pushstring(L, bo_result_names[bo_agent_result(bo_lua_agent_at(L, 1))]);
    return 1;
}

static int l_active(lua_State *L) {
    const char *names[BO_MAX_PATH];
    bo_lua_push_texts(
        L, (bo_texts){names, bo_agent_active(bo_lua_agent_at(L, 1), names, BO_MAX_PATH)});
    return 1;
}

static int l_leaves(lua_State *L) {
    const char *names[BO_MAX_PATH];
    lua_settop(L, 1);
    lua_newtable(L);
    for (size_t nth = 0;; nth++) {
        size_t count = bo_agent_leaf(bo_lua_agent_at(L, 1), nth, names, BO_MAX_PATH);
        if (!count)
            return 1;
        bo_lua_push_texts(L, (bo_texts){names, count});
        bo_lua_append(L);
    }
}

static int l_trail(lua_State *L) {
    const char *names[BO_TRAIL];
    bo_lua_push_texts(L, (bo_texts){names, bo_agent_trail(bo_lua_agent_at(L, 1), names, BO_TRAIL)});
    return 1;
}

static int l_lost(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)bo_agent_lost(bo_lua_agent_at(L, 1)));
    return 1;
}

static int l_seed(lua_State *L) {
    lua_Integer seed = luaL_checkinteger(L, 2);
    luaL_argcheck(L, seed >= 0 && seed <= UINT32_MAX, 2, "a seed is from 0 to 2^32 - 1");
    bo_agent_seed(bo_lua_agent_at(L, 1), (uint32_t)seed);
    return 0;
}

/* A message that is only received has no field for its sender, so `room` gets a list with one. */
static bo_parameters with_sender(bo_parameters fields, bo_parameter room[BO_MAX_FIELDS]) {
    if (fields.count == BO_MAX_FIELDS)
        return fields;
    for (size_t i = 0; i < fields.count; i++)
        room[i] = fields.items[i];
    room[fields.count++] = (bo_parameter){.name = "from", .type = BO_TYPE_NUMBER};
    fields.items = room;
    return fields;
}

static int l_send(lua_State *L) {
    const char *name = bo_lua_check_name(L, 2);
    luaL_argexpected(L, lua_isnoneornil(L, 3) || lua_istable(L, 3), 3, "table of fields");
    const bo_program *program = bo_lua_agent_at(L, 1).crowd->program;
    ptrdiff_t event = bo_program_event(program, name);
    double values[BO_MAX_FIELDS];
    bo_parameter room[BO_MAX_FIELDS];
    bo_parameters fields = {0};
    if (event >= 0 && lua_istable(L, 3)) {
        const double *defaults = NULL;
        fields = bo_program_fields(program, (size_t)event, &defaults);
        if ((size_t)event >= program->events.count)
            fields = with_sender(fields, room);
        for (size_t i = 0; i < fields.count; i++)
            values[i] = defaults ? defaults[i] : 0;
        bo_lua_check_fields(L, 3, name, fields, values);
    }
    bo_receipt receipt = bo_agent_post(bo_lua_agent_at(L, 1), event, values, fields.count);
    lua_pushboolean(L, receipt == BO_QUEUED);
    if (receipt != BO_FULL)
        return 1;
    lua_pushfstring(
        L, "'%s' has no room for '%s' (tick it more often, or raise the game model's %s)",
        program->name, name, (size_t)event < program->events.count ? "queue" : "mailbox");
    lua_pushstring(L, bo_status_name(BO_ERROR_LIMIT));
    return 3;
}

/* Finds the variable that the second argument names, or the first lane of it. */
static const bo_stored *check_variable(lua_State *L, bo_parameter *typed) {
    const char *name = bo_lua_check_name(L, 2);
    const bo_program *program = bo_lua_agent_at(L, 1).crowd->program;
    const bo_stored *lane = bo_program_variable(program, name);
    const bo_stored *found =
        lane ? lane : bo_program_variable(program, lua_pushfstring(L, "%s.x", name));
    if (!found || (!lane && !found->width))
        bo_lua_misuse(L, lua_pushfstring(L, "'%s' has no variable '%s'", program->name, name));
    *typed =
        (bo_parameter){.name = found->name, .type = found->type, .width = lane ? 0 : found->width};
    return found;
}

static int l_get(lua_State *L) {
    bo_parameter typed;
    const bo_stored *lanes = check_variable(L, &typed);
    double values[BO_MAX_LANES];
    for (size_t i = 0; i < bo_lanes(typed.width); i++)
        values[i] = bo_run_of(bo_lua_agent_at(L, 1)).slots[lanes[i].slot];
    bo_lua_push_lanes(L, &typed, values);
    return 1;
}

static int l_set(lua_State *L) {
    lua_settop(L, 3);
    bo_parameter typed;
    const bo_stored *lanes = check_variable(L, &typed);
    double values[BO_MAX_LANES] = {0};
    bo_lua_check_lanes(L, 3, &typed, values);
    for (size_t i = 0; i < bo_lanes(typed.width); i++)
        bo_run_of(bo_lua_agent_at(L, 1)).slots[lanes[i].slot] = values[i];
    return 0;
}

static int l_save(lua_State *L) {
    bo_snapshot kind = lua_toboolean(L, 2) ? BO_SNAPSHOT_COMPACT : BO_SNAPSHOT_PORTABLE;
    bo_lua_crowd *self = NULL;
    size_t size = bo_agent_save(bo_lua_check_agent(L, 1, &self), kind, NULL, 0);
    bo_lua_check_idle(L, self);
    luaL_Buffer bytes;
    char *room = luaL_buffinitsize(L, &bytes, size);
    bo_agent_save(bo_lua_agent_at(L, 1), kind, room, size);
    luaL_pushresultsize(&bytes, size);
    return 1;
}

void bo_lua_open_agent(lua_State *L) {
    static const luaL_Reg agent[] = {
        {"tick", l_tick},     {"start", l_start},   {"stop", l_stop}, {"reset", l_reset},
        {"status", l_status}, {"active", l_active}, {"seed", l_seed}, {"send", l_send},
        {"get", l_get},       {"set", l_set},       {"save", l_save}, {"restore", l_restore},
        {"leaves", l_leaves}, {"trail", l_trail},   {"lost", l_lost}, {NULL, NULL}};
    bo_lua_add_crowd_functions(L, "agent", agent);
}
