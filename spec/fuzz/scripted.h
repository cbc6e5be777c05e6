/* The whole of a target whose reader is Lua. It hosts the file SCRIPT, and shows libFuzzer which
 * line follows which while that runs. */
#include "fuzz.h"

#include <lauxlib.h>
#include <lualib.h>

enum { COUNTERS = 1 << 16 };

static __attribute__((section("__libfuzzer_extra_counters"), used)) uint8_t counters[COUNTERS];
static unsigned previous_line;
static lua_State *lua;

static void count_line(lua_State *L, lua_Debug *where) {
    (void)L;
    unsigned line = (unsigned)where->currentline;
    uint8_t *counter = &counters[(previous_line * 509 + line) % COUNTERS];
    *counter += *counter < UINT8_MAX;
    previous_line = line;
}

/* traced(f, ...) calls f, and counts its lines. */
static int traced(lua_State *L) {
    previous_line = 0;
    lua_sethook(L, count_line, LUA_MASKLINE, 0);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    lua_sethook(L, NULL, 0, 0);
    return lua_gettop(L);
}

static int add_traceback(lua_State *L) {
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

static void must_succeed(int status) {
    if (status != LUA_OK)
        fuzz_fail(__FILE__, __LINE__, "Lua raised an error", lua_tostring(lua, -1));
}

static void close_lua(void) {
    lua_close(lua);
}

/* Leaves the message handler at 1, and the script's function at 2. */
static void open_lua(void) {
    lua = luaL_newstate();
    CHECK(lua && atexit(close_lua) == 0);
    luaL_openlibs(lua);
    lua_pushcfunction(lua, add_traceback);
    must_succeed(luaL_loadfile(lua, SCRIPT));
    lua_pushliteral(lua, MODULES);
    lua_pushcfunction(lua, traced);
    must_succeed(lua_pcall(lua, 2, 1, 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!lua)
        open_lua();
    lua_pushvalue(lua, 2);
    lua_pushlstring(lua, (const char *)data, size);
    must_succeed(lua_pcall(lua, 1, 1, 1));
    fuzz_accepted += (size_t)lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return 0;
}
