/* Game models as the core holds them, and checked copies of tables. */
#include "binding.h"

#define MODEL "boceto.model"

/* The box's user value owns the model. Nothing can close that, but another object's finaliser may
 * run after its own. */
const bo_model *bo_lua_check_model(lua_State *L, int index) {
    const bo_model **box = luaL_checkudata(L, index, MODEL);
    lua_getiuservalue(L, index, 1);
    const bo_work *owner = lua_touserdata(L, -1);
    luaL_argcheck(L, owner->arena, index, "the game model has been collected");
    lua_pop(L, 1);
    return *box;
}

static int l_model(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    bo_error err;
    const bo_model **box = lua_newuserdatauv(L, sizeof(bo_model *), 1);
    *box = bo_lua_to_file(L, 1, &bo_model_shape, false, &err);
    if (!*box || bo_model_check(*box, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    lua_setiuservalue(L, -2, 1);
    luaL_setmetatable(L, MODEL);
    return 1;
}

/* Gives each table of a copy the origin of the one that it copies. Indices are absolute. */
static void share_origins(lua_State *L, int origins, int from, int to) {
    luaL_checkstack(L, 8, NULL);
    lua_pushvalue(L, to);
    lua_pushvalue(L, from);
    if (lua_rawget(L, origins) == LUA_TNIL)
        lua_pop(L, 2);
    else
        lua_rawset(L, origins);
    int top = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, to); lua_settop(L, top + 1)) {
        lua_pushvalue(L, top + 1);
        if (lua_istable(L, top + 2) && lua_rawget(L, from) == LUA_TTABLE)
            share_origins(L, origins, top + 3, top + 2);
    }
}

static int l_copy(lua_State *L) {
    static const char *const shapes[] = {"behaviour", "model", NULL};
    const bo_shape *shape =
        luaL_checkoption(L, 1, NULL, shapes) ? &bo_model_shape : &bo_behaviour_shape;
    luaL_checktype(L, 2, LUA_TTABLE);
    bo_error err;
    const void *record = bo_lua_to_file(L, 2, shape, false, &err);
    lua_toclose(L, -1);
    if (!record)
        return bo_lua_failure(L, &err);
    bo_lua_push_file(L, shape, record, 0);
    int copy = lua_gettop(L);
    lua_getfield(L, LUA_REGISTRYINDEX, BO_ORIGINS);
    share_origins(L, copy + 1, 2, copy);
    lua_settop(L, copy);
    return 1;
}

static void add_weak_table(lua_State *L, const char *key, const char *name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, key);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, name);
}

void bo_lua_open_model(lua_State *L) {
    static const luaL_Reg functions[] = {{"model", l_model}, {"copy", l_copy}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    add_weak_table(L, BO_FILES, "files");
    add_weak_table(L, BO_LINES, "lines");
    add_weak_table(L, BO_ORIGINS, "origins");
    luaL_newmetatable(L, MODEL);
    lua_pop(L, 1);
}
