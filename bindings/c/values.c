/* The small values that every subject passes to Lua, or takes from it. */
#include "binding.h"

int bo_lua_failure(lua_State *L, const bo_error *err) {
    luaL_pushfail(L);
    lua_pushstring(L, err->message);
    lua_pushstring(L, bo_status_name(err->status));
    return 3;
}

void bo_lua_push_fault(lua_State *L, bo_status status, bo_place place, const char *message) {
    lua_createtable(L, 0, 4);
    bo_lua_set_text(L, "code", bo_status_name(status));
    bo_lua_set_text(L, "message", message);
    bo_lua_set_text(L, "file", place.file);
    bo_lua_set_index(L, "line", place.line - 1);
}

int bo_lua_failure_in(lua_State *L, const bo_error *err, const char *file) {
    bo_lua_failure(L, err);
    bo_lua_push_fault(L, err->status, (bo_place){file, err->line}, bo_error_cause(err, file));
    return 4;
}

int bo_lua_outcome(lua_State *L, bo_status status, const bo_error *err) {
    if (status != BO_OK)
        return bo_lua_failure(L, err);
    lua_pushboolean(L, true);
    return 1;
}

void bo_lua_push_number(lua_State *L, double value) {
    const double exact = 9007199254740992.0;
    if (value >= -exact && value <= exact && value == (double)(lua_Integer)value)
        lua_pushinteger(L, (lua_Integer)value);
    else
        lua_pushnumber(L, value);
}

void bo_lua_push_texts(lua_State *L, bo_texts texts) {
    lua_createtable(L, (int)texts.count, 0);
    for (size_t i = 0; i < texts.count; i++) {
        lua_pushstring(L, texts.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

void bo_lua_set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

void bo_lua_set_texts(lua_State *L, const char *key, bo_texts texts) {
    bo_lua_push_texts(L, texts);
    lua_setfield(L, -2, key);
}

void bo_lua_set_number(lua_State *L, const char *key, double value) {
    bo_lua_push_number(L, value);
    lua_setfield(L, -2, key);
}

void bo_lua_set_flag(lua_State *L, const char *key, bool flag) {
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

void bo_lua_set_function(lua_State *L, const char *key, lua_CFunction function) {
    lua_pushcfunction(L, function);
    lua_setfield(L, -2, key);
}

void bo_lua_set_index(lua_State *L, const char *key, int index) {
    if (index < 0)
        return;
    lua_pushinteger(L, index + 1);
    lua_setfield(L, -2, key);
}

void bo_lua_append(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

int bo_lua_push_raw(lua_State *L, const char *key) {
    lua_pushstring(L, key);
    return lua_rawget(L, -2);
}

FILE *bo_lua_check_file(lua_State *L, int index) {
    const luaL_Stream *stream = luaL_checkudata(L, index, LUA_FILEHANDLE);
    luaL_argcheck(L, stream->closef, index, "the file is closed");
    return stream->f;
}
