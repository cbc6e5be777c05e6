#include "binding.h"

#include <stdlib.h>

int bo_lua_failure(lua_State *L, const bo_error *err) {
    luaL_pushfail(L);
    lua_pushstring(L, err->message);
    lua_pushstring(L, bo_status_name(err->status));
    return 3;
}

void bo_lua_class(lua_State *L, const char *name, lua_CFunction close, const luaL_Reg *methods) {
    if (luaL_newmetatable(L, name)) {
        const luaL_Reg ends[] = {{"__gc", close}, {"__close", close}, {NULL, NULL}};
        luaL_setfuncs(L, ends, 0);
        if (methods) {
            lua_newtable(L);
            luaL_setfuncs(L, methods, 0);
            lua_setfield(L, -2, "__index");
        }
    }
    lua_pop(L, 1);
}

#define WORK "boceto.work"
#define OWNER "boceto.owner"

static int close_work(lua_State *L) {
    bo_work *work = luaL_checkudata(L, 1, WORK);
    bo_arena_free(work->arena);
    work->arena = NULL;
    return 0;
}

bo_work *bo_lua_work(lua_State *L) {
    bo_lua_class(L, WORK, close_work, NULL);
    bo_work *work = lua_newuserdatauv(L, sizeof *work, 0);
    *work = (bo_work){0};
    luaL_setmetatable(L, WORK);
    return work;
}

bo_work *bo_lua_scoped_work(lua_State *L) {
    bo_work *work = bo_lua_work(L);
    lua_toclose(L, -1);
    return work;
}

static int close_owner(lua_State *L) {
    void **owned = luaL_checkudata(L, 1, OWNER);
    free(*owned);
    *owned = NULL;
    return 0;
}

void **bo_lua_scoped_block(lua_State *L) {
    bo_lua_class(L, OWNER, close_owner, NULL);
    void **owned = lua_newuserdatauv(L, sizeof *owned, 0);
    *owned = NULL;
    luaL_setmetatable(L, OWNER);
    lua_toclose(L, -1);
    return owned;
}
