/* Lua's numbers, string order and character classes follow the host's locale. This puts the calling
 * thread in the "C" locale for the length of a call, and leaves the process's locale alone. */
#include "binding.h"

#include <locale.h>
#include <string.h>

#define OWNED "boceto.locale"
#define PREVIOUS "boceto.previous_locale"

static locale_t c_locale(lua_State *L) {
    return *(locale_t *)lua_touserdata(L, lua_upvalueindex(1));
}

static int release(lua_State *L) {
    locale_t *owned = luaL_checkudata(L, 1, OWNED);
    if (*owned && uselocale((locale_t)0) == *owned) /* a coroutine was left in mid-call */
        uselocale(LC_GLOBAL_LOCALE);
    if (*owned)
        freelocale(*owned);
    *owned = (locale_t)0;
    return 0;
}

static int restore(lua_State *L) {
    uselocale(*(locale_t *)luaL_checkudata(L, 1, PREVIOUS));
    return 0;
}

static int l_is_c_locale(lua_State *L) {
    locale_t current = uselocale((locale_t)0);
    lua_pushboolean(L, current == LC_GLOBAL_LOCALE ? strcmp(setlocale(LC_ALL, NULL), "C") == 0
                                                   : current == c_locale(L));
    return 1;
}

static int results(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    return lua_gettop(L) - 1;
}

static int l_in_c_locale(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    locale_t *previous = bo_lua_new(L, PREVIOUS, sizeof(locale_t), 0);
    lua_insert(L, 1);
    lua_toclose(L, 1);
    *previous = uselocale(c_locale(L));
    lua_callk(L, lua_gettop(L) - 2, LUA_MULTRET, 0, results);
    return results(L, LUA_OK, 0);
}

void bo_lua_open_locale(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"is_c_locale", l_is_c_locale}, {"in_c_locale", l_in_c_locale}, {NULL, NULL}};
    luaL_newmetatable(L, PREVIOUS);
    lua_pushcfunction(L, restore);
    lua_setfield(L, -2, "__close");
    lua_pop(L, 1);
    bo_lua_class(L, OWNED, release, NULL);

    locale_t *owned = bo_lua_new(L, OWNED, sizeof(locale_t), 0);
    *owned = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!*owned)
        luaL_error(L, "not enough memory");
    luaL_setfuncs(L, functions, 1);
}
