/* A tail call to a Lua function drops the caller's frame, and with it the line to blame. A tail
 * call to a C function keeps it. */
#include "binding.h"

static int call(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static int l_keep_caller(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_pushcclosure(L, call, 1);
    return 1;
}

void bo_lua_open_frame(lua_State *L) {
    bo_lua_set_function(L, "keep_caller", l_keep_caller);
}
