/* The two ways in: require "boceto", and require "boceto.core" for the C functions under it. */
#define _GNU_SOURCE /* NOLINT: dladdr */
#include "binding.h"

#include <dlfcn.h>
#include <limits.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

/* The module is PREFIX/lib/lua/5.4/boceto.so and the scripts are in PREFIX/BO_HOME, in the build
 * folder as in an installation, so either can be moved. */
static const char *push_home(lua_State *L) {
    static const char anchor = 0;
    Dl_info module;
    char path[PATH_MAX];
    if (!dladdr(&anchor, &module) || !realpath(module.dli_fname, path))
        luaL_error(L, "cannot tell where boceto.so is installed");
    for (int up = 0; up < 4 && strrchr(path, '/'); up++)
        *strrchr(path, '/') = '\0';
    return lua_pushfstring(L, "%s/" BO_HOME, path);
}

BO_API int luaopen_boceto_core(lua_State *L);
BO_API int luaopen_boceto(lua_State *L);

int luaopen_boceto_core(lua_State *L) {
    lua_newtable(L);
    push_home(L);
    lua_setfield(L, -2, "home");
    lua_pushliteral(L, BO_VERSION);
    lua_setfield(L, -2, "version");
    bo_lua_open_assign(L);
    bo_lua_open_flatten(L);
    bo_lua_open_matcher(L);
    bo_lua_open_cases(L);
    bo_lua_open_model(L);
    bo_lua_open_schema(L);
    bo_lua_open_states(L);
    bo_lua_open_spelling(L);
    bo_lua_open_xml(L);
    bo_lua_open_elements(L);
    bo_lua_open_plan(L);
    bo_lua_open_places(L);
    bo_lua_open_program(L);
    bo_lua_open_crowd(L);
    bo_lua_open_texts(L);
    bo_lua_open_words(L);
    bo_lua_open_frame(L);
    bo_lua_open_fs(L);
    bo_lua_open_pins(L);
    bo_lua_open_process(L);
    bo_lua_open_worker(L);
    bo_lua_open_pack(L);
    bo_lua_open_cache(L);
    bo_lua_open_ledger(L);
    bo_lua_open_unicode(L);
    bo_lua_open_json(L);
    bo_lua_open_json_text(L);
    bo_lua_open_sandbox(L);
    return 1;
}

int luaopen_boceto(lua_State *L) {
    luaL_requiref(L, "boceto.core", luaopen_boceto_core, 0);
    const char *home = push_home(L);

    luaL_requiref(L, LUA_LOADLIBNAME, luaopen_package, 0);
    lua_pushfstring(L, "%s/lua/?.lua;%s/lua/?/init.lua;", home, home);
    lua_getfield(L, -2, "path");
    lua_concat(L, 2);
    lua_setfield(L, -2, "path");

    if (luaL_loadfilex(L, lua_pushfstring(L, "%s/lua/boceto/init.lua", home), "t") != LUA_OK)
        return lua_error(L);
    lua_call(L, 0, 1);
    return 1;
}
