#include "handles.h"

#include <stdlib.h>

_Noreturn void bo_lua_misuse(lua_State *L, const char *message) {
    luaL_error(L, "%s", message);
    abort(); /* Lua's headers do not say that it never returns */
}

void bo_lua_unwrap(lua_State *L, int index) {
    if (!lua_istable(L, index))
        return;
    if (lua_getfield(L, index, "handle") == LUA_TUSERDATA)
        lua_copy(L, -1, index);
    lua_pop(L, 1);
}

/* Every caller has the metatable as an upvalue, which is quicker than the registry. */
bo_lua_crowd *bo_lua_check_crowd(lua_State *L, int index) {
    bo_lua_crowd *self = lua_touserdata(L, index);
    if (!self || !lua_getmetatable(L, index) || !lua_rawequal(L, -1, lua_upvalueindex(1)))
        bo_lua_misuse(L, BO_NO_COLON);
    lua_pop(L, 1);
    if (!self->crowd)
        bo_lua_misuse(L, "the crowd is closed");
    if (!*self->program)
        bo_lua_misuse(L, "the agent's program has been collected");
    return self;
}

bo_agent bo_lua_check_agent(lua_State *L, int index, bo_lua_crowd **self) {
    lua_Integer number = 0;
    if (lua_istable(L, index)) {
        lua_rawgeti(L, index, 2);
        number = lua_tointeger(L, -1);
        lua_pop(L, 1);
        lua_rawgeti(L, index, 1);
    } else {
        lua_pushnil(L);
    }
    *self = bo_lua_check_crowd(L, -1);
    luaL_argcheck(L, number >= 1 && (size_t)number <= (*self)->crowd->count, 1, "no such agent");
    return (bo_agent){(*self)->crowd, (size_t)number - 1};
}

void bo_lua_check_idle(lua_State *L, const bo_lua_crowd *self) {
    if (self->L)
        bo_lua_misuse(L,
                      "the agent is busy (its own sensors, actions and observer cannot do this)");
}

/* Lays the stack out for callbacks. The crowd must be on top, just under BO_AT_CALLBACKS. */
static void begin(lua_State *L, bo_lua_crowd *self) {
    bo_lua_check_idle(L, self);
    lua_getiuservalue(L, BO_AT_CALLBACKS - 1, BO_KEPT_CALLBACKS);
    lua_getiuservalue(L, BO_AT_CALLBACKS - 1, BO_KEPT_AGENTS);
    lua_pushnil(L);
    lua_getiuservalue(L, BO_AT_CALLBACKS - 1, BO_KEPT_NO_ARGS);
    self->L = L;
    self->failed = false;
}

bo_agent bo_lua_begin_agent(lua_State *L, bo_lua_crowd **self) {
    lua_settop(L, BO_AT_CALLBACKS - 2);
    bo_agent agent = bo_lua_check_agent(L, 1, self);
    begin(L, *self);
    return agent;
}

bo_lua_crowd *bo_lua_begin_crowd(lua_State *L) {
    bo_lua_unwrap(L, 1);
    bo_lua_crowd *self = bo_lua_check_crowd(L, 1);
    lua_settop(L, BO_AT_CALLBACKS - 2);
    lua_pushvalue(L, 1);
    begin(L, self);
    return self;
}

void bo_lua_end(lua_State *L, bo_lua_crowd *self) {
    self->L = NULL;
    if (self->failed) {
        lua_pushvalue(L, BO_AT_ERROR);
        lua_error(L);
    }
}

double bo_lua_check_elapsed(lua_State *L) {
    int type = lua_type(L, 2);
    luaL_argexpected(L, type == LUA_TNUMBER || type <= LUA_TNIL, 2, "number");
    double elapsed = lua_tonumber(L, 2);
    luaL_argcheck(L, elapsed >= 0 && elapsed < 1e300, 2,
                  "give the milliseconds since the last tick, finite and not negative");
    return elapsed;
}

bo_agent bo_lua_agent_at(lua_State *L, int index) {
    bo_lua_crowd *self = NULL;
    bo_agent agent = bo_lua_check_agent(L, index, &self);
    lua_pop(L, 1);
    return agent;
}

void bo_lua_add_crowd_functions(lua_State *L, const char *name, const luaL_Reg *functions) {
    lua_newtable(L);
    luaL_getmetatable(L, BO_CROWD);
    luaL_setfuncs(L, functions, 1);
    lua_setfield(L, -2, name);
}
