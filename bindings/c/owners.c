/* Userdata that own memory of C's, so that an error cannot leak it. */
#include "binding.h"

#include <stdlib.h>
#include <string.h>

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

void *bo_lua_new(lua_State *L, const char *name, size_t size, int user_values) {
    void *box = memset(lua_newuserdatauv(L, size, user_values), 0, size);
    luaL_setmetatable(L, name);
    return box;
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
    return bo_lua_new(L, WORK, sizeof(bo_work), 0);
}

bo_work *bo_lua_scoped_work(lua_State *L) {
    bo_work *work = bo_lua_work(L);
    lua_toclose(L, -1);
    return work;
}

void bo_lua_work_run(lua_State *L, bo_work *work, void (*body)(bo_work *work, void *context),
                     void *context) {
    bo_error err;
    if (bo_work_run(work, body, context, &err) != BO_OK)
        luaL_error(L, "%s", err.message);
}

static int close_owner(lua_State *L) {
    void **owned = luaL_checkudata(L, 1, OWNER);
    free(*owned);
    *owned = NULL;
    return 0;
}

void **bo_lua_scoped_block(lua_State *L) {
    bo_lua_class(L, OWNER, close_owner, NULL);
    void **owned = bo_lua_new(L, OWNER, sizeof *owned, 0);
    lua_toclose(L, -1);
    return owned;
}

void bo_lua_bytes_add(lua_State *L, bo_lua_bytes *to, const void *bytes, size_t size) {
    if (size >= to->room - to->size) {
        to->room = 2 * (to->size + size) + 256;
        void *grown = realloc(*to->block, to->room);
        if (!grown) {
            luaL_error(L, "not enough memory");
            return;
        }
        *to->block = grown;
    }
    memcpy((char *)*to->block + to->size, bytes, size);
    to->size += size;
}
