/* Behaviours and game models from and to the bytes of their files. */
#include "boceto/xml.h"
#include "binding.h"

static int l_read_behaviour(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size), *file = luaL_optstring(L, 2, NULL);
    luaL_argexpected(L, lua_isnoneornil(L, 3) || lua_isboolean(L, 3), 3, "boolean");
    int source = lua_toboolean(L, 3) ? 0 : 1;
    bo_work *owner = bo_lua_scoped_work(L);
    bo_behaviour *behaviour;
    bo_error err;
    if (bo_behaviour_read(bytes, size, file, &behaviour, &err) != BO_OK)
        return bo_lua_failure_in(L, &err, file);
    owner->arena = behaviour->arena;
    bo_lua_push_file(L, &bo_behaviour_shape, behaviour, source);
    return 1;
}

static int l_read_model(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size), *file = luaL_optstring(L, 2, NULL);
    bo_work *owner = bo_lua_scoped_work(L);
    bo_model *model;
    bo_error err;
    if (bo_model_read(bytes, size, file, &model, &err) != BO_OK)
        return bo_lua_failure(L, &err);
    owner->arena = model->arena;
    bo_lua_push_file(L, &bo_model_shape, model, 1);
    return 1;
}

static int write_file(lua_State *L, const bo_shape *shape) {
    size_t original_size = 0, size = 0;
    luaL_checktype(L, 1, LUA_TTABLE);
    const char *original = luaL_optlstring(L, 2, NULL, &original_size);
    bo_error err;
    const void *record = bo_lua_to_file(L, 1, shape, true, &err);
    lua_toclose(L, -1);
    if (!record)
        return bo_lua_failure(L, &err);

    void **owner = bo_lua_scoped_block(L);
    char *bytes = NULL;
    bo_status status =
        shape == &bo_model_shape
            ? bo_model_write(record, original, original_size, &bytes, &size, &err)
            : bo_behaviour_write(record, original, original_size, &bytes, &size, &err);
    *owner = bytes;
    if (status != BO_OK)
        return bo_lua_failure(L, &err);
    lua_pushlstring(L, bytes, size);
    return 1;
}

static int l_write_behaviour(lua_State *L) {
    return write_file(L, &bo_behaviour_shape);
}

static int l_write_model(lua_State *L) {
    return write_file(L, &bo_model_shape);
}

void bo_lua_open_xml(lua_State *L) {
    static const luaL_Reg functions[] = {{"read_behaviour", l_read_behaviour},
                                         {"read_model", l_read_model},
                                         {"write_behaviour", l_write_behaviour},
                                         {"write_model", l_write_model},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
