/* What Lua's utf8 library does not know about characters, and an order that no locale changes. */
#include "binding.h"

#include <limits.h>
#include <stdlib.h>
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
    size_t size = 0;
    while (text[size] && text[size] < 0x80)
        size++;
    if (!text[size]) {
        luaL_Buffer buffer;
        char *lower = luaL_buffinitsize(L, &buffer, size);
        for (size_t i = 0; i < size; i++)
            lower[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] | 0x20 : text[i]);
        luaL_pushresultsize(&buffer, size);
        return 1;
    }
    void **folded = bo_lua_scoped_block(L);
    *folded = utf8proc_NFKC_Casefold(text);
    lua_pushstring(L, *folded ? *folded : (const void *)text);
    return 1;
}

/* A string, and its place in a list. */
typedef struct listed {
    const char *text;
    size_t size;
    lua_Integer place;
} listed;

static int by_bytes(const void *first, const void *second) {
    const listed *a = first, *b = second;
    int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

static int l_precedes(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING || lua_type(L, 2) != LUA_TSTRING) {
        lua_pushboolean(L, lua_compare(L, 1, 2, LUA_OPLT));
        return 1;
    }
    listed a, b;
    a.text = lua_tolstring(L, 1, &a.size);
    b.text = lua_tolstring(L, 2, &b.size);
    lua_pushboolean(L, by_bytes(&a, &b) < 0);
    return 1;
}

static int l_sorted(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1);
    luaL_argcheck(L, count < INT_MAX, 1, "too long");
    listed *items = lua_newuserdatauv(L, count * sizeof *items, 0);
    lua_createtable(L, (int)count, 0); /* first, since a collection could change the list */
    for (size_t i = 0; i < count; i++) {
        items[i].place = (lua_Integer)i + 1;
        luaL_argcheck(L, lua_rawgeti(L, 1, items[i].place) == LUA_TSTRING, 1,
                      "not a list of strings");
        items[i].text = lua_tolstring(L, -1, &items[i].size);
        lua_pop(L, 1);
    }
    qsort(items, count, sizeof *items, by_bytes);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, items[i].place);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int l_has_control(lua_State *L) {
    size_t size = 0;
    const unsigned char *text = (const unsigned char *)luaL_checklstring(L, 1, &size);
    unsigned char found = 0;
    for (size_t i = 0; i < size; i++) /* with no branch, so that it takes many bytes at a time */
        found |= (text[i] < 0x20) | (text[i] == 0x7F) |
                 ((text[i] == 0xC2) & ((text[i + 1] & 0xE0) == 0x80));
    lua_pushboolean(L, found);
    return 1;
}

void bo_lua_open_unicode(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"width", l_width},       {"fold", l_fold},     {"has_control", l_has_control},
        {"precedes", l_precedes}, {"sorted", l_sorted}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
