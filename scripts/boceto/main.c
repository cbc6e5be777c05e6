/* The boceto program: a Lua state that finds the module beside it and hands over to cli/. */
#include "terminal.h"

#include <lauxlib.h>
#include <limits.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

/* Lua looks for modules in the current folder too. That may be someone else's repository, whose
 * lfs.lua would then run with full access, so only absolute entries are kept. */
static const char boot[] =
    "local program = ...\n"
    "local function absolute(path) return ((';' .. path):gsub(';[^/;][^;]*', '')) end\n"
    "package.path, package.cpath = absolute(package.path), absolute(package.cpath)\n"
    "local prefix = program:match('^(.*)/bin/') or ''\n"
    "package.cpath = prefix .. '/lib/lua/5.4/?.so' .. package.cpath\n"
    "local home = require('boceto.core').home\n"
    "local function under(folder) return folder .. '/?.lua;' .. folder .. '/?/init.lua;' end\n"
    "local rocks = prefix .. '/share/lua/5.4'\n"
    "package.path = under(home .. '/lua') .. under(home) .. under(rocks) .. package.path\n"
    "return require('cli.main')({ select(2, ...) })";

int main(int argc, char **argv) {
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program) && !realpath(argv[0], program)) {
        perror("boceto: cannot tell where it is installed");
        return 1;
    }
    lua_State *L = luaL_newstate();
    if (!L || !lua_checkstack(L, argc + LUA_MINSTACK)) {
        (void)fputs("boceto: out of memory\n", stderr);
        return 1;
    }
    luaL_openlibs(L);
    luaL_requiref(L, "cli.editline", bo_open_editline, 0);
    lua_pop(L, 1);
    luaL_loadbuffer(L, boot, sizeof boot - 1, "=boceto");
    lua_pushstring(L, program);
    for (int i = 1; i < argc; i++)
        lua_pushstring(L, argv[i]);

    int status = 1;
    if (lua_pcall(L, argc, 1, 0) == LUA_OK)
        status = (int)lua_tointeger(L, -1);
    else
        (void)fprintf(stderr, "boceto: %s\n", lua_tostring(L, -1));
    lua_close(L);
    if (status == 0 && ferror(stdout)) { /* Lua's print, for one, tells nobody */
        (void)fputs("boceto: cannot write the output (is the disk full?)\n", stderr);
        return 1;
    }
    return status;
}
