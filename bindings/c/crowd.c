/* Crowds: making, ticking, swapping and observing them. */
#include "handles.h"

#include <string.h>

static int l_close(lua_State *L) {
    bo_lua_unwrap(L, 1);
    bo_lua_crowd *self = luaL_testudata(L, 1, BO_CROWD);
    if (!self)
        bo_lua_misuse(L, BO_NO_COLON);
    bo_lua_check_idle(L, self);
    bo_crowd_free(self->crowd);
    bo_arena_free(self->arena);
    *self = (bo_lua_crowd){0};
    return 0;
}

static void note_types(bo_lua_crowd *self) {
    const bo_program *program = self->crowd->program;
    for (size_t i = 0; i < program->sensors.count; i++)
        self->types[self->crowd->columns[i]] = program->sensors.items[i].typed.type;
}

enum { ARG_PROGRAM = 1, ARG_COUNT, ARG_SENSORS, ARG_ACTIONS, ARG_CALLBACKS, ARG_AGENTS };

static const char *copy_name(bo_work *work, lua_State *L, int list, size_t index) {
    lua_rawgeti(L, list, (lua_Integer)index + 1);
    const char *name = luaL_checkstring(L, -1);
    name = bo_copy(work, name, strlen(name));
    lua_pop(L, 1);
    return name;
}

static const char *lane_name(bo_work *work, const char *vector, size_t lane) {
    size_t length = strlen(vector);
    char *name = memcpy(bo_alloc(work, length + BO_LANE_SUFFIX + 1, 1), vector, length + 1);
    name[length] = '.';
    name[length + 1] = "xyz"[lane];
    return name;
}

static void build_host(bo_work *work, void *context) {
    bo_lua_crowd *self = context;
    lua_State *L = self->L;
    size_t sensor_count = lua_rawlen(L, ARG_SENSORS), action_count = lua_rawlen(L, ARG_ACTIONS);
    size_t columns = sensor_count * (1 + BO_MAX_LANES);
    const char **sensors = bo_alloc(work, columns, sizeof *sensors);
    bo_host_action *actions = bo_alloc(work, action_count, sizeof *actions);
    for (size_t i = 0; i < sensor_count; i++)
        sensors[i] = copy_name(work, L, ARG_SENSORS, i);
    for (size_t i = sensor_count; i < columns; i++)
        sensors[i] = lane_name(work, sensors[i % sensor_count], i / sensor_count - 1);
    for (size_t i = 0; i < action_count; i++) {
        bool halts =
            lua_rawgeti(L, ARG_CALLBACKS, (lua_Integer)(sensor_count + action_count + i) + 1) !=
            LUA_TBOOLEAN;
        lua_pop(L, 1);
        actions[i] = (bo_host_action){copy_name(work, L, ARG_ACTIONS, i), bo_lua_run,
                                      halts ? bo_lua_halt : NULL};
    }
    self->given = sensor_count;
    self->types = bo_alloc(work, columns, sizeof *self->types);
    self->host = (bo_host){.sensors = sensors,
                           .sensor_count = columns,
                           .sense = bo_lua_sense,
                           .actions = actions,
                           .action_count = action_count,
                           .context = self,
                           .ask = bo_lua_ask};
}

static int l_new(lua_State *L) {
    const bo_program *program = bo_lua_check_program(L, ARG_PROGRAM);
    lua_Integer count = luaL_checkinteger(L, ARG_COUNT);
    luaL_argcheck(L, count >= 0, ARG_COUNT, "a crowd cannot have fewer than no agents");
    for (int arg = ARG_SENSORS; arg <= ARG_AGENTS; arg++)
        luaL_checktype(L, arg, LUA_TTABLE);
    bo_work *work = bo_lua_work(L);
    bo_lua_crowd *self = lua_newuserdatauv(L, sizeof *self, BO_KEPT_COUNT);
    *self = (bo_lua_crowd){.program = lua_touserdata(L, ARG_PROGRAM), .L = L};

    bo_error err;
    if (bo_work_run(work, build_host, self, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    luaL_setmetatable(L, BO_CROWD);
    self->L = NULL;
    self->arena = work->arena;
    work->arena = NULL;
    const int kept[] = {[BO_KEPT_PROGRAM] = ARG_PROGRAM,
                        [BO_KEPT_CALLBACKS] = ARG_CALLBACKS,
                        [BO_KEPT_AGENTS] = ARG_AGENTS};
    for (int value = BO_KEPT_PROGRAM; value <= BO_KEPT_AGENTS; value++) {
        lua_pushvalue(L, kept[value]);
        lua_setiuservalue(L, -2, value);
    }
    lua_newtable(L);
    lua_setiuservalue(L, -2, BO_KEPT_NO_ARGS);
    if (bo_crowd_new(program, &self->host, (size_t)count, &self->crowd, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    note_types(self);
    return 1;
}

static int l_tick_all(lua_State *L) {
    double elapsed = bo_lua_check_elapsed(L);
    bo_lua_crowd *self = bo_lua_begin_crowd(L);
    bo_crowd_tick(self->crowd, elapsed);
    bo_lua_end(L, self);
    return 0;
}

bo_status bo_lua_swap(bo_lua_crowd *self, const bo_program *program, bo_error *err) {
    self->moving = true;
    bo_status status = bo_crowd_swap(self->crowd, program, err);
    self->moving = false;
    note_types(self);
    return status;
}

static int l_swap(lua_State *L) {
    bo_lua_unwrap(L, 2);
    const bo_program *program = bo_lua_check_program(L, 2);
    bo_lua_crowd *self = bo_lua_begin_crowd(L);
    bo_error err;
    bo_status status = bo_lua_swap(self, program, &err);
    if (status == BO_OK) {
        self->program = lua_touserdata(L, 2);
        lua_pushvalue(L, 2);
        lua_setiuservalue(L, 1, BO_KEPT_PROGRAM);
    }
    bo_lua_end(L, self);
    return bo_lua_outcome(L, status, &err);
}

/* Finds the constant that the second argument names, or the first lane of it. */
static const bo_setting *check_constant(lua_State *L, const bo_crowd *crowd, bo_parameter *typed) {
    const char *name = bo_lua_check_name(L, 2);
    const bo_setting *lane = bo_program_constant(crowd->program, name);
    const bo_setting *found =
        lane ? lane : bo_program_constant(crowd->program, lua_pushfstring(L, "%s.x", name));
    if (!found || (!lane && !found->typed.width))
        bo_lua_misuse(L,
                      lua_pushfstring(L, "'%s' has no constant '%s'", crowd->program->name, name));
    *typed = found->typed;
    typed->width = lane ? 0 : typed->width;
    return found;
}

static int l_get_constant(lua_State *L) {
    bo_lua_unwrap(L, 1);
    const bo_crowd *crowd = bo_lua_check_crowd(L, 1)->crowd;
    bo_parameter typed;
    const bo_setting *constant = check_constant(L, crowd, &typed);
    bo_lua_push_lanes(L, &typed, bo_crowd_constant(crowd, constant->typed.name));
    return 1;
}

static int l_set_constant(lua_State *L) {
    lua_settop(L, 3);
    bo_lua_unwrap(L, 1);
    const bo_lua_crowd *self = bo_lua_check_crowd(L, 1);
    bo_lua_check_idle(L, self);
    bo_parameter typed;
    const bo_setting *lanes = check_constant(L, self->crowd, &typed);
    double values[BO_MAX_LANES] = {0};
    bo_lua_check_lanes(L, 3, &typed, values);
    bo_error err;
    bo_status status = BO_OK;
    for (size_t i = 0; status == BO_OK && i < bo_lanes(typed.width); i++)
        status = bo_setting_check(&lanes[i], values[i], &err);
    for (size_t i = 0; status == BO_OK && i < bo_lanes(typed.width); i++)
        status = bo_crowd_set_constant(self->crowd, lanes[i].typed.name, values[i], &err);
    return bo_lua_outcome(L, status, &err);
}

static bo_crowd *set_observer(lua_State *L, bo_observer *observer) {
    bo_lua_unwrap(L, 1);
    bo_lua_crowd *self = bo_lua_check_crowd(L, 1);
    lua_settop(L, 2);
    luaL_argcheck(L, lua_isnil(L, 2) || lua_isfunction(L, 2), 2, "the observer must be a function");
    lua_getiuservalue(L, 1, BO_KEPT_CALLBACKS);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, 0);
    bo_crowd_observe(self->crowd, lua_isnil(L, 2) ? NULL : observer, self);
    return self->crowd;
}

static int l_observe(lua_State *L) {
    set_observer(L, bo_lua_observe);
    return 0;
}

static int l_follow(lua_State *L) {
    bo_crowd *crowd = set_observer(L, bo_lua_follow);
    crowd->probe = crowd->observer ? bo_lua_follow_test : NULL;
    return 0;
}

static int l_probe(lua_State *L) {
    bo_lua_unwrap(L, 1);
    bo_lua_crowd *self = bo_lua_check_crowd(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_getiuservalue(L, 1, BO_KEPT_CALLBACKS);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, -1);
    self->crowd->observer_context = self;
    self->crowd->probe = bo_lua_probe;
    return 0;
}

static int l_deliver(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1);
    luaL_argcheck(L, count < 1 << 26, 1, "too many members");
    bo_agent *members = lua_newuserdatauv(L, count * sizeof *members, 0);
    for (size_t i = 0; i < count; i++) {
        bo_lua_crowd *self = NULL;
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        members[i] = bo_lua_check_agent(L, lua_gettop(L), &self);
        bo_lua_check_idle(L, self);
        lua_pop(L, 2);
    }
    bo_team_deliver(members, count);
    return 0;
}

static int l_peek(lua_State *L) {
    bo_lua_push_peek(L, bo_lua_agent_at(L, 1));
    return 1;
}

void bo_lua_open_crowd(lua_State *L) {
    static const luaL_Reg crowd[] = {
        {"new", l_new},          {"tick", l_tick_all},   {"swap", l_swap},
        {"observe", l_observe},  {"close", l_close},     {"get", l_get_constant},
        {"set", l_set_constant}, {"deliver", l_deliver}, {NULL, NULL}};
    static const luaL_Reg inspect[] = {{"follow", l_follow},
                                       {"probe", l_probe},
                                       {"peek", l_peek},
                                       {"layout", bo_lua_layout},
                                       {"numbers", bo_lua_numbers},
                                       {"snapshot", bo_lua_snapshot},
                                       {"symbol", bo_lua_symbol},
                                       {NULL, NULL}};
    bo_lua_class(L, BO_CROWD, l_close, NULL);
    bo_lua_add_crowd_functions(L, "inspect", inspect);
    bo_lua_add_crowd_functions(L, "crowd", crowd);
    bo_lua_open_agent(L);
    bo_lua_open_live(L);
}
