/* Crowds and their agents. To C an agent is a table that starts with its crowd and its number; a
 * crowd or a program is its userdata, or a table with that for `handle`. */
#include "crowd.h"

#include <stdlib.h>
#include <string.h>

#define CROWD "boceto.crowd"

enum { PROGRAM = 1, CALLBACKS, AGENTS, NO_ARGS, USER_VALUES = NO_ARGS };

static _Noreturn void misuse(lua_State *L, const char *message) {
    luaL_error(L, "%s", message);
    abort(); /* Lua's headers do not say that it never returns */
}

#define NO_COLON "not an agent or a crowd (call its methods with a colon)"

/* Replaces a table at `index` with its handle, if it has one. */
static void unwrap(lua_State *L, int index) {
    if (!lua_istable(L, index))
        return;
    if (lua_getfield(L, index, "handle") == LUA_TUSERDATA)
        lua_copy(L, -1, index);
    lua_pop(L, 1);
}

/* Every function here has the metatable as an upvalue, which is quicker than the registry. */
static bo_lua_crowd *check_crowd(lua_State *L, int index) {
    bo_lua_crowd *self = lua_touserdata(L, index);
    if (!self || !lua_getmetatable(L, index) || !lua_rawequal(L, -1, lua_upvalueindex(1)))
        misuse(L, NO_COLON);
    lua_pop(L, 1);
    if (!self->crowd)
        misuse(L, "the crowd is closed");
    if (!*self->program)
        misuse(L, "the agent's program has been collected");
    return self;
}

/* Pushes the crowd of the agent at `index`. */
static bo_agent check_agent(lua_State *L, int index, bo_lua_crowd **self) {
    lua_Integer number = 0;
    if (lua_istable(L, index)) {
        lua_rawgeti(L, index, 2);
        number = lua_tointeger(L, -1);
        lua_pop(L, 1);
        lua_rawgeti(L, index, 1);
    } else {
        lua_pushnil(L);
    }
    *self = check_crowd(L, -1);
    luaL_argcheck(L, number >= 1 && (size_t)number <= (*self)->crowd->count, 1, "no such agent");
    return (bo_agent){(*self)->crowd, (size_t)number - 1};
}

static void check_idle(lua_State *L, const bo_lua_crowd *self) {
    if (self->L)
        misuse(L, "the agent is busy (its own sensors, actions and observer cannot do this)");
}

/* Lays the stack out for callbacks. The crowd must be on top, just under BO_AT_CALLBACKS. */
static void begin(lua_State *L, bo_lua_crowd *self) {
    check_idle(L, self);
    lua_getiuservalue(L, BO_AT_CALLBACKS - 1, CALLBACKS);
    lua_getiuservalue(L, BO_AT_CALLBACKS - 1, AGENTS);
    lua_pushnil(L);
    lua_getiuservalue(L, BO_AT_CALLBACKS - 1, NO_ARGS);
    self->L = L;
    self->failed = false;
}

static bo_agent begin_agent(lua_State *L, bo_lua_crowd **self) {
    lua_settop(L, BO_AT_CALLBACKS - 2);
    bo_agent agent = check_agent(L, 1, self);
    begin(L, *self);
    return agent;
}

static bo_lua_crowd *begin_crowd(lua_State *L) {
    unwrap(L, 1);
    bo_lua_crowd *self = check_crowd(L, 1);
    lua_settop(L, BO_AT_CALLBACKS - 2);
    lua_pushvalue(L, 1);
    begin(L, self);
    return self;
}

/* Raises what a callback raised. */
static void end(lua_State *L, bo_lua_crowd *self) {
    self->L = NULL;
    if (self->failed) {
        lua_pushvalue(L, BO_AT_ERROR);
        lua_error(L);
    }
}

static double check_elapsed(lua_State *L) {
    int type = lua_type(L, 2);
    luaL_argexpected(L, type == LUA_TNUMBER || type <= LUA_TNIL, 2, "number");
    double elapsed = lua_tonumber(L, 2);
    luaL_argcheck(L, elapsed >= 0 && elapsed < 1e300, 2,
                  "give the milliseconds since the last tick, finite and not negative");
    return elapsed;
}

/* ---- Crowds ---- */

static int l_close(lua_State *L) {
    unwrap(L, 1);
    bo_lua_crowd *self = luaL_testudata(L, 1, CROWD);
    if (!self)
        misuse(L, NO_COLON);
    check_idle(L, self);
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
    bo_lua_crowd *self = lua_newuserdatauv(L, sizeof *self, USER_VALUES);
    *self = (bo_lua_crowd){.program = lua_touserdata(L, ARG_PROGRAM), .L = L};

    bo_error err;
    if (bo_work_run(work, build_host, self, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    luaL_setmetatable(L, CROWD);
    self->L = NULL;
    self->arena = work->arena;
    work->arena = NULL;
    const int kept[] = {
        [PROGRAM] = ARG_PROGRAM, [CALLBACKS] = ARG_CALLBACKS, [AGENTS] = ARG_AGENTS};
    for (int value = PROGRAM; value <= AGENTS; value++) {
        lua_pushvalue(L, kept[value]);
        lua_setiuservalue(L, -2, value);
    }
    lua_newtable(L);
    lua_setiuservalue(L, -2, NO_ARGS);
    if (bo_crowd_new(program, &self->host, (size_t)count, &self->crowd, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    note_types(self);
    return 1;
}

static int l_tick_all(lua_State *L) {
    double elapsed = check_elapsed(L);
    bo_lua_crowd *self = begin_crowd(L);
    bo_crowd_tick(self->crowd, elapsed);
    end(L, self);
    return 0;
}

static int l_swap(lua_State *L) {
    unwrap(L, 2);
    const bo_program *program = bo_lua_check_program(L, 2);
    bo_lua_crowd *self = begin_crowd(L);
    bo_error err;
    self->moving = true;
    bo_status status = bo_crowd_swap(self->crowd, program, &err);
    self->moving = false;
    if (status == BO_OK) {
        note_types(self);
        self->program = lua_touserdata(L, 2);
        lua_pushvalue(L, 2);
        lua_setiuservalue(L, 1, PROGRAM);
    }
    end(L, self);
    return bo_lua_outcome(L, status, &err);
}

/* Finds the constant that the second argument names, or the first lane of it. */
static const bo_setting *check_constant(lua_State *L, const bo_crowd *crowd, bo_parameter *typed) {
    const char *name = bo_lua_check_name(L, 2);
    const bo_setting *lane = bo_program_constant(crowd->program, name);
    const bo_setting *found =
        lane ? lane : bo_program_constant(crowd->program, lua_pushfstring(L, "%s.x", name));
    if (!found || (!lane && !found->typed.width))
        misuse(L, lua_pushfstring(L, "'%s' has no constant '%s'", crowd->program->name, name));
    *typed = found->typed;
    typed->width = lane ? 0 : typed->width;
    return found;
}

static int l_get_constant(lua_State *L) {
    unwrap(L, 1);
    const bo_crowd *crowd = check_crowd(L, 1)->crowd;
    bo_parameter typed;
    const bo_setting *constant = check_constant(L, crowd, &typed);
    bo_lua_push_lanes(L, &typed, bo_crowd_constant(crowd, constant->typed.name));
    return 1;
}

static int l_set_constant(lua_State *L) {
    lua_settop(L, 3);
    unwrap(L, 1);
    const bo_lua_crowd *self = check_crowd(L, 1);
    check_idle(L, self);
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
    unwrap(L, 1);
    bo_lua_crowd *self = check_crowd(L, 1);
    lua_settop(L, 2);
    luaL_argcheck(L, lua_isnil(L, 2) || lua_isfunction(L, 2), 2, "the observer must be a function");
    lua_getiuservalue(L, 1, CALLBACKS);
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
    unwrap(L, 1);
    bo_lua_crowd *self = check_crowd(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_getiuservalue(L, 1, CALLBACKS);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, -1);
    self->crowd->observer_context = self;
    self->crowd->probe = bo_lua_probe;
    return 0;
}

/* ---- Agents ---- */

static int l_tick(lua_State *L) {
    double elapsed = check_elapsed(L);
    bo_lua_crowd *self = NULL;
    bo_result result = bo_agent_tick(begin_agent(L, &self), elapsed);
    end(L, self);
    lua_pushstring(L, bo_result_names[result]);
    return 1;
}

static int act(lua_State *L, void (*what)(bo_agent agent)) {
    bo_lua_crowd *self = NULL;
    what(begin_agent(L, &self));
    end(L, self);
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
    bo_agent agent = begin_agent(L, &self);
    self->moving = true;
    bo_status status = bo_agent_restore(agent, bytes, size, &err);
    self->moving = false;
    end(L, self);
    return bo_lua_outcome(L, status, &err);
}

/* For what runs no callback, and so may be called from one. */
static bo_agent peek(lua_State *L, int index) {
    bo_lua_crowd *self = NULL;
    bo_agent agent = check_agent(L, index, &self);
    lua_pop(L, 1);
    return agent;
}

static int l_status(lua_State *L) {
    lua_pushstring(L, bo_result_names[bo_agent_result(peek(L, 1))]);
    return 1;
}

static int l_active(lua_State *L) {
    const char *names[BO_MAX_PATH];
    bo_lua_push_texts(L, (bo_texts){names, bo_agent_active(peek(L, 1), names, BO_MAX_PATH)});
    return 1;
}

static int l_leaves(lua_State *L) {
    const char *names[BO_MAX_PATH];
    lua_settop(L, 1);
    lua_newtable(L);
    for (size_t nth = 0;; nth++) {
        size_t count = bo_agent_leaf(peek(L, 1), nth, names, BO_MAX_PATH);
        if (!count)
            return 1;
        bo_lua_push_texts(L, (bo_texts){names, count});
        bo_lua_append(L);
    }
}

static int l_trail(lua_State *L) {
    const char *names[BO_TRAIL];
    bo_lua_push_texts(L, (bo_texts){names, bo_agent_trail(peek(L, 1), names, BO_TRAIL)});
    return 1;
}

static int l_lost(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)bo_agent_lost(peek(L, 1)));
    return 1;
}

static int l_peek(lua_State *L) {
    bo_lua_push_peek(L, peek(L, 1));
    return 1;
}

static int l_seed(lua_State *L) {
    lua_Integer seed = luaL_checkinteger(L, 2);
    luaL_argcheck(L, seed >= 0 && seed <= UINT32_MAX, 2, "a seed is from 0 to 2^32 - 1");
    bo_agent_seed(peek(L, 1), (uint32_t)seed);
    return 0;
}

static int l_send(lua_State *L) {
    const char *name = bo_lua_check_name(L, 2);
    luaL_argexpected(L, lua_isnoneornil(L, 3) || lua_istable(L, 3), 3, "table of fields");
    const bo_program *program = peek(L, 1).crowd->program;
    ptrdiff_t event = bo_program_event(program, name);
    double values[BO_MAX_FIELDS];
    bo_parameters fields = {0};
    if (event >= 0 && lua_istable(L, 3)) {
        const double *defaults = NULL;
        fields = bo_program_fields(program, (size_t)event, &defaults);
        for (size_t i = 0; i < fields.count; i++)
            values[i] = defaults ? defaults[i] : 0;
        bo_lua_check_fields(L, 3, name, fields, values);
    }
    bo_receipt receipt = bo_agent_post(peek(L, 1), event, values, fields.count);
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
    const bo_program *program = peek(L, 1).crowd->program;
    const bo_stored *lane = bo_program_variable(program, name);
    const bo_stored *found =
        lane ? lane : bo_program_variable(program, lua_pushfstring(L, "%s.x", name));
    if (!found || (!lane && !found->width))
        misuse(L, lua_pushfstring(L, "'%s' has no variable '%s'", program->name, name));
    *typed =
        (bo_parameter){.name = found->name, .type = found->type, .width = lane ? 0 : found->width};
    return found;
}

static int l_get(lua_State *L) {
    bo_parameter typed;
    const bo_stored *lanes = check_variable(L, &typed);
    double values[BO_MAX_LANES];
    for (size_t i = 0; i < bo_lanes(typed.width); i++)
        values[i] = bo_run_of(peek(L, 1)).slots[lanes[i].slot];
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
        bo_run_of(peek(L, 1)).slots[lanes[i].slot] = values[i];
    return 0;
}

static int l_save(lua_State *L) {
    bo_snapshot kind = lua_toboolean(L, 2) ? BO_SNAPSHOT_COMPACT : BO_SNAPSHOT_PORTABLE;
    bo_lua_crowd *self = NULL;
    size_t size = bo_agent_save(check_agent(L, 1, &self), kind, NULL, 0);
    check_idle(L, self);
    luaL_Buffer bytes;
    char *room = luaL_buffinitsize(L, &bytes, size);
    bo_agent_save(peek(L, 1), kind, room, size);
    luaL_pushresultsize(&bytes, size);
    return 1;
}

static int l_deliver(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1);
    luaL_argcheck(L, count < 1 << 26, 1, "too many members");
    bo_agent *members = lua_newuserdatauv(L, count * sizeof *members, 0);
    for (size_t i = 0; i < count; i++) {
        bo_lua_crowd *self = NULL;
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        members[i] = check_agent(L, lua_gettop(L), &self);
        check_idle(L, self);
        lua_pop(L, 2);
    }
    bo_team_deliver(members, count);
    return 0;
}

static void add_functions(lua_State *L, const char *name, const luaL_Reg *functions) {
    lua_newtable(L);
    luaL_getmetatable(L, CROWD);
    luaL_setfuncs(L, functions, 1);
    lua_setfield(L, -2, name);
}

void bo_lua_open_crowd(lua_State *L) {
    static const luaL_Reg crowd[] = {
        {"new", l_new},          {"tick", l_tick_all},   {"swap", l_swap},
        {"observe", l_observe},  {"close", l_close},     {"get", l_get_constant},
        {"set", l_set_constant}, {"deliver", l_deliver}, {NULL, NULL}};
    static const luaL_Reg agent[] = {
        {"tick", l_tick},     {"start", l_start},   {"stop", l_stop}, {"reset", l_reset},
        {"status", l_status}, {"active", l_active}, {"seed", l_seed}, {"send", l_send},
        {"get", l_get},       {"set", l_set},       {"save", l_save}, {"restore", l_restore},
        {"leaves", l_leaves}, {"trail", l_trail},   {"lost", l_lost}, {NULL, NULL}};
    static const luaL_Reg inspect[] = {
        {"follow", l_follow}, {"probe", l_probe}, {"peek", l_peek}, {NULL, NULL}};
    bo_lua_class(L, CROWD, l_close, NULL);
    add_functions(L, "inspect", inspect);
    add_functions(L, "crowd", crowd);
    add_functions(L, "agent", agent);
}
