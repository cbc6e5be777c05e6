/* What Lua's utf8 library does not know about characters. */
#include "binding.h"

#include <string.h>
#include <utf8proc.h>

static int l_width(lua_State *L) {
    size_t size;
    const utf8proc_uint8_t *text = (const utf8proc_uint8_t *)luaL_checklstring(L, 1, &size);
    lua_Integer width = 0;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t point;
        utf8proc_ssize_t length =
            utf8proc_iterate(text + at, (utf8proc_ssize_t)(size - at), &point);
        width += length > 0 ? utf8proc_charwidth(point) : 1;
        at += length > 0 ? (size_t)length : 1;
    }
    lua_pushinteger(L, width);
    return 1;
}

static int compose(lua_State *L) {
    const char *text = lua_tostring(L, 1);
    void **composed = bo_lua_scoped_block(L);
    *composed = utf8proc_NFC((const utf8proc_uint8_t *)text);
    lua_pushstring(L, *composed ? *composed : text);
    return 1;
}

const char *bo_lua_check_name(lua_State *L, int index) {
    const char *name = luaL_checkstring(L, index), *at = name;
    while (*at && !(*at & 0x80))
        at++;
    if (!*at)
        return name;
    index = lua_absindex(L, index);
    lua_pushcfunction(L, compose);
    lua_pushvalue(L, index);
    lua_call(L, 1, 1);
    lua_replace(L, index);
    return lua_tostring(L, index);
}

static int l_fold(lua_State *L) {
    const utf8proc_uint8_t *text = (const utf8proc_uint8_t *)luaL_checkstring(L, 1);
    void **folded = bo_lua_scoped_block(L);
    *folded = utf8proc_NFKC_Casefold(text);
    lua_pushstring(L, *folded ? *folded : (const void *)text);
    return 1;
}

static int l_precedes(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING || lua_type(L, 2) != LUA_TSTRING) {
        lua_pushboolean(L, lua_compare(L, 1, 2, LUA_OPLT));
        return 1;
    }
    size_t a_size, b_size;
    const char *a = lua_tolstring(L, 1, &a_size), *b = lua_tolstring(L, 2, &b_size);
    int order = memcmp(a, b, a_size < b_size ? a_size : b_size);
    lua_pushboolean(L, order ? order < 0 : a_size < b_size);
    return 1;
}

void bo_lua_open_unicode(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"width", l_width}, {"fold", l_fold}, {"precedes", l_precedes}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
